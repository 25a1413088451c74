"""Odds for the field, from many simulated events."""

import operator
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from quickplay_sim.domain.distribution import share_error
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.prices import fair_odds
from quickplay_sim.domain.results import Result
from quickplay_sim.events.event import Event, EventState
from quickplay_sim.events.simulator import MARKETS, Simulator, Tally
from quickplay_sim.sampling.histogram import Histogram, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_GOLFERS = 2**19  # events times golfers
MOST_BLOCK_EVENTS = 2**15


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class OddsResult(Result):
    """Each golfer's chances, from many simulated events.

    Attributes
    ----------
    golfers : DataFrame
        Favourite first: each chance, its standard error and its fair odds.
    winning_score, cut_line : DataFrame
        The chance of each number of strokes.
    scores : DataFrame
        The mean and the likely range of those two.
    """

    view_name = "odds"
    start: EventState
    events: int
    seed: int
    ties_in_full: bool
    golfers: pd.DataFrame
    winning_score: pd.DataFrame
    cut_line: pd.DataFrame
    scores: pd.DataFrame


def _distribution(scores: Histogram, events: int) -> pd.DataFrame:
    chances = scores.counts / events
    strokes = pd.Index(scores.values.astype(int), name="strokes")
    return pd.DataFrame({"chance": chances, "chance_se": share_error(chances, events)}, strokes)


def _golfers(names: list[str], tally: Tally, events: int) -> pd.DataFrame:
    frame, chances = pd.DataFrame({"golfer": names}), tally.sums / events
    errors = np.sqrt(np.maximum(tally.squares / events - chances**2, 0) / ((events - 1) or np.nan))
    for market, chance, error in zip(MARKETS, chances, errors):
        frame[market], frame[f"{market}_se"] = chance, error
    for market in MARKETS:
        frame = frame.join(pd.DataFrame(map(fair_odds, frame[market])).add_prefix(f"{market}_"))
    return frame.sort_values(list(MARKETS), ascending=False, kind="stable", ignore_index=True)


def _scores(tally: Tally) -> pd.DataFrame:
    return pd.DataFrame(
        {"score": name} | estimate("mean", scores.mean()) | likely_range(scores)
        for name, scores in (("winning_score", tally.winning_score), ("cut_line", tally.cut_line))
        if scores.trials
    )


def odds(event: Event, simulation: Simulation, *, ties_in_full: bool = False) -> OddsResult:
    block = min(BLOCK_GOLFERS // len(event.names), MOST_BLOCK_EVENTS)
    tally = reduce(operator.add, simulation.blocks(Simulator(event, ties_in_full), block))
    guests = [name for name in event.playing if name not in event.field.golfers]
    return OddsResult(
        notices=(Notice(Code.GUESTS_PLAY_AS_AVERAGE, golfers=guests),) if guests and not event.finished else (),
        start=event.state,
        events=simulation.trials,
        seed=simulation.seed,
        ties_in_full=ties_in_full,
        golfers=_golfers(event.names, tally, simulation.trials),
        winning_score=_distribution(tally.winning_score, simulation.trials),
        cut_line=_distribution(tally.cut_line, simulation.trials),
        scores=_scores(tally),
    )
