"""What many seasons came to."""

from typing import Any

import pandas as pd

from quickplay_sim.contests.season_odds import MEASURES, SeasonOddsResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.results import about_errors
from quickplay_sim.views.season import about_season, money_format
from quickplay_sim.views.terms import Terms

LEADERS = 30


def about(result: SeasonOddsResult) -> dict[str, Any]:
    asked = {"seasons": result.seasons, "seed": result.seed}
    return about_season(result.season) | asked | about_errors(result, result.seasons)


def data(result: SeasonOddsResult) -> dict[str, Any]:
    return {"golfers": result.golfers, "events": result.events}


def frame(result: SeasonOddsResult) -> pd.DataFrame:
    return result.golfers


def blocks(result: SeasonOddsResult, terms: Terms) -> list[Block]:
    season, golfers = result.season, result.golfers
    title = f"{counted(result.seasons, 'season')}, ± one standard error"
    if season.done:
        title += f"; with the {counted(season.done, 'event')} already played"
    columns = {
        "golfer": ("Golfer", ""),
        "wins": ("Wins", ".2f"),
        "money": ("Money", money_format(season)),
        "points": ("Points", ",.0f"),
        "champion": ("Heads the points", ".1%"),
    }
    leaders = golfers[(golfers.index < LEADERS) | golfers["golfer"].isin(season.table_golfers)]
    shown: list[Block] = [
        show(leaders if leaders["money"].any() else leaders.drop(columns="money"), columns, title, errors=MEASURES)
    ]
    if len(leaders) < len(golfers):
        shown.append(f"For all {len(golfers):,} golfers: {terms.whole_table}.")
    return shown
