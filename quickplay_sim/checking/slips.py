"""The slips that may have made a hole's card, and how likely each is before any score is looked at.

The odds of a slip are those of the card that was meant against the card as typed, times the chance of that slip.
A card is likely if it keeps its order, and if it is like the course's other cards.
"""

import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.checking.card_order import CardOrder, Column, Worse, to_par
from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import REROLL_DICE, Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole, HoleCard, Span

A_SLIP = 0.003  # the chance that a cell is mistyped
# If it is, these are the chances of one slip of each kind. Most kinds have several.
SCORE_BY_ONE = 0.2
NEIGHBOURS_CELL = 0.07
LOST_SIGN = 0.15  # a letter, a mark, or a test's X
WRONG_SIGN = 0.02  # or a stray one, or a wrong case
WRONG_NUMBER = 0.01
ANY_OTHER = 0.001
# A slip is in one row. These are the odds that it runs over several.
WHOLE_RUN = 0.15  # of one cell
PART_OF_RUN = 0.03
BREAK_ODDS = {Worse.FOR_SOME: 3.0, Worse.NEVER_BETTER: 5.0, Worse.FOR_ALL: 7.0}  # logs, against a break being meant
STYLE_WEIGHT = 0.7  # the signs of a course's style overlap, so each counts for less than it would alone
USUAL_EDGE = 0.25  # the share of columns in which a cell begins at a reading, for that to be a usual place
MOST_CELLS = 120  # of the course's own, that are tried in each place
MOST_CUTS = 48  # a wider run is cut only where some card of the course has an edge


class Slip(NamedTuple):
    column: int
    meant: Span
    typed: Cell
    log_odds: float
    is_out_of_order: bool  # as typed


def corrected(card: HoleCard, slips: Iterable[Slip]) -> HoleCard:
    columns = [card.cells(column) for column in range(len(COLUMNS))]
    for slip in slips:
        columns[slip.column] |= dict.fromkeys(slip.meant.readings, slip.meant.cell)
    return HoleCard.of_cells(columns)


def _chance_of_typing(typed: Cell, meant: Cell) -> float:
    """Return the chance that a slip in copying one cell gives the other."""
    signs = [set(cell.test + cell.letters + cell.mark) for cell in (typed, meant)]
    if signs[0] == signs[1]:
        return SCORE_BY_ONE if abs(typed.number - meant.number) == 1 and not typed.test else WRONG_NUMBER
    if typed.number != meant.number or max(len(signs[0] - signs[1]), len(signs[1] - signs[0])) > 1:
        return ANY_OTHER
    return LOST_SIGN if signs[0] < signs[1] else WRONG_SIGN


def _edges(card: HoleCard) -> list[set[int]]:
    return [{span.low for span in column[1:]} for column in card.columns]


class _Tally(Counter[tuple[Hashable, Hashable]]):
    """This counts outcomes by their setting, as (setting, outcome)."""

    def __init__(self, seen: Iterable[tuple[Hashable, Hashable]]) -> None:
        super().__init__(seen)
        self.settings = Counter(setting for setting, _ in self.elements())

    def chance(self, setting: Hashable, outcome: Hashable, at_first: float = 0.5) -> float:
        """Return the outcome's share, starting from two cases' worth of the chance `at_first`."""
        return (self[setting, outcome] + 2 * at_first) / (self.settings[setting] + 2)


