"""Reading a course's own shot-by-shot game."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import KINDS, Condition, ConditionsTable
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.shot_rules import ShotFault, shots_by_hole
from quickplay_sim.domain.shots import HOLED, TEE, HoleShots, ShotRow, spot_text
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading import shot_cells as cells
from quickplay_sim.files.reading.finding import FoundTable, find_table
from quickplay_sim.files.reading.forms import HOLE_HEADINGS, Form
from quickplay_sim.files.reading.log import Log, Unused
from quickplay_sim.files.reading.picks import NO_PICKS
from quickplay_sim.files.reading.reader import find_tables, only_one, table_of
from quickplay_sim.files.reading.sheets import Sheet
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import broken_cause, is_broken

SHOTS = Form(
    "shots",
    required=("hole", "spot", "column", "reading", "to"),
    optional=("penalty", "chance", "letter", "mark"),
    headings={
        "hole": f"{HOLE_HEADINGS} holes",
        "spot": "spots fromspot from lie position location",
        "column": "col (card|golfer)column",
        "reading": "readings",
        "to": "tospot nextspot next go(es)?to destination result outcome",
        "penalty": "penalties penaltystrokes? pen",
        "chance": "chances probability prob",
        "letter": "letters conditionletter modifier conditions?",
        "mark": "marks suffix",
    },
)
_PARSERS: dict[str, Callable[[str], Any]] = {
    "hole": cells.holes,
    "spot": typed.name,
    "column": cells.column,
    "reading": cells.readings,
    "to": typed.name,
    "penalty": cells.penalty,
    "chance": cells.chance,
    "letter": cells.letter,
    "mark": cells.mark,
}
_BLANKS = {"hole": (None,), "penalty": 0, "chance": Fraction(1), "letter": "", "mark": ""}
_ALSO_HOLED = ("in", "in the hole", "holed out")  # unless a spot has that name
_TOO_LONG = f"the shots table is over the limit of {limits.SHOT_ROWS:,} rows"


def holds_a_game(sheet: Sheet) -> bool:
    """Return whether a sheet is meant as a shots table. A record of real shots has no readings or columns."""
    found = find_table(sheet, [SHOTS])
    return found is not None and found.is_meant and bool({"reading", "column"} & found.columns.keys())


def _require_within_limits(found: FoundTable) -> None:
    """Refuse a table that is plainly too large, before the work of reading its cells."""
    content = found.sheet.content
    lines = content.splitlines() if isinstance(content, str) else map("".join, content)
    if sum(1 for line in lines if line.strip(",;\t ")) - found.header_row > limits.SHOT_ROWS:
        raise InputError(Fault(_TOO_LONG, found.sheet.file))
    places = [found.columns[column][0] for column in ("hole", "spot")]
    spots = defaultdict(set)
    for row in found.rows_below():
        hole, spot = (row[place] if place < len(row) else "" for place in places)
        if spot:
            spots[hole].add(cells.spot_key(spot))
        if len(spots[hole]) > limits.SPOTS:
            whose = f"hole {hole}" if hole else "every hole"
            raise InputError(Fault(f"{whose} is over the limit of {limits.SPOTS:,} spots a hole", found.sheet.file))


def _fill_blanks(table: Table) -> None:
    """Give a row with no spot the hole and spot above, and one with no column that of its spot.

    A new spot takes the column above only in a table that never repeats one, since it may have been forgotten.
    """
    written = [column for row in table.rows if (column := row.text("column"))]
    never_repeats = all(first != second for first, second in itertools.pairwise(written))
    for above, row in itertools.pairwise(table.rows):
        carried = [] if row.text("spot") else ["hole", "spot"]
        if not row.text("column") and (never_repeats or row.text("spot") in ("", above.text("spot"))):
            carried.append("column")
        for column in carried:
            if not row.text(column):
                row.fill(column, above.text(column))
                row.carried += (column,)


def _values(table: Table, column: str) -> list[Any]:
    """Return a column's values, with None for each cell that is faulty. Most texts repeat, and are parsed once."""
    known = {"": _BLANKS[column]} if column in _BLANKS else {}
    values = []
    for row in table.rows:
        text = row.text(column)
        try:
            if text not in known:
                if not text:
                    raise InputError("the cell is empty")
                if is_broken(text) and not table.sheet.exact:
                    raise InputError(broken_cause(text))
                known[text] = _PARSERS[column](text)
        except InputError as error:
            hole = row.text("hole")
            where = f"spot {quoted(row.text('spot'))} of hole {hole}" if hole else spot_text(None, row.text("spot"))
            row.fault(error.cause if column in ("hole", "spot") else f"at {where}, {error.cause}", column)
        values.append(known.get(text))
    return values


