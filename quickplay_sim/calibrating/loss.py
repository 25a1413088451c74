"""How far hole cards are from a target.

A term is one measure of the cards, divided by the miss in it that costs one unit of loss. Every term is linear in
the cells: it is a sum, over the bands of readings, of what each band's cell adds to it. With r = term - target,

    loss = sum over holes of |r of the hole's own terms|²  +  |sum over holes of r of the round's terms|²  +  costs

so holes may trade misses in the round's terms, and never in their own.
"""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes

# These are the misses that cost one unit of loss, in the order of the terms. A hole's own terms come first.
COLUMN_MEAN = 0.15  # keeps W, I and P alike
GOLFER_HOLE = 0.0035  # in the golfers' gaps from the field on the hole, root mean square
SHARE = 0.012  # of each score that has COMMON_SHARE or more; less for rarer ones
HOLE_MEAN = 0.006
CONDITION_MEAN = 0.015  # root mean square over the combinations, as are the next two
# The round's terms follow.
ROUND_MEAN = 0.005
ROUND_VARIANCE = 0.06
RARE_SCORES = np.array([0.003, 0.002, 0.00005])  # in a round's triples or worse, quadruples or worse, and albatrosses
RATING_STEP = 0.03  # keeps each step of rating worth the same
GOLFER_MEAN = 0.0025  # in the golfers' gaps from the field, root mean square

COMMON_SHARE = 0.2
RAREST = 0.004  # keeps the allowance for an impossible score above 0
SPECIAL_CELL = 0.04  # the loss that a letter, mark or test must save to earn its place
# A target that cannot show these takes them from the tour of 2018 to 2026.
QUADRUPLES_A_TRIPLE = 0.17  # 0.037% of holes to 0.213%
ALBATROSSES_AN_EAGLE = 1 / 400  # on a par 5


class RoundTerms:
    """This counts the round's terms, and locates the kinds whose weights the search changes."""

    def __init__(self, target: Target, tests: Sequence[int]) -> None:
        first_rare = 2 * len(target.chances)  # a mean and a variance for each combination come first
        first_golfer = first_rare + len(RARE_SCORES) + len(tests)
        self.count = first_golfer + len(target.contrasts) * len(target.golfer_weights)
        self.means = slice(len(target.chances))
        self.rare_scores = slice(first_rare, first_rare + len(RARE_SCORES))
        self.golfers = slice(first_golfer, self.count)  # by contrast, then golfer


