"""What makes a shots table a game that can be played on a course."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.golfers import COLUMNS, IRONS
from quickplay_sim.domain.shot_paths import Cards, Spots, never_holed
from quickplay_sim.domain.shots import (
    HOLED,
    MARKS,
    TEE,
    THROWS,
    HoleShots,
    ShotRow,
    ShotsOrigin,
    readings_text,
    spot_text,
)
from quickplay_sim.domain.text import grouped, listed, nearest, quoted, spans

_MOST_SUGGESTIONS = 20  # since each is a search of all the hole's spots


class ShotFault(NamedTuple):
    cause: str
    row: ShotRow | None = None
    column: str | None = None
    other: ShotRow | None = None  # that the row is at odds with


def _name(row: ShotRow) -> str:
    return spot_text(row.hole, row.spot)


def _row_faults(row: ShotRow, letters: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield the column of each unsound cell, and what its spot is said to have."""
    if not 0 <= row.low <= row.high <= limits.READING:
        yield "reading", f"reading {row.low} to {row.high}, which is not a range within 0 to {limits.READING}"
    if not 0 <= row.penalty < limits.STROKES:
        yield "penalty", f"a penalty of {row.penalty}: it must be from 0 to {limits.STROKES - 1}"
    if not 0 < row.chance.numerator <= row.chance.denominator:
        yield "chance", f"a chance of {row.chance}: it must be over 0, and at most 1"
    elif THROWS % row.chance.denominator:
        yield "chance", f"a chance of {row.chance}, which three dice cannot throw: use 6ths, 36ths or {THROWS}ths"
    if row.letter and row.letter not in letters:
        known = (
            f"the conditions table has {listed(letters)}" if letters else "the course has no conditions with letters"
        )
        yield "letter", f"the unknown letter {row.letter}: {known}"
    if row.mark and row.mark not in MARKS:
        yield "mark", f"the unknown mark {quoted(row.mark)}: an I reading may end in {listed(MARKS)}"
    elif row.mark and row.column != IRONS:
        yield "mark", f"the mark {row.mark}, and is read under {COLUMNS[row.column]}: only an I reading has a mark"


def _throw_faults(rows: Sequence[ShotRow]) -> Iterator[ShotFault]:
    """Check rows of one spot, letter and mark. Those with the same readings share a throw, and no others overlap."""
    last = None  # the row that reaches the highest reading so far
    for (low, high), sharing in sorted(grouped(rows, lambda row: (row.low, row.high)).items()):
        row = sharing[0]
        is_certain = all(each.chance == 1 for each in sharing)
        other = last if last and low <= last.high else None
        if not other and is_certain and len(sharing) > 1:
            other = row
            row = sharing[1]
        if other:
            cause = (
                f"{_name(row)} reads {readings_text(low, min(high, other.high))} twice: rows may overlap only if they "
                "have the same readings, and each has a chance"
            )
            yield ShotFault(cause, row, "reading", other)
        elif not is_certain and (total := sum(each.chance for each in sharing)) != 1:
            cause = f"at {_name(row)}, the chances for reading {readings_text(low, high)} add to {total}, and not to 1"
            yield ShotFault(cause, row, "chance", sharing[-1] if sharing[1:] else None)
        if not last or high > last.high:
            last = row


def _spot_faults(rows: Sequence[ShotRow], letters: Sequence[str]) -> Iterator[ShotFault]:
    first = rows[0]
    if first.spot == HOLED:
        yield ShotFault(f"{_name(first)} can have no rows, since the hole ends there", first, "spot")
    if other := next((row for row in rows if row.column != first.column), None):
        cause = f"{_name(first)} has two columns, {COLUMNS[first.column]} and {COLUMNS[other.column]}: a spot has one"
        yield ShotFault(cause, other, "column", first)
    for row in rows:
        for column, what in _row_faults(row, letters):
            yield ShotFault(f"{_name(row)} has {what}", row, column)
    for layer in grouped(rows, lambda row: (row.letter, row.mark)).values():
        yield from _throw_faults(layer)


