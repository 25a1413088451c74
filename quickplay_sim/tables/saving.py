"""Putting files on disk: all of them or none, and never over the user's own unless asked."""

import contextlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.tables.reader import header_key
from quickplay_sim.tables.sheets import read_bytes, table_files
from quickplay_sim.tables.writing import Grid, csv_text, xlsx_bytes


def _unwritable(path: Path, reason: str | None) -> InputError:
    return InputError(Fault(f"cannot be written: {reason}", str(path)))


def check_writable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse, before any work is done, what could not or must not be written."""
    for path in paths:
        try:
            if path.is_dir():
                raise _unwritable(path, "it is a folder")
            if path.exists() and not force:
                raise InputError(Fault("already exists", str(path)), advice=Advice.FORCE)
            folder = next(parent for parent in path.absolute().parents if parent.exists())
            if not folder.is_dir():
                raise _unwritable(path, f"{folder} is not a folder")
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise _unwritable(path, error.strerror) from None


def save_files(files: Mapping[Path, bytes | None], *, force: bool) -> list[Path]:
    """Write each file, or remove it for None. A failure or an interrupt leaves them all as they were."""
    check_writable(files, force=force)
    token = secrets.token_hex(4)
    real = {path: path.resolve() for path in files}  # write through links
    spare = {path: real[path].with_name(f".{token}-{place}") for place, path in enumerate(files)}
    changed: list[Path] = []
    try:
        for path, data in files.items():
            real[path].parent.mkdir(parents=True, exist_ok=True)
            with spare[path].with_suffix(".new").open("xb") as stream:
                stream.write(data or b"")
                stream.flush()
                os.fsync(stream.fileno())
            if path.exists():
                shutil.copy2(path, spare[path].with_suffix(".old"))
                shutil.copymode(path, spare[path].with_suffix(".new"))
        for path, data in files.items():
            changed.append(path)
            if data is None:
                path.unlink(missing_ok=True)
            else:
                spare[path].with_suffix(".new").replace(real[path])
    except BaseException as error:
        for each in changed:
            if spare[each].with_suffix(".old").exists():
                spare[each].with_suffix(".old").replace(real[each])
            else:
                real[each].unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise _unwritable(path, error.strerror) from None
        raise
    finally:
        for each in spare.values():
            for suffix in (".new", ".old"):
                with contextlib.suppress(OSError):
                    each.with_suffix(suffix).unlink()
    return [path for path, data in files.items() if data is not None]


def _is_workbook(out: Path) -> bool:
    if out.suffix.lower() in (".ods", ".xls", ".tsv"):
        raise _unwritable(out, "tables are written as .csv or .xlsx")
    return out.suffix.lower() == ".xlsx"


def table_paths(out: Path, names: Iterable[str]) -> list[Path]:
    """The files that saving these tables would write, refusing a folder that holds one in another format."""
    if _is_workbook(out):
        return [out]
    paths = {header_key(name): out / f"{name}.csv" for name in names}
    for file in table_files(out) if os.path.isdir(out) else ():  # noqa: PTH112
        if paths.get(header_key(file.stem), file).name != file.name:
            raise InputError(Fault("would stand beside a new table of the same name: move it first", str(file)))
    return list(paths.values())


def save_tables(out: Path, grids: Mapping[str, Grid | None], *, force: bool) -> list[Path]:
    """Save tables as a folder of CSV files or as one workbook. A table of None must not be there."""
    if _is_workbook(out):
        return save_files({out: xlsx_bytes({name: grid for name, grid in grids.items() if grid})}, force=force)
    contents = (csv_text(grid).encode() if grid else None for grid in grids.values())
    return save_files(dict(zip(table_paths(out, grids), contents)), force=force)


def save_table(out: Path, name: str, grid: Grid, *, force: bool) -> list[Path]:
    data = xlsx_bytes({name: grid}) if _is_workbook(out) else csv_text(grid).encode()
    return save_files({out: data}, force=force)


def holds_mark(path: Path, mark: str) -> bool:
    """Whether a file says that we made it, and so may be made again."""
    try:
        return path.is_file() and mark.encode() in read_bytes(path)
    except (InputError, OSError):
        return False