class _Style:
    """A style is what some cards have in common: which cell follows which, where, and how alike the columns are."""

    def __init__(self, holes: Sequence[Hole]) -> None:
        cards = [(hole.par, hole.card) for hole in holes if hole.card]
        self.edges = Counter(edge for _, card in cards for column in _edges(card) for edge in column)
        self._usual = USUAL_EDGE * len(cards) * len(COLUMNS)
        steps: list[tuple[Hashable, Hashable]] = []
        edges: list[tuple[Hashable, Hashable]] = []
        twins: list[tuple[Hashable, Hashable]] = []
        for par, card in cards:
            by_column = _edges(card)
            for column, spans in enumerate(card.columns):
                kinds = [to_par(span.cell, par) for span in spans]
                steps += itertools.pairwise([None, *kinds, None])
                others = by_column[:column] + by_column[column + 1 :]
                edges += [(self._setting(edge, others), edge in by_column[column]) for edge in self.edges]
                beside = _cells_beside(card, column)
                twins += [(None, span.cell in beside) for span in spans]
        self._steps = _Tally(steps)
        self._kinds = _Tally((None, kind) for _, kind in steps)
        self._edges = _Tally(edges)
        self._twins = _Tally(twins)

    def _setting(self, edge: int, others: Sequence[set[int]]) -> tuple[int, bool]:
        return sum(edge in each for each in others), self.edges[edge] > self._usual

    def step(self, low: Cell | None, high: Cell | None, par: int) -> float:
        """Return the log of the chance that one cell follows another. None is a column's end."""
        first, second = (to_par(cell, par) if cell else None for cell in (low, high))
        return math.log(self._steps.chance(first, second, self._kinds.chance(None, second, 0.02)))

    def edge(self, reading: int, others: Sequence[set[int]]) -> float:
        """Return the log of the odds that a cell begins at a reading, given the other columns' edges."""
        chance = self._edges.chance(self._setting(reading, others), True)
        return math.log(chance / (1 - chance))

    def twin(self, is_in_other_column: bool) -> float:
        """Return the log of how usual it is that another column has a cell too, or lacks it, against the reverse."""
        chance = self._twins.chance(None, is_in_other_column)
        return min(math.log(chance / (1 - chance)), 0)


def _cells_beside(card: HoleCard, column: int) -> set[Cell]:
    return {span.cell for other, spans in enumerate(card.columns) if other != column for span in spans}


def _known_cells(holes: Sequence[Hole], par: int) -> list[Cell]:
    """Return the commonest cells of a course's cards, each moved to a hole of this par."""
    seen: Counter[Cell] = Counter()
    for hole in holes:
        for cell in (span.cell for column in (hole.card.columns if hole.card else ()) for span in column):
            number = cell.number if cell.test else cell.number + par - hole.par
            if cell.test or 1 <= number <= limits.STROKES:
                seen[replace(cell, number=number)] += 1
    return [cell for cell, _ in seen.most_common(MOST_CELLS)]


def _near_cells(typed: Cell, letters: Iterable[str]) -> Iterator[Cell]:
    """Yield the cells that one slip in a score, a letter or a mark would turn into this one."""
    if not typed.test:
        scores = (typed.number - 1, typed.number + 1)
        yield from (replace(typed, number=score) for score in scores if 1 <= score <= limits.STROKES)
    yield from (replace(typed, letters=letter) for letter in ("", *letters))
    yield from (replace(typed, mark=mark) for mark in ("", *REROLL_DICE))


def can_be_played(cell: Cell, par: int) -> bool:
    """Return whether a cell stays within the limits of a score, whatever letters are in effect together."""
    lowest = cell.listed(par, limits.RATING) - sum(map(str.isupper, cell.letters)) - (cell.mark in ("*", "!"))
    return lowest >= 1 and cell.listed(par, 0) + len(cell.letters) + 2 <= limits.STROKES


