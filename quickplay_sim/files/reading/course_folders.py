"""Telling a folder of courses from a folder that is one course."""

import contextlib
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError, cause_of
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_tables import course_tables, is_course_table, is_ours_beside
from quickplay_sim.files.reading.finding import find_table, holds
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import HOLES, hole_number
from quickplay_sim.files.reading.layouts.hole_blocks import hole_in_title
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.sheets import Sheet, is_folder, read_sheets, table_files


class _Holds(Enum):
    COURSE = auto()  # hole cards, or sheets that are named as a course's are
    HOLES = auto()  # and no more, as in a scorecard or a table of each hole's scores
    UNKNOWN = auto()  # it cannot be read
    NOTHING = auto()


def _has_hole_cards(sheet: Sheet) -> bool:
    """Tell them from golfer cards, which have most of the same columns."""
    found = find_table(sheet, [HOLE_CARDS, GOLFER_CARDS])
    return found is not None and found.is_meant and found.form is HOLE_CARDS


def _in_file(file: Path) -> _Holds:
    if is_ours_beside(file.stem):
        return _Holds.NOTHING
    try:
        sheets = [sheet for sheet in read_sheets(file) if not sheet.hidden]
    except InputError:
        return _Holds.UNKNOWN
    if any((sheet.in_workbook and matches(sheet.title, "holes")) or _has_hole_cards(sheet) for sheet in sheets):
        return _Holds.COURSE
    return _Holds.HOLES if any(holds(sheet, HOLES) for sheet in sheets) else _Holds.NOTHING


def _in_subfolder(folder: Path) -> _Holds:
    try:
        files = table_files(folder)
    except InputError:
        return _Holds.UNKNOWN
    if any(is_course_table(file.stem) for file in files):
        return _Holds.COURSE
    return min(map(_in_file, files), key=lambda each: each.value, default=_Holds.NOTHING)


def _subfolders(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if is_folder(path) and not path.name.startswith((".", "__"))]
    except OSError as error:
        raise InputError(Fault(f"cannot be read: {cause_of(error)}", str(folder))) from None


def _share_a_hole(files: Sequence[Path]) -> bool:
    """Return whether two files have a hole of the same number, as parts of one course would not."""
    seen: set[int | None] = set()
    for file in files:
        trial = Log()
        tables = trial.faults.gather(course_tables, file)
        cards = tables.cards if tables else ()
        read = (trial.faults.gather(read_table, part, HOLE_CARDS, trial, title="quickplay") for part in cards)
        numbers = {row.read("hole", hole_number) for table in read if table for row in table.rows} - {None}
        if numbers & seen:
            return True
        seen |= numbers
    return False


def _is_sound(path: Path) -> bool:
    try:
        read_course(course_tables(path), Log())
    except InputError:
        return False
    return True


def courses_by_title(folder: Path) -> dict[str, list[Path]]:
    """Return the subfolders that are sound courses, by their folded titles."""
    titles: dict[str, list[Path]] = {}
    for path in sorted(_subfolders(folder)):
        with contextlib.suppress(InputError):
            if any(matches(file.stem, "holes") for file in table_files(path)):
                titles.setdefault(fold(read_course(course_tables(path), Log()).title), []).append(path)
    return titles


def _why_unused(path: Path, held: _Holds) -> str:
    if matches(path.stem, "golfers"):
        return "golfer cards play only if they are named"
    return "no hole cards" if held is _Holds.HOLES else "no course"


def courses_in(folder: Path, log: Log) -> list[Path]:
    """Return a folder's courses in order of name, and log what else it holds. If it is one course, return itself."""
    files = table_files(folder)
    if any(matches(file.stem, "holes quickplay") for file in files):
        return [folder]
    held = {file: _in_file(file) for file in files}
    cards = [file for file in files if held[file] is _Holds.COURSE]
    whole = [file for file in cards if hole_in_title(file.stem) is None]
    are_separate = len(whole) > 1 and _share_a_hole(whole)
    if len(cards) > 1 and not are_separate:
        return [folder]
    held |= {each: _in_subfolder(each) for each in _subfolders(folder) if not is_ours_beside(each.name)}
    kind = _Holds.COURSE if _Holds.COURSE in held.values() else _Holds.HOLES
    courses = [path for path in held if held[path] is kind]
    if len(courses) < 2 and not any(map(is_folder, courses)):
        return [folder]
    if len(cards) == 1 and not _is_sound(cards[0]) and _is_sound(folder):  # it needs the files beside it
        return [folder]
    courses += [path for path in held if held[path] is _Holds.UNKNOWN]  # so that reading them gives the cause
    for path in held:
        if path not in courses:
            log.skip(path, _why_unused(path, held[path]))
    return sorted(courses, key=lambda path: path.name.casefold())
