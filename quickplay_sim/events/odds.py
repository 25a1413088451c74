"""Odds for the field, from many simulated events."""

import operator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.setup import QUICK_PLAY, Names
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.distribution import share_error
from quickplay_sim.domain.errors import require_whole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.events.entries import event_for
from quickplay_sim.events.prices import fair_odds
from quickplay_sim.events.simulator import MARKETS, TOPS, Simulator
from quickplay_sim.results import Result, View, formatted, show
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.histogram import Histogram, estimate
from quickplay_sim.sampling.runner import Progress, Runner, simulate
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.shipped import PathLike

BLOCK_GOLFERS = 2**19  # events times golfers
_SCORES = {"winning_score": "Winning score", "cut_line": "Cut line"}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class OddsResult(Result):
    golfers: pd.DataFrame  # favourite first: each chance, its error and its fair odds
    winning_score: pd.DataFrame  # the chance of each number of strokes
    cut_line: pd.DataFrame
    scores: pd.DataFrame  # the mean and likely range of those two

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        data = {"golfers": self.golfers, "scores": self.scores}
        for name in _SCORES:
            data |= {
                name: getattr(self, name)["chance"].to_dict(),
                f"{name}_se": getattr(self, name)["chance_se"].to_dict(),
            }
        return data

    def _view(self) -> View:
        chances = {"win": ("Win", ".2%"), **{f"top{places}": (f"Top {places}", ".1%") for places in TOPS}}
        chances |= {"made_cut": ("Makes cut", ".1%")} if self.about["cut"] else {}
        odds = {
            "win_decimal": ("Decimal", ".2f"),
            "win_american": ("American", "+.0f"),
            "win_fractional": ("Fractional", ">"),
        }
        title = f"{counted(self.about['events'], 'event')}, ± one standard error, with fair odds to win"
        title += f"; from the end of round {self.about['through']}" * bool(self.about["through"])
        lines = [
            f"{_SCORES[row.score]}: mean {formatted(row.mean, '.2f', row.mean_se)}; {row.low:.0f} to {row.high:.0f} "
            "in nine events of ten."
            for row in self.scores.itertuples()
        ]
        return [
            show(self.golfers, {"golfer": ("Golfer", ""), **chances, **odds}, title, errors=MARKETS),
            " ".join(lines),
        ]


def _distribution(scores: Histogram, events: int) -> pd.DataFrame:
    chances = scores.counts / events
    return pd.DataFrame(
        {"chance": chances, "chance_se": share_error(chances, events)},
        pd.Index(scores.values.astype(int), name="strokes"),
    )


def tournament_odds(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    events: int = 100_000,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
    event_rounds: int | None = None,
    cut: int | None = None,
    shots: Names = None,
    scores: PathLike | None = None,
    resume: PathLike | None = None,
    ties_in_full: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> OddsResult:
    """Each golfer's chance to win, place and make the cut, from the start or from a saved event.

    Tied places are shared as a dead heat unless `ties_in_full`. The other arguments are those of `tournament`.
    """
    require_whole("events", events, 1, limits.TRIALS)
    seed, runner = settle_seed(seed), Runner(workers, executor, progress)
    event, warnings = event_for(
        course, golfers, golfer, shots, game, conditions, event_rounds, cut, scores, resume, seed
    )
    block = min(BLOCK_GOLFERS // len(event.names), 2**15)
    tally = reduce(operator.add, simulate(Simulator(event, ties_in_full), events, block, seed, runner))

    frame, chances = pd.DataFrame({"golfer": event.names}), tally.sums / events
    errors = np.sqrt(np.maximum(tally.squares / events - chances**2, 0) / ((events - 1) or np.nan))
    for market, chance, error in zip(MARKETS, chances, errors):
        frame[market], frame[f"{market}_se"] = chance, error
    for market in MARKETS:
        frame = frame.join(pd.DataFrame(map(fair_odds, frame[market])).add_prefix(f"{market}_"))
    if not event.finished and (guests := [name for name in event.playing if name not in event.field.golfers]):
        warnings.append(f"With no card, {listed(guests)} plays any holes still to come as the field's average golfer.")
    summaries = [
        {"score": name}
        | estimate("mean", each.mean())
        | estimate("low", each.quantile(0.05))
        | estimate("high", each.quantile(0.95))
        for name, each in zip(_SCORES, (tally.winning_score, tally.cut_line))
        if each.trials
    ]
    return OddsResult(
        about=event.about | {"events": events, "ties_in_full": ties_in_full, "seed": seed},
        warnings=tuple(warnings),
        golfers=frame.sort_values(list(MARKETS), ascending=False, kind="stable", ignore_index=True),
        winning_score=_distribution(tally.winning_score, events),
        cut_line=_distribution(tally.cut_line, events),
        scores=pd.DataFrame(summaries),
    )
