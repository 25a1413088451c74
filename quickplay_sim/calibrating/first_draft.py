"""Where the search starts on a hole: its card put in order, or else plain scores in the wanted shares."""

import itertools
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from quickplay_sim.calibrating.candidates import candidate_cells, rank, rough_score
from quickplay_sim.calibrating.moves import Segment
from quickplay_sim.calibrating.problem import Problem
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole

TEST_DISTANCE = 0.25  # how many strokes apart a cell with a test and a plain cell count as being
MOST_BANDS = 72  # if a column has more readings in use than this, its bands hold several each


def _features(cell: Cell, par: int) -> list[float]:
    """Return a point that is near those of cells that play much alike."""
    return [rough_score(cell, par), TEST_DISTANCE if cell.test else 0.0]


def _best_row_starts(problem: Problem, hole: Hole) -> set[int]:
    """Choose where a short card's rows begin, so as to keep most of the hole's longer card, by dynamic programming.

    The card is cut into pieces wherever a row might begin. A row joins neighbouring pieces, and costs the squared
    distance of their cells from its mean, weighted by how often the field throws them.
    """
    assert hole.card is not None
    readings = problem.scale.columns[0]
    required = problem.locks.row_starts(hole, readings)
    cuts = sorted({*required, *(row[0] for row, _ in hole.card.rows()), readings.stop})
    columns = [hole.card.cells(column) for column in range(len(COLUMNS))]
    # Both of these arrays are by piece and column, and `features` then by feature.
    features = np.array([[_features(each.get(cut, Cell(hole.par)), hole.par) for each in columns] for cut in cuts[:-1]])
    reach = np.array([problem.field_reach[:, low:stop].sum(axis=1) + 1e-12 for low, stop in itertools.pairwise(cuts)])

    def row_cost(first: int, stop: int) -> float:
        if required.intersection(cuts[first + 1 : stop]):
            return np.inf
        weights = reach[first:stop, :, None]
        mean = (weights * features[first:stop]).sum(axis=0) / weights.sum(axis=0)
        return float((weights * (features[first:stop] - mean) ** 2).sum())

    costs = {pair: row_cost(*pair) for pair in itertools.combinations(range(len(cuts)), 2)}
    # For each cut that the rows so far can reach, this holds their least cost and where they start.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for _ in range(min(problem.most_rows[hole.number], len(cuts) - 1)):
        longer = {}
        for stop in range(min(best) + 1, len(cuts)):
            earlier = (item for item in best.items() if item[0] < stop)
            longer[stop] = min((cost + costs[first, stop], (*starts, cuts[first])) for first, (cost, starts) in earlier)
        best = longer
    _, starts = best[len(cuts) - 1]
    return set(starts)


class FirstDraft:
    """This drafts the hole at one `place` on the course. If its rows are limited, its bands are those rows."""

    def __init__(self, problem: Problem, place: int, tests: Sequence[int]) -> None:
        self._problem = problem
        self._hole = hole = problem.course.holes[place]
        self._wanted = problem.target.chances @ problem.target.for_field(problem.target.holes[:, :, place])
        weakest = problem.target.chances @ problem.target.holes[problem.target.golfer_means.argmax(), :, place]
        self._candidates = candidate_cells(hole.par, self._wanted, weakest, problem.course.conditions.letters, tests)
        self._is_candidate = set(self._candidates).__contains__
        self._ranks = [rank(cell, hole.par) for cell in self._candidates]
        self._middle_rating = int(np.median(problem.golfers.ratings))
        self._row_starts = _best_row_starts(problem, hole) if hole.number in problem.most_rows else None
        self._locked = [problem.locks.in_column(hole, column) for column in range(len(COLUMNS))]
        locked_cells = [cell for column in self._locked for cell in column.values()]
        self.cells = list(dict.fromkeys([*self._candidates, *locked_cells]))

    def _bands(self, column: int, readings: Iterable[int]) -> list[list[int]]:
        """Group neighbouring readings into bands. A reading that nobody has joins the band before it."""
        reach = self._problem.field_reach[column]
        full = reach.sum() / MOST_BANDS if np.count_nonzero(reach) > MOST_BANDS else 1e-12
        first, *others = readings
        bands = [[first]]
        for reading in others:
            if self._row_starts is None:
                starts_band = reach[reading] > 0 and reach[bands[-1]].cumsum()[-1] >= full
            else:  # a row starts at its lowest reading, whichever way the readings run
                starts_band = max(reading, bands[-1][-1]) in self._row_starts
            if starts_band:
                bands.append([])
            bands[-1].append(reading)
        return bands

    def _nearest_candidate(self, cell: Cell) -> int:
        """Return the index of the cell itself, or of the cell without its letters and mark, or of its plain score."""
        plain = Cell(cell.listed(self._hole.par, self._middle_rating))
        kept = next(filter(self._is_candidate, (cell, Cell(cell.number, cell.test))), plain)
        return min(bisect_left(self._ranks, rank(kept, self._hole.par)), len(self._candidates) - 1)

    def _first_cell(self, column: int, band: list[int], quantile: float) -> int:
        """Choose the card's cell at the band's middle throw, or else the wanted score at this quantile."""
        reach = self._problem.field_reach[column, band].cumsum()
        middle = band[np.searchsorted(reach, reach[-1] / 2)]
        cell = self._hole.card and self._hole.card.cell(column, middle)
        return self._nearest_candidate(cell or Cell(int(dist.quantile(self._wanted, max(quantile, 1e-6)))))

    def _allowed(self, locks: Sequence[Cell | None], place: int) -> np.ndarray:
        """Return the candidates that keep the free segment at `place` between the locks on either side of it."""
        low = max((self._nearest_candidate(cell) for cell in locks[:place] if cell), default=0)
        high = min((self._nearest_candidate(cell) for cell in locks[place:] if cell), default=len(self._candidates) - 1)
        return np.arange(low, max(low, high) + 1)

    def segments(self, column: int) -> Iterator[Segment]:
        """Cut a column where a lock begins or ends, and fill each part with cells."""
        by_lock = itertools.groupby(self._problem.scale.best_first(column), key=self._locked[column].get)
        parts = [(lock, self._bands(column, readings)) for lock, readings in by_lock]
        share_before = 0.0  # of the column's throws, on earlier segments
        for place, (lock, bands) in enumerate(parts):
            reach = np.array([self._problem.reach[:, column][:, band].sum(axis=1) for band in bands])
            shares = reach @ self._problem.target.golfer_weights * len(COLUMNS)
            quantiles = share_before + shares.cumsum() - shares / 2
            share_before += shares.sum()
            if lock:
                yield Segment(column, bands, reach, np.full(len(bands), self.cells.index(lock)), allowed=np.arange(0))
                continue
            allowed = self._allowed([cell for cell, _ in parts], place)
            cells = [self._first_cell(column, band, quantile) for band, quantile in zip(bands, quantiles)]
            yield Segment(column, bands, reach, np.sort(np.clip(cells, allowed[0], allowed[-1])), allowed)
