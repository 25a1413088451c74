"""A scorecard on its side: holes down the first column, and a column a golfer."""

import re
from collections.abc import Collection

from quickplay_sim.files.reading.forms import HOLE_HEADINGS, matches
from quickplay_sim.files.reading.layouts.grid import Record, Reshaped, SheetCell, SheetGrid, SheetLayout

_SCORE = re.compile(r"[1-9](?:[.,]0+)?")
_FEW_HOLES = 6
_NOT_GOLFERS = (
    "pars? eagles? birdies? bogeys? doubles? worse others? round tees? putts? .*(shift|hazard) "
    "handicap hcp si (stroke)?index rank"
)


def _has_scores(column: Collection[SheetCell]) -> bool:
    """Return whether a column has small numbers, which over many holes repeat as a stroke index does not."""
    scores = [cell.text[0] for cell in column if _SCORE.fullmatch(cell.text)]
    return len(scores) > len(column) / 2 and (len(set(scores)) < len(scores) or len(column) <= _FEW_HOLES)


def reshape(grid: SheetGrid) -> Reshaped | None:
    above, rows = grid.split(lambda row: matches(row.cells[0], HOLE_HEADINGS))
    if not rows:
        return None
    header, *body = rows
    holes = {row.text(0): row for row in body}
    if len(holes) < len(body) or any(matches(title, "readings? birdies") for title in header.cells):
        return None
    reshaped = Reshaped(header.number, ["golfer", *holes], unused=above, is_transposed=True)
    has_golfers = False
    for label in header.filled()[1:]:
        cells = {hole: row.cell(label.column) for hole, row in holes.items()}
        is_golfer = not matches(label.text, _NOT_GOLFERS)
        if _has_scores(cells.values()) and (is_golfer or matches(label.text, "par")):
            reshaped.records.append(Record(cells | {"golfer": label}, [header.number]))
            has_golfers |= is_golfer
        else:
            reshaped.unused.append(label)
    return reshaped if has_golfers else None


SCORES_DOWN = SheetLayout("holes down the side", reshape)
