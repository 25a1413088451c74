"""What the betting game's golfers, seats, cards and hands are worth in one deal."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from quickplay_sim.domain import given
from quickplay_sim.domain.betting import NUMBERS, BettingRules, Hand, Position
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Result, Simulated
from quickplay_sim.race.simulator import play_deals
from quickplay_sim.race.solver import solve
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, added, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_DEALS = 2**16


@dataclass(frozen=True)
class Situation:
    """A deal to be priced."""

    players: int
    rules: BettingRules
    position: Position

    @property
    def chip(self) -> float:
        return float(self.rules.chip)

    def golfers(self) -> pd.DataFrame:
        return pd.DataFrame({"golfer": NUMBERS, "track": self.rules.track})

    def seats(self) -> pd.DataFrame:
        return pd.DataFrame({"seat": range(1, self.players + 1), "cards": self.rules.hand_sizes(self.players)})


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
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

    view_name = "bet"
    situation: Situation
    deals: int | None = None  # None if exact
    seed: int | None = None
    golfers: pd.DataFrame
    seats: pd.DataFrame
    totals: dict[str, float]
    distribution: pd.DataFrame


def solved_bet(situation: Situation) -> BetResult:
    solved, chip = solve(situation.players, situation.rules, situation.position), situation.chip
    totals: dict[str, float] = {}
    for name, mean in (("rolls", solved.rolls), ("pot", chip * solved.pot), ("carried", chip * solved.carried)):
        totals |= estimate(name, (mean, 0.0))
    return BetResult(
        situation=situation,
        golfers=situation.golfers().assign(win=solved.win, win_se=0.0, card_value=chip * solved.card_values),
        seats=situation.seats().assign(ev=chip * (solved.ev + solved.carried / situation.players), ev_se=0.0),
        totals=totals,
        distribution=pd.DataFrame(),
    )


def _play(situation: Situation, bits: Bits, count: int) -> list[Histogram]:
    """Of the winner, the rolls, the pot, what is carried, and then each seat's winnings."""
    deals = play_deals(bits, count, situation.players, situation.rules, situation.position)
    copies = situation.rules.copies  # a chip is counted in so many parts, so that shares of the pot are whole
    carried = deals.pot * (copies - deals.held.sum(axis=0, dtype=np.uint8))
    ways = situation.players if situation.rules.even_deal else 1  # what is carried is everyone's
    won = (ways * (deals.pot * held - copies * paid) + carried for held, paid in zip(deals.held, deals.paid))
    by_seat = [Histogram.of(each).scaled(1 / copies / ways) for each in won]
    return [
        *map(Histogram.of, (deals.winner, deals.rolls, deals.pot)),
        Histogram.of(carried).scaled(1 / copies),
        *by_seat,
    ]


def simulated_bet(situation: Situation, simulation: Simulation) -> BetResult:
    winners, rolls, *in_chips = added(simulation.blocks(partial(_play, situation), BLOCK_DEALS))
    pots, carried, *by_seat = (each.scaled(situation.chip) for each in in_chips)
    wins = pd.DataFrame(estimate("win", winners.share(winners.values == golfer)) for golfer in NUMBERS)
    wins.loc[np.isin(NUMBERS, situation.position.missed_cut), "win_se"] = 0.0  # no win is possible
    values = pd.DataFrame(
        estimate("ev", won.mean()) | estimate("ahead", won.share(won.values > 0)) | likely_range(won) for won in by_seat
    )
    distribution = pd.DataFrame({seat: pd.Series(won.chances, won.values) for seat, won in enumerate(by_seat, 1)})
    return BetResult(
        situation=situation,
        deals=simulation.trials,
        seed=simulation.seed,
        golfers=situation.golfers().join(wins),
        seats=situation.seats().join(values),
        totals=estimate("rolls", rolls.mean()) | estimate("pot", pots.mean()) | estimate("carried", carried.mean()),
        distribution=distribution.fillna(0).sort_index().rename_axis(index="winnings", columns="seat"),
    )


def largest_error(result: BetResult) -> float:
    """Of any seat's value or golfer's chance."""
    return max(result.seats["ev_se"].max(), result.golfers["win_se"].max())


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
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

    view_name = "hand"
    situation: Situation
    seat: int
    hand: Hand
    ev: float
    win: float
    fines: float
    golfers: pd.DataFrame


def hand_value(situation: Situation, hand: Hand, seat: int) -> HandResult:
    players, chip = situation.players, situation.chip
    seat = given.whole("the seat", seat, 1, players)
    dealt, held = situation.rules.hand_sizes(players)[seat - 1], sum(hand)
    if not 0 < held <= dealt:
        raise InputError(f"seat {seat} of {players} is dealt {dealt} cards, and the hand has {held}")
    solved = solve(players, situation.rules, situation.position)
    value, fines = solved.hand(hand), float(chip * solved.fines[seat - 1])
    frame = pd.DataFrame(
        {"golfer": NUMBERS, "cards": hand, "win": solved.win, "share": chip * value.shares, "fees": chip * value.fees}
    )
    frame = frame[frame["cards"] > 0].reset_index(drop=True)
    short = held < dealt and not situation.position.in_race
    return HandResult(
        notices=(Notice(Code.SHORT_HAND, seat=seat, dealt=dealt, held=held),) if short else (),
        situation=situation,
        seat=seat,
        hand=hand,
        ev=float(frame["share"].sum() - frame["fees"].sum() - fines + chip * solved.carried / players),
        win=float(frame["win"].sum()),
        fines=fines,
        golfers=frame,
    )
