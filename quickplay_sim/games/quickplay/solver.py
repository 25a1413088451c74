"""Quick Play solved exactly."""

from collections.abc import Mapping, Sequence

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import NEGLIGIBLE, Scores, summed
from quickplay_sim.domain.golfers import TOP_RATING, Golfers
from quickplay_sim.games.quickplay.arrays import REROLLS, CardArrays, Cells, reroll_chances

HOLES_AT_ONCE = 2048  # golfers times holes
WHOLE_TAILS = 36  # holes: on a longer course, keeping every possible round would take quadratic time


def outcomes(cells: Cells) -> np.ndarray:
    """The chance of each score, by rating test passed or failed, cell, combination and strokes."""
    first = cells.better[:, None] + cells.letters.T + np.arange(2)[:, None, None]
    return reroll_chances(cells.width)[cells.marks[:, None], first]


def _batches(course: Course, golfers: Golfers) -> list[slice]:
    step = max(HOLES_AT_ONCE // len(course.holes), 1)
    return [slice(start, start + step) for start in range(0, len(golfers), step)]


def solve_holes(course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """Score distributions by golfer, combination and hole."""
    cards = CardArrays(course, golfers, combinations)
    scores = outcomes(cards).reshape(2 * len(cards.asks), -1)
    holes, ratings = np.empty((len(golfers), len(course.holes), scores.shape[1])), golfers.ratings
    for batch in _batches(course, golfers):
        cells = cards.reached(batch)
        cells = cells + len(cards.asks) * (ratings[batch, None, None] < cards.asks[cells])
        cells = cells.reshape(-1, cells.shape[-1])
        places = cells + len(scores) * np.arange(len(cells))[:, None]
        counts = np.bincount(places.ravel(), minlength=len(cells) * len(scores)).reshape(len(cells), -1)
        holes[batch] = (counts @ scores / cells.shape[-1]).reshape(holes[batch].shape)
    return holes.reshape(len(golfers), len(course.holes), len(combinations), -1).swapaxes(1, 2)


def solve(course: Course, golfers: Golfers, chances: Mapping[Combination, float]) -> Scores:
    holes = solve_holes(course, golfers, list(chances))
    return Scores(
        holes,
        summed(holes, NEGLIGIBLE * (len(course.holes) > WHOLE_TAILS)),
        np.tile(list(chances.values()), (len(golfers), 1)),
    )


def means_by_rating(course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """The mean round that each card would have, by golfer, combination and QP rating from 0 up."""
    cards = CardArrays(course, golfers, combinations)
    passed = cards.better + cards.letters + REROLLS.mean(axis=1)[cards.marks]
    counts = np.array(
        [
            np.bincount(cells.ravel(), minlength=len(cards.asks)) / cells.shape[-1]
            for batch in _batches(course, golfers)
            for cells in cards.reached(batch)
        ]
    )
    ratings = np.arange(max(cards.asks.max(), golfers.ratings.max(), TOP_RATING) + 1)
    return (counts @ passed.T)[:, :, None] + (counts @ (ratings < cards.asks[:, None]))[:, None, :]
