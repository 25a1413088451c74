"""New golfer cards."""

from typing import Any

import pandas as pd

from quickplay_sim.building.golfers import BuildGolfersResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFERS = {
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "sg_total": ("Asked", "+z.2f"),
    "quick_play": ("Quick Play", "+z.2f"),
    "gained": ("Shot by shot", "+z.2f"),
    "gained_w": ("W", "+z.2f"),
    "gained_i": ("I", "+z.2f"),
    "gained_p": ("P", "+z.2f"),
    "fairways": ("Fairways", ".0%"),
    "drive_yards": ("Drive", ".0f"),
}


def about(result: BuildGolfersResult) -> dict[str, Any]:
    return {"statistics": result.statistics}


def data(result: BuildGolfersResult) -> dict[str, Any]:
    return {"golfers": result.golfers, "files": result.files}


def frame(result: BuildGolfersResult) -> pd.DataFrame:
    return result.golfers


def blocks(result: BuildGolfersResult, terms: Terms) -> list[Block]:
    title = "Strokes gained a round on the four rating courses; exact"
    return [show(result.golfers, _GOLFERS, title), wrote(result.files)]
