"""New golfer cards from results."""

from typing import Any

import pandas as pd

from quickplay_sim.building.from_results import ResultsGolfersResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFERS = {
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "rounds": ("Rounds", "d"),
    "strength": ("Strength", "+z.2f"),
    "quick_play": ("Quick Play", "+z.2f"),
    "gained": ("Shot by shot", "+z.2f"),
    "gained_w": ("W", "+z.2f"),
    "gained_i": ("I", "+z.2f"),
    "gained_p": ("P", "+z.2f"),
}


def about(result: ResultsGolfersResult) -> dict[str, Any]:
    request = result.request
    return {
        "results": request.source,
        "statistics": request.statistics and request.statistics.source,
        "forecast": request.forecast,
        "least_rounds": request.least_rounds,
        "days": result.days,
        "holes": result.holes,
        "round_sd": result.round_sd,
    }


def data(result: ResultsGolfersResult) -> dict[str, Any]:
    return {"golfers": result.golfers, "left_out": result.left_out, "files": result.files}


def frame(result: ResultsGolfersResult) -> pd.DataFrame:
    return result.golfers


def blocks(result: ResultsGolfersResult, terms: Terms) -> list[Block]:
    what = f"Strokes gained a round of {counted(result.holes, 'hole')}"
    if result.request.forecast:
        what += ", forecast for next season"
    note = (
        f"Strength allows for the course and field of {counted(result.days, 'day')}, on which a round's luck had an SD "
        f"of {result.round_sd:.2f}. The columns after it are what the card gains over 18 holes on our courses, exactly."
    )
    return [
        show(result.golfers, _GOLFERS, f"{what}, ± one standard error", errors=["strength"]),
        note,
        wrote(result.files),
    ]
