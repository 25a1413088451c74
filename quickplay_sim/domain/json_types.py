"""Values in the types that JSON has."""

import math
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd


def _plain_column(column: pd.Series) -> list[Any]:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf" and np.isfinite(column.to_numpy()).all():
        return column.tolist()
    return [each if type(each) is str else plain(each) for each in column.tolist()]


def plain(value: Any) -> Any:
    """Return a value in the types that JSON has."""
    if type(value) is float:  # most are, so they are dealt with first
        return value if math.isfinite(value) else None
    if isinstance(value, pd.DataFrame):
        keys = list(map(str, value.columns))
        columns = [_plain_column(column) for _, column in value.items()]
        return [dict(zip(keys, row)) for row in zip(*columns)]
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return str(value) if isinstance(value, Path | StrEnum) else value
