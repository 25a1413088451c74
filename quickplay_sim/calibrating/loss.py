"""How far hole cards are from a target.

A term is one measure of the cards, divided by the miss in it that costs one unit of loss. Every term is linear in
the cells: it is a sum, over the bands of readings, of what each band's cell adds to it. With r = term - target,

    loss = sum over holes of |r of the hole's own terms|²  +  |sum over holes of r of the shared terms|²  +  costs

so holes may trade misses in the shared terms, which describe the whole round, and never in their own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.calibrating.target import Target
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes

# The miss that costs one unit of loss, in the order of the terms. A hole's own:
COLUMN_MEAN = 0.15  # keeps W, I and P alike
GOLFER_HOLE = 0.0035  # in the golfers' gaps from the field there, root mean square
SHARE = 0.012  # of each score that has COMMON_SHARE or more; less for rarer ones
MEAN = 0.006
CONDITION_MEAN = 0.015  # root mean square over the combinations, as are the next two
# And the round's:
ROUND_MEAN = 0.005
ROUND_VARIANCE = 0.06
RARE_SCORES = np.array([0.003, 0.002, 0.00005])  # in a round's triples or worse, quadruples or worse, and albatrosses
RATING_STEP = 0.03  # keeps each step of rating worth the same
GOLFER_MEAN = 0.0025  # in the golfers' gaps from the field, root mean square

COMMON_SHARE = 0.2
RAREST = 0.004  # keeps the allowance for an impossible score above 0
SPECIAL_CELL = 0.04  # the loss that a letter, mark or test must save to earn its place
PASSED, FAILED = 0, 1
# For a target that cannot show them, from the tour of 2018 to 2026: 0.037% of holes to 0.213%, and about one albatross
# for every 400 eagles on a par 5.
QUADRUPLES_A_TRIPLE, ALBATROSSES_AN_EAGLE = 0.17, 1 / 400


@dataclass(frozen=True)
class SharedTerms:
    """Where each kind lies among the round's terms."""

    field_means_and_variances: slice  # by combination, twice
    rare_scores: slice  # as in RARE_SCORES
    rating_steps: slice  # by rating test
    golfer_rounds: slice  # by contrast and golfer

    @classmethod
    def of(cls, target: Target, tests: Sequence[int]) -> "SharedTerms":
        field = 2 * len(target.chances)
        rare = field + len(RARE_SCORES)
        steps = rare + len(tests)
        golfers = steps + len(target.contrasts) * len(target.golfer_weights)
        return cls(slice(0, field), slice(field, rare), slice(rare, steps), slice(steps, golfers))

    @property
    def count(self) -> int:
        return self.golfer_rounds.stop


