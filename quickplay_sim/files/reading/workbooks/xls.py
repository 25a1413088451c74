"""The old Excel format. xlrd reads it, since calamine lays out every sheet before its size can be checked."""

import io
from typing import Any

import xlrd

from quickplay_sim.files.reading.workbooks.cells import Merge, Tab, cell_text, require_within_limit


def _text(cell: Any, datemode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, datemode).isoformat().removesuffix("T00:00:00")
    return cell_text(cell.value)


def _tab(sheet: Any, datemode: int) -> Tab:
    rows = [[_text(cell, datemode) for cell in sheet.row(number)] for number in range(sheet.nrows)]
    for row in rows:  # cells that have only a format
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    require_within_limit(len(rows), max(map(len, rows), default=0))
    merges = [Merge((top, left), (below - 1, beyond - 1)) for top, below, left, beyond in sheet.merged_cells]
    return Tab(sheet.name, bool(sheet.visibility), rows, merges)


def read_tabs(data: bytes) -> list[Tab]:
    options = {"ragged_rows": True, "on_demand": True, "formatting_info": True, "logfile": io.StringIO()}
    with xlrd.open_workbook(file_contents=data, **options) as book:
        return [_tab(book.sheet_by_index(number), book.datemode) for number in range(book.nsheets)]
