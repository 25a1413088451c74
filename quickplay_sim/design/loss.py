"""How far hole cards are from a target, as a sum of squared terms that are each linear in the cells.

A hole has terms of its own, and a part in terms that the whole round shares.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes

# The miss that costs one unit of loss, on a hole ...
SHARE = 0.012  # of each score; less for rare ones
MEAN = 0.006
CONDITION_MEAN = 0.015
GOLFER_HOLE = 0.0035  # in the golfers' own means there, root mean square
COLUMN_MEAN = 0.15  # keeps W, I and P alike
# ... and over the round.
ROUND_MEAN, ROUND_VARIANCE = 0.005, 0.06  # under each combination of conditions
GOLFER_MEAN = 0.0025
GOLFERS_ADRIFT = (0.06 / GOLFER_MEAN) ** 2  # past this loss the ratings are at fault, and holes are not bent to suit
# Golfers' rounds count under the conditions as they come up, with no letter in effect, and under all alike.
AS_THEY_COME, NO_LETTER, ALL_ALIKE = 0.55, 0.25, 0.2
RATING_STEP = 0.03  # keeps each step of rating worth the same
SPECIAL_CELL = 0.04  # the loss that a letter, mark or test must save to earn its place


@dataclass(frozen=True)
class Target:
    holes: np.ndarray  # distributions by golfer, combination, hole and strokes
    combinations: Sequence[Combination]
    golfer_weights: np.ndarray  # these two each sum to 1
    chances: np.ndarray
    golfer_trust: float = 1.0  # less than 1 where the golfers' own scoring is little known

    @cached_property
    def golfer_means(self) -> np.ndarray:
        return dist.mean(self.holes).sum(axis=2) @ self.chances

    @cached_property
    def views(self) -> np.ndarray:
        """Weights on the combinations, a row for each sum that golfers' rounds are held to.

        Letters add, so one sum for the course and one for each letter stand for all the combinations.
        """
        if self.golfer_trust < 1:
            return self.chances[None]
        letters = sorted({letter for each in self.combinations for letter in each.letters})
        design = np.array([[True, *(letter in each.letters for letter in letters)] for each in self.combinations])
        plain = design.sum(axis=1) == 1
        weights = np.sqrt(AS_THEY_COME * self.chances + NO_LETTER * plain + ALL_ALIKE / len(self.chances))
        return linalg.orth(weights[:, None] * design).T * weights


class HoleLoss:
    """What each of a hole's possible cells adds to the terms. The first `own` terms are the hole's."""

    def __init__(
        self, par: int, cells: list[Cell], wanted: np.ndarray, target: Target, ratings: np.ndarray, tests: Sequence[int]
    ) -> None:
        """`wanted` has the hole's distributions by golfer and combination."""
        self.cells, self._target = cells, target
        arrays = Cells([(cell, par) for cell in cells], target.combinations)
        scores, self._wanted = dist.aligned(outcomes(arrays), np.tensordot(target.golfer_weights, wanted, 1))
        self._field = self._field_terms(scores)  # by test passed or failed, and cell
        self._means = dist.mean(scores[0])  # by cell and combination
        self._fails = (ratings < arrays.asks[:, None]).astype(float)  # by cell and golfer
        asked = arrays.asks[:, None] == np.array(tests)
        self._steps = (asked - asked.sum(axis=1, keepdims=True) / max(len(tests), 1)) / RATING_STEP
        self.costs = SPECIAL_CELL * np.array([bool(cell.test or cell.letters or cell.mark) for cell in cells])
        self.own = len(COLUMNS) + len(ratings) + self._field.shape[-1] - 2 * len(target.chances)
        self.aim = self.terms(wanted)

    def _field_terms(self, scores: np.ndarray) -> np.ndarray:
        chances, wanted, each = self._target.chances, self._wanted, len(self._target.chances) ** 0.5
        scores = dist.widened(scores, wanted.shape[-1])
        means = dist.mean(scores)
        squares = (scores * (dist.strokes(scores) - dist.mean(wanted)[:, None]) ** 2).sum(axis=-1)
        terms = (
            chances @ scores / (SHARE * np.sqrt(np.clip(chances @ wanted / 0.2, 0, 1) + 0.004)),
            (means @ chances)[..., None] / MEAN,
            means / (CONDITION_MEAN * each),
            means / (ROUND_MEAN * each),
            squares / (ROUND_VARIANCE * each),
        )
        return np.concatenate(terms, axis=-1)

    def _joined(
        self, columns: np.ndarray, field: np.ndarray, steps: np.ndarray, means: np.ndarray, viewed: np.ndarray
    ) -> np.ndarray:
        """`means` are by golfer, and `viewed` by view and golfer."""
        target, weights = self._target, self._target.golfer_weights

        def from_field(values: np.ndarray, miss: float) -> np.ndarray:
            return (values - (values @ weights)[..., None]) * (np.sqrt(weights) * target.golfer_trust / miss)

        rounds = from_field(viewed, GOLFER_MEAN).reshape(*means.shape[:-1], len(target.views) * len(weights))
        return np.concatenate([columns, from_field(means, GOLFER_HOLE), field, steps, rounds], axis=-1)

    def terms(self, scores: np.ndarray) -> np.ndarray:
        """The terms of a whole hole, from its distributions by golfer and combination."""
        field = self._field_terms(np.tensordot(self._target.golfer_weights, scores, 1))
        means, steps = dist.mean(scores), np.zeros(self._steps.shape[1])
        return self._joined(
            np.zeros(len(COLUMNS)), field, steps, means @ self._target.chances, self._target.views @ means.T
        )

    def effects(self, column: int, reach: np.ndarray, cells: np.ndarray) -> np.ndarray:
        """A row of terms for each cell, where each golfer reaches it with the chance in that row of `reach`."""
        weights, failing = self._target.golfer_weights, reach * self._fails[cells]
        reached, failed = (reach @ weights)[:, None], (failing @ weights)[:, None]
        means, views = reach * (self._means[cells] @ self._target.chances)[:, None] + failing, self._target.views
        viewed = (
            reach[:, None] * (self._means[cells] @ views.T)[..., None] + failing[:, None] * views.sum(axis=1)[:, None]
        )
        over = (means @ weights)[:, None] - reached * (dist.mean(self._wanted) @ self._target.chances)
        columns = over * (np.arange(len(COLUMNS)) == column) * (len(COLUMNS) / COLUMN_MEAN)
        field = (reached - failed) * self._field[0, cells] + failed * self._field[1, cells]
        return self._joined(columns, field, reached * self._steps[cells], means, viewed)
