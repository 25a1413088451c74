"""Putting sheets into a user's xlsx workbook, with openpyxl."""

import io
import warnings
from collections.abc import Mapping
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from quickplay_sim.files.writing.formats import Grid, fill_sheet

_FORMULA_CELLS = ".//{*}c[{*}f]"


def _parts(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def may_lose_something(data: bytes) -> bool:
    """Return whether openpyxl may drop part of a workbook. It keeps all of one that it wrote, drawings apart."""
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
            fill_sheet(book.create_sheet(title, place), grid, numbers=True)  # the other sheets may add them up
    book.active = book.sheetnames.index(shown.title) if shown and shown.title in book else 0
    book.calculation = book.calculation or CalcProperties()
    book.calculation.fullCalcOnLoad = True  # formulas may depend on the new sheets
    book.save(saved := io.BytesIO())

    old_by_part = {book[title].path.lstrip("/"): xml for title, xml in old_sheets.items()}
    with ZipFile(mended := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in _parts(saved.getvalue()).items():
            if name in old_by_part and b"<f" in content:
                content = _with_formula_values(content, old_by_part[name])
            archive.writestr(name, content)
    return mended.getvalue()
