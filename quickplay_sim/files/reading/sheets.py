"""Reading files as sheets of text, whatever their format and encoding."""

import contextlib
import csv
import io
import os
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError, cause_of
from quickplay_sim.files.confinement import require_readable_here
from quickplay_sim.files.journal import undo_unfinished_save
from quickplay_sim.files.reading.encodings import decode, mended
from quickplay_sim.files.reading.workbooks import ods
from quickplay_sim.files.reading.workbooks.cells import Place, Worksheet

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SPACES = "  "  # a table typed or pasted with spaces for its tabs
SEPARATORS = (",", ";", "\t", "|", SPACES)
_GUARDED = re.compile(r"'+(?:[=+\-@]|[\d\s–-]+$)")  # an apostrophe that only keeps text as text
_WRAPPED = re.compile(r'="([^"]*)"')  # how a CSV asks a spreadsheet to keep text
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060\u00ad")
CARD_WIDTH = 4  # a roll or a reading, and W, I and P
# The header and the lines of a card hold no words, so single spaces can divide their cells too.
_CARD_CELL = re.compile(r"[0-9]+ ?(?:to|[-–]) ?[0-9]+|\S+")
_CARD_LINE = re.compile(r"[0-9]\S*(?:(?:\s+(?:to|[-–]))?\s+[Xx]?[0-9]\S*){3,}")
_CARD_HEADER = re.compile(r"(?:\S+(?:\s+[WIPwip]){3}\s*)+")
_ZIPPED = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "If a spreadsheet opens it, save it again as an ordinary xlsx workbook, and not as Strict Open XML"


@dataclass(frozen=True)
class Sheet:
    """A text file, one sheet of a workbook, or a frame."""

    title: str
    file: str  # how messages name it
    content: str | list[list[str]]
    labels: Mapping[int, str] | None = None  # a frame's index, by row
    path: Path | None = None
    hidden: bool = False
    merged_across: Mapping[Place, str] = field(default_factory=dict)  # cells that one to their left covers
    guessed_encoding: str = ""
    exact: bool = False  # we wrote it, so its text is never mended
    plus_signs: Collection[Place] = ()  # numbers that only their format shows with a plus

    @property
    def in_workbook(self) -> bool:
        return self.path is not None and not isinstance(self.content, str)

    def rows(self, separator: str) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yield each row that is not empty, with its number."""
        rows: Iterable[tuple[int, list[str]]]
        if isinstance(self.content, str):
            rows = self._split(self.content, separator)
            clean = _without_guard if self.exact else unguarded
        else:
            rows = enumerate(self.content, 1)
            clean = tidy
        for number, row in rows:
            cells = tuple(map(clean, row))
            if any(cells):
                yield number, cells

    def _split(self, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
        lines = io.StringIO(text + "\n\0", newline=None)  # an unclosed quote swallows this last line
        if separator == SPACES:
            yield from enumerate(_spaced_rows(lines), 1)
            return
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        number = 1
        with contextlib.suppress(csv.Error):
            for row in reader:
                if row == ["\0"]:
                    return
                if row and row[-1].endswith("\0"):
                    break
                yield number, row
                number = reader.line_num + 1
        raise InputError(Fault("a cell never ends: is a closing quotation mark missing?", self.file, number))


def _single_spaced(cell: str) -> str:
    visible = cell if cell.isascii() else cell.translate(_INVISIBLE)
    return " ".join(visible.split())


@lru_cache(maxsize=1024)  # most cells repeat, and then share one string
def tidy(cell: str) -> str:
    """Return a cell with its letters mended, and without stray spaces or invisible characters."""
    return _single_spaced(mended(cell))


@lru_cache(maxsize=1024)
def _without_guard(cell: str) -> str:
    cell = _single_spaced(cell)
    if wrapped := _WRAPPED.fullmatch(cell):
        return wrapped[1]
    return cell[1:] if _GUARDED.match(cell) else cell


@lru_cache(maxsize=1024)
def unguarded(cell: str) -> str:
    """Return a CSV file's cell tidied, and without the marks that keep it as text in a spreadsheet."""
    return _without_guard(mended(cell))


