"""An owner's game solved exactly.

The chance of holing from a spot in just n strokes is the sum, over its moves, of the move's chance and the chance of
holing from its finish in n - 1. So a stroke is one product with a sparse matrix, which has a block for each golfer.
"""

from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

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
    """These are the moves of one stroke, sorted by where they start.

    A ball that owes penalty strokes lies on a spot of its own, from which it moves on whatever is thrown.
    """

    def __init__(self, rows: RowArrays, codes: np.ndarray, in_effect: Collection[str]) -> None:
        most_owed = np.zeros(rows.spots, int)
        np.maximum.at(most_owed, rows.finish, rows.penalty)
        numbers = np.arange(rows.spots) + most_owed.cumsum() - most_owed  # those that owe strokes follow their spot
        self.size = rows.spots + int(most_owed.sum())
        self.tee = numbers[TEE_SPOT]
        owing = np.setdiff1d(np.arange(self.size), numbers)
        starts = np.append(numbers[rows.start], owing)
        finishes = np.append(numbers[rows.finish] + rows.penalty, owing - 1)

        matches = rows.matches(codes, in_effect)
        taken = np.append(np.flatnonzero(np.bincount(matches.rows)), len(rows.start) + np.arange(len(owing)))
        move_of = np.zeros(len(starts), int)
        moves, move_of[taken] = np.unique(starts[taken] * self.size + finishes[taken], return_inverse=True)
        start, finish = np.divmod(moves, self.size)
        self.count = len(moves)
        self._certain = move_of[len(rows.start) :]
        shares = rows.tickets[matches.rows] / THROWS
        self._ways = sparse.coo_array((shares, (move_of[matches.rows], matches.codes)), (len(moves), len(codes)))
        self._holing = np.flatnonzero(finish == HOLED_SPOT)
        self._holing_from = start[self._holing]
        self._others = np.flatnonzero(finish != HOLED_SPOT)
        self._finish = finish[self._others].astype(np.int32)
        self._firsts = np.searchsorted(start[self._others], np.arange(self.size)).astype(np.int32)

    def for_golfers(self, weights: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
        """Return the chance of holing in one stroke, by golfer and spot, and the matrix of all the other moves."""
        chances = self._ways @ weights
        chances[self._certain] = 1
        golfers = np.arange(weights.shape[1], dtype=np.int32)[:, None]
        holing = np.zeros((len(golfers), self.size))
        holing[:, self._holing_from] = chances[self._holing].T
        values = chances.T.take(self._others, axis=1).ravel()
        finishes = (self._finish + golfers * self.size).ravel()
        firsts = np.append(self._firsts + golfers * len(self._finish), np.int32(len(values)))
        return holing.ravel(), sparse.csr_array((values, finishes, firsts), (holing.size, holing.size))


def _scores(moves: _Moves, weights: np.ndarray) -> np.ndarray:
    """Turn chances by code and golfer into the chance of each score, by golfer and strokes."""
    holing, stroke = moves.for_golfers(weights)
    scores = np.zeros((limits.STROKES + 1, weights.shape[1]))
    not_holed = np.ones(weights.shape[1])
    for strokes in range(1, limits.STROKES):
        if strokes > 1:
            holing = stroke @ holing
        scores[strokes] = holing[moves.tee :: moves.size]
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
            at_once = max(CHANCES_AT_ONCE // moves.count, FEWEST_AT_ONCE)
            for first in range(0, len(golfers), at_once):
                some = slice(first, first + at_once)
                scores[some, alike, hole] = _scores(moves, _weights(places[some], len(codes)))[:, None]
    worst = np.flatnonzero(scores.any(axis=(0, 1, 2)))[-1]
    return SolvedHoles(scores[..., : worst + 1])
