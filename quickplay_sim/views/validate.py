"""Every fault in a card set at once, and how one file is read."""

import re
from dataclasses import asdict
from typing import Any

import pandas as pd

from quickplay_sim.domain.text import counted, listed
from quickplay_sim.files.reading.validation import ValidateResult
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.errors import cause_text, fault_text
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import COMMAND, Terms


def _keys(result: ValidateResult) -> list[str]:
    keys = ["cause", "file", "row", "column", "cell"]
    return [*keys, "index"] if any(fault.index for fault in result.faults) else keys


def _faults(result: ValidateResult) -> list[dict[str, Any]]:
    keys = _keys(result)
    return [
        {key: getattr(fault, key) for key in keys} | {"cause": cause_text(fault, COMMAND)} for fault in result.faults
    ]


def about(result: ValidateResult) -> dict[str, Any]:
    return named(result.inputs) | {"golfer_count": result.golfer_count, "hole_count": result.hole_count}


def data(result: ValidateResult) -> dict[str, Any]:
    return {"valid": result.valid, "faults": _faults(result)} | (asdict(result.read) if result.read.file else {})


def frame(result: ValidateResult) -> pd.DataFrame:
    return pd.DataFrame(_faults(result), columns=_keys(result)).astype({"row": "Int64"})


def _columns(used: dict[str, str]) -> str:
    """A run of holes is named by its ends."""
    holes = [theirs for theirs, ours in used.items() if re.fullmatch("h[0-9]+", ours)]
    ends = {holes[0]: f"{holes[0]} ... {holes[-1]} as holes"} if len(holes) > 2 else {}
    said = (
        ends.get(theirs) or (theirs if theirs == ours else f"{theirs} as {ours}")
        for theirs, ours in used.items()
        if theirs not in holes[1:] or not ends
    )
    return listed(said, 40)


def _how_read(result: ValidateResult) -> Lines:
    read = result.read
    layout = f", with {read.layout}" if read.layout else ""
    counts = [(read.rows, "row"), (result.golfer_count, "golfer"), (result.hole_count, "hole")]
    kind = "a course" if read.kind == "course" else read.kind
    lines = [f"{read.file} {'holds' if read.used else 'may be meant as'} {kind}{layout}."]
    if read.used:
        lines += [f"Read: {listed(counted(*each) for each in counts if each[0])}.", f"Columns: {_columns(read.used)}."]
    if read.names:
        lines.append(f"Golfers: {listed(read.names)}.")
    return Lines(tuple(lines))


def blocks(result: ValidateResult, terms: Terms) -> list[Block]:
    shown: list[Block] = [_how_read(result)] if result.kind else []
    if not result.valid:
        faults = tuple(fault_text(fault, terms) for fault in result.faults)
        return [*shown, Lines(faults), f"{counted(len(faults), 'fault')}."]
    if shown:
        return [*shown, "No faults."]
    return [f"No faults in {counted(result.golfer_count, 'golfer')} and {counted(result.hole_count, 'hole')}."]