class HoleLoss:
    """This prices the cells that the hole at one `place` on the course may use.

    Attributes
    ----------
    aim : (term,)
        The target's terms.
    costs : (cell,)
        The cost of each band that holds the cell.
    own_count, mean_term : int
        How many terms are the hole's own, and the index of its mean among them.
    """

    def __init__(self, problem: Problem, place: int, cells: list[Cell], tests: Sequence[int]) -> None:
        self.cells = cells
        self._target = target = problem.target
        par = problem.course.holes[place].par
        wanted = target.holes[:, :, place]  # (golfer, combination, strokes)
        arrays = Cells([(cell, par) for cell in cells], target.combinations)
        # The axes of `scores` are whether the rating test is failed, then cell, combination and strokes.
        scores, self._field_wanted = dist.aligned(outcomes(arrays), target.for_field(wanted))
        over_par = dist.strokes(scores) - par
        self._is_rare = np.column_stack([over_par >= 3, over_par >= 4, over_par <= -3])  # (strokes, kind)
        self._if_passed, self._if_failed = self._field_terms(scores)  # each (cell, term)
        self._means = dist.mean(scores[0])  # (cell, combination); a failed test adds one
        self._fails = (problem.golfers.ratings < arrays.asks[:, None]).astype(float)  # (cell, golfer)
        asked = arrays.asks[:, None] == np.array(tests)  # (cell, test)
        self._steps = (asked - asked.sum(axis=1, keepdims=True) / max(len(tests), 1)) / RATING_STEP
        self.costs = np.array([0.0 if cell == Cell(cell.number) else SPECIAL_CELL for cell in cells])

        means = dist.mean(wanted)
        self.aim = self._all_terms(
            columns=np.zeros(len(COLUMNS)),
            means=means @ target.chances,
            field=self._field_terms(self._field_wanted),
            steps=np.zeros(len(tests)),
            contrasts=target.contrasts @ means.T,
        )
        round_terms = RoundTerms(target, tests)
        self.own_count = len(self.aim) - round_terms.count
        self.mean_term = self.own_count - len(target.chances) - 1
        self.aim[self.own_count :][round_terms.rare_scores] = self._rare_scores_wanted(par) / RARE_SCORES

    def _rare_scores_wanted(self, par: int) -> np.ndarray:
        shares = self._target.chances @ self._field_wanted
        triples, quadruples, albatrosses = shares @ self._is_rare
        if par == 5:
            albatrosses = max(albatrosses, ALBATROSSES_AN_EAGLE * shares[: par - 1].sum())
        return np.array([triples, quadruples or QUADRUPLES_A_TRIPLE * triples, max(albatrosses, 0)])

    def _field_terms(self, scores: np.ndarray) -> np.ndarray:
        """Return the terms SHARE to RARE_SCORES, from distributions of shape (..., combination, strokes)."""
        chances = self._target.chances
        means = dist.mean(scores)
        # Squares are taken about the target's mean, which keeps the variance linear in the cells.
        squares = (scores * (dist.strokes(scores) - dist.mean(self._field_wanted)[:, None]) ** 2).sum(axis=-1)
        share_allowed = SHARE * np.sqrt(np.clip(chances @ self._field_wanted / COMMON_SHARE, 0, 1) + RAREST)
        root_count = len(chances) ** 0.5
        terms = (
            chances @ scores / share_allowed,
            (means @ chances)[..., None] / HOLE_MEAN,
            means / (CONDITION_MEAN * root_count),
            means / (ROUND_MEAN * root_count),
            squares / (ROUND_VARIANCE * root_count),
            chances @ scores @ self._is_rare / RARE_SCORES,
        )
        return np.concatenate(terms, axis=-1)

    def _gap_terms(self, values: np.ndarray, unit_miss: float) -> np.ndarray:
        """Return terms for the golfers' gaps from the field, from values of shape (..., golfer)."""
        weights = self._target.golfer_weights
        return (values - (values @ weights)[..., None]) * (np.sqrt(weights) * self._target.golfer_trust / unit_miss)

    def _all_terms(
        self, *, columns: np.ndarray, means: np.ndarray, field: np.ndarray, steps: np.ndarray, contrasts: np.ndarray
    ) -> np.ndarray:
        """Join the terms along a last axis. `means` is (..., golfer), and `contrasts` is (..., contrast, golfer)."""
        *leading, contrast_count, golfer_count = contrasts.shape
        golfer_rounds = self._gap_terms(contrasts, GOLFER_MEAN).reshape(*leading, contrast_count * golfer_count)
        return np.concatenate([columns, self._gap_terms(means, GOLFER_HOLE), field, steps, golfer_rounds], axis=-1)

    def effects(self, column: int, reach: np.ndarray, cells: np.ndarray) -> np.ndarray:
        """Return what each band's cell adds, by band and term. `reach` is (band, golfer), and `cells` is (band,)."""
        target = self._target
        failing = reach * self._fails[cells]  # (band, golfer)
        field_reach = (reach @ target.golfer_weights)[:, None]
        field_failing = (failing @ target.golfer_weights)[:, None]
        means = reach * (self._means[cells] @ target.chances)[:, None] + failing  # (band, golfer)
        wanted_mean = dist.mean(self._field_wanted) @ target.chances
        over_target = (means @ target.golfer_weights)[:, None] - field_reach * wanted_mean
        columns = np.zeros((len(cells), len(COLUMNS)))
        columns[:, column] = over_target[:, 0] * (len(COLUMNS) / COLUMN_MEAN)
        if_passed = reach[:, None] * (self._means[cells] @ target.contrasts.T)[..., None]  # (band, contrast, golfer)
        return self._all_terms(
            columns=columns,
            means=means,
            field=(field_reach - field_failing) * self._if_passed[cells] + field_failing * self._if_failed[cells],
            steps=field_reach * self._steps[cells],
            contrasts=if_passed + failing[:, None] * target.contrasts.sum(axis=1)[:, None],
        )
