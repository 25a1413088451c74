"""Quick Play solved exactly."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.golfers import TOP_RATING, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.games.quickplay.arrays import REROLLS, CardArrays, Cells, reroll_chances

HOLES_AT_ONCE = 2048  # golfers times holes


def outcomes(cells: Cells) -> np.ndarray:
    """The chance of each score, by rating test passed or failed, cell, combination and strokes."""
    first = cells.better[:, None] + cells.letters.T + np.arange(2)[:, None, None]
    return reroll_chances(cells.width)[cells.marks[:, None], first]


def _batches(holes: Sequence[Hole], golfers: Golfers) -> list[slice]:
    step = max(HOLES_AT_ONCE // len(holes), 1)
    return [slice(start, start + step) for start in range(0, len(golfers), step)]


def solve_holes(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> SolvedHoles:
    """Count the throws that reach each cell, passed or failed, and weigh that cell's outcomes by the count."""
    cards = CardArrays(holes, golfers, combinations)
    by_result = outcomes(cards).reshape(2 * len(cards.asks), -1)  # passed cells, then failed ones
    solved, ratings = np.empty((len(golfers), len(holes), by_result.shape[1])), golfers.ratings
    for batch in _batches(holes, golfers):
        cells = cards.reached(batch)
        failed = ratings[batch, None, None] < cards.asks[cells]
        results = (cells + len(cards.asks) * failed).reshape(-1, cells.shape[-1])  # by golfer's hole, and throw
        places = results + len(by_result) * np.arange(len(results))[:, None]
        counts = np.bincount(places.ravel(), minlength=len(results) * len(by_result)).reshape(len(results), -1)
        solved[batch] = (counts @ by_result / results.shape[-1]).reshape(solved[batch].shape)
    return SolvedHoles(solved.reshape(len(golfers), len(holes), len(combinations), -1).swapaxes(1, 2))


def means_by_rating(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """The mean round that each card would have, by golfer, combination and QP rating from 0 up."""
    cards = CardArrays(holes, golfers, combinations)
    passed = cards.better + cards.letters + REROLLS.mean(axis=1)[cards.marks]  # by combination and cell
    visits = np.array(  # a round, by golfer and cell
        [
            np.bincount(cells.ravel(), minlength=len(cards.asks)) / cells.shape[-1]
            for batch in _batches(holes, golfers)
            for cells in cards.reached(batch)
        ]
    )
    ratings = np.arange(max(cards.asks.max(), golfers.ratings.max(), TOP_RATING) + 1)
    fails = ratings < cards.asks[:, None]  # by cell and rating; each costs a stroke
    return (visits @ passed.T)[:, :, None] + (visits @ fails)[:, None, :]