class HoleLoss:
    """What each of a hole's possible cells adds to the terms. The hole's own come first, and the shared ones last.

    Attributes
    ----------
    aim : (term,)
        The target's terms.
    costs : (cell,)
    own : int
        How many terms are the hole's own.
    mean_term : int
        The place of its mean.
    """

    def __init__(
        self, par: int, cells: list[Cell], wanted: np.ndarray, target: Target, ratings: np.ndarray, tests: Sequence[int]
    ) -> None:
        """`wanted` has the hole's distributions by golfer, combination and strokes."""
        self.cells, self._target = cells, target
        arrays = Cells([(cell, par) for cell in cells], target.combinations)
        scores, self._wanted = dist.aligned(outcomes(arrays), target.for_field(wanted))
        over_par = dist.strokes(self._wanted) - par
        self._is_rare = np.column_stack([over_par >= 3, over_par >= 4, over_par <= -3])  # by strokes and kind
        self._field = self._field_terms(scores)  # by PASSED or FAILED, cell and term
        self._means = dist.mean(scores[PASSED])  # by cell and combination; failing adds one
        self._fails = (ratings < arrays.asks[:, None]).astype(float)  # by cell and golfer
        asked = arrays.asks[:, None] == np.array(tests)  # by cell and test
        self._steps = (asked - asked.sum(axis=1, keepdims=True) / max(len(tests), 1)) / RATING_STEP
        self.costs = SPECIAL_CELL * np.array([bool(cell.test or cell.letters or cell.mark) for cell in cells])
        self.aim = self.terms(wanted)
        shared = SharedTerms.of(target, tests)
        self.own = len(self.aim) - shared.count
        self.aim[self.own :][shared.rare_scores] = self._rare_scores_wanted(par) / RARE_SCORES
        self.mean_term = self.own - len(target.chances) - 1

    def _rare_scores_wanted(self, par: int) -> np.ndarray:
        shares = self._target.chances @ self._wanted
        triples, quadruples, albatrosses = shares @ self._is_rare
        eagles = shares[: par - 1].sum() if par == 5 else 0.0
        return np.array(
            [triples, quadruples or QUADRUPLES_A_TRIPLE * triples, max(albatrosses, ALBATROSSES_AN_EAGLE * eagles)]
        )

    def _field_terms(self, scores: np.ndarray) -> np.ndarray:
        """From distributions whose last axes are combination and strokes, the terms SHARE to RARE_SCORES."""
        chances, wanted = self._target.chances, self._wanted
        scores = dist.widened(scores, wanted.shape[-1])
        means = dist.mean(scores)
        # About the target's mean, not their own, which keeps the variance linear in the cells.
        squares = (scores * (dist.strokes(scores) - dist.mean(wanted)[:, None]) ** 2).sum(axis=-1)
        share_allowed = SHARE * np.sqrt(np.clip(chances @ wanted / COMMON_SHARE, 0, 1) + RAREST)
        root_count = len(chances) ** 0.5
        terms = (
            chances @ scores / share_allowed,
            (means @ chances)[..., None] / MEAN,
            means / (CONDITION_MEAN * root_count),
            means / (ROUND_MEAN * root_count),
            squares / (ROUND_VARIANCE * root_count),
            chances @ scores @ self._is_rare / RARE_SCORES,
        )
        return np.concatenate(terms, axis=-1)

    def _gaps_from_field(self, values: np.ndarray, miss: float) -> np.ndarray:
        """Terms from values whose last axis is golfer."""
        weights = self._target.golfer_weights
        return (values - (values @ weights)[..., None]) * (np.sqrt(weights) * self._target.golfer_trust / miss)

    def _in_order(
        self, *, columns: np.ndarray, field: np.ndarray, steps: np.ndarray, means: np.ndarray, contrasts: np.ndarray
    ) -> np.ndarray:
        """All the terms along a last axis. `means` end in golfer, and `contrasts` in contrast and golfer."""
        golfer_holes = self._gaps_from_field(means, GOLFER_HOLE)
        golfer_rounds = self._gaps_from_field(contrasts, GOLFER_MEAN)
        *rows, contrast_count, golfer_count = golfer_rounds.shape
        golfer_rounds = golfer_rounds.reshape(*rows, contrast_count * golfer_count)
        return np.concatenate([columns, golfer_holes, field, steps, golfer_rounds], axis=-1)

    def terms(self, scores: np.ndarray) -> np.ndarray:
        """The terms of a whole hole, from its distributions by golfer, combination and strokes."""
        means = dist.mean(scores)
        return self._in_order(
            columns=np.zeros(len(COLUMNS)),
            field=self._field_terms(self._target.for_field(scores)),
            steps=np.zeros(self._steps.shape[1]),
            means=means @ self._target.chances,
            contrasts=self._target.contrasts @ means.T,
        )

    def effects(self, column: int, reach: np.ndarray, cells: np.ndarray) -> np.ndarray:
        """By band and term: what these `cells`, one a band, add. `reach` has each band's chance by band and golfer."""
        chances, contrasts, weights = self._target.chances, self._target.contrasts, self._target.golfer_weights
        failing = reach * self._fails[cells]  # by band and golfer
        reached, failed = (reach @ weights)[:, None], (failing @ weights)[:, None]  # by band, for the field

        means = reach * (self._means[cells] @ chances)[:, None] + failing
        if_passed = reach[:, None] * (self._means[cells] @ contrasts.T)[..., None]  # by band, contrast and golfer
        over_target = (means @ weights)[:, None] - reached * (dist.mean(self._wanted) @ chances)
        this_column = np.arange(len(COLUMNS)) == column
        return self._in_order(
            columns=over_target * this_column * (len(COLUMNS) / COLUMN_MEAN),
            field=(reached - failed) * self._field[PASSED, cells] + failed * self._field[FAILED, cells],
            steps=reached * self._steps[cells],
            means=means,
            contrasts=if_passed + failing[:, None] * contrasts.sum(axis=1)[:, None],
        )
