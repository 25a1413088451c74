"""Rounds of which only the total is known."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import EIGHTEEN_HOLES, Scorecard, Scorecards
from quickplay_sim.domain.text import grouped, quoted
from quickplay_sim.files.reading.forms import matches, numbered
from quickplay_sim.files.reading.layouts.grid import Record, SheetCell
from quickplay_sim.files.reading.scores import nines
from quickplay_sim.files.reading.scores.builder import ScorecardBuilder, ScoresFor, require_round_numbers
from quickplay_sim.files.reading.scores.checks import check_round_pars, check_sums
from quickplay_sim.files.reading.scores.forms import ROUND_TOTALS
from quickplay_sim.files.reading.scores.nines import LEAST_NINE
from quickplay_sim.files.reading.scores.one_golfer import name_the_golfer
from quickplay_sim.files.reading.scores.ratings import MOST_FOR_NINE
from quickplay_sim.files.reading.scores.teams import leave_out_other_rows
from quickplay_sim.files.reading.stroke_play import require_gross_for_handicaps, require_one_total
from quickplay_sim.files.reading.table import Row, Table

LEAST_WHOLE = 0.75  # of par, so that 53 is a part round on a par 71
MOST_WHOLE = 1.8  # of par
LEAST_BEFORE_WITHDRAWING = 0.88  # of a golfer's usual round, for one to be whole though they then withdrew
LEAST_LIKELY = 0.7  # of a golfer's usual round, for one that nothing marks
LUCK = 3  # strokes, which matter on a course of a few holes
USUAL_PAR = 72
_BEFORE_THE_REASON = re.compile(r"[,:;]| [-–(]| (?:after|at|on) ", re.I)
_SOME_HOLES = re.compile(r"1[0-7] holes(?: only)?", re.I)
_HOLES_PLAYED = "(no|num|numberof)?holes(played|completed)? thru"
_OF_THE_EVENT = ("total", "status", "thru")  # on a leaderboard
_POSTED = re.compile(r"([0-9]{2,3}) ?(?:[HACT]{1,2}|\((?:[-+][0-9]+|E)\))")  # as 85A or 85 (+13)
FEWEST_ROUNDS = 4  # to know a golfer or a day by
SLIP_DEVIATIONS = 6  # a slip is out by more standard deviations than this
SLIP_SHARE = 0.25  # and by more than this share of the round that was expected
SD_TO_MEDIAN_MISS = 1.48  # on a normal curve


def _total(text: str) -> int:
    try:
        return typed.whole(text.replace("+", "-"), 1, limits.HOLES * limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is not a round's total: give its strokes, not its score to par") from None


def _leaderboard_records(table: Table, shared: Sequence[str]) -> Iterator[Record]:
    """Yield each round that was played. Only a golfer's last round can be the one that they withdrew from."""
    columns = numbered(table.indexes, "r")
    played = {row: [n for n in columns if not typed.is_no_score(row.text(columns[n]))] for row in table.rows}
    # A round that is under way has totals in its column only once someone has finished it.
    finished = {rounds[-1] for row, rounds in played.items() if rounds and row.text("thru").upper().startswith("F")}
    for row, rounds in played.items():
        if not rounds:
            row.leave_out("no round")
        elif rounds[-1] in finished and re.fullmatch(r"(?:[1-9]|1[0-7])\*?", row.text("thru")):
            row.leave_out(f"round {rounds.pop()} is not finished")
        for number in rounds:
            cells = {column: row.cell(column) for column in shared}
            cells |= {"round": SheetCell(str(number)), "total": row.cell(columns[number])}
            if number == rounds[-1] and row.marks_withdrawal():
                cells["status"] = SheetCell("WD")
            yield Record(cells, [row.number])


def _from_leaderboard(table: Table) -> Table:
    """Reshape a column a round into a row a round. Check the total first, though it is often the score to par."""
    if table.has("total"):
        rounds = numbered(table.indexes, "r").values()
        sums = {row: sum(filter(None, map(row.whole, rounds))) for row in table.rows if not row.marks_withdrawal()}
        check_sums(table, "total", sums, of="rounds", surely=False)
    shared = [each for each in table.indexes if each not in (*numbered(table.indexes, "r").values(), *_OF_THE_EVENT)]
    header = [*shared, "round", "total", "status"]
    return table.reshaped(ROUND_TOTALS, header, _leaderboard_records(table, shared), "a column a round")


