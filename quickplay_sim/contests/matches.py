"""Two-balls, three-balls and match play: exact chances, and what a price is worth."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.contests.field import Field
from quickplay_sim.contests.match_play import Ending, PlayedMatch, endings, play_match
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given, late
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


def usual_ties(golfers: int) -> Ties:
    return Ties.PUSH if golfers == 2 else Ties.DEAD_HEAT


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class MatchResult(Result):
    """A match bet, priced exactly.

    Attributes
    ----------
    golfers : DataFrame
        Chances, fair odds, and the expected value of a stake of 1 at each price.
    margins : DataFrame
        In match play, the chance of each result.
    holes : DataFrame
        Of a match that was played.
    result : str or None
        How that match ended.
    """

    view_name = "match"
    inputs: Inputs
    bet: MatchBet
    golfers: pd.DataFrame
    endings: dict[Ending, float]
    played: PlayedMatch | None

    @cached_property
    def margins(self) -> pd.DataFrame:
        return late.view("match").margins_frame(self)

    @cached_property
    def holes(self) -> pd.DataFrame:
        return pd.DataFrame(self.played.holes) if self.played else pd.DataFrame()

    @property
    def result(self) -> str | None:
        return late.view("match").result_text(self)


def _lowest(rounds: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """By golfer, the chance of the lowest round alone, shared with one other, and shared with two.

    `rounds` is by golfer, combination and strokes, and `chances` by combination.
    """
    higher = rounds[..., ::-1].cumsum(axis=-1)[..., ::-1] - rounds
    shared = np.zeros((len(rounds), 3))
    for level in itertools.product((True, False), repeat=len(rounds)):
        if any(level):
            chance = chances @ np.where(np.array(level)[:, None, None], rounds, higher).prod(axis=0).sum(axis=-1)
            shared[list(level), sum(level) - 1] += chance
    return shared


def _endings(holes: np.ndarray, chances: np.ndarray, extra_holes: bool) -> dict[Ending, float]:
    """The first golfer's biggest win comes first."""
    found: dict[Ending, float] = defaultdict(float)
    for chance, first, second in zip(chances, *holes):
        for ending, within in endings(first, second, extra_holes):
            found[ending] += chance * within
    return dict(sorted(found.items(), reverse=True))


def _ahead(found: dict[Ending, float]) -> np.ndarray:
    """As `_lowest`, for match play."""
    first, halved, second = (
        sum(chance for ending, chance in found.items() if np.sign(ending.lead) == side) for side in (1, 0, -1)
    )
    return np.array([[first, halved, 0], [second, halved, 0]])


def _priced(names: list[str], shared: np.ndarray, bet: MatchBet) -> pd.DataFrame:
    win, tie = shared[:, 0], shared[:, 1:].sum(axis=1)
    paid = shared @ (1, 1 / 2, 1 / 3) if bet.ties is Ties.DEAD_HEAT else win  # the part of the stake that wins
    at_risk = 1 - tie if bet.ties in (Ties.PUSH, Ties.EXTRA_HOLES) else np.ones(len(names))
    frame = pd.DataFrame({"golfer": names, "win": win, "tie": tie, "loss": np.maximum(1 - win - tie, 0)})
    frame = frame.join(pd.DataFrame(map(fair_odds, paid / np.maximum(at_risk, 1e-300))))
    if bet.prices:
        frame["price"] = pd.Series(bet.prices)
        frame["ev"] = paid * frame["price"] - at_risk
    return frame


def match(field: Field, bet: MatchBet, seed: int | None = None) -> MatchResult:
    """With a seed, one match is played too."""
    notices, days, extra_holes = field.require_playable(), field.study.chances(), bet.ties is Ties.EXTRA_HOLES
    holes, chances = field.holes(list(days)), np.array(list(days.values()))
    found = _endings(holes, chances, extra_holes) if bet.match_play else {}
    shared = _ahead(found) if bet.match_play else _lowest(dist.summed(holes), chances)
    return MatchResult(
        notices=notices,
        inputs=field.study.inputs(),
        bet=bet,
        golfers=_priced(field.golfers.names, shared, bet),
        endings=found,
        played=None if seed is None else play_match(field, extra_holes, seed),
    )
