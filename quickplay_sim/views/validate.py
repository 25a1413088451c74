"""Every fault in a card set at once."""

from typing import Any

import pandas as pd

from quickplay_sim.domain.results import ValidateResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.errors import fault_text
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms


def _keys(result: ValidateResult) -> list[str]:
    keys = ["cause", "file", "row", "column", "cell"]
    return [*keys, "index"] if any(fault.index for fault in result.faults) else keys


def _faults(result: ValidateResult) -> list[dict[str, Any]]:
    keys = _keys(result)
    return [{key: getattr(fault, key) for key in keys} for fault in result.faults]


def about(result: ValidateResult) -> dict[str, Any]:
    return named(result.inputs) | {"golfer_count": result.golfer_count, "hole_count": result.hole_count}


def data(result: ValidateResult) -> dict[str, Any]:
    return {"valid": result.valid, "faults": _faults(result)}


def frame(result: ValidateResult) -> pd.DataFrame:
    return pd.DataFrame(_faults(result), columns=_keys(result)).astype({"row": "Int64"})


def blocks(result: ValidateResult, terms: Terms) -> list[Block]:
    if result.valid:
        return [f"No faults in {counted(result.golfer_count, 'golfer')} and {counted(result.hole_count, 'hole')}."]
    return [Lines(tuple(map(fault_text, result.faults))), f"{counted(len(result.faults), 'fault')}."]
