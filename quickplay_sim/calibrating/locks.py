"""Holes and cells that a calibration must leave alone."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field

from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.domain import limits
from quickplay_sim.domain.cell_rules import cell_rules
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import Place
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, quoted


@dataclass
class Locks:
    holes: set[int] = field(default_factory=set)
    cells: dict[tuple[int, int], dict[int, Cell]] = field(default_factory=dict)  # by hole and column, then reading

    @classmethod
    def of(cls, texts: Iterable[str], course: Course, scale: Scale) -> "Locks":
        """Parse the locks, and refuse any that cannot be met."""
        locks = cls()
        for text in sorted(texts, key=lambda text: ":" in text):  # whole holes first, as they settle what is skipped
            try:
                locks._add(text, course, scale)
            except InputError as error:
                raise InputError(f"the lock {quoted(text)} cannot be met: {error.cause}") from None
        for number, column in locks.cells:
            locks._check(course.hole(number), column, scale)
        return locks

    def in_column(self, hole: Hole, column: int) -> dict[int, Cell]:
        return self.cells.get((hole.number, column), {})

    def skipped(self, course: Course, column: int) -> set[int]:
        """Return the readings that a locked hole skips. No golfer has them, and every hole must skip the same ones."""
        kept = [hole.card.covered(column) for hole in course.holes if hole.card and hole.number in self.holes]
        return set().union(*(set(range(min(readings), max(readings))) - readings for readings in kept))

    def row_starts(self, hole: Hole, readings: range) -> set[int]:
        """Return the readings at which a row must begin: the lowest, and wherever a lock begins or ends."""
        starts = {readings[0]}
        for column in range(len(COLUMNS)):
            locked = self.in_column(hole, column)
            starts.update(each for each in readings[1:] if locked.get(each) != locked.get(each - 1))
        return starts

    def require_room(self, course: Course, readings: range, most_rows: int) -> None:
        for hole in course.holes:
            if hole.card and hole.number in self.holes:
                needed = hole.card.row_count
                cause = f"hole {hole.number} is locked with {needed} rows"
            else:
                needed = len(self.row_starts(hole, readings))
                cause = f"the locks on hole {hole.number} need {needed} rows"
            if needed > most_rows:
                raise InputError(f"{counted(most_rows, 'row')} are too few for the locks: {cause}")

    def _add(self, text: str, course: Course, scale: Scale) -> None:
        place = Place.parse(text)
        if place is None:
            raise InputError("write a hole (5), holes (1-9), a column (5:W), cells (5:W:9-25) or a value (5:W:7=4A)")
        for hole in map(course.hole, place.holes):
            cell = parse_cell(place.cell) if place.cell else None
            if cell and (cause := cell_rules(course.conditions).new_fault(cell, hole.par)):
                raise InputError(f"{cell} {cause}")
            if not (hole.card or cell):
                raise InputError(f"hole {hole.number} has no card to keep")
            if place.column is None:
                self.holes.add(hole.number)
                continue
            readings = place.readings_within(scale.columns[place.column][0], scale.columns[place.column][-1])
            if self.skipped(course, place.column).issuperset(readings):
                raise InputError(f"a locked hole has no reading {place.readings}, so no other hole may have one")
            self._add_cells(hole, place.column, readings, cell)

    def _add_cells(self, hole: Hole, column: int, readings: range, cell: Cell | None) -> None:
        locked = self.cells.setdefault((hole.number, column), {})
        for reading in readings:
            wanted = cell or (hole.card and hole.card.cell(column, reading))
            if not wanted:
                cause = f"hole {hole.number} has no cell at reading {reading} to keep: give one, as in 5:W:7=4A"
                raise InputError(cause)
            if locked.setdefault(reading, wanted) != wanted:
                raise InputError(f"reading {reading} is locked both to {locked[reading]} and to {wanted}")

    def _check(self, hole: Hole, column: int, scale: Scale) -> None:
        """Refuse locked cells that clash with a locked hole, or that leave no ordered column between them."""
        locked = self.in_column(hole, column)
        opening = f"the locks cannot be met: hole {hole.number}, column {COLUMNS[column]}"
        if hole.number in self.holes and hole.card:
            if changed := [reading for reading, cell in locked.items() if hole.card.cell(column, reading) != cell]:
                raise InputError(f"{opening} is kept whole, and set anew at reading {changed[0]}")
            return
        if len(locked) == len(scale.columns[column]):  # nothing is left to fit, so any order will do
            return
        in_order = [reading for reading in scale.best_first(column) if reading in locked]
        for better, worse in itertools.combinations(in_order, 2):
            if locked[better].listed(hole.par, limits.RATING) > locked[worse].listed(hole.par, -1):
                raise InputError(
                    f"{opening} would score {locked[better]} on reading {better} and {locked[worse]} on reading "
                    f"{worse}, but scores never improve as readings worsen, and {scale.best} readings are best",
                    advice=Advice.CHOOSE_BEST_END,
                )
