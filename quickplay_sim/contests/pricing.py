"""What a bet is worth to each golfer: money, chances and fair odds."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.outcomes import Outcomes
from quickplay_sim.contests.simulator import simulate
from quickplay_sim.contests.solver import mean_money, solve
from quickplay_sim.domain.choices import Ties
from quickplay_sim.domain.distribution import share_error
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.prices import fair_odds
from quickplay_sim.sampling.runner import Simulation


class Price(NamedTuple):
    outcomes: Outcomes
    rounds: int | None = None  # if the outcomes were simulated
    exact_means: np.ndarray | None = None  # by side, if they are known all the same

    @classmethod
    def settled(cls, contest: Contest) -> "Price":
        end = contest.position
        return cls(Outcomes(Counter([end.state]), [Counter([float(won)]) for won in end.won]))

    @classmethod
    def simulated(cls, contest: Contest, gross: Chances, simulation: Simulation) -> "Price":
        return cls(simulate(contest, gross, simulation), simulation.trials)

    @classmethod
    def solved(cls, contest: Contest, gross: Chances, otherwise: Simulation) -> "Price":
        if outcomes := solve(contest, gross):
            return cls(outcomes)
        return cls.simulated(contest, gross, otherwise)._replace(exact_means=mean_money(contest, gross))

    @property
    def notices(self) -> list[Notice]:
        return [] if self.exact_means is None else [Notice(Code.DISTRIBUTION_SIMULATED, rounds=self.rounds)]

    def mean(self, side: int) -> tuple[float, float]:
        """Return a side's expected stakes, and their standard error."""
        if self.exact_means is not None:
            return float(self.exact_means[side]), 0.0
        amounts, chances = self.outcomes.distribution(side)
        mean = float(chances @ amounts)
        if self.rounds is None:
            return mean, 0.0
        if len(amounts) == 1:  # it shows no spread, but is no certainty
            return mean, float(share_error(chances, self.rounds)[0])
        return mean, float(np.sqrt(chances @ (amounts - mean) ** 2 / (self.rounds - 1)))

    def largest_error(self) -> float:
        return max(self.mean(side)[1] for side in range(len(self.outcomes.money)))

    def chance(self, name: str, chance: float) -> dict[str, float]:
        """Return a chance as a column of a row, with its error if it was simulated."""
        if self.rounds is None:
            return {name: chance}
        return {name: chance, f"{name}_se": float(share_error(np.array(chance), self.rounds))}


def _odds(bet: Bet, golfer: int, shares: np.ndarray, chances: np.ndarray, rounds: int | None) -> dict[str, Any]:
    """Return the fair odds on a golfer, and the value of their price. `shares` are of the pot."""
    that_wins = shares if bet.ties is Ties.DEAD_HEAT else shares == 1
    at_risk = (shares == 0) | (shares == 1) if bet.ties in (Ties.PUSH, Ties.EXTRA_HOLES) else np.ones(len(shares))
    odds = fair_odds(chances @ that_wins / max(chances @ at_risk, 1e-300))
    if bet.prices:
        odds["price"] = bet.prices[golfer] if golfer < len(bet.prices) else np.nan
        profits = that_wins * odds["price"] - at_risk
        odds["ev"] = chances @ profits
        if rounds:
            odds["ev_se"] = np.sqrt(chances @ (profits - odds["ev"]) ** 2 / rounds)
    return odds


def _row(bet: Bet, price: Price, golfer: int, side: int) -> dict[str, Any]:
    amounts, chances = price.outcomes.distribution(side)
    if bet.has_one_winner:
        shares = (amounts + 1) / len(bet.side_names)
        wins = shares == 1
        loses = shares == 0
    else:
        wins = amounts > 0
        loses = amounts < 0
    row: dict[str, Any] = {}
    for name, where in (("win", wins), ("tie", ~wins & ~loses), ("loss", loses)):
        row |= price.chance(name, float(chances @ where))
    if bet.has_one_winner:
        row |= _odds(bet, golfer, shares, chances, price.rounds)
    mean, error = price.mean(side)
    return row | {"money": mean * float(bet.stake), "money_se": error * float(bet.stake)}


def priced(bet: Bet, contest: Contest, price: Price) -> pd.DataFrame:
    """Return a row for each golfer. Partners have their side's figures."""
    return pd.DataFrame(_row(bet, price, golfer, side) for golfer, side in enumerate(contest.side_of))
