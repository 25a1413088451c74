"""Any result as JSON, CSV, text or HTML, put together from its own view."""

from dataclasses import asdict
from typing import Any, Protocol, cast

import pandas as pd

from quickplay_sim.domain import late
from quickplay_sim.domain.distribution import unseen_below
from quickplay_sim.domain.results import Inputs, Result, Simulated, Summarised
from quickplay_sim.domain.text import printable
from quickplay_sim.files.writing.formats import csv_of_columns
from quickplay_sim.views.blocks import Block
from quickplay_sim.views.markup import escaped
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


class View(Protocol):
    """The functions of a result's module."""

    def about(self, result: Any) -> dict[str, Any]:
        """What was asked."""

    def data(self, result: Any) -> dict[str, Any]:
        """What was found, for JSON."""

    def frame(self, result: Any) -> pd.DataFrame:
        """The main table."""

    def blocks(self, result: Any, terms: Terms) -> list[Block]:
        """What a person reads."""


def _view(result: Result) -> View:
    return cast(View, late.view(result.view_name))


def named(inputs: Inputs) -> dict[str, Any]:
    return {key: str(name) for key, name in asdict(inputs).items() if name is not None}


def about_errors(result: Simulated, trials: int | None) -> dict[str, Any]:
    return {"precision": result.precision, "unseen_below": trials and unseen_below(trials)}


def summary(result: Summarised) -> str:
    return late.view(result.view_name).summary(result)


def warnings(result: Result) -> tuple[str, ...]:
    return tuple(message(notice, COMMAND) for notice in result.notices)


def _heading_inputs(result: Result) -> dict[str, Any]:
    return {key: result.about[key] for key in _HEADING if result.about.get(key) is not None}


def frame_csv(frame: pd.DataFrame) -> str:
    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items()]
    return csv_of_columns(list(map(str, frame.columns)), columns)


def csv(result: Result) -> str:
    """The main table, with a column for each input."""
    frame = result.to_frame()
    return frame_csv(frame.assign(**{key: each for key, each in _heading_inputs(result).items() if key not in frame}))


def own_blocks(result: Result, terms: Terms) -> list[Block]:
    """Without the heading and the notices."""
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
