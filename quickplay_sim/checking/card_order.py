"""The order that a course's hole cards keep, from their best readings to their worst."""

import itertools
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole, Span
from quickplay_sim.games.quickplay.arrays import MARKS, REROLLS

MOST_SLIPS = 2  # in one column. With more breaks than this, it was never meant to be in order.
FINE_SLIPS = 0.1  # the share of columns that may break a fine order by mistake
HABIT = 6  # so many columns do not make the same break at the same reading by mistake
_MARK_WORTH = dict(zip(MARKS, REROLLS.mean(axis=1)))

Column = Sequence[Span]


class Worse(IntEnum):
    """This says how plainly one cell is worse than another."""

    NO = 0
    FOR_SOME = 1  # it lists more for some ratings, as X5 does than 3b
    NEVER_BETTER = 2  # for any rating or letters, as 4 is than 4A or X5
    FOR_ALL = 3  # it lists more for every rating, as 5A does than 4c
    BEYOND_ANY = 4  # no two cells differ so much, so a column that is held to this is free


@lru_cache(maxsize=65536)
def how_worse(first: Cell, second: Cell, par: int) -> Worse:
    ratings = (0, first.number, second.number, limits.RATING)
    gaps = [first.listed(par, rating) - second.listed(par, rating) for rating in ratings]
    if min(gaps) > 0:
        return Worse.FOR_ALL
    by_letter = [first.letter_change(each) - second.letter_change(each) for each in {*first.letters, *second.letters}]
    marks = _MARK_WORTH[first.mark] - _MARK_WORTH[second.mark]
    least = min(gaps) + marks + sum(min(gap, 0) for gap in by_letter)
    most = max(gaps) + marks + sum(max(gap, 0) for gap in by_letter)
    if least >= 0 and most > 0:
        return Worse.NEVER_BETTER
    return Worse.FOR_SOME if max(gaps) > 0 else Worse.NO


def to_par(cell: Cell, par: int) -> tuple[int, str, str, str]:
    """Return what a cell has in common with its like on a hole of any par, whatever rating it tests for."""
    return 0 if cell.test else cell.number - par, cell.test, cell.letters, cell.mark


def _rise(column: Column, par: int) -> int:
    """Count the pairs of cells whose scores rise with the readings, less those whose scores fall."""
    scores = np.array([span.cell.listed(par, 0) for span in column])
    return int(np.triu(np.sign(scores - scores[:, None])).sum())


class CardOrder:
    """The cards themselves show which end is best, and how finely each column is kept in order.

    `finest` is the least difference between two cells that may count as a break.
    """

    def __init__(self, holes: Sequence[Hole], finest: Worse = Worse.FOR_SOME) -> None:
        columns = [(hole, *each) for hole in holes if hole.card for each in enumerate(hole.card.columns)]
        self.sign = 1 if sum(_rise(spans, hole.par) for hole, _, spans in columns) >= 0 else -1
        steps = {}  # by hole and column, each break's kind and plainness
        for hole, column, spans in columns:
            steps[hole.number, column] = [
                ((to_par(low.cell, hole.par), to_par(high.cell, hole.par), high.low), worse)
                for low, high in itertools.pairwise(spans)
                if (worse := self.break_between(low.cell, high.cell, hole.par))
            ]
        kinds = Counter(kind for each in steps.values() for kind, _ in each)
        breaks = {place: [worse for kind, worse in each if kinds[kind] < HABIT] for place, each in steps.items()}
        # A habit, such as a lucky last reading on every hole, stands outside the order.
        self._habits = {kind[:2] for kind, count in kinds.items() if count >= HABIT}

        def is_common(worse: Worse) -> bool:
            return sum(worse in each for each in breaks.values()) > max(MOST_SLIPS, FINE_SLIPS * len(breaks))

        fine = [worse for worse in (Worse.FOR_SOME, Worse.NEVER_BETTER) if is_common(worse)]
        kept = Worse(max(finest, max(fine, default=0) + 1))
        broken = Counter(column for (_, column), each in breaks.items() if Worse.FOR_ALL in each)
        most_broken = max(MOST_SLIPS, len(breaks) / len(COLUMNS) / 2)
        self._kept = {}
        for (number, column), each in breaks.items():
            is_free = broken[column] > most_broken or each.count(Worse.FOR_ALL) > MOST_SLIPS
            self._kept[number, column] = Worse.BEYOND_ANY if is_free else kept
        self._with_habit = {place for place in steps if len(steps[place]) > len(breaks[place])}

    def break_between(self, low: Cell, high: Cell, par: int) -> Worse:
        """Return how plainly the cell on the better reading is the worse, given the cells on a low and a high one."""
        return how_worse(low, high, par) if self.sign > 0 else how_worse(high, low, par)

    def is_break(self, hole: Hole, column: int, low: Cell, high: Cell) -> bool:
        """Return whether cells on a low and a high reading go against the order that this column keeps."""
        if self.break_between(low, high, hole.par) < self._kept[hole.number, column]:
            return False
        if (hole.number, column) not in self._with_habit:
            return True
        return not any(to_par(low, hole.par) == one or to_par(high, hole.par) == other for one, other in self._habits)

    def breaks(self, hole: Hole, column: int, cells: Sequence[Cell]) -> np.ndarray:
        """Return which pairs break the order, by the lower cell and the higher, of cells listed by rising reading."""
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        by_cell = np.array([[self.is_break(hole, column, low, high) for high in places] for low in places])
        found = [places[cell] for cell in cells]
        return np.triu(by_cell[np.ix_(found, found)])

    def is_kept(self, old: Hole, new: Sequence[Column]) -> bool:
        """Return whether new columns put no two readings out of order that were in order on the old hole's card."""
        assert old.card is not None
        for column, pair in enumerate(zip(old.card.columns, new)):
            if pair[0] != pair[1]:
                edges = sorted({span.low for spans in pair for span in spans})
                before, after = (self.breaks(old, column, _cells_at(spans, edges)) for spans in pair)
                if (after & ~before).any():
                    return False
        return True


def _cells_at(column: Column, readings: Sequence[int]) -> list[Cell]:
    places = np.searchsorted([span.high for span in column], readings)
    return [column[place].cell for place in places]
