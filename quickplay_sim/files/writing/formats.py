"""Tables to bytes, with text kept as text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Grid = list[list[Any]]

_FORMULA = re.compile(r"'*[=+\-@\t\r]|'+[\d\s–-]+$")  # or text that the reader would take an apostrophe from
_NEEDS_CODE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")  # xlsx spells these _x001B_


def _guarded(value: Any) -> Any:
    """An apostrophe stops a spreadsheet from running text as a formula. The reader takes it off again."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if isinstance(value, float) and math.isnan(value) else value


def csv_text(grid: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # A spreadsheet that splits on semicolons must not find a formula after one.
    careful = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in grid:
        writer = careful if any(isinstance(cell, str) and ";" in cell for cell in row) else plain
        writer.writerow(map(_guarded, row))
    return text.getvalue()


def csv_of_columns(header: Sequence[str], columns: Sequence[Sequence[Any]]) -> str:
    """As `csv_text`, and faster for a long table: each different text is looked at once. A gap is None."""
    texts = {cell for column in columns for cell in column if isinstance(cell, str)}
    if any(";" in cell or _FORMULA.match(cell) for cell in texts):
        return csv_text([header, *zip(*columns)])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(zip(*columns))
    return csv_text([header]) + text.getvalue()


def xlsx_text(text: str) -> str:
    return _NEEDS_CODE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def column_width(column: Sequence[Any]) -> int:
    longest = max(len(str(value)) for value in column if value is not None)
    return max(26 if column[0] == "golfer" else 6, min(longest + 3, 110))


def xlsx_bytes(sheets: Mapping[str, Grid]) -> bytes:
    """A workbook whose every cell is set to text, so that nothing typed in it becomes a date or a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.active)
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for place, column in enumerate(zip(*grid), 1):
            texts = ["" if value is None else str(value) for value in column]
            dimensions = sheet.column_dimensions[get_column_letter(place)]
            dimensions.number_format = "@"
            dimensions.width = column_width(column)
            for number, text in enumerate(texts, 1):
                cell = sheet.cell(number, place)
                cell.number_format = "@"
                if text:
                    cell.value = xlsx_text(text)
                    cell.data_type = "s"
                if _FORMULA.match(text):
                    cell.quotePrefix = True
            sheet.cell(1, place).font = Font(bold=True)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
