"""Locks and edits, and the places on hole cards that they name: `5`, `1-9`, `5:W`, `5:W:9-25`, `5:W:7=4A`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import spans

_PLACE = re.compile(r"([^:=]+)(?::\s*([WIPwip])\s*(?::([^:=]+)(?:=(.+))?)?)?")


@dataclass(frozen=True)
class Place:
    """Each part of a place needs the one before it. The last two stay as typed, since only a course can judge them."""

    holes: range
    column: int | None
    readings: str | None
    cell: str | None

    @classmethod
    def parse(cls, text: str) -> "Place | None":
        match = _PLACE.fullmatch(text.strip())
        if not match:
            return None
        holes, column, readings, cell = match.groups()
        first, last = typed.span(holes.strip(), 1, limits.HOLE_NUMBER)
        return cls(range(first, last + 1), COLUMNS.index(column.upper()) if column else None, readings, cell)

    def readings_within(self, lowest: int, highest: int) -> range:
        """Return the readings that are named, or else all from `lowest` to `highest`."""
        if self.readings is not None:
            lowest, highest = typed.span(self.readings.strip(), lowest, highest)
        return range(lowest, highest + 1)


def locked_readings(locks: Iterable[str], hole: Hole) -> dict[str, set[int]]:
    """Return, by column, the readings of a hole that these locks keep."""
    locked: dict[str, set[int]] = {title: set() for title in COLUMNS}
    for place in filter(None, map(Place.parse, locks)):
        for column, title in enumerate(COLUMNS):
            if hole.number in place.holes and place.column in (None, column):
                locked[title].update(place.readings_within(0, limits.READING))
    return locked


def changes_locked_cells(locks: Iterable[str], old: Hole, new: Hole) -> bool:
    locked = locked_readings(locks, old)
    return any(reading in locked[column] for _, column, reading, *_ in changed_cells([old], [new]))


def toggled(locks: Sequence[str], lock: str) -> tuple[list[str], bool]:
    """Add a lock, or take it off if any of it was on. Return the new locks, and whether it is on now."""
    place = Place.parse(lock)
    if place is None:
        raise InputError("a lock is a hole, or a hole's column and readings")
    wanted = set(place.readings_within(0, limits.READING))
    kept = []
    was_on = False
    for each in locks:
        other = Place.parse(each)
        is_alike = other is not None and (other.holes, other.column) == (place.holes, place.column)
        readings = set(other.readings_within(0, limits.READING)) if other and is_alike else set()
        if readings & wanted:
            was_on = True
            kept += [f"{each.rpartition(':')[0]}:{span}" for span in spans(readings - wanted)]
        else:
            kept.append(each)
    return (kept, False) if was_on else ([*kept, lock], True)


def changed_cells(before: Sequence[Hole], after: Sequence[Hole]) -> Iterator[tuple[int, str, int, str, str]]:
    """Yield the hole, column and reading of each cell that differs, and its text before and after."""
    for was, now in zip(before, after):
        for column, title in enumerate(COLUMNS):
            old = was.card.cells(column) if was.card else {}
            new = now.card.cells(column) if now.card else {}
            for reading in sorted(old.keys() | new.keys()):
                if old.get(reading) != new.get(reading):
                    yield was.number, title, reading, str(old.get(reading, "")), str(new.get(reading, ""))
