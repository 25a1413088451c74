"""Reading golfer cards."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.handicaps import parse_index
from quickplay_sim.domain.mixing import mixed
from quickplay_sim.domain.text import fold, grouped, listed, quoted
from quickplay_sim.files.reading.course_tables import is_course_table, is_ours_beside, is_shots_table
from quickplay_sim.files.reading.finding import FoundTable, find_table
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.frames import frame_sheet
from quickplay_sim.files.reading.layouts.blocks import CARD_HEADINGS
from quickplay_sim.files.reading.layouts.golfer_blocks import CAPTION_HEADINGS, reshape_golfer_blocks
from quickplay_sim.files.reading.layouts.hole_blocks import hole_in_title
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS
from quickplay_sim.files.reading.reader import find_tables, table_of
from quickplay_sim.files.reading.sheets import Sheet, is_folder, read_sheets, table_files
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.shipped import locate
from quickplay_sim.files.sources import path_of

GOLFER_CARDS = Form(
    "golfer cards",
    required=("golfer", "qp", "roll", *COLUMNS),
    optional=("scale",),
    extra=("handicap",),
    headings={**CAPTION_HEADINGS, "roll": "rolls dice(roll)?", **CARD_HEADINGS},
    layouts={"a block a golfer": reshape_golfer_blocks},
)
MARK = "quickplay-sim"  # in the scale column of cards that we build
FROM_FRAME = "golfers from a frame"
_ROLL = r"[1-6][- ]?[1-6]"
_ROLL_RANGE = re.compile(rf"({_ROLL}) ?(?:[-\u2010-\u2015\u2212]{{1,2}}|to|\.\.\.?|…) ?({_ROLL})", re.I)


@lru_cache(maxsize=1024)
def _rolls(text: str) -> tuple[int, ...]:
    """Parse one roll, as `13` or `1-3`, or all those in a range, as `11-23`."""
    if ends := _ROLL_RANGE.fullmatch(text):
        text = " to ".join(re.sub(r"\D", "", end) for end in ends.groups())
    elif re.fullmatch(_ROLL, text):
        text = text[0] + text[-1]
    first, last = typed.span(text, ROLLS[0], ROLLS[-1])
    if first not in ROLLS or last not in ROLLS:
        raise InputError(f"{quoted(text)} is not a roll: each digit is a die, from 1 to 6")
    return tuple(roll for roll in ROLLS if first <= roll <= last)


@lru_cache(maxsize=4096)
def parse_iron_reading(text: str) -> tuple[int, str]:
    match = re.fullmatch(r"([0-9]+) ?([^\W\d_]+)", text)
    if not match:
        return typed.whole(text, 0, limits.READING), ""
    if match[2].lower() not in ("p", "t", "r", "m", "s", "d"):
        raise InputError(f"{quoted(text)} has an unknown letter: an I reading may end in p, t, r, m, s or d")
    return typed.whole(match[1], 0, limits.READING), match[2].lower()


@dataclass(eq=False)
class _Draft:
    """A draft gathers one golfer's card as its rows are read."""

    name: str
    first_row: Row
    earlier: "_Draft | None" = None  # a whole card of this name, in another file
    file: Path | None = None  # the latest that added to it
    handicap: float | None = None
    qp: int | None = None
    qp_text: str = ""  # most tables repeat it on every row, and it is parsed once
    has_rating: bool = False  # even a faulty one
    marked: bool = False
    rows: dict[int, Row] = field(default_factory=dict)  # by roll
    lines: dict[int, tuple[int, int, int, str]] = field(default_factory=dict)  # W, I, P and the letter, by roll

    def add_line(self, row: Row) -> None:
        self.marked |= row.text("scale").lower() == MARK
        if row.text("qp") not in ("", self.qp_text):
            self.has_rating = True
            qp = row.read("qp", typed.whole, 0, limits.RATING)
            if None not in (qp, self.qp) and qp != self.qp:
                row.fault(f"{self.name} is rated {qp} here and {self.qp} above", "qp")
            elif qp is not None:
                self.qp = qp
                self.qp_text = row.text("qp")
        rolls = row.read("roll", _rolls) or ()
        wood = row.read("W", typed.whole, 0, limits.READING)
        iron = row.read("I", parse_iron_reading)
        putt = row.read("P", typed.whole, 0, limits.READING)
        if repeated := [roll for roll in rolls if self.rows.setdefault(roll, row) is not row]:
            other = self.rows[repeated[0]].named_from(row)
            row.fault(f"roll {listed(repeated)} is repeated for {self.name}: it is also in {other}", "roll")
        elif wood is not None and iron is not None and putt is not None:
            for roll in rolls:
                self.lines[roll] = wood, iron[0], putt, iron[1]

    def card(self) -> GolferCard | None:
        if self.qp is None or len(self.lines) < len(ROLLS):
            return None
        *columns, letters = zip(*(self.lines[roll] for roll in ROLLS))
        return GolferCard(self.name, self.qp, tuple(columns), letters, self.marked, self.handicap)