def _reached(spots: Spots, starts: Iterable[str]) -> dict[str, Sequence[ShotRow]]:
    """Return the spots that rows lead to from the starts, in the table's order."""
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        for row in spots.get(waiting.pop(), ()):
            if row.to not in seen:
                seen.add(row.to)
                waiting.append(row.to)
    return {spot: rows for spot, rows in spots.items() if spot in seen}


def _dead_ends(hole: int, spots: Spots, names: Iterable[str], suggestions: int) -> Iterator[ShotFault]:
    """Yield a fault for each spot that is gone to and has no rows. Only so many have the nearest name suggested."""
    ends = (row for rows in spots.values() for row in rows if row.to != HOLED and row.to not in spots)
    for place, (row, *_) in enumerate(grouped(ends, lambda row: row.to).values()):
        cause = f"{spot_text(hole, row.spot)} goes to {quoted(row.to)}, which has no rows"
        offer = nearest(row.to, [*names, HOLED], "") if place < suggestions else ""
        yield ShotFault(f"{cause}. {offer}" if offer else cause, row, "to")


def shots_by_hole(
    rows: Sequence[ShotRow], numbers: Sequence[int], conditions: ConditionsTable
) -> tuple[dict[int, HoleShots], list[ShotFault]]:
    """Return the rows that each of these holes plays by, or else all that is wrong with the table."""
    table = tuple(rows)
    if len(table) > limits.SHOT_ROWS:
        return {}, [ShotFault(f"the shots table is over the limit of {limits.SHOT_ROWS:,} rows")]
    own: dict[int | None, dict[str, list[ShotRow]]] = defaultdict(dict)
    for row in table:
        own[row.hole].setdefault(row.spot, []).append(row)
    shared = own[None]
    for hole, named in own.items():
        if len(named.keys() | shared.keys()) > limits.SPOTS:
            whose = "every hole" if hole is None else f"hole {hole}"
            return {}, [ShotFault(f"{whose} is over the limit of {limits.SPOTS:,} spots a hole")]

    letters = conditions.letters
    faults = [fault for named in own.values() for each in named.values() for fault in _spot_faults(each, letters)]
    are_rows_sound = not faults
    for hole in sorted(filter(None, own.keys() - set(numbers))):
        first = next(iter(own[hole].values()))[0]
        faults.append(
            ShotFault(f"{_name(first)} is on no hole of the course: it has {listed(spans(numbers))}", first, "hole")
        )
    if teeless := [hole for hole in numbers if TEE not in own[hole] and TEE not in shared]:
        faults.append(
            ShotFault(f"hole {listed(spans(teeless))} has no rows for the spot {quoted(TEE)}, where a ball starts")
        )

    by_hole = {}
    played = 0
    anyone = Cards()
    for hole in numbers:
        named = own[hole] | {spot: each for spot, each in shared.items() if spot not in own[hole]}
        starts = [TEE, *own[hole]]
        spots = _reached(named, starts)
        played += sum(map(len, spots.values()))
        if played > limits.SHOT_ROWS_PLAYED:
            limit = f"{limits.SHOT_ROWS_PLAYED:,} rows, where a shared row counts for each hole that uses it"
            return {}, [ShotFault(f"the shots table is over the limit of {limit}")]
        if dead_ends := list(_dead_ends(hole, spots, named, _MOST_SUGGESTIONS - len(faults))):
            faults += dead_ends
        elif are_rows_sound:
            if stuck := never_holed(spots, starts, conditions, anyone):
                cause = f"no ball is ever holed from {spot_text(hole, stuck.spot)}{stuck.when}"
                faults.append(ShotFault(cause, spots[stuck.spot][0], "to"))
            in_play = tuple(row for each in _reached(spots, [TEE]).values() for row in each)
            by_hole[hole] = HoleShots(in_play, tuple(letters), ShotsOrigin(table, hole, conditions))
    return ({} if faults else by_hole), faults
