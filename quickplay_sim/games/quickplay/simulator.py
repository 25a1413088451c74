"""Quick Play in bulk. A hole's chances come from listing its 108 first throws, each with 216 throws for a re-roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.games.quickplay.arrays import REROLLS, CardArrays
from quickplay_sim.sampling.byte_dice import ByteDice
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.rounds import Engines, Tally

BLOCK_HOLES = 2**24
BRIEF_HOLES = 700_000


@dataclass(frozen=True)
class _Engine:
    ways: np.ndarray  # by hole and strokes

    @cached_property
    def _dice(self) -> ByteDice:
        """The listing, which is made where it is used, so that a cluster is sent only the ways."""
        return ByteDice(self.ways)

    def tally(self, bits: Bits, rounds: int) -> Tally:
        return Tally(*self._dice.tally(bits, rounds), can_vary=self.ways.max(axis=1) < self.ways[0].sum())

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        return self._dice.values(bits, rounds)


def _ways_by_result(cards: CardArrays) -> np.ndarray:
    """Count the re-rolls that give each score, by cell (all passed, then all failed), combination and strokes."""
    first = cards.before_rerolls()
    ways = np.zeros((*first.shape, cards.width), np.int64)
    for change in np.unique(REROLLS):
        rerolls = np.count_nonzero(change == REROLLS, axis=1)[cards.marks]
        ways += rerolls[:, None, None] * ((first + change)[..., None] == np.arange(cards.width))
    return ways.reshape(-1, *ways.shape[2:])


def engines(course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
    cards = CardArrays(course.holes, golfers, combinations)
    ratings = golfers.ratings
    by_result = _ways_by_result(cards)

    def of_golfer(golfer: int) -> list[_Engine]:
        cells = cards.reached(slice(golfer, golfer + 1))[0]  # by hole and throw
        results = cells + len(cards.asks) * (ratings[golfer] < cards.asks[cells])
        return [_Engine(ways) for ways in by_result[results].sum(axis=1).swapaxes(0, 1)]

    return Engines(of_golfer, BLOCK_HOLES // len(course.holes), BRIEF_HOLES // len(course.holes))
