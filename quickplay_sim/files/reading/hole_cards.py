"""Reading Quick Play hole cards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.cell_rules import cell_rules
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import HoleCard, Span, readings_in
from quickplay_sim.domain.text import listed, quoted, skipped, span_text, spans
from quickplay_sim.files.reading.forms import HOLE_HEADINGS, Form
from quickplay_sim.files.reading.holes import HoleRow, hole_number, hole_row
from quickplay_sim.files.reading.layouts.blocks import CARD_HEADINGS
from quickplay_sim.files.reading.layouts.hole_blocks import reshape_hole_blocks
from quickplay_sim.files.reading.table import Row, Table

HOLE_CARDS = Form(
    "hole cards",
    required=("hole", "reading", *COLUMNS),
    extra=("par", "yards", "metres"),  # as a printed card's title has them
    headings={"hole": HOLE_HEADINGS, "reading": "readings", **CARD_HEADINGS},
    layouts={"a block a hole": reshape_hole_blocks},
)
_UNREAD = Cell(1)  # stands in for a faulty cell, so that it is not reported again as a gap

_CardColumn = dict[Row, Span]


class _Drafts:
    """The drafts gather every hole's card as its rows are read."""

    def __init__(self, pars: Mapping[int, int | None], conditions: ConditionsTable | None) -> None:
        self.pars = pars
        self.rules = cell_rules(conditions)
        self.cards: dict[int, dict[str, _CardColumn]] = defaultdict(lambda: {column: {} for column in COLUMNS})
        self.faulty: set[int | None] = set()  # holes that cannot make a card
        self.wrong_pars: set[int] = set()
        self.blanks: list[tuple[Row, int, str, tuple[int, int]]] = []  # with the hole, column and readings
        self.lacks_conditions = conditions is not None and not conditions.rows
        self.lettered: list[tuple[Row, str]] = []  # cells that need the conditions table, if it is lacking
        self.sound_cells: dict[tuple[str, int | None], Cell] = {}  # by text and par, since most cells repeat

    def add(self, row: Row, hole: int | None) -> None:
        if hole is not None:
            self._check_hole(row, hole)
        texts = row.texts(COLUMNS)
        if not (any(texts) or row.text("reading")):
            return
        readings = row.read("reading", typed.span, 0, limits.READING)
        if readings is None:
            self.faulty.add(hole)
        par = self.pars.get(hole or 0)
        for column, text in zip(COLUMNS, texts):
            cell = (self.sound_cells.get((text, par)) or self._read_cell(row, column, par)) if text else None
            if hole and readings and cell:
                self.cards[hole][column][row] = Span(*readings, cell)
            elif hole and readings:
                self.blanks.append((row, hole, column, readings))

    def _check_hole(self, row: Row, hole: int) -> None:
        if self.pars and hole not in self.pars and hole not in self.faulty:
            row.fault(f"hole {hole} is not in the holes table", "hole")
            self.faulty.add(hole)
        stated = row.text("par")
        if stated.isdecimal() and (par := self.pars.get(hole)) and stated != str(par) and hole not in self.wrong_pars:
            row.fault(f"hole {hole} is a par {stated} on its card, and a par {par} in the holes table", "par")
            self.wrong_pars.add(hole)

    def _read_cell(self, row: Row, column: str, par: int | None) -> Cell:
        if not (cell := row.read(column, parse_cell)):
            return _UNREAD
        fault_in = self.rules.fault if row.table.sheet.exact else self.rules.new_fault
        if cell.letters and self.lacks_conditions:
            self.lettered.append((row, column))
        elif cause := fault_in(cell, par):
            row.fault(f"{quoted(row.text(column))} {cause}", column)
        else:
            self.sound_cells[row.text(column), par] = cell
        return cell

    def check_letters(self) -> None:
        """Log one fault for a missing conditions table, however many cells need it."""
        if self.lettered:
            (row, column), *others = self.lettered
            cause = f"{quoted(row.text(column))} {self.rules.fault(parse_cell(row.text(column)), None)}"
            row.fault(f"{cause} (and {len(others):,} more like it)" if others else cause, column)

    def check_coverage(self) -> None:
        """Log blanks, overlaps and gaps. A scale may skip numbers (10, 20, 30) if every hole skips the same ones."""
        covered: dict[tuple[int, str], set[int]] = defaultdict(set)
        scales: dict[str, set[int]] = defaultdict(set)
        for hole, card in self.cards.items():
            for column in COLUMNS:
                covered[hole, column] = readings_in(list(card[column].values()))
                scales[column] |= covered[hole, column]
        for row, hole, column, (low, high) in self.blanks:
            own = covered[hole, column]  # a blank is fine where the columns divide the readings differently
            if not own or scales[column].intersection(range(low, high + 1)) - own:
                row.fault(f"the cell is empty, so hole {hole} has no result for reading {span_text(low, high)}", column)
                self.faulty.add(hole)
        for hole, card in self.cards.items():
            faults: dict[tuple[Row, str], list[str]] = defaultdict(list)
            for column in COLUMNS:
                for fault in _overlaps_and_gaps(hole, card[column], set() if hole in self.faulty else scales[column]):
                    faults[fault].append(column)
            for (row, cause), columns in faults.items():
                row.fault(cause if len(columns) == len(COLUMNS) else f"{cause} under {listed(columns)}", "reading")
                self.faulty.add(hole)


