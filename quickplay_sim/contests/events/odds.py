"""Odds for the field, from many simulated events."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.contests import tally
from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.events.simulator import Simulator, playing_as_average
from quickplay_sim.domain.distribution import is_all_or_none, share_error
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.prices import fair_odds
from quickplay_sim.domain.results import Simulated
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_GOLFERS = 2**19  # events times golfers
MOST_BLOCK_EVENTS = 2**15
TOPS = (5, 10, 20)
MARKETS = ("win", *(f"top{places}" for places in TOPS), "made_cut")


class OddsResult(Simulated):
    """Each golfer's chances, from many simulated events.

    Attributes
    ----------
    golfers : DataFrame
        Favourite first: each chance, its standard error and its fair odds.
    winning_score, cut_line : DataFrame
        The chance of each number of strokes, or of points.
    scores : DataFrame
        The mean and the likely range of those two.
    """

    view_name = "odds"
    start: Event
    events: int
    seed: int
    ties_in_full: bool
    golfers: pd.DataFrame
    winning_score: pd.DataFrame
    cut_line: pd.DataFrame
    scores: pd.DataFrame

    def largest_error(self) -> float:
        """Return the largest error of any golfer's chance to win."""
        return self.golfers["win_se"].max()

    def _asked(self) -> dict[str, Any]:
        asked = {"events": self.events, "ties_in_full": self.ties_in_full, "seed": self.seed}
        return self.start.about() | asked | self._about_errors(self.events)

    def _found(self) -> dict[str, Any]:
        found = {"golfers": self.golfers, "scores": self.scores}
        for name, chances in (("winning_score", self.winning_score), ("cut_line", self.cut_line)):
            found[name] = chances["chance"].to_dict()
            found[f"{name}_se"] = chances["chance_se"].to_dict()
        return found

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def _play_block(simulator: Simulator, ties_in_full: bool, bits: Bits, count: int) -> tally.Tally:
    """Tally each golfer's share of each market. Tied places are shared as a dead heat, and so is a shared title."""
    finishes = simulator.finishes(bits, count, max(TOPS))
    made_cut = finishes.made_cut.sum(axis=0)
    sums = []
    squares = []
    for places in (1, *TOPS):
        shares = np.clip((places - finishes.ahead) / finishes.tied, 0, 1)
        if ties_in_full and places > 1:
            shares = np.ceil(shares)
        sums.append(np.bincount(finishes.golfers, shares, len(made_cut)))
        squares.append(np.bincount(finishes.golfers, shares**2, len(made_cut)))
    histograms = [Histogram.of(finishes.winning_score), Histogram.of(finishes.cut_line)]
    return tally.Tally(count, np.array([*sums, made_cut]), np.array([*squares, made_cut]), histograms)


def _still_open(event: Event) -> np.ndarray:
    """Return whether the dice still have a say, by market and golfer."""
    golfers = set() if event.finished else set(event.can_finish)
    can_miss_top = [len(golfers) > places for places in (1, *TOPS)]
    can_miss_cut = 0 < event.rules.cut_in_force < len(golfers) and len(event.rounds) < CUT_AFTER
    return np.outer([*can_miss_top, can_miss_cut], [name in golfers for name in event.names])


def _golfers(event: Event, counted: tally.Tally) -> pd.DataFrame:
    errors = counted.errors(unseen=_still_open(event) & is_all_or_none(counted.means))
    frame = pd.DataFrame({"golfer": event.names})
    for market, chances, error in zip(MARKETS, counted.means, errors):
        frame[market] = chances
        frame[f"{market}_se"] = error
    for market in MARKETS:
        frame = frame.join(pd.DataFrame(map(fair_odds, frame[market])).add_prefix(f"{market}_"))
    return frame.sort_values(list(MARKETS), ascending=False, kind="stable", ignore_index=True)


def _distribution(scores: Histogram, events: int, unit: str, *, is_known: bool) -> pd.DataFrame:
    chances = scores.counts / events
    index = pd.Index(scores.values.astype(int), name=unit)
    return pd.DataFrame({"chance": chances, "chance_se": 0.0 if is_known else share_error(chances, events)}, index)


def notices_of_odds(events: Sequence[Event]) -> tuple[Notice, ...]:
    """Name those who start afresh a round that others have entered, and those who play as the average golfer."""
    notices = []
    guests: dict[bool, list[str]] = {}  # by whether their event is net
    for event in events:
        later = [card for card in event.entered if (card.round or 0) > len(event.rounds) and event.is_whole(card)]
        entered = list(dict.fromkeys(card.golfer for card in later))
        if entered and (others := [name for name in event.playing if name not in entered]):
            rounds = sorted({card.round or 0 for card in later})
            notices.append(Notice(Code.STARTS_AFRESH, golfers=others, rounds=rounds, entered=entered))
        if not event.finished and (names := [name for name in playing_as_average(event) if name in event.playing]):
            guests.setdefault(event.rules.net, []).extend(names)
    for net, names in guests.items():
        notices.append(Notice(Code.GUESTS_PLAY_AS_AVERAGE, golfers=list(dict.fromkeys(names)), net=net))
    return tuple(notices)


def odds(event: Event, simulation: Simulation, *, ties_in_full: bool = False) -> OddsResult:
    block = min(BLOCK_GOLFERS // len(event.names), MOST_BLOCK_EVENTS)
    counted = tally.run(simulation, partial(_play_block, Simulator(event), ties_in_full), block)
    winning_score, cut_line = counted.histograms
    unit = "points" if event.rules.scoring.is_by_points else "strokes"
    return OddsResult(
        notices=notices_of_odds([event]),
        start=event,
        events=simulation.trials,
        seed=simulation.seed,
        ties_in_full=ties_in_full,
        golfers=_golfers(event, counted),
        winning_score=_distribution(winning_score, simulation.trials, unit, is_known=event.next_round is None),
        cut_line=_distribution(cut_line, simulation.trials, unit, is_known=len(event.rounds) >= CUT_AFTER),
        scores=pd.DataFrame(
            {"score": name} | estimate("mean", scores.mean()) | likely_range(scores)
            for name, scores in (("winning_score", winning_score), ("cut_line", cut_line))
            if scores.trials
        ),
    )
