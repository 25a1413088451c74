"""What ships."""

from typing import Any

import pandas as pd

from quickplay_sim.domain.results import ListResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_COLUMNS = {"name": ("Name", ""), "title": ("Title", ""), "par": ("Par", "d"), "yards": ("Yards", ",d")}


def about(result: ListResult) -> dict[str, Any]:
    return {}


def data(result: ListResult) -> dict[str, Any]:
    return {"courses": result.courses, "golfers": result.golfers, "seasons": result.seasons}


def frame(result: ListResult) -> pd.DataFrame:
    parts = [each.assign(kind=kind) for kind, each in data(result).items()]
    return pd.concat(parts, ignore_index=True)[["kind", "name", "title"]]


def blocks(result: ListResult, terms: Terms) -> list[Block]:
    arguments = {"courses": "course", "golfers": "golfers", "seasons": "schedule"}
    return [
        show(each, _COLUMNS, f"{kind.capitalize()}, for {terms.argument(arguments[kind])}")
        for kind, each in data(result).items()
    ]
