"""A betting game of many deals: the deal passes left, the pot is carried over, and the books are kept.

Saved games replay from their seeds, so the key of the stream of cards is part of their format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import pandas as pd

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.betting import NUMBERS, START, BettingRules, Hand, Position, Situation, hand_text
from quickplay_sim.domain.dice import throw_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.results import Result
from quickplay_sim.domain.text import fold
from quickplay_sim.race.deal import Deal, deal_hands
from quickplay_sim.sampling.dice import stream


@dataclass(frozen=True)
class Setup:
    """This says who plays, and for what. The players are in their order of play, and the last of them deals first.

    Seats count from 1, and players and deals from 0.
    """

    players: tuple[str, ...]
    rules: BettingRules
    real_cards: bool  # if so, a deal starts with empty hands, since none is shown
    seed: int
    currency: str = ""

    def __post_init__(self) -> None:
        given.whole("the number of players", len(self.players), 2, limits.PLAYERS)
        keys = [fold(typed.name(name)) for name in self.players]
        for place, name in enumerate(self.players):
            if keys[place] in keys[:place]:
                raise InputError(f"two players are named {name}")
        if len(self.currency) > limits.CURRENCY_LETTERS:
            raise InputError(f"a currency's sign has {limits.CURRENCY_LETTERS} letters at most")

    def situation(self, position: Position = START) -> Situation:
        return Situation(len(self.players), self.rules, position)

    def seated(self, deal: int) -> list[int]:
        """Return the player in each seat. The deal passes to the left."""
        count = len(self.players)
        return [(deal + place) % count for place in range(count)]

    def seats(self, deal: int) -> list[int]:
        """Return each player's seat."""
        count = len(self.players)
        return [(player - deal) % count + 1 for player in range(count)]

    def deal_after(self, earlier: Sequence[Deal], hands: Sequence[Hand] = ()) -> Deal:
        """Return the deal that follows the earlier ones. Its hands come from the seed unless they are given."""
        given.whole("the deals in an evening", len(earlier) + 1, 1, limits.EVENING_DEALS)
        if self.real_cards:
            hands = [(0,) * len(NUMBERS)] * len(self.players)
        elif not hands:
            hands = deal_hands(len(self.players), self.rules, stream(self.seed, "cards", len(earlier)))
        return Deal.dealt(hands, self.rules, carried=earlier[-1].pot if earlier else 0)


@dataclass(frozen=True)
class BettingGame:
    setup: Setup
    deal: Deal  # the latest
    earlier: tuple[Deal, ...] = ()

    @property
    def deals(self) -> tuple[Deal, ...]:
        return (*self.earlier, self.deal)

    @property
    def number(self) -> int:
        """Return the number of the latest deal, from 0."""
        return len(self.earlier)

    def name_in(self, seat: int) -> str:
        return self.setup.players[self.setup.seated(self.number)[seat - 1]]

    def next_deal(self, hands: Sequence[Hand] = ()) -> Self:
        if not self.deal.winner:
            raise InputError("this deal is not over")
        return replace(self, deal=self.setup.deal_after(self.deals, hands), earlier=self.deals)

    @cached_property
    def winnings(self) -> list[list[Fraction]]:
        """Return what has been won, in money if there is a stake, by deal and player."""
        chip = self.setup.rules.chip
        return [
            [deal.chips[seat - 1] * chip for seat in self.setup.seats(number)] for number, deal in enumerate(self.deals)
        ]

    def turns_frame(self) -> pd.DataFrame:
        """Return a row for each throw."""
        rules = self.setup.rules
        chip = rules.chip
        rows = []
        for number, deal in enumerate(self.deals):
            names = [self.setup.players[player] for player in self.setup.seated(number)]
            for turn in deal.turns:
                who = (number + 1, names[turn.seat - 1], turn.seat)
                rows.append((*who, throw_text(turn.throw), turn.describe(rules), float(turn.pot * chip)))
        return pd.DataFrame(rows, columns=["deal", "player", "seat", "dice", "outcome", "pot"])

    def books_frame(self) -> pd.DataFrame:
        """Return a row for each deal and player."""
        totals = dict.fromkeys(self.setup.players, Fraction(0))
        rows = []
        for number, (deal, winnings) in enumerate(zip(self.deals, self.winnings)):
            for name, seat, won in zip(self.setup.players, self.setup.seats(number), winnings):
                totals[name] += won
                rows.append((number + 1, name, seat, hand_text(deal.hands[seat - 1]), float(won), float(totals[name])))
        return pd.DataFrame(rows, columns=["deal", "player", "seat", "hand", "won", "total"])


class GameResult(Result):
    """This result holds a betting game, as far as it has been played."""

    game: BettingGame

    @property
    def winners(self) -> list[int | None]:
        return [deal.winner for deal in self.game.deals]

    @property
    def in_pot(self) -> float:
        return float(self.game.deal.pot * self.game.setup.rules.chip)
