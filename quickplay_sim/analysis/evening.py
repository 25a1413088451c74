"""An evening of the betting game: many deals, with the deal passing left."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.betting import about_game
from quickplay_sim.analysis.betting_play import MOST_DEALS
from quickplay_sim.domain import limits
from quickplay_sim.domain.betting import SHEET_RULES, BettingRules, Position
from quickplay_sim.domain.errors import require_between, require_whole
from quickplay_sim.domain.text import counted
from quickplay_sim.games.betting.simulator import play_deals
from quickplay_sim.games.betting.solver import solve
from quickplay_sim.results import Result, View, show
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.histogram import Histogram, estimate
from quickplay_sim.sampling.runner import Progress, Runner, simulate

BLOCK_DEALS = 2**18
GRAIN = 64  # carried shares divide without end, so sums are counted in 64ths of a chip


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class EveningResult(Result):
    players: pd.DataFrame  # numbered by their seats in the first deal
    evening_out: pd.DataFrame  # exact: after each deal, how far apart the best and worst placed players are

    def to_frame(self) -> pd.DataFrame:
        return self.players

    def _data(self) -> dict[str, Any]:
        return {"seats": self.players, "evening_out": self.evening_out}

    def _view(self) -> View:
        about, gaps = self.about, self.evening_out
        sure, players = f"{100 * about['confidence']:g}%", about["players"]
        columns = {"player": ("First seat", "d"), "ev": ("Expected value", "+z.2f"), "ahead": ("Ends ahead", ".1%")}
        columns |= {"worst_loss": (f"Worst loss ({sure})", ".1f"), "bankroll": (f"Bankroll ({sure})", ".1f")}
        title = f"{counted(about['evenings'], 'evening')} of {counted(about['deals'], 'deal')}, ± one standard error"
        gap = {
            "deals": ("After deals", "d"),
            "cards_gap": ("Gap in cards dealt", "d"),
            "ev_gap": ("Gap in expected value", "z.2f"),
        }
        return [
            show(self.players, columns, title, errors=list(columns)[1:]),
            f"On {sure} of evenings a player loses no more than the worst loss, and never runs out of the bankroll.",
            show(gaps.head(2 * players), gap, "Do uneven hands even out? The best placed player less the worst; exact"),
            f"The gap is {gaps['ev_gap'][0]:.2f} after one deal and {gaps['ev_gap'][1]:.2f} after two. It closes every "
            f"{players} deals, when everyone has had every seat.",
        ]


def _play(players: int, rules: BettingRules, deals: int, rng: np.random.Generator, count: int) -> list[Histogram]:
    chips, lowest, carried = np.zeros((count, players)), np.zeros((count, players)), np.zeros(count)
    at_once = max(2**16 // count, 1)
    for first in range(0, deals, at_once):
        numbers = range(first, min(first + at_once, deals))
        played = play_deals(rng, count * len(numbers), players, rules, Position())
        parts = (np.split(each, len(numbers)) for each in (played.pot, played.paid, played.shares))
        for number, pot, paid, shares in zip(numbers, *parts):
            chips -= np.roll(paid, number, axis=1)
            np.minimum(lowest, chips, out=lowest)  # fees and fines fall due before the payout
            chips += (pot + carried)[:, None] * np.roll(shares, number, axis=1)
            carried = (pot + carried) * (1 - shares.sum(axis=1))
    chips += carried[:, None] / players
    return [Histogram.of(np.rint(each * GRAIN) / GRAIN) for each in (*chips.T, *-lowest.T)]


def evening(
    players: int,
    deals: int,
    *,
    rules: BettingRules = SHEET_RULES,
    evenings: int = 100_000,
    confidence: float = 0.95,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> EveningResult:
    """Simulate evenings of so many `deals`: the chance of ending ahead, the worst likely loss and the bankroll."""
    sizes, chip = rules.hand_sizes(players), float(rules.chip)
    require_whole("the deals in an evening", deals, 1, MOST_DEALS)
    require_whole("evenings", evenings, 1, limits.TRIALS)
    require_between("the confidence", confidence, 0, 1)
    seed, sums = settle_seed(seed), [Histogram()] * (2 * players)
    runner = Runner(workers, executor, progress)
    for block in simulate(
        partial(_play, players, rules, deals), evenings, min(BLOCK_DEALS // deals, 2**16), seed, runner
    ):
        sums = [total + part.scaled(chip) for total, part in zip(sums, block)]

    rows = []
    for player, (won, needed) in enumerate(zip(sums[:players], sums[players:]), 1):
        low, error = won.quantile(1 - confidence)
        rows.append(
            {"player": player}
            | estimate("ev", won.mean())
            | estimate("ahead", won.share(won.values > 0))
            | estimate("worst_loss", (-low, error))
            | estimate("bankroll", needed.quantile(confidence))
        )
    numbers = np.arange(max(deals, 2 * players))
    seats = (np.arange(players) - numbers[:, None]) % players
    cards, value = (
        np.ptp(np.array(each)[seats].cumsum(axis=0), axis=1) for each in (sizes, solve(players, rules, Position()).ev)
    )
    few = f"So few evenings say little about the worst {1 - confidence:.2%}: simulate more with --evenings."
    return EveningResult(
        about=about_game(players, rules)
        | {"deals": deals, "evenings": evenings, "confidence": confidence, "seed": seed},
        warnings=(few,) * (evenings * min(confidence, 1 - confidence) < 20),
        players=pd.DataFrame(rows),
        evening_out=pd.DataFrame({"deals": numbers + 1, "cards_gap": cards, "ev_gap": chip * value}),
    )
