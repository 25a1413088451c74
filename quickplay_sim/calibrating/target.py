"""What hole cards are fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, distinct, letters_in_effect

# Golfers' rounds count under the conditions as they come up, with no letter in effect, and under all alike.
AS_THEY_COME, NO_LETTER, ALL_ALIKE = 0.55, 0.25, 0.2


@dataclass(frozen=True)
class Target:
    """An `Estimate`, over combinations that each play differently.

    Attributes
    ----------
    holes : (golfer, combination, hole, strokes)
    chances : (combination,)
    golfer_weights : (golfer,)
    """

    holes: np.ndarray
    combinations: Sequence[Combination]
    chances: np.ndarray
    golfer_weights: np.ndarray
    golfer_trust: float

    @classmethod
    def of(cls, estimate: Estimate, pool: Pool) -> "Target":
        combinations, places = distinct(pool.combinations)
        _, firsts = np.unique(places, return_index=True)
        chances = np.bincount(places, pool.mix.sum(axis=0))
        return cls(estimate.holes[:, firsts], combinations, chances, estimate.golfer_weights, estimate.golfer_trust)

    def on_hole(self, place: int) -> np.ndarray:
        """By golfer, combination and strokes."""
        return self.holes[:, :, place]

    def for_field(self, values: np.ndarray) -> np.ndarray:
        """Values by golfer, averaged over the golfers."""
        return np.tensordot(self.golfer_weights, values, 1)

    @cached_property
    def golfer_means(self) -> np.ndarray:
        return dist.mean(self.holes).sum(axis=2) @ self.chances

    @cached_property
    def contrasts(self) -> np.ndarray:
        """By contrast and combination: the weighted sums over conditions that each golfer's round is held to.

        Letters add, so one sum for the course and one for each letter stand for all the combinations.
        """
        if self.golfer_trust < 1:
            return self.chances[None]
        letters = sorted({letter for each in self.combinations for letter in each.letters})
        in_effect = letters_in_effect(self.combinations, letters)
        design = np.column_stack([np.ones(len(in_effect)), in_effect])
        no_letter = ~in_effect.any(axis=1)
        weights = np.sqrt(AS_THEY_COME * self.chances + NO_LETTER * no_letter + ALL_ALIKE / len(self.chances))
        return linalg.orth(weights[:, None] * design).T * weights