def _require_strokes(table: Table, totals: dict[Row, int], usual: int, course: Course | None) -> None:
    """Refuse figures that are something else, such as points, putts or scores to par."""
    if totals and course and not LEAST_WHOLE * course.par - LUCK <= usual <= MOST_WHOLE * course.par + LUCK:
        raise table.refusal(f"a usual total here is {usual}, which is no round of {course.name}, a par {course.par}")
    if len(totals) > 3:
        low, middle, high = statistics.quantiles(totals.values())
        if middle < LEAST_NINE and high > 1.5 * low + 1:  # scores to par are small, and far apart for their size
            raise table.refusal(f"a usual total here is {middle:g}: give strokes, and not scores to par or points")
    require_round_numbers(table, totals)


def _least_whole(usual: float, course: Course | None) -> float:
    """Return the total under which no one's round is whole. A club's usual round says nothing of its best golfer's."""
    likely_par = USUAL_PAR if usual >= EIGHTEEN_HOLES else USUAL_PAR / 2
    return min(LEAST_WHOLE * min(course.par if course else likely_par, usual), usual - LUCK)


def _golfer(row: Row) -> str:
    return name_key(row.text("golfer"))


@lru_cache(maxsize=1024)
def _marks_withdrawal(text: str) -> bool:
    mark = _BEFORE_THE_REASON.split(text)[0]
    return typed.is_withdrawal(mark) or bool(_SOME_HOLES.fullmatch(mark))


def says_withdrew(row: Row, notes: Iterable[int]) -> bool:
    """Return whether a row has a mark such as "WD after 15", which "WD last week" is not."""
    return any(map(_marks_withdrawal, (row.text("status"), *map(row.at, notes))))


def _withdrawals(table: Table) -> tuple[set[Row], set[Row]]:
    """Return the rounds that are marked as given up, and those that may have been.

    A mark on a golfer's last round in a longer event may be their result in it, and the round whole.
    """
    notes = table.other_columns()
    are_marked = {row for row in table.rows if says_withdrew(row, notes)}
    golfers = set(map(_golfer, are_marked))
    days = defaultdict(set)
    entries = defaultdict(list)
    starts = Counter[Hashable]()
    for row in table.rows if are_marked else ():
        event = row.texts(("event", "year"))
        days[event].add(row.texts(("round", "date")))
        if _golfer(row) not in golfers:
            continue
        if row.text("round") == "1":  # an event's name may come round again
            starts[event, _golfer(row)] += 1
        entries[event, _golfer(row), starts[event, _golfer(row)]].append(row)
    surely = set[Row]()
    maybe = set[Row]()
    for (event, *_), rows in entries.items():
        marked = [row for row in rows if row in are_marked]
        is_a_longer_event = len(days[event]) > 1 and (table.has("round") or marked == rows)
        if table.original or (is_a_longer_event and rows[-1] in marked):
            maybe.update(marked[-1:])
        else:
            surely.update(marked)
    return surely, maybe


def _keep_one_length(table: Table) -> None:
    """Keep rounds of the usual length, if a column gives their holes. One where few rows agree may be holes won."""
    index = next((index for index, title in table.other_columns().items() if matches(title, _HOLES_PLAYED)), None)
    if index is None or not table.rows:
        return
    counts = Counter(row.at(index) for row in table.rows)
    if min(counts["9"], counts["18"]) > len(table.rows) / 10:
        raise table.refusal("some rounds are of 9 holes, and some of 18", [Pick("where", table.header[index], "18")])
    usual, rows = counts.most_common(1)[0]
    if 2 * rows >= len(table.rows) and usual:
        table.use(index, "holes")
        table.keep(lambda row: row.at(index) in ("", usual), f"{table.header[index]} is not {usual}")


def _add_whole_rounds(
    builder: ScorecardBuilder,
    totals: Mapping[Row, int],
    given_up: set[Row],
    maybe_given_up: set[Row],
    describe: Callable[[Row], dict[str, Any]],
) -> None:
    """Of rounds of one length, leave out the part rounds, and log the totals that are too low or too high to trust."""
    usual = statistics.median_high([total for total in totals.values() if total] or [0])
    least = _least_whole(usual, builder.use.course)
    by_golfer = grouped((row for row, total in totals.items() if total and total >= least), _golfer)
    own_totals = {golfer: [totals[row] for row in rows] for golfer, rows in by_golfer.items()}
    own_usual = {golfer: statistics.median_high(own) for golfer, own in own_totals.items() if len(own) > 1}
    for row in totals:
        if typed.is_no_score(row.text("total")):
            row.leave_out("no score")
            continue
        total = row.read("total", _total)
        own = own_usual.get(_golfer(row))
        least_if_marked = min(LEAST_BEFORE_WITHDRAWING * min(own or usual, usual), usual - LUCK)
        is_known = len(own_totals.get(_golfer(row), ())) >= FEWEST_ROUNDS
        is_like_their_own = is_known and total and own and total < (1 + SLIP_SHARE) * own  # as a beginner's is
        if total and (row in given_up or total < least or (row in maybe_given_up and total < least_if_marked)):
            row.leave_out(f"its {total} is a part round")
        elif total and own and total < LEAST_LIKELY * own - LUCK:
            row.fault(f"{total} may be a part round, since this golfer usually takes {own}", "total")
        elif total and total > MOST_WHOLE * usual + LUCK and not is_like_their_own:
            row.fault(f"{quoted(row.text('total'))} is too high for one round, where {usual} is usual", "total")
        else:
            builder.add(row, [total], **describe(row))
    if usual >= LEAST_NINE:
        _check_for_slips({row: builder.cards[row] for row in totals if row in builder.cards})


