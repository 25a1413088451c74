"""The field's odds."""

from typing import Any

import pandas as pd

from quickplay_sim.contests.odds import MARKETS, TOPS, OddsResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.results import about_errors
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.tournament import about_event

_SCORES = {"winning_score": "Winning score", "cut_line": "Cut line"}
_GOLFERS = {
    "golfer": ("Golfer", ""),
    "win": ("Win", ".2%"),
    **{f"top{places}": (f"Top {places}", ".1%") for places in TOPS},
    "made_cut": ("Makes cut", ".1%"),
    "win_decimal": ("Decimal", ".2f"),
    "win_american": ("American", "+.0f"),
    "win_fractional": ("Fractional", ">"),
}


def about(result: OddsResult) -> dict[str, Any]:
    asked = {"events": result.events, "ties_in_full": result.ties_in_full, "seed": result.seed}
    return about_event(result.start) | asked | about_errors(result, result.events)


def data(result: OddsResult) -> dict[str, Any]:
    found = {"golfers": result.golfers, "scores": result.scores}
    for name, chances in (("winning_score", result.winning_score), ("cut_line", result.cut_line)):
        found[name], found[f"{name}_se"] = chances["chance"].to_dict(), chances["chance_se"].to_dict()
    return found


def frame(result: OddsResult) -> pd.DataFrame:
    return result.golfers


def golfers(result: OddsResult) -> TextTable:
    title = f"{counted(result.events, 'event')}, ± one standard error, with fair odds to win"
    if result.start.through:
        title += f"; from the end of round {result.start.through}"
    table = result.golfers.drop(columns="made_cut") if result.cut_line.empty else result.golfers
    return show(table, _GOLFERS, title, errors=MARKETS)


def scores(result: OddsResult) -> str:
    return " ".join(
        f"{_SCORES[row.score]}: mean {formatted(row.mean, '.2f', row.mean_se)}; {row.low:.0f} to {row.high:.0f} "
        "in nine events of ten."
        for row in result.scores.itertuples()
    )


def blocks(result: OddsResult, terms: Terms) -> list[Block]:
    return [golfers(result), scores(result)]
