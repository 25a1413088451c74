"""Mending one hole's card in its own style: the fewest edits that bring it to its reference.

A move takes some readings from one row and gives them to another, and the rows between slide along unchanged. Only if
such moves are not enough is a row added. Every measure of a card is a sum over its readings, so each edge adds a part
of its own to a move's effect, and running sums price all the moves at once.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.ladder import about_score
from quickplay_sim.calibrating.measures import HoleMeasures
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import HoleCard

MORE_ROWS = 2
MOST_MOVES = 6
KEPT = 5  # drafts that go on to the next move
MOST_SIZES = 48  # of a move, that are tried on a long scale
ROW_COST = 2.0  # where editing one range in all three columns costs 1
Cells = tuple[Cell, ...]  # under W, I and P


class _Draft(NamedTuple):
    rows: tuple[Cells, ...]
    widths: tuple[int, ...]  # in readings

    @classmethod
    def of(cls, rows: Iterable[tuple[Cells, int]]) -> "_Draft":
        """From cells and their widths, without empty rows, and with neighbours that are alike made one."""
        alike = itertools.groupby((row for row in rows if row[1]), lambda row: row[0])
        runs = [(cells, sum(width for _, width in run)) for cells, run in alike]
        return cls(tuple(cells for cells, _ in runs), tuple(width for _, width in runs))

    @property
    def lines(self) -> list[Cells]:
        """By reading."""
        return [cells for cells, width in zip(self.rows, self.widths) for _ in range(width)]

    def with_row(self, place: int, cells: Cells) -> "_Draft":
        return _Draft((*self.rows[:place], cells, *self.rows[place:]), (*self.widths[:place], 0, *self.widths[place:]))

    def moved(self, giver: int, taker: int, size: int) -> "_Draft":
        widths = list(self.widths)
        widths[giver] -= size
        widths[taker] += size
        return _Draft.of(zip(self.rows, widths))


class _Tried(NamedTuple):
    is_out: bool
    cost: float
    draft: _Draft


@dataclass
class Slides:
    card: HoleCard
    measures: HoleMeasures
    best_first: bool  # whether low readings are the good ones

    def __post_init__(self) -> None:
        self.columns = [self.card.cells(column) for column in range(len(COLUMNS))]
        self.readings = sorted(set().union(*self.columns))
        self._sums: dict[Cells, np.ndarray] = {}
        self._numbers: dict[Cell, int] = {}
        self._covered = np.array([[reading in column for column in self.columns] for reading in self.readings])
        # Where a row must begin whatever the cells: the scale skips, or a column starts or ends.
        skips = np.diff(self.readings, prepend=-2) > 1
        self._breaks = skips | np.diff(self._covered, axis=0, prepend=False).any(axis=1)
        self._before = self._numbered(self._start())

    def _start(self) -> _Draft:
        """A column that lacks a reading has its nearest cell there, which no golfer ever reaches."""

        def cell(column: dict[int, Cell], reading: int) -> Cell:
            return column.get(reading) or column[min(column, key=lambda each: abs(each - reading))]

        return _Draft.of((tuple(cell(column, reading) for column in self.columns), 1) for reading in self.readings)

    def _running_sums(self, cells: Cells) -> np.ndarray:
        """By edge and measure: what a row of these cells adds, from the first reading up to that edge."""
        if cells not in self._sums:
            by_reading = sum(self.measures.of_cell(cell)[column, self.readings] for column, cell in enumerate(cells))
            self._sums[cells] = np.cumsum(np.pad(by_reading, [(1, 0), (0, 0)]), axis=0)
        return self._sums[cells]

    def _misses(self, draft: _Draft) -> np.ndarray:
        spans = zip(map(self._running_sums, draft.rows), itertools.pairwise(np.cumsum([0, *draft.widths])))
        return np.sum([sums[beyond] - sums[low] for sums, (low, beyond) in spans], axis=0) - self.measures.aim

    def _card(self, draft: _Draft) -> HoleCard:
        lines = dict(zip(self.readings, draft.lines))
        return HoleCard.of_cells([{each: lines[each][n] for each in column} for n, column in enumerate(self.columns)])

    def _numbered(self, draft: _Draft) -> np.ndarray:
        """By reading and column: a number for each cell."""
        numbers = [[self._numbers.setdefault(cell, len(self._numbers)) for cell in row] for row in draft.rows]
        return np.repeat(numbers, draft.widths, axis=0)

    def _tried(self, draft: _Draft) -> _Tried | None:
        cells = self._numbered(draft)
        begins = np.diff(cells, axis=0, prepend=-1) != 0
        if (added := int((begins.any(axis=1) | self._breaks).sum()) - self.card.row_count) > MORE_ROWS:
            return None
        runs = begins.T.cumsum().reshape(len(COLUMNS), -1).T  # an edit is a run of one cell that has any change
        misses, edits = self._misses(draft), len(np.unique(runs[(cells != self._before) & self._covered]))
        cost = self.measures.loss(misses) + edits / len(COLUMNS) + ROW_COST * max(added, 0)
        return _Tried(not self.measures.is_mended(misses), float(cost), draft)

    def _moves(self, draft: _Draft, takers: Sequence[int], most: int) -> Iterator[tuple[float, _Draft]]:
        """The best few, each with a guess at its cost."""
        if len(draft.rows) < 2:
            return
        sums, widths = np.array(list(map(self._running_sums, draft.rows))), np.array(draft.widths)
        sizes = np.unique(np.append(np.geomspace(1, widths.max(), 2 * MOST_SIZES).round().astype(int), widths))
        sizes = np.arange(1, widths.max() + 1) if widths.max() <= MOST_SIZES else sizes[sizes > 0]
        edges, places = widths.cumsum()[:-1], np.arange(len(widths))
        by_edge = sums[:-1] - sums[1:]  # by edge, where it stands, and measure

        def slid(sign: int) -> np.ndarray:
            """By row, size and measure: the effect of moving every edge before that row."""
            to = np.clip(edges[:, None] + sign * sizes, 0, len(self.readings))
            steps = by_edge[places[:-1, None], to] - by_edge[places[:-1], edges][:, None]
            return np.cumsum(np.pad(steps, [(1, 0), (0, 0), (0, 0)]), axis=0)

        down, up, taker, giver = slid(-1), slid(1), np.array(takers)[:, None], places[None]
        change = np.where((giver < taker)[..., None, None], down[taker] - down[giver], up[giver] - up[taker])
        costs = self.measures.loss(self._misses(draft) + change) + np.abs(taker - giver)[..., None]
        costs[(sizes > widths[:, None])[None] | (giver == taker)[..., None]] = np.inf
        best_sizes, best = costs.round(6).argmin(axis=-1), costs.min(axis=-1)
        for flat in np.argsort(best.round(6), axis=None, kind="stable")[:most]:
            row, gives = divmod(int(flat), len(places))
            if np.isfinite(best[row, gives]):
                yield best[row, gives], draft.moved(gives, takers[row], int(sizes[best_sizes[row, gives]]))

    def _new_rows(self, draft: _Draft) -> Iterator[tuple[int, Cells]]:
        """Plain scores where they belong in the order, and rows that go only part of the way to the next."""
        sign, par = 1 if self.best_first else -1, self.measures.par
        scores = [np.mean([about_score(cell, par) for cell in row]) for row in draft.rows]
        for score in self.measures.scores:
            if (cells := (Cell(score),) * len(COLUMNS)) not in draft.rows:
                yield sum(sign * each < sign * score for each in scores), cells
        for place, pair in enumerate(itertools.pairwise(draft.rows), 1):
            for cells in dict.fromkeys(itertools.product(*zip(*pair))):
                if cells not in pair:
                    yield place, cells

    def _next(self, draft: _Draft, with_new_rows: bool) -> Iterator[_Draft]:
        yield from (each for _, each in self._moves(draft, range(len(draft.rows)), 2 * KEPT))
        if with_new_rows:
            added = (self._moves(draft.with_row(place, cells), [place], 2) for place, cells in self._new_rows(draft))
            yield from (each for _, each in sorted(itertools.chain(*added), key=lambda move: move[0])[: 3 * KEPT])

    def _search(self, with_new_rows: bool) -> _Tried:
        start = self._tried(self._start())
        assert start is not None
        best, drafts, seen = start, [start], {start.draft}
        for _ in range(MOST_MOVES):
            fresh = dict.fromkeys(
                new for each in drafts for new in self._next(each.draft, with_new_rows) if new not in seen
            )
            seen.update(fresh)
            tried = sorted(filter(None, map(self._tried, fresh)), key=lambda each: round(each.cost, 6))
            before, drafts = best, tried[:KEPT]
            best = min([best, *tried], key=lambda each: (each.is_out, round(each.cost, 6)))
            if best is before and not best.is_out:
                break
        return best

    def mended(self) -> HoleCard:
        """The nearest that was found, if none is near enough."""
        best = self._search(with_new_rows=False)
        if best.is_out or best.cost > self.measures.POOR:
            best = min(best, self._search(with_new_rows=True), key=lambda each: (each.is_out, each.cost))
        return self._card(best.draft)
