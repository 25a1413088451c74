"""QP ratings for golfers on finished courses."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from quickplay_sim.analysis.ratings import TOLERANCE, fit_ratings
from quickplay_sim.analysis.references import reference_for
from quickplay_sim.analysis.setup import Names, set_up
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.results import Result, View, show, wrote
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike, golfers_grid, load_golfers
from quickplay_sim.tables.saving import check_writable, save_table
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RateResult(Result):
    golfers: pd.DataFrame
    cards: Golfers  # the whole set, with the best ratings
    files: list[Path]

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def _view(self) -> View:
        exact = self.golfers["rounds"].isna().all()
        columns = {"golfer": ("Golfer", "")} | ({} if exact else {"rounds": ("Rounds", ",d")})
        columns |= {"qp": ("QP", "d"), "best_qp": ("Best QP", "d"), "low": ("Fits from", "d"), "high": ("to", "d")}
        columns |= {
            "difference": ("Out by now", "+z.2f"),
            "best_difference": ("At best", "+z.2f"),
            "misrated": ("", "misrated"),
        }
        rule = (
            f"within {TOLERANCE} strokes a round of the reference"
            if exact
            else "within the 90% interval of the golfer's rounds"
        )
        return [
            show(self.golfers, columns, errors=["difference"]),
            f"A rating fits if Quick Play then scores {rule}. Differences are Quick Play less the reference.",
            wrote(self.files),
        ]


def rate(
    course: CourseLike | Sequence[CourseLike] = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: PathLike | Sequence[PathLike] | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    out: PathLike | None = None,
    force: bool = False,
) -> RateResult:
    """Each golfer's best QP rating over one or more courses, with every card held fixed.

    `against` takes scorecards, a file for each course in order; without it, the shot-by-shot game is matched.
    """
    courses = [course] if isinstance(course, str | os.PathLike | Course) else list(course)
    files: list[PathLike | None] = [against] if isinstance(against, str | os.PathLike) else list(against or ())
    files = files or [None] * len(courses)
    if len(files) != len(courses) or not courses:
        raise InputError(
            f"give one file of scorecards for each course, not {len(files)} for {counted(len(courses), 'course')}"
        )
    check_writable([Path(out)] if out else [], force=force)
    whole_set = load_golfers(golfers)
    setups = [set_up(each, whole_set, golfer, conditions) for each in courses]
    references = [reference_for(setup, file, whole_set) for setup, file in zip(setups, files)]
    frame = fit_ratings([(setup.course, reference) for setup, reference in zip(setups, references)])

    best = dict(zip(frame["golfer"], frame["best_qp"]))
    cards = whole_set.rated([best.get(card.name, card.qp) for card in whole_set])
    warnings = [warning for reference in references for warning in reference.warnings]
    if unfit := frame["golfer"][~frame["fits"]].tolist():
        warnings.append(f"No rating fits {listed(unfit)}: the nearest is given.")
    if unseen := [name for name in setups[0].golfers.names if name not in best]:
        warnings.append(f"No rounds are recorded for {listed(unseen)}.")
    about = {key: ", ".join(dict.fromkeys(setup.about[key] for setup in setups)) for key in setups[0].about}
    return RateResult(
        about=about | {"against": ", ".join(dict.fromkeys(reference.name for reference in references))},
        warnings=tuple(dict.fromkeys(warnings)),
        golfers=frame,
        cards=cards,
        files=save_table(Path(out), "golfers", golfers_grid(cards), force=force) if out else [],
    )
