"""Where the search starts on a hole: its card put in order, or else plain scores in the wanted shares."""

import itertools
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.ladder import rank
from quickplay_sim.calibrating.runs import Run
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole

MOST_BANDS = 72  # a scale with more readings than this is calibrated in bands


class Column(NamedTuple):
    """One column's readings, and who throws them.

    Attributes
    ----------
    readings : range
        Best first.
    reach : (golfer, reading)
        The chance of a throw that lands in this column, on that reading.
    field : (reading,)
        The same for the field.
    """

    number: int
    readings: range
    reach: np.ndarray
    field: np.ndarray


class _Stretch(NamedTuple):
    bands: list[range]
    lock: Cell | None


def _stretches(column: Column, locked: dict[int, Cell], row_starts: Collection[int] | None) -> Iterator[_Stretch]:
    """Runs of readings that are free, or locked to one cell. Readings that nobody has join the band before them."""
    field, step = column.field, column.readings.step
    too_many = np.count_nonzero(field[list(column.readings)]) > MOST_BANDS
    full = field.sum() / MOST_BANDS if too_many else 1e-12
    for lock, readings in itertools.groupby(column.readings, key=locked.get):
        bands: list[range] = []
        weight = 0.0
        for reading in readings:
            joins = weight < full or field[reading] == 0
            if row_starts is not None:  # a row starts at its lowest reading, whichever way they run
                joins = max(reading, reading - step) not in row_starts
            if bands and joins:
                bands[-1] = range(bands[-1].start, reading + step, step)
                weight += field[reading]
            else:
                bands.append(range(reading, reading + step, step))
                weight = field[reading]
        yield _Stretch(bands, lock)


@dataclass(frozen=True)
class FirstDraft:
    hole: Hole
    ladder: list[Cell]
    locked: Sequence[dict[int, Cell]]  # by column, then reading
    shares: np.ndarray  # the wanted distribution of strokes
    middle_rating: int
    row_starts: Collection[int] | None = None  # for a short card, whose bands are its rows

    @cached_property
    def cells(self) -> list[Cell]:
        """The ladder, and after it any locked cell that it lacks."""
        return list(dict.fromkeys([*self.ladder, *(cell for column in self.locked for cell in column.values())]))

    @cached_property
    def _ranks(self) -> list[tuple[int, int, int, str]]:
        return [rank(cell, self.hole.par) for cell in self.ladder]

    def _nearest(self, cell: Cell) -> int:
        """A place on the ladder, keeping as much of the cell as the ladder has."""
        plain = Cell(cell.listed(self.hole.par, self.middle_rating))
        kept = next((each for each in (cell, Cell(cell.number, cell.test)) if each in self.ladder), plain)
        return min(bisect_left(self._ranks, rank(kept, self.hole.par)), len(self.ladder) - 1)

    def _cell_for(self, column: Column, band: range, share_better: float) -> Cell:
        thrown = column.field[list(band)].cumsum()
        if self.hole.card and (
            cell := self.hole.card.cell(column.number, band[np.searchsorted(thrown, thrown[-1] / 2)])
        ):
            return cell
        return Cell(int(dist.quantile(self.shares, max(share_better, 1e-6))))

    def runs(self, column: Column, golfer_weights: np.ndarray) -> Iterator[Run]:
        stretches = list(_stretches(column, self.locked[column.number], self.row_starts))
        passed = 0.0  # the share of the column's throws that land on earlier stretches
        for place, (bands, lock) in enumerate(stretches):
            reach = np.array([column.reach[:, list(band)].sum(axis=1) for band in bands])
            shares = reach @ golfer_weights * len(COLUMNS)
            middles = passed + shares.cumsum() - shares / 2
            passed += shares.sum()
            if lock:
                yield Run(column.number, bands, reach, np.full(len(bands), self.cells.index(lock)), np.arange(0))
                continue
            # Free cells stay between the locks on either side.
            low = max((self._nearest(each.lock) for each in stretches[:place] if each.lock), default=0)
            above = [self._nearest(each.lock) for each in stretches[place:] if each.lock]
            high = max(low, min(above, default=len(self.ladder) - 1))
            cells = [self._nearest(self._cell_for(column, band, middle)) for band, middle in zip(bands, middles)]
            yield Run(column.number, bands, reach, np.sort(np.clip(cells, low, high)), np.arange(low, high + 1))
