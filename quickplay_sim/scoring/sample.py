"""Raw rounds, hole by hole."""

import math
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.domain.conditions import CONDITION_COLUMNS, Combination
from quickplay_sim.domain.errors import Advice
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.domain.text import counted
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.memory import room_for
from quickplay_sim.sampling.rounds import Rounds, sample_rounds
from quickplay_sim.sampling.runner import Simulation
from quickplay_sim.scoring.study import Study

STROKES = np.dtype(np.int16)  # signed, so that a score less par is right, and wide enough to be squared
FRAME_BYTES = 16  # for each cell, at the peak
JSON_BYTES = 150


class Sample(NamedTuple):
    """This says who plays a sample's rounds, on what holes, and how many they play."""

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

    @property
    def columns(self) -> list[str]:
        return ["golfer", "round", *(f"h{number}" for number in self.holes), "total", *CONDITION_COLUMNS]

    @property
    def condition_names(self) -> list[list[str]]:
        """Return the conditions as scorecards name them, by combination and kind."""
        return [[name or "None" for name in each.names.values()] for each in self.combinations]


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
        names = pd.DataFrame([each.names for each in self.sample.combinations])
        return names.take(self.days).set_axis(pd.RangeIndex(1, len(self.days) + 1, name="round")).reset_index()

    def _room_for_cells(self, form: str, cell_bytes: int) -> AbstractContextManager[None]:
        rows = len(self.golfers) * self.sample.rounds
        size = rows * len(self.sample.columns) * cell_bytes
        return room_for(f"{counted(rows, 'round')} as {form}", size, Advice.STREAM)

    def _asked(self) -> dict[str, Any]:
        return self.sample.inputs.named() | {"rounds": self.sample.rounds, "seed": self.sample.seed}

    def _found(self) -> dict[str, Any]:
        with self._room_for_cells("JSON", JSON_BYTES):
            return {"scorecards": self.to_frame()}

    def to_frame(self) -> pd.DataFrame:
        golfers, rounds, holes = self.strokes.shape
        with self._room_for_cells("a frame", FRAME_BYTES):
            strokes = self.strokes.reshape(-1, holes)
            names = pd.Series(self.golfers).array.repeat(rounds)
            parts = [
                pd.DataFrame({"golfer": names, "round": np.tile(np.arange(1, rounds + 1), golfers)}),
                pd.DataFrame(strokes.astype(np.int64)),
                pd.Series(strokes.sum(axis=1)),
                pd.DataFrame(self.sample.condition_names).take(np.tile(self.days, golfers)).reset_index(drop=True),
            ]
            return pd.concat(parts, axis=1).set_axis(self.sample.columns, axis=1)


def start_sample(study: Study, game: Game, simulation: Simulation) -> tuple[Sample, Generator[Rounds, None, None]]:
    """Return the sample and its rounds, none of which is played until it is asked for."""
    notices = study.require_playable(game)
    chances = study.chances()
    names = study.golfers.names
    holes = study.course.numbers
    sample = Sample(study.inputs(game), notices, names, holes, list(chances), simulation.trials, simulation.seed)
    engines = game.engines(study.course, study.golfers, sample.combinations)
    return sample, sample_rounds(engines, names, len(holes), chances, simulation)


def gather(sample: Sample, played: Iterator[Rounds]) -> SampleResult:
    """Keep every round in one array, if there is room for it."""
    holes = math.prod(sample.shape)
    with room_for(f"an array of {counted(holes, 'hole')}", holes * STROKES.itemsize, Advice.STREAM):
        strokes = np.empty(sample.shape, STROKES)
        days = np.empty(sample.rounds, np.uint8)
        for each in played:
            rounds = slice(each.start, each.start + len(each.strokes))
            strokes[each.golfer, rounds] = each.strokes
            days[rounds] = each.conditions
    return SampleResult(notices=sample.notices, sample=sample, strokes=strokes, days=days)
