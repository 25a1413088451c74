"""Deals told throw by throw, with the books."""

from fractions import Fraction
from typing import Any, assert_never

import pandas as pd

from quickplay_sim.domain.betting import NUMBERS, BettingRules
from quickplay_sim.domain.dice import throw_text
from quickplay_sim.race.player import Outcome, Turn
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


def told(turn: Turn, rules: BettingRules) -> str:
    golfer, count = turn.golfer, turn.count
    match turn.outcome:
        case Outcome.CUT:
            return f"{golfer} misses the cut at {count}X; each discard costs {rules.fees[count - 1]}X"
        case Outcome.ROLL_AGAIN:
            return f"{golfer} is already out: roll again"
        case Outcome.FINED:
            return f"{golfer} missed the cut: fined {count}X"
        case Outcome.MOVED:
            return f"{golfer} moves to {count} of {rules.track[NUMBERS.index(golfer)]}"
        case Outcome.HOLED_OUT:
            return f"{golfer} holes out"
        case _:
            assert_never(turn.outcome)


def turns_frame(result: DealResult) -> pd.DataFrame:
    chip = result.rules.chip
    rows = [
        (number, turn.seat, throw_text(turn.throw), told(turn, result.rules), float(turn.pot * chip))
        for number, deal in enumerate(result.deals, 1)
        for turn in deal.turns
    ]
    return pd.DataFrame(rows, columns=["deal", *_TURNS])


def books_frame(result: DealResult) -> pd.DataFrame:
    rows, totals, chip = [], [Fraction(0)] * result.players, result.rules.chip
    for passed, deal in enumerate(result.deals):
        for player in range(result.players):
            seat = (player - passed) % result.players
            won = deal.chips[seat] * chip
            totals[player] += won
            hand = bet.cards_text(deal.hands[seat])
            rows.append((passed + 1, player + 1, seat + 1, hand, float(won), float(totals[player])))
    return pd.DataFrame(rows, columns=["deal", *_BOOKS])


def about(result: DealResult) -> dict[str, Any]:
    return bet.about_game(result.players, result.rules) | {"seed": result.seed}


def data(result: DealResult) -> dict[str, Any]:
    return {
        "winners": result.winners,
        "in_pot": result.in_pot,
        "books": result.books,
        "turns": result.turns,
        "live": result.live.to_dict() if result.live else None,
    }


def frame(result: DealResult) -> pd.DataFrame:
    return result.turns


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
