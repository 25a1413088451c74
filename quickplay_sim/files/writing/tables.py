"""Saving tables as a CSV file, as a folder of CSV files, or into a workbook whose other sheets are kept."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.files.reading.course_tables import is_named_shots, is_shots_table
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import cards_in, names_in
from quickplay_sim.files.reading.sheets import Sheet, is_folder, is_workbook, sheets_in, table_files
from quickplay_sim.files.writing.files import check_writable, keep_a_copy, save_files, unwritable, within_limit
from quickplay_sim.files.writing.formats import Grid, csv_text, may_lose_something, with_sheets, xlsx_bytes
from quickplay_sim.files.writing.locks import locked
from quickplay_sim.files.writing.output import Output, changed_meanwhile

Grids = Mapping[str, Grid | None]  # by name. A table whose grid is None is removed.
GOLFERS = "golfers"
SHOTS = "shots"


def _is_for_a_workbook(out: Path) -> bool:
    if out.suffix.lower() in (".ods", ".xls", ".xlsm", ".tsv"):
        raise unwritable(out, "tables are written as .csv or .xlsx")
    return out.suffix.lower() == ".xlsx"


def table_paths(out: Path, names: Iterable[str]) -> list[Path]:
    """Return the files that these tables would be saved as. Refuse a folder that holds one in another format."""
    if _is_for_a_workbook(out):
        return [out]
    paths = {header_key(name): out / f"{name}.csv" for name in names}
    for file in table_files(out) if is_folder(out) else ():
        if paths.get(header_key(file.stem), file).name != file.name:
            raise InputError(Fault("would stand beside a new table of the same name: move it first", str(file)))
    return list(paths.values())


def _golfers_replaced(new: set[str], sheets: list[Sheet]) -> dict[str, list[str]]:
    """Return the sheets that the `new` golfers replace, each with its names. A set must not hold a golfer twice."""
    replaced = {}
    for sheet in sheets:
        is_named = header_key(sheet.title) == GOLFERS
        found = cards_in(sheet)
        if not found or (sheet.hidden and not is_named):
            continue
        names = names_in(found)
        others = [name for name in names if fold(name) not in new]
        overlaps = len(others) < len(names)
        if overlaps and found.layout:
            cause = "it holds these golfers' cards in your own layout, which would be lost: save to another workbook"
            raise InputError(Fault(cause, sheet.file))
        if overlaps and others and not is_named:
            cause = f"it holds some of these golfers, and also {listed(others, 3)}: save them to another workbook"
            raise InputError(Fault(cause, sheet.file))
        if overlaps or is_named:
            replaced[sheet.title] = names
    return replaced


def _golfers_by_title(grid: Grid, sheets: list[Sheet]) -> Grids:
    """Return the golfers under the title that they will have, and None under each other sheet that they replace."""
    new = {fold(row[0]) for row in grid[1:] if row[0]}
    replaced = _golfers_replaced(new, sheets)
    same = [title for title, names in replaced.items() if header_key(title) == GOLFERS or len(names) == len(new)]
    taken = {sheet.title.casefold() for sheet in sheets if sheet.title not in replaced}
    titles = itertools.chain(same, [GOLFERS], (f"{GOLFERS} {number}" for number in itertools.count(2)))
    title = next(title for title in titles if title.casefold() not in taken)
    return {**dict.fromkeys(replaced), title: grid}


def _by_title(grids: Grids, sheets: list[Sheet]) -> Grids:
    """Return the grids under the titles that a workbook with these sheets has for them."""
    titles = {header_key(sheet.title): sheet.title for sheet in sheets}
    titled: dict[str, Grid | None] = {}
    for name, grid in grids.items():
        if grid and name == GOLFERS:
            titled |= _golfers_by_title(grid, sheets)
        else:
            titled[titles.get(header_key(name), name)] = grid
    return titled


def _is_displaced(title: str, part: Path | Sheet, grids: Grids) -> bool:
    """Return whether saving a course takes away a table named shots with nothing of its kind in its place.

    That is a game, if the course has none, since it would pass for this course's. Or it is any other table of that
    name, if the course has one. It is copied first.
    """
    return "holes" in grids and is_named_shots(title) and is_shots_table(part) != (SHOTS in grids)


def _require_same_sheets(out: Output, sheets: list[Sheet], titles: Iterable[str]) -> None:
    """Refuse to replace a sheet that has changed since the call began."""
    seen = sheets_in(out.workbook, out.path) if is_workbook(out.workbook) else []
    before = {sheet.title: sheet.content for sheet in seen}
    now = {sheet.title: sheet.content for sheet in sheets}
    for title in titles:
        if before.get(title) != now.get(title):
            raise changed_meanwhile(f"{out.path}, sheet {title}")


def _new_workbook(out: Output, existing: bytes, grids: Grids) -> tuple[bytes, bool]:
    """Return the workbook to save, and whether the `existing` one holds anything that it may have lost."""
    displaced = []
    if is_workbook(existing):
        sheets = sheets_in(existing, out.path)
        displaced = [sheet.title for sheet in sheets if _is_displaced(sheet.title, sheet, grids)]
        grids = {**dict.fromkeys(displaced), **_by_title(grids, sheets)}
        if existing != out.workbook:
            _require_same_sheets(out, sheets, grids)
        has_chart_sheet = b"/chartsheets/" in existing  # a zip file does not pack the names of its parts
        if has_chart_sheet or any(sheet.title not in grids for sheet in sheets):
            try:
                return with_sheets(existing, grids), bool(displaced) or may_lose_something(existing)
            except Exception:  # openpyxl has many ways to fail on what it does not know
                cause = "it is not an ordinary xlsx workbook, so its other sheets could not be kept"
                raise unwritable(out.path, cause) from None
    else:
        out.require_unchanged([out.path])
    needs_copy = bool(displaced) or (is_workbook(existing) and may_lose_something(existing))
    return xlsx_bytes({title: grid for title, grid in grids.items() if grid}), needs_copy


def _save_workbook(out: Output, grids: Grids) -> list[Path]:
    path = out.path
    check_writable([path], force=out.force)
    with locked(path) if path.exists() else contextlib.nullcontext():  # so that no sheet saved meanwhile is lost
        now = Output.at(path, force=out.force)
        data, needs_copy = _new_workbook(out, now.workbook, grids)
        files = {path: within_limit(path, data, limits.FILE_BYTES)}
        copies = [keep_a_copy(path)] if needs_copy else []
        return save_files(files, force=out.force, seen=now) + copies


def _csv_bytes(path: Path, grid: Grid) -> bytes:
    return within_limit(path, csv_text(grid).encode(), limits.FILE_BYTES)


def save_tables(out: Output, grids: Grids, beside: Mapping[str, bytes] | None = None) -> list[Path]:
    """Save tables as sheets of one workbook, or as a folder of CSV files with any other files `beside` them."""
    if _is_for_a_workbook(out.path):
        return _save_workbook(out, grids)
    paths = zip(table_paths(out.path, grids), grids.values())
    files = {path: _csv_bytes(path, grid) if grid else None for path, grid in paths}
    files |= {out.path / name: data for name, data in (beside or {}).items()}
    there = table_files(out.path) if is_folder(out.path) else []
    displaced = [file for file in there if _is_displaced(file.stem, file, grids)]
    check_writable(displaced, force=out.force)
    copies = list(map(keep_a_copy, displaced))
    return save_files({**dict.fromkeys(displaced), **files}, force=out.force, seen=out) + copies


def save_table(out: Output, name: str, grid: Grid) -> list[Path]:
    """Save one table as a sheet of a workbook, or as a CSV file."""
    if _is_for_a_workbook(out.path):
        return _save_workbook(out, {name: grid})
    return save_files({out.path: _csv_bytes(out.path, grid)}, force=out.force, seen=out)
