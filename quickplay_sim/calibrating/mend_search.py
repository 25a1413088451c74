"""A beam search that mends one hole's card in its own style, with few edits.

The hole is held to its reference's mean and shape, and to the worth that its letters and tests had. No draft puts two
readings out of order that were in order.

A move takes some readings from one row, the giver, and hands them to another, the taker. The rows between slide along
unchanged, so each edge between the two shifts by the move's size. Every term of the loss is a sum over the readings.
So each edge adds a part of its own to a move's effect, and running sums price all the moves at once.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.candidates import rough_score
from quickplay_sim.checking.card_order import CardOrder
from quickplay_sim.checking.references.base import Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS, reading_chances
from quickplay_sim.domain.holes import Hole, HoleCard
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes
from quickplay_sim.scoring.study import Study

ALLOWED = 0.03  # strokes, in the hole's mean and in each letter's worth
SAFELY = 0.9 * ALLOWED
RARE = 0.004  # a score that is rarer than this in the reference is given no new row
# These are the misses that cost as much as one more range to edit, in the order of the terms.
MEAN = 0.012  # in the hole's mean, and then in each letter's worth
SPECIAL_SHARE = 0.04  # in the shares of throws on a test, on a + and on a * or !
CLASS_SHARE = 0.05  # in the share of each class of score

MOST_NEW_ROWS = 2
MOST_MOVES = 6
BEAM = 5  # the drafts that go on to the next move
MOST_SIZES = 48  # if a row is wider than this, only some sizes of move are tried
ROW_COST = 2.0  # where editing one range in all three columns costs 1
POOR_COST = 25.0  # beyond this, new rows are worth trying

Row = tuple[Cell, ...]  # under W, I and P


class MendLoss:
    """This prices cells on a hole whose strokes should be distributed as `wanted`. `aim` has the terms to reach."""

    def __init__(self, hole: Hole, wanted: np.ndarray, study: Study, pool: Pool) -> None:
        assert hole.card is not None
        self.par = hole.par
        self.common_scores = np.flatnonzero(wanted > RARE).tolist()
        self._pool = pool
        self._letters = study.course.conditions.letters
        self._ratings = study.golfers.ratings
        highest = max(column[-1].high for column in hole.card.columns)
        self._reach = reading_chances(study.golfers.readings, highest) / len(COLUMNS)  # (golfer, column, reading)
        self._cache: dict[Cell, np.ndarray] = {}
        self._means = slice(1 + len(self._letters))  # the terms that must end within ALLOWED
        self._unit_misses = np.repeat([MEAN, SPECIAL_SHARE, CLASS_SHARE], [self._means.stop, 3, len(dist.CLASSES)])

        # The aim is the old card's terms, with the reference's mean and classes.
        self.aim = self.terms(hole.card)
        self.aim[0] = dist.mean(wanted)
        self.aim[-len(dist.CLASSES) :] = self._classes(wanted)

    def _classes(self, chances: np.ndarray) -> np.ndarray:
        return dist.by_class(chances[..., None, :], np.array([self.par]))[..., 0, :]

    def effects(self, cell: Cell) -> np.ndarray:
        """Return what the cell adds wherever it stands, by column, reading and term."""
        if cell not in self._cache:
            mix = self._pool.mix  # (golfer, combination)
            passed, failed = outcomes(Cells([(cell, self.par)], self._pool.combinations))[:, 0]
            fails = self._ratings < (cell.number if cell.test else 0)
            chances = np.where(fails[:, None], mix @ failed, mix @ passed)  # (golfer, strokes)
            letters = [cell.letter_change(letter) for letter in self._letters]
            specials = [bool(cell.test), cell.mark == "+", cell.mark in ("*", "!")]
            same_for_all = np.tile([*letters, *specials], (len(mix), 1)) / len(mix)
            by_golfer = np.column_stack([dist.mean(chances), same_for_all, self._classes(chances)])
            self._cache[cell] = np.tensordot(self._reach, by_golfer, (0, 0))
        return self._cache[cell]

    def of(self, misses: np.ndarray) -> np.ndarray:
        """Return the loss of misses of shape (..., term). It rises steeply beyond what is allowed."""
        beyond = np.maximum(np.abs(misses[..., self._means]) - SAFELY, 0) / MEAN
        return ((misses / self._unit_misses) ** 2).sum(axis=-1) + 10 * beyond.sum(axis=-1)

    def terms(self, card: HoleCard) -> np.ndarray:
        by_span = []
        for column, spans in enumerate(card.columns):
            by_span += [self.effects(span.cell)[column, span.low : span.high + 1].sum(axis=0) for span in spans]
        return np.sum(by_span, axis=0)

    def is_out(self, misses: np.ndarray) -> bool:
        return bool(np.abs(misses[self._means]).max() > SAFELY)


class _Draft(NamedTuple):
    rows: tuple[Row, ...]
    widths: tuple[int, ...]  # in readings

    @classmethod
    def of(cls, rows: Iterable[Row], widths: Iterable[int]) -> "_Draft":
        """Make a draft that has no empty row, and no two neighbours alike."""
        used = (pair for pair in zip(rows, widths) if pair[1])
        merged = [(row, sum(width for _, width in alike)) for row, alike in itertools.groupby(used, lambda x: x[0])]
        return cls(tuple(row for row, _ in merged), tuple(width for _, width in merged))

    def with_empty_row(self, place: int, row: Row) -> "_Draft":
        return _Draft((*self.rows[:place], row, *self.rows[place:]), (*self.widths[:place], 0, *self.widths[place:]))

    def moved(self, giver: int, taker: int, size: int) -> "_Draft":
        widths = list(self.widths)
        widths[giver] -= size
        widths[taker] += size
        return _Draft.of(self.rows, widths)


class _Priced(NamedTuple):
    is_out: bool
    cost: float
    draft: _Draft


def _sizes(widths: np.ndarray) -> np.ndarray:
    """Return the sizes of move to try, in readings."""
    if widths.max() <= MOST_SIZES:
        return np.arange(1, widths.max() + 1)
    return np.union1d(np.geomspace(1, widths.max(), 2 * MOST_SIZES).round().astype(int), widths[widths > 0])


def _slide_effects(sums: np.ndarray, widths: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Return the effect of shifting every edge before a row, by row, shift and term.

    `sums` has each row's running sums, by row, position and term. Edge k lies between rows k and k + 1.
    """
    by_position = sums[:-1] - sums[1:]  # (edge, position, term)
    edges = np.arange(len(by_position))[:, None]
    now = widths.cumsum()[:-1, None]
    shifted = np.clip(now + shifts, 0, widths.sum())
    by_edge = by_position[edges, shifted] - by_position[edges, now]  # (edge, shift, term)
    return np.cumsum(np.pad(by_edge, [(1, 0), (0, 0), (0, 0)]), axis=0)


