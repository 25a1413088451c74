"""The chances of the scores on every hole, and what strokes, partners and points make of them."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.field import Field
from quickplay_sim.domain.holes import Hole

Places = tuple[int, ...]  # some golfers or sides, by their places in the contest


class Chances(NamedTuple):
    """Golfers and holes are independent once the conditions are settled, so each combination is kept apart."""

    weights: np.ndarray  # by combination of conditions
    holes: np.ndarray  # by golfer or side, combination, hole and score
    lowest: int = 0  # the first score of that last axis

    @classmethod
    def of(cls, field: Field) -> "Chances":
        conditions = field.study.chances()
        return cls(np.array(list(conditions.values())), field.hole_chances(list(conditions)))

    @classmethod
    def on_holes(cls, field: Field, holes: Sequence[Hole]) -> "Chances":
        """Return the chances on some of the course's holes, in their order."""
        field.require_playable()
        chances = cls.of(field)
        places = [hole.number - field.course.numbers[0] for hole in holes]
        return chances._replace(holes=chances.holes[:, :, places])

    @property
    def scores(self) -> np.ndarray:
        return self.lowest + np.arange(self.holes.shape[-1])

    def counted_as(self, scores: np.ndarray) -> "Chances":
        """Return the chances of what each score turns into. `scores` gives that by golfer, hole and score."""
        lowest = int(scores.min())
        turns_into = scores[..., None] == np.arange(lowest, scores.max() + 1)
        return Chances(self.weights, (self.holes.swapaxes(1, 2) @ turns_into).swapaxes(1, 2), lowest)

    def better_ball(self) -> "Chances":
        """Return the chances of each pair's lower score. The first two golfers are a pair, and so are the next two."""
        first = self.holes[::2]
        second = self.holes[1::2]
        return self._replace(holes=first * (second + higher(second)) + second * higher(first))


def higher(chances: np.ndarray) -> np.ndarray:
    """Return the chance of a score above each one."""
    above = np.zeros_like(chances)
    above[..., :-1] = chances[..., :0:-1].cumsum(axis=-1)[..., ::-1]
    return above


def chance_of_lowest(chances: np.ndarray, groups: list[Places]) -> dict[Places, np.ndarray]:
    """Return the chance that each group has the lowest score, and no one else does.

    `chances` has the sides on its first axis and the scores on its last.
    """
    above = higher(chances)
    found = {}
    for group in groups:
        factors = above.copy()
        factors[list(group)] = chances[list(group)]
        found[group] = factors.prod(axis=0).sum(axis=-1)
    return found


def who_is_lowest(chances: np.ndarray) -> dict[Places, np.ndarray]:
    """Return `chance_of_lowest` for every group that could share the lowest score."""
    places = range(len(chances))
    return chance_of_lowest(chances, [group for size in places for group in itertools.combinations(places, size + 1)])
