"""The ratings that fit best."""

from typing import Any

import pandas as pd

from quickplay_sim.calibrating.rate import RateResult
from quickplay_sim.checking.ratings import TOLERANCE
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFERS = {
    "golfer": ("Golfer", ""),
    "rounds": ("Rounds", ",d"),
    "qp": ("QP", "d"),
    "best_qp": ("Best QP", "d"),
    "nearest_qp": ("Nearest", "d"),
    "low": ("Fits from", "d"),
    "high": ("to", "d"),
    "difference": ("Out by now", "+z.2f"),
    "best_difference": ("At best", "+z.2f"),
    "misrated": ("", "misrated"),
}


def about(result: RateResult) -> dict[str, Any]:
    courses = [named(inputs) | {"against": against} for inputs, against in zip(result.inputs, result.against)]
    return {key: ", ".join(dict.fromkeys(each[key] for each in courses)) for key in courses[0]}


def data(result: RateResult) -> dict[str, Any]:
    return {"golfers": result.golfers, "files": result.files}


def frame(result: RateResult) -> pd.DataFrame:
    return result.golfers


def blocks(result: RateResult, terms: Terms) -> list[Block]:
    table = result.golfers
    rule = (
        "Nearest is the rating that comes closest to the golfer's rounds, and the range holds those within their 90% "
        "interval. A rating changes only where luck cannot explain its miss."
    )
    if table["rounds"].isna().all():
        table = table.drop(columns=["rounds", "nearest_qp"])
        rule = f"A rating fits if Quick Play then scores within {TOLERANCE} strokes a round of the reference."
    return [
        show(table, _GOLFERS, errors=["difference"]),
        f"{rule} Differences are Quick Play less the reference.",
        wrote(result.files),
    ]
