"""One hand's value."""

from quickplay_sim.race.pricing import HandResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "cards": ("Cards", "d"),
    "win": ("Wins", ".2%"),
    "share": ("Takes from the pot", ".3f"),
    "fees": ("Discards cost", ".3f"),
}


def blocks(result: HandResult, terms: Terms) -> list[Block]:
    return [
        show(result.golfers, _GOLFERS, "Exact"),
        f"In seat {result.seat}, which pays {result.fines:.3f} in fines, the hand is worth {result.ev:+.3f}. "
        f"It holds the winner {result.win:.1%} of the time.",
    ]
