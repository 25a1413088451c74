"""Rounds of which only the total is known."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import EIGHTEEN_HOLES, Scorecards
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import is_headed, numbered
from quickplay_sim.files.reading.scores import stated, teams
from quickplay_sim.files.reading.scores.occasions import Occasions, Use
from quickplay_sim.files.reading.scores.slips import slips
from quickplay_sim.files.reading.scores.sums import check_sums, stated_sum
from quickplay_sim.files.reading.table import Row, Table

# As shares of par. On a par 71, 53 is a part round.
LEAST_WHOLE, MOST_WHOLE = 0.75, 1.8
# As shares of a golfer's own usual round: the least that is whole if they then withdrew, and if nothing marks it.
LEAST_BEFORE_WITHDRAWING, LEAST_LIKELY = 0.88, 0.7
LUCK = 3  # strokes, which matter on a course of a few holes
USUAL_PAR = 72
LEAST_NINE = 27  # strokes, on a course of par 3s
_BEFORE_THE_REASON = re.compile(r"[,:;]| [-–(]| (?:after|at|on) ", re.I)
_SOME_HOLES = re.compile(r"1[0-7] holes(?: only)?", re.I)
_HOLES_PLAYED = "(no|num|numberof)?holes(played|completed)? thru"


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


def require_rounds_of(table: Table, usual: float, course: Course | None) -> None:
    """Or the figures are something else, such as points or putts."""
    if course and not LEAST_WHOLE * course.par - LUCK <= usual <= MOST_WHOLE * course.par + LUCK:
        raise table.refusal(f"a usual total here is {usual}, which is no round of {course.name}, a par {course.par}")


def _least_whole(usual: float, course: Course | None) -> float:
    """A total under this is no whole round for anyone. A club's usual round says nothing of its best golfer's."""
    par = course.par if course else USUAL_PAR if usual >= EIGHTEEN_HOLES else USUAL_PAR / 2
    return min(LEAST_WHOLE * min(par, usual), usual - LUCK)


def _own_rounds(table: Table, least: float) -> dict[str, list[int]]:
    """By golfer, the totals that could be whole."""
    totals = defaultdict(list)
    for row in table.rows:
        if (total := stated_sum(row, "total")) and total >= least:
            totals[name_key(row.text("golfer"))].append(total)
    return totals


def _require_strokes(table: Table, totals: list[int]) -> None:
    """Scores to par with no sign are small, and far apart for their size."""
    if len(totals) > 3:
        low, usual, high = statistics.quantiles(totals)
        if usual < LEAST_NINE and high > 1.5 * low + 1:
            raise table.refusal(f"a usual total here is {usual:g}: give strokes, and not scores to par or points")


def _says_withdrew(row: Row, notes: Sequence[int]) -> bool:
    """A note such as "WD after 15" does, and "WD last week" does not."""
    marks = (_BEFORE_THE_REASON.split(text)[0] for text in (row.text("status"), *map(row.at, notes)))
    return any(typed.is_withdrawal(mark) or _SOME_HOLES.fullmatch(mark) for mark in marks)


def _withdrawals(table: Table) -> tuple[set[int], set[int]]:
    """By place: the rounds that are marked as given up, and those that may have been.

    A mark on a golfer's last round in a longer event may be their result in it, and the round whole.
    """
    notes = [] if table.named_in else table.other_places
    days, entries, times = defaultdict(set), defaultdict(list), Counter[Hashable]()
    for place, row in enumerate(table.rows):
        event, golfer = (row.text("event"), row.text("year")), name_key(row.text("golfer"))
        days[event].add((row.text("round"), row.text("date")))
        times[event, golfer] += row.text("round") == "1"  # an event's name may come round again
        entries[event, golfer, times[event, golfer]].append(place)
    surely, maybe = set[int](), set[int]()
    for (event, *_), own in entries.items():
        marked = [place for place in own if _says_withdrew(table.rows[place], notes)]
        is_a_longer_event = len(days[event]) > 1 and (table.has("round") or marked == own)
        if table.named_in or (is_a_longer_event and own[-1] in marked):
            maybe.update(marked[-1:])
        else:
            surely.update(marked)
    return surely, maybe


def _keep_one_length(table: Table) -> None:
    """A column may say how many holes each total is of. If few rows agree, it is something else, such as holes won."""
    places = [] if table.named_in else table.other_places
    place = next((each for each in places if is_headed(table.header[each], _HOLES_PLAYED)), None)
    if place is None or not table.rows:
        return
    counts, title = Counter(row.at(place) for row in table.rows), table.header[place]
    if min(counts["9"], counts["18"]) > len(table.rows) / 10:
        raise table.refusal("some rounds are of 9 holes, and some of 18", [Pick("where", title, "18")])
    usual, rows = counts.most_common(1)[0]
    if 2 * rows >= len(table.rows) and usual:
        table.use(place, "holes")
        table.keep(lambda row: row.at(place) in ("", usual), f"{title} is not {usual}")


def read_totals(table: Table, use: Use) -> Scorecards:
    stated.check_round_pars(table, use.course)
    teams.leave_out_other_rows(table, [], use.golfers)
    _keep_one_length(table)
    totals = [(row, total) for row in table.rows if (total := stated_sum(row, "total"))]
    usual = statistics.median_high([total for _, total in totals] or [0])
    if totals:
        require_rounds_of(table, usual, use.course)
    _require_strokes(table, [total for _, total in totals])
    stated.require_round_numbers(table, totals)
    least, occasions = _least_whole(usual, use.course), Occasions(table, use)
    own_usual = {name: statistics.median_high(own) for name, own in _own_rounds(table, least).items() if len(own) > 1}
    given_up, maybe_given_up = _withdrawals(table)
    table.rows_may_go = True
    for place, row in enumerate(table.rows):
        if typed.is_no_score(row.text("total")):
            row.leave_out("no score")
            continue
        total, own = row.read("total", _total), own_usual.get(name_key(row.text("golfer")))
        marked_below = LEAST_BEFORE_WITHDRAWING * min(own or usual, usual) if place in maybe_given_up else 0
        if total and (place in given_up or total < max(least, min(marked_below, usual - LUCK))):
            row.leave_out(f"its {total} is a part round")
        elif total and own and total < LEAST_LIKELY * own - LUCK:
            row.fault(f"{total} may be a part round, since this golfer usually takes {own}", "total")
        elif total and total > MOST_WHOLE * usual + LUCK:
            row.fault(f"{quoted(row.text('total'))} is too high for one round, where {usual} is usual", "total")
        else:
            occasions.add(row, [total])
    for place, expected in slips(occasions.cards).items() if usual >= LEAST_NINE else ():
        row = occasions.rows[place]
        row.fault(f"{quoted(row.text('total'))} looks like a slip, where about {expected} was likely", "total")
    table.account.rows.update(row.number for row in occasions.rows)  # a leaderboard's row holds several rounds
    return occasions.scorecards(holes=0)
