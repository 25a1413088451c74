"""pandas frames as sheets, so that the one reader checks them as it does files, and our tables as frames."""

import re
from collections.abc import Iterable

import pandas as pd

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.files.reading.sheets import Sheet, unguarded
from quickplay_sim.files.reading.workbooks.cells import cell_text

_NO_HEADING = re.compile(r"Unnamed: \d+(?:_level_\d+)?")  # what pandas calls an empty heading
_REPEATED = re.compile(r"(.+)\.\d+")  # and a second one of the same name


def _headings(columns: Iterable[object]) -> list[str]:
    """As the file had them."""
    headings: list[str] = []
    for column in columns:
        levels = map(cell_text, column if isinstance(column, tuple) else [column])
        heading = " ".join(level for level in levels if not _NO_HEADING.fullmatch(level))
        repeated = _REPEATED.fullmatch(heading)
        headings.append(repeated[1] if repeated and repeated[1] in headings else heading)
    return headings


def _texts(values: pd.Series | pd.Index) -> list[str]:
    """A missing value is an empty cell, and 4.0 is 4."""
    return ["" if missing else unguarded(cell_text(value)) for value, missing in zip(values.array, values.isna())]


def frame_sheet(frame: pd.DataFrame, title: str) -> Sheet:
    """The frame's headings are row 1. A named index counts as columns."""
    file = f"the {title} frame"
    if frame.size > limits.SHEET_CELLS:
        raise InputError(Fault(f"it has more than the limit of {limits.SHEET_CELLS:,} cells", file))
    named = [level for level, name in enumerate(frame.index.names) if name is not None and name not in frame.columns]
    headings = _headings([*(frame.index.names[level] for level in named), *frame.columns])
    columns = [frame.index.get_level_values(level) for level in named] + [column for _, column in frame.items()]
    rows = map(list, zip(*map(_texts, columns)))
    return Sheet(title, file, [headings, *rows], labels=dict(enumerate(map(repr, frame.index.tolist()), 2)))
