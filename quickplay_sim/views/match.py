"""A match bet, and a match that was played."""

from typing import Any

import pandas as pd

from quickplay_sim.contests.match_play import Ending
from quickplay_sim.contests.matches import MatchBet, MatchResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

MARGINS_SHOWN = 10
_GOLFERS = {
    "golfer": ("Golfer", ""),
    "win": ("Wins", ".2%"),
    "tie": ("Ties", ".2%"),
    "loss": ("Loses", ".2%"),
    "decimal": ("Fair odds", ".3f"),
    "american": ("American", "+.0f"),
    "fractional": ("Fractional", ">"),
    "price": ("Price", ".3f"),
    "ev": ("Value of a stake of 1", "+z.4f"),
}
_MARGINS = {"winner": ("Winner", ""), "margin": ("By", ""), "chance": ("Chance", ".2%")}


def _margin(ending: Ending) -> str:
    lead, left = ending
    if left < 0:
        return "on extra holes"
    if not lead:
        return "halved"
    return f"{abs(lead)}&{left}" if left else f"{abs(lead)} up"


def _winner(result: MatchResult, ending: Ending) -> str | None:
    if not ending.lead:
        return None
    first, second = result.golfers["golfer"]
    return first if ending.lead > 0 else second


def _bet_name(bet: MatchBet) -> str:
    if bet.match_play:
        return "match play"
    return "two-ball" if bet.golfers == 2 else "three-ball"


def margins_frame(result: MatchResult) -> pd.DataFrame:
    rows = [(_winner(result, ending), _margin(ending), chance) for ending, chance in result.endings.items()]
    return pd.DataFrame(rows, columns=list(_MARGINS)) if rows else pd.DataFrame()


def result_text(result: MatchResult) -> str | None:
    if result.played is None:
        return None
    ending = result.played.ending
    if not ending.lead:
        return "The match is halved."
    by = f"after {len(result.played.holes)} holes" if ending.holes_left < 0 else _margin(ending)
    return f"{_winner(result, ending)} wins {by}."


def about(result: MatchResult) -> dict[str, Any]:
    asked = named(result.inputs) | {"bet": _bet_name(result.bet), "ties": result.bet.ties}
    if result.played:
        asked |= {"seed": result.played.seed, "played_under": str(result.played.conditions)}
    return asked


def data(result: MatchResult) -> dict[str, Any]:
    return {"golfers": result.golfers, "margins": result.margins, "holes": result.holes, "result": result.result}


def frame(result: MatchResult) -> pd.DataFrame:
    return result.holes if result.played else result.golfers


def blocks(result: MatchResult, terms: Terms) -> list[Block]:
    title = f"{_bet_name(result.bet).capitalize()}, ties {result.bet.ties}; exact"
    shown: list[Block] = [show(result.golfers, _GOLFERS, title)]
    if result.played:
        first, second = result.golfers["golfer"]
        holes = {"hole": ("Hole", "d"), "first": (first, "d"), "second": (second, "d"), "lead": ("Lead", "+d")}
        shown += [show(result.holes, holes, f"Played under {result.played.conditions}"), result.result or ""]
    elif result.endings:
        shown.append(show(result.margins.nlargest(MARGINS_SHOWN, "chance"), _MARGINS, "The likeliest results"))
    return shown