def _spellings(spots: Sequence[str], ends: Sequence[str]) -> dict[str, str]:
    """Return each name as it is first spelled, whatever its case and spacing."""
    firsts: dict[str, str] = {}
    for name in (TEE, HOLED, *dict.fromkeys(spots)):
        firsts.setdefault(cells.spot_key(name), name)
    firsts = dict.fromkeys(map(cells.spot_key, _ALSO_HOLED), HOLED) | firsts
    return {name: firsts.setdefault(cells.spot_key(name), name) for name in dict.fromkeys([*spots, *ends])}


def _shot_rows(table: Table) -> Iterator[tuple[ShotRow, Row]]:
    """Yield each row for each of its holes, or nothing if any cell is faulty."""
    _fill_blanks(table)
    columns = {column: _values(table, column) for column in SHOTS.columns}
    if any(value is None for values in columns.values() for value in values):
        return
    if sum(map(len, columns["hole"])) > limits.SHOT_ROWS:
        raise table.refusal(f"{_TOO_LONG}, where a row for several holes counts for each")
    names = _spellings(columns["spot"], columns["to"])
    for row, (holes, spot, column, (low, high), to, *rest) in zip(table.rows, zip(*columns.values())):
        for hole in holes:
            yield ShotRow(hole, names[spot], column, low, high, names[to], *rest, number=row.number), row


def _log_faults(table: Table, faults: Sequence[ShotFault], pairs: Sequence[tuple[ShotRow, Row]]) -> None:
    rows = {id(shot): row for shot, row in pairs}  # by identity, since two rows may be alike
    for cause, shot, column, other in faults:
        if shot and other:
            hint = ", and note that a blank hole means every hole" if shot.hole is None and column != "chance" else ""
            cause += f" (see row {rows[id(other)].number}{hint})"
        if shot:
            rows[id(shot)].fault(cause, column)
        else:
            table.fault(cause)


def _remark_on_unreached(table: Table, rows: Sequence[ShotRow], by_hole: Mapping[int, HoleShots]) -> None:
    reached = {(each[0].hole, spot) for shots in by_hole.values() for spot, each in shots.spots.items()}
    unreached = [
        Unused("spot", f"{quoted(spot)} of hole {hole}" if hole else quoted(spot), "no ball reaches it")
        for hole, spot in dict.fromkeys((row.hole, row.spot) for row in rows)
        if (hole, spot) not in reached
    ]
    if unreached:
        table.add_notice(Code.NOT_USED, parts=unreached)


def _conditions_for(rows: Sequence[ShotRow]) -> ConditionsTable:
    """Return a table with a condition for each of the rows' letters, to stand in for one that is not known."""
    letters = dict.fromkeys(row.letter for row in rows if row.letter)
    places = itertools.product(KINDS, range(limits.CONDITIONS_OF_A_KIND))
    return ConditionsTable(tuple(Condition(kind, str(place), each) for (kind, place), each in zip(places, letters)))


def read_shots(
    source: Path | Sheet, log: Log, numbers: Sequence[int] | None, conditions: ConditionsTable | None
) -> dict[int, HoleShots]:
    """Return each hole's rows, or log what is wrong and return none.

    Where the course's holes are not known, the table is for those that it names. Where its conditions are not, any
    letter will do.
    """
    found = only_one(find_tables(source, [SHOTS], log, NO_PICKS, "shots"))
    _require_within_limits(found)
    table = table_of(found, log)
    pairs = list(_shot_rows(table))
    if not pairs:
        return {}
    rows = [shot for shot, _ in pairs]
    numbers = numbers or sorted({row.hole for row in rows if row.hole}) or [1]
    by_hole, faults = shots_by_hole(rows, numbers, conditions or _conditions_for(rows))
    if faults:
        _log_faults(table, faults, pairs)
    else:
        _remark_on_unreached(table, rows, by_hole)
    return by_hole
