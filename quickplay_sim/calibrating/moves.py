"""A segment of one column, whose cells are kept in order, and the best move in it.

A *run* is some neighbouring bands with one cell. A move takes a cell out of a run, and puts a new one where it belongs
in the order. The runs between slide a band along, which changes only one band of each. So a move is a sum of *swaps*:
one for each run that slides, and one that puts the new cell in. If it adds d to the weighted misses r,

    gain = |r|² - |r + d|² = -2 r·d - |d|²

and |d|² holds until the segment's cells or the weights change. Only r·d is worked out on every visit.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.loss import NO_CELL, HoleLoss, Swaps


class Move(NamedTuple):
    gain: float  # how far the loss falls
    band: int  # whose cell is taken out
    cell: int  # that is put in
    change: np.ndarray  # (term,)


class _Moves(NamedTuple):
    """These are all of a segment's moves. Among the swaps, the slides come first."""

    swaps: Swaps
    bands: np.ndarray  # (move,)
    cells: np.ndarray  # (move,)
    slides: np.ndarray  # (move, slide): 1 for each that it makes
    puts_in: np.ndarray  # (move,): its last swap
    costs: np.ndarray  # (move,): |d|², and what its cells add to the loss
    weights: np.ndarray  # (term,), for which those hold


@dataclass
class Segment:
    column: int
    bands: list[list[int]]  # their readings, best first
    reach: np.ndarray  # (band, golfer)
    cells: np.ndarray  # (band,), in rising order
    allowed: np.ndarray  # the candidates that may be put in, which are none if the segment is locked
    use_cache: bool = False
    _cache: _Moves | None = None

    def terms(self, loss: HoleLoss) -> np.ndarray:
        """Return what the present cells add, by term."""
        bands = np.arange(len(self.cells))
        swaps = loss.swaps(self.column, self.reach, bands, np.full(len(bands), NO_CELL), self.cells)
        return swaps.total(np.ones(len(bands)))

    def _moves(self, loss: HoleLoss, weights: np.ndarray) -> _Moves:
        runs, firsts = np.unique(self.cells, return_index=True)
        lasts = np.append(firsts[1:], len(self.cells)) - 1
        new = self.allowed
        # A new cell that is worse than the one taken out follows the run `before`. A better one leads the run `after`.
        before = np.searchsorted(runs, new, "left") - 1
        after = np.searchsorted(runs, new, "right")
        bands = np.concatenate([lasts[:-1], firsts[1:], lasts[before], firsts.take(after, mode="clip")])
        cells = np.concatenate([runs[1:], runs[:-1], new, new])
        swaps = loss.swaps(self.column, self.reach, bands, self.cells[bands], cells)

        taken_out, put_in = np.nonzero(runs[:, None] != new)
        is_better = new[put_in] < runs[taken_out]
        edges = np.arange(len(runs) - 1)  # each lies after the run of its number
        up = (taken_out[:, None] <= edges) & (edges < before[put_in, None])
        down = (after[put_in, None] <= edges) & (edges < taken_out[:, None])
        slides = np.hstack([up, down]).astype(float)
        count = slides.shape[1]
        puts_in = count + put_in + len(new) * is_better

        products, squares = swaps.products(count, weights)
        costs = np.vecdot(slides, slides @ products[:, :count] + 2 * products.T[puts_in]) + squares[puts_in]
        costs += loss.costs[new[put_in]] - loss.costs[runs[taken_out]]
        return _Moves(swaps, firsts[taken_out], new[put_in], slides, puts_in, costs, weights)

    def best_move(self, loss: HoleLoss, misses: np.ndarray, weights: np.ndarray, least_gain: float) -> Move | None:
        """Return the move that most lowers the weighted sum of squared `misses`. Both arrays are by term."""
        if not len(self.allowed):
            return None
        moves = self._cache
        if moves is None or not np.array_equal(moves.weights, weights):
            moves = self._moves(loss, weights)
            self._cache = moves if self.use_cache else None
        count = moves.slides.shape[1]
        slopes = moves.swaps.times(2 * weights * misses)
        # Gains are rounded, so that every machine chooses alike among equal moves.
        gains = -(moves.slides @ slopes[:count] + slopes[moves.puts_in] + moves.costs).round(6)
        if gains.max(initial=least_gain) <= least_gain:
            return None
        best = gains.argmax()
        made = np.zeros(len(slopes))
        made[:count] = moves.slides[best]
        made[moves.puts_in[best]] = 1
        return Move(gains[best], int(moves.bands[best]), int(moves.cells[best]), moves.swaps.total(made))

    def make(self, move: Move) -> None:
        self.cells[move.band] = move.cell
        self.cells.sort()
        self._cache = None
