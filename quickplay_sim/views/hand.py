"""One hand's value."""

from typing import Any

import pandas as pd

from quickplay_sim.race.pricing import HandResult
from quickplay_sim.views.bet import about_situation, cards_text
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "cards": ("Cards", "d"),
    "win": ("Wins", ".2%"),
    "share": ("Takes from the pot", ".3f"),
    "fees": ("Discards cost", ".3f"),
}


def about(result: HandResult) -> dict[str, Any]:
    return about_situation(result.situation) | {"seat": result.seat, "hand": cards_text(result.hand)}


def data(result: HandResult) -> dict[str, Any]:
    return {"ev": result.ev, "ev_se": 0.0, "holds_winner": result.win, "fines": result.fines, "golfers": result.golfers}


def frame(result: HandResult) -> pd.DataFrame:
    return result.golfers


def blocks(result: HandResult, terms: Terms) -> list[Block]:
    return [
        show(result.golfers, _GOLFERS, "Exact"),
        f"In seat {result.seat}, which pays {result.fines:.3f} in fines, the hand is worth {result.ev:+.3f}. "
        f"It holds the winner {result.win:.1%} of the time.",
    ]
