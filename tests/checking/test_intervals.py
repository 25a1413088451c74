"""Intervals and tests for scores that are far from normal."""

import numpy as np
import pytest

from quickplay_sim.checking.intervals import mixture_half_width, passes_exact_test


def test_one_throw_of_a_lopsided_table_is_covered():
    """A normal curve would give 0.61, and leave out the one day in six that matters."""
    assert mixture_half_width(np.array([0.0, 1.0]), np.array([5, 1]) / 6, 1e-6) == pytest.approx(5 / 6, abs=0.001)


def test_the_exact_test_shares_its_level_among_holes_and_tails():
    """Two holes have four tails, so each tail is held to 0.0025, which lies between 1 / 512 and 10 / 512."""
    coins = np.full((2, 9, 2), 0.5)
    assert passes_exact_test(coins, np.array([0, 1])).tolist() == [False, True]
    assert passes_exact_test(coins, np.array([8, 9])).tolist() == [True, False]
