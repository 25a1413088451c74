"""What many seasons came to."""

from quickplay_sim.contests.seasons.odds import MEASURES, SeasonOddsResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.season import money_format
from quickplay_sim.views.terms import Terms

LEADERS = 30


def blocks(result: SeasonOddsResult, terms: Terms) -> list[Block]:
    season = result.season
    golfers = result.golfers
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
    if not leaders["money"].any():
        del columns["money"]
    shown: list[Block] = [show(leaders, columns, title, errors=MEASURES)]
    if len(leaders) < len(golfers):
        shown.append(f"For all {len(golfers):,} golfers: {terms.whole_table}.")
    return shown
