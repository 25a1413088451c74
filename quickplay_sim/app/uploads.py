"""Where uploaded files go. None replaces another, and a course's tables share a folder, however they arrive."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.app.folder import Folder
from quickplay_sim.domain.text import grouped
from quickplay_sim.files.reading.course_tables import is_course_table, is_named_shots
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.sheets import SUFFIXES, is_folder, read_bytes, table_files
from quickplay_sim.files.writing.files import save_files

BEFORE_SHEET = " - "  # A spreadsheet saves a sheet as "WORKBOOK - SHEET.csv".
COPY_MARKS = re.compile(r"( ?\(\d+\)| \d+|( -)? copy)+$", re.IGNORECASE)  # as a browser or a file manager adds
JOINING_SECONDS = 3600  # A table that comes later than this after the last begins another course.


class Upload(NamedTuple):
    name: Path
    data: bytes

    @property
    def workbook(self) -> str:
        return COPY_MARKS.sub("", self.name.stem).rpartition(BEFORE_SHEET)[0]

    @property
    def table(self) -> str:
        """Return which of a course's tables its name says that it is, if any."""
        title = COPY_MARKS.sub("", self.name.stem).rpartition(BEFORE_SHEET)[2]
        is_for_a_course = self.name.suffix.lower() in SUFFIXES and (is_course_table(title) or is_named_shots(title))
        return header_key(title) if is_for_a_course else ""


def tables_in(path: Path) -> set[str]:
    """Return the names of the tables in a course's folder, or of a lone one."""
    return {Upload(file, b"").table for file in (table_files(path) if is_folder(path) else [path])}


def _add_alone(folder: Folder, upload: Upload) -> Path:
    path = folder.unused_path(upload.name.stem, upload.name.suffix.lower())
    save_files({path: upload.data}, force=False)
    earlier = folder.picks(f"./{upload.name}")  # A new version of a file is read as the old one was.
    if path.name != upload.name.name and any(earlier.values()):
        folder.note("picks", folder.name_of(path), **earlier)
    return path


def _begun(folder: Folder, tables: list[Upload]) -> Path | None:
    """Return the course, or its holes, that was last uploaded, if it is untouched and lacks all these tables."""
    last = folder.notes("upload", "")
    is_recent = time.time() - last.get("time", 0) < JOINING_SECONDS
    if not (is_recent and last["workbook"] == tables[0].workbook and (folder.root / last["name"]).exists()):
        return None
    path = folder.path(last["name"])
    is_untouched = folder.version(last["name"]) == last["version"]
    return path if is_untouched and tables_in(path).isdisjoint(each.table for each in tables) else None


def _add_to_course(folder: Folder, tables: list[Upload]) -> Path:
    begun = _begun(folder, tables)
    workbook = tables[0].workbook
    if not begun and [each.table for each in tables] == ["holes"]:
        path = _add_alone(folder, tables[0])  # It may be a scorecard, or scores, with nothing to follow.
    else:
        path = begun if begun and is_folder(begun) else folder.unused_path(workbook or "my course")
        if begun and begun != path:
            tables = [Upload(begun, read_bytes(begun)), *tables]
        save_files({path / f"{each.table}{each.name.suffix.lower()}": each.data for each in tables}, force=False)
    name = folder.name_of(path)
    folder.note("upload", "", name=name, workbook=workbook, version=folder.version(name), time=time.time())
    return path


def _by_workbook(tables: list[Upload]) -> list[list[Upload]]:
    """Part the tables by the workbooks in their names. If only one is named and no table comes twice, all are its."""
    workbooks = {each.workbook for each in tables} - {""}
    if len(workbooks) == 1 and len({each.table for each in tables}) == len(tables):
        return [sorted(tables, key=lambda each: not each.workbook)]
    return list(grouped(tables, lambda each: each.workbook).values())


def add(folder: Folder, uploads: list[Upload]) -> list[Path]:
    """Save the files, and return those files and courses that were made or added to."""
    added = []
    for tables in _by_workbook([each for each in uploads if each.table]):
        by_table = grouped(tables, lambda each: each.table).values()
        for place in range(max(map(len, by_table))):  # The second of each name is of a second course.
            added.append(_add_to_course(folder, [alike[place] for alike in by_table if place < len(alike)]))
    return added + [_add_alone(folder, each) for each in uploads if not each.table]
