"""A workbook's cells as text, whatever its format."""

import datetime
import re
from dataclasses import dataclass, field

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

NO_VALUE = "#UNCALCULATED"  # stands for a formula that was saved without its value
_ERROR = re.compile(r"#(?:N/A|NV|DIV/0!|NAME\?|[A-Z_]{3,12}!|UNCALCULATED)|Err:5[0-9]{2}")
_PLUS = re.compile(r'(?:\[[A-Za-z]+\])?[\\"]?\+')  # it may follow a colour, and be quoted

Place = tuple[int, int]  # a row and a column, from 0


@dataclass
class Worksheet:
    """One sheet of a workbook. Its rows are all of one length."""

    title: str = ""
    hidden: bool = False
    rows: list[list[str]] = field(default_factory=list)
    merges: list[tuple[range, range]] = field(default_factory=list)  # the rows and columns of each merged cell
    width: int = 0
    plus_signs: set[Place] = field(default_factory=set)  # numbers that only their format shows with a plus

    def put(self, row: int, column: int, value: object, shown: str = "") -> None:
        """Store a value as text. The sheet grows to hold it, unless it is empty. `shown` is its format or its look."""
        if value is None or value == "":
            return
        if column >= self.width or row >= len(self.rows):
            self._grow(max(row + 1, len(self.rows)), max(column + 1, self.width))
        if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
            value = value.date()
        self.rows[row][column] = cell_text(value)
        if "+" in shown and _PLUS.match(shown) and isinstance(value, int | float) and value > 0:
            self.plus_signs.add((row, column))

    def _grow(self, height: int, width: int) -> None:
        require_within_limit(height * width)
        if width > self.width:
            for row in self.rows:
                row += [""] * (width - self.width)
        self.width = width
        self.rows += ([""] * width for _ in range(height - len(self.rows)))

    def unmerge(self) -> dict[Place, str]:
        """Copy each merged cell down its rows. Return the cells that it covers to its right, as it may be a title."""
        across: dict[Place, str] = {}
        filled = [any(row) for row in self.rows]
        covered = 0
        for all_rows, all_columns in self.merges:
            rows = range(len(self.rows))[all_rows.start : all_rows.stop]
            columns = range(self.width)[all_columns.start : all_columns.stop]
            covered += len(rows) * len(columns)
            require_within_limit(covered)
            if rows and columns and (text := self.rows[rows[0]][columns[0]]):
                for row in filter(filled.__getitem__, rows):
                    self.rows[row][columns[0]] = text
                    across.update(((row, column), text) for column in columns[1:])
        return across


def require_within_limit(cells: int) -> None:
    if cells > limits.SHEET_CELLS:
        raise InputError(f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells")


def cell_text(value: object) -> str:
    """Return a value as it would be typed, so that 4.0 is `4`."""
    if isinstance(value, str):
        return value
    if (number := given.as_whole(value)) is not None and not isinstance(given.plain(value), bool):
        return str(number)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def is_broken(text: str) -> bool:
    """Return whether a cell holds a spreadsheet's error, or a formula with no value."""
    return text[:1] in "#E" and bool(_ERROR.fullmatch(text))


def broken_cause(text: str) -> str:
    if text == NO_VALUE:
        return "the cell is a formula with no saved value: open the workbook in a spreadsheet, and save it again"
    return f"the cell holds the spreadsheet's error {quoted(text)}: mend its formula, or type the value"


def column_letters(place: int) -> str:
    """Return a spreadsheet's name for a column, from A for 0."""
    higher, letter = divmod(place, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + letter)
