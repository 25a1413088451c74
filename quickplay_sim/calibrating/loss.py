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
GOLFER_HOLE = 0.0035  # in the golfers' gaps from the field on the hole, root mean square
COLUMN_MEAN = 0.15  # keeps W, I and P alike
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
NO_CELL = -1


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
    fails : (cell, golfer)
    sums : (cell, sum)
        Its mean score in the hole's sum over the conditions, and then in each contrast. A failed test adds
        `sums_for_failing` to the first two.
    if_passed, for_failing : (cell, term)
        Its terms for the field, after its mean over the target's; and what a failed test adds to them.
    own_count, mean_term : int
        How many terms are the hole's own, and the index of its mean among them.
    """

    def __init__(self, problem: Problem, place: int, cells: list[Cell], tests: Sequence[int]) -> None:
        self.cells = cells
        self.target = target = problem.target
        par = problem.course.holes[place].par
        wanted = target.holes[:, :, place]  # (golfer, combination, strokes)
        arrays = Cells([(cell, par) for cell in cells], target.combinations)
        # The axes of `scores` are whether the rating test is failed, then cell, combination and strokes.
        scores, self._field_wanted = dist.aligned(outcomes(arrays), target.for_field(wanted))
        over_par = dist.strokes(scores) - par
        self._is_rare = np.column_stack([over_par >= 3, over_par >= 4, over_par <= -3])  # (strokes, kind)
        self.costs = np.array([0.0 if cell == Cell(cell.number) else SPECIAL_CELL for cell in cells])
        asked = arrays.asks[:, None] == np.array(tests)  # (cell, test)
        steps = (asked - asked.sum(axis=1, keepdims=True) / max(len(tests), 1)) / RATING_STEP
        if_passed, if_failed = self._field_terms(scores)  # each (cell, term)
        means = dist.mean(scores[0])  # (cell, combination); a failed test adds one
        over_target = (means - dist.mean(self._field_wanted)) @ target.chances
        sums = np.vstack([target.chances / GOLFER_HOLE, target.contrasts / GOLFER_MEAN])  # (sum, combination)

        # Each of these tables has a last row of zeros for NO_CELL.
        self.fails = _with_zeros(problem.golfers.ratings < arrays.asks[:, None]).astype(np.int8)
        self.sums = _with_zeros(means @ sums.T)
        self.if_passed = _with_zeros(np.column_stack([over_target, if_passed, steps]))
        self.for_failing = _with_zeros(np.column_stack([np.ones(len(cells)), if_failed - if_passed, 0 * steps]))
        self.sums_for_failing = sums[:2].sum(axis=1)

        gaps = self.gaps(sums @ dist.mean(wanted).T)
        field = self._field_terms(self._field_wanted)
        self.aim = np.concatenate([gaps[0], np.zeros(len(COLUMNS)), field, np.zeros(len(tests)), *gaps[1:]])
        round_terms = RoundTerms(target, tests)
        self.own_count = len(self.aim) - round_terms.count
        self.mean_term = self.own_count - len(target.chances) - 1
        self.aim[self.own_count :][round_terms.rare_scores] = self._rare_scores_wanted(par) / RARE_SCORES

    def _rare_scores_wanted(self, par: int) -> np.ndarray:
        shares = self.target.chances @ self._field_wanted
        triples, quadruples, albatrosses = shares @ self._is_rare
        if par == 5:
            albatrosses = max(albatrosses, ALBATROSSES_AN_EAGLE * shares[: par - 1].sum())
        return np.array([triples, quadruples or QUADRUPLES_A_TRIPLE * triples, max(albatrosses, 0)])

    def _field_terms(self, scores: np.ndarray) -> np.ndarray:
        """Return the terms SHARE to RARE_SCORES, from distributions of shape (..., combination, strokes)."""
        chances = self.target.chances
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

    def gaps(self, values: np.ndarray) -> np.ndarray:
        """Return the golfers' weighted gaps from the field, from values of shape (..., golfer)."""
        weights = self.target.golfer_weights
        gaps = values - (values @ weights)[..., None]
        gaps *= np.sqrt(weights) * self.target.golfer_trust
        return gaps


def _with_zeros(table: np.ndarray) -> np.ndarray:
    return np.vstack([table, np.zeros(table.shape[1])])
