"""The grid of cells that a layout takes, and the records that it makes of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from quickplay_sim.files.reading.sheets import Sheet


class SheetCell(NamedTuple):
    """A cell keeps its row and column beside its text, so that a fault can name it."""

    text: str = ""
    row: int = 0  # from 1, or 0 if it is in no row
    column: int = -1  # from 0, or -1 if it is in no column

    def with_text(self, text: str) -> "SheetCell":
        return SheetCell(text, self.row, self.column)


BLANK = SheetCell()


class SheetRow(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def cell(self, column: int) -> SheetCell:
        return SheetCell(self.text(column), self.number, column)

    def filled(self) -> list[SheetCell]:
        return [SheetCell(text, self.number, column) for column, text in enumerate(self.cells) if text]


class SheetGrid(NamedTuple):
    sheet: Sheet
    separator: str
    rows: Sequence[SheetRow]  # those that are not empty

    def split(self, is_header: Callable[[SheetRow], bool]) -> tuple[list[SheetCell], Sequence[SheetRow]]:
        """Return the text above the first header, and the rows from that header on."""
        for start, header in enumerate(self.rows):
            if is_header(header):
                return [cell for row in self.rows[:start] for cell in row.filled()], self.rows[start:]
        return [], []


class Record(NamedTuple):
    """A record is one row of the plain table."""

    cells: dict[str, SheetCell]  # by heading
    rows: list[int]  # those of the file that it was made from


@dataclass
class Reshaped:
    header_row: int  # the first header's
    first_columns: list[str]  # the records' other headings follow these
    records: list[Record] = field(default_factory=list)
    unused: list[SheetCell] = field(default_factory=list)  # text that belongs to no record
    faults: list[tuple[int, str]] = field(default_factory=list)  # by row: what kept a part from being reshaped
    guesses: dict[str, list[int]] = field(default_factory=dict)  # what could be meant another way, and in which rows
    is_transposed: bool = False  # the plain table's columns are the file's rows

    def header(self) -> tuple[str, ...]:
        titles = dict.fromkeys(chain.from_iterable(record.cells for record in self.records))
        return (*self.first_columns, *(title for title in titles if title not in self.first_columns))


Reshape = Callable[[SheetGrid], Reshaped | None]  # it returns None if the grid is not laid out its way


def joined_text(cells: Iterable[SheetCell]) -> str:
    return " ".join(cell.text for cell in cells)