def _group_medians(values: Mapping[Row, float], key: Callable[[Row], Hashable]) -> dict[Row, float]:
    """Return for each row the median of its group, if that group is large enough."""
    medians: dict[Row, float] = {}
    for rows in grouped(values, key).values():
        if len(rows) >= FEWEST_ROUNDS:
            medians |= dict.fromkeys(rows, statistics.median(values[row] for row in rows))
    return medians


def _check_for_slips(cards: Mapping[Row, Scorecard]) -> None:
    """Log each total that is far from what its golfer and its day would lead one to expect, as 58 for 85."""
    totals = {row: sum(card.strokes) for row, card in cards.items()}
    usual = _group_medians(totals, lambda row: name_key(cards[row].golfer))
    over_usual = {row: total - usual[row] for row, total in totals.items() if row in usual}
    days = {row: (card.event, card.round, card.day, card.course) for row, card in cards.items()}
    harder = _group_medians(over_usual, days.get)
    expected = {row: usual[row] + harder.get(row, 0) for row in over_usual}
    misses = {row: abs(totals[row] - total) for row, total in expected.items()}
    by_luck = SLIP_DEVIATIONS * SD_TO_MEDIAN_MISS * statistics.median(misses.values() or [0])
    for row, total in expected.items():
        if misses[row] > max(by_luck, SLIP_SHARE * total):
            row.fault(f"{quoted(row.text('total'))} looks like a slip, where about {round(total)} was likely", "total")


def _prepare_for_building(table: Table) -> None:
    if table.has("holes"):
        nines.choose_holes(table)
    for row in table.rows:
        if posted := _POSTED.fullmatch(row.text("total")):
            row.fill("total", posted[1])


def _length(row: Row, holes: int | None) -> tuple[int | None, bool]:
    """Return what a total can be compared with: those of as many holes, on a short course or on a full one."""
    return holes, bool(holes) and MOST_FOR_NINE < (nines.scratch_score(row) or 0) < nines.SHORT_COURSE


def read_totals(table: Table, use: ScoresFor) -> Scorecards:
    if use.builds_golfers:
        name_the_golfer(table)
    if "total" in table.form.required:
        require_one_total(table)
    else:
        table = _from_leaderboard(table)
    if use.builds_golfers:
        _prepare_for_building(table)
    check_round_pars(table, use.course)
    leave_out_other_rows(table, [], use.golfers)
    if not table.has("holes"):
        _keep_one_length(table)
    totals = {row: total for row in table.rows if (total := row.whole("total"))}
    usual = statistics.median_high(totals.values() or [0])
    _require_strokes(table, totals, usual, use.course)
    builder = ScorecardBuilder(table, use)
    given_up, maybe_given_up = _withdrawals(table)
    holes = nines.lengths(table, totals, given_up | maybe_given_up) if use.builds_golfers else {}
    if 18 in holes.values():  # whoever withdrew after nine holes set out to play them all
        given_up |= {row for row in maybe_given_up if holes.get(row) == 9}

    def describe(row: Row) -> dict[str, Any]:
        if not use.builds_golfers:
            return {}
        is_a_nine = holes.get(row) == 9 if holes else usual < EIGHTEEN_HOLES
        return builder.description(row, holes.get(row), nines.first_hole(row) if is_a_nine else 1)

    for rows in grouped(table.rows, lambda row: _length(row, holes.get(row))).values():
        _add_whole_rounds(builder, {row: totals.get(row, 0) for row in rows}, given_up, maybe_given_up, describe)
    builder.cards = {row: builder.cards[row] for row in table.rows if row in builder.cards}
    if use.builds_golfers:
        require_gross_for_handicaps(table, builder.cards.values())
    table.account.rows.update(row.number for row in builder.cards)  # a leaderboard's row holds several rounds
    return builder.scorecards(holes=0)