def _overlaps_and_gaps(hole: int, column: _CardColumn, scale: set[int]) -> Iterator[tuple[Row, str]]:
    last = None  # the row that reaches the highest reading so far
    reached = -1
    for row, span in sorted(column.items(), key=lambda item: item[1].low):
        if last and span.low <= reached:
            twice = span_text(span.low, min(reached, span.high))
            yield row, f"{quoted(row.text('reading'))} overlaps {last.named_from(row)}: hole {hole} reads {twice} twice"
        elif last and (gap := scale.intersection(range(reached + 1, span.low))):
            before = quoted(row.text("reading"))
            yield row, f"hole {hole} has a gap before {before}: no cell for reading {listed(spans(gap))}"
        if span.high > reached:
            last = row
            reached = span.high


def read_hole_cards(
    tables: Sequence[Table], pars: Mapping[int, int | None], conditions: ConditionsTable | None
) -> dict[int, HoleCard]:
    """Return the sound cards, by hole. What could not be read of the other tables is None, or missing from `pars`."""
    drafts = _Drafts(pars, conditions)
    for table in tables:
        hole = None
        written = ""
        for row in table.rows:
            if row.text("hole") not in ("", written) or hole is None:  # an empty hole is the hole above
                hole = row.read("hole", hole_number)
                written = row.text("hole")
            drafts.add(row, hole)
    drafts.check_letters()
    if missing := pars.keys() - drafts.cards.keys() - drafts.faulty:
        tables[0].fault(f"there is no card for hole {listed(spans(missing))}")
    drafts.check_coverage()
    return {
        hole: HoleCard.joined([list(column.values()) for column in card.values()])
        for hole, card in drafts.cards.items()
        if hole not in drafts.faulty
    }


def holes_on_cards(tables: Sequence[Table]) -> list[HoleRow]:
    """Read the holes, in playing order, from hole cards that give each hole's par, as a printed card's title does."""
    firsts: dict[str, Row] = {}
    for row in (row for table in tables for row in table.rows if row.text("hole")):
        firsts.setdefault(row.text("hole"), row)
    if no_par := [text for text, row in firsts.items() if not row.text("par")]:
        cause = f"the course has no holes table, and the card of hole {listed(no_par)} gives no par"
        raise firsts[no_par[0]].table.refusal(f'{cause}: add the table, or title each card as "Hole 5, par 4"')
    holes = {each.number: each for each in map(hole_row, firsts.values()) if each}
    if skipped(holes):
        tables[0].fault(f"there is no card for hole {skipped(holes)}")
    return [holes[number] for number in sorted(holes)]
