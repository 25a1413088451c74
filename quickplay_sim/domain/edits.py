"""Places on a course's hole cards, as locks and edits name them: `5`, `1-9`, `5:W`, `5:W:9-25`, `5:W:7=4A`."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole, HoleCard
from quickplay_sim.domain.text import spans

_PLACE = re.compile(r"([^:=]+)(?::\s*([WIPwip])\s*(?::([^:=]+)(?:=(.+))?)?)?")


@dataclass(frozen=True)
class Place:
    """Each part needs the one before it. The last two stay as typed, since only a course can judge them."""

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
        """The readings named, or else all."""
        if self.readings is not None:
            lowest, highest = typed.span(self.readings.strip(), lowest, highest)
        return range(lowest, highest + 1)


def locked_readings(locks: Iterable[str], hole: Hole) -> dict[str, set[int]]:
    """By column, the readings of a hole that these locks keep."""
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
    """The locks with one more; or, if it was on, without it. And whether it is on now."""
    place = Place.parse(lock)
    if place is None:
        raise InputError("a lock is a hole, or a hole's column and readings")
    wanted, kept, was_on = set(place.readings_within(0, limits.READING)), [], False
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


def edits_between(number: int, old: HoleCard, new: HoleCard) -> list[str]:
    """The fewest edits that do not overlap, and turn one card of a hole into another with the same readings."""
    edits = []
    for column, title in enumerate(COLUMNS):
        before, after = old.cells(column), new.cells(column)
        for cell, run in itertools.groupby(after, after.__getitem__):
            if changed := [reading for reading in run if before[reading] != cell]:
                ends = dict.fromkeys((changed[0], changed[-1]))
                edits.append(f"{number}:{title}:{'-'.join(map(str, ends))}={cell}")
    return edits


def changed_cells(before: Sequence[Hole], after: Sequence[Hole]) -> Iterator[tuple[int, str, int, str, str]]:
    """The hole, column and reading of each, and its text before and after."""
    for (was, now), (column, title) in itertools.product(zip(before, after), enumerate(COLUMNS)):
        old, new = (hole.card.cells(column) if hole.card else {} for hole in (was, now))
        for reading in sorted(old.keys() | new.keys()):
            if old.get(reading) != new.get(reading):
                yield was.number, title, reading, str(old.get(reading, "")), str(new.get(reading, ""))
