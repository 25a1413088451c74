"""Deals played throw by throw, from a seed or from real cards and dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from quickplay_sim.domain import late
from quickplay_sim.domain.betting import NUMBERS, BettingRules, Hand
from quickplay_sim.domain.dice import ThrownDice, played_out
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Result
from quickplay_sim.race.player import Deal, deal_hands
from quickplay_sim.race.pricing import BetResult, Situation, solved_bet
from quickplay_sim.sampling.dice import RandomDice, stream

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DealResult(Result):
    """Deals as they were played.

    Attributes
    ----------
    turns : DataFrame
        A row for each throw.
    books : DataFrame
        A row for each deal and player. Players are numbered by their seats in the first deal.
    winners : list
        By deal; None while the race is on.
    in_pot : float
        Carried over, or at stake in an unfinished deal.
    live : BetResult or None
        The odds from here, if the dice ran out in a race.
    """

    view_name = "deals"
    players: int
    rules: BettingRules
    seed: int | None  # None if it played no part
    deals: list[Deal]
    live: BetResult | None

    @property
    def winners(self) -> list[int | None]:
        return [deal.winner for deal in self.deals]

    @property
    def in_pot(self) -> float:
        return float(self.deals[-1].pot * self.rules.chip)

    @cached_property
    def turns(self) -> "pd.DataFrame":
        return late.view("deals").turns_frame(self)

    @cached_property
    def books(self) -> "pd.DataFrame":
        return late.view("deals").books_frame(self)


@dataclass(frozen=True)
class Sitting:
    """Deals to be played. Whatever is not given comes from the seed."""

    players: int
    rules: BettingRules
    deals: int
    seed: int
    hands: Sequence[Hand] = ()  # one a seat, for each deal in turn

    def __post_init__(self) -> None:
        if len(self.hands) % self.players or len(self.hands) > self.players * self.deals:
            raise InputError(f"give {self.players} hands for each deal, seat 1 first, not {len(self.hands)} in all")

    def hands_for(self, deal: int) -> Sequence[Hand]:
        """Deals count from 0."""
        players, rules = self.players, self.rules
        hands = self.hands[deal * players : (deal + 1) * players]
        if not hands:
            return deal_hands(players, rules, stream(self.seed, "cards", deal))
        for seat, (hand, size) in enumerate(zip(hands, rules.hand_sizes(players)), 1):
            if sum(hand) != size:
                raise InputError(f"seat {seat} of {players} is dealt {size} cards, and its hand has {sum(hand)}")
        for number, count in zip(NUMBERS, np.sum(hands, axis=0)):
            if count > rules.copies:
                raise InputError(f"the hands hold {count} cards of golfer {number}, and the deck has {rules.copies}")
        return hands


def _as_far_as_thrown(deal: Deal, dice: ThrownDice) -> Deal:
    while (wanted := deal.wanted) and not dice.spent:
        deal = deal.after(dice.throw(wanted.dice, wanted.purpose))
    return deal


def play_deals(sitting: Sitting, dice: ThrownDice | None = None) -> DealResult:
    """With the user's own `dice`, play stops where they run out."""
    deals: list[Deal] = []
    for number in range(sitting.deals):
        deal = Deal.dealt(sitting.hands_for(number), sitting.rules, deals[-1].pot if deals else Fraction(0))
        if dice is None:
            deals.append(played_out(deal, RandomDice(sitting.seed, "dice", number)))
            continue
        deals.append(_as_far_as_thrown(deal, dice))
        if dice.spent:
            break
    if dice:
        dice.finish()

    last, hands_from_seed = deals[-1], len(sitting.hands) < sitting.players * len(deals)
    in_race = not (last.winner or last.qualifying)
    return DealResult(
        notices=(Notice(Code.HANDS_FROM_SEED),) if dice and hands_from_seed else (),
        players=sitting.players,
        rules=sitting.rules,
        seed=sitting.seed if dice is None or hands_from_seed else None,
        deals=deals,
        live=solved_bet(Situation(sitting.players, sitting.rules, last.position)) if in_race else None,
    )
