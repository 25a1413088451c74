"""Any result as CSV, text or HTML."""

from importlib import import_module
from types import ModuleType
from typing import Any

import pandas as pd

from quickplay_sim.domain.results import Result, Summarised
from quickplay_sim.domain.text import printable
from quickplay_sim.files.writing.formats import csv_of_columns
from quickplay_sim.views.blocks import Block, escaped
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import COMMAND, PYTHON, Terms

# The inputs that a result's heading names, and how.
_HEADING = {
    "schedule": "Schedule",
    "course": "Course",
    "golfer_set": "Golfers",
    "conditions": "Conditions",
    "game": "Game",
    "against": "Against",
    "rules": "Rules",
    "seed": "Seed",
}


def _view(result: Result) -> ModuleType:
    """Return the module with the result's `blocks`, and its `summary` if it has one."""
    return import_module(f"quickplay_sim.views.{result.view_name}")


def summary(result: Summarised) -> str:
    return _view(result).summary(result)


def warnings(result: Result) -> tuple[str, ...]:
    return tuple(message(notice, COMMAND) for notice in result.notices)


def _heading_inputs(result: Result) -> dict[str, Any]:
    return {key: result.about[key] for key in _HEADING if result.about.get(key) is not None}


def frame_csv(frame: pd.DataFrame) -> str:
    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items()]
    return csv_of_columns(list(map(str, frame.columns)), columns)


def csv(result: Result) -> str:
    """Return the main table, with a column for each input."""
    frame = result.to_frame()
    return frame_csv(frame.assign(**{key: each for key, each in _heading_inputs(result).items() if key not in frame}))


def own_blocks(result: Result, terms: Terms) -> list[Block]:
    """Return what a person reads, without the heading and the notices."""
    return [block for block in _view(result).blocks(result, terms) if block]


def _blocks(result: Result, terms: Terms, notices: bool) -> list[Block]:
    heading = " | ".join(f"{_HEADING[key]}: {value}" for key, value in _heading_inputs(result).items())
    blocks = [heading, *own_blocks(result, terms)]
    if notices:
        blocks += [f"Warning: {message(notice, terms)}" for notice in result.notices]
    return [block for block in blocks if block]


def text(result: Result, terms: Terms = PYTHON, *, notices: bool = True) -> str:
    blocks = _blocks(result, terms, notices)
    return "\n\n".join(printable(block) if isinstance(block, str) else block.text() for block in blocks)


def html(result: Result) -> str:
    blocks = _blocks(result, PYTHON, notices=True)
    return "".join(f"<p>{escaped(block)}</p>" if isinstance(block, str) else block.html() for block in blocks)
