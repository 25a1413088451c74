"""Confidence intervals, and tests of whether a difference is beyond chance. docs/methods/checking.md has the equations.

Distributions come from `scipy.special`, because importing `scipy.stats` takes longer than a check does. `ndtr` and
`ndtri` are the normal distribution function and its inverse, and `stdtrit` is the inverse for Student's t.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from quickplay_sim.domain import distribution as dist

LEVEL = 0.90
Z = float(special.ndtri((1 + LEVEL) / 2))
FLAG_LEVEL = 0.01  # the chance of flagging any hole of true cards, and likewise any golfer or any conditions
EXACT_UP_TO = 200  # rounds; beyond this, the tails of a hole's mean are near enough to normal
NORMAL_DF = 1e9  # degrees of freedom at which Student's t is the normal distribution


class StandardError(NamedTuple):
    """A standard error comes with its degrees of freedom. Each may be an array."""

    se: np.ndarray
    df: np.ndarray | float = NORMAL_DF
    exact_tails: np.ndarray | float = 0.0  # a large one clears its difference, however large that is

    @property
    def half_widths(self) -> np.ndarray:
        return special.stdtrit(self.df, (1 + LEVEL) / 2) * self.se

    @property
    def thresholds(self) -> np.ndarray:
        return self.thresholds_among(1)

    def thresholds_among(self, courses: int) -> np.ndarray:
        """Return the differences that are beyond chance, by two-sided tests with Bonferroni's correction."""
        tail = FLAG_LEVEL / (2 * len(self.se) * courses)
        return np.where(self.exact_tails > tail, np.inf, special.stdtrit(self.df, 1 - tail) * self.se)


def exact_tails(expected: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Return the exact chance of each hole's total or one beyond it, on the side where that is less.

    `expected` has the cards' distribution for every score in the totals, by hole, round and strokes.
    """
    sums = dist.summed(expected, dist.NEGLIGIBLE)
    lower_tail = (sums * (dist.strokes(sums) <= totals[:, None])).sum(axis=1)
    upper_tail = (sums * (dist.strokes(sums) >= totals[:, None])).sum(axis=1)
    return np.minimum(lower_tail, upper_tail)


def mixture_half_width(means: np.ndarray, chances: np.ndarray, variance: float) -> float:
    """Return the half-width about the mean that holds LEVEL of a mixture of normals, which all have this variance.

    A single day's scores are such a mixture: they share one throw of the conditions table, which is far from normal.
    """
    from scipy.optimize import brentq  # slow to import

    centred = means - chances @ means
    sd = np.sqrt(max(variance, 1e-12))

    def shortfall(half: float) -> float:
        return LEVEL - chances @ (special.ndtr((half - centred) / sd) - special.ndtr((-half - centred) / sd))

    return brentq(shortfall, 0, np.abs(centred).max() + 4 * sd)
