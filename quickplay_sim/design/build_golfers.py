"""Golfer cards from real statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.ratings import fit_ratings
from quickplay_sim.analysis.references import shots_reference
from quickplay_sim.analysis.setup import Setup
from quickplay_sim.design.golfer_cards import make_cards
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import listed
from quickplay_sim.results import Result, View, show, wrote
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.course import load_course
from quickplay_sim.tables.golfers import golfers_grid
from quickplay_sim.tables.records import load_statistics
from quickplay_sim.tables.saving import check_writable, save_table
from quickplay_sim.tables.shipped import TOUR_COURSES, PathLike

FAIRWAYS_ALLOWED, YARDS_ALLOWED = 10, 25  # beyond these, a golfer's driving is not what the table says


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BuildGolfersResult(Result):
    cards: Golfers
    golfers: pd.DataFrame  # what each card gains and how it drives
    files: list[Path]

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def _view(self) -> View:
        gains = {"sg_total": "Asked", "gained": "Gained", "gained_w": "W", "gained_i": "I", "gained_p": "P"}
        columns = {"golfer": ("Golfer", ""), "qp": ("QP", "d")} | {
            key: (title, "+z.2f") for key, title in gains.items()
        }
        columns |= {"fairways": ("Fairways", ".0%"), "drive_yards": ("Drive", ".0f")}
        return [
            show(self.golfers, columns, "Strokes gained a round on the four shipped courses; exact"),
            wrote(self.files),
        ]


def golfers_from(statistics: PathLike, courses: Sequence[Course]) -> BuildGolfersResult:
    """Cards that gain their strokes on these courses, with ratings from strokes gained alone."""
    table = load_statistics(statistics)
    cards, gains, driving = make_cards(table, [hole for course in courses for hole in course.holes], load_charts())
    golfers = Golfers(Path(statistics).stem, tuple(cards))
    frame = pd.DataFrame({"golfer": golfers.names, "qp": golfers.ratings, "sg_total": [each.total for each in table]})
    frame = frame.assign(gained=gains.sum(axis=1), gained_w=gains[:, 0], gained_i=gains[:, 1], gained_p=gains[:, 2])
    frame = frame.assign(fairways=driving[:, 0] / 100, drive_yards=driving[:, 1])
    asked = np.array([(each.fairways_pct, each.drive_yards) for each in table], float)
    unlike = frame["golfer"][(np.abs(driving - asked) > (FAIRWAYS_ALLOWED, YARDS_ALLOWED)).any(axis=1)].tolist()
    warnings = [f"No W column has both the sg_tee and the driving given for {listed(unlike)}. Their cards keep sg_tee."]
    about = {"statistics": str(statistics)}
    return BuildGolfersResult(
        about=about, warnings=tuple(warnings * bool(unlike)), cards=golfers, golfers=frame, files=[]
    )


def build_golfers(statistics: PathLike, *, out: PathLike | None = None, force: bool = False) -> BuildGolfersResult:
    """Golfer cards from a table of strokes gained, with QP ratings fitted on the shipped courses."""
    check_writable([Path(out)] if out else [], force=force)
    courses = [load_course(name) for name in TOUR_COURSES]
    built = golfers_from(statistics, courses)
    fitted = fit_ratings([(course, shots_reference(Setup(course, built.cards, AS_ROLLED))) for course in courses])
    cards, warnings = built.cards.rated(fitted["best_qp"].to_numpy()), built.warnings
    if beyond := [f"{row.golfer} ({row.best_difference:+.2f})" for row in fitted[~fitted["fits"]].itertuples()]:
        warnings += (
            "At the nearest QP rating, Quick Play on the shipped courses is still out by these strokes a round: "
            f"{listed(beyond)}.",
        )
    files = save_table(Path(out), "golfers", golfers_grid(cards), force=force) if out else []
    return replace(built, cards=cards, golfers=built.golfers.assign(qp=cards.ratings), warnings=warnings, files=files)
