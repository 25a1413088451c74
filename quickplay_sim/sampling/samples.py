"""Simulated rounds that are kept hole by hole. Golfers share each round's conditions, as a field does."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.dice import stream
from quickplay_sim.sampling.listing import Listing
from quickplay_sim.sampling.rounds import Engine, Engines, conditions_dice
from quickplay_sim.sampling.runner import Simulation, split

# The most in a block. Both are part of what a seed means, and bound the memory of a stream.
BLOCK_HOLES, BLOCK_ROUNDS = 2**19, 2**15


class Rounds(NamedTuple):
    """A run of one golfer's rounds."""

    golfer: int
    start: int  # rounds before it
    conditions: np.ndarray  # by round, a place among the combinations
    strokes: np.ndarray  # by round and hole


@dataclass(frozen=True)
class _Block:
    golfer: int
    name: str
    engines: Sequence[Engine]  # by combination
    conditions_dice: Listing
    holes: int
    seed: int
    start: int
    size: int

    def __call__(self) -> Rounds:
        conditions = self.conditions_dice.values(stream(self.seed, "days", self.start), self.size)[0]
        bits = stream(self.seed, self.name, "sample", self.start)
        strokes = np.empty((self.size, self.holes), np.uint8)
        for combination in np.flatnonzero(np.bincount(conditions)).tolist():
            rounds = np.flatnonzero(conditions == combination)
            strokes[rounds] = self.engines[combination].strokes(bits, len(rounds)).T
        return Rounds(self.golfer, self.start, conditions, strokes)


def sample_rounds(
    engines: Engines, names: Sequence[str], holes: int, chances: Mapping[Combination, float], simulation: Simulation
) -> Generator[Rounds, None, None]:
    """Golfer by golfer, in order. They are played as they are asked for."""
    dice, most = conditions_dice(chances), min(BLOCK_HOLES // holes, BLOCK_ROUNDS)

    def blocks() -> Iterator[_Block]:
        for golfer, name in enumerate(names):
            by_combination = engines.of_golfer(golfer)
            for number, size in split(simulation.trials, most):
                yield _Block(golfer, name, by_combination, dice, holes, simulation.seed, number * most, size)

    runner = engines.runner(simulation.runner, min(simulation.trials, most) * max(chances.values()))
    return runner.run(blocks(), simulation.trials * len(names), most)
