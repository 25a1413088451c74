"""A live game's books: what each player has won, and the payments that settle it."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.domain.betting import NUMBERS, cards_in
from quickplay_sim.domain.money import Payment, payments
from quickplay_sim.race.game import GameResult
from quickplay_sim.race.live import LiveBetting


class BooksResult(GameResult):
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
    game: LiveBetting

    @property
    def finished(self) -> int:
        """Return the number of deals that are over."""
        return self.game.number + bool(self.game.deal.winner)

    @property
    def carried(self) -> Fraction:
        """Return what the last finished deal left in the pot."""
        return self.game.deals[self.finished - 1].pot * self.game.setup.rules.chip if self.finished else Fraction(0)

    def totals(self, number: int) -> list[Fraction]:
        """Return each player's money over the deals up to this one, which count from 0."""
        chip = self.game.setup.rules.chip
        return [chips * chip for chips in self.game.totals(number)]

    @cached_property
    def settling(self) -> list[Payment]:
        """Return the payments that settle the finished deals. What is carried over is split evenly."""
        names = self.game.setup.players
        share = self.carried / len(names)
        return payments(names, [share + won for won in self.totals(self.finished - 1)])

    @property
    def last_paid(self) -> dict[str, Fraction]:
        """Return what the last throw gave to each player that it affected. A fee or a fine is negative."""
        if not self.game.deal.turns:
            return {}
        setup = self.game.setup
        by_seat = [now - before for now, before in zip(self.game.deal.chips, self.game.undone().deal.chips)]
        by_name = {name: by_seat[seat - 1] for name, seat in zip(setup.players, setup.seats(self.game.number))}
        return {name: chips * setup.rules.chip for name, chips in by_name.items() if chips}

    def hand_of(self, player: int) -> list[int]:
        """Return the cards that the seed dealt to a player, less the discards."""
        seat = self.game.setup.seats(self.game.number)[player]
        return [card for card in cards_in(self.game.deal.hands[seat - 1]) if card not in self.game.deal.missed_cut]

    @cached_property
    def players(self) -> pd.DataFrame:
        latest = self.game.books_frame().tail(len(self.game.setup.players))
        return latest.drop(columns=["deal", "hand"]).reset_index(drop=True)

    @cached_property
    def golfers(self) -> pd.DataFrame:
        deal = self.game.board
        fines = {number: fine for fine, number in enumerate(deal.missed_cut, 1)}
        frame = pd.DataFrame({"golfer": NUMBERS, "missed_cut": pd.array(list(map(fines.get, NUMBERS)), "Int64")})
        return frame.assign(moves=deal.moves, track=deal.rules.track, win=self.game.chances.values())

    @cached_property
    def turns(self) -> pd.DataFrame:
        return self.game.turns_frame().drop(columns="seat")

    @cached_property
    def payments(self) -> pd.DataFrame:
        rows = [(payer, payee, float(amount)) for payer, payee, amount in self.settling]
        return pd.DataFrame(rows, columns=["payer", "payee", "amount"])

    def _asked(self) -> dict[str, Any]:
        setup = self.game.setup
        asked = {"real_cards": setup.real_cards, "currency": setup.currency, "seed": setup.seed}
        return setup.situation().about() | asked

    def _found(self) -> dict[str, Any]:
        frames = {"books": self.players, "golfers": self.golfers, "turns": self.turns, "payments": self.payments}
        return {"winners": self.winners, "in_pot": self.in_pot, **frames}

    def to_frame(self) -> pd.DataFrame:
        return self.players
