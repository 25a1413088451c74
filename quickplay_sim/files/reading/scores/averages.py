"""Each hole's average, as a course or a tour publishes it."""

from collections.abc import Sequence
from dataclasses import replace

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.files.reading.holes import numbered_rows
from quickplay_sim.files.reading.scores import stated
from quickplay_sim.files.reading.scores.counts import HOLE_SCORES, read_average
from quickplay_sim.files.reading.table import Row, Table

HOLE_AVERAGES = replace(
    HOLE_SCORES,
    name="hole averages",
    required=("hole", "average"),
    optional=("rounds",),
    asides=("par", "course"),
    headings={column: HOLE_SCORES.headings[column] for column in ("hole", "par", "course", "average")}
    | {"rounds": "(total|no|num|numberof)rounds roundsplayed"},
    seconds={},
)
_ANY_PAR = 4  # for a table with no pars that is read for no course


def _rounds_behind(table: Table, rows: Sequence[Row]) -> tuple[int, ...]:
    """One figure on the first row stands for every hole."""
    if not table.values("rounds"):
        return ()
    table.carry_down("rounds")
    return tuple(row.read("rounds", typed.whole, 1, 10**8) or 1 for row in rows)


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
    return HoleAverages(table.origin, tuple(averages), _rounds_behind(table, list(rows.values())))
