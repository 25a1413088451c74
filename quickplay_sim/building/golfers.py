"""Golfer cards from strokes gained."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.building.both_games import Wanted, cards_for
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import raise_any
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.shots.game import ShotByShot

MISS_ALLOWED = 0.1  # strokes a round, in one column
DRIVING_ALLOWED = (10, 25)  # larger misses in fairways (percent) or in yards get a notice
STATISTICS = ("sg_tee", "sg_approach + sg_around", "sg_putting")  # by column


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BuildGolfersResult(Savable):
    """New golfer cards.

    Attributes
    ----------
    cards : Golfers
    golfers : DataFrame
        What each card gains, and how it drives.
    files : list of Path
    """

    view_name = "build_golfers"
    statistics: str | None  # where they came from
    cards: Golfers
    golfers: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return {"statistics": self.statistics}

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def _require_expressible(statistics: Statistics, misses: np.ndarray) -> None:
    faults = []
    for row, column in np.argwhere(np.abs(misses) > MISS_ALLOWED):
        golfer = statistics.golfers[row]
        wanted = statistics.gains[row, column]
        cause = (
            f"{golfer.name}'s {STATISTICS[column]} of {wanted:+g} is beyond what a card can express: "
            f"the nearest {COLUMNS[column]} column gains {wanted + misses[row, column]:+.2f}"
        )
        faults.append(statistics.origin.fault(cause, golfer.row))
    raise_any(faults)


def golfers_from_statistics(statistics: Statistics, courses: Sequence[Course], game: ShotByShot) -> BuildGolfersResult:
    """Build cards that gain their strokes on these courses, in both games."""
    names = [golfer.name for golfer in statistics.golfers]
    wanted = Wanted(names, statistics.gains, statistics.driving, only_totals=False)
    built = cards_for(statistics.name, wanted, courses, game)
    _require_expressible(statistics, built.column_misses)
    fairways, yards = built.driving.T
    frame = pd.DataFrame({"golfer": names, "qp": built.cards.ratings})
    frame["sg_total"] = [golfer.total for golfer in statistics.golfers]
    frame = frame.assign(**built.columns(), fairways=fairways / 100, drive_yards=yards)

    notices = tuple(built.notices(wanted))
    missed = (np.abs(built.driving - statistics.driving) > DRIVING_ALLOWED).any(axis=1)
    if missed.any():
        notices += (Notice(Code.DRIVING_MISSED, golfers=frame["golfer"][missed].tolist()),)
    return BuildGolfersResult(notices=notices, statistics=statistics.source, cards=built.cards, golfers=frame)
