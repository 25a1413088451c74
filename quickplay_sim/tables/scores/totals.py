"""Rounds of which only the total is known."""

import statistics

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import quoted
from quickplay_sim.tables.forms import numbered
from quickplay_sim.tables.scores import stated
from quickplay_sim.tables.scores.occasions import Occasions, Use
from quickplay_sim.tables.scores.sums import check_sums, stated_sum
from quickplay_sim.tables.table import Table

# As shares of the usual round. Against a usual 71, 53 is a part round, and so is 62 by a golfer who withdrew.
LEAST_WHOLE, LEAST_BEFORE_WITHDRAWING, MOST_WHOLE = 0.75, 0.88, 1.8
LUCK = 3  # strokes, which matter on a course of a few holes


def _total(text: str) -> int:
    try:
        return typed.whole(text.replace("+", "-"), 1, limits.HOLES * limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is not a round's total: give its strokes, not its score to par") from None


def check_leaderboard(table: Table) -> None:
    """Its total is often the score to par."""
    columns = [f"r{number}" for number in numbered(table.places, "r")]
    finished = (row for row in table.rows if not any(map(typed.is_withdrawal, row.cells)))
    sums = [(row, sum(stated_sum(row, column) or 0 for column in columns)) for row in finished]
    if table.has("total"):
        check_sums(table, "total", sums, of="rounds", surely=False)


def _usual_round(table: Table, course: Course | None) -> float:
    totals = list(filter(None, (stated_sum(row, "total") for row in table.rows)))
    usual = statistics.median_high(totals or [0])
    if course and totals and not LEAST_WHOLE * course.par - LUCK <= usual <= MOST_WHOLE * course.par + LUCK:
        raise table.refusal(f"a usual total here is {usual}, which is no round of {course.name}, a par {course.par}")
    return usual


def read_totals(table: Table, use: Use) -> Scorecards:
    stated.check_round_pars(table, use.course)
    usual, occasions = _usual_round(table, use.course), Occasions(table, use)
    last_rounds = {(row.text("golfer"), row.text("event")): row for row in table.rows}
    for row in table.rows:
        if typed.is_no_score(row.text("total")):
            row.leave_out("no score")
            continue
        total = row.read("total", _total)
        withdrew = typed.is_withdrawal(row.text("status")) and last_rounds[row.text("golfer"), row.text("event")] is row
        if total and total < min((LEAST_BEFORE_WITHDRAWING if withdrew else LEAST_WHOLE) * usual, usual - LUCK):
            row.leave_out(f"its {total} is a part round")
        elif total and total > MOST_WHOLE * usual + LUCK:
            row.fault(f"{quoted(row.text('total'))} is too high for one round, where {usual} is usual", "total")
        else:
            occasions.add(row, [total])
    table.account.rows.update(row.number for row in occasions.rows)  # a leaderboard's row holds several rounds
    return occasions.scorecards(holes=0)
