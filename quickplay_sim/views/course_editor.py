"""A hole's card as a grid to edit, and its scoring beside the reference's."""

from typing import NamedTuple

import pandas as pd

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.edits import changed_cells
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.shots import readings_text
from quickplay_sim.domain.text import span_text
from quickplay_sim.scoring.field import FieldScoring
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views.blocks import TextTable, show
from quickplay_sim.views.cards import shade_of
from quickplay_sim.views.worth import meanings

_WORTH = {"modifier": ("Modifier", ""), "meaning": ("Meaning", ""), "strokes": ("Strokes a round", "+z.3f")}


class GridCell(NamedTuple):
    column: str
    text: str  # It is empty if the column has no such reading.
    shade: str
    is_new: bool


class GridRow(NamedTuple):
    title: str
    readings: range
    cells: list[GridCell]


def grid(hole: Hole, *, every_reading: bool = False, was: Hole | None = None) -> list[GridRow]:
    """Return the rows of a hole's card. The cells that differ from those of `was` are marked as new."""
    changed = {(column, reading) for _, column, reading, *_ in changed_cells([was], [hole])} if was else set()
    rows = []
    for readings, cells in hole.card.rows() if hole.card else ():
        shown = []
        for column, cell in zip(COLUMNS, cells):
            shade = "test" if cell and cell.test else shade_of(cell, hole.par)
            is_new = any((column, each) in changed for each in readings)
            shown.append(GridCell(column, str(cell or ""), shade, is_new))
        spans = [range(each, each + 1) for each in readings] if every_reading else [readings]
        rows += [GridRow(span_text(span[0], span[-1]), span, shown) for span in spans]
    return rows


class Means(NamedTuple):
    """A mean score, and the reference's if it has one. `interval` is that of the difference, unless it is exact."""

    ours: float
    theirs: float | None = None
    difference: float | None = None
    interval: tuple[float, float] | None = None
    flagged: bool = False


def hole_means(field: FieldScoring, check: CheckResult | None) -> list[Means]:
    if check is None or check.holes.empty:
        return list(map(Means, field.means))
    return [
        Means(row.quick_play, row.reference, row.difference, (row.low, row.high) if check.rounds else None, row.flagged)
        for row in check.holes.itertuples()
    ]


def round_means(field: FieldScoring, check: CheckResult | None) -> Means:
    if check is None:
        return Means(field.round)
    interval = check.interval if check.rounds else None
    return Means(field.round, field.round - check.difference, check.difference, interval)


def class_shares(field: FieldScoring, check: CheckResult | None, index: int) -> list[tuple[str, float, float | None]]:
    """Return the name of each class of score, with its share on one hole and the reference's."""
    shares = check.reference_classes if check else None
    theirs = [None] * len(CLASSES) if shares is None else shares[index]
    return list(zip(map(str.title, CLASSES), field.classes[index], theirs))


def effect_text(course: Course, before: FieldScoring, after: FieldScoring, number: int | None) -> str:
    """Say what an edit did to the round, and to its hole if it had one."""
    the_round = f"the round from {before.round:.2f} to {after.round:.2f}"
    if number is None:
        return f"That took {the_round}."
    index = course.numbers.index(number)
    return f"That took hole {number} from {before.means[index]:.3f} to {after.means[index]:.3f}, and {the_round}."


def shots_table(hole: Hole) -> TextTable:
    """Return a hole's rows of the owner's game, without the columns that none of them uses."""
    rows = [
        {
            "Spot": row.spot,
            "Column": COLUMNS[row.column],
            "Reading": readings_text(row.low, row.high),
            "To": row.to,
            "Penalty": str(row.penalty or ""),
            "Chance": "" if row.chance == 1 else str(row.chance),
            "Letter": row.letter,
            "Mark": row.mark,
        }
        for row in (hole.shots.rows if hole.shots else ())
    ]
    frame = pd.DataFrame(rows)
    return show(frame, {title: (title, "") for title in frame.columns if frame[title].astype(bool).any()})


def worth_table(result: WorthResult) -> TextTable:
    return show(result.modifiers.assign(meaning=meanings(result)), _WORTH)
