"""Golfer cards and ratings that gain the same strokes in Quick Play as shot by shot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.building.golfer_cards import CardMaker, QuickPlayAim, card_of, first_rating, for_quick_play_alone
from quickplay_sim.checking.ratings import closest
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WORST_READING, GolferCard, Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.solver import card_weights, solve_holes
from quickplay_sim.scoring.study import Study

FITS, MISSED = 0.07, 0.2  # strokes a round: about half a step of rating, and a miss that is worth a notice
GIVING_WAY = 4  # steps in which the long game is made to miss, so that Quick Play does not
GIVEN_UP = 0.4  # a miss in Quick Play beyond which the long game no longer counts at all


class Wanted(NamedTuple):
    """What each golfer's card is to do.

    Attributes
    ----------
    gains : (golfer, column)
        In strokes a round.
    driving : (golfer, 2)
        Fairways (percent) and yards, or NaN where they are not known.
    only_totals : bool
        One column may make up for another.
    """

    names: Sequence[str]
    gains: np.ndarray
    driving: np.ndarray
    only_totals: bool = True


class Made(NamedTuple):
    """The cards, and what they do. The arrays are as in `Wanted`."""

    cards: Golfers
    gains: np.ndarray  # in the long game
    driving: np.ndarray
    quick_play: np.ndarray  # the whole gain, by golfer
    beyond_columns: np.ndarray  # by golfer and column: what the nearest column gains, less what was wanted

    def notices(self, wanted: Wanted) -> Iterator[Notice]:
        totals = wanted.gains.sum(axis=1)
        misses = np.maximum(np.abs(self.quick_play - totals), np.abs(self.gains.sum(axis=1) - totals))
        if missed := [name for name, miss in zip(wanted.names, misses) if miss > MISSED]:
            yield Notice(Code.BEYOND_CARDS, golfers=missed, most=misses.max())


class _QuickPlay:
    """Quick Play on some courses, as strokes gained on the average golfer's long game there.

    Attributes
    ----------
    worth : (rating, column, reading less 1)
        What one cell gains a round. A card gains the sum of its cells.
    """

    def __init__(self, courses: Sequence[Course], game: ShotByShot) -> None:
        # Cards of nothing but 1s, and one other reading all down one column, show each cell's part.
        readings = range(1, WORST_READING + 1)
        probes = [
            tuple((reading if each == column else 1,) * WORST_READING for each in range(len(COLUMNS)))
            for column in range(len(COLUMNS))
            for reading in readings
        ]
        golfers = Golfers("probes", tuple(GolferCard(f"probe {n}", 1, card) for n, card in enumerate(probes)))
        average, gains = np.full((1, len(COLUMNS), WORST_READING), 1 / WORST_READING), []
        for course in courses:
            chances = Study(course, golfers).chances()
            weights, combinations = np.array(list(chances.values())), list(chances)
            usual = weights @ dist.mean(solve_holes(course.holes, average, combinations, game.charts).strokes[0]).sum(
                axis=1
            )
            gains.append(usual - weights @ means_by_rating(course.holes, golfers, combinations)[..., : TOP_RATING + 1])
        by_probe = np.mean(gains, axis=0).T.reshape(-1, len(COLUMNS), WORST_READING)
        all_ones = by_probe[:, :1, :1]
        self.worth = (by_probe - all_ones * (1 - 1 / len(COLUMNS))) / WORST_READING

    def gains(self, weights: np.ndarray) -> np.ndarray:
        """By golfer and rating."""
        return WORST_READING * np.einsum("gcr,qcr->gq", weights, self.worth)


def cards_for(name: str, wanted: Wanted, courses: Sequence[Course], game: ShotByShot) -> Made:
    """A rating carries about half of a strength. Beyond the ends of the ratings, the readings must carry more of it.

    Where no card suits both games, the long game gives way, as little as will do.
    """
    maker = CardMaker([hole for course in courses for hole in course.holes], game.charts)
    quick = _QuickPlay(courses, game)
    totals = wanted.gains.sum(axis=1)
    everyone = np.arange(len(totals))

    weights = maker.weights(wanted.gains, wanted.driving, only_totals=wanted.only_totals)
    beyond_columns = maker.gains(weights) - wanted.gains
    misses = quick.gains(weights) - totals[:, None]
    ratings = closest(misses, np.array(list(map(first_rating, totals))))

    def short_in_quick_play() -> np.ndarray:
        return totals - quick.gains(weights)[everyone, ratings]

    aims, beyond = wanted.gains.copy(), np.flatnonzero(np.abs(short_in_quick_play()) > FITS)
    for _ in range(1 + GIVING_WAY):
        if len(beyond):
            aim = QuickPlayAim(quick.worth[ratings[beyond]], totals[beyond])
            weights[beyond] = maker.weights(aims[beyond], wanted.driving[beyond], aim, only_totals=True)
            aims += short_in_quick_play()[:, None] / len(COLUMNS)
            beyond = np.flatnonzero(np.abs(short_in_quick_play()) > MISSED)
    for golfer in np.flatnonzero(np.abs(short_in_quick_play()) > GIVEN_UP):
        weights[golfer] = for_quick_play_alone(quick.worth[ratings[golfer]], totals[golfer])

    cards = Golfers(name, tuple(map(card_of, wanted.names, ratings.tolist(), weights)))
    quick_play = quick.gains(card_weights(cards))[everyone, ratings]
    return Made(cards, maker.gains(weights), maker.driving(weights), quick_play, beyond_columns)
