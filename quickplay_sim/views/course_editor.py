"""A hole's card as a grid to edit, and its scoring beside the reference's."""

from typing import NamedTuple

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.edits import changed_cells
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import span_text
from quickplay_sim.scoring.field import FieldScoring
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views.blocks import TextTable, show
from quickplay_sim.views.cards import shade_of
from quickplay_sim.views.worth import meanings

_WORTH = {"modifier": ("Modifier", ""), "meaning": ("Meaning", ""), "strokes": ("Strokes a round", "+z.3f")}


class GridCell(NamedTuple):
    column: str
    text: str  # empty if the column has no such reading
    shade: str
    is_new: bool


class GridRow(NamedTuple):
    readings: range
    cells: list[GridCell]

    @property
    def title(self) -> str:
        return span_text(self.readings[0], self.readings[-1])


def grid(hole: Hole, *, every_reading: bool = False, was: Hole | None = None) -> list[GridRow]:
    rows = []
    changed = {(column, reading) for _, column, reading, *_ in changed_cells([was], [hole])} if was else set()
    for readings, cells in hole.card.rows() if hole.card else ():
        shown = [
            GridCell(
                column,
                str(cell or ""),
                "test" if cell and cell.test else shade_of(cell, hole.par),
                any((column, each) in changed for each in readings),
            )
            for column, cell in zip(COLUMNS, cells)
        ]
        parts = [range(each, each + 1) for each in readings] if every_reading else [readings]
        rows += [GridRow(part, shown) for part in parts]
    return rows


class Beside(NamedTuple):
    """A mean, and the reference's if it has one. `interval` is of the difference, unless that is exact."""

    ours: float
    theirs: float | None = None
    difference: float | None = None
    interval: tuple[float, float] | None = None
    flagged: bool = False


def by_hole(field: FieldScoring, check: CheckResult | None) -> list[Beside]:
    if check is None or check.holes.empty:
        return list(map(Beside, field.means))
    return [
        Beside(
            row.quick_play, row.reference, row.difference, (row.low, row.high) if check.rounds else None, row.flagged
        )
        for row in check.holes.itertuples()
    ]


def the_round(field: FieldScoring, check: CheckResult | None) -> Beside:
    if check is None:
        return Beside(field.round)
    return Beside(
        field.round, field.round - check.difference, check.difference, check.interval if check.rounds else None
    )


def classes(field: FieldScoring, check: CheckResult | None, place: int) -> list[tuple[str, float, float | None]]:
    """Each class's name, its share and the reference's."""
    theirs = None if check is None else check.reference_classes
    return [
        (name.title(), field.classes[place, each], None if theirs is None else theirs[place, each])
        for each, name in enumerate(CLASSES)
    ]


def what_moved(course: Course, before: FieldScoring, after: FieldScoring, number: int | None) -> str:
    the_round = f"the round from {before.round:.2f} to {after.round:.2f}"
    if number is None:
        return f"That took {the_round}."
    place = course.numbers.index(number)
    return f"That took hole {number} from {before.means[place]:.3f} to {after.means[place]:.3f}, and {the_round}."


def worths(result: WorthResult) -> TextTable:
    return show(result.modifiers.assign(meaning=meanings(result)), _WORTH)
