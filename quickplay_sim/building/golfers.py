"""The result of building golfers, and cards from strokes gained."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.building.averages import MOST_MISS, shot_columns, with_handicaps
from quickplay_sim.building.both_games import WORTH_A_NOTICE, RatingCourses
from quickplay_sim.building.golfer_cards import Wanted
from quickplay_sim.domain.errors import raise_any
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Statistics
from quickplay_sim.domain.results import Savable

MISS_ALLOWED = 0.1  # strokes a round, in one column
DRIVING_ALLOWED = (10, 25)  # larger misses in fairways (percent) or in yards get a notice
STATISTICS = ("sg_tee", "sg_approach + sg_around", "sg_putting")  # by column
# How a stroke of strength divides among W, I and P: the slopes of the 2024 tour's strokes gained on their total.
USUAL_SHARES = np.array([0.30, 0.54, 0.16])


class BuildGolfersResult(Savable):
    """New golfer cards.

    Attributes
    ----------
    cards : Golfers
    golfers : DataFrame
        What was asked of each card, and what it does.
    files : list of Path
    """

    view_name = "build_golfers"
    asked: dict[str, Any]  # for `about`
    cards: Golfers
    golfers: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return self.asked

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def card_columns(cards: Golfers) -> pd.DataFrame:
    return pd.DataFrame({"golfer": cards.names, "qp": cards.ratings, "handicap": [card.handicap for card in cards]})


def divided(names: Sequence[str], totals: np.ndarray, statistics: Statistics | None) -> Wanted:
    """Divide each strength among the columns. What a golfer's statistics do not explain gets the usual shares."""
    gains = np.zeros((len(names), len(COLUMNS)))
    driving = np.full((len(names), 2), np.nan)
    if statistics:
        places = {name_key(name): place for place, name in enumerate(names)}
        for golfer, own_gains, own_driving in zip(statistics.golfers, statistics.gains, statistics.driving):
            if (place := places.get(name_key(golfer.name))) is not None:
                gains[place] = own_gains
                driving[place] = own_driving
    return Wanted(names, gains + np.outer(totals - gains.sum(axis=1), USUAL_SHARES), driving)


def statistics_notices(cards: Golfers, statistics: Statistics | None) -> list[Notice]:
    """Name the golfers whose statistics divide no strength, and the golfers who have none."""
    if statistics is None:
        return []
    theirs = {name_key(each.name): each.name for each in statistics.golfers}
    ours = set(map(name_key, cards.names))
    without = [name for name in cards.names if name_key(name) not in theirs]
    unused = [name for key, name in theirs.items() if key not in ours]
    notices = [Notice(Code.STATISTICS_UNMATCHED, without=without, unused=unused)] if without or unused else []
    if club := [card.name for card in cards if card.is_club_card and name_key(card.name) in theirs]:
        notices.append(Notice(Code.FIGURES_NOT_SHOWN, figures=["strokes gained by category"], golfers=club))
    return notices


def _require_expressible(statistics: Statistics, column_misses: np.ndarray, misses: np.ndarray) -> None:
    faults = []
    for row, column in np.argwhere(np.abs(column_misses) > MISS_ALLOWED):
        golfer = statistics.golfers[row]
        wanted = statistics.gains[row, column]
        cause = (
            f"{golfer.name}'s {STATISTICS[column]} of {wanted:+g} is beyond what a card can express: "
            f"the nearest {COLUMNS[column]} column gains {wanted + column_misses[row, column]:+.2f}"
        )
        faults.append(statistics.origin.fault(cause, golfer.row))
    raise_any(faults)
    for golfer in itertools.compress(statistics.golfers, misses > MOST_MISS):
        cause = f"no card gains {golfer.name}'s {golfer.total:+.2f} strokes a round in both games: give only sg_total"
        faults.append(statistics.origin.fault(cause, golfer.row))
    raise_any(faults)


def golfers_from_statistics(statistics: Statistics, rating_courses: RatingCourses) -> BuildGolfersResult:
    """Build cards that gain their strokes on the rating courses, in both games."""
    names = [golfer.name for golfer in statistics.golfers]
    totals = statistics.gains.sum(axis=1)
    built = rating_courses.tour_cards(Wanted(names, statistics.gains, statistics.driving, only_totals=False))
    misses = np.maximum(np.abs(built.quick_play - totals), np.abs(built.gains.sum(axis=1) - totals))
    _require_expressible(statistics, built.column_misses, misses)
    cards = with_handicaps(Golfers(statistics.name, tuple(built.cards)))
    frame = card_columns(cards).assign(sg_total=totals, quick_play=built.quick_play).join(shot_columns(built))

    notices = []
    if missed := list(itertools.compress(names, misses > WORTH_A_NOTICE)):
        notices.append(Notice(Code.BEYOND_CARDS, golfers=missed, most=misses.max()))
    drives_apart = (np.abs(built.driving - statistics.driving) > DRIVING_ALLOWED).any(axis=1)
    if missed := list(itertools.compress(names, drives_apart)):
        notices.append(Notice(Code.DRIVING_MISSED, golfers=missed))
    asked = {"statistics": statistics.source}
    return BuildGolfersResult(notices=tuple(notices), asked=asked, cards=cards, golfers=frame)
