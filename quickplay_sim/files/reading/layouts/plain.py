"""What a layout takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from quickplay_sim.files.reading.sheets import SPACES, Sheet


class Entry(NamedTuple):
    """A cell's text and where it stood, so that a fault can name the cell."""

    text: str = ""
    row: int = 0  # from 1, or 0 if it is in no row
    column: int | None = None  # from 0


BLANK = Entry()


@dataclass(frozen=True)
class SheetGrid:
    """A sheet's rows that are not empty, each with its number."""

    sheet: Sheet
    separator: str
    rows: Sequence[tuple[int, tuple[str, ...]]]

    @property
    def is_ragged(self) -> bool:
        """Cells parted by spaces keep their order, but not their columns."""
        return self.separator == SPACES


def entry_at(number: int, cells: Sequence[str], column: int) -> Entry:
    return Entry(cells[column] if column < len(cells) else "", number, column)


def filled_entries(number: int, cells: Sequence[str]) -> list[Entry]:
    return [Entry(text, number, column) for column, text in enumerate(cells) if text]


class Line(NamedTuple):
    """A row of the plain table."""

    entries: tuple[Entry, ...]
    rows: tuple[int, ...]  # those of the file that it was made from

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(entry.text for entry in self.entries)

    @classmethod
    def of(cls, header: Sequence[str], entries: Mapping[str, Entry], rows: Sequence[int]) -> "Line":
        return cls(tuple(entries.get(title, BLANK) for title in header), tuple(rows))


@dataclass
class Plain:
    number: int  # of the first header's row
    header: list[str]
    lines: list[Line] = field(default_factory=list)
    unused: list[Entry] = field(default_factory=list)  # text that belongs to no line
    faults: list[tuple[int, str]] = field(default_factory=list)  # by row: what kept a part from being reshaped
    guesses: list[tuple[int, str]] = field(default_factory=list)  # by row: what could be meant another way
    column_noun: str = "column"  # or "row", if the plain table's columns are the file's rows


class Layout(NamedTuple):
    name: str
    reshape: Callable[[SheetGrid], Plain | None]  # None if the grid is not laid out so