def _under_their_headers(cells: list[re.Match[str]], offsets: list[int]) -> list[str]:
    """Place each card's cells under the nearest header, as a card to their left may have ended."""
    placed: list[str] = []
    for start in range(0, len(cells), CARD_WIDTH):
        distances = [abs(offset - cells[start].start()) for offset in offsets]
        card = distances.index(min(distances))
        placed += [""] * (CARD_WIDTH * card - len(placed))
        placed += [cell[0] for cell in cells[start : start + CARD_WIDTH]]
    return placed


def _spaced_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Yield the cells of typed or pasted lines, which runs of spaces divide. In a card, single spaces do too."""
    offsets: list[int] = []  # where each card starts, in the last line of headers
    for line in lines:
        line = line.rstrip("\0 \n")
        text = line.strip()
        cells = re.split(r"\s{2,}|\t", text)
        if _CARD_HEADER.fullmatch(text):
            cells = text.split()
            offsets = [cell.start() for cell in _CARD_CELL.finditer(line)][::CARD_WIDTH]
        elif _CARD_LINE.fullmatch(text):
            split = list(_CARD_CELL.finditer(line))
            starts_with_two_dice = re.fullmatch("[1-6] [1-6]", cells[0])
            has_whole_cards = len(split) % CARD_WIDTH == 0 and not starts_with_two_dice
            if has_whole_cards and len(split) < CARD_WIDTH * len(offsets):
                cells = _under_their_headers(split, offsets)
            elif has_whole_cards or len(cells) < CARD_WIDTH:
                cells = [cell[0] for cell in split]
        yield cells


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    require_readable_here(path)
    data = bytearray()
    try:
        with path.open("rb") as stream:
            while len(data) <= limit and (piece := stream.read(2**16)):
                data += piece
    except OSError as error:
        raise InputError(Fault(f"cannot be read: {cause_of(error)}", str(path))) from None
    if len(data) > limit:
        raise InputError(Fault(f"the file is over the limit of {limit >> 20:,} MB", str(path)))
    return bytes(data)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIPPED, _OLD_EXCEL))


def _worksheets(data: bytes) -> list[Worksheet]:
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
            sheets = _worksheets(data)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library has many ways to fail on a damaged file
        cause = f"cannot be read as a workbook, and may be damaged or locked ({error}). {_SAVE_AGAIN}"
        raise InputError(cause) from None
    if not sheets:
        raise InputError(f"the workbook has no sheet of cells that we can read. {_SAVE_AGAIN}")
    return sheets


def _sheet_of(cells: Worksheet, path: Path) -> Sheet:
    file = f"{path}, sheet {cells.title}"
    return Sheet(cells.title, file, cells.rows, None, path, cells.hidden, cells.unmerge(), plus_signs=cells.plus_signs)


def sheets_in(data: bytes, path: Path) -> list[Sheet]:
    try:
        if is_workbook(data):
            return [_sheet_of(each, path) for each in read_workbook(data)]
        text, guessed = decode(data)
        if sum(map(text.count, ",;\t\n")) > 2 * limits.SHEET_CELLS:
            raise InputError(f"the file has more than the limit of {limits.SHEET_CELLS:,} cells")
        return [Sheet(path.stem, str(path), text, path=path, guessed_encoding=guessed)]
    except InputError as error:
        raise InputError(Fault(error.cause, str(path))) from None


def read_sheets(source: Path | Sheet) -> list[Sheet]:
    return [source] if isinstance(source, Sheet) else sheets_in(read_bytes(source), source)


def is_folder(path: Path) -> bool:
    """Return whether a path is a folder. It is not if the system will not say, so that reading gives the cause."""
    return os.path.isdir(path)  # noqa: PTH112


def table_files(folder: Path) -> list[Path]:
    """Return a folder's tables, without hidden files and spreadsheets' lock files."""
    require_readable_here(folder)
    undo_unfinished_save(folder)
    try:
        return sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")) and path.is_file()
        )
    except OSError as error:
        raise InputError(Fault(f"cannot be read: {error.strerror}", str(folder))) from None
