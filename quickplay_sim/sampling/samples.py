"""Simulated rounds that are kept hole by hole. Golfers share each round's conditions, as a field does."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.dice import Bits, stream
from quickplay_sim.sampling.rounds import Engine, Engines, conditions_dice
from quickplay_sim.sampling.runner import Block, Simulation, split

# These limits on a block bound the memory of a stream.
BLOCK_HOLES = 2**19
BLOCK_ROUNDS = 2**15


class Rounds(NamedTuple):
    """A run of one golfer's rounds."""

    golfer: int
    start: int  # the number of rounds before it
    conditions: np.ndarray  # by round, the index of its combination
    strokes: np.ndarray  # by round and hole


def _play(golfer: int, start: int, conditions: np.ndarray, engines: Sequence[Engine], holes: int, bits: Bits) -> Rounds:
    strokes = np.empty((len(conditions), holes), np.uint8)
    for combination in np.flatnonzero(np.bincount(conditions)).tolist():
        rounds = np.flatnonzero(conditions == combination)
        strokes[rounds] = engines[combination].strokes(bits, len(rounds)).T
    return Rounds(golfer, start, conditions, strokes)


def sample_rounds(
    engines: Engines, names: Sequence[str], holes: int, chances: Mapping[Combination, float], simulation: Simulation
) -> Generator[Rounds, None, None]:
    """Yield the rounds of each golfer in turn. They are played as they are asked for."""
    dice = conditions_dice(chances)
    block_size = min(BLOCK_HOLES // holes, BLOCK_ROUNDS)

    def blocks() -> Iterator[Block[Rounds]]:
        for golfer, name in enumerate(names):
            by_combination = engines.of_golfer(golfer)
            for number, size in split(simulation.trials, block_size):
                start = number * block_size
                conditions = dice.values(stream(simulation.seed, "days", start), size)[0]
                bits = stream(simulation.seed, name, "sample", start)
                yield Block(size, partial(_play, golfer, start, conditions, by_combination, holes, bits))

    runner = engines.runner(simulation.runner, min(simulation.trials, block_size) * max(chances.values()))
    return runner.run(blocks(), simulation.trials * len(names), block_size)
