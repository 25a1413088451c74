"""Workbooks to rows of text, refusing those too large to open."""

import datetime
import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.errors import InputError

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_TOO_MANY_CELLS = f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells"


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    try:
        if data.startswith(b"PK"):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            title: [list(map(cell_text, row)) for row in book.get_sheet_by_name(title).to_python(skip_empty_area=False)]
            for title in book.sheet_names
        }
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, ValueError) as error:
        raise InputError(f"cannot be read as a workbook, and may be damaged or locked ({error})") from None


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if (number := given.as_whole(value)) is not None and not isinstance(given.plain(value), bool):
        return str(number)
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _check_size(data: bytes) -> None:
    """Calamine lays a sheet out in full, so one stray cell far away would take all the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB")
        for part in archive.namelist():
            if part == "content.xml":
                _check_ods(archive.read(part))
            elif "worksheets/" in part and part.endswith(".xml"):
                _check_xlsx(archive.read(part))


def _check_xlsx(sheet: bytes) -> None:
    columns, last_row = {b"A"}, 0
    for match in _FILLED_CELL.finditer(sheet):
        columns.add(match[1].upper())
        last_row = max(last_row, int(match[2]))
    width = max(sum((code - 64) * 26**power for power, code in enumerate(each[::-1])) for each in columns)
    if width * last_row > limits.SHEET_CELLS:
        raise InputError(_TOO_MANY_CELLS)


def _check_ods(content: bytes) -> None:
    row = column = width = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, width
        if tag == "table:table":
            row = width = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                width = max(width, column)
                if row * width > limits.SHEET_CELLS:
                    raise InputError(_TOO_MANY_CELLS)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(content, True)
