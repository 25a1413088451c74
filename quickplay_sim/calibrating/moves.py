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

from quickplay_sim.calibrating.loss import NO_CELL, HoleLoss
from quickplay_sim.calibrating.swaps import Bands, Swaps


class Move(NamedTuple):
    gain: float  # how far the loss falls
    band: int  # whose cell is taken out
    cell: int  # that is put in
    change: np.ndarray  # (term,)


class _Moves(NamedTuple):
    """These are all of a segment's moves. Among the swaps, the slides come first.

    A move's slides are neighbours, so they are one running sum of the slides less another.
    """

    swaps: Swaps
    running: np.ndarray  # (running sum, slide): 1 for each that it holds
    bands: np.ndarray  # (move,), as are the next five
    cells: np.ndarray
    starts: np.ndarray  # the running sum that is taken off
    stops: np.ndarray
    puts_in: np.ndarray  # its last swap
    costs: np.ndarray  # |d|², and what its cells add to the loss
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
    _bands: Bands | None = None

    def _priced(self, loss: HoleLoss) -> Bands:
        self._bands = self._bands or Bands(loss, self.column, self.reach)
        return self._bands

    def terms(self, loss: HoleLoss) -> np.ndarray:
        """Return what the present cells add, by term."""
        bands = np.arange(len(self.cells))
        swaps = self._priced(loss).swaps(bands, np.full(len(bands), NO_CELL), self.cells)
        return swaps.total(bands)

    def _moves(self, loss: HoleLoss, weights: np.ndarray) -> _Moves:
        runs, firsts = np.unique(self.cells, return_index=True)
        lasts = np.append(firsts[1:], len(self.cells)) - 1
        edges = len(runs) - 1  # between runs. Each has a slide either way.
        # A new cell that is worse than the one taken out follows the last better run. A better one leads the next run.
        worse = self.allowed[self.allowed > runs[0]]
        better = self.allowed[self.allowed < runs[-1]]
        follows = runs.searchsorted(worse, "left") - 1
        leads = runs.searchsorted(better, "right")
        bands = np.concatenate([lasts[:-1], firsts[1:], lasts[follows], firsts[leads]])
        cells = np.concatenate([runs[1:], runs[:-1], worse, better])
        swaps = self._priced(loss).swaps(bands, self.cells[bands], cells)

        out_for_worse, worse_in = np.nonzero(runs[:, None] < worse)
        out_for_better, better_in = np.nonzero(runs[:, None] > better)
        taken_out = np.concatenate([out_for_worse, out_for_better])
        starts = np.concatenate([out_for_worse, edges + leads[better_in]])
        stops = np.concatenate([follows[worse_in], edges + out_for_better])
        puts_in = 2 * edges + np.concatenate([worse_in, len(worse) + better_in])

        running = np.tri(2 * edges + 1, 2 * edges, -1)
        products, squares = swaps.products(2 * edges, weights)
        with_swaps = running @ products  # (running sum, swap)
        with_sums = with_swaps[:, : 2 * edges] @ running.T
        of_slides = with_sums.diagonal()[:, None] + with_sums.diagonal() - 2 * with_sums  # by start and stop
        costs = of_slides[starts, stops] + 2 * (with_swaps[stops, puts_in] - with_swaps[starts, puts_in])
        costs += (squares + loss.costs[cells])[puts_in] - loss.costs[runs][taken_out]
        return _Moves(swaps, running, firsts[taken_out], cells[puts_in], starts, stops, puts_in, costs, weights)

    def best_move(self, loss: HoleLoss, misses: np.ndarray, weights: np.ndarray, least_gain: float) -> Move | None:
        """Return the move that most lowers the weighted sum of squared `misses`. Both arrays are by term."""
        if not len(self.allowed):
            return None
        moves = self._cache
        if moves is None or not np.array_equal(moves.weights, weights):
            moves = self._moves(loss, weights)
            self._cache = moves if self.use_cache else None
        slopes = moves.swaps.times(2 * weights * misses)
        running = moves.running @ slopes[: moves.running.shape[1]]
        # Gains are rounded, so that every machine chooses alike among equal moves.
        gains = (running[moves.starts] - running[moves.stops] - slopes[moves.puts_in] - moves.costs).round(6)
        if gains.max(initial=least_gain) <= least_gain:
            return None
        best = gains.argmax()
        made = np.array([*range(moves.starts[best], moves.stops[best]), moves.puts_in[best]])
        return Move(gains[best], int(moves.bands[best]), int(moves.cells[best]), moves.swaps.total(made))

    def make(self, move: Move) -> None:
        self.cells[move.band] = move.cell
        self.cells.sort()
        self._cache = None
