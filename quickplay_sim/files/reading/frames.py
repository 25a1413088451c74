"""pandas frames as sheets, so that the reader checks them as it does files."""

import re
from collections.abc import Iterable

import pandas as pd

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.files.reading.sheets import Sheet, unguarded
from quickplay_sim.files.reading.workbooks.cells import cell_text

_NO_HEADING = re.compile(r"Unnamed: \d+(?:_level_\d+)?")  # what pandas calls an empty heading
_REPEATED = re.compile(r"(.+)\.\d+")  # what it calls a second heading of the same name


def _headings(columns: Iterable[object]) -> list[str]:
    """Return a frame's headings as its file had them, before pandas renamed any."""
    headings: list[str] = []
    for column in columns:
        levels = map(cell_text, column if isinstance(column, tuple) else [column])
        heading = " ".join(level for level in levels if not _NO_HEADING.fullmatch(level))
        repeated = _REPEATED.fullmatch(heading)
        headings.append(repeated[1] if repeated and repeated[1] in headings else heading)
    return headings


def _texts(values: pd.Series | pd.Index) -> list[str]:
    """Return a column as text. A missing value is an empty cell, and 4.0 is 4."""
    return ["" if missing else unguarded(cell_text(value)) for value, missing in zip(values.array, values.isna())]


def frame_sheet(frame: pd.DataFrame, title: str) -> Sheet:
    """Return a frame as a sheet, with its headings as row 1. A named index counts as columns."""
    file = f"the {title} frame"
    if frame.size > limits.SHEET_CELLS:
        raise InputError(Fault(f"it has more than the limit of {limits.SHEET_CELLS:,} cells", file))
    columns = []
    for level, name in enumerate(frame.index.names):
        if name is not None and name not in frame.columns:
            columns.append(frame.index.get_level_values(level))
    headings = _headings([*(column.name for column in columns), *frame.columns])
    columns += [column for _, column in frame.items()]
    rows = [list(row) for row in zip(*map(_texts, columns))]
    labels = {number: repr(label) for number, label in enumerate(frame.index.tolist(), 2)}
    return Sheet(title, file, [headings, *rows], labels=labels)
