"""A course, from and to a folder or a workbook."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.tables.conditions import CONDITIONS, conditions_grid, read_conditions
from quickplay_sim.tables.hole_cards import HOLE_CARDS, hole_cards_grid, read_hole_cards
from quickplay_sim.tables.holes import HOLES, hole_rows, holes_grid
from quickplay_sim.tables.reader import Form, Table, gathered, header_key, holds, raise_any, read_table
from quickplay_sim.tables.sheets import Sheet, read_sheets, table_files
from quickplay_sim.tables.shipped import DEFAULT_COURSE, PathLike, locate
from quickplay_sim.tables.writing import Grid

T = TypeVar("T")
COURSE_TABLES = ("holes", "quickplay", "conditions", "fittedto")
FITTED_TO = Form("sources", ("part", "source", "fingerprint"))

CourseLike = Course | PathLike


def course_parts(path: Path) -> dict[str, Path | Sheet]:
    """A course's tables by name. A lone table is taken as its holes."""
    if path.is_dir():
        named: list[tuple[str, Path | Sheet]] = [(file.stem, file) for file in table_files(path)]
    else:
        sheets = read_sheets(path)
        lone = len(sheets) == 1 and (isinstance(sheets[0].content, str) or holds(sheets[0], HOLES))
        named = [("holes" if lone else sheet.title, sheet) for sheet in sheets]
    parts: dict[str, Path | Sheet] = {}
    for title, part in named:
        if (key := header_key(title)) in COURSE_TABLES and parts.setdefault(key, part) is not part:
            names = [each.name if isinstance(each, Path) else each.title for each in (parts[key], part)]
            raise InputError(Fault(f"{names[0]} and {names[1]} are both the {key} table: keep one", str(path)))
    if "holes" not in parts:
        what = "file such as holes.csv" if path.is_dir() else "sheet"
        raise InputError(Fault(f"the course has no holes {what}", str(path)))
    return parts


def _sources(table: Table) -> tuple[Source, ...]:
    return tuple(Source(*map(row.text, FITTED_TO.required)) for row in table.rows)


def read_course(source: PathLike, faults: list[Fault], *, cards: bool = True) -> Course:
    """What can be read of a course. What is wrong with the rest goes to `faults`."""
    name, path = locate("courses", source)
    return course_from(name, course_parts(path), faults, cards=cards)


def course_from(name: str, parts: Mapping[str, Path | Sheet], faults: list[Fault], *, cards: bool = True) -> Course:
    def read(key: str, form: Form, parse: Callable[[Table], T]) -> T | None:
        if key not in parts:
            return None
        return gathered(faults, lambda: parse(read_table(parts[key], form, faults=faults, title=key)))

    before = len(faults)
    holes = [hole for hole, _ in read("holes", HOLES, hole_rows) or []]
    unnumbered = any(fault.column == "hole" for fault in faults[before:])
    before = len(faults)
    conditions = read("conditions", CONDITIONS, read_conditions) or ConditionsTable()
    sound = conditions if len(faults) == before else None
    part = parts.get("quickplay")
    if cards:
        by_hole = read(
            "quickplay", HOLE_CARDS, partial(read_hole_cards, holes=None if unnumbered else holes, conditions=sound)
        )
        holes = [replace(hole, card=(by_hole or {}).get(hole.number)) for hole in holes]
    return Course(
        name,
        tuple(holes),
        conditions,
        read("fittedto", FITTED_TO, _sources) or (),
        part.file if isinstance(part, Sheet) else None if part is None else str(part),
    )


def load_course(course: CourseLike = DEFAULT_COURSE, *, cards: bool = True) -> Course:
    """Read a shipped course by name, or a folder or workbook. `cards=False` leaves its hole cards unread."""
    if isinstance(course, Course):
        return course
    faults: list[Fault] = []
    loaded = read_course(course, faults, cards=cards)
    raise_any(faults)
    return loaded


def course_grids(course: Course) -> dict[str, Grid | None]:
    """Every table that a course can have; None for those that this one lacks."""
    sources: Grid = [list(FITTED_TO.required), *(list(astuple(source)) for source in course.sources)]
    return {
        "holes": holes_grid(course.holes),
        "quickplay": hole_cards_grid(course.holes) if course.has_cards else None,
        "conditions": conditions_grid(course.conditions) if course.conditions.rows else None,
        "fitted-to": sources if course.sources else None,
    }