class _Drafts:
    """These are a set's drafts. A card may run on into another file. Once it is whole, a namesake's begins there."""

    def __init__(self) -> None:
        self._all: list[_Draft] = []
        self._latest: dict[str, _Draft] = {}  # by name

    def draft_for(self, name: str, row: Row) -> _Draft:
        file = row.table.sheet.path
        draft = self._latest.get(fold(name))
        if draft is None or (draft.file != file and len(draft.rows) == len(ROLLS)):
            draft = _Draft(name, row, earlier=draft)
            self._all.append(draft)
            self._latest[fold(name)] = draft
        if len(self._latest) > limits.GOLFERS:
            raise row.table.refusal(f"the set is over the limit of {limits.GOLFERS:,} golfers")
        draft.file = file
        return draft

    def finished(self) -> list[_Draft]:
        """Return the drafts. One with no rolls is no namesake, and only rates the card before it."""
        drafts = []
        for draft in self._all:
            if draft.rows or draft.earlier is None:
                drafts.append(draft)
                continue
            if draft.has_rating:
                draft.earlier.qp = draft.qp
                draft.earlier.has_rating = True
            if draft.handicap is not None:
                draft.earlier.handicap = draft.handicap
        return drafts


def _read_handicaps(table: Table, rows: Iterable[tuple[_Draft, Row]]) -> None:
    """Give the cards their handicaps. A column that is not one index a golfer may be anything, and is not used."""
    found: dict[_Draft, float] = {}
    for draft, row in rows:
        text = row.text("handicap")
        if typed.is_nothing(text):
            continue
        index = typed.parsed_or_none(parse_index, text)
        place = f"{quoted(text)} in row {row.cell('handicap').row}"
        if index is None:
            table.ignore("handicap", f"{place} is not an index from +10 to 54")
            return
        if found.setdefault(draft, index if draft.handicap is None else draft.handicap) != index:
            table.ignore("handicap", f"{place} is a second one for {draft.name}")
            return
    for draft, index in found.items():
        draft.handicap = index


def _read_rows(table: Table, drafts: _Drafts) -> None:
    draft = None
    with_handicaps = []
    has_handicaps = table.has("handicap")
    for row in table.rows:
        has_readings = any(map(row.text, COLUMNS))
        if not (has_readings or row.text("golfer") or row.text("qp")):  # a template's unused line
            continue
        if draft is None or row.text("golfer") not in ("", draft.name):  # an empty name is the name above
            name = row.read("golfer", typed.name) or "a golfer with no name"
            draft = drafts.draft_for(name, row)
        if has_handicaps:
            with_handicaps.append((draft, row))
        if has_readings or row.text("roll"):
            draft.add_line(row)
        elif row.text("qp"):  # a row with only the name and rating
            draft.qp = row.read("qp", typed.whole, 0, limits.RATING)
            draft.qp_text = ""
            draft.has_rating = True
    _read_handicaps(table, with_handicaps)


def _check_complete(drafts: Collection[_Draft]) -> None:
    """Log missing ratings and rolls. Where many cards lack the same thing, it is one fault."""
    lacking: dict[tuple[str, str], list[_Draft]] = defaultdict(list)
    for draft in drafts:
        if not draft.has_rating:
            lacking[" has no QP rating", "qp"].append(draft)
        if missing := [roll for roll in ROLLS if roll not in draft.rows]:
            lacking[f"'s card is missing roll {listed(missing)}", "roll"].append(draft)
    for (cause, column), (first, *others) in lacking.items():
        likewise = f", and likewise for {listed((each.name for each in others), 6)}" if others else ""
        first.first_row.fault(f"{first.name}{cause}{likewise}", column)


