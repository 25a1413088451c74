"""What every format of workbook gives: tabs of text."""

import datetime
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

NO_VALUE = "#UNCALCULATED"  # stands for a formula that was saved without its value
_ERROR = re.compile(r"#(?:N/A|NV|DIV/0!|NAME\?|[A-Z_]{3,12}!|UNCALCULATED)|Err:5[0-9]{2}")

Place = tuple[int, int]  # a row and a column, from 0


class Merge(NamedTuple):
    first: Place
    last: Place


@dataclass
class Tab:
    """One sheet of a workbook."""

    title: str
    hidden: bool
    rows: list[list[str]]
    merges: list[Merge] = field(default_factory=list)

    def text(self, row: int, column: int) -> str:
        return self.rows[row][column] if row < len(self.rows) and column < len(self.rows[row]) else ""

    def put(self, row: int, column: int, text: str) -> None:
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = text


class Marks(NamedTuple):
    """What a sheet's own XML says, and calamine does not."""

    broken: dict[Place, str]  # errors, and formulas with no value
    merges: list[Merge]


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if (number := given.as_whole(value)) is not None and not isinstance(given.plain(value), bool):
        return str(number)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def is_broken(text: str) -> bool:
    return text[:1] in "#E" and bool(_ERROR.fullmatch(text))


def broken_cause(text: str) -> str:
    if text == NO_VALUE:
        return "the cell is a formula with no saved value: open the workbook in a spreadsheet, and save it again"
    return f"the cell holds the spreadsheet's error {quoted(text)}: mend its formula, or type the value"


def column_letters(place: int) -> str:
    return ("" if place < 26 else column_letters(place // 26 - 1)) + chr(65 + place % 26)


def column_place(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def require_within_limit(rows: int, columns: int) -> None:
    """Calamine lays a sheet out in full, so one stray cell far away would take all the memory."""
    if rows * columns > limits.SHEET_CELLS:
        raise InputError(f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells")
