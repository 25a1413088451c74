"""Golfer cards, from and to tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.tables import values
from quickplay_sim.tables.course import COURSE_TABLES
from quickplay_sim.tables.reader import Form, Row, Table, gathered, header_key, holds, raise_any, read_table
from quickplay_sim.tables.sheets import Sheet, read_sheets, table_files
from quickplay_sim.tables.shipped import DEFAULT_GOLFERS, PathLike, locate
from quickplay_sim.tables.writing import Grid

GOLFER_CARDS = Form("golfer cards", ("golfer", "qp", "roll", *COLUMNS), ("scale",))
MARK = "quickplay-sim"  # in the scale column of cards that we build

GolfersLike = Golfers | PathLike


@dataclass
class _Draft:
    name: str
    first: Row
    qp: int | None = None
    rated: bool = False
    marked: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    lines: dict[int, tuple[int, int, int, str]] = field(default_factory=dict)


@lru_cache(maxsize=256)
def _roll(text: str) -> int:
    roll = values.whole(re.sub(r"(?<=^[1-6])[- ](?=[1-6]$)", "", text), 11, 66)
    if roll not in ROLLS:
        raise InputError(f"{quoted(text)} is not a roll: each digit is a die, from 1 to 6")
    return roll


@lru_cache(maxsize=4096)
def _iron_reading(text: str) -> tuple[int, str]:
    match = re.fullmatch(r"([0-9]+) ?([^\W\d_]+)", text)
    if not match:
        return values.whole(text, 0, limits.READING), ""
    if match[2].lower() not in ("p", "t", "r", "m", "s", "d"):
        raise InputError(f"{quoted(text)} has an unknown letter: an I reading may end in p, t, r, m, s or d")
    return values.whole(match[1], 0, limits.READING), match[2].lower()


def _read_line(row: Row, draft: _Draft) -> None:
    draft.marked |= row.text("scale").lower() == MARK
    if row.text("qp"):
        draft.rated = True
        qp = row.read("qp", values.whole, 0, limits.RATING)
        if None not in (qp, draft.qp) and qp != draft.qp:
            row.fault(f"{draft.name} is rated {qp} here and {draft.qp} above", "qp")
        elif qp is not None:
            draft.qp = qp
    roll = row.read("roll", _roll)
    wood = row.read("W", values.whole, 0, limits.READING)
    iron = row.read("I", _iron_reading)
    putt = row.read("P", values.whole, 0, limits.READING)
    if roll is None:
        return
    if (first := draft.rows.setdefault(roll, row)) is not row:
        place = f"row {first.number}" + ("" if first.table is row.table else f" of {first.table.file}")
        row.fault(f"roll {roll} is repeated for {draft.name}: it is also in {place}", "roll")
    elif wood is not None and iron is not None and putt is not None:
        draft.lines[roll] = wood, iron[0], putt, iron[1]


def _read_lines(table: Table, drafts: dict[str, _Draft]) -> None:
    draft = None
    for row in table.rows:
        named, readings = row.text("golfer"), any(map(row.text, COLUMNS))
        if not (named or readings or row.text("qp")):  # a template's unused line
            continue
        if draft is None or named not in ("", draft.name):  # an empty name is the name above
            name = row.read("golfer", values.name) or "a golfer with no name"
            draft = drafts.get(fold(name)) or drafts.setdefault(fold(name), _Draft(name, row))
            if len(drafts) > limits.GOLFERS:
                raise InputError(Fault(f"the set is over the limit of {limits.GOLFERS:,} golfers", table.file))
        if readings or row.text("roll"):
            _read_line(row, draft)
        elif row.text("qp"):  # a row with only the name and rating
            draft.qp, draft.rated = row.read("qp", values.whole, 0, limits.RATING), True


def _card(draft: _Draft) -> GolferCard | None:
    if not draft.rated:
        draft.first.fault(f"{draft.name} has no QP rating", "qp")
    if missing := [roll for roll in ROLLS if roll not in draft.rows]:
        draft.first.fault(f"{draft.name}'s card is missing roll {listed(missing)}", "roll")
    if draft.qp is None or len(draft.lines) < len(ROLLS):
        return None
    *columns, letters = zip(*(draft.lines[roll] for roll in ROLLS))
    return GolferCard(draft.name, draft.qp, tuple(columns), letters, draft.marked)


def _set_of(name: str, drafts: dict[str, _Draft]) -> Golfers:
    return Golfers(name, tuple(filter(None, map(_card, drafts.values()))))


def _card_sheets(path: Path) -> list[Sheet]:
    """The sheets of a file that are meant as golfer cards, or else the first, to say what it lacks."""
    sheets = read_sheets(path)
    return [sheet for sheet in sheets if holds(sheet, GOLFER_CARDS)] or sheets[:1]


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in table_files(path):  # a calibrated course keeps its golfers beside its own tables
        notes = file.suffix.lower() == ".txt" and not holds(read_sheets(file)[0], GOLFER_CARDS)
        if header_key(file.stem) not in COURSE_TABLES and not notes:
            yield file


def read_golfers(source: PathLike, faults: list[Fault]) -> Golfers:
    """The sound cards of a set. What is wrong with the others goes to `faults`."""
    name, path = locate("golfers", source)
    drafts: dict[str, _Draft] = {}

    def read(sheet: Sheet) -> None:
        _read_lines(read_table(sheet, GOLFER_CARDS, faults=faults), drafts)

    files = list(_files(path))
    if not files:
        raise InputError(Fault("the folder holds no golfer cards", str(path)))
    for file in files:
        for sheet in gathered(faults, partial(_card_sheets, file)) or []:
            gathered(faults, partial(read, sheet))
    if len(drafts) > limits.GOLFERS:
        raise InputError(*faults[::-1])
    if not drafts and not faults:
        faults.append(Fault("no golfer has been filled in", str(path)))
    return _set_of(name, drafts)


def golfers_from_table(name: str, table: Table) -> Golfers:
    drafts: dict[str, _Draft] = {}
    _read_lines(table, drafts)
    return _set_of(name, drafts)


def load_golfers(golfers: GolfersLike = DEFAULT_GOLFERS) -> Golfers:
    """Read a shipped set by name, or a file or folder of golfer cards."""
    if isinstance(golfers, Golfers):
        return golfers
    faults: list[Fault] = []
    cards = read_golfers(golfers, faults)
    raise_any(faults)
    return cards


def golfers_grid(golfers: Golfers) -> Grid:
    any_marked = any(card.marked for card in golfers)
    grid: Grid = [[*GOLFER_CARDS.required, *["scale"] * any_marked]]
    for card in golfers:
        mark = [MARK if card.marked else ""] * any_marked
        grid += [[card.name, card.qp, *line, *mark] for line in card.lines()]
    return grid