class _ColumnSlips:
    def __init__(self, hole: Hole, column: int, style: _Style, order: CardOrder) -> None:
        assert hole.card is not None
        self._hole = hole
        self._column = column
        self._style = style
        self._order = order
        self._other_edges = [each for other, each in enumerate(_edges(hole.card)) if other != column]
        self._row_starts = set().union(*self._other_edges)
        self._across = [hole.card.cells(other) for other in range(len(COLUMNS)) if other != column]
        self._beside = _cells_beside(hole.card, column)

    def _is_break(self, low: Span | None, high: Span | None) -> bool:
        return bool(low and high and self._order.is_break(self._hole, self._column, low.cell, high.cell))

    def _log_chance(self, run: Sequence[Span | None]) -> float:
        """Return the log of the chance of some spans in a row, but for a constant. None is the column's end."""
        style = 0.0
        breaks = 0.0
        for low, high in itertools.pairwise(run):
            if low and high and low.cell == high.cell:
                continue
            style += self._style.step(low.cell if low else None, high.cell if high else None, self._hole.par)
            if high:
                style += self._style.twin(high.cell in self._beside)
            if low and high:
                style += self._style.edge(high.low, self._other_edges)
                if self._is_break(low, high):
                    breaks += BREAK_ODDS[self._order.break_between(low.cell, high.cell, self._hole.par)]
        return STYLE_WEIGHT * style - breaks

    def _parts(self, span: Span) -> Iterator[tuple[list[Span], Span, list[Span]]]:
        """Yield a run, and each part at either end of it, between what is left of the run below and above."""
        yield [], span, []
        for cut in span.readings[1:]:
            if len(span.readings) <= MOST_CUTS or cut in self._style.edges or cut in self._row_starts:
                low = Span(span.low, cut - 1, span.cell)
                high = Span(cut, span.high, span.cell)
                yield [], low, [high]
                yield [low], high, []

    def _chance(self, typed: Cell, meant: Span, sides: Sequence[Span | None]) -> float:
        """Return the chance of a slip, given the spans on either side of it."""
        neighbours = [side.cell for side in sides if side]
        across = [cells.get(meant.low) for cells in self._across]
        chance = _chance_of_typing(typed, meant.cell) + NEIGHBOURS_CELL * (typed in neighbours or typed in across)
        if self._row_starts.intersection(meant.readings[1:]):
            chance *= PART_OF_RUN if meant.cell in neighbours else WHOLE_RUN
        return A_SLIP * chance

    def of(self, spans: Column, known: Sequence[Cell], letters: Sequence[str]) -> Iterator[Slip]:
        padded = [None, *spans, None]
        for below, span, above in zip(padded, spans, padded[2:]):
            as_typed = self._log_chance([below, span, above])
            is_out_of_order = self._is_break(below, span) or self._is_break(span, above)
            cells = dict.fromkeys([*_near_cells(span.cell, letters), *known])
            playable = [Span(0, 0, cell) for cell in cells if cell != span.cell and can_be_played(cell, self._hole.par)]
            fitting: dict[tuple[bool, bool], list[Cell]] = {}  # by which end of the run is left as typed
            for lower, part, upper in self._parts(span):
                low = lower[0] if lower else below
                high = upper[0] if upper else above
                end = bool(lower), bool(upper)
                if end not in fitting:
                    fitting[end] = [c.cell for c in playable if not (self._is_break(low, c) or self._is_break(c, high))]
                for cell in fitting[end]:
                    meant = Span(part.low, part.high, cell)
                    odds = self._log_chance([below, *lower, meant, *upper, above]) - as_typed
                    odds += math.log(self._chance(span.cell, meant, (low, high)))
                    yield Slip(self._column, meant, span.cell, odds, is_out_of_order)


def possible_slips(
    holes: Sequence[Hole], hole: Hole, order: CardOrder, columns: Iterable[int] = range(len(COLUMNS))
) -> list[Slip]:
    """Return the slips in one of a course's holes whose correction is in order with the cells next to it."""
    assert hole.card is not None
    style = _Style([each for each in holes if each.card and each.number != hole.number] or [hole])
    known = _known_cells(holes, hole.par)
    letters = sorted({letter for cell in known for letter in cell.letters})
    slips: list[Slip] = []
    for column in columns:
        slips += _ColumnSlips(hole, column, style, order).of(hole.card.columns[column], known, letters)
    return slips
