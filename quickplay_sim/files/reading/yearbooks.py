"""Yearbooks and handicap lists: a row a golfer, with a handicap, a scoring average or the strokes gained in all."""

import statistics
from collections.abc import Collection
from pathlib import Path

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Entry, Yearbook
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, NAME_PARTS, Form, matches
from quickplay_sim.files.reading.indexes import (
    INDEX_HEADINGS,
    check_signs,
    choose_handicaps,
    has_no_index,
    index_in,
    restore_plus_signs,
)
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.statistics import STATISTICS, choose_driving, driving
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import keeping_one_table
from quickplay_sim.files.sources import TableLike, source_of

AVERAGES = (20, 200)  # strokes a round, of nine holes or 18
MOST_GAINED = 60  # strokes a round, either way
PUTTS = (9, 60)  # a round
MOST_ROUNDS = 100_000
HOLES = 18
_AVERAGE = "(average|avg|ave|av|mean)"
_PERCENT = "(pct|percent(age)?)"
_NOT_A_GOLFER = f"(l?pga)?(tour|field|club|league|team|overall)?{_AVERAGE} totals?"


def _waive_the_handicap(missing: list[str], found: Collection[str]) -> list[str]:
    """Let any figure that gives a golfer's standard do for a handicap."""
    has_figure = any(column in found for column in (*INDEX_HEADINGS, "average", "sg_total"))
    has_season = "rounds" in found and ("strokes" in found or "score" in found)
    return [column for column in missing if column != "handicap" or not (has_figure or has_season)]


YEARBOOK = Form(
    "handicaps or averages",
    required=("golfer", "handicap"),
    optional=("average", "sg_total", "drive_yards", "fairways_pct", "greens_pct"),
    extra=("rounds", "putts", "strokes", "score", "drive_metres", "handicap index", "course handicap", *NAME_PARTS),
    headings={
        "golfer": f"{GOLFER_HEADINGS} members?(name)?",
        **INDEX_HEADINGS,
        "average": f"(actual|gross)(scoring|score|strokes?)?{_AVERAGE} (scoring|score|strokes?){_AVERAGE}actual "
        f"{_AVERAGE}gross(score)? (scoring|score|strokes?){_AVERAGE} {_AVERAGE}(score|strokes|round) strokesperround "
        f"{_AVERAGE} scoring (adjusted|adj)(scoring)?{_AVERAGE} scoring{_AVERAGE}(adjusted|adj)",
        "sg_total": f"{STATISTICS.headings['sg_total']} strokesgained sg",
        "rounds": "(total|no|num|numberof)?(rounds|rnds|rds)(played)? measuredrounds",
        "strokes": "totalstrokes",
        **{column: STATISTICS.headings[column] for column in ("drive_yards", "drive_metres", "fairways_pct")},
        "greens_pct": f"(gir|greens(hit)?(inreg(ulation)?)?){_PERCENT} gir greens(hit)?(inreg(ulation)?)?",
        "putts": f"{_AVERAGE}?putts(per|a)?(round|rd|rnd){_AVERAGE}? ppr {_AVERAGE}putts putt(s|ing){_AVERAGE} "
        "putts(per|a)?hole",
        **NAME_PARTS,
    },
    substitutes={"golfer": NAME_PARTS},
    waive=_waive_the_handicap,
    prepare=Table.join_names,
    takes_picks=True,
)


def _average(text: str) -> float:
    if typed.in_ascii(text)[0] in "+-" or text.upper() == "E" or typed.decimal(text, -(10**6), 10**6) < AVERAGES[0]:
        raise InputError(f"{quoted(text)} could be to par or strokes gained: give an average in strokes, such as 86.2")
    return typed.decimal(text, *AVERAGES)


def _usual(table: Table, column: str) -> float | None:
    numbers = [typed.parsed_or_none(typed.decimal, row.text(column), -(10**6), 10**6) for row in table.rows]
    known = [number for number in numbers if number is not None]
    return statistics.median(known) if known else None


def _choose_average(table: Table) -> None:
    """Keep one source of averages: their own column, or else a season's strokes, or else a Score beside Rounds."""
    if table.has("average") or not table.has("rounds"):
        table.ignore("strokes")
    if table.has("score") and table.has("rounds") and not (table.has("average") or table.has("strokes")):
        is_a_sum = (_usual(table, "score") or 0) > AVERAGES[1]
        table.use(table.indexes.pop("score"), "strokes" if is_a_sum else "average")
    table.ignore("score")
    restore_plus_signs(table, "average")
    usual = _usual(table, "average")
    if usual is not None and abs(usual) < AVERAGES[0] and any("SG" in title for title in table.header):
        cause = f"{table.title('average')} is too low for strokes a round, and may be strokes gained"
        raise table.refusal(cause, [Pick("column", table.title("average"), "sg_total")], table.header_row)


