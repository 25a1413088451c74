"""Deals told throw by throw, with the books."""

from quickplay_sim.race.playing import DealResult
from quickplay_sim.views import bet
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_TURNS = {"seat": ("Seat", "d"), "dice": ("Dice", ""), "outcome": ("Golfer", ""), "pot": ("Pot", ".12g")}
_BOOKS = {
    "player": ("Player", "d"),
    "seat": ("Seat", "d"),
    "hand": ("Hand", ""),
    "won": ("This deal", "+z.12g"),
    "total": ("In all", "+z.12g"),
}


def blocks(result: DealResult, terms: Terms) -> list[Block]:
    shown: list[Block] = []
    for number in range(1, len(result.deals) + 1):
        shown.append(show(result.turns[result.turns["deal"] == number], _TURNS, f"Deal {number}"))
        shown.append(show(result.books[result.books["deal"] == number], _BOOKS))
    if result.winners[-1] is None:
        shown.append(f"The deal is not over. The pot holds {result.in_pot:.12g}.")
    elif result.in_pot:
        shown.append(f"{result.in_pot:.12g} is carried over.")
    if result.live:
        shown += [bet.golfers(result.live), bet.totals(result.live)]
    return shown
