"""Simulated rounds of either golf game, shared out among golfers, conditions and blocks."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.distribution import widened
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Bits, Key, stream
from quickplay_sim.sampling.listing import Listing
from quickplay_sim.sampling.runner import Runner, Simulation, split

ROLLED_AT_ONCE = 2**21  # rounds whose conditions are rolled together; part of what a seed means
BRIEF_CALLS_A_TASK = 50  # the work that an outside executor is sent at once


@dataclass(frozen=True)
class Tally:
    holes: np.ndarray  # counts by hole and strokes
    rounds: np.ndarray  # counts by strokes
    stats: np.ndarray | None = None  # sums by hole and STATS
    can_vary: np.ndarray | bool = True  # by hole: whether more than one score is possible


class Engine(Protocol):
    """Plays rounds for one golfer under one combination. It can be pickled."""

    def tally(self, bits: Bits, rounds: int) -> Tally: ...

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        """By hole and round."""


class Engines(NamedTuple):
    of_golfer: Callable[[int], Sequence[Engine]]  # one for each combination
    block_rounds: int  # the most to play in one call
    brief_rounds: int  # threads only hinder each other on calls of fewer

    def runner(self, runner: Runner, rounds: float) -> Runner:
        """For calls of so many rounds."""
        return replace(runner, workers=1) if rounds < self.brief_rounds else runner

    @property
    def task_rounds(self) -> int:
        return BRIEF_CALLS_A_TASK * self.brief_rounds


def conditions_dice(chances: Mapping[Combination, float]) -> Listing:
    """Its one row gives a place among the combinations. Two dice settle them, so each chance is so many 36ths."""
    return Listing(np.array([[round(chance * len(ROLLS)) for chance in chances.values()]]))


@dataclass(frozen=True)
class _Block:
    place: tuple[int, int]
    engine: Engine
    seed: int
    key: Key
    size: int

    def __call__(self) -> tuple[tuple[int, int], Tally]:
        return self.place, self.engine.tally(stream(self.seed, *self.key), self.size)


def _blocks(
    engines: Engines, names: Sequence[str], chances: Mapping[Combination, float], simulation: Simulation
) -> Iterator[_Block]:
    """Roll the conditions of every round, then play the rounds that share them together."""
    dice, titles, seed = conditions_dice(chances), list(map(str, chances)), simulation.seed
    for golfer, name in enumerate(names):
        by_combination, bits = engines.of_golfer(golfer), stream(seed, name, "conditions")
        for stretch, rounds in split(simulation.trials, ROLLED_AT_ONCE):
            rolled = dice.counts(bits, rounds)[0].tolist() if len(chances) > 1 else [rounds]
            for combination in np.flatnonzero(rolled).tolist():
                count = rolled[combination]
                even = math.ceil(count / math.ceil(count / engines.block_rounds))  # a small last block would be slow
                for number, size in split(count, even):
                    key = (name, titles[combination], stretch, number)
                    yield _Block((golfer, combination), by_combination[combination], seed, key, size)


def simulate_rounds(
    engines: Engines, names: Sequence[str], chances: Mapping[Combination, float], simulation: Simulation
) -> Scores:
    shape, rounds = (len(names), len(chances)), simulation.trials
    holes = totals = stats = None
    can_vary: list[np.ndarray | bool] = [False] * len(names)
    runner = engines.runner(simulation.runner, rounds * max(chances.values()))
    blocks = _blocks(engines, names, chances, simulation)
    for place, tally in runner.run(blocks, rounds * len(names), engines.task_rounds):
        can_vary[place[0]] |= tally.can_vary
        holes = _added(holes, shape, place, tally.holes)
        totals = _added(totals, shape, place, tally.rounds)
        if tally.stats is not None:
            stats = _added(stats, shape, place, tally.stats)
    assert holes is not None and totals is not None
    played = totals.sum(axis=-1)
    each = np.maximum(played, 1)[..., None]
    stats = None if stats is None else stats / each[..., None]
    by_hole = np.array(can_vary).reshape(len(names), -1)
    return Scores(holes / each[..., None], totals / each, played / rounds, rounds, stats, by_hole)


def _added(sums: np.ndarray | None, shape: tuple[int, ...], place: tuple[int, int], counts: np.ndarray) -> np.ndarray:
    width = counts.shape[-1]
    if sums is None:
        sums = np.zeros(shape + counts.shape, np.int64)
    elif sums.shape[-1] < width:
        sums = widened(sums, width)
    sums[place][..., :width] += counts
    return sums
