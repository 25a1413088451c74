"""Odds for the field, from many simulated events."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
import pandas as pd

from quickplay_sim.contests.event import CUT_AFTER, Event, EventState
from quickplay_sim.contests.simulator import Simulator
from quickplay_sim.domain.distribution import bounded, share_error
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


@dataclass(frozen=True)
class Tally:
    sums: np.ndarray  # by market and golfer
    squares: np.ndarray
    winning_score: Histogram
    cut_line: Histogram

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.sums + other.sums,
            self.squares + other.squares,
            self.winning_score + other.winning_score,
            self.cut_line + other.cut_line,
        )


def _play(simulator: Simulator, ties_in_full: bool, bits: Bits, count: int) -> Tally:
    found = simulator.finishes(bits, count, max(TOPS))
    shares = [np.clip((places - found.ahead) / found.tied, 0, 1) for places in (1, *TOPS)]
    if ties_in_full:
        shares[1:] = [np.ceil(share) for share in shares[1:]]
    made = found.made_cut.sum(axis=0)
    sums, squares = (
        [*(np.bincount(found.golfers, share**power, len(made)) for share in shares), made] for power in (1, 2)
    )
    return Tally(np.array(sums), np.array(squares), Histogram.of(found.winning_score), Histogram.of(found.cut_line))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class OddsResult(Simulated):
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


def _distribution(scores: Histogram, events: int, is_known: bool) -> pd.DataFrame:
    chances = scores.counts / events
    strokes = pd.Index(scores.values.astype(int), name="strokes")
    return pd.DataFrame({"chance": chances, "chance_se": 0.0 if is_known else share_error(chances, events)}, strokes)


def _cut_is_known(event: Event) -> bool:
    return len(event.rounds) >= CUT_AFTER


def _still_open(event: Event) -> np.ndarray:
    """By market and golfer, whether the dice still have a say."""
    playing = set(() if event.finished else event.playing) - set(dict(event.withdrawals))
    cut = event.rules.cut_in_force
    can_miss = [len(playing) > places for places in (1, *TOPS)]
    can_miss_cut = bool(cut) and len(playing) > cut and not _cut_is_known(event)
    return np.outer([*can_miss, can_miss_cut], [name in playing for name in event.names])


def _golfers(event: Event, tally: Tally, events: int) -> pd.DataFrame:
    frame, chances = pd.DataFrame({"golfer": event.names}), tally.sums / events
    errors = np.sqrt(np.maximum(tally.squares / events - chances**2, 0) / ((events - 1) or np.nan))
    errors = np.where(_still_open(event), bounded(errors, chances, events), errors)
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


def on_starting_afresh(event: Event) -> Iterator[Notice]:
    """Where rounds are entered for some of the field, and the others have not played them."""
    ahead = [card for card in event.entered if card.round and card.round > len(event.rounds) and event.is_whole(card)]
    entered = list(dict.fromkeys(card.golfer for card in ahead))
    if entered and (others := [name for name in event.playing if name not in entered]):
        yield Notice(
            Code.STARTS_AFRESH, golfers=others, rounds=sorted({card.round or 0 for card in ahead}), entered=entered
        )


def odds(event: Event, simulation: Simulation, *, ties_in_full: bool = False) -> OddsResult:
    block = min(BLOCK_GOLFERS // len(event.names), MOST_BLOCK_EVENTS)
    tally = reduce(operator.add, simulation.blocks(partial(_play, Simulator(event), ties_in_full), block))
    guests = [name for name in event.playing if name not in event.field.golfers]
    notices = list(on_starting_afresh(event))
    if guests and not event.finished:
        notices.append(Notice(Code.GUESTS_PLAY_AS_AVERAGE, golfers=guests))
    return OddsResult(
        notices=tuple(notices),
        start=event.state,
        events=simulation.trials,
        seed=simulation.seed,
        ties_in_full=ties_in_full,
        golfers=_golfers(event, tally, simulation.trials),
        winning_score=_distribution(tally.winning_score, simulation.trials, len(event.rounds) == event.rules.rounds),
        cut_line=_distribution(tally.cut_line, simulation.trials, _cut_is_known(event)),
        scores=_scores(tally),
    )


def largest_error(result: OddsResult) -> float:
    """Of any golfer's chance to win."""
    return result.golfers["win_se"].max()
