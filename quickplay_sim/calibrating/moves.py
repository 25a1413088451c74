"""A segment of one column, whose cells are kept in order, and the best move in it.

A move takes the cell out of band i, and puts a new cell into band j, where it belongs in the order. The cells between
slide one band towards i. Let e(b, c) be what cell c adds to the terms in band b, and c_b the cell now there.
For j >= i,

    change(i, j) = S(j) - S(i) + e(j, new) - e(j, c_j),   where S(k) = sum over b < k of e(b, c_(b+1)) - e(b, c_b)

and likewise for j <= i, with the cells sliding the other way. So the misses after a move are a part a_i for the cell
taken out, plus a part b_j for the cell put in. One matrix product then gives the loss after every possible move:
|a_i + b_j|² = |a_i|² + 2 a_i·b_j + |b_j|².
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.loss import HoleLoss


class Move(NamedTuple):
    gain: float  # how far the loss falls
    band: int  # whose cell is taken out
    cell: int  # that is put in
    change: np.ndarray  # (term,)


class _Direction(NamedTuple):
    """These are the parts of all the moves with j >= i, or of all those with j <= i."""

    sign: int  # of j - i
    slides: np.ndarray  # (band, term): S, with that sign
    new_cells: np.ndarray  # (new cell,)
    new_bands: np.ndarray  # (new cell,): j
    put_in: np.ndarray  # (new cell, term): b


@dataclass
class Segment:
    column: int
    bands: list[list[int]]  # their readings, best first
    reach: np.ndarray  # (band, golfer)
    cells: np.ndarray  # (band,), in rising order
    allowed: np.ndarray  # the candidates that may be put in, which are none if the segment is locked
    use_cache: bool = False
    _cache: list[_Direction] | None = None  # holds until the segment's own cells move

    def effects(self, loss: HoleLoss) -> np.ndarray:
        """Return what the present cells add, by band and term."""
        return loss.effects(self.column, self.reach, self.cells)

    def _directions(self, loss: HoleLoss) -> Iterator[_Direction]:
        now = self.effects(loss)
        for sign in (1, -1):
            if sign == 1:  # each band between i and j takes the next band's cell
                steps = loss.effects(self.column, self.reach[:-1], self.cells[1:]) - now[:-1]
                bands = np.searchsorted(self.cells, self.allowed, "left") - 1
            else:  # or else it takes the previous band's
                steps = loss.effects(self.column, self.reach[1:], self.cells[:-1]) - now[1:]
                bands = np.searchsorted(self.cells, self.allowed, "right")
            possible = (bands >= 0) & (bands < len(self.cells))
            if possible.any():
                slides = sign * np.vstack([np.zeros(now.shape[1]), steps.cumsum(axis=0)])
                new_cells = self.allowed[possible]
                new_bands = bands[possible]
                put_in = slides[new_bands] + loss.effects(self.column, self.reach[new_bands], new_cells)
                put_in -= now[new_bands]
                yield _Direction(sign, slides, new_cells, new_bands, put_in)

    def best_move(self, loss: HoleLoss, misses: np.ndarray, weights: np.ndarray) -> Move | None:
        """Return the move that most lowers the weighted sum of squared `misses`. Both arrays are by term."""
        if not len(self.allowed):
            return None
        directions = self._cache or list(self._directions(loss))
        if self.use_cache:
            self._cache = directions
        moves = []
        for sign, slides, new_cells, new_bands, put_in in directions:
            taken_out = misses - slides  # (band, term): a
            after = (taken_out**2 @ weights)[:, None] + 2 * (taken_out * weights) @ put_in.T + put_in**2 @ weights
            gains = misses**2 @ weights - after + loss.costs[self.cells, None] - loss.costs[new_cells]
            is_other_direction = sign * (new_bands - np.arange(len(self.cells))[:, None]) < 0  # (band, new cell)
            gains[is_other_direction] = 0
            # Gains are rounded, so that every machine chooses alike among equal moves.
            band, new = np.unravel_index(gains.round(6).argmax(), gains.shape)
            moves.append(Move(gains[band, new], int(band), new_cells[new], put_in[new] - slides[band]))
        return max(moves, key=lambda move: move.gain, default=None)

    def make(self, move: Move) -> None:
        self.cells[move.band] = move.cell
        self.cells.sort()
        self._cache = None
