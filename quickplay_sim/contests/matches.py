"""Two-balls, three-balls and match play: exact chances, and what a price is worth."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.contests.engine import Contest, PlayedContest
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.base import Format
from quickplay_sim.contests.formats.match_play import ON_EXTRA_HOLES, MatchPlay, MatchState
from quickplay_sim.contests.formats.stroke_play import StrokePlay
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Ties
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.prices import fair_odds
from quickplay_sim.domain.results import Inputs, Result


@dataclass(frozen=True)
class MatchBet:
    golfers: int
    match_play: bool
    ties: Ties
    prices: tuple[float, ...] = ()  # decimal, for the golfers in order

    def __post_init__(self) -> None:
        if self.match_play and self.golfers != 2:
            raise InputError(f"match play takes two different golfers, not {self.golfers}")
        if self.golfers not in (2, 3):
            raise InputError(f"a match takes two or three different golfers, not {self.golfers}")
        if self.ties is Ties.EXTRA_HOLES and not self.match_play:
            raise given.refusal("outside match play, the rule for ties", "push or dead-heat or lose", self.ties)
        if len(self.prices) > self.golfers:
            raise InputError(f"{len(self.prices)} prices were given for {self.golfers} golfers")

    @property
    def name(self) -> str:
        if self.match_play:
            return "match play"
        return "two-ball" if self.golfers == 2 else "three-ball"

    @property
    def format(self) -> Format:
        return MatchPlay(extra_holes=self.ties is Ties.EXTRA_HOLES) if self.match_play else StrokePlay()


def usual_ties(golfers: int) -> Ties:
    return Ties.PUSH if golfers == 2 else Ties.DEAD_HEAT


class MatchResult(Result):
    """A match bet, priced exactly.

    Attributes
    ----------
    golfers : DataFrame
        Chances, fair odds, and the expected value of a stake of 1 at each price.
    margins : DataFrame
        In match play, the chance of each result.
    holes : DataFrame
        The holes of a match that was played.
    result : str or None
        How that match ended.
    """

    view_name = "match"
    inputs: Inputs
    bet: MatchBet
    golfers: pd.DataFrame
    endings: dict[Any, float]
    played: PlayedContest | None

    def _winner(self, ending: MatchState) -> str | None:
        return self.golfers["golfer"][ending.leaders[0]] if ending.lead else None

    @cached_property
    def margins(self) -> pd.DataFrame:
        if not self.bet.match_play:
            return pd.DataFrame()
        return pd.DataFrame(
            {"winner": self._winner(ending), "margin": ending.margin, "chance": self.endings[ending]}
            for ending in sorted(self.endings, reverse=True)  # the first golfer's biggest win comes first
        )

    @cached_property
    def holes(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"hole": hole.number, "first": scores[0], "second": scores[1], "lead": state.lead}
            for hole, scores, state in (self.played.holes if self.played else ())
        )

    @property
    def result(self) -> str | None:
        if self.played is None:
            return None
        ending = self.played.ending
        if not ending.lead:
            return "The match is halved."
        margin = f"after {len(self.played.holes)} holes" if ending.holes_left == ON_EXTRA_HOLES else ending.margin
        return f"{self._winner(ending)} wins {margin}."

    def _asked(self) -> dict[str, Any]:
        asked = self.inputs.named() | {"bet": self.bet.name, "ties": self.bet.ties}
        if self.played:
            asked |= {"seed": self.played.seed, "played_under": str(self.played.conditions)}
        return asked

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "margins": self.margins, "holes": self.holes, "result": self.result}

    def to_frame(self) -> pd.DataFrame:
        return self.holes if self.played else self.golfers


def _priced(names: list[str], endings: dict[Any, float], bet: MatchBet) -> pd.DataFrame:
    chances = np.array(list(endings.values()))
    shares = np.array([bet.format.payments(ending) for ending in endings])  # of the prize, by ending and golfer
    win = chances @ (shares == 1)
    tie = chances @ ((shares > 0) & (shares < 1))
    stake_that_wins = chances @ shares if bet.ties is Ties.DEAD_HEAT else win
    stake_at_risk = 1 - tie if bet.ties in (Ties.PUSH, Ties.EXTRA_HOLES) else np.ones(len(names))
    frame = pd.DataFrame({"golfer": names, "win": win, "tie": tie, "loss": chances @ (shares == 0)})
    frame = frame.join(pd.DataFrame(map(fair_odds, stake_that_wins / np.maximum(stake_at_risk, 1e-300))))
    if bet.prices:
        frame["price"] = pd.Series(bet.prices)
        frame["ev"] = stake_that_wins * frame["price"] - stake_at_risk
    return frame


def match(field: Field, bet: MatchBet, seed: int | None = None) -> MatchResult:
    """Price the bet. With a seed, play one match too."""
    notices = field.require_playable()
    contest = Contest(bet.format, field)
    endings = contest.solve()
    return MatchResult(
        notices=notices,
        inputs=field.study.inputs(),
        bet=bet,
        golfers=_priced(field.golfers.names, endings, bet),
        endings=endings,
        played=None if seed is None else contest.play(seed),
    )
