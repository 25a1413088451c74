"""What users give for a table: a path, or a pandas frame."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from quickplay_sim.domain import given
from quickplay_sim.files.reading.frames import frame_sheet
from quickplay_sim.files.reading.sheets import Sheet

PathLike: TypeAlias = str | os.PathLike[str]
TableLike: TypeAlias = PathLike | pd.DataFrame
TablesLike: TypeAlias = TableLike | Mapping[str, TableLike]


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def path_of(what: str, value: object, allowed: str = "a path") -> Path:
    """Return the argument called `what` as a path, or refuse it and say what is `allowed`."""
    text = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(text, str) or "\0" in text:
        raise given.refusal(what, allowed, value)
    return Path(text)


def source_of(title: str, value: object) -> Path | Sheet:
    """Return a table's path, or its frame as a sheet. The `title` says what the table is, such as "scores"."""
    if given.is_frame(value):
        return frame_sheet(value, title)
    return path_of(f"the {title}", value, "a path or a pandas DataFrame")
