"""A table's books: what each player has won, and the payments that settle it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from quickplay_sim.domain import late
from quickplay_sim.domain.betting import NUMBERS
from quickplay_sim.domain.results import Result
from quickplay_sim.race.player import Deal, Outcome
from quickplay_sim.race.table import LiveBetting, Players

if TYPE_CHECKING:
    import pandas as pd

CENT = Fraction(1, 100)


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Fraction


def _won(company: Players, deals: Sequence[Deal], first: int = 0) -> list[Fraction]:
    """By player, over deals that are numbered from `first`."""
    won = [Fraction(0)] * len(company.players)
    for number, deal in enumerate(deals, first):
        for seat, chips in enumerate(deal.chips, 1):
            won[company.player_in(seat, number)] += chips * company.rules.chip
    return won


def to_the_cent(amounts: Sequence[Fraction]) -> list[Fraction]:
    """They keep their sum: those who lose most by rounding down get the odd cents."""
    down = [math.floor(amount / CENT) for amount in amounts]
    by_loss = sorted(range(len(down)), key=lambda place: down[place] - amounts[place] / CENT)
    odd = round(sum(amounts) / CENT) - sum(down)
    return [CENT * (cents + (place in by_loss[:odd])) for place, cents in enumerate(down)]


def payments(names: Sequence[str], won: Sequence[Fraction]) -> list[Payment]:
    """The largest debt goes to the largest winner, again and again. So there are fewer payments than players."""
    owed, found = dict(zip(names, to_the_cent(won))), []
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        found.append(Payment(payer, payee, amount := min(-owed[payer], owed[payee])))
        owed[payer] += amount
        owed[payee] -= amount
    return found


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BooksResult(Result):
    """A betting game that was played at a table, as far as it has gone.

    Attributes
    ----------
    winners : list
        By deal; None while the race is on.
    in_pot : float
    players : DataFrame
        What each has won on this deal and in all.
    golfers : DataFrame
        Where each stands, and their chance.
    turns : DataFrame
        A row for each throw.
    payments : DataFrame
        Who pays whom, to settle the finished deals.
    """

    view_name = "books"
    table: LiveBetting

    @property
    def winners(self) -> list[int | None]:
        return [deal.winner for deal in self.table.deals]

    @property
    def in_pot(self) -> float:
        return float(self.table.deal.pot * self.table.company.rules.chip)

    def won_on(self, number: int) -> list[Fraction]:
        """By player. Deals are numbered from 0."""
        return _won(self.table.company, [self.table.deals[number]], number)

    @property
    def this_deal(self) -> list[Fraction]:
        return self.won_on(self.table.number)

    @property
    def carried(self) -> Fraction:
        """What the last finished deal left in the pot."""
        pots = [deal.pot for deal in self.table.deals if deal.winner]
        return pots[-1] * self.table.company.rules.chip if pots else Fraction(0)

    @property
    def in_all(self) -> list[Fraction]:
        return _won(self.table.company, self.table.deals)

    @property
    def settling(self) -> list[Payment]:
        """What is carried over is split evenly."""
        company, finished = self.table.company, [deal for deal in self.table.deals if deal.winner]
        share = self.carried / len(company.players)
        return payments(company.players, [won + share for won in _won(company, finished)])

    @property
    def last_moved(self) -> dict[str, Fraction]:
        """What the last throw took from players, or gave them."""
        table = self.table
        if table.asking or not table.deal.turns or table.deal.turns[-1].outcome in (Outcome.MOVED, Outcome.ROLL_AGAIN):
            return {}
        earlier = BooksResult(table=table.undone()).this_deal
        return {name: now - was for name, was, now in zip(table.company.players, earlier, self.this_deal) if now != was}

    def hand_of(self, player: int) -> list[int]:
        """The cards that we dealt, less the discards."""
        deal = self.table.deal
        held = zip(NUMBERS, deal.hands[self.table.company.seat_of(player, self.table.number) - 1])
        return [number for number, cards in held if number not in deal.missed_cut for _ in range(cards)]

    @cached_property
    def players(self) -> "pd.DataFrame":
        return late.view("books").players_frame(self)

    @cached_property
    def golfers(self) -> "pd.DataFrame":
        return late.view("books").golfers_frame(self)

    @cached_property
    def turns(self) -> "pd.DataFrame":
        return late.view("books").turns_frame(self)

    @cached_property
    def payments(self) -> "pd.DataFrame":
        return late.view("books").payments_frame(self)
