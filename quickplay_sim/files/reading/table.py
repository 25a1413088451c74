"""The plain table that every layout becomes, whose cells are read by our names for their columns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import Advice, Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Origin
from quickplay_sim.files.reading.forms import NAME_PARTS, Form, header_key
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, SheetCell
from quickplay_sim.files.reading.log import Account, Log
from quickplay_sim.files.reading.sheets import Sheet
from quickplay_sim.files.reading.workbooks.cells import broken_cause, column_letters, is_broken

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Row:
    table: "Table"
    number: int
    cells: tuple[str, ...]
    record: Record | None = None  # where its cells stood, if the table was reshaped
    carried: tuple[str, ...] = ()  # columns that were blank, and now hold the text above

    @property
    def numbers(self) -> list[int]:
        """A reshaped row may have been read from several rows of the file."""
        return self.record.rows if self.record else [self.number]

    def leaving_out(self) -> list[Pick]:
        """Return the picks that would leave this row out. A round that is a column of the file goes by its golfer."""
        if self.table.account.is_transposed:
            return [Pick("where", "golfer!", self.text("golfer"))]
        return leaving_out_rows(self.numbers)

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def text(self, column: str) -> str:
        index = self.table.indexes.get(column)  # `at` is not called, since a set of golfers comes here 100,000 times
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def texts(self, columns: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.text, columns))

    def cell(self, column: str) -> SheetCell:
        index = self.table.indexes.get(column)
        if index is None:
            return SheetCell("", self.number)
        if self.record is None:
            return SheetCell(self.at(index), self.number, index)
        source = self.record.cells.get(self.table.header[index], BLANK)
        return SheetCell(self.at(index), source.row or self.number, source.column)

    def named_from(self, other: "Row") -> str:
        """Return this row's name, as a fault in the other row should give it."""
        return f"row {self.number}" if self.table is other.table else f"row {self.number} of {self.table.sheet.file}"

    def fill(self, column: str, text: str) -> None:
        index = self.table.indexes[column]
        cells = [*self.cells, *[""] * (index + 1 - len(self.cells))]
        cells[index] = text
        self.cells = tuple(cells)

    def read(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        """Return a cell's value, or log a fault and return None."""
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
        return None if typed.is_nothing(self.text(column)) else self.read(column, parse, *bounds)

    def read_unless_blank(self, column: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        """Read a cell if it has any text. Unlike `read_optional`, pass a dash or `n/a` on to `parse`."""
        return self.read(column, parse, *bounds) if self.text(column) else None

    def read_text(self, column: str) -> str:
        """Return a cell's text, which may be empty. A spreadsheet's error is a fault."""
        text = self.text(column)
        return (self.read(column, str) or "") if text and is_broken(text) else text

    def whole(self, column: str) -> int | None:
        """Return a cell's whole number if it holds one, and log no fault if it does not."""
        return typed.parsed_or_none(typed.whole, self.text(column), 0, 10**6)

    def marks_withdrawal(self) -> bool:
        return any(map(typed.is_withdrawal, self.cells))

    def fault(
        self, cause: str, column: str | None = None, way_out: Sequence[Pick] = (), golfer: str | None = None
    ) -> None:
        if column in self.carried and is_broken(self.text(column)):
            return  # it has been reported where it stands
        if self.table.rows_may_go and not way_out:
            way_out = self.leaving_out()
        cell = self.cell(column or "")
        name = f"{column_letters(cell.column)}{cell.row}" if cell.column >= 0 else None
        fault = self.table.origin.fault(cause, cell.row)
        fault = replace(fault, column=column, cell=name, way_out=tuple(way_out), golfer=golfer)
        self.table.log.faults.add(fault, len(self.table.rows))

    def leave_out(self, cause: str) -> None:
        for number in self.numbers:
            self.table.account.rows.discard(number)
            self.table.account.left_out[number] = cause


@dataclass
class Table:
    form: Form
    sheet: Sheet
    log: Log  # shared by the tables that are read together
    account: Account
    header_row: int
    header: tuple[str, ...]
    indexes: dict[str, int]  # into the header, by our name for the column
    rows: list[Row] = field(default_factory=list)
    about_holes: list[Row] = field(default_factory=list)  # rows that describe the holes, such as Par
    sums: list[Row] = field(default_factory=list)  # rows that add up the others
    original: "Table | None" = None  # the table with the file's own header, if this one was reshaped from it
    rows_may_go: bool = False  # a faulty row can be left out, and its fault says how

    @property
    def origin(self) -> Origin:
        return Origin(self.sheet.file, Path(self.sheet.file).name, self.sheet.labels or {})

    def has(self, column: str) -> bool:
        return column in self.indexes

    def title(self, column: str) -> str:
        """Return the file's own heading for one of our columns."""
        if self.original and self.original.has(column):
            return self.original.title(column)
        return self.header[self.indexes[column]] or column

    def other_columns(self, *ours: str) -> dict[int, str]:
        """Return, by index, the headings of unused columns that the user has not left out, and then those of `ours`."""
        if self.original:
            return {}
        unused = [index for index in self.account.ignored if self.header[index] and index not in self.account.unwanted]
        named = [self.indexes[column] for column in ours if self.has(column)]
        return {index: self.header[index] for index in (*unused, *named)}

    def values(self, column: str) -> list[str]:
        """Return the different texts in a column, in order."""
        if (index := self.indexes.get(column)) is None:
            return []
        return list(filter(None, dict.fromkeys([row.cells[index] for row in self.rows if index < len(row.cells)])))

    def picked(self, argument: str) -> set[str]:
        """Return the keys of the values that the user gave for this table in `column` or `where`."""
        return {header_key(pick.value) for pick in self.account.picks if pick.argument == argument and pick.value}

    def leaving_out(self, column: str) -> list[Pick]:
        return [Pick("column", self.title(column), "")]

    def use(self, index: int, column: str) -> None:
        self.indexes[column] = index
        self.account.used[index] = column

    def ignore(self, column: str, why: str = "") -> None:
        """Stop using a column that is headed like one of ours, and turns out to be something else."""
        index = self.indexes.pop(column, None)
        if self.original:
            self.original.ignore(column, why)
        elif index is not None:
            del self.account.used[index]
            self.account.why_ignored[index] = why

    def keep(self, wanted: Callable[[Row], bool], cause: str) -> None:
        """Leave out, for this cause, every row that is not wanted."""
        for row in self.take_rows(lambda row: not wanted(row)):
            row.leave_out(cause)

    def take_rows(self, test: Callable[[Row], bool]) -> list[Row]:
        """Remove the rows that pass a test, and return them."""
        taken = dict.fromkeys(filter(test, self.rows))
        self.rows = [row for row in self.rows if row not in taken]
        return list(taken)

    def carry_down(self, column: str, rows: Iterable[Row] | None = None) -> None:
        """Fill each empty cell of a column from the cell above it."""
        above = ""
        for row in self.rows if rows is None else rows:
            if text := row.text(column):
                above = text
            elif above:
                row.fill(column, above)
                row.carried += (column,)

    def join_names(self) -> None:
        """Where first and last names have a column each, put the whole name in the first name's column."""
        if self.has("golfer") or not all(map(self.has, NAME_PARTS)):
            for part in NAME_PARTS:
                self.ignore(part)
            return
        self.indexes["golfer"] = self.indexes["first name"]
        for row in self.rows:
            row.fill("golfer", " ".join(filter(None, row.texts(NAME_PARTS))))
        for part in NAME_PARTS:
            del self.indexes[part]

    def add_records(self, records: Iterable[Record]) -> None:
        for record in records:
            texts = tuple([record.cells.get(title, BLANK).text for title in self.header])
            self.rows.append(Row(self, record.rows[0], texts, record))

    def reshaped(self, form: Form, header: Sequence[str], records: Iterable[Record], layout: str) -> "Table":
        """Return the same data in another shape, under our own headings."""
        indexes = {column: index for index, column in enumerate(header)}
        table = Table(form, self.sheet, self.log, self.account, self.header_row, tuple(header), indexes, original=self)
        table.add_records(records)
        self.account.layout = layout
        return table

    def fault(self, cause: str, way_out: Sequence[Pick] = (), row: int | None = None) -> None:
        self.log.faults.add(Fault(cause, self.sheet.file, row, way_out=tuple(way_out)))

    def refusal(
        self, cause: str, way_out: Sequence[Pick] = (), row: int | None = None, advice: Advice | None = None
    ) -> InputError:
        """Return the error for a fault after which the table cannot be read."""
        return InputError(Fault(cause, self.sheet.file, row, way_out=tuple(way_out)), advice=advice)

    def add_notice(self, code: Code, **data: object) -> None:
        self.log.add_notice(code, file=self.sheet.file, **data)
