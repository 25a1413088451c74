"""Reading files as sheets of text, whatever their format and encoding."""

import contextlib
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.files.confinement import require_readable_here
from quickplay_sim.files.disk import cause_of
from quickplay_sim.files.journal import undo_unfinished_save
from quickplay_sim.files.reading.encodings import decode, mended
from quickplay_sim.files.reading.pasted import spaced_rows
from quickplay_sim.files.reading.workbooks.cells import Place
from quickplay_sim.files.reading.workbooks.reading import is_workbook, read_workbook

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SPACES = "  "  # a table typed or pasted with spaces for its tabs
SEPARATORS = (",", ";", "\t", "|", SPACES)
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
    path: Path | None = None
    hidden: bool = False
    merged_across: Mapping[Place, str] = field(default_factory=dict)  # cells that one to their left covers
    guessed_encoding: str = ""
    exact: bool = False  # we wrote it, so its text is never mended

    @property
    def in_workbook(self) -> bool:
        return self.path is not None and not isinstance(self.content, str)

    @property
    def separators(self) -> tuple[str, ...]:
        return SEPARATORS if isinstance(self.content, str) else ("",)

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
            yield from enumerate(spaced_rows(lines), 1)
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


def sheets_in(data: bytes, path: Path) -> list[Sheet]:
    try:
        if is_workbook(data):
            return [
                Sheet(each.title, f"{path}, sheet {each.title}", each.rows, None, path, each.hidden, each.unmerge())
                for each in read_workbook(data)
            ]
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
