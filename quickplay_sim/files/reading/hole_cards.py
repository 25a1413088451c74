"""Quick Play hole cards, from and to a table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.cell_rules import cell_rules
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import HoleCard, Span, readings_in
from quickplay_sim.domain.text import listed, quoted, span_text, spans
from quickplay_sim.files.reading.forms import HOLE_HEADINGS, Form
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.blocks import CARD_HEADINGS
from quickplay_sim.files.reading.layouts.hole_blocks import HOLE_BLOCKS
from quickplay_sim.files.reading.table import Row, Table

HOLE_CARDS = Form(
    "hole cards",
    ("hole", "reading", *COLUMNS),
    asides=("par", "yards", "metres"),  # as a printed card's title has them
    headings={"hole": HOLE_HEADINGS, "reading": "readings", **CARD_HEADINGS},
    layouts=(HOLE_BLOCKS,),
)
_UNREAD = Cell(1)  # stands in for a faulty cell, so that it is not reported again as a gap

_Column = list[tuple[Span, Row]]


class _Blank(NamedTuple):
    row: Row
    hole: int
    column: int
    low: int
    high: int


class _Cards:
    """Hole cards as their rows are read."""

    def __init__(self, pars: Mapping[int, int | None], conditions: ConditionsTable | None) -> None:
        self.pars, self.rules = pars, cell_rules(conditions)
        self.columns: dict[int, list[_Column]] = defaultdict(lambda: [[] for _ in COLUMNS])  # by hole
        self.unsound: set[int | None] = set()  # holes that cannot make a card
        self.blanks: list[_Blank] = []
        self.lacks_conditions = conditions is not None and not conditions.rows
        self.lettered: list[tuple[Row, str]] = []  # cells that need the conditions table, if it is lacking
        self.wrong_pars: set[int] = set()
        self._sound: dict[tuple[str, int | None], Cell] = {}  # by text and par, since most cells repeat

    def add(self, row: Row, hole: int | None) -> None:
        if self.pars and hole is not None and hole not in self.pars and hole not in self.unsound:
            row.fault(f"hole {hole} is not in the holes table", "hole")
            self.unsound.add(hole)
        if hole is not None and hole not in self.wrong_pars and "par" in row.table.places:
            self._check_par(row, hole)
        texts = [row.text(title) for title in COLUMNS]
        if not (any(texts) or row.text("reading")):
            return
        readings = row.read("reading", typed.span, 0, limits.READING)
        if readings is None:
            self.unsound.add(hole)
        par = self.pars.get(hole or 0)
        for column, text in enumerate(texts):
            cell = (self._sound.get((text, par)) or self._cell(row, COLUMNS[column], par)) if text else None
            if hole is None or readings is None:
                continue
            if cell:
                self.columns[hole][column].append((Span(*readings, cell), row))
            else:
                self.blanks.append(_Blank(row, hole, column, *readings))

    def _check_par(self, row: Row, hole: int) -> None:
        ours, stated = self.pars.get(hole), row.text("par")
        if ours and stated.isdecimal() and stated != str(ours):
            row.fault(f"hole {hole} is a par {stated} on its card, and a par {ours} in the holes table", "par")
            self.wrong_pars.add(hole)

    def _cell(self, row: Row, title: str, par: int | None) -> Cell:
        text, cell = row.text(title), row.read(title, parse_cell)
        if cell and cell.letters and self.lacks_conditions:
            self.lettered.append((row, title))
        elif cell and (cause := (self.rules.fault if row.table.sheet.exact else self.rules.new_fault)(cell, par)):
            row.fault(f"{quoted(text)} {cause}", title)
        elif cell:
            self._sound[text, par] = cell
        return cell or _UNREAD

    def check_letters(self) -> None:
        """A missing conditions table is one fault, however many cells need it."""
        if self.lettered:
            (row, title), others = self.lettered[0], len(self.lettered) - 1
            cause = f"{quoted(row.text(title))} {self.rules.fault(parse_cell(row.text(title)), None)}"
            row.fault(f"{cause} (and {others:,} more like it)" if others else cause, title)

    def check_coverage(self) -> None:
        covered = {
            hole: [readings_in([span for span, _ in each]) for each in card] for hole, card in self.columns.items()
        }
        scales = [set().union(*(each[column] for each in covered.values())) for column in range(len(COLUMNS))]
        # A blank is fine where the columns divide the readings differently.
        for row, hole, column, low, high in self.blanks:
            own = covered[hole][column] if hole in covered else set()
            if not own or scales[column].intersection(range(low, high + 1)) - own:
                cause = f"the cell is empty, so hole {hole} has no result for reading {span_text(low, high)}"
                row.fault(cause, COLUMNS[column])
                self.unsound.add(hole)
        for hole, card in self.columns.items():
            if not _check_ranges(hole, card, None if hole in self.unsound else scales):
                self.unsound.add(hole)


def read_hole_cards(
    tables: Sequence[Table], pars: Mapping[int, int | None], conditions: ConditionsTable | None
) -> dict[int, HoleCard]:
    """Cards by hole number. What could not be read of the other tables is None, or missing from `pars`."""
    cards = _Cards(pars, conditions)
    for table in tables:
        hole, written = None, ""
        for row in table.rows:
            if row.text("hole") not in ("", written) or hole is None:  # an empty hole is the hole above
                hole, written = row.read("hole", hole_number), row.text("hole")
            cards.add(row, hole)
    cards.check_letters()
    if missing := [hole for hole in pars if hole not in cards.columns and hole not in cards.unsound]:
        tables[0].fault(f"there is no card for hole {listed(spans(missing))}")
    cards.check_coverage()
    return {
        hole: HoleCard.joined([[span for span, _ in column] for column in card])
        for hole, card in cards.columns.items()
        if hole not in cards.unsound
    }


def _check_ranges(hole: int, card: list[_Column], scales: list[set[int]] | None) -> bool:
    """Note overlaps and gaps. A scale may skip numbers (10, 20, 30) if every hole skips the same ones."""
    found: dict[tuple[str, int, str], tuple[Row, list[str]]] = {}
    for place, (title, column) in enumerate(zip(COLUMNS, card)):
        reached, last = None, None
        for span, row in sorted(column, key=lambda pair: pair[0].low):
            cause = None
            if last and reached is not None and span.low <= reached:
                twice = span_text(span.low, min(reached, span.high))
                other = last.seen_from(row)
                cause = f"{quoted(row.text('reading'))} overlaps {other}: hole {hole} reads {twice} twice"
            elif (
                reached is not None
                and span.low > reached + 1
                and scales
                and (gap := scales[place] & set(range(reached + 1, span.low)))
            ):
                before = quoted(row.text("reading"))
                cause = f"hole {hole} has a gap before {before}: no cell for reading {listed(spans(gap))}"
            if cause:
                found.setdefault((row.table.file, row.number, cause), (row, []))[1].append(title)
            if reached is None or span.high > reached:
                reached, last = span.high, row
    for (*_, cause), (row, titles) in found.items():
        row.fault(cause if len(titles) == len(COLUMNS) else f"{cause} under {listed(titles)}", "reading")
    return not found
