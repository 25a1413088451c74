"""Checking what scores say of themselves: their course, holes and pars against the course in use, and their sums."""

from collections.abc import Sequence
from pathlib import PurePath

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import Kind, condition_key
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import telling_words
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted, listed, quoted, spans, without_folders
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.picks import where_first
from quickplay_sim.files.reading.sheets import SUFFIXES
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import is_broken


def _words(name: str) -> list[str]:
    """Return the words that tell a course from others, from its title or its path."""
    path = PurePath(name.replace("\\", "/"))
    last = path.stem if path.suffix.lower() in SUFFIXES else path.name
    if last.lower() in ("holes", "course") and path.parent.name:
        last = path.parent.name
    return telling_words(last)


def names_for(names: Sequence[str], course: Course) -> list[str]:
    """Return the names with the very words of the course's name or title; or else those that add no word to them.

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


def _several_courses(table: Table, column: str, names: Sequence[str], course: Course) -> InputError:
    cause = f"the scores are from {counted(len(names), column)} ({listed(names, 6)}), and none is plainly {course.name}"
    ours = {*_words(course.name), *_words(course.own_title)}
    likeliest = max(names_for(names, course) or names, key=lambda name: len(ours.intersection(_words(name))))
    way_out = [Pick("where", table.title(column), likeliest)]
    if column == "layout" and len(table.values("event")) > 1:  # each event names its own layouts
        way_out.insert(0, where_first(table, "event"))
    return table.refusal(cause, way_out)


def _keep_matching(table: Table, column: str, names: Sequence[str], course: Course) -> None:
    grounds = {condition_key(each.name) for each in course.conditions.choices(Kind.GROUND)}
    if all(condition_key(name) in grounds for name in names):
        as_conditions = Pick("column", table.title(column), "course condition")
        raise table.refusal(f"the {column} is given as {listed(names)}, which is a condition", [as_conditions])
    matching = names_for(names, course)
    if len(names) > 1:
        if len(matching) != 1:
            raise _several_courses(table, column, names, course)
        wanted = ("", header_key(matching[0]))
        for row in table.take_rows(lambda row: header_key(row.text(column)) not in wanted):
            row.leave_out(f"{column} is not {matching[0]}")
            if column == "course":
                table.account.of_other_courses.update(row.numbers)
    elif not matching and column == "course":
        if course.own_title:
            cause = f"the scores are from {names[0]}, which is not {course.own_title}. If it is that course, say so"
            raise table.refusal(cause, [where_first(table, column)])
        table.add_notice(Code.OTHER_COURSE_NAMED, theirs=names[0], ours=course.name)


def keep_one_course(table: Table, course: Course | None) -> None:
    """Keep the rows of this course and layout, where a table has several. The user's own choice of them stands."""
    keeping = [pick for pick in table.account.picks if pick.argument == "where" and not pick.leaves_out]
    chosen = {header_key(pick.heading) for pick in keeping}
    table.log.faults.raise_any()
    for column in filter(table.has, ("course", "layout")):
        for row in table.rows:
            row.read_text(column)
        table.log.faults.raise_any()
        names = list({header_key(name): name for name in reversed(table.values(column))}.values())[::-1]
        if not names or chosen & {column, header_key(table.title(column))}:
            continue
        if course:
            _keep_matching(table, column, names, course)
        elif len(names) > 1:
            table.add_notice(Code.SEVERAL_COURSES, what=column, names=names)


def check_hole_numbers(table: Table, numbers: Sequence[int], course: Course | None) -> None:
    """Refuse other holes than the course's. Numbers from 1 may only count the holes played, so they get a notice."""
    if course is None or list(numbers) == course.numbers:
        return
    theirs = listed(spans(numbers))
    ours = listed(spans(course.numbers))
    if len(numbers) != len(course.holes):
        cause = f"the scores are for {counted(len(numbers), 'hole')}, and {course.name} has {len(course.holes)}"
        raise table.refusal(f"{cause}: they have hole {theirs}, and it has {ours}")
    if numbers[0] != 1:
        raise table.refusal(f"the scores are for holes {theirs}, and {course.name} has holes {ours}")
    table.add_notice(Code.HOLES_TAKEN_IN_ORDER, theirs=theirs, ours=ours, course=course.name)


def wrong_par(number: int, theirs: int | None, ours: int, course: Course, others: Sequence[int] = ()) -> str:
    """Word the fault of a hole whose par differs from the course's. `others` are more holes that differ."""
    also = f". The par of hole {listed(others)} differs too" if others else ""
    cause = f"hole {number} is a par {theirs} here, and a par {ours} on {course.name}{also}"
    return f"{cause}: are these scores from another course?"


def check_pars(row: Row, columns: dict[int, str], course: Course | None) -> bool:
    """Return whether a row's pars, in these columns by hole, are the course's. All that differ make one fault."""
    pars = {hole: row.read_optional(column, typed.whole, 0, limits.PAR) for hole, column in columns.items()}
    if course is None:
        return True
    ours = {hole: own.par for hole, own in zip(pars, course.holes)}
    if wrong := [hole for hole, par in pars.items() if par and par != ours[hole]]:
        first, *others = wrong
        row.fault(wrong_par(first, pars[first], ours[first], course, others), columns[first])
    return not wrong


def check_round_pars(table: Table, course: Course | None) -> None:
    """Check a `par` column beside whole rounds against the course's par, unless it is the score to par."""
    values = table.values("par")
    if not all(typed.is_number(value, 5) and int(value) > 2 * limits.PAR for value in values):
        table.ignore("par")
    elif course and (wrong := [row for row in table.rows if row.text("par") not in ("", str(course.par))]):
        way_out = [Pick("where", table.title("par"), str(course.par))] if str(course.par) in values else []
        cause = f"the par is {quoted(wrong[0].text('par'))} here, and {course.par} on {course.name}"
        wrong[0].fault(cause, "par", way_out)


def check_sums(table: Table, column: str, sums: dict[Row, int], *, of: str, surely: bool) -> None:
    """Log sums that are wrong. Unless the heading `surely` means this sum, ignore a column that mostly disagrees."""
    stated = [row for row in sums if not (typed.is_nothing(row.text(column)) or is_broken(row.text(column)))]
    wrong = [row for row in stated if row.whole(column) != sums[row]]
    if not surely and 2 * len(wrong) > len(stated):
        table.ignore(column, f"not the sum of its {of}")
        return
    is_another_figure = len(wrong) > max(len(stated) / 2, 1)
    for row in wrong:
        if not typed.is_no_score(row.text(column)):
            way_out = table.leaving_out(column) if is_another_figure else row.leaving_out()
            row.fault(f"{quoted(row.text(column))} is not the sum of its {of}, which is {sums[row]}", column, way_out)
