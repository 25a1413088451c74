"""The byte-a-throw dice are exact, and their three readings agree."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickplay_sim.sampling.byte_dice import PLANES_FROM, ByteDice
from quickplay_sim.sampling.dice import stream
from tests.helpers import assert_drawn_from

DRAW = "quickplay_sim.sampling.byte_dice.draw"
THROWS = 108 * 216
LONE = np.array([[0, 0, 3, 645, THROWS - 648, 0], [0, 0, 0, 0, THROWS, 0], [1, 0, 0, THROWS - 2, 0, 1]])


@st.composite
def ways(draw):
    """Draw rows with values that are common, rare or impossible."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    evenness = np.full(draw(st.integers(1, 33)), draw(st.sampled_from([0.05, 1])))
    chances = rng.dirichlet(evenness, draw(st.integers(1, 6)))
    return rng.multinomial(draw(st.sampled_from([36, THROWS])), chances)


def giving(*arrays):
    """Return random bits that are these arrays of bytes, in turn."""
    left = iter(arrays)
    return SimpleNamespace(random_raw=lambda _: next(left).copy().ravel().view("<u8"))


def every_ticket(listing, rows):
    """Return the values of every byte with every finer draw, by row."""
    finer = listing._finer
    thrown = np.tile(np.arange(256, dtype=np.uint8), (rows, 1))
    bits = SimpleNamespace(random_raw=lambda _: thrown.copy().ravel().view("<u8"))
    values = []
    for second in range(finer):
        with mock.patch(DRAW, lambda *asked, n=second: np.full(asked[2], n)):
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


@given(ways(), st.sampled_from([1, 15, 16, 2041, PLANES_FROM - 1]))
@settings(max_examples=40)
def test_values_counts_and_totals_are_of_the_same_throws(rows, count):
    listing = ByteDice(rows)
    values = listing.values(stream(1), count)
    counts, totals = listing.tally(stream(1), count)
    assert counts.tolist() == [np.bincount(row, minlength=rows.shape[1]).tolist() for row in values]
    assert listing.counts(stream(1), count).tolist() == counts.tolist()
    assert totals.tolist() == np.bincount(values.sum(axis=0, dtype=int)).tolist()


@given(ways(), st.sampled_from([0, 1, 63]))
@settings(max_examples=20)
def test_bit_planes_are_tallied_as_their_bytes_are(rows, more):
    listing = ByteDice(rows)
    count = PLANES_FROM + more
    thrown = np.random.default_rng(more).integers(0, 256, (len(rows), PLANES_FROM + 64 * (more > 0)), np.uint8)
    planes = [np.packbits([row >> bit & 1 for bit in range(8)], axis=1, bitorder="little") for row in thrown]
    listing._tickets[:] = 0  # the two draw their tickets in different ways
    with mock.patch(DRAW, lambda *asked: np.zeros(asked[2], int)):
        values = listing.values(giving(thrown), thrown.shape[1])[:, :count]
        counts, totals = listing.tally(giving(*planes), count)
    assert counts.tolist() == [np.bincount(row, minlength=rows.shape[1]).tolist() for row in values]
    assert totals.tolist() == np.bincount(values.sum(axis=0, dtype=int)).tolist()


@pytest.mark.parametrize("row", range(3))
def test_bit_planes_draw_every_ticket_of_a_row_equally_often(row):
    listing = ByteDice(np.array([[90] * rare + [0] * (4 - rare) + [THROWS - 90 * rare] for rare in (2, 3, 4)]))
    opened = listing._open.item(row)
    with mock.patch(DRAW, lambda *asked: np.arange(asked[1])):
        tickets = listing._any_tickets(None, np.full(12 * 729, row))
    assert np.bincount(tickets).tolist() == [12 // opened] * (opened * 729)


@pytest.mark.parametrize("count", [1000, PLANES_FROM])
def test_totals_may_outgrow_a_byte(count):
    counts, totals = ByteDice(np.tile([1] * 9 + [27], (40, 1))).tally(stream(3), count)
    assert totals.sum() == count
    assert totals @ np.arange(len(totals)) == counts.sum(axis=0) @ np.arange(10)


def test_rows_with_many_open_bytes_are_settled_fairly():
    rows = np.array([[90] * rare + [0] * (23 - rare) + [THROWS - 90 * rare] for rare in (11, 13, 17, 19, 23)])
    counts, _ = ByteDice(rows).tally(stream(4), PLANES_FROM)
    for found, ways in zip(counts, rows):
        assert_drawn_from(found, ways)


@pytest.mark.parametrize("count", [50_000, 2_000_000])
def test_rows_are_thrown_apart(count):
    rows = np.array([[7, 29, 0], [1, 18, 17]])
    first, second = ByteDice(rows).values(stream(2), count)
    assert_drawn_from(np.bincount(3 * first + second), np.outer(*rows).ravel())
