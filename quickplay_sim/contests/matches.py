"""A bet on one round: priced on the first tee or part of the way round, played, or settled."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.contests import match_cards
from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.pricing import Price, priced
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.money import payments
from quickplay_sim.domain.results import Inputs, Simulated

_ODDS = ["decimal", "american", "fractional"]


class MatchResult(Simulated):
    """A bet on one round.

    Attributes
    ----------
    golfers : DataFrame
        Strokes, expected money, chances and fair odds, and the totals of any scores.
    money : DataFrame
        The chance of each amount that each golfer may win.
    margins : DataFrame
        In match play, the chance of each result.
    scorecards : DataFrame
        Where each golfer's strokes fall, and any scores.
    holes : DataFrame
        How the bet stood after each hole that was played.
    payments : DataFrame
        Who pays whom, once it is over.
    edge : float or None
        The most that any golfer expects to win or lose.
    result : str or None
        How it ended.
    """

    view_name = "match"
    inputs: Inputs
    bet: Bet
    contest: Contest  # with any scores that were entered or played
    price: Price | None  # None for a part round by golfers with no cards
    allowance: float | None = None  # percent, if strokes came from handicaps
    fair: bool = False
    seed: int | None = None
    played_under: Combination | None = None  # if the dice played it

    @property
    def is_settled(self) -> bool:
        """Whether real scores ended it, so that its money is no longer a price."""
        return self.contest.is_over and self.played_under is None

    @property
    def won(self) -> list[Fraction]:
        """What each golfer has won so far."""
        return [self.contest.position.won[side] * self.bet.stake for side in self.contest.side_of]

    @cached_property
    def golfers(self) -> pd.DataFrame:
        frame = pd.DataFrame({"golfer": self.bet.names})
        if self.price:
            frame = frame.join(priced(self.bet, self.contest, self.price))
        frame["strokes"] = self.contest.strokes
        if self.contest.entered:
            frame = frame.join(match_cards.totals(self.scorecards, self.contest))
            frame["won"] = list(map(float, self.won))
        return frame.drop(columns=_ODDS, errors="ignore") if self.is_settled else frame

    @cached_property
    def money(self) -> pd.DataFrame:
        if self.price is None:
            return pd.DataFrame(columns=["golfer", "amount", "chance"])
        return pd.DataFrame(
            {"golfer": name, "amount": float(Fraction(amount) * self.bet.stake), **self.price.chance("chance", chance)}
            for name, side in zip(self.bet.names, self.contest.side_of)
            for amount, chance in zip(*self.price.outcomes.distribution(side))
        )

    @property
    def edge(self) -> float | None:
        return float(self.golfers["money"].abs().max()) if self.price and not self.is_settled else None

    @cached_property
    def margins(self) -> pd.DataFrame:
        if self.bet.scoring is not Scoring.MATCH or self.price is None:
            return pd.DataFrame()
        endings = self.price.outcomes.endings
        return pd.DataFrame(
            {
                "winner": self.bet.side_names[ending.leaders[0]] if ending.lead else None,
                "margin": ending.margin,
                **self.price.chance("chance", endings[ending] / endings.total()),
            }
            for ending in sorted(endings, reverse=True)  # the first side's biggest win comes first
        )

    @cached_property
    def scorecards(self) -> pd.DataFrame:
        return match_cards.scorecards(self.bet, self.contest)

    @cached_property
    def holes(self) -> pd.DataFrame:
        return match_cards.holes(self.bet, self.contest)

    @cached_property
    def payments(self) -> pd.DataFrame:
        made = payments(self.bet.names, self.won) if self.contest.is_over else []
        return pd.DataFrame(made, columns=["payer", "payee", "amount"]).astype({"amount": float})

    @property
    def result(self) -> str | None:
        return match_cards.result(self.bet, self.contest) if self.contest.is_over else None

    def _asked(self) -> dict[str, Any]:
        bet = self.bet
        asked = self.inputs.named() | {"bet": bet.name, "scoring": bet.scoring, "ties": bet.ties}
        asked |= {"stake": float(bet.stake), "allowance": self.allowance, "fair": self.fair}
        if self.price and self.price.rounds:
            asked |= {"rounds": self.price.rounds, "seed": self.seed, **self._about_errors(self.price.rounds)}
        if self.played_under is not None:
            asked |= {"seed": self.seed, "played_under": str(self.played_under)}
        return asked

    def _found(self) -> dict[str, Any]:
        distributions: dict[str, dict[str, float]] = {name: {} for name in self.bet.names}
        for row in self.money.itertuples():
            distributions[row.golfer][f"{row.amount:z.12g}"] = row.chance
        return {
            "golfers": self.golfers.assign(money_distribution=distributions.values()),
            "edge": self.edge,
            "margins": self.margins,
            "scorecards": self.scorecards,
            "holes": self.holes,
            "result": self.result,
            "payments": self.payments,
        }

    def to_frame(self) -> pd.DataFrame:
        if self.played_under is None:
            return self.golfers
        return self.holes if self.bet.scoring is Scoring.MATCH else self.scorecards
