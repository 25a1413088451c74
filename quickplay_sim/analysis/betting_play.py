"""The betting game told throw by throw, from a seed or from real cards and dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.betting import BetResult, Cards, about_game, bet
from quickplay_sim.domain.betting import CUTS, NUMBERS, SHEET_RULES, BettingRules, Hand, cards_text, hand_of
from quickplay_sim.domain.dice import ThrownDice, throw_text
from quickplay_sim.domain.errors import InputError, require_whole
from quickplay_sim.games.betting.player import Deal, deal_hands
from quickplay_sim.results import Result, View, show
from quickplay_sim.sampling.dice import RandomDice, settle_seed, stream

MOST_DEALS = 1_000


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DealResult(Result):
    turns: pd.DataFrame
    books: pd.DataFrame  # a row for each deal and player; players are numbered by their seats in the first deal
    winners: list[int | None]  # by deal; None while the race is on
    in_pot: float  # carried over, or at stake in an unfinished deal
    live: BetResult | None  # the odds from here, if the dice ran out in a race

    def to_frame(self) -> pd.DataFrame:
        return self.turns

    def _data(self) -> dict[str, Any]:
        return {
            "winners": self.winners,
            "in_pot": self.in_pot,
            "books": self.books,
            "turns": self.turns,
            "live": self.live and self.live.to_dict(),
        }

    def _view(self) -> View:
        view: View = []
        turn = {"seat": ("Seat", "d"), "dice": ("Dice", ""), "outcome": ("Golfer", ""), "pot": ("Pot", ".12g")}
        book = {
            "player": ("Player", "d"),
            "seat": ("Seat", "d"),
            "hand": ("Hand", ""),
            "won": ("This deal", "+z.12g"),
            "total": ("In all", "+z.12g"),
        }
        for number in range(1, len(self.winners) + 1):
            view.append(show(self.turns[self.turns["deal"] == number], turn, f"Deal {number}"))
            view.append(show(self.books[self.books["deal"] == number], book))
        if self.winners[-1] is None:
            view.append(f"The deal is not over. The pot holds {self.in_pot:.12g}.")
        elif self.in_pot:
            view.append(f"{self.in_pot:.12g} is carried over.")
        return view + (self.live._view()[:2] if self.live else [])


def _checked(hands: Sequence[Hand], players: int, rules: BettingRules) -> Sequence[Hand]:
    for seat, (hand, size) in enumerate(zip(hands, rules.hand_sizes(players)), 1):
        if sum(hand) != size:
            raise InputError(f"seat {seat} of {players} is dealt {size} cards, and its hand has {sum(hand)}")
    for number, count in zip(NUMBERS, np.sum(hands, axis=0)):
        if count > rules.copies:
            raise InputError(f"the hands hold {count} cards of golfer {number}, and the deck has {rules.copies}")
    return hands


def play_deal(
    players: int,
    *,
    rules: BettingRules = SHEET_RULES,
    deals: int = 1,
    dice: Iterable[str | Sequence[int]] | None = None,
    hands: Sequence[Cards] = (),
    seed: int | None = None,
) -> DealResult:
    """Play one deal, or several with the deal passing left.

    `dice` are real throws such as `"2-3"`; if they stop in a race, the result has its live odds. `hands` are real
    hands, one a seat for each deal in turn. Whatever is not given comes from the seed.
    """
    rules.hand_sizes(players)
    require_whole("deals", deals, 1, MOST_DEALS)
    if len(hands) % players or len(hands) > players * deals:
        raise InputError(f"give {players} hands for each deal, seat 1 first, not {len(hands)} in all")
    held, seed = [hand_of(hand, rules) for hand in hands], settle_seed(seed)
    thrown, chip = None if dice is None else ThrownDice(dice), rules.chip
    turns, books, winners, totals, carried = [], [], [], [Fraction(0)] * players, Fraction(0)
    for number in range(deals):
        given = held[number * players : (number + 1) * players]
        dealt = _checked(given, players, rules) if given else deal_hands(players, rules, stream(seed, "cards", number))
        deal, source = Deal(dealt, rules, carried), thrown or RandomDice(seed, "dice", number)
        while not (deal.winner or (thrown and thrown.spent)):
            deal.take_turn(source)
        turns += [
            (number + 1, turn.seat, throw_text(turn.throw), turn.outcome, float(turn.pot * chip)) for turn in deal.turns
        ]
        for player in range(players):
            seat = (player - number) % players
            totals[player] += deal.chips[seat]
            money = float(deal.chips[seat] * chip), float(totals[player] * chip)
            books.append((number + 1, player + 1, seat + 1, cards_text(dealt[seat]), *money))
        winners.append(deal.winner)
        carried = deal.pot
        if thrown and thrown.spent:
            break
    if thrown:
        thrown.finish()
    live = None
    if not deal.winner and len(deal.missed_cut) == CUTS:
        live = bet(
            players,
            rules=rules,
            missed_cut=deal.missed_cut,
            moves=deal.moves,
            next_seat=deal.roller + 1,
            pot=deal.pot * chip,
        )
    from_seed = thrown is None or len(held) < players * len(winners)
    return DealResult(
        about=about_game(players, rules) | {"seed": seed if from_seed else None},
        warnings=("The hands were dealt from the seed. Give the real ones with --hand, one for each seat.",)
        * bool(thrown and from_seed),
        turns=pd.DataFrame(turns, columns=["deal", "seat", "dice", "outcome", "pot"]),
        books=pd.DataFrame(books, columns=["deal", "player", "seat", "hand", "won", "total"]),
        winners=winners,
        in_pot=float(carried * chip),
        live=live,
    )
