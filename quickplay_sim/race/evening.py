"""An evening of the betting game: many deals, with the deal passing left."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain.betting import Situation
from quickplay_sim.domain.distribution import unseen_below
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Result
from quickplay_sim.race.pricing import mean_and_ahead
from quickplay_sim.race.simulator import simulate_deals
from quickplay_sim.race.solver import Solution
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, added, estimate
from quickplay_sim.sampling.runner import Simulation

BLOCK_DEALS = 2**18
DEALS_AT_ONCE = 2**16
GRAIN = 64  # carried shares divide without end, so sums are counted in 64ths of a chip
LEAST_IN_TAIL = 20  # evenings beyond the worst loss, for it to mean much


class EveningResult(Result):
    """How an evening goes for each player.

    Attributes
    ----------
    players : DataFrame
        Numbered by their seats in the first deal.
    evening_out : DataFrame
        Exact: after each deal, how far apart the best and worst placed players are.
    """

    view_name = "betting"
    situation: Situation
    deals: int
    evenings: int
    confidence: float
    seed: int
    players: pd.DataFrame
    evening_out: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        asked = {"deals": self.deals, "evenings": self.evenings, "confidence": self.confidence, "seed": self.seed}
        return self.situation.about() | asked | {"unseen_below": unseen_below(self.evenings)}

    def _found(self) -> dict[str, Any]:
        return {"seats": self.players, "evening_out": self.evening_out}

    def to_frame(self) -> pd.DataFrame:
        return self.players


def _simulate_block(situation: Situation, deals: int, bits: Bits, count: int) -> list[Histogram]:
    """Return histograms of each player's winnings, and then of the most that each was ever down."""
    chips, lowest = np.zeros((2, situation.players, count))
    carried = np.zeros(count)
    at_once = max(DEALS_AT_ONCE // count, 1)
    for first in range(0, deals, at_once):
        played = simulate_deals(situation, bits, count * min(at_once, deals - first))
        for number, start in enumerate(range(0, len(played.pot), count), first):
            this_deal = slice(start, start + count)  # of every evening
            pot = played.pot[this_deal] + carried
            shares = played.held[:, this_deal] / situation.rules.copies
            chips -= np.roll(played.paid[:, this_deal], number, axis=0)
            np.minimum(lowest, chips, out=lowest)  # fees and fines fall due before the payout
            chips += pot * np.roll(shares, number, axis=0)
            carried = pot * (1 - shares.sum(axis=0))
    chips += carried / situation.players
    return [Histogram.of(np.rint(each * GRAIN) / GRAIN) for each in (*chips, *-lowest)]


def _evening_out(situation: Situation, deals: int) -> pd.DataFrame:
    numbers = np.arange(max(deals, 2 * situation.players))
    seats = (np.arange(situation.players) - numbers[:, None]) % situation.players  # by deal and player
    cards_gap = np.ptp(np.take(situation.hand_sizes, seats).cumsum(axis=0), axis=1)
    ev_gap = np.ptp(Solution(situation).ev[seats].cumsum(axis=0), axis=1)
    return pd.DataFrame({"deals": numbers + 1, "cards_gap": cards_gap, "ev_gap": float(situation.rules.chip) * ev_gap})


def simulate_evenings(situation: Situation, deals: int, simulation: Simulation, confidence: float) -> EveningResult:
    blocks = simulation.blocks(partial(_simulate_block, situation, deals), min(BLOCK_DEALS // deals, DEALS_AT_ONCE))
    sums = [each.scaled(float(situation.rules.chip)) for each in added(blocks)]
    rows = []
    for player, (won, down) in enumerate(zip(sums[: situation.players], sums[situation.players :]), 1):
        low, error = won.quantile(1 - confidence)
        risks = estimate("worst_loss", (-low, error)) | estimate("bankroll", down.quantile(confidence))
        rows.append({"player": player} | mean_and_ahead(won) | risks)
    too_few = simulation.trials * min(confidence, 1 - confidence) < LEAST_IN_TAIL
    return EveningResult(
        notices=(Notice(Code.FEW_EVENINGS, share=1 - confidence),) if too_few else (),
        situation=situation,
        deals=deals,
        evenings=simulation.trials,
        confidence=confidence,
        seed=simulation.seed,
        players=pd.DataFrame(rows),
        evening_out=_evening_out(situation, deals),
    )
