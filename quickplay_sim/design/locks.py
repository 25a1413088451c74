"""Holes and cells that a calibration must leave alone."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.course import Course, Hole
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import quoted
from quickplay_sim.tables import values
from quickplay_sim.tables.hole_cards import CellRules

_LOCK = re.compile(r"([^:=]+)(?::\s*([WIPwip])\s*(?::([^:=]+)(?:=(.+))?)?)?")


@dataclass
class Locks:
    holes: set[int] = field(default_factory=set)
    cells: dict[tuple[int, int], dict[int, Cell]] = field(default_factory=dict)  # by hole and column, then reading

    def _add_cells(self, hole: Hole, column: int, readings: Iterable[int], cell: Cell | None) -> None:
        locked = self.cells.setdefault((hole.number, column), {})
        for reading in readings:
            wanted = cell or (hole.card and hole.card.cell(column, reading))
            if not wanted:
                raise InputError(
                    f"hole {hole.number} has no cell at reading {reading} to keep: give one, as in 5:W:7=4A"
                )
            if locked.setdefault(reading, wanted) != wanted:
                raise InputError(f"reading {reading} is locked both to {locked[reading]} and to {wanted}")

    def add(self, lock: str, course: Course, scales: list[range]) -> None:
        if not (match := _LOCK.fullmatch(lock.strip())):
            raise InputError("write a hole (5), holes (1-9), a column (5:W), cells (5:W:9-25) or a value (5:W:7=4A)")
        first, last = values.span(match[1].strip(), 1, 9999)
        for hole in map(course.hole, range(first, last + 1)):
            cell = parse_cell(match[4]) if match[4] else None
            if cell and (cause := CellRules(course.conditions).fault(cell, hole.par)):
                raise InputError(f"{cell} {cause}")
            if not (hole.card or cell):
                raise InputError(f"hole {hole.number} has no card to keep")
            if not match[2]:
                self.holes.add(hole.number)
                continue
            column = COLUMNS.index(match[2].upper())
            scale = scales[column]
            low, high = values.span(match[3].strip(), scale[0], scale[-1]) if match[3] else (scale[0], scale[-1])
            self._add_cells(hole, column, range(low, high + 1), cell)

    def check(self, hole: Hole, column: int, best: str, whole: bool) -> None:
        place, locked = f"hole {hole.number}, column {COLUMNS[column]}", self.cells[hole.number, column]
        if hole.number in self.holes and hole.card:
            if changed := [reading for reading, cell in locked.items() if hole.card.cell(column, reading) != cell]:
                raise InputError(
                    f"the locks cannot be met: {place} is kept whole, and set anew at reading {changed[0]}"
                )
            return
        ordered = sorted(locked.items(), reverse=best == "high")
        for (better, first), (worse, second) in () if whole else itertools.combinations(ordered, 2):
            if first.listed(hole.par, limits.RATING) > second.listed(hole.par, -1):
                raise InputError(
                    f"the locks cannot be met: {place} would score {first} on reading {better} and {second} on "
                    f"reading {worse}, but scores never improve as readings worsen (--best {best})"
                )


def read_locks(locks: str | int | Iterable[str | int], course: Course, scales: list[range], best: str) -> Locks:
    read = Locks()
    for lock in map(str, [locks] if isinstance(locks, str | int) else locks):
        try:
            read.add(lock, course, scales)
        except InputError as error:
            raise InputError(f"the lock {quoted(lock)} cannot be met: {error}") from None
    for (number, column), cells in read.cells.items():
        read.check(course.hole(number), column, best, whole=len(cells) == len(scales[column]))
    return read
