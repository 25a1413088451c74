"""Workbooks to tabs of text, refusing those too large to open."""

import io
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.workbooks import ods, xlsx
from quickplay_sim.files.reading.workbooks.cells import Marks, Place, Tab, cell_text, require_within_limit

ZIPPED, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIPPED, OLD_EXCEL))


def _marks(data: bytes) -> dict[str, Marks]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB")
        names = archive.namelist()
        if "xl/workbook.bin" in names:  # its size and its broken cells cannot be checked
            raise InputError("is a binary workbook (xlsb): save it as xlsx")
        return ods.scan(archive) if "content.xml" in names else xlsx.scan(archive)


def _zipped_tabs(data: bytes) -> list[Tab]:
    marks, tabs = _marks(data), []
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        broken, merges = marks.get(sheet.name, ({}, []))
        hidden = sheet.visible != SheetVisibleEnum.Visible
        tabs.append(Tab(sheet.name, hidden, [list(map(cell_text, row)) for row in values], merges))
        for (row, column), text in broken.items():
            tabs[-1].put(row, column, text)
    return tabs


def read_workbook(data: bytes) -> list[Tab]:
    try:
        if data.startswith(ZIPPED):
            tabs = _zipped_tabs(data)
        else:
            from quickplay_sim.files.reading.workbooks import xls  # seldom needed

            tabs = xls.read_tabs(data)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each of these libraries has many ways to fail on a damaged file
        raise InputError(f"cannot be read as a workbook, and may be damaged or locked ({error})") from None
    if not tabs:
        raise InputError("the workbook has no sheet of cells")
    return tabs


def unmerge(tab: Tab) -> dict[Place, str]:
    """Copy each merged cell down its rows. What it covers to its right is given back, since that is often a title."""
    across: dict[Place, str] = {}
    if not tab.merges:
        return across
    filled, width, covered = list(map(any, tab.rows)), max(map(len, tab.rows), default=0), 0
    for (top, left), (bottom, right) in tab.merges:
        text = tab.text(top, left)
        rows, columns = range(top, min(bottom + 1, len(filled))), range(left + 1, min(right + 1, width))
        covered += len(rows) * (len(columns) + 1)
        require_within_limit(covered, 1)
        for row in rows:
            if text and filled[row]:
                tab.put(row, left, text)
                across.update(((row, column), text) for column in columns)
    return across
