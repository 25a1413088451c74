"""An owner's game solved exactly.

The chance of holing from a spot in just n strokes is the sum, over its moves, of the move's chance and the chance of
holing from its finish in n - 1, less any penalty. So a stroke is one product with a sparse matrix.
"""

from collections.abc import Collection, Sequence

import numpy as np
import scipy  # which loads `sparse` on first use, and so not for play

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.domain.shots import THROWS, HoleShots
from quickplay_sim.games.shots.own.arrays import HOLED_SPOT, TEE_SPOT, RowArrays, card_codes

CHANCES_AT_ONCE = 2**16  # more are slower, as they outgrow the cache
FEWEST_AT_ONCE = 8  # golfers
ROUNDING = 1e-14  # of a sum of chances


class _Moves:
    """A move is a start, a penalty and a finish. These are all that a stroke can make, sorted by their starts."""

    def __init__(self, rows: RowArrays, codes: np.ndarray, in_effect: Collection[str]) -> None:
        matches = rows.matches(codes, in_effect)
        taken = np.flatnonzero(np.bincount(matches.rows))
        self.spots = rows.spots
        self.most_penalty = int(rows.penalty[taken].max())
        shape = 2, self.spots, self.most_penalty + 1, self.spots
        parts = rows.finish[taken] == HOLED_SPOT, rows.start[taken], rows.penalty[taken], rows.finish[taken]
        move_of = np.zeros(len(rows.start), int)
        moves, move_of[taken] = np.unique(np.ravel_multi_index(parts, shape), return_inverse=True)
        is_holing, self.start, self.penalty, self.finish = np.unravel_index(moves, shape)
        self.others = slice(len(moves) - is_holing.sum())
        self.holing = slice(self.others.stop, None)  # these come last
        shares = rows.tickets[matches.rows] / THROWS
        self.ways = scipy.sparse.coo_array((shares, (move_of[matches.rows], matches.codes)), (len(moves), len(codes)))

    def matrix(self, chances: np.ndarray) -> "scipy.sparse.csr_array":
        """Lay out the moves' chances, in rows by golfer and start, and columns by penalty, golfer and finish."""
        golfers = np.arange(chances.shape[1], dtype=np.int32)[:, None]
        size = len(golfers) * self.spots
        values = chances[self.others].T.ravel()
        columns = (self.penalty * size + self.finish)[self.others].astype(np.int32) + golfers * self.spots
        firsts = np.searchsorted(self.start[self.others], np.arange(self.spots)).astype(np.int32)
        firsts = np.append(firsts + golfers * columns.shape[1], np.int32(len(values)))
        return scipy.sparse.csr_array((values, columns.ravel(), firsts), (size, size * (self.most_penalty + 1)))


def _scores(moves: _Moves, weights: np.ndarray) -> np.ndarray:
    """Turn chances by code and golfer into the chance of each score, by golfer and strokes."""
    chances = moves.ways @ weights
    stroke = moves.matrix(chances)
    # Both of these are by penalty, golfer and spot.
    in_one = np.zeros((moves.most_penalty + 1, weights.shape[1], moves.spots))  # the chance that a throw holes it
    in_one[moves.penalty[moves.holing], :, moves.start[moves.holing]] = chances[moves.holing]
    holing = np.zeros_like(in_one)  # the chance of holing in just so many strokes, less the penalty
    not_holed = np.ones(weights.shape[1])
    scores = np.zeros((limits.STROKES + 1, weights.shape[1]))
    for strokes in range(1, limits.STROKES):
        latest = stroke @ holing.ravel() if strokes > 1 else 0
        holing[1:] = holing[:-1]
        holing[0].reshape(-1)[:] = latest
        if strokes <= len(in_one):
            holing[0] += in_one[strokes - 1]
        scores[strokes] = holing[0, :, TEE_SPOT]
        not_holed -= scores[strokes]
        if not_holed.max() <= ROUNDING:
            break
    scores[limits.STROKES] = np.where(not_holed > ROUNDING, not_holed, 0)
    return scores.T


def _weights(places: np.ndarray, codes: int) -> np.ndarray:
    """Turn each throw's place among the codes, by golfer and throw, into chances by code and golfer."""
    cells = places * len(places) + np.arange(len(places))[:, None]
    return np.bincount(cells.ravel(), minlength=codes * len(places)).reshape(codes, -1) / len(ROLLS)


def solve_holes(holes: Sequence[HoleShots], golfers: Golfers, combinations: Sequence[Combination]) -> SolvedHoles:
    codes, places = np.unique(card_codes(golfers), return_inverse=True)
    places = places.reshape(len(golfers), -1)
    scores = np.zeros((len(golfers), len(combinations), len(holes), limits.STROKES + 1))
    for hole, shots in enumerate(holes):
        rows = RowArrays(shots)
        letters = [each.letters & rows.letters for each in combinations]
        for in_effect in set(letters):
            moves = _Moves(rows, codes, in_effect)
            alike = [each == in_effect for each in letters]
            at_once = max(CHANCES_AT_ONCE // len(moves.start), FEWEST_AT_ONCE)
            for first in range(0, len(golfers), at_once):
                some = slice(first, first + at_once)
                scores[some, alike, hole] = _scores(moves, _weights(places[some], len(codes)))[:, None]
    worst = np.flatnonzero(scores.any(axis=(0, 1, 2)))[-1]
    return SolvedHoles(scores[..., : worst + 1])
