"""Quick Play solved exactly."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.golfers import TOP_RATING, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.games.quickplay.arrays import REROLLS, CardArrays, Cells, reroll_chances

HOLES_AT_ONCE = 2048  # golfers times holes
ROUNDING = 1e-9  # a round that can vary at all has a far larger variance


def outcomes(cells: Cells) -> np.ndarray:
    """Return the chance of each score, by rating test passed or failed, cell, combination and strokes."""
    return reroll_chances(cells.width)[cells.marks[:, None], cells.before_rerolls()]


def _batches(holes: Sequence[Hole], golfers: Golfers) -> list[slice]:
    step = max(HOLES_AT_ONCE // len(holes), 1)
    return [slice(start, start + step) for start in range(0, len(golfers), step)]


def _different(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows that differ, and each row's place among them."""
    seen: dict[bytes, int] = {}
    places = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    different = np.empty((len(seen), rows.shape[1]))
    different[places] = rows
    return different, places


def solve_holes(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> SolvedHoles:
    """Count the throws that reach each cell, passed or failed, and weigh that cell's outcomes by the count.

    Many cells come to the same result, as X4 and X7 do once passed, so they are counted together.
    """
    cards = CardArrays(holes, golfers, combinations)
    by_result, result_of = _different(outcomes(cards).reshape(2 * len(cards.asks), -1))
    if_passed, if_failed = np.split(result_of, 2)
    ratings = golfers.ratings
    solved = np.empty((len(golfers), len(holes), by_result.shape[1]))
    for batch in _batches(holes, golfers):
        cells = cards.reached(batch)
        theirs = np.where(ratings[batch, None] < cards.asks, if_failed, if_passed)  # results by golfer and cell
        results = theirs.take(cells + len(cards.asks) * np.arange(len(cells))[:, None, None])
        results = results.reshape(-1, cells.shape[-1])  # by golfer's hole, and throw
        places = results + len(by_result) * np.arange(len(results))[:, None]
        counts = np.bincount(places.ravel(), minlength=len(results) * len(by_result)).reshape(len(results), -1)
        solved[batch] = (counts @ by_result / results.shape[-1]).reshape(solved[batch].shape)
    return SolvedHoles(solved.reshape(len(golfers), len(holes), len(combinations), -1).swapaxes(1, 2))


def _visits_by_hole(cards: CardArrays, batch: slice) -> np.ndarray:
    """Return the chance of reaching each cell, by golfer, hole and cell."""
    cells = cards.reached(batch)
    golfers, holes, throws = cells.shape
    places = cells + len(cards.asks) * np.arange(golfers * holes).reshape(golfers, holes, 1)
    return np.bincount(places.ravel(), minlength=golfers * holes * len(cards.asks)).reshape(golfers, holes, -1) / throws


def visits(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> tuple[Cells, np.ndarray]:
    """Return the course's cells, and how often each is reached in a round, by golfer and cell."""
    cards = CardArrays(holes, golfers, combinations)
    return cards, np.concatenate([_visits_by_hole(cards, batch).sum(axis=1) for batch in _batches(holes, golfers)])


def _means_if_passed(cells: Cells) -> np.ndarray:
    """Return the mean scores if every rating test is passed, by cell and combination."""
    return (cells.better + cells.letters + REROLLS.mean(axis=1)[cells.marks]).T


def means_by_rating(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """Return the mean round that each card would have, by golfer, combination and QP rating from 0 up."""
    cells, reached = visits(holes, golfers, combinations)
    ratings = np.arange(max(cells.asks.max(), golfers.ratings.max(), TOP_RATING) + 1)
    fails = ratings < cells.asks[:, None]  # by cell and rating; each costs a stroke
    return (reached @ _means_if_passed(cells))[:, :, None] + (reached @ fails)[:, None, :]


def moments_by_rating(
    holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination], ratings: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean and the variance of a round, by golfer, combination and rating.

    A hole's score is P + F: the score with any test passed, which the conditions decide, and 1 if it is failed, which
    the rating decides. So its variance is Var(P) + Var(F) + 2 Cov(P, F), and only the last needs both.
    """
    cards = CardArrays(holes, golfers, combinations)
    passed = _means_if_passed(cards)
    fails = (np.array(ratings) < cards.asks[:, None]).astype(float)
    of_rerolls = REROLLS.var(axis=1)[cards.marks]
    means, variances = np.empty((2, len(golfers), len(combinations), len(ratings)))
    for batch in _batches(holes, golfers):
        by_hole = _visits_by_hole(cards, batch)
        reached = by_hole.sum(axis=1)
        mean_p = by_hole @ passed  # by golfer, hole and combination
        mean_f = by_hole @ fails  # by golfer, hole and rating
        variance_p = reached @ (passed**2 + of_rerolls[:, None]) - (mean_p**2).sum(axis=1)
        variance_f = (mean_f * (1 - mean_f)).sum(axis=1)
        covariance = (reached[:, None, :] * passed.T) @ fails - mean_p.swapaxes(1, 2) @ mean_f
        means[batch] = mean_p.sum(axis=1)[:, :, None] + mean_f.sum(axis=1)[:, None, :]
        variances[batch] = variance_p[:, :, None] + variance_f[:, None, :] + 2 * covariance
    return means, np.where(variances > ROUNDING, variances, 0.0)
