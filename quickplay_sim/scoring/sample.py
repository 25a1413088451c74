"""Raw rounds, hole by hole."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.domain import late
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.runner import Simulation
from quickplay_sim.sampling.samples import Rounds, sample_rounds
from quickplay_sim.scoring.study import Study

STROKES = np.dtype(np.int16)  # signed, so that a score less par is right, and wide enough to be squared


class Sample(NamedTuple):
    """What a sample is of."""

    inputs: Inputs
    notices: tuple[Notice, ...]
    golfers: list[str]
    holes: list[int]
    combinations: list[Combination]
    rounds: int
    seed: int

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.golfers), self.rounds, len(self.holes)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SampleResult(Result):
    """Simulated rounds. ``to_frame()`` has them as scorecards.

    Attributes
    ----------
    strokes : ndarray
        By golfer, round and hole.
    golfers : list of str
    holes : list of int
        The names and numbers along those two axes.
    conditions : DataFrame
        A row for each round. The golfers share them.
    """

    view_name = "sample"
    sample: Sample
    strokes: np.ndarray
    days: np.ndarray  # by round, a place among the sample's combinations

    @property
    def golfers(self) -> list[str]:
        return self.sample.golfers

    @property
    def holes(self) -> list[int]:
        return self.sample.holes

    @cached_property
    def conditions(self) -> pd.DataFrame:
        return late.view("sample").conditions_frame(self)


def sample(study: Study, game: Game, simulation: Simulation) -> tuple[Sample, Generator[Rounds, None, None]]:
    """No round is played until it is asked for."""
    notices, chances = study.require_playable(game), study.chances()
    names, holes, combinations = study.golfers.names, study.course.numbers, list(chances)
    engines = game.engines(study.course, study.golfers, combinations)
    return (
        Sample(study.inputs(game), notices, names, holes, combinations, simulation.trials, simulation.seed),
        sample_rounds(engines, names, len(holes), chances, simulation),
    )


def gathered(sample: Sample, played: Iterator[Rounds]) -> SampleResult:
    strokes, days = np.empty(sample.shape, STROKES), np.empty(sample.rounds, np.uint8)
    for each in played:
        rounds = slice(each.start, each.start + len(each.strokes))
        strokes[each.golfer, rounds], days[rounds] = each.strokes, each.conditions
    return SampleResult(notices=sample.notices, sample=sample, strokes=strokes, days=days)
