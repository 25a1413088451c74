"""The shot-by-shot game solved exactly, each hole as an absorbing chain."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination, distinct
from quickplay_sim.domain.course import Hole
from quickplay_sim.domain.distribution import NEGLIGIBLE, STATS, Scores, aligned, summed
from quickplay_sim.domain.golfers import WORST_READING, Golfers, reading_chances
from quickplay_sim.games.shots.chain import READINGS, Chain, chain_of

GOLFERS_AT_ONCE = 256


def card_weights(golfers: Golfers) -> np.ndarray:
    """The chance of each reading, by golfer, column and reading less 1."""
    return reading_chances(golfers.readings, WORST_READING)[..., 1:]


class _Moves:
    """Every move from one spot to another, sorted by where it finishes, with its chance for each golfer."""

    def __init__(self, chain: Chain, weights: np.ndarray) -> None:
        size = len(chain.finishes)
        hole_out = chain.hole_outs / 216
        # A reading of 1 counts twice: in the first place if it stays out, and in an added last place if not.
        finishes = np.column_stack([chain.finishes, np.zeros(size, int)])
        shares = np.column_stack([1 - hole_out, np.ones((size, WORST_READING - 1)), hole_out])
        throws = chain.columns[:, None] * WORST_READING + np.append(READINGS, 0)
        moves, move_of = np.unique((finishes * size + np.arange(size)[:, None]).ravel(), return_inverse=True)
        self.finish, self.start = np.divmod(moves, size)
        by_throw = weights.reshape(len(weights), -1).T
        ways = sparse.coo_array((shares.ravel(), (move_of, throws.ravel())), (len(moves), len(by_throw)))
        self.chances = ways @ np.ascontiguousarray(by_throw)

    def stroke(self, balls: np.ndarray) -> np.ndarray:
        """From chances by spot and golfer, the same a stroke later. Spot 0 holds only the balls just holed."""
        in_play = balls.max(axis=1) > NEGLIGIBLE
        in_play[0] = False
        live = np.flatnonzero(in_play[self.start])
        after = np.zeros_like(balls)
        if len(live):
            firsts = np.flatnonzero(np.diff(self.finish[live], prepend=-1))
            after[self.finish[live[firsts]]] = np.add.reduceat(balls[self.start[live]] * self.chances[live], firsts)
        return after


def solve_chain(chain: Chain, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each golfer, the distribution of strokes and the STATS."""
    moves = _Moves(chain, weights)
    balls = np.zeros((len(chain.finishes), len(weights)))
    balls[chain.tee] = 1
    fairways, greens, saves, putts, _ = stats = np.zeros((len(STATS), len(weights)))
    holed: list[np.ndarray] = []
    while balls.any():
        strokes = len(holed)
        holed.append(balls[0])
        putts += balls[1 : chain.off_green].sum(axis=0)
        if strokes == 1 and chain.par > 3:
            fairways += balls[chain.fairway].sum(axis=0)
        if strokes == max(chain.par - 2, 0):
            missed = balls.copy()
            missed[: chain.off_green] = 0
            greens -= missed.sum(axis=0)
            for _ in range(chain.par - strokes):
                missed = moves.stroke(missed)
                saves += missed[0]
        balls = moves.stroke(balls)
    greens += 1
    return np.array(holed).T, stats.T


def solve_holes(
    holes: Sequence[Hole], weights: np.ndarray, combinations: Sequence[Combination], charts: Charts
) -> tuple[np.ndarray, np.ndarray]:
    """Score distributions and STATS, each by golfer, combination and hole."""
    different, places = distinct(combinations)
    scores, stats = [], []
    for conditions in different:
        for hole in holes:
            chain = chain_of(hole, conditions, charts)
            batches = range(0, len(weights), GOLFERS_AT_ONCE)
            solved = [solve_chain(chain, weights[start : start + GOLFERS_AT_ONCE]) for start in batches]
            scores.append(np.concatenate(aligned(*(each for each, _ in solved))))
            stats.append(np.concatenate([each for _, each in solved]))

    def arranged(tables: list[np.ndarray]) -> np.ndarray:
        return np.stack(tables, axis=1).reshape(len(weights), len(different), len(holes), -1)[:, places]

    return arranged(aligned(*scores)), arranged(stats)


def solve(holes: Sequence[Hole], golfers: Golfers, chances: Mapping[Combination, float], charts: Charts) -> Scores:
    scores, stats = solve_holes(holes, card_weights(golfers), list(chances), charts)
    weights = np.tile(list(chances.values()), (len(golfers), 1))
    return Scores(scores, summed(scores, NEGLIGIBLE), weights, stats=stats)
