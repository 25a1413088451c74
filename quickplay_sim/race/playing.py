"""Whole deals, played from a seed or from real cards and dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.domain.betting import NUMBERS, Hand, Position
from quickplay_sim.domain.dice import ThrownDice, played_out
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.race.deal import Deal
from quickplay_sim.race.game import BettingGame, GameResult, Setup
from quickplay_sim.race.pricing import BetResult, solved_bet
from quickplay_sim.sampling.dice import RandomDice


class DealResult(GameResult):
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

    view_name = "betting"
    seed: int | None  # None if it played no part
    live: BetResult | None

    @property
    def deals(self) -> tuple[Deal, ...]:
        return self.game.deals

    @cached_property
    def turns(self) -> pd.DataFrame:
        return self.game.turns_frame().drop(columns="player")

    @cached_property
    def books(self) -> pd.DataFrame:
        return self.game.books_frame().astype({"player": "int64"})

    def _asked(self) -> dict[str, Any]:
        return self.game.setup.situation().about() | {"seed": self.seed}

    def _found(self) -> dict[str, Any]:
        live = self.live.to_dict() if self.live else None
        return {"winners": self.winners, "in_pot": self.in_pot, "books": self.books, "turns": self.turns, "live": live}

    def to_frame(self) -> pd.DataFrame:
        return self.turns


def _given_hands(setup: Setup, hands: Sequence[Hand], deal: int) -> Sequence[Hand]:
    """Return those of the hands that are for one deal, if the deck could have dealt them."""
    players = len(setup.players)
    hands = hands[deal * players : (deal + 1) * players]
    for seat, (hand, size) in enumerate(zip(hands, setup.rules.hand_sizes(players)), 1):
        if sum(hand) != size:
            raise InputError(f"seat {seat} of {players} is dealt {size} cards, and its hand has {sum(hand)}")
    for number, count in zip(NUMBERS, map(sum, zip(*hands))):
        if count > setup.rules.copies:
            raise InputError(f"the hands hold {count} cards of golfer {number}, and the deck has {setup.rules.copies}")
    return hands


def _played(game: BettingGame, dice: ThrownDice | None) -> BettingGame:
    """Play the latest deal to its end, or as far as the user's own dice go."""
    deal = game.deal
    if dice is None:
        return replace(game, deal=played_out(deal, RandomDice(game.setup.seed, "dice", game.number)))
    while deal.wanted and not dice.spent:
        deal = deal.after(dice.throw(*deal.wanted))
    return replace(game, deal=deal)


def play_deals(setup: Setup, deals: int, hands: Sequence[Hand], dice: ThrownDice | None) -> DealResult:
    """Play so many deals. The hands are one a seat for each deal in turn, and what is not given comes from the seed."""
    players = len(setup.players)
    if len(hands) % players or len(hands) > players * deals:
        raise InputError(f"give {players} hands for each deal, seat 1 first, not {len(hands)} in all")
    game = _played(BettingGame(setup, setup.deal_after((), _given_hands(setup, hands, 0))), dice)
    for number in range(1, deals):
        if dice and dice.spent:
            break
        game = _played(game.next_deal(_given_hands(setup, hands, number)), dice)
    if dice:
        dice.finish()

    hands_from_seed = len(hands) < players * len(game.deals)
    deal = game.deal
    position = Position(deal.missed_cut, deal.moves, deal.seat, float(deal.pot))
    return DealResult(
        notices=(Notice(Code.HANDS_FROM_SEED),) if dice and hands_from_seed else (),
        game=game,
        seed=setup.seed if dice is None or hands_from_seed else None,
        live=None if deal.winner or deal.qualifying else solved_bet(setup.situation(position)),
    )