def _ignore_other_measures(table: Table) -> None:
    """Ignore putts that are not for a round, and greens that may be counted and not a share."""
    usual = _usual(table, "putts")
    if usual is not None and not _putts_are_by_hole(table) and not PUTTS[0] <= usual <= PUTTS[1]:
        table.ignore("putts", "not putts a round")
    greens = [typed.parsed_or_none(typed.percent, text) for text in table.values("greens_pct") if "%" not in text]
    known = [share for share in greens if share is not None]
    if known and max(known) <= HOLES:
        title = table.title("greens_pct")
        if "%" not in title and not matches(title, f".*{_PERCENT}") and (_usual(table, "greens_pct") or 0) > 1:
            table.ignore("greens_pct", "perhaps greens a round, and not a percentage")
    elif (_usual(table, "greens_pct") or 0) > 100:
        table.ignore("greens_pct", "not a percentage")


def _putts_are_by_hole(table: Table) -> bool:
    return table.has("putts") and matches(table.title("putts"), ".*hole")


def _choose_rows(table: Table) -> None:
    figures = [column for column in ("handicap", "average", "strokes", "sg_total") if table.has(column)]
    if not figures:
        cause = "the column Index seems only to number the rows. If it holds handicaps, say so"
        raise table.refusal(cause, [Pick("column", "Index", "handicap")], table.header_row)
    table.keep(lambda row: not matches(row.text("golfer"), _NOT_A_GOLFER), "not a golfer")
    for row in table.rows:
        if row.whole("rounds") == 0:  # a sheet shows the average of no rounds as 0, or as an error
            for column in filter(table.has, ("rounds", "average", "strokes")):
                row.fill(column, "")
    lacking = f"no {' or '.join(map(table.title, figures))}"
    table.keep(lambda row: not all(map(has_no_index, row.texts(figures))), lacking)
    if not table.rows:
        raise table.refusal(f"there are no golfers: every row has {lacking}")
    if way_out := keeping_one_table(table, lambda row: name_key(row.text("golfer"))):
        repeats = len(table.rows) - len({name_key(row.text("golfer")) for row in table.rows})
        if repeats > 1:
            raise table.refusal("golfers are repeated, as in a file of several seasons or events", way_out)
    if len(table.rows) > limits.GOLFERS:
        raise table.refusal(f"{len(table.rows):,} golfers are outside the limit of 1 to {limits.GOLFERS:,} golfers")


def _average_of(row: Row, rounds: int | None) -> float | None:
    if not row.table.has("strokes"):
        return None if has_no_index(row.text("average")) else row.read("average", _average)
    strokes = row.read_optional("strokes", typed.whole, AVERAGES[0], AVERAGES[1] * MOST_ROUNDS)
    if strokes and typed.is_nothing(row.text("rounds")):
        row.fault("the strokes have no number of rounds", "rounds")
    if not (strokes and rounds):
        return None
    if not AVERAGES[0] <= strokes / rounds <= AVERAGES[1]:
        row.fault(f"{strokes:,} strokes in {rounds:,} rounds are {strokes / rounds:.1f} a round", "strokes")
    return strokes / rounds


def _putts(row: Row) -> float | None:
    holes = HOLES if _putts_are_by_hole(row.table) else 1
    putts = row.read_optional("putts", typed.decimal, PUTTS[0] / holes, PUTTS[1] / holes)
    return putts and putts * holes


def _entry(row: Row) -> Entry:
    name = first_name_first(row.read("golfer", typed.name) or "")
    rounds = row.read_optional("rounds", typed.whole, 1, MOST_ROUNDS)
    return Entry(
        name,
        _average_of(row, rounds),
        None if has_no_index(row.text("handicap")) else row.read("handicap", index_in),
        row.read_optional("sg_total", typed.decimal, -MOST_GAINED, MOST_GAINED),
        rounds,
        *driving(row),
        row.read_optional("greens_pct", typed.percent),
        _putts(row),
        row.number,
    )


def read_yearbook(table: Table) -> tuple[Entry, ...]:
    if choose_handicaps(table) == "course handicap":
        ours = "a handicap index, since there is none. It is for one course, and may be a few strokes from the index"
        table.add_notice(Code.READ_AS, theirs=table.title("handicap"), ours=ours)
    _choose_average(table)
    _choose_rows(table)
    if table.has("handicap"):
        check_signs(table)
    choose_driving(table)
    _ignore_other_measures(table)
    table.rows_may_go = True
    entries: dict[str, Entry] = {}
    for row in table.rows:
        entry = _entry(row)
        first = entries.setdefault(name_key(entry.name), entry)
        if entry.name and first is not entry:
            row.fault(f"{quoted(entry.name)} is repeated: it is also in row {first.row}", "golfer")
    return tuple(entries.values())


def load_yearbook(source: TableLike, log: Log | None = None, picks: Picks = NO_PICKS) -> Yearbook:
    file = source_of("golfers", source)
    table = read_table(file, YEARBOOK, log, picks)
    entries = read_yearbook(table)
    table.log.faults.raise_any()
    if isinstance(file, Path):
        return Yearbook(table.origin, str(source), file.stem, entries)
    return Yearbook(table.origin, table.origin.file, "golfers from a list", entries)
