"""Reading the old Excel format, with xlrd."""

import io
from collections.abc import Iterator

import xlrd

from quickplay_sim.files.reading.workbooks.cells import Worksheet


def _value(cell: xlrd.sheet.Cell, datemode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, datemode)
    return cell.value


def read(data: bytes) -> Iterator[Worksheet]:
    with xlrd.open_workbook(
        file_contents=data, ragged_rows=True, on_demand=True, formatting_info=True, logfile=io.StringIO()
    ) as book:
        for source in book:
            sheet = Worksheet(source.name, bool(source.visibility))
            for row, cells in enumerate(source.get_rows()):
                for column, cell in enumerate(cells):
                    shown = book.format_map.get(book.xf_list[cell.xf_index].format_key) if cell.xf_index else None
                    sheet.put(row, column, _value(cell, book.datemode), getattr(shown, "format_str", None) or "")
            for top, below, left, beyond in source.merged_cells:
                sheet.merges.append((range(top, below), range(left, beyond)))
            yield sheet
