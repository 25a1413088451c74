"""Intervals and tests for scores that are far from normal."""

import numpy as np
import pytest

from quickplay_sim.checking.intervals import StandardError, exact_tails, mixture_half_width


def test_one_throw_of_a_lopsided_table_is_covered():
    """A normal curve would give 0.61, and leave out the one day in six that matters."""
    assert mixture_half_width(np.array([0.0, 1.0]), np.array([5, 1]) / 6, 1e-6) == pytest.approx(5 / 6, abs=0.001)


def test_the_exact_test_shares_its_level_among_holes_and_tails():
    """Two holes have four tails, so each tail is held to 0.0025, which lies between 1 / 512 and 10 / 512."""
    coins = np.full((2, 9, 2), 0.5)

    def cleared(totals, courses=1):
        errors = StandardError(np.ones(2), exact_tails=exact_tails(coins, np.array(totals)))
        return np.isinf(errors.thresholds_among(courses)).tolist()

    assert cleared([0, 1]) == [False, True]
    assert cleared([8, 9]) == [True, False]
    assert cleared([0, 9], courses=2) == [True, True]
