"""A match bet, and a match that was played."""

from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.views.blocks import Block, show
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


def blocks(result: MatchResult, terms: Terms) -> list[Block]:
    title = f"{result.bet.name.capitalize()}, ties {result.bet.ties}; exact"
    shown: list[Block] = [show(result.golfers, _GOLFERS, title)]
    if result.played:
        first, second = result.golfers["golfer"]
        holes = {"hole": ("Hole", "d"), "first": (first, "d"), "second": (second, "d"), "lead": ("Lead", "+d")}
        shown += [show(result.holes, holes, f"Played under {result.played.conditions}"), result.result or ""]
    elif result.bet.match_play:
        shown.append(show(result.margins.nlargest(MARGINS_SHOWN, "chance"), _MARGINS, "The likeliest results"))
    return shown