class MendSearch:
    def __init__(self, hole: Hole, loss: MendLoss, order: CardOrder) -> None:
        card = hole.card
        assert card is not None
        self._hole = hole
        self._loss = loss
        self._order = order
        self._row_count = card.row_count
        self._columns = [card.cells(column) for column in range(len(COLUMNS))]
        self._readings = sorted(set().union(*self._columns))
        self._sums: dict[Row, np.ndarray] = {}
        self._cell_ids: dict[Cell, int] = {}
        self._covered = np.array([[reading in column for column in self._columns] for reading in self._readings])
        # A row must begin, whatever the cells, where the scale skips and where a column starts or ends.
        skips = np.diff(self._readings, prepend=-2) > 1
        self._must_begin = skips | np.diff(self._covered, axis=0, prepend=False).any(axis=1)
        self._start = _Draft.of(map(self._old_row, self._readings), itertools.repeat(1))
        self._old_ids = self._ids(self._start)

    def run(self) -> HoleCard:
        """Return the mended card, or else the nearest that was found. Rows are added only if sliding does poorly."""
        best = self._search(add_rows=False)
        if best.is_out or best.cost > POOR_COST:
            best = min(best, self._search(add_rows=True), key=lambda each: (each.is_out, each.cost))
        return self._card(best.draft)

    def _keeps_order(self, priced: _Priced) -> bool:
        return self._order.is_kept(self._hole, self._card(priced.draft).columns)

    def _card(self, draft: _Draft) -> HoleCard:
        rows = [row for row, width in zip(*draft) for _ in range(width)]
        row_at = dict(zip(self._readings, rows))
        return HoleCard.of_cells([{each: row_at[each][n] for each in column} for n, column in enumerate(self._columns)])

    def _search(self, add_rows: bool) -> _Priced:
        best = self._priced(self._start)
        assert best is not None
        beam = [best]
        seen = {self._start}
        for _ in range(MOST_MOVES):
            nearby = (draft for each in beam for draft in self._neighbours(each.draft, add_rows))
            unseen = dict.fromkeys(draft for draft in nearby if draft not in seen)
            seen.update(unseen)
            # Costs are rounded, so that every machine chooses alike among equal drafts.
            priced = sorted(filter(None, map(self._priced, unseen)), key=lambda each: round(each.cost, 6))
            beam = list(itertools.islice(filter(self._keeps_order, priced), BEAM))
            within = filter(self._keeps_order, (each for each in priced if not each.is_out))
            leader = min(
                [best, *beam, *itertools.islice(within, 1)], key=lambda each: (each.is_out, round(each.cost, 6))
            )
            if leader is best and not best.is_out:
                break
            best = leader
        return best

    def _neighbours(self, draft: _Draft, add_rows: bool) -> list[_Draft]:
        moves = list(self._best_moves(draft, takers=range(len(draft.rows)), most=2 * BEAM))
        if add_rows:
            into_new_rows: list[tuple[float, _Draft]] = []
            for place, row in self._new_rows(draft):
                into_new_rows += self._best_moves(draft.with_empty_row(place, row), takers=[place], most=2)
            moves += sorted(into_new_rows, key=lambda move: move[0])[: 3 * BEAM]
        return [moved for _, moved in moves]

    def _new_rows(self, draft: _Draft) -> Iterator[tuple[int, Row]]:
        """Yield rows to add, after their places: plain scores, and mixtures of two neighbouring rows."""
        scores = np.array([np.mean([rough_score(cell, self._loss.par) for cell in row]) for row in draft.rows])
        for score in self._loss.common_scores:
            if (row := (Cell(score),) * len(COLUMNS)) not in draft.rows:
                yield int(np.sum(self._order.sign * (scores - score) < 0)), row
        for place, pair in enumerate(itertools.pairwise(draft.rows), 1):
            for row in dict.fromkeys(itertools.product(*zip(*pair))):
                if row not in pair:
                    yield place, row

    def _best_moves(self, draft: _Draft, takers: Sequence[int], most: int) -> Iterator[tuple[float, _Draft]]:
        """Yield the drafts that the best few moves give, each after a guess at its cost."""
        if len(draft.rows) < 2:
            return
        sums = np.array([self._running_sums(row) for row in draft.rows])
        widths = np.array(draft.widths)
        sizes = _sizes(widths)
        down = _slide_effects(sums, widths, -sizes)
        up = _slide_effects(sums, widths, sizes)
        # From here on the axes are taker, giver, size and term. Edges slide towards the giver.
        taker = np.array(takers)[:, None]
        giver = np.arange(len(widths))[None]
        change = np.where((giver < taker)[..., None, None], down[taker] - down[giver], up[giver] - up[taker])
        edges_moved = np.abs(taker - giver)[..., None]
        costs = self._loss.of(self._misses(draft) + change) + edges_moved
        costs[(sizes > widths[:, None]) | (edges_moved == 0)] = np.inf
        best_sizes = sizes[costs.round(6).argmin(axis=-1)]
        least = costs.min(axis=-1)
        order = np.argsort(least.round(6), axis=None, kind="stable")[:most]
        for i, j in zip(*np.unravel_index(order, least.shape)):
            if np.isfinite(least[i, j]):
                yield least[i, j], draft.moved(giver=int(j), taker=takers[i], size=int(best_sizes[i, j]))

    def _priced(self, draft: _Draft) -> _Priced | None:
        """Price a draft by its misses, its edits and its new rows. Return None if it has too many rows."""
        ids = self._ids(draft)
        cell_begins = np.diff(ids, axis=0, prepend=-1) != 0  # (reading, column)
        new_rows = int((cell_begins.any(axis=1) | self._must_begin).sum()) - self._row_count
        if new_rows > MOST_NEW_ROWS:
            return None
        # An edit is a span of one cell in which any reading has changed.
        span_numbers = cell_begins.T.cumsum().reshape(len(COLUMNS), -1).T
        edits = len(np.unique(span_numbers[(ids != self._old_ids) & self._covered]))
        misses = self._misses(draft)
        cost = self._loss.of(misses) + edits / len(COLUMNS) + ROW_COST * max(new_rows, 0)
        return _Priced(self._loss.is_out(misses), float(cost), draft)

    def _old_row(self, reading: int) -> Row:
        """Return the card's cells at a reading. A column that lacks it gives its nearest, which no golfer reaches."""
        return tuple(each.get(reading) or each[min(each, key=lambda has: abs(has - reading))] for each in self._columns)

    def _ids(self, draft: _Draft) -> np.ndarray:
        """Return a number for each cell, by reading and column."""
        ids = [[self._cell_ids.setdefault(cell, len(self._cell_ids)) for cell in row] for row in draft.rows]
        return np.repeat(ids, draft.widths, axis=0)

    def _running_sums(self, row: Row) -> np.ndarray:
        """Return what the row would add if it ran from the first reading up to each position, by position and term."""
        if row not in self._sums:
            by_reading = sum(self._loss.effects(cell)[column, self._readings] for column, cell in enumerate(row))
            self._sums[row] = np.cumsum(np.pad(by_reading, [(1, 0), (0, 0)]), axis=0)
        return self._sums[row]

    def _misses(self, draft: _Draft) -> np.ndarray:
        ends = itertools.pairwise(np.cumsum([0, *draft.widths]))
        by_row = [sums[stop] - sums[low] for sums, (low, stop) in zip(map(self._running_sums, draft.rows), ends)]
        return np.sum(by_row, axis=0) - self._loss.aim
