"""Simulated rounds of either golf game, shared out among golfers, conditions and blocks."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.distribution import widened
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Key, stream
from quickplay_sim.sampling.runner import Simulation, split


@dataclass(frozen=True)
class Tally:
    holes: np.ndarray  # counts by hole and strokes
    rounds: np.ndarray  # counts by strokes
    stats: np.ndarray | None = None  # sums by hole and STATS


Engine = Callable[[np.random.Generator, int], Tally]  # plays rounds for one golfer under one combination


@dataclass(frozen=True)
class _Block:
    place: tuple[int, int]
    engine: Engine
    seed: int
    key: Key
    size: int

    def __call__(self) -> tuple[tuple[int, int], Tally]:
        return self.place, self.engine(stream(self.seed, *self.key), self.size)


def simulate_rounds(
    engine_for: Callable[[int, int], Engine],
    names: Sequence[str],
    chances: Mapping[Combination, float],
    simulation: Simulation,
    block_rounds: int,
) -> Scores:
    """Roll the conditions of every round, then play the rounds that share them together."""
    rounds, seed = simulation.trials, simulation.seed
    shares = np.array(list(chances.values()))
    played = np.array([stream(seed, name, "conditions").multinomial(rounds, shares) for name in names])

    def blocks() -> Iterator[_Block]:
        for golfer, combination in np.argwhere(played).tolist():
            engine, count = engine_for(golfer, combination), int(played[golfer, combination])
            even = math.ceil(count / math.ceil(count / block_rounds))  # no small last block, which would be slow
            for number, size in split(count, even):
                key = (names[golfer], str(list(chances)[combination]), number)
                yield _Block((golfer, combination), engine, seed, key, size)

    holes = totals = stats = None
    for place, tally in simulation.runner.run(blocks(), rounds * len(names)):
        holes = _added(holes, played.shape, place, tally.holes)
        totals = _added(totals, played.shape, place, tally.rounds)
        if tally.stats is not None:
            stats = _added(stats, played.shape, place, tally.stats)
    assert holes is not None and totals is not None
    each = np.maximum(played, 1)[..., None]
    stats = None if stats is None else stats / each[..., None]
    return Scores(holes / each[..., None], totals / each, played / rounds, rounds, stats)


def _added(sums: np.ndarray | None, shape: tuple[int, ...], place: tuple[int, int], counts: np.ndarray) -> np.ndarray:
    width = counts.shape[-1]
    if sums is None:
        sums = np.zeros(shape + counts.shape, np.int64)
    elif sums.shape[-1] < width:
        sums = widened(sums, width)
    sums[place][..., :width] += counts
    return sums
