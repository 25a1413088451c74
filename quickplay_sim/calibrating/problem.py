"""What the search is given: the cards to start from, a target, and limits on what it may write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, distinct, letters_in_effect
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers, reading_chances

# Golfers' rounds count under the conditions as they come up, with no letter in effect, and under all alike.
AS_THEY_COME = 0.55
NO_LETTER = 0.25
ALL_ALIKE = 0.2
STAND_IN_WEIGHT = 0.01  # of each, where the golfers themselves have 1 between them


@dataclass(frozen=True)
class Target:
    """A target is an `Estimate` in which combinations that play alike are merged."""

    holes: np.ndarray  # (golfer, combination, hole, strokes)
    combinations: Sequence[Combination]
    chances: np.ndarray  # (combination,)
    golfer_weights: np.ndarray  # (golfer,)
    golfer_trust: float  # 1 if the gaps between golfers are exact, and near 0 if they are a guess
    firmness: float = 1.0  # above 1, holes give way further to the mean rounds of conditions and golfers

    @classmethod
    def of(cls, estimate: Estimate, pool: Pool) -> "Target":
        combinations, places = distinct(pool.combinations)
        _, firsts = np.unique(places, return_index=True)
        chances = np.bincount(places, pool.mix.sum(axis=0))
        return cls(estimate.holes[:, firsts], combinations, chances, estimate.golfer_weights, estimate.golfer_trust)

    def for_field(self, values: np.ndarray) -> np.ndarray:
        """Average values over their first axis, which is the golfer."""
        return np.tensordot(self.golfer_weights, values, 1)

    @cached_property
    def golfer_means(self) -> np.ndarray:
        return dist.mean(self.holes).sum(axis=2) @ self.chances

    @cached_property
    def contrasts(self) -> np.ndarray:
        """Return, by contrast and combination, the weighted sums over conditions that each golfer's round is held to.

        Letters add, so one sum for the course and one for each letter stand for all the combinations. The letters'
        weights add to zero, so a stroke that is lost under all conditions shows only in the first.
        """
        if self.golfer_trust < 1:
            return self.chances[None]
        letters = sorted({letter for each in self.combinations for letter in each.letters})
        in_effect = letters_in_effect(self.combinations, letters)
        weights = AS_THEY_COME * self.chances + NO_LETTER * ~in_effect.any(axis=1) + ALL_ALIKE / len(self.chances)
        roots = np.sqrt(weights)
        from_usual = in_effect - weights @ in_effect / weights.sum()
        directions, sizes, _ = np.linalg.svd(roots[:, None] * from_usual, full_matrices=False)
        return np.vstack([roots / np.linalg.norm(roots), directions.T[sizes > 1e-9]]) * roots


class StandIns(NamedTuple):
    golfers: Golfers
    holes: np.ndarray  # as a target's


@dataclass(frozen=True)
class Problem:
    course: Course  # with the cards to start from, if it has any
    golfers: Golfers
    target: Target
    scale: Scale
    locks: Locks
    most_rows: Mapping[int, int]  # by hole, for the cards whose length is limited
    report: Callable[[float], None]  # is told what share of a search is done
    stand_ins: StandIns | None = None

    def with_whole_field(self) -> "Problem":
        """Return the problem with its stand-ins among its golfers."""
        if self.stand_ins is None:
            return self
        weights = np.append(self.target.golfer_weights, [STAND_IN_WEIGHT] * len(self.stand_ins.golfers))
        holes = np.concatenate(dist.aligned(self.target.holes, self.stand_ins.holes))
        target = replace(self.target, holes=holes, golfer_weights=weights / weights.sum())
        golfers = replace(self.golfers, cards=self.golfers.cards + self.stand_ins.golfers.cards)
        return replace(self, golfers=golfers, target=target, stand_ins=None)

    @cached_property
    def reach(self) -> np.ndarray:
        """Return the chance of a throw, by golfer, column and reading."""
        return reading_chances(self.golfers.readings, self.scale.highest) / len(COLUMNS)

    @cached_property
    def field_reach(self) -> np.ndarray:
        """Return the field's chance of a throw, by column and reading."""
        return np.einsum("g,gcr->cr", self.target.golfer_weights, self.reach)
