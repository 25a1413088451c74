"""The one plain table that every layout becomes: rows whose cells are read by our names for their columns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from quickplay_sim.domain.errors import Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Origin
from quickplay_sim.domain.typed import is_nothing
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.layouts.plain import Entry, Line
from quickplay_sim.files.reading.log import Account, Log
from quickplay_sim.files.reading.sheets import Sheet
from quickplay_sim.files.reading.workbooks.cells import broken_cause, column_letters, is_broken

T = TypeVar("T")


@dataclass(slots=True)
class Row:
    table: "Table"
    number: int
    cells: tuple[str, ...]
    line: Line | None = None  # where its cells stood, if the table was reshaped
    carried: tuple[str, ...] = ()  # columns that were blank, and now hold the text above

    @property
    def numbers(self) -> tuple[int, ...]:
        """Of the file's rows that it stands on."""
        return self.line.rows if self.line else (self.number,)

    @property
    def leaving_out(self) -> list[Pick]:
        """What would leave it out. A round that is a column of the file has no row of its own."""
        if self.table.account.column_noun == "row":
            return [Pick("where", "golfer!", self.text("golfer"))]
        return leaving_out_rows(self.numbers)

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def text(self, column: str) -> str:
        place = self.table.places.get(column)  # as `at`, without a call: a set of golfers asks 100,000 times
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def entry(self, column: str) -> Entry:
        place = self.table.places.get(column)
        if place is None:
            return Entry("", self.number)
        if self.line is None:
            return Entry(self.at(place), self.number, place)
        stood = self.line.entries[place]
        return Entry(self.at(place), stood.row or self.number, stood.column)

    def seen_from(self, other: "Row") -> str:
        """How a fault in another row names this one."""
        return f"row {self.number}" + ("" if self.table is other.table else f" of {self.table.file}")

    def fill(self, column: str, text: str) -> None:
        place = self.table.places[column]
        cells = [*self.cells, *[""] * (place + 1 - len(self.cells))]
        cells[place] = text
        self.cells = tuple(cells)

    def read(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        """A cell's value; or None, with the fault noted."""
        if not (text := self.text(column)):
            self.fault("the cell is empty", column)
        elif is_broken(text) and not self.table.sheet.exact:
            self.fault(broken_cause(text), column)
        else:
            try:
                return parse(text, *bounds)
            except InputError as error:
                self.fault(error.cause, column)
        return None

    def read_optional(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        return None if is_nothing(self.text(column)) else self.read(column, parse, *bounds)

    def words(self, column: str) -> str:
        """Any text or none, but not a spreadsheet's error."""
        return (self.read(column, str) or "") if self.text(column) else ""

    def fault(self, cause: str, column: str | None = None, way_out: Sequence[Pick] = ()) -> None:
        if column in self.carried and is_broken(self.text(column)):
            return  # it has been reported where it stands
        stood = self.entry(column or "")
        if self.table.rows_may_go and not way_out:
            way_out = self.leaving_out
        cell = None if stood.column is None else f"{column_letters(stood.column)}{stood.row}"
        fault = replace(self.table.origin.fault(cause, stood.row), column=column, cell=cell, way_out=tuple(way_out))
        self.table.log.faults.add(fault, len(self.table.rows))

    def leave_out(self, cause: str) -> None:
        account = self.table.account
        for number in self.numbers:
            account.rows.discard(number)
            account.left_out[number] = cause


@dataclass
class Table:
    form: Form
    sheet: Sheet
    log: Log  # shared by the tables that are read together
    account: Account
    number: int  # of the header's row
    header: tuple[str, ...]
    places: dict[str, int]  # by our column
    rows: list[Row] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)  # rows that describe the holes, such as Par
    sums: list[Row] = field(default_factory=list)  # rows that add up the others
    named_in: "Table | None" = None  # the table that has the file's own header, if this one was made from it
    rows_may_go: bool = False  # a faulty row can be left out, and the fault says how

    @property
    def file(self) -> str:
        return self.sheet.file

    @property
    def origin(self) -> Origin:
        return Origin(self.file, Path(self.file).name, self.sheet.labels or {})

    def has(self, column: str) -> bool:
        return column in self.places

    def title(self, column: str) -> str:
        """The file's own heading for one of our columns."""
        named_in = self.named_in if self.named_in and self.named_in.has(column) else self
        return named_in.header[named_in.places[column]] or column

    @property
    def other_places(self) -> list[int]:
        """Of the columns that have a heading, are not used, and were not left out on purpose."""
        return [place for place in self.account.ignored if self.header[place] and place not in self.account.unwanted]

    def use(self, place: int, column: str) -> None:
        self.places[column] = place
        self.account.used[place] = column

    def ignore(self, column: str, why: str = "") -> None:
        """A column that is headed like one of ours, and turns out to be something else."""
        for table in filter(None, (self, self.named_in)):
            place = table.places.pop(column, None)
            if place is not None and table.named_in is None:
                del self.account.used[place]
                self.account.why_ignored[place] = why

    def values(self, column: str) -> list[str]:
        """The different texts in a column, in order."""
        return list(filter(None, dict.fromkeys(row.text(column) for row in self.rows))) if self.has(column) else []

    def keep(self, wanted: Callable[[Row], bool], cause: str) -> None:
        rows, self.rows = self.rows, []
        for row in rows:
            if wanted(row):
                self.rows.append(row)
            else:
                row.leave_out(cause)

    def carry_down(self, column: str, rows: Iterable[Row] | None = None) -> None:
        """An empty cell is the one above."""
        above = ""
        for row in (self.rows if rows is None else rows) if self.has(column) else ():
            if text := row.text(column):
                above = text
            elif above:
                row.fill(column, above)
                row.carried += (column,)

    def reshaped(self, form: Form, header: Sequence[str], lines: Iterable[Line], layout: str) -> "Table":
        """The same data in another shape, under our own headings."""
        places = {column: place for place, column in enumerate(header)}
        table = Table(form, self.sheet, self.log, self.account, self.number, tuple(header), places, named_in=self)
        table.rows = [Row(table, line.rows[0], line.texts, line) for line in lines]
        self.account.layout = layout
        return table

    def fault(self, cause: str, way_out: Sequence[Pick] = ()) -> None:
        self.log.faults.add(Fault(cause, self.file, way_out=tuple(way_out)))

    def refusal(self, cause: str, way_out: Sequence[Pick] = (), row: int | None = None) -> InputError:
        """For a fault after which the table cannot be read."""
        return InputError(Fault(cause, self.file, row, way_out=tuple(way_out)))

    def remark(self, code: Code, **data: object) -> None:
        self.log.remark(code, file=self.file, **data)
