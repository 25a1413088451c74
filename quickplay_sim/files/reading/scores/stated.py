"""What scores say of their own course, holes and pars, checked against the course that they are used for."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePath

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import Kind, condition_key
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted, fold, listed, quoted, spans, without_folders
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.picks import where_first
from quickplay_sim.files.reading.sheets import SUFFIXES
from quickplay_sim.files.reading.table import Row, Table

_COMMON_WORDS = frozenset(
    [
        "the",
        "at",
        "and",
        "of",
        "no",
        "golf",
        "club",
        "course",
        "courses",
        "links",
        "country",
        "resort",
        "gc",
        "cc",
        "gl",
    ]
)
_TABLE_NAMES = ("holes", "course")


def _words(name: str) -> list[str]:
    """The words that tell a course from others, from a title or from a path."""
    path = PurePath(name.replace("\\", "/"))
    last = path.stem if path.suffix.lower() in SUFFIXES else path.name
    if last.lower() in _TABLE_NAMES and path.parent.name:
        last = path.parent.name
    words = re.findall(r"[^\W\d_]+|[0-9]+", unicodedata.normalize("NFC", last))
    return [fold(word) for word in words if word.lower() not in _COMMON_WORDS]


def _matches(names: Sequence[str], course: Course) -> list[str]:
    """Those with the very words of the course's name or title; or else those that add no word to them.

    A word more may name a sister course, as in Torrey Pines North. Only a title can show that, and not a file's name.
    """
    own_names = [words for name in (course.name, course.own_title) if (words := _words(name))]
    ours = {word for words in own_names for word in words}
    theirs = {name: words for name in names if (words := _words(name))}
    same = [name for name, words in theirs.items() if "".join(words) in map("".join, own_names)]
    within = [name for name, words in theirs.items() if set(words) <= ours]
    longer = [name for name, words in theirs.items() if ours and ours <= set(words) and not course.own_title]
    same_file = [name for name in names if without_folders(name) == without_folders(course.name)]
    return same or within or longer or same_file


def _refuse_conditions(table: Table, column: str, names: Sequence[str], course: Course) -> None:
    grounds = {condition_key(each.name) for each in course.conditions.choices(Kind.GROUND)}
    if names and all(condition_key(name) in grounds for name in names):
        as_conditions = Pick("column", table.title(column), "course condition")
        raise table.refusal(f"the {column} is given as {listed(names)}, which is a condition", [as_conditions])


def _several_courses(table: Table, column: str, names: Sequence[str], course: Course) -> Exception:
    cause = f"the scores are from {counted(len(names), column)} ({listed(names, 6)}), and none is plainly {course.name}"
    ours = {*_words(course.name), *_words(course.own_title)}
    likeliest = max(_matches(names, course) or names, key=lambda name: len(ours.intersection(_words(name))))
    way_out = [where_first(table, column)._replace(value=likeliest)]
    if column == "layout" and len(table.values("event")) > 1:  # each event names its own layouts
        way_out.insert(0, where_first(table, "event"))
    return table.refusal(cause, way_out)


def _different(table: Table, column: str) -> list[str]:
    for row in table.rows if table.has(column) else ():
        row.words(column)
    table.log.faults.raise_any()
    return list({header_key(name): name for name in reversed(table.values(column))}.values())[::-1]


def keep_one_course(table: Table, course: Course | None) -> None:
    """A table may hold several courses, and several layouts of one. The user's own choice of them stands."""
    for column in ("course", "layout"):
        names = _different(table, column)
        chosen = any(
            pick.argument == "where" and not pick.leaves_out and _is_about(table, pick, column)
            for pick in table.account.picks
        )
        if course is None and len(names) > 1 and not chosen:
            table.remark(Code.SEVERAL_COURSES, what=column, names=names)
        if course is None or chosen:
            continue
        _refuse_conditions(table, column, names, course)
        matching = _matches(names, course)
        if len(names) > 1 and len(matching) != 1:
            raise _several_courses(table, column, names, course)
        if len(names) > 1:
            wanted = ("", header_key(matching[0]))
            cause = f"{column} is not {matching[0]}"
            table.keep(lambda row: header_key(row.text(column)) in wanted, cause)  # noqa: B023
        elif names and not matching and column == "course" and course.own_title:
            cause = f"the scores are from {names[0]}, which is not {course.own_title}. If it is that course, say so"
            raise table.refusal(cause, [where_first(table, column)])
        elif names and not matching and column == "course":
            table.remark(Code.OTHER_COURSE_NAMED, theirs=names[0], ours=course.name)


