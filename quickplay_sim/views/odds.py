"""The field's odds."""

from quickplay_sim.contests.events.odds import MARKETS, TOPS, OddsResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.tournament import format_text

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


def golfers(result: OddsResult) -> TextTable:
    title = f"{counted(result.events, 'event')}, ± one standard error, with fair odds to win"
    if result.start.rounds:
        title += f"; from the end of round {len(result.start.rounds)}"
    table = result.golfers.drop(columns="made_cut") if result.cut_line.empty else result.golfers
    return show(table, _GOLFERS, title, errors=MARKETS)


def scores(result: OddsResult) -> str:
    rules = result.start.rules
    unit = " in points" if rules.scoring.is_by_points else ", net" if rules.net else ""
    return " ".join(
        f"{_SCORES[row.score]}{unit}: mean {formatted(row.mean, '.2f', row.mean_se)}; {row.low:.0f} to "
        f"{row.high:.0f} in nine events of ten."
        for row in result.scores.itertuples()
    )


def blocks(result: OddsResult, terms: Terms) -> list[Block]:
    return [format_text(result.start), golfers(result), scores(result)]
