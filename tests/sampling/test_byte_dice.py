"""The byte-a-throw dice are exact, and their three readings agree."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickplay_sim.sampling.byte_dice import ByteDice
from quickplay_sim.sampling.dice import stream
from tests.helpers import assert_drawn_from

THROWS = 108 * 216
LONE = np.array([[0, 0, 3, 645, THROWS - 648, 0], [0, 0, 0, 0, THROWS, 0], [1, 0, 0, THROWS - 2, 0, 1]])


@st.composite
def ways(draw):
    """Draw rows with values that are common, rare or impossible."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    evenness = np.full(draw(st.integers(1, 33)), draw(st.sampled_from([0.05, 1])))
    chances = rng.dirichlet(evenness, draw(st.integers(1, 6)))
    return rng.multinomial(draw(st.sampled_from([36, THROWS])), chances)


def every_ticket(listing, rows):
    """Return the values of every byte with every finer draw, by row."""
    finer = listing._finer
    thrown = np.tile(np.arange(256, dtype=np.uint8), (rows, 1))
    bits = SimpleNamespace(random_raw=lambda _: thrown.copy().ravel().view("<u8"))
    values = []
    for second in range(finer):
        with mock.patch("quickplay_sim.sampling.byte_dice.draw", lambda *asked, n=second: np.full(asked[2], n)):
            values.append(listing.values(bits, 256))
    return np.hstack(values)


def assert_exact(rows):
    values = every_ticket(ByteDice(rows), len(rows))
    counts = np.array([np.bincount(row, minlength=rows.shape[1]) for row in values])
    assert (counts * rows[0].sum() == rows * values.shape[1]).all()


def test_one_throw_in_23328_has_exactly_its_share():
    assert_exact(LONE)


@given(ways())
@settings(max_examples=12)
def test_every_value_has_exactly_its_share(rows):
    assert_exact(rows)


@given(ways(), st.sampled_from([1, 15, 16, 2041, 300_001]))
@settings(max_examples=40)
def test_values_counts_and_totals_are_of_the_same_throws(rows, count):
    listing = ByteDice(rows)
    values = listing.values(stream(1), count)
    counts, totals = listing.tally(stream(1), count)
    assert counts.tolist() == [np.bincount(row, minlength=rows.shape[1]).tolist() for row in values]
    assert listing.counts(stream(1), count).tolist() == counts.tolist()
    assert totals.tolist() == np.bincount(values.sum(axis=0, dtype=int)).tolist()


@pytest.mark.parametrize("count", [50_000, 2_000_000])
def test_rows_are_thrown_apart(count):
    rows = np.array([[7, 29, 0], [1, 18, 17]])
    first, second = ByteDice(rows).values(stream(2), count)
    assert_drawn_from(np.bincount(3 * first + second), np.outer(*rows).ravel())
