"""A scorecard on its side: holes down the first column, and a column a golfer."""

import re
from dataclasses import replace

from quickplay_sim.files.reading.forms import HOLE_HEADINGS, is_headed
from quickplay_sim.files.reading.layouts.plain import Entry, Layout, Line, Plain, SheetGrid, entry_at, filled_entries

_SCORE = re.compile(r"[1-9](?:[.,]0+)?")
_FEW_HOLES = 6
_NOT_GOLFERS = (
    "pars? eagles? birdies? bogeys? doubles? worse others? round tees? putts? .*(shift|hazard) "
    "handicap hcp si (stroke)?index rank"
)


def _has_scores(column: list[Entry]) -> bool:
    """A golfer's scores are small, and over more than a few holes they repeat, as a stroke index does not."""
    scores = [entry.text[0] for entry in column if _SCORE.fullmatch(entry.text)]
    return len(scores) > len(column) / 2 and (len(set(scores)) < len(scores) or len(column) <= _FEW_HOLES)


def reshape(grid: SheetGrid) -> Plain | None:
    starts = (place for place, (_, cells) in enumerate(grid.rows) if is_headed(cells[0], f"hole {HOLE_HEADINGS}"))
    if (start := next(starts, None)) is None:
        return None
    (number, titles), body = grid.rows[start], replace(grid, rows=grid.rows[start + 1 :])
    columns = {place: [entry_at(*row, place) for row in body.rows] for place, title in enumerate(titles) if title}
    holes = columns.pop(0)
    if len({entry.text for entry in holes}) < len(holes) or any(
        is_headed(title, "readings? birdies") for title in titles
    ):
        return None
    if not any(_has_scores(each) and not is_headed(titles[place], _NOT_GOLFERS) for place, each in columns.items()):
        return None
    plain = Plain(number, ["golfer", *(entry.text for entry in holes)], column_noun="row")
    plain.unused = [entry for row in grid.rows[:start] for entry in filled_entries(*row)]
    for place, column in columns.items():
        label = Entry(titles[place], number, place)
        if _has_scores(column) and (is_headed(label.text, "par") or not is_headed(label.text, _NOT_GOLFERS)):
            plain.lines.append(Line((label, *column), (number,)))
        else:
            plain.unused.append(label)
    return plain


SCORES_DOWN = Layout("holes down the side", reshape)
