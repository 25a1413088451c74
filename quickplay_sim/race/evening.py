"""An evening of the betting game: many deals, with the deal passing left."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from quickplay_sim.domain.betting import BettingRules, Position
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Result
from quickplay_sim.race.simulator import play_deals
from quickplay_sim.race.solver import solve
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, added, estimate
from quickplay_sim.sampling.runner import Simulation

BLOCK_DEALS = 2**18
DEALS_AT_ONCE = 2**16
GRAIN = 64  # carried shares divide without end, so sums are counted in 64ths of a chip
LEAST_IN_TAIL = 20  # evenings beyond the worst loss, for it to mean much


@dataclass(frozen=True)
class Evening:
    players: int
    rules: BettingRules
    deals: int


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class EveningResult(Result):
    """How an evening goes for each player.

    Attributes
    ----------
    players : DataFrame
        Numbered by their seats in the first deal.
    evening_out : DataFrame
        Exact: after each deal, how far apart the best and worst placed players are.
    """

    view_name = "evening"
    evening: Evening
    evenings: int
    confidence: float
    seed: int
    players: pd.DataFrame
    evening_out: pd.DataFrame


def _play(evening: Evening, bits: Bits, count: int) -> list[Histogram]:
    """Of each player's winnings, and then of the most that each was ever down."""
    players = evening.players
    chips, lowest, carried = np.zeros((players, count)), np.zeros((players, count)), np.zeros(count)
    at_once = max(DEALS_AT_ONCE // count, 1)
    for first in range(0, evening.deals, at_once):
        numbers = range(first, min(first + at_once, evening.deals))
        played = play_deals(bits, count * len(numbers), players, evening.rules, Position())
        by_deal = played.pot, played.paid, played.held / evening.rules.copies
        parts = (np.split(each, len(numbers), axis=-1) for each in by_deal)
        for number, pot, paid, shares in zip(numbers, *parts):
            chips -= np.roll(paid, number, axis=0)
            np.minimum(lowest, chips, out=lowest)  # fees and fines fall due before the payout
            chips += (pot + carried) * np.roll(shares, number, axis=0)
            carried = (pot + carried) * (1 - shares.sum(axis=0))
    chips += carried / players
    return [Histogram.of(np.rint(each * GRAIN) / GRAIN) for each in (*chips, *-lowest)]


def _evening_out(evening: Evening) -> pd.DataFrame:
    players, rules = evening.players, evening.rules
    numbers = np.arange(max(evening.deals, 2 * players))
    seats = (np.arange(players) - numbers[:, None]) % players  # by deal and player
    solved = solve(players, rules, Position())
    return pd.DataFrame(
        {
            "deals": numbers + 1,
            "cards_gap": np.ptp(solved.sizes[seats].cumsum(axis=0), axis=1),
            "ev_gap": float(rules.chip) * np.ptp(solved.ev[seats].cumsum(axis=0), axis=1),
        }
    )


def simulate_evenings(evening: Evening, simulation: Simulation, confidence: float) -> EveningResult:
    blocks = simulation.blocks(partial(_play, evening), min(BLOCK_DEALS // evening.deals, DEALS_AT_ONCE))
    sums = [each.scaled(float(evening.rules.chip)) for each in added(blocks)]
    rows = []
    for player, (won, needed) in enumerate(zip(sums[: evening.players], sums[evening.players :]), 1):
        low, error = won.quantile(1 - confidence)
        rows.append(
            {"player": player}
            | estimate("ev", won.mean())
            | estimate("ahead", won.share(won.values > 0))
            | estimate("worst_loss", (-low, error))
            | estimate("bankroll", needed.quantile(confidence))
        )
    too_few = simulation.trials * min(confidence, 1 - confidence) < LEAST_IN_TAIL
    return EveningResult(
        notices=(Notice(Code.FEW_EVENINGS, share=1 - confidence),) if too_few else (),
        evening=evening,
        evenings=simulation.trials,
        confidence=confidence,
        seed=simulation.seed,
        players=pd.DataFrame(rows),
        evening_out=_evening_out(evening),
    )
