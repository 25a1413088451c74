"""Quick Play hole cards, from and to a table."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.conditions import AS_ROLLED, ConditionsTable
from quickplay_sim.domain.course import Hole, HoleCard, Span
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import listed, quoted, span_text, spans
from quickplay_sim.tables import values
from quickplay_sim.tables.holes import hole_number
from quickplay_sim.tables.reader import Form, Row, Table
from quickplay_sim.tables.writing import Grid

HOLE_CARDS = Form("hole cards", ("hole", "reading", *COLUMNS))
_UNREAD = Cell(1)  # stands in for a faulty cell, so that it is not reported again as a gap

_Column = list[tuple[Span, Row]]


class CellRules:
    """What a course's conditions allow in a cell. With an unreadable table, letters are not judged."""

    def __init__(self, conditions: ConditionsTable | None) -> None:
        self.letters = conditions.letters if conditions else None
        combinations = conditions.chances(AS_ROLLED, every=True) if conditions else {}
        self.capitals = {frozenset(filter(str.isupper, each.letters)) for each in combinations}

    def fault(self, cell: Cell, par: int | None) -> str | None:
        if self.letters is not None and (unknown := [each for each in cell.letters if each not in self.letters]):
            known = f"the conditions table has {listed(self.letters)}" if self.letters else "the course has none"
            return f"has the unknown letter {unknown[0]}: {known}"
        if par or not cell.test:
            kindest = min(map(cell.letter_change, self.capitals), default=0)
            if cell.listed(par or 0, limits.RATING) + kindest - (cell.mark in ("!", "*")) < 1:
                return "could score below 1"
        return None


def read_hole_cards(
    table: Table, holes: Sequence[Hole] | None, conditions: ConditionsTable | None
) -> dict[int, HoleCard]:
    """Cards by hole number. `holes` and `conditions` are None where those tables could not be read."""
    pars, rules = {hole.number: hole.par for hole in holes or ()}, CellRules(conditions)
    cards: dict[int, list[_Column]] = defaultdict(lambda: [[] for _ in COLUMNS])
    unsound: set[int | None] = set()  # holes with a row that could not be placed
    blanks: list[tuple[Row, int, int, tuple[int, int]]] = []
    number = None
    for row in table.rows:
        if row.text("hole") or number is None:  # an empty hole is the hole above
            number = row.read("hole", hole_number)
        if holes and number is not None and number not in pars and number not in unsound:
            row.fault(f"hole {number} is not in the holes table", "hole")
            unsound.add(number)
        if not any(row.text(column) for column in ("reading", *COLUMNS)):
            continue
        readings = row.read("reading", values.span, 0, limits.READING)
        if readings is None:
            unsound.add(number)
        for place, column in enumerate(COLUMNS):
            if not row.text(column):
                if number is not None and readings:
                    blanks.append((row, number, place, readings))
                continue
            cell = row.read(column, parse_cell)
            if cell and (cause := rules.fault(cell, pars.get(number or 0))):
                row.fault(f"{quoted(row.text(column))} {cause}", column)
            if number is not None and readings:
                cards[number][place].append((Span(*readings, cell or _UNREAD), row))

    if missing := [hole for hole in pars if hole not in cards and hole not in unsound]:
        table.fault(f"there is no card for hole {listed(spans(missing))}")
    joined = {hole: HoleCard.joined([[s for s, _ in each] for each in card]) for hole, card in cards.items()}
    scales = [set().union(*(card.covered(place) for card in joined.values())) for place in range(len(COLUMNS))]
    covered = cache(lambda hole, place: joined[hole].covered(place) if hole in joined else set())
    for row, hole, place, (low, high) in blanks:  # a blank is fine where the columns divide the readings differently
        needed = scales[place] if covered(hole, place) else {low}
        if any(reading in needed and reading not in covered(hole, place) for reading in range(low, high + 1)):
            row.fault(
                f"the cell is empty, so hole {hole} has no result for reading {span_text(low, high)}", COLUMNS[place]
            )
            unsound.add(hole)
    for hole, card in cards.items():
        if not _check_ranges(hole, card, None if hole in unsound else scales):
            unsound.add(hole)
    return {hole: card for hole, card in joined.items() if hole not in unsound}


def _check_ranges(hole: int, card: list[_Column], scales: list[set[int]] | None) -> bool:
    """Note overlaps and gaps. A scale may skip numbers (10, 20, 30) if every hole skips the same ones."""
    found: dict[tuple[int, str], tuple[Row, list[str]]] = {}
    for place, (title, column) in enumerate(zip(COLUMNS, card)):
        reached, last = None, None
        for span, row in sorted(column, key=lambda pair: pair[0].low):
            cause = None
            if last and reached is not None and span.low <= reached:
                twice = span_text(span.low, min(reached, span.high))
                cause = f"{quoted(row.text('reading'))} overlaps row {last.number}: hole {hole} reads {twice} twice"
            elif reached is not None and scales and (gap := scales[place] & set(range(reached + 1, span.low))):
                before = quoted(row.text("reading"))
                cause = f"hole {hole} has a gap before {before}: no cell for reading {listed(spans(gap))}"
            if cause:
                found.setdefault((row.number, cause), (row, []))[1].append(title)
            if reached is None or span.high > reached:
                reached, last = span.high, row
    for (_, cause), (row, titles) in found.items():
        row.fault(cause if len(titles) == len(COLUMNS) else f"{cause} under {listed(titles)}", "reading")
    return not found


def hole_cards_grid(holes: Sequence[Hole]) -> Grid:
    grid: Grid = [list(HOLE_CARDS.required)]
    for hole in holes:
        grid += [[hole.number, *line] for line in (hole.card.lines() if hole.card else ())]
    return grid
