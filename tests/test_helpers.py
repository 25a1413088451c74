"""The statistical harness fails when it should, and seldom otherwise."""

import numpy as np
import pytest

from tests.helpers import assert_drawn_from, assert_within_error


@pytest.mark.parametrize(
    ("counts", "chances"),
    [
        ([0, 1000], [0.99, 0.01]),
        ([1000, 0], [0.95, 0.05]),
        ([10, 0], [0.1, 0.9]),  # too few trials for chi-squared
        ([500, 490, 10], [0.5, 0.4999, 0.0001]),  # a rare outcome that a pool would hide
        ([999, 1], [1, 0]),
        ([999, 0, 1], [0.5, 0.5]),
        ([1070, 930] * 20, [1] * 40),  # none is far out alone
        ([0, 0], [0.5, 0.5]),
        ([0.5, 0.5], [0.5, 0.5]),  # shares, where counts were meant
        ([np.nan, 5], [0.5, 0.5]),
    ],
)
def test_counts_from_other_chances_fail(counts, chances):
    with pytest.raises(AssertionError):
        assert_drawn_from(counts, chances)


@pytest.mark.parametrize("trials", [5, 1000, 10**7])
def test_counts_from_the_same_chances_pass(trials):
    # 600 comparisons in all, so a sound harness fails one for 6 seeds in 1,000 at most.
    chances = np.array([0.6, 0.3, 0.09, 0.0099, 0.0001, 0])
    for counts in np.random.default_rng(0).multinomial(trials, chances, 200):
        assert_drawn_from(counts, chances)


@pytest.mark.parametrize(
    ("estimate", "error", "truth"), [(1.5, 0.1, 1), (1.001, 0, 1), (np.nan, 1, 1), (1, np.nan, 1), ([], [], [])]
)
def test_an_estimate_outside_its_error_fails(estimate, error, truth):
    with pytest.raises(AssertionError):
        assert_within_error(estimate, error, truth)
