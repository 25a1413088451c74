"""What the betting game's golfers, seats, cards and hands are worth in one deal."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain import given
from quickplay_sim.domain.betting import NUMBERS, Hand, Situation, hand_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Result, Simulated
from quickplay_sim.race.simulator import simulate_deals
from quickplay_sim.race.solver import Solution
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, added, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_DEALS = 2**16


class BetResult(Simulated):
    """One deal, priced in chips, or in money if the rules have a stake.

    Attributes
    ----------
    golfers : DataFrame
        Each golfer's chance and, if exact, the value of one card.
    seats : DataFrame
    totals : dict
        The mean ``rolls`` after qualifying, the ``pot``, and what is ``carried`` over, each with its ``_se``.
    distribution : DataFrame
        Of winnings: a row for each sum, and a column for each seat. Empty if exact.
    """

    view_name = "betting"
    situation: Situation
    deals: int | None = None  # None if exact
    seed: int | None = None
    golfers: pd.DataFrame
    seats: pd.DataFrame
    totals: dict[str, float]
    distribution: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        asked = {"missed_cut": self.situation.position.missed_cut, "deals": self.deals, "seed": self.seed}
        return self.situation.about() | asked | self._about_errors(self.deals)

    def _found(self) -> dict[str, Any]:
        seats = self.seats.to_dict("records")
        for seat, (_, chances) in zip(seats, self.distribution.items()):
            seat["distribution"] = {f"{won:.12g}": chance for won, chance in chances.items() if chance}
        by_golfer = self.golfers.set_index("golfer").drop(columns="track").to_dict()
        return by_golfer | self.totals | {"seats": seats}

    def to_frame(self) -> pd.DataFrame:
        return self.seats


def _golfers(situation: Situation) -> pd.DataFrame:
    return pd.DataFrame({"golfer": NUMBERS, "track": situation.rules.track})


def _seats(situation: Situation) -> pd.DataFrame:
    return pd.DataFrame({"seat": range(1, situation.players + 1), "cards": situation.hand_sizes})


def solved_bet(situation: Situation) -> BetResult:
    solved = Solution(situation)
    chip = float(situation.rules.chip)
    totals: dict[str, float] = {}
    for name, mean in (("rolls", solved.rolls), ("pot", chip * solved.pot), ("carried", chip * solved.carried)):
        totals |= estimate(name, (mean, 0.0))
    return BetResult(
        situation=situation,
        golfers=_golfers(situation).assign(win=solved.win, win_se=0.0, card_value=chip * solved.card_values),
        seats=_seats(situation).assign(ev=chip * (solved.ev + solved.carried / situation.players), ev_se=0.0),
        totals=totals,
        distribution=pd.DataFrame(),
    )


def _simulate_block(situation: Situation, bits: Bits, count: int) -> list[Histogram]:
    """Return histograms of the winner, the rolls, the pot, what is carried over, and then each seat's winnings."""
    deals = simulate_deals(situation, bits, count)
    histograms = [Histogram.of(each) for each in (deals.winner, deals.rolls, deals.pot)]
    copies = situation.rules.copies  # a chip is counted in so many parts, so that shares of the pot are whole
    carried = deals.pot * (copies - deals.held.sum(axis=0, dtype=np.uint8))
    histograms.append(Histogram.of(carried).scaled(1 / copies))
    sharers = situation.players if situation.rules.even_deal else 1  # what is carried over is everyone's
    for held, paid in zip(deals.held, deals.paid):
        won = sharers * (deals.pot * held - copies * paid) + carried
        histograms.append(Histogram.of(won).scaled(1 / copies / sharers))
    return histograms


def simulated_bet(situation: Situation, simulation: Simulation) -> BetResult:
    winners, rolls, *in_chips = added(simulation.blocks(partial(_simulate_block, situation), BLOCK_DEALS))
    pots, carried, *by_seat = (each.scaled(float(situation.rules.chip)) for each in in_chips)
    wins = pd.DataFrame(estimate("win", winners.share(winners.values == golfer)) for golfer in NUMBERS)
    wins.loc[np.isin(NUMBERS, situation.position.missed_cut), "win_se"] = 0.0  # no win is possible
    values = pd.DataFrame(mean_and_ahead(won) | likely_range(won) for won in by_seat)
    distribution = pd.DataFrame({seat: pd.Series(won.chances, won.values) for seat, won in enumerate(by_seat, 1)})
    return BetResult(
        situation=situation,
        deals=simulation.trials,
        seed=simulation.seed,
        golfers=_golfers(situation).join(wins),
        seats=_seats(situation).join(values),
        totals=estimate("rolls", rolls.mean()) | estimate("pot", pots.mean()) | estimate("carried", carried.mean()),
        distribution=distribution.fillna(0).sort_index().rename_axis(index="winnings", columns="seat"),
    )


def mean_and_ahead(won: Histogram) -> dict[str, float]:
    """Return a player's expected value and chance of ending ahead, each with its error."""
    return estimate("ev", won.mean()) | estimate("ahead", won.share(won.values > 0))


def largest_error(result: BetResult) -> float:
    """Return the largest standard error of any seat's value or golfer's chance."""
    return max(result.seats["ev_se"].max(), result.golfers["win_se"].max())


class HandResult(Result):
    """One hand in one seat, valued exactly.

    Attributes
    ----------
    ev : float
        Its shares of the pot and of what is carried over, less its discards and the seat's fines.
    win : float
        The chance of holding a card of the winner.
    fines : float
    golfers : DataFrame
        A row for each golfer held.
    """

    view_name = "betting"
    situation: Situation
    seat: int
    hand: Hand
    ev: float
    win: float
    fines: float
    golfers: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        asked = {"missed_cut": self.situation.position.missed_cut, "seat": self.seat, "hand": hand_text(self.hand)}
        return self.situation.about() | asked

    def _found(self) -> dict[str, Any]:
        return {"ev": self.ev, "ev_se": 0.0, "holds_winner": self.win, "fines": self.fines, "golfers": self.golfers}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def hand_value(situation: Situation, hand: Hand, seat: int) -> HandResult:
    seat = given.whole("the seat", seat, 1, situation.players)
    dealt = situation.hand_sizes[seat - 1]
    held = sum(hand)
    if not 0 < held <= dealt:
        raise InputError(f"seat {seat} of {situation.players} is dealt {dealt} cards, and the hand has {held}")
    is_short = held < dealt and not situation.position.in_race

    solved = Solution(situation)
    chip = float(situation.rules.chip)
    shares = chip * solved.hand_shares(hand)
    fees = chip * np.multiply(hand, solved.card_fees)
    fines = float(chip * solved.fines[seat - 1])
    golfers = pd.DataFrame({"golfer": NUMBERS, "cards": hand, "win": solved.win, "share": shares, "fees": fees})
    in_hand = np.flatnonzero(hand)
    return HandResult(
        notices=(Notice(Code.SHORT_HAND, seat=seat, dealt=dealt, held=held),) if is_short else (),
        situation=situation,
        seat=seat,
        hand=hand,
        ev=float(shares.sum() - fees.sum() - fines + chip * solved.carried / situation.players),
        win=float(solved.win[in_hand].sum()),
        fines=fines,
        golfers=golfers.take(in_hand).reset_index(drop=True),
    )
