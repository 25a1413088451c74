"""A stretch of one column whose cells are kept in order, and the best move in it.

A move takes the cell out of band i, and puts a new cell into band j, where it belongs in the order. The cells between
slide one band towards i. Let e(b, c) be what cell c adds to the terms in band b, and c_b the cell now there.
For j >= i,

    change(i, j) = S(j) - S(i) + e(j, new) - e(j, c_j),   where S(k) = sum over b < k of e(b, c_(b+1)) - e(b, c_b)

and likewise for j <= i, with the cells sliding the other way. That is a part for the cell taken out plus a part for the
cell put in. So the loss after every possible move is one matrix product: |a_i + b_j|² = |a_i|² + 2 a_i·b_j + |b_j|².
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.loss import HoleLoss


class Move(NamedTuple):
    gain: float  # in the loss
    band: int  # whose cell is taken out
    cell: int  # that is put in
    change: np.ndarray  # by term


class _Side(NamedTuple):
    """The moves whose new cell lands on one side of the cell taken out.

    Attributes
    ----------
    sign : int
        1 if it lands later, and -1 if earlier.
    slides : (band, term)
        S, with that sign.
    cells, bands : (new cell,)
        Each allowed cell that can land so, and where.
    put : (new cell, term)
        b.
    """

    sign: int
    slides: np.ndarray
    cells: np.ndarray
    bands: np.ndarray
    put: np.ndarray


@dataclass
class Run:
    """Neighbouring bands of readings, best first. Cells are places on the hole's ladder.

    Attributes
    ----------
    reach : (band, golfer)
        The chance of a throw into the band.
    cells : (band,)
        In rising order.
    allowed : (cell,)
        Empty if the run is locked.
    keeps_sides : bool
        Whether there is memory to keep its possible moves from one sweep to the next.
    """

    column: int
    bands: list[range]
    reach: np.ndarray
    cells: np.ndarray
    allowed: np.ndarray
    keeps_sides: bool = False
    _known_sides: list[_Side] | None = None  # they hold until the run's own cells move

    def effects(self, loss: HoleLoss) -> np.ndarray:
        """By band and term."""
        return loss.effects(self.column, self.reach, self.cells)

    def _sides(self, loss: HoleLoss) -> Iterator[_Side]:
        reach, cells, now = self.reach, self.cells, self.effects(loss)
        each_takes_the_next = loss.effects(self.column, reach[:-1], cells[1:]) - now[:-1]
        each_takes_the_last = loss.effects(self.column, reach[1:], cells[:-1]) - now[1:]
        for sign, steps, bands in (
            (1, each_takes_the_next, np.searchsorted(cells, self.allowed, "left") - 1),
            (-1, each_takes_the_last, np.searchsorted(cells, self.allowed, "right")),
        ):
            possible = (bands >= 0) & (bands < len(cells))
            if possible.any():
                slides = sign * np.vstack([np.zeros(now.shape[1]), steps.cumsum(axis=0)])
                new, lands = self.allowed[possible], bands[possible]
                put = slides[lands] + loss.effects(self.column, reach[lands], new)
                put -= now[lands]
                yield _Side(sign, slides, new, lands, put)

    def best_move(self, loss: HoleLoss, misses: np.ndarray, weights: np.ndarray) -> Move | None:
        """The move that most lowers the weighted sum of squared `misses`, which are by term."""
        if not len(self.allowed):
            return None
        sides, moves = self._known_sides or list(self._sides(loss)), []
        if self.keeps_sides:
            self._known_sides = sides
        for side in sides:
            taken, put = misses - side.slides, side.put  # a is by band and term
            after = (taken**2 @ weights)[:, None] + 2 * (taken * weights) @ put.T + put**2 @ weights
            gains = misses**2 @ weights - after + loss.costs[self.cells, None] - loss.costs[side.cells]
            wrong_side = side.sign * (side.bands - np.arange(len(self.cells))[:, None]) < 0
            gains[wrong_side] = 0
            # Rounded, so that equal moves are chosen alike on every machine.
            band, new = np.unravel_index(gains.round(6).argmax(), gains.shape)
            moves.append(Move(gains[band, new], int(band), side.cells[new], put[new] - side.slides[band]))
        return max(moves, key=lambda move: move.gain, default=None)

    def make(self, move: Move) -> None:
        self.cells[move.band] = move.cell
        self.cells.sort()
        self._known_sides = None
