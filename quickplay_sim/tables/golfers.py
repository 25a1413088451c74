"""Golfer cards, from and to tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, InputError, raise_any
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.tables.course import COURSE_TABLES
from quickplay_sim.tables.frames import frame_sheet
from quickplay_sim.tables.reader import Form, Row, Table, gathered, header_key, holds, read_table
from quickplay_sim.tables.sheets import Sheet, read_sheets, table_files
from quickplay_sim.tables.shipped import locate
from quickplay_sim.tables.sources import path_of
from quickplay_sim.tables.writing import Grid

GOLFER_CARDS = Form("golfer cards", ("golfer", "qp", "roll", *COLUMNS), ("scale",))
MARK = "quickplay-sim"  # in the scale column of cards that we build
FROM_FRAME = "golfers from a frame"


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
    roll = typed.whole(re.sub(r"(?<=^[1-6])[- ](?=[1-6]$)", "", text), 11, 66)
    if roll not in ROLLS:
        raise InputError(f"{quoted(text)} is not a roll: each digit is a die, from 1 to 6")
    return roll


@lru_cache(maxsize=4096)
def _iron_reading(text: str) -> tuple[int, str]:
    match = re.fullmatch(r"([0-9]+) ?([^\W\d_]+)", text)
    if not match:
        return typed.whole(text, 0, limits.READING), ""
    if match[2].lower() not in ("p", "t", "r", "m", "s", "d"):
        raise InputError(f"{quoted(text)} has an unknown letter: an I reading may end in p, t, r, m, s or d")
    return typed.whole(match[1], 0, limits.READING), match[2].lower()


def _read_line(row: Row, draft: _Draft) -> None:
    draft.marked |= row.text("scale").lower() == MARK
    if row.text("qp"):
        draft.rated = True
        qp = row.read("qp", typed.whole, 0, limits.RATING)
        if None not in (qp, draft.qp) and qp != draft.qp:
            row.fault(f"{draft.name} is rated {qp} here and {draft.qp} above", "qp")
        elif qp is not None:
            draft.qp = qp
    roll = row.read("roll", _roll)
    wood = row.read("W", typed.whole, 0, limits.READING)
    iron = row.read("I", _iron_reading)
    putt = row.read("P", typed.whole, 0, limits.READING)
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
            name = row.read("golfer", typed.name) or "a golfer with no name"
            draft = drafts.get(fold(name)) or drafts.setdefault(fold(name), _Draft(name, row))
            if len(drafts) > limits.GOLFERS:
                raise InputError(Fault(f"the set is over the limit of {limits.GOLFERS:,} golfers", table.file))
        if readings or row.text("roll"):
            _read_line(row, draft)
        elif row.text("qp"):  # a row with only the name and rating
            draft.qp, draft.rated = row.read("qp", typed.whole, 0, limits.RATING), True


def _card(draft: _Draft) -> GolferCard | None:
    if not draft.rated:
        draft.first.fault(f"{draft.name} has no QP rating", "qp")
    if missing := [roll for roll in ROLLS if roll not in draft.rows]:
        draft.first.fault(f"{draft.name}'s card is missing roll {listed(missing)}", "roll")
    if draft.qp is None or len(draft.lines) < len(ROLLS):
        return None
    *columns, letters = zip(*(draft.lines[roll] for roll in ROLLS))
    return GolferCard(draft.name, draft.qp, tuple(columns), letters, draft.marked)


def _card_sheets(sheets: list[Sheet]) -> list[Sheet]:
    """Those that are meant as golfer cards, or else the first, to say what it lacks."""
    return [sheet for sheet in sheets if holds(sheet, GOLFER_CARDS)] or sheets[:1]


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in table_files(path):  # a calibrated course keeps its golfers beside its own tables
        notes = file.suffix.lower() == ".txt" and not holds(read_sheets(file)[0], GOLFER_CARDS)
        if header_key(file.stem) not in COURSE_TABLES and not notes:
            yield file


def _sheets(source: Path | list[Sheet], faults: list[Fault]) -> Iterator[Sheet]:
    if isinstance(source, list):
        yield from _card_sheets(source)
        return
    files = list(_files(source))
    if not files:
        raise InputError(Fault("the folder holds no golfer cards", str(source)))
    for file in files:
        yield from _card_sheets(gathered(faults, partial(read_sheets, file)) or [])


def golfers_source(source: object) -> tuple[str, Path | list[Sheet]]:
    """A name for the set, and where it is: from a shipped name, a path, a frame, or a workbook's frames by title."""
    if given.is_frame(source):
        source = {"golfers": source}
    if isinstance(source, Mapping) and source and all(map(given.is_frame, source.values())):
        return FROM_FRAME, [frame_sheet(frame, str(title)) for title, frame in source.items()]
    path_of("the golfers", source, "a shipped name, a path, a set of Golfers or a pandas DataFrame")
    return locate("golfers", source)


def sound_golfers(name: str, source: Path | list[Sheet], faults: list[Fault]) -> Golfers | None:
    """The sound cards of a set, if it has any. What is wrong with the others goes to `faults`."""
    drafts: dict[str, _Draft] = {}

    def read(sheet: Sheet) -> None:
        _read_lines(read_table(sheet, GOLFER_CARDS, faults=faults), drafts)

    for sheet in _sheets(source, faults):
        gathered(faults, partial(read, sheet))
    if len(drafts) > limits.GOLFERS:
        raise InputError(*faults[::-1])
    if not drafts and not faults:
        faults.append(
            Fault("no golfer has been filled in", source[0].file if isinstance(source, list) else str(source))
        )
    cards = tuple(filter(None, map(_card, drafts.values())))
    return Golfers(name, cards) if cards else None


def read_golfers(name: str, source: Path | list[Sheet]) -> Golfers:
    faults: list[Fault] = []
    golfers = sound_golfers(name, source, faults)
    raise_any(faults)
    assert golfers is not None
    return golfers


def golfers_grid(golfers: Golfers) -> Grid:
    grid: Grid = [[*GOLFER_CARDS.required, "scale"]]
    for card in golfers:
        grid += [[card.name, card.qp, *line, MARK if card.marked else ""] for line in card.lines()]
    if any(card.marked for card in golfers):
        return grid
    return [row[:-1] for row in grid]
