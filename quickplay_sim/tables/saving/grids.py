"""Saving tables: as a CSV file, as a folder of them, or into a workbook, whose other sheets are kept."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.tables.forms import header_key
from quickplay_sim.tables.golfers import cards_in, names_in
from quickplay_sim.tables.locks import locked
from quickplay_sim.tables.saving.files import check_writable, save_files, unwritable
from quickplay_sim.tables.sheets import Sheet, is_folder, read_bytes, sheets_in, table_files
from quickplay_sim.tables.workbooks.editing import with_sheets
from quickplay_sim.tables.workbooks.reading import is_workbook
from quickplay_sim.tables.writing import Grid, csv_text, xlsx_bytes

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


def _workbook(out: Path, grids: Grids) -> bytes:
    before = read_bytes(out) if out.exists() else b""
    if is_workbook(before):
        sheets = sheets_in(before, out)
        placed = _placed(grids, sheets)
        if any(sheet.title not in placed for sheet in sheets):
            try:
                return with_sheets(before, placed)
            except InputError as error:
                raise unwritable(out, error.cause) from None
        grids = placed
    return xlsx_bytes({name: grid for name, grid in grids.items() if grid})


def _save_workbook(out: Path, grids: Grids, force: bool) -> list[Path]:
    check_writable([out], force=force)
    if not out.exists():
        return save_files({out: _readable(out, _workbook(out, grids))}, force=force)
    with locked(out):  # or a sheet that is saved meanwhile would be lost
        return save_files({out: _readable(out, _workbook(out, grids))}, force=force)


def save_tables(out: Path, grids: Grids, *, force: bool, beside: Mapping[str, bytes] | None = None) -> list[Path]:
    """As a folder of CSV files, with any other files `beside` them; or as sheets of one workbook."""
    if _is_for_a_workbook(out):
        return _save_workbook(out, grids, force)
    paths = zip(table_paths(out, grids), grids.values())
    files = {path: _readable(path, csv_text(grid).encode()) if grid else None for path, grid in paths}
    return save_files(files | {out / name: data for name, data in (beside or {}).items()}, force=force)


def save_table(out: Path, name: str, grid: Grid, *, force: bool) -> list[Path]:
    if _is_for_a_workbook(out):
        return _save_workbook(out, {name: grid}, force)
    return save_files({out: _readable(out, csv_text(grid).encode())}, force=force)


def spreadsheet_notices(out: Path, grids: Grids) -> list[Notice]:
    """A spreadsheet that opens a CSV file may take the cell `5+` for the number 5."""
    cells = () if _is_for_a_workbook(out) else (cell for row in grids.get("quickplay") or () for cell in row)
    plus = next((cell for cell in cells if re.fullmatch(r"[0-9]+\+", str(cell))), None)
    return [Notice(Code.PLUS_IN_CSV, file=str(out / "quickplay.csv"), cell=plus)] if plus else []
