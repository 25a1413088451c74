"""Golfer cards from real statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from quickplay_sim.building.golfer_cards import make_cards
from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study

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


def unrated_golfers(statistics: Statistics, courses: Sequence[Course], game: ShotByShot) -> BuildGolfersResult:
    """Cards that gain their strokes on these courses, with first ratings from strokes gained alone."""
    made = make_cards(statistics, [hole for course in courses for hole in course.holes], game.charts)
    cards = Golfers(statistics.name, tuple(made.cards))
    woods, irons, putts = made.gains.T
    fairways, yards = made.driving.T
    frame = pd.DataFrame(
        {
            "golfer": cards.names,
            "qp": cards.ratings,
            "sg_total": [each.total for each in statistics.golfers],
            "gained": made.gains.sum(axis=1),
            "gained_w": woods,
            "gained_i": irons,
            "gained_p": putts,
            "fairways": fairways / 100,
            "drive_yards": yards,
        }
    )
    missed = (np.abs(made.driving - statistics.driving) > (FAIRWAYS_ALLOWED, YARDS_ALLOWED)).any(axis=1)
    notices = [Notice(Code.DRIVING_MISSED, golfers=frame["golfer"][missed].tolist())] if missed.any() else []
    return BuildGolfersResult(notices=tuple(notices), statistics=statistics.source, cards=cards, golfers=frame)


def build_golfers(statistics: Statistics, courses: Sequence[Course], game: ShotByShot) -> BuildGolfersResult:
    """The same, with QP ratings fitted on the courses' hole cards."""
    built = unrated_golfers(statistics, courses, game)
    studies = [Study(course, built.cards) for course in courses]
    fitted = fit_ratings([Pairing(study, ExactReference.of(study, game)) for study in studies])
    cards, notices = built.cards.rated(fitted["best_qp"].to_numpy()), built.notices
    if len(beyond := fitted[~fitted["fits"]]):
        notices += (Notice(Code.BEYOND_RATINGS, misses=dict(zip(beyond["golfer"], beyond["best_difference"]))),)
    return replace(built, notices=notices, cards=cards, golfers=built.golfers.assign(qp=cards.ratings))
