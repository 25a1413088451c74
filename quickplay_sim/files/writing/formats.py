"""Tables as CSV and xlsx, with text kept as text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Grid = list[list[Any]]

_FORMULA = re.compile(r"'*[=+\-@\t\r]|'+[\d\s–-]+$")  # or text that the reader would take an apostrophe from
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")  # xlsx spells these as in _x001B_
_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,8}")
_AS_TEXT = "@"  # a spreadsheet's number format


def _guarded(value: Any) -> Any:
    """Return a cell for CSV. An apostrophe, which the reader takes off, stops text from running as a formula."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if isinstance(value, float) and math.isnan(value) else value


def csv_text(grid: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # A spreadsheet that splits on semicolons must not find a formula after one.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in grid:
        writer = quoting if any(isinstance(cell, str) and ";" in cell for cell in row) else plain
        writer.writerow(map(_guarded, row))
    return text.getvalue()


def csv_of_columns(header: Sequence[str], columns: Sequence[Sequence[Any]]) -> str:
    """Return what `csv_text` would, but faster for a long table. An empty cell must be None."""
    texts = {cell for column in columns for cell in column if isinstance(cell, str)}
    if any(";" in cell or _FORMULA.match(cell) for cell in texts):
        return csv_text([header, *zip(*columns)])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(zip(*columns))
    return csv_text([header]) + text.getvalue()


def fill_sheet(sheet: Any, grid: Grid, *, numbers: bool = False) -> None:
    """Fill an openpyxl sheet, formatted as text so that nothing typed in it becomes a date or a formula.

    With `numbers`, whole numbers are stored as numbers.
    """
    from openpyxl.styles import Font

    sheet.freeze_panes = "A2"
    for place, column in enumerate(zip(*grid), 1):
        texts = ["" if value is None else str(value) for value in column]
        for row, text in enumerate(texts, 1):
            cell = sheet.cell(row, place)
            cell.number_format = _AS_TEXT
            if numbers and _WHOLE_NUMBER.fullmatch(text):
                cell.value = int(text)
            elif text:
                cell.value = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
                cell.data_type = "s"
                if _FORMULA.match(text):
                    cell.quotePrefix = True
        heading = sheet.cell(1, place)
        heading.font = Font(bold=True)
        dimensions = sheet.column_dimensions[heading.column_letter]
        dimensions.number_format = _AS_TEXT
        narrowest = 26 if texts[0] == "golfer" else 6
        dimensions.width = max(narrowest, min(max(map(len, texts)) + 3, 110))


def xlsx_bytes(sheets: Mapping[str, Grid]) -> bytes:
    """Return a new workbook with these sheets."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, grid in sheets.items():
        fill_sheet(book.create_sheet(title), grid)
    book.save(data := io.BytesIO())
    return data.getvalue()
