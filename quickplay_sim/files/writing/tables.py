"""Saving tables: as a CSV file, as a folder of them, or into a workbook, whose other sheets are kept."""

import contextlib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import cards_in, names_in
from quickplay_sim.files.reading.sheets import Sheet, is_folder, read_bytes, sheets_in, table_files
from quickplay_sim.files.reading.workbooks.reading import is_workbook
from quickplay_sim.files.writing.files import check_writable, save_files, unwritable
from quickplay_sim.files.writing.formats import Grid, csv_text, xlsx_bytes
from quickplay_sim.files.writing.locks import locked
from quickplay_sim.files.writing.output import Output, changed_meanwhile
from quickplay_sim.files.writing.workbooks import with_sheets

Grids = Mapping[str, Grid | None]  # by name. A table of None must not be there.
GOLFERS = "golfers"


def _is_for_a_workbook(out: Path) -> bool:
    if out.suffix.lower() in (".ods", ".xls", ".xlsm", ".tsv"):
        raise unwritable(out, "tables are written as .csv or .xlsx")
    return out.suffix.lower() == ".xlsx"


def table_paths(out: Path, names: Iterable[str]) -> list[Path]:
    """The files that saving these tables would write, refusing a folder that holds one in another format."""
    if _is_for_a_workbook(out):
        return [out]
    paths = {header_key(name): out / f"{name}.csv" for name in names}
    for file in table_files(out) if is_folder(out) else ():
        if paths.get(header_key(file.stem), file).name != file.name:
            raise InputError(Fault("would stand beside a new table of the same name: move it first", str(file)))
    return list(paths.values())


def _readable(path: Path, data: bytes) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise unwritable(path, f"it would be over the limit of {limits.FILE_BYTES >> 20} MB that we read")
    return data


def _placed_golfers(grid: Grid, sheets: list[Sheet]) -> Grids:
    """The new cards take the place of the sheets that hold the same golfers, or the set would have them twice."""
    new = {fold(row[0]) for row in grid[1:] if row[0]}
    replaced: dict[str, list[str]] = {}
    for sheet in sheets:
        if (found := cards_in(sheet)) and (header_key(sheet.title) == GOLFERS or not sheet.hidden):
            names = names_in(found)
            others = [name for name in names if fold(name) not in new]
            if found.layout and len(others) < len(names):
                cause = (
                    "it holds these golfers' cards in your own layout, which would be lost: save to another workbook"
                )
                raise InputError(Fault(cause, sheet.file))
            if header_key(sheet.title) == GOLFERS or (names and not others):
                replaced[sheet.title] = names
            elif len(others) < len(names):
                cause = f"it holds some of these golfers, and also {listed(others, 3)}: save them to another workbook"
                raise InputError(Fault(cause, sheet.file))
    for title, names in replaced.items():
        if header_key(title) == GOLFERS or len(names) == len(new):
            return {**dict.fromkeys(replaced), title: grid}
    taken = {sheet.title.casefold() for sheet in sheets if sheet.title not in replaced}
    titles = (GOLFERS, *(f"{GOLFERS} {number}" for number in range(2, len(taken) + 2)))
    return {**dict.fromkeys(replaced), next(title for title in titles if title not in taken): grid}


def _placed(grids: Grids, sheets: list[Sheet]) -> Grids:
    """By the titles that the workbook has for them."""
    titles = {header_key(sheet.title): sheet.title for sheet in sheets}
    placed: dict[str, Grid | None] = {}
    for name, grid in grids.items():
        placed |= (
            _placed_golfers(grid, sheets) if grid and name == GOLFERS else {titles.get(header_key(name), name): grid}
        )
    return placed


def _require_same_sheets(out: Output, sheets: list[Sheet], titles: Collection[str]) -> None:
    """The sheets of these titles are about to be replaced."""
    seen = sheets_in(out.workbook, out.path) if is_workbook(out.workbook) else []
    was, now = ({sheet.title: sheet.content for sheet in each} for each in (seen, sheets))
    for title in titles:
        if was.get(title) != now.get(title):
            raise changed_meanwhile(f"{out.path}, sheet {title}")


def _workbook(out: Output, grids: Grids) -> bytes:
    before = read_bytes(out.path) if out.path.exists() else b""
    if not is_workbook(before):
        out.require_unchanged([out.path])
    else:
        sheets = sheets_in(before, out.path)
        grids = _placed(grids, sheets)
        if before != out.workbook:
            _require_same_sheets(out, sheets, grids)
        if any(sheet.title not in grids for sheet in sheets):
            try:
                return with_sheets(before, grids)
            except InputError as error:
                raise unwritable(out.path, error.cause) from None
    return xlsx_bytes({name: grid for name, grid in grids.items() if grid})


def _save_workbook(out: Output, grids: Grids) -> list[Path]:
    path = out.path
    check_writable([path], force=out.force)
    with locked(path) if path.exists() else contextlib.nullcontext():  # or a sheet saved meanwhile would be lost
        now = Output.at(path, force=out.force)
        return save_files({path: _readable(path, _workbook(out, grids))}, force=out.force, seen=now)


def save_tables(out: Output, grids: Grids, beside: Mapping[str, bytes] | None = None) -> list[Path]:
    """As a folder of CSV files, with any other files `beside` them; or as sheets of one workbook."""
    if _is_for_a_workbook(out.path):
        return _save_workbook(out, grids)
    paths = zip(table_paths(out.path, grids), grids.values())
    files = {path: _readable(path, csv_text(grid).encode()) if grid else None for path, grid in paths}
    files |= {out.path / name: data for name, data in (beside or {}).items()}
    return save_files(files, force=out.force, seen=out)


def save_table(out: Output, name: str, grid: Grid) -> list[Path]:
    if _is_for_a_workbook(out.path):
        return _save_workbook(out, {name: grid})
    return save_files({out.path: _readable(out.path, csv_text(grid).encode())}, force=out.force, seen=out)
