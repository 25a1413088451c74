"""The shot-by-shot game solved exactly, each hole as an absorbing chain."""

from collections.abc import Sequence

import numpy as np
import scipy  # which loads `sparse` on first use, and so not for play

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination, distinct
from quickplay_sim.domain.distribution import NEGLIGIBLE, aligned
from quickplay_sim.domain.golfers import COLUMNS, WORST_READING, Golfers, reading_chances
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.scores import STATS, SolvedHoles
from quickplay_sim.games.shots.chain import READINGS, Chain, chain_of

FEW_GOLFERS = 40  # for whom making a sparse matrix costs more than it saves
GOLFERS_AT_ONCE = 192  # more are slower, as their chances outgrow the cache


def card_weights(golfers: Golfers) -> np.ndarray:
    """Return the chance of each reading, by golfer, column and reading less 1."""
    return reading_chances(golfers.readings, WORST_READING)[..., 1:]


def _reached(finishes: np.ndarray, tee: int) -> np.ndarray:
    """Return the spots where a ball can come to rest, in order."""
    seen = np.zeros(len(finishes), bool)
    new = np.array([tee])
    while len(new):
        seen[new] = True
        after = np.zeros_like(seen)
        after[finishes[new]] = True
        new = np.flatnonzero(after & ~seen)
    return np.flatnonzero(seen)


class _Moves:
    """Every move between the spots that a ball can reach, sorted by where it finishes. Spots are numbered afresh."""

    def __init__(self, chain: Chain) -> None:
        # A reading of 1 counts twice: in the first place if it stays out, and in an added last place if not.
        finishes = np.column_stack([chain.finishes, np.zeros(len(chain.finishes), int)])
        spots = _reached(finishes, chain.tee)
        self.size = len(spots)
        self.par = chain.par
        self.fairway = chain.fairway[spots]
        self.tee, self.off_green = np.searchsorted(spots, [chain.tee, chain.off_green])
        hole_out = chain.hole_outs[spots] / 216
        shares = np.column_stack([1 - hole_out, np.ones((self.size, WORST_READING - 1)), hole_out])
        throws = chain.columns[spots, None] * WORST_READING + np.append(READINGS, 0)
        codes = np.searchsorted(spots, finishes[spots]) * self.size + np.arange(self.size)[:, None]
        moves, move_of = np.unique(codes.ravel(), return_inverse=True)
        self.finish, self.start = np.divmod(moves, self.size)
        shape = len(moves), len(COLUMNS) * WORST_READING
        self.ways = scipy.sparse.coo_array((shares.ravel(), (move_of, throws.ravel())), shape)

    def chances(self, weights: np.ndarray) -> np.ndarray:
        """Return the chance of each move, by move and golfer."""
        return self.ways @ np.ascontiguousarray(weights.reshape(len(weights), -1).T)

    def stroke(self, balls: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """Move chances by spot and golfer on by a stroke. Spot 0 holds only the balls just holed."""
        in_play = balls.max(axis=1) > NEGLIGIBLE
        in_play[0] = False
        live = np.flatnonzero(in_play[self.start])
        golfers = balls.shape[1]
        if not len(live):
            return np.zeros_like(balls)
        moved = balls.take(self.start[live], axis=0)
        moved *= chances.take(live, axis=0)
        if golfers <= FEW_GOLFERS:
            cells = self.finish[live, None] * golfers + np.arange(golfers)
            return np.bincount(cells.ravel(), moved.ravel(), balls.size).reshape(balls.shape)
        starts = np.searchsorted(self.finish[live], np.arange(self.size + 1))
        adder = scipy.sparse.csr_array((np.ones(len(live)), np.arange(len(live)), starts), (self.size, len(live)))
        return adder @ moved


def _holed_within(moves: _Moves, balls: np.ndarray, chances: np.ndarray, strokes: int) -> np.ndarray:
    """Return each golfer's chance of these balls that is holed already, or within so many more strokes."""
    holed = balls[0].copy()
    for _ in range(strokes):
        balls = moves.stroke(balls, chances)
        holed += balls[0]
    return holed


def _solve_hole(moves: _Moves, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each golfer's distribution of strokes, and their STATS."""
    chances = moves.chances(weights)
    balls = np.zeros((moves.size, len(weights)))
    balls[moves.tee] = 1
    stats = np.zeros((len(STATS), len(weights)))
    fairways, greens, saves, putts, _ = stats
    regulation = max(moves.par - 2, 0)
    holed: list[np.ndarray] = []
    while balls.any():
        strokes = len(holed)
        holed.append(balls[0].copy())
        putts += balls[1 : moves.off_green].sum(axis=0)
        if strokes == 1 and moves.par > 3:
            fairways += balls[moves.fairway].sum(axis=0)
        if strokes == regulation:
            greens -= balls[moves.off_green :].sum(axis=0)
            # Saves are the pars or better that did not come from the green, whose few spots are quicker to follow.
            on_green = balls.copy()
            on_green[moves.off_green :] = 0
            saves -= _holed_within(moves, on_green, chances, moves.par - strokes)
        if regulation <= strokes <= moves.par:
            saves += balls[0]
        balls = moves.stroke(balls, chances)
    greens += 1
    np.maximum(saves, 0, out=saves)  # against rounding
    return np.array(holed).T, stats.T


def solve_holes(
    holes: Sequence[Hole], weights: np.ndarray, combinations: Sequence[Combination], charts: Charts
) -> SolvedHoles:
    """Solve the holes for `weights` such as `card_weights` gives, so that a golfer may be an average of cards."""
    different, places = distinct(combinations)
    scores = []
    stats = []
    for conditions in different:
        for hole in holes:
            moves = _Moves(chain_of(hole, conditions, charts))
            batches = range(0, len(weights), GOLFERS_AT_ONCE)
            solved = [_solve_hole(moves, weights[start : start + GOLFERS_AT_ONCE]) for start in batches]
            scores.append(np.concatenate(aligned(*(each for each, _ in solved))))
            stats.append(np.concatenate([each for _, each in solved]))

    def arranged(tables: list[np.ndarray]) -> np.ndarray:
        return np.stack(tables, axis=1).reshape(len(weights), len(different), len(holes), -1)[:, places]

    return SolvedHoles(arranged(aligned(*scores)), arranged(stats))
