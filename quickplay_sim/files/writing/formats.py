"""Tables as CSV, or as sheets of a new or a user's xlsx workbook, with text kept as text."""

import csv
import io
import math
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

Grid = list[list[Any]]

_FORMULA = re.compile(r"'*[=+\-@\t\r]|'+[\d\s–-]+$")  # or text that the reader would take an apostrophe from
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")  # xlsx spells these as in _x001B_
_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,8}")
_AS_TEXT = "@"  # a spreadsheet's number format
_BARE_SPACE = re.compile(rb"<((?:\w+:)?t)>(?=\s)")  # openpyxl leaves text that is only spaces for Excel to drop
_FORMULA_CELLS = ".//{*}c[{*}f]"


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


def _fill_sheet(sheet: Any, grid: Grid, *, numbers: bool = False) -> None:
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
        _fill_sheet(book.create_sheet(title), grid)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _parts(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def may_lose_something(data: bytes) -> bool:
    """Return whether saving may drop part of a workbook. Only one that openpyxl wrote, with no drawings, is safe."""
    if not is_zipfile(io.BytesIO(data)):
        return True
    parts = _parts(data)
    return b"Openpyxl" not in parts.get("docProps/app.xml", b"") or any("drawings/" in name for name in parts)


def _with_formula_values(new_xml: bytes, old_xml: bytes) -> bytes:
    """Return a sheet with its formulas' values put back. openpyxl drops them, and the reader needs them."""
    old_cells = {cell.get("r"): cell for cell in ElementTree.fromstring(old_xml).iterfind(_FORMULA_CELLS)}
    sheet = ElementTree.fromstring(new_xml)
    for cell in sheet.iterfind(_FORMULA_CELLS):
        old = old_cells.get(cell.get("r"))
        if old is not None and old.get("t") != "s" and old.find("{*}v") is not None:  # "s" points into a list of texts
            cell.set("t", old.get("t", "n"))
            cell[:] = [*cell.findall("{*}f"), *old.findall("{*}v")]
    return ElementTree.tostring(sheet)


def with_sheets(data: bytes, grids: Mapping[str, Grid | None]) -> bytes:
    """Return the workbook with these sheets replaced or added, and without those whose grid is None."""
    from openpyxl import load_workbook
    from openpyxl.workbook.properties import CalcProperties

    from quickplay_sim.files.reading.workbooks.xlsx import open_workbook, sheet_sources

    with warnings.catch_warnings(action="ignore"):  # it warns of what it drops, and a copy keeps that
        book = load_workbook(io.BytesIO(data), rich_text=True)
        old_sheets = {entry.name: xml for entry, xml in sheet_sources(open_workbook(data)) if entry.name not in grids}
    shown = book.active
    for title, grid in grids.items():
        place = book.sheetnames.index(title) if title in book else None
        if title in book:
            del book[title]
        if grid:
            _fill_sheet(book.create_sheet(title, place), grid, numbers=True)  # the other sheets may add them up
    book.active = book.sheetnames.index(shown.title) if shown and shown.title in book else 0
    book.calculation = book.calculation or CalcProperties()
    book.calculation.fullCalcOnLoad = True  # formulas may depend on the new sheets
    book.save(saved := io.BytesIO())

    old_by_part = {book[title].path.lstrip("/"): xml for title, xml in old_sheets.items()}
    with ZipFile(mended := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in _parts(saved.getvalue()).items():
            if name in old_by_part and b"<f" in content:
                content = _with_formula_values(content, old_by_part[name])
            if name in old_by_part or name.endswith("sharedStrings.xml"):
                content = _BARE_SPACE.sub(rb'<\1 xml:space="preserve">', content)
            archive.writestr(name, content)
    return mended.getvalue()