def _is_for_a_course(title: str) -> bool:
    """Return whether a title names one of a course's tables, beside which it may keep its golfers."""
    return is_course_table(title) or (title.lower().startswith("hole") and hole_in_title(title) is not None)


def cards_in(sheet: Sheet) -> FoundTable | None:
    """Return a sheet's table if it is meant as golfer cards, though a column or two may be wrong."""
    found = find_table(sheet, [GOLFER_CARDS])
    if found is None or not found.is_meant or (found.layout and _is_for_a_course(sheet.title)):
        return None
    has_only_rolls = found.missing and all(sum(map(bool, cells)) == 1 for cells in found.rows_below())
    return None if has_only_rolls else found


def names_in(found: FoundTable) -> list[str]:
    """Return the names of the golfers on a sheet, whatever is wrong with their cards."""
    log = Log()
    table = log.faults.gather(table_of, found, log)
    return table.values("golfer") if table else []


def _among_sheets(sheets: list[Sheet], log: Log) -> list[FoundTable]:
    """Return the sheets' tables of cards. A hidden sheet counts only if no other has cards."""
    found = list(filter(None, map(cards_in, sheets)))
    found = [each for each in found if not each.sheet.hidden] or found
    used = {each.sheet.title for each in found}
    for sheet in sheets:
        is_expected = is_ours_beside(sheet.title) or _is_for_a_course(sheet.title) or is_shots_table(sheet)
        if used and sheet.title not in used and not is_expected:
            log.skip(sheet)
    return found


def _in_file(sheets: list[Sheet], log: Log) -> list[FoundTable]:
    """Return a file's tables of cards, or refuse it by what its first sheet lacks."""
    return _among_sheets(sheets, log) or find_tables(sheets[0], [GOLFER_CARDS], log, NO_PICKS)


def _in_folder(folder: Path, log: Log) -> Iterator[FoundTable]:
    files = [file for file in table_files(folder) if not (_is_for_a_course(file.stem) or is_shots_table(file))]
    if not files:
        raise InputError(Fault("the folder holds no golfer cards", str(folder)))
    others = []
    for file in files:
        if sheets := log.faults.gather(read_sheets, file):
            found = _among_sheets(sheets, log)
            yield from found
            if not found:
                others.append(file)
    if len(others) == len(files):
        yield from _in_file(read_sheets(files[0]), log)
    for file in others:
        if not is_ours_beside(file.stem):
            log.skip(file, "no golfer cards")


def _card_tables(source: Path | list[Sheet], log: Log) -> Iterable[FoundTable]:
    if isinstance(source, list):
        return _in_file(source, log)
    return _in_folder(source, log) if is_folder(source) else _in_file(read_sheets(source), log)


def golfers_source(source: object) -> tuple[str, Path | list[Sheet]]:
    """Return a set's name and where it is, from a shipped name, a path, a frame, or a workbook's frames by title."""
    if given.is_frame(source):
        source = {"golfers": source}
    if isinstance(source, Mapping) and source and all(map(given.is_frame, source.values())):
        return FROM_FRAME, [frame_sheet(frame, str(title)) for title, frame in source.items()]
    path_of("the golfers", source, "a shipped name, a path, a set of Golfers or a pandas DataFrame")
    return locate("golfers", source)


def sound_golfers(name: str, source: Path | list[Sheet], log: Log) -> Golfers | None:
    """Return the sound cards of a set, if it has any. What is wrong with the others goes to the log."""
    gathered = _Drafts()
    earlier_faults = len(log.faults)
    for found in _card_tables(source, log):
        if table := log.faults.gather(table_of, found, log):
            _read_rows(table, gathered)
    drafts = gathered.finished()
    if not drafts and len(log.faults) == earlier_faults:
        file = source[0].file if isinstance(source, list) else str(source)
        log.faults.add(Fault("no golfer has been filled in", file))
    _check_complete(drafts)
    sets = []
    for path, some in grouped(drafts, lambda draft: draft.first_row.table.sheet.path).items():
        if cards := tuple(filter(None, map(_Draft.card, some))):
            sets.append(Golfers(str(path), cards))
    together = log.faults.gather(mixed, sets) if sets else None
    return Golfers(name, together.cards) if together else None


def read_golfers(name: str, source: Path | list[Sheet], log: Log) -> Golfers:
    golfers = sound_golfers(name, source, log)
    log.faults.raise_any()
    assert golfers is not None
    return golfers
