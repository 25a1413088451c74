"""Choosing the reader for a workbook's format, and refusing a workbook that is damaged or too large."""

import io
import warnings
from zipfile import ZipFile

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.workbooks import ods
from quickplay_sim.files.reading.workbooks.cells import Worksheet

_ZIPPED = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "If a spreadsheet opens it, save it again as an ordinary xlsx workbook, and not as Strict Open XML"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIPPED, _OLD_EXCEL))


def _read(data: bytes) -> list[Worksheet]:
    if data.startswith(_OLD_EXCEL):
        from quickplay_sim.files.reading.workbooks import xls  # seldom needed

        return list(xls.read(data))
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB")
        if "xl/workbook.bin" in archive.namelist():
            raise InputError("is a binary workbook (xlsb): save it as xlsx")
        if "content.xml" in archive.namelist():
            return list(ods.read(archive.open("content.xml")))
    from quickplay_sim.files.reading.workbooks import xlsx  # slow to import

    return list(xlsx.read(data))


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles, which we do not use
            sheets = _read(data)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library has many ways to fail on a damaged file
        cause = f"cannot be read as a workbook, and may be damaged or locked ({error}). {_SAVE_AGAIN}"
        raise InputError(cause) from None
    if not sheets:
        raise InputError(f"the workbook has no sheet of cells that we can read. {_SAVE_AGAIN}")
    return sheets
