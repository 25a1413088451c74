"""Files to sheets of text, whatever their format and encoding."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.tables.workbooks import is_workbook, read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = (",", ";", "\t", "|", "  ")  # the last is a table pasted with spaces for its tabs
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GUARDED = re.compile(r"'+(?:[=+\-@]|[\d\s–-]+$)")  # an apostrophe that only keeps text as text
_WRAPPED = re.compile(r'="([^"]*)"')  # how a CSV asks a spreadsheet to keep text
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060\u00ad")


@dataclass(frozen=True)
class Sheet:
    """A text file, one sheet of a workbook, or a frame."""

    title: str
    file: str  # how messages name it
    content: str | list[list[str]]
    labels: Mapping[int, str] | None = None  # a frame's index, by row

    @property
    def separators(self) -> tuple[str, ...]:
        return SEPARATORS if isinstance(self.content, str) else ("",)

    def rows(self, separator: str) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row that is not empty, with its number."""
        if isinstance(self.content, str):
            rows = ((n, tuple(map(unguarded, row))) for n, row in self._split(self.content, separator))
        else:
            rows = ((n, tuple(map(_tidy, row))) for n, row in enumerate(self.content, 1))
        return ((number, row) for number, row in rows if any(row))

    def _split(self, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
        lines = io.StringIO(text + "\n\0", newline=None)  # an unclosed quote swallows the last mark
        if separator == "  ":
            yield from ((n, re.split(r"\s{2,}|\t", line.strip("\0 \n"))) for n, line in enumerate(lines, 1))
            return
        reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        try:
            for row in reader:
                if row == ["\0"]:
                    return
                if row and row[-1].endswith("\0"):
                    break
                yield number, row
                number = reader.line_num + 1
        except csv.Error:
            pass
        raise InputError(Fault("a cell never ends: is a closing quotation mark missing?", self.file, number))


def _tidy(cell: str) -> str:
    return " ".join((cell if cell.isascii() else cell.translate(_INVISIBLE)).split())


@lru_cache(maxsize=1024)  # most cells repeat, and then share one string
def unguarded(cell: str) -> str:
    cell = _tidy(cell)
    if cell[:1] not in ("'", "="):
        return cell
    if wrapped := _WRAPPED.fullmatch(cell):
        return wrapped[1]
    return cell[1:] if _GUARDED.match(cell) else cell


def _decode(data: bytes) -> str:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:400].count(0) > len(data[:400]) / 4:
        encodings = ["utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding).rstrip("\x1a")
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError("is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(Fault(f"cannot be read: {error.strerror}", str(path))) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(Fault(f"the file is over the limit of {limits.FILE_BYTES >> 20} MB", str(path)))
    return data


def read_sheets(path: Path) -> list[Sheet]:
    data = read_bytes(path)
    try:
        if is_workbook(data):
            return [Sheet(title, f"{path}, sheet {title}", rows) for title, rows in read_workbook(data).items()]
        text = _decode(data)
        if sum(map(text.count, ",;\t\n")) > 2 * limits.SHEET_CELLS:
            raise InputError(f"the file has more than the limit of {limits.SHEET_CELLS:,} cells")
        return [Sheet(path.stem, str(path), text)]
    except InputError as error:
        raise InputError(Fault(error.cause, str(path))) from None


def table_files(folder: Path) -> list[Path]:
    """A folder's tables, without hidden files and spreadsheets' lock files."""
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")) and path.is_file()
    )