def _is_about(table: Table, pick: Pick, column: str) -> bool:
    return table.has(column) and header_key(pick.heading) in (column, header_key(table.title(column)))


def check_hole_numbers(table: Table, numbers: Sequence[int], course: Course | None) -> None:
    """Holes numbered from 1 may only be counting the holes played, so they pass with a notice."""
    if course is None or list(numbers) == course.numbers:
        return
    theirs, ours = listed(spans(numbers)), listed(spans(course.numbers))
    if len(numbers) != len(course.holes):
        cause = f"the scores are for {counted(len(numbers), 'hole')}, and {course.name} has {len(course.holes)}"
        raise table.refusal(f"{cause}: they have hole {theirs}, and it has {ours}")
    if numbers[0] != 1:
        raise table.refusal(f"the scores are for holes {theirs}, and {course.name} has holes {ours}")
    table.remark(Code.HOLES_TAKEN_IN_ORDER, theirs=theirs, ours=ours, course=course.name)


def check_pars(row: Row, columns: Sequence[str], numbers: Sequence[int], course: Course | None) -> bool:
    """One fault for all the holes that differ. `columns` hold the pars of the holes `numbers`."""
    pars = [row.read_optional(column, typed.whole, 0, limits.PAR) for column in columns]
    if course is None:
        return True
    wrong = [place for place, (par, hole) in enumerate(zip(pars, course.holes)) if par and par != hole.par]
    if wrong:
        first, *others = wrong
        ours = course.holes[first].par
        cause = f"hole {numbers[first]} is a par {pars[first]} here, and a par {ours} on {course.name}"
        if others:
            cause += f". The par of hole {listed(numbers[place] for place in others)} differs too"
        row.fault(f"{cause}: are these scores from another course?", columns[first])
    return not wrong


def check_par(row: Row, number: int, theirs: int | None, ours: int, course: Course) -> bool:
    """For a table with a row a hole."""
    if theirs and theirs != ours:
        cause = f"hole {number} is a par {theirs} here, and a par {ours} on {course.name}"
        row.fault(f"{cause}: are these scores from another course?", "par")
    return theirs in (None, ours)


def require_round_numbers(table: Table, totals: Sequence[tuple[Row, int]]) -> None:
    """A column headed Round may hold each round's score, and every score would then be a day of its own."""
    are_totals = [row.text("round") == str(total) for row, total in totals]
    if sum(are_totals) > max(len(totals) / 2, 1):
        cause = f"the column {table.title('round')} holds each round's total, and not its number"
        raise table.refusal(cause, [Pick("column", table.title("round"), "total")], table.number)


def check_round_pars(table: Table, course: Course | None) -> None:
    """A `par` column beside whole rounds is the course's par, unless it is the score against par."""
    values = table.values("par")
    if not all(value.isdecimal() and len(value) < 6 and int(value) > 2 * limits.PAR for value in values):
        table.ignore("par")
    elif course and (row := next((each for each in table.rows if each.text("par") not in ("", str(course.par))), None)):
        way_out = [Pick("where", table.title("par"), str(course.par))] if str(course.par) in values else []
        row.fault(f"the par is {quoted(row.text('par'))} here, and {course.par} on {course.name}", "par", way_out)
