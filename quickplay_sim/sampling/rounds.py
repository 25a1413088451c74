"""Simulated rounds of either golf game, shared out among golfers, conditions and blocks."""

import math
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.distribution import widened
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.byte_dice import ByteDice
from quickplay_sim.sampling.dice import Bits, stream
from quickplay_sim.sampling.runner import Block, Runner, Simulation, split

ROLLED_AT_ONCE = 2**22  # rounds whose conditions are rolled together
SHORT_CALLS_PER_TASK = 50  # the work that a user's executor is sent at once
# These limits on a block of a sample bound the memory of a stream.
BLOCK_HOLES = 2**19
BLOCK_ROUNDS = 2**15
Place = tuple[int, int]  # the indices of a golfer and a combination


class Tally(NamedTuple):
    holes: np.ndarray  # counts by hole and strokes
    rounds: np.ndarray  # counts by strokes
    stats: np.ndarray | None = None  # sums by hole and STATS
    can_vary: np.ndarray | bool = True  # by hole: whether more than one score is possible


class Engine(Protocol):
    """An engine plays rounds for one golfer under one combination of conditions. It can be pickled."""

    def tally(self, bits: Bits, rounds: int) -> Tally: ...

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        """Return the strokes by hole and round."""


class Engines(NamedTuple):
    of_golfer: Callable[[int], Sequence[Engine]]  # one for each combination
    block_rounds: int  # the most to play in one call
    brief_rounds: int  # threads only hinder each other on calls of fewer

    def runner(self, runner: Runner, rounds: float) -> Runner:
        """Return the runner to use for calls of so many rounds."""
        return replace(runner, threads=False) if rounds < self.brief_rounds else runner


def conditions_dice(chances: Mapping[Combination, float]) -> ByteDice:
    """Return dice of one row that pick a combination. Two real dice settle it, so each chance is so many 36ths."""
    return ByteDice(np.array([[round(chance * len(ROLLS)) for chance in chances.values()]]))


def _tally(place: Place, engine: Engine, bits: Bits, rounds: int) -> tuple[Place, Tally]:
    return place, engine.tally(bits, rounds)


def _blocks(
    engines: Engines, names: Sequence[str], chances: Mapping[Combination, float], simulation: Simulation
) -> Iterator[Block[tuple[Place, Tally]]]:
    """Roll the conditions of every round, then play together the rounds that share them."""
    dice = conditions_dice(chances)
    titles = list(map(str, chances))
    for golfer, name in enumerate(names):
        by_combination = engines.of_golfer(golfer)
        conditions_bits = stream(simulation.seed, name, "conditions")
        for stretch, rounds in split(simulation.trials, ROLLED_AT_ONCE):
            rolled = dice.counts(conditions_bits, rounds)[0].tolist() if len(chances) > 1 else [rounds]
            for combination in np.flatnonzero(rolled).tolist():
                count = rolled[combination]
                even = math.ceil(count / math.ceil(count / engines.block_rounds))  # a small last block would be slow
                for number, size in split(count, even):
                    bits = stream(simulation.seed, name, titles[combination], stretch, number)
                    yield Block(size, partial(_tally, (golfer, combination), by_combination[combination], bits, size))


def simulate_rounds(
    engines: Engines, names: Sequence[str], chances: Mapping[Combination, float], simulation: Simulation
) -> Scores:
    """Play every golfer's rounds, and return the shares of each score by golfer and combination."""
    shape = len(names), len(chances)
    rounds = simulation.trials
    holes = totals = stats = None
    can_vary: list[np.ndarray | bool] = [False] * len(names)
    runner = engines.runner(simulation.runner, rounds * max(chances.values()))
    blocks = _blocks(engines, names, chances, simulation)
    for place, tally in runner.run(blocks, rounds * len(names), SHORT_CALLS_PER_TASK * engines.brief_rounds):
        can_vary[place[0]] |= tally.can_vary
        holes = _added(holes, shape, place, tally.holes)
        totals = _added(totals, shape, place, tally.rounds)
        if tally.stats is not None:
            stats = _added(stats, shape, place, tally.stats)
    assert holes is not None and totals is not None
    played = totals.sum(axis=-1)
    divisor = np.maximum(played, 1)[..., None]
    if stats is not None:
        stats = stats / divisor[..., None]
    holes_vary = np.array(can_vary).reshape(len(names), -1)
    return Scores(holes / divisor[..., None], totals / divisor, played / rounds, rounds, stats, holes_vary)


def _added(sums: np.ndarray | None, shape: tuple[int, ...], place: Place, counts: np.ndarray) -> np.ndarray:
    """Add the counts to one place in the sums, which are first made or widened if need be."""
    width = counts.shape[-1]
    if sums is None:
        sums = np.zeros(shape + counts.shape, np.int64)
    elif sums.shape[-1] < width:
        sums = widened(sums, width)
    sums[place][..., :width] += counts
    return sums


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
    """Yield each golfer's rounds hole by hole, as they are asked for. Golfers share conditions, as a field does."""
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
