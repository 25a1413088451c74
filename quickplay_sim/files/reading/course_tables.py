"""Which of a folder's files, a workbook's sheets or a dict's frames is which table of a course."""

import contextlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain import given
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.confinement import require_readable_here
from quickplay_sim.files.reading.conditions import CONDITIONS
from quickplay_sim.files.reading.finding import find_whole_table, holds
from quickplay_sim.files.reading.forms import Form, header_key, matches
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import HOLES
from quickplay_sim.files.reading.layouts.hole_blocks import hole_in_title
from quickplay_sim.files.reading.reader import HELP_SHEET
from quickplay_sim.files.reading.sheets import Sheet, is_folder, is_workbook, read_sheets, table_files
from quickplay_sim.files.reading.shots import SHOTS, holds_a_game
from quickplay_sim.files.shipped import locate
from quickplay_sim.files.sources import path_of, source_of

FROM_FRAMES = "course from frames"
Part = Path | Sheet


class CourseTables(NamedTuple):
    name: str
    parts: Mapping[str, Part]  # by the keys holes, quickplay, conditions, shots and fittedto
    loose_cards: Sequence[Part] = ()  # hole cards under other names, such as a sheet a hole
    unused: Sequence[Part] = ()

    @property
    def cards(self) -> Sequence[Part]:
        return [self.parts["quickplay"]] if "quickplay" in self.parts else self.loose_cards


def is_course_table(title: str) -> bool:
    return matches(title, "holes quickplay conditions fittedto")


def is_shots_table(part: Part) -> bool:
    """Return whether a file or sheet is a course's own game. One that is named shots may hold anything else."""
    if not is_named_shots(_title(part)):
        return False
    try:
        return any(map(holds_a_game, read_sheets(part)))
    except InputError:
        return not (isinstance(part, Path) and _is_other_text(part))  # a damaged game is refused when it is read


def _is_other_text(path: Path) -> bool:
    """Return whether the start of a file that we cannot read shows that it is no game."""
    require_readable_here(path)
    with contextlib.suppress(OSError), path.open("rb") as stream:
        start = stream.read(4096)
        return not is_workbook(start) and b"reading" not in start.replace(b"\0", b"").lower()
    return False


def is_named_shots(title: str) -> bool:
    return header_key(title) == "shots"


def why_unused(part: Part) -> str:
    return f"a game's table needs {', '.join(SHOTS.required)}" if is_named_shots(_title(part)) else ""


def is_ours_beside(title: str) -> bool:
    """Return whether a title names a table that we write beside a course, which needs no notice."""
    return header_key(title) in ("golfers", HELP_SHEET) or title.startswith("report-")


def _title(part: Part) -> str:
    return part.stem if isinstance(part, Path) else part.title


def _by_key(titled: Iterable[tuple[str, Part]], file: str | None) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for title, part in titled:
        key = header_key(title)
        if parts.setdefault(key, part) is not part:
            first, second = (each.name if isinstance(each, Path) else each.title for each in (parts[key], part))
            raise InputError(Fault(f"{first} and {second} are both the {key} table: keep one", file))
    return parts


def _holding(form: Form, parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if any(not each.hidden and holds(each, form) for each in read_sheets(part))]


def _is_named_for_cards(part: Part) -> bool:
    return hole_in_title(_title(part)) is not None or matches(_title(part), "holecards quickplaycards")


def _among(name: str, everything: Sequence[Part], path: Path) -> CourseTables:
    """Sort files or sheets by their names or, where none is named holes, by what they hold."""
    named = [part for part in everything if is_course_table(_title(part)) or is_shots_table(part)]
    parts = _by_key(((_title(part), part) for part in named), str(path))
    others = [part for part in everything if not (part in named or is_ours_beside(_title(part)))]
    by_content = "holes" not in parts
    cards = []
    if "quickplay" not in parts:
        cards = _holding(HOLE_CARDS, [part for part in others if by_content or _is_named_for_cards(part)])
    others = [part for part in others if part not in cards]
    for key, form in (("holes", HOLES), ("conditions", CONDITIONS)):
        if by_content and key not in parts and len(found := _holding(form, others)) == 1:
            parts[key] = found[0]
            others.remove(found[0])
    tables = CourseTables(name, parts, cards, others)
    if "holes" not in parts and not tables.cards:
        if is_folder(path) and (inner := sorted(each.parent.name for each in path.glob("*/holes.*"))):
            cause = f"it is a folder of courses ({listed(inner, 4)}), and one course is wanted here: name one of them"
            raise InputError(Fault(cause, str(path)))
        what = "file such as holes.csv" if is_folder(path) else "sheet"
        raise InputError(Fault(f"the course has no holes {what}", str(path)))
    return tables


def _with_rows(sheet: Sheet, wanted: Callable[[int], bool]) -> Sheet:
    """Return a sheet whose unwanted rows are empty, so that the others keep their numbers."""
    if isinstance(sheet.content, str):
        lines = enumerate(re.split(r"\r\n?|\n", sheet.content), 1)
        return replace(sheet, content="\n".join(line if wanted(number) else "" for number, line in lines))
    return replace(sheet, content=[row if wanted(number) else [] for number, row in enumerate(sheet.content, 1)])


def _conditions_rows(sheet: Sheet, separator: str) -> set[int]:
    """Return the rows of a conditions table that stands above or below hole cards."""
    rows: set[int] = set()
    for number, cells in sheet.rows(separator):
        filled = list(filter(None, cells))
        if rows and (len(filled) < 2 or re.search("[0-9]", filled[0]) or filled[1:4] == list(COLUMNS)):
            break
        if rows or sorted(map(CONDITIONS.column_for, filled)) == sorted(CONDITIONS.required):
            rows.add(number)
    return rows


def _on_one_sheet(name: str, sheet: Sheet) -> CourseTables:
    """Take a lone sheet as hole cards, perhaps with the conditions table, or else as the course's holes."""
    if not (found := find_whole_table(sheet, [HOLE_CARDS])):
        return CourseTables(name, {"holes": sheet})
    if not (rows := _conditions_rows(sheet, found.separator)):
        return CourseTables(name, {"quickplay": sheet})
    cards = _with_rows(sheet, lambda row: row not in rows)
    return CourseTables(name, {"quickplay": cards, "conditions": _with_rows(sheet, lambda row: row in rows)})


def _in_mapping(tables: Mapping[object, object]) -> CourseTables:
    wanted = {str(title): table for title, table in tables.items() if not is_ours_beside(str(title))}
    for title in wanted:
        if not (is_course_table(title) or is_named_shots(title)):
            cause = f"a course has no table {quoted(title)}: give holes, quickplay, conditions, shots or fitted-to"
            raise InputError(cause)
    parts = _by_key([(title, source_of(title, table)) for title, table in wanted.items() if table is not None], None)
    if "holes" not in parts:
        raise InputError("the course has no holes table")
    return CourseTables(FROM_FRAMES, parts)


def course_tables(source: object) -> CourseTables:
    """Find a course's tables, from a shipped name, a path, a frame of holes, or a mapping of frames and paths."""
    if given.is_frame(source):
        source = {"holes": source}
    if isinstance(source, Mapping):
        return _in_mapping(source)
    path_of("the course", source, "a shipped name, a path, a Course or a dict of frames")
    name, path = locate("courses", source)
    if is_folder(path):
        return _among(name, table_files(path), path)
    sheets = read_sheets(path)
    if len(sheets) == 1 and (not sheets[0].in_workbook or holds(sheets[0], HOLES, HOLE_CARDS)):
        return _on_one_sheet(name, sheets[0])
    return _among(name, sheets, path)
