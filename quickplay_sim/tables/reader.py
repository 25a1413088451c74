"""The one table reader: it finds the header, names the columns and gathers every fault."""

import contextlib
import difflib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.records import Origin
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.domain.typed import is_nothing
from quickplay_sim.tables.sheets import Sheet, read_sheets

T = TypeVar("T")
HEADER_WITHIN = 50  # rows
MOST_FAULTS = 10_000

_ALIASES = {
    "player": "golfer",
    "golfername": "golfer",
    "playername": "golfer",
    "qprating": "qp",
    "readings": "reading",
    "yardage": "yards",
    "yds": "yards",
    "holeno": "hole",
    "holenumber": "hole",
    "rollchances": "rollchances16",
    "doublebogeys": "doubles",
    "tot": "total",
}


@lru_cache(maxsize=4096)
def header_key(title: str) -> str:
    key = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", title).casefold())
    if hole := re.fullmatch(r"(?:h|hole)?([0-9]{1,4})", key):
        return f"h{int(hole[1])}"
    return _ALIASES.get(key, key)


@dataclass(frozen=True)
class Form:
    """A kind of table."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def missing(self, header: Iterable[str]) -> list[str]:
        keys = set(map(header_key, header))
        return [column for column in self.required if header_key(column) not in keys]


@dataclass(slots=True)
class Row:
    table: "Table"
    number: int
    cells: tuple[str, ...]

    def text(self, column: str) -> str:
        place = self.table.places.get(header_key(column))
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def read(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        """A cell's value; or None, with the fault noted."""
        if not (text := self.text(column)):
            self.fault("the cell is empty", column)
            return None
        try:
            return parse(text, *bounds)
        except InputError as error:
            self.fault(error.cause, column)
            return None

    def read_optional(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        return None if is_nothing(self.text(column)) else self.read(column, parse, *bounds)

    def fault(self, cause: str, column: str | None = None) -> None:
        place = self.table.places.get(header_key(column or ""))
        cell = None if place is None else f"{column_letters(place)}{self.number}"
        self.table.note(replace(self.table.origin.fault(cause, self.number), column=column, cell=cell))


@dataclass
class Table:
    form: Form
    sheet: Sheet
    header: tuple[str, ...]
    faults: list[Fault]  # shared by the tables that are read together
    places: dict[str, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.sheet.file

    @property
    def origin(self) -> Origin:
        return Origin(self.file, Path(self.file).name, self.sheet.labels or {})

    def has(self, column: str) -> bool:
        return header_key(column) in self.places

    @property
    def other_columns(self) -> list[str]:
        known = set(map(header_key, self.form.required + self.form.optional))
        return [self.header[place] for key, place in self.places.items() if key not in known]

    def note(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) >= MOST_FAULTS:
            raise InputError(*self.faults, Fault(f"reading stopped after {MOST_FAULTS:,} faults", self.file))

    def fault(self, cause: str) -> None:
        self.note(Fault(cause, self.file))


def column_letters(place: int) -> str:
    return ("" if place < 26 else column_letters(place // 26 - 1)) + chr(65 + place % 26)


@dataclass(frozen=True)
class _Header:
    sheet: Sheet
    form: Form
    separator: str
    number: int
    cells: tuple[str, ...]
    missing: list[str]

    @property
    def found(self) -> int:
        return len(self.form.required) - len(self.missing)


def _best_header(sheet: Sheet, forms: Sequence[Form]) -> _Header | None:
    """The first row that has all of a form's columns, or else the row that has most."""
    best = None
    for separator in sheet.separators:
        with contextlib.suppress(InputError):  # the wrong separator can unbalance the quotes
            for number, cells in itertools.islice(sheet.rows(separator), HEADER_WITHIN):
                for form in forms:
                    header = _Header(sheet, form, separator, number, cells, form.missing(cells))
                    if not header.missing:
                        return header
                    if best is None or header.found > best.found:
                        best = header
    return best


def holds(sheet: Sheet, form: Form) -> bool:
    """Whether a sheet is meant as this kind of table: it has over half of its columns."""
    header = _best_header(sheet, [form])
    return header is not None and header.found > len(header.missing)


def _only_header(sheets: Sequence[Sheet], forms: Sequence[Form]) -> _Header | None:
    """The header of the one sheet that holds such a table, or else the nearest to one."""
    headers = [header for sheet in sheets if (header := _best_header(sheet, forms))]
    whole = [header for header in headers if not header.missing]
    if len(whole) > 1:
        cause = f"sheet {whole[1].sheet.title} also holds {whole[1].form.name}: put them on one sheet, or keep one"
        raise InputError(Fault(cause, whole[0].sheet.file))
    return whole[0] if whole else max(headers, key=lambda header: header.found, default=None)


def read_table(source: Path | Sheet, *forms: Form, faults: list[Fault] | None = None, title: str = "") -> Table:
    """The table of one of these forms, from the sheet of this `title` if there is one.

    Faults in its rows are gathered; any other is raised.
    """
    sheets = [source] if isinstance(source, Sheet) else read_sheets(source)
    header = _only_header([sheet for sheet in sheets if title and header_key(sheet.title) == title] or sheets, forms)
    if header is None:
        is_frame = isinstance(source, Sheet) and source.labels is not None
        cause = "it has no columns" if is_frame else "the file is empty"
        raise InputError(Fault(cause, source.file if isinstance(source, Sheet) else str(source)))
    file, form = header.sheet.file, header.form
    if header.missing:
        needs = "; ".join(f"a table of {each.name} needs {', '.join(each.required)}" for each in forms)
        cause = f"no column {listed(header.missing)} in {quoted(', '.join(header.cells))}: {needs}"
        raise InputError(Fault(cause, file, header.number))

    table = Table(form, header.sheet, header.cells, [] if faults is None else faults)
    _name_columns(table, header.number)
    keys = list(map(header_key, header.cells))
    for number, cells in header.sheet.rows(header.separator):
        repeated = header_key(cells[0]) == keys[0] and list(map(header_key, cells)) == keys
        if number <= header.number or repeated:
            continue
        row = Row(table, number, cells)
        if beyond := next(filter(None, cells[len(keys) :]), None):
            row.fault(f"{quoted(beyond)} lies beyond the last column: put a cell that holds a comma in quotes")
        table.rows.append(row)
    if table.rows and header_key(next(filter(None, table.rows[-1].cells))) in ("total", "totals", "grandtotal"):
        table.rows.pop()  # a spreadsheet's sum of the columns
    if not table.rows:
        raise InputError(Fault("the table is empty: it has a header and no rows", file, header.number))
    return table


def _name_columns(table: Table, number: int) -> None:
    known = {header_key(column): column for column in table.form.required + table.form.optional}
    for place, title in enumerate(table.header):
        key = header_key(title)
        if key in table.places and (key in known or re.fullmatch(r"h\d+", key)):
            raise InputError(Fault(f"two columns are headed {quoted(title)}", table.file, number))
        if key:
            table.places.setdefault(key, place)
    absent = [key for key in known if key not in table.places]
    for title in table.other_columns:  # a mistyped optional column would pass for an absent one
        if close := difflib.get_close_matches(header_key(title), absent, n=1, cutoff=0.88):
            cause = f"{quoted(title)} is close to {quoted(known[close[0]])}: head it so, or as something else"
            table.note(Fault(cause, table.file, number))


def gathered(faults: list[Fault], read: Callable[[], T]) -> T | None:
    """Read on past a fault that ends one table, so that the others' faults are found too."""
    try:
        return read()
    except InputError as error:
        known = set(faults)
        faults.extend(fault for fault in error.faults if fault not in known)
        return None
