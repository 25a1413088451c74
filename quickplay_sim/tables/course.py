"""A course, from and to a folder, a workbook or frames."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from quickplay_sim.domain import given, typed
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.errors import Fault, InputError, raise_any
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.tables.conditions import CONDITIONS, conditions_grid, read_conditions
from quickplay_sim.tables.hole_cards import HOLE_CARDS, hole_cards_grid, read_hole_cards
from quickplay_sim.tables.holes import HOLES, hole_rows, holes_grid
from quickplay_sim.tables.reader import Form, Table, gathered, header_key, holds, read_table
from quickplay_sim.tables.records import hole_scores_in
from quickplay_sim.tables.sheets import Sheet, read_sheets, table_files
from quickplay_sim.tables.shipped import locate
from quickplay_sim.tables.sources import path_of, source_of
from quickplay_sim.tables.writing import Grid

T = TypeVar("T")
COURSE_TABLES = ("holes", "quickplay", "conditions", "fittedto")
_OTHER_SHEETS = ("golfers", "help")  # that our workbooks hold beside a course
FITTED_TO = Form("sources", ("part", "source", "fingerprint"))
FROM_FRAMES = "course from frames"
_UNREAD_PAR = 4  # stands in for a faulty par in a draft, so that the rest of the hole is still checked


class CourseTables(NamedTuple):
    name: str
    parts: Mapping[str, Path | Sheet]  # by their names in COURSE_TABLES


def _on_disk(path: Path) -> list[tuple[str, Path | Sheet]]:
    """A lone table is taken as the course's holes."""
    if path.is_dir():
        return [(file.stem, file) for file in table_files(path)]
    sheets = read_sheets(path)
    lone = len(sheets) == 1 and (isinstance(sheets[0].content, str) or holds(sheets[0], HOLES))
    return [("holes" if lone else sheet.title, sheet) for sheet in sheets]


def _in_mapping(tables: Mapping[object, object]) -> list[tuple[str, Path | Sheet]]:
    for title in map(str, tables):
        if header_key(title) not in (*COURSE_TABLES, *_OTHER_SHEETS):
            raise InputError(f"a course has no table {quoted(title)}: give holes, quickplay, conditions or fitted-to")
    wanted = {str(title): table for title, table in tables.items() if header_key(str(title)) in COURSE_TABLES}
    return [(title, source_of(title, table)) for title, table in wanted.items() if table is not None]


def course_tables(source: object) -> CourseTables:
    """From a shipped name, a path, a frame of holes, or a mapping of frames and paths."""
    if given.is_frame(source):
        source = {"holes": source}
    if isinstance(source, Mapping):
        name, place, named, part_kind = FROM_FRAMES, None, _in_mapping(source), "table"
    else:
        path_of("the course", source, "a shipped name, a path, a Course or a dict of frames")
        name, path = locate("courses", source)
        place, named, part_kind = str(path), _on_disk(path), "file such as holes.csv" if path.is_dir() else "sheet"
    parts: dict[str, Path | Sheet] = {}
    for title, part in named:
        if (key := header_key(title)) in COURSE_TABLES and parts.setdefault(key, part) is not part:
            names = [each.name if isinstance(each, Path) else each.title for each in (parts[key], part)]
            raise InputError(Fault(f"{names[0]} and {names[1]} are both the {key} table: keep one", place))
    if "holes" not in parts:
        raise InputError(Fault(f"the course has no holes {part_kind}", place))
    return CourseTables(name, parts)


@dataclass(frozen=True)
class CourseDraft:
    """What could be read of a course. It makes a `Course` only if nothing was wrong."""

    name: str
    holes: tuple[Hole, ...]
    conditions: ConditionsTable | None
    sources: tuple[Source, ...]
    cards_file: str | None

    def course(self) -> Course:
        return Course(self.name, self.holes, self.conditions or ConditionsTable(), self.sources, self.cards_file)


def _sources(table: Table) -> tuple[Source, ...]:
    return tuple(Source(*map(row.text, FITTED_TO.required)) for row in table.rows)


def draft_course(tables: CourseTables, faults: list[Fault], *, cards: bool = True) -> CourseDraft:
    """All that is wrong goes to `faults`."""
    parts = tables.parts

    def read(key: str, form: Form, parse: Callable[[Table], T]) -> T | None:
        if key not in parts:
            return None
        return gathered(faults, lambda: parse(read_table(parts[key], form, faults=faults, title=key)))

    before = len(faults)
    rows = read("holes", HOLES, hole_rows) or []
    unnumbered = any(fault.column == "hole" for fault in faults[before:])
    holes = [each.hole or Hole(each.number, _UNREAD_PAR) for each in rows]
    conditions = read("conditions", CONDITIONS, read_conditions) if "conditions" in parts else ConditionsTable()
    if cards:
        pars = {} if unnumbered else {each.number: each.hole.par if each.hole else None for each in rows}
        by_hole = read("quickplay", HOLE_CARDS, partial(read_hole_cards, pars=pars, conditions=conditions)) or {}
        holes = [replace(hole, card=by_hole.get(hole.number)) for hole in holes]
    sources, part = read("fittedto", FITTED_TO, _sources) or (), parts.get("quickplay")
    cards_file = part.file if isinstance(part, Sheet) else None if part is None else str(part)
    return CourseDraft(tables.name, tuple(holes), conditions, sources, cards_file)


def read_course(tables: CourseTables, *, cards: bool = True) -> Course:
    faults: list[Fault] = []
    draft = draft_course(tables, faults, cards=cards)
    raise_any(faults)
    return draft.course()


def read_course_to_build(tables: CourseTables) -> tuple[Course, HoleScores | None]:
    """Holes that all have yards, and the counts of scores beside them if there are any."""
    table = read_table(tables.parts["holes"], HOLES, title="holes")
    rows = hole_rows(table)
    for each in rows:
        if typed.is_nothing(each.row.text("yards")):
            each.row.fault(f"hole {each.number} has no yards", "yards")
    counts = hole_scores_in(table, rows)
    raise_any(table.faults)
    return read_course(tables, cards=False), counts


def course_grids(course: Course) -> dict[str, Grid | None]:
    """Every table that a course can have; None for those that this one lacks."""
    if course.numbers != list(range(course.numbers[0], course.numbers[0] + len(course.holes))):
        cause = f"to be read back, holes must be numbered in order with no gap, not {listed(course.numbers)}"
        raise InputError(Fault(cause, course.name))
    sources: Grid = [list(FITTED_TO.required), *(list(map(str, astuple(source))) for source in course.sources)]
    return {
        "holes": holes_grid(course.holes),
        "quickplay": hole_cards_grid(course.holes) if course.has_cards else None,
        "conditions": conditions_grid(course.conditions) if course.conditions.rows else None,
        "fitted-to": sources if course.sources else None,
    }
