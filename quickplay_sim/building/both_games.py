"""Golfer cards and ratings that gain the same strokes in Quick Play as shot by shot."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.building.golfer_cards import (
    AVERAGE_CARD,
    CardMaker,
    QuickPlayAim,
    card_of,
    first_rating,
    for_quick_play_alone,
)
from quickplay_sim.checking.ratings import closest
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WOODS, WORST_READING, GolferCard, Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.solver import solve_holes

# These are misses in Quick Play, in strokes a round.
RATING_FITS = 0.07  # about half a step of rating
WORTH_A_NOTICE = 0.2
QUICK_PLAY_ALONE = 0.4  # beyond this, the shot-by-shot game no longer counts at all
COMPROMISES = 4  # steps in which the shot-by-shot game is made to miss, so that Quick Play does not


class Wanted(NamedTuple):
    """Each golfer's card should gain these strokes, and drive like this."""

    names: Sequence[str]
    gains: np.ndarray  # strokes a round, by golfer and column
    driving: np.ndarray  # fairways (percent) and yards by golfer, or NaN where they are not known
    only_totals: bool = True  # one column may make up for another


class BuiltCards(NamedTuple):
    """Built cards come with what they do. The arrays have the axes of those in `Wanted`."""

    cards: Golfers
    gains: np.ndarray  # shot by shot
    driving: np.ndarray
    quick_play: np.ndarray  # the whole gain, by golfer
    column_misses: np.ndarray  # what the nearest column gains, less what was wanted

    def columns(self) -> dict[str, np.ndarray]:
        """Return the gains as the columns of a result's frame."""
        by_column = dict(zip(("gained_w", "gained_i", "gained_p"), self.gains.T))
        return {"quick_play": self.quick_play, "gained": self.gains.sum(axis=1)} | by_column

    def notices(self, wanted: Wanted) -> Iterator[Notice]:
        totals = wanted.gains.sum(axis=1)
        misses = np.maximum(np.abs(self.quick_play - totals), np.abs(self.gains.sum(axis=1) - totals))
        if missed := list(itertools.compress(wanted.names, misses > WORTH_A_NOTICE)):
            yield Notice(Code.BEYOND_CARDS, golfers=missed, most=misses.max())


def _quick_play_worth(courses: Sequence[Course], game: ShotByShot) -> np.ndarray:
    """Return what one cell gains a round in Quick Play, by rating, column and reading less 1.

    A card gains the sum of its cells. Gains are measured from the average golfer's round, played shot by shot.
    """
    # A probe is a card of 1s with one other reading all down one column, so it shows what that reading adds.
    probes: list[GolferCard] = []
    for column, reading in itertools.product(range(len(COLUMNS)), range(1, WORST_READING + 1)):
        columns = [(1,) * WORST_READING] * len(COLUMNS)
        columns[column] = (reading,) * WORST_READING
        probes.append(GolferCard(f"probe {len(probes)}", 1, tuple(columns)))
    golfers = Golfers("probes", tuple(probes))
    gains = []
    for course in courses:
        rolled = course.conditions.chances(AS_ROLLED)
        average = dist.mean(solve_holes(course.holes, AVERAGE_CARD[None], list(rolled), game.charts).strokes[0])
        probed = means_by_rating(course.holes, golfers, list(rolled))[..., : TOP_RATING + 1]
        chances = np.array(list(rolled.values()))
        gains.append(chances @ average.sum(axis=1) - chances @ probed)
    by_probe = np.mean(gains, axis=0).T.reshape(-1, len(COLUMNS), WORST_READING)
    all_ones = by_probe[:, :1, :1]
    return (by_probe - all_ones * (1 - 1 / len(COLUMNS))) / WORST_READING


def cards_for(name: str, wanted: Wanted, courses: Sequence[Course], game: ShotByShot) -> BuiltCards:
    """Build cards for the shot-by-shot game, and rate them so that they gain as much in Quick Play.

    A rating carries about half of a strength, so beyond the ends of the ratings the readings must carry more of it.
    Where no card suits both games, the shot-by-shot game gives way, by as little as will do.
    """
    maker = CardMaker([hole for course in courses for hole in course.holes], game.charts)
    worth = _quick_play_worth(courses, game)
    totals = wanted.gains.sum(axis=1)
    weights = maker.weights(wanted.gains, wanted.driving, only_totals=wanted.only_totals)
    column_misses = maker.gains(weights) - wanted.gains
    by_rating = WORST_READING * np.einsum("gcr,qcr->gq", weights, worth)
    ratings = closest(by_rating - totals[:, None], np.array(list(map(first_rating, totals))))

    def shortfalls() -> np.ndarray:
        return totals - WORST_READING * (weights * worth[ratings]).sum(axis=(1, 2))

    aims = wanted.gains.copy()
    for allowed in [RATING_FITS] + [WORTH_A_NOTICE] * COMPROMISES:
        unfit = np.abs(shortfalls()) > allowed
        if unfit.any():
            quick = QuickPlayAim(worth[ratings[unfit]], totals[unfit])
            weights[unfit] = maker.weights(aims[unfit], wanted.driving[unfit], quick, only_totals=True)
            aims += shortfalls()[:, None] / len(COLUMNS)
    for golfer in np.flatnonzero(np.abs(shortfalls()) > QUICK_PLAY_ALONE):
        weights[golfer] = for_quick_play_alone(worth[ratings[golfer]], totals[golfer])

    cards = Golfers(name, tuple(map(card_of, wanted.names, ratings.tolist(), weights)))
    driving = maker.driving(weights[:, WOODS])
    return BuiltCards(cards, maker.gains(weights), driving, totals - shortfalls(), column_misses)
