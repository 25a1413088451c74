"""Each hole's average, as a course or a tour publishes it."""

from dataclasses import replace

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.tables.holes import numbered_rows
from quickplay_sim.tables.scores import stated
from quickplay_sim.tables.scores.counts import HOLE_SCORES, read_average
from quickplay_sim.tables.table import Table

HOLE_AVERAGES = replace(
    HOLE_SCORES,
    name="hole averages",
    required=("hole", "average"),
    optional=(),
    asides=("par", "course"),
    headings={column: HOLE_SCORES.headings[column] for column in ("hole", "par", "course", "average")},
    seconds={},
)
_ANY_PAR = 4  # for a table with no pars that is read for no course


def read_averages(table: Table, course: Course | None) -> HoleAverages:
    rows = numbered_rows(table)
    table.log.faults.raise_any()
    stated.check_hole_numbers(table, list(rows), course)
    averages, agreed = [], True
    for place, (number, row) in enumerate(rows.items()):
        par = row.read_optional("par", typed.whole, 1, limits.PAR)
        if course and agreed:
            agreed = stated.check_par(row, number, par, course.holes[place].par, course)
        averages.append(read_average(row, course.holes[place].par if course else par or _ANY_PAR, needed=True))
    return HoleAverages(table.origin, tuple(averages))
