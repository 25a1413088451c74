"""One deal of the betting game, priced."""

from quickplay_sim.domain.text import counted
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "track": ("Track", "d"),
    "win": ("Wins", ".2%"),
    "card_value": ("A card is worth", "+z.3f"),
}
_SEATS = {
    "seat": ("Seat", "d"),
    "cards": ("Cards", "d"),
    "ev": ("Expected value", "+z.3f"),
    "ahead": ("Ends ahead", ".1%"),
    "low": ("5% point", "+z.2f"),
    "high": ("95% point", "+z.2f"),
}


def golfers(result: BetResult) -> TextTable:
    title = f"{counted(result.deals, 'deal')}, ± one standard error" if result.deals else "Exact"
    return show(result.golfers, _GOLFERS, title, errors=["win"])


def totals(result: BetResult) -> str:
    def mean(name: str) -> str:
        return formatted(result.totals[name], ".2f", result.totals[f"{name}_se"])

    text = f"The race takes {mean('rolls')} rolls, and the pot averages {mean('pot')}."
    if result.situation.rules.even_deal:
        text += f" {mean('carried')} is carried over, and each seat's value has an equal share of it."
    return text


def blocks(result: BetResult, terms: Terms) -> list[Block]:
    seats = show(result.seats, _SEATS, "Seat 1 is left of the dealer", errors=["ev", "ahead", "low", "high"])
    return [golfers(result), totals(result), seats]
