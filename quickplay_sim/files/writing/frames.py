"""Courses and golfers as the frames that the reader takes back."""

from collections.abc import Iterable

import pandas as pd

from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.files.writing.cards import course_grids, golfers_grid
from quickplay_sim.files.writing.formats import Grid


def _frame(grid: Grid, *, cells: Iterable[str] = ()) -> pd.DataFrame:
    """Return a grid as a frame. The columns named in `cells` hold objects, so that they take `4` or `"4A"`."""
    frame = pd.DataFrame(grid[1:], columns=grid[0], dtype=object)
    for place, (title, column) in enumerate(list(frame.items())):
        if any(isinstance(value, float) for value in column):
            frame.isetitem(place, column.astype(float))
        elif title not in cells:
            has_gaps = column.isna().any()
            frame.isetitem(place, column.astype("Int64") if has_gaps else column.infer_objects())
    return frame


def course_frames(course: Course) -> dict[str, pd.DataFrame]:
    grids = course_grids(course)
    return {name: _frame(grid, cells=("reading", "chance", *COLUMNS)) for name, grid in grids.items() if grid}


def golfers_frame(golfers: Golfers) -> pd.DataFrame:
    frame = _frame(golfers_grid(golfers), cells=["I"])
    if any(any(card.letters) for card in golfers):
        return frame
    return frame.astype({"I": "int64"})
