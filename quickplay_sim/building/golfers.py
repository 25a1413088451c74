"""Golfer cards from real statistics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.building.both_games import Made, Wanted, cards_for
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import raise_any
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.shots.game import ShotByShot

MISS_ALLOWED = 0.1  # strokes a round, in one column
STATISTICS = ("sg_tee", "sg_approach + sg_around", "sg_putting")  # by column
FAIRWAYS_ALLOWED, YARDS_ALLOWED = 10, 25  # beyond these, a golfer's driving is not what the table says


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
    statistics: str  # where they came from
    cards: Golfers
    golfers: pd.DataFrame


def _require_within_columns(statistics: Statistics, made: Made) -> None:
    faults = []
    for row, column in np.argwhere(np.abs(made.beyond_columns) > MISS_ALLOWED):
        golfer, wanted = statistics.golfers[row], statistics.gains[row, column]
        cause = (
            f"{golfer.name}'s {STATISTICS[column]} of {wanted:+g} is beyond what a card can express: "
            f"the nearest {COLUMNS[column]} column gains {wanted + made.beyond_columns[row, column]:+.2f}"
        )
        faults.append(statistics.origin.fault(cause, golfer.row))
    raise_any(faults)


def build_golfers(statistics: Statistics, courses: Sequence[Course], game: ShotByShot) -> BuildGolfersResult:
    """Cards that gain their strokes on these courses, in both games."""
    names = [golfer.name for golfer in statistics.golfers]
    wanted = Wanted(names, statistics.gains, statistics.driving, only_totals=False)
    made = cards_for(statistics.name, wanted, courses, game)
    _require_within_columns(statistics, made)
    woods, irons, putts = made.gains.T
    fairways, yards = made.driving.T
    frame = pd.DataFrame(
        {
            "golfer": names,
            "qp": made.cards.ratings,
            "sg_total": [golfer.total for golfer in statistics.golfers],
            "quick_play": made.quick_play,
            "gained": made.gains.sum(axis=1),
            "gained_w": woods,
            "gained_i": irons,
            "gained_p": putts,
            "fairways": fairways / 100,
            "drive_yards": yards,
        }
    )
    notices = list(made.notices(wanted))
    missed = (np.abs(made.driving - statistics.driving) > (FAIRWAYS_ALLOWED, YARDS_ALLOWED)).any(axis=1)
    if missed.any():
        notices.append(Notice(Code.DRIVING_MISSED, golfers=frame["golfer"][missed].tolist()))
    return BuildGolfersResult(notices=tuple(notices), statistics=statistics.source, cards=made.cards, golfers=frame)
