"""Alias tables draw each row's own distribution."""

import numpy as np
import pytest

from quickplay_sim.sampling.alias import AliasTables, ByteTables
from quickplay_sim.sampling.dice import stream
from tests.helpers import assert_drawn_from


def test_alias_tables_draw_each_rows_distribution():
    chances = np.array([[0, 0, 1, 0, 0, 0], [0.001, 0.5, 0, 0.2, 0.099, 0.2], [0, 0, 0, 0, 0.25, 0.75]])
    drawn = AliasTables(chances).draw(stream(1), np.tile(np.arange(3, dtype=np.uint32), (300_001, 1)))
    for values, row in zip(drawn.T, chances):
        assert_drawn_from(np.bincount(values), row)


def test_alias_tables_give_each_value_its_share_of_the_words():
    chances = np.vstack([np.random.default_rng(1).dirichlet(np.full(16, 0.3), 200), np.full(16, 1 / 16), np.eye(16)])
    tables = AliasTables(chances)
    shares = np.zeros((len(chances), 32))
    kept = tables.thresholds / 2**32
    rows = np.arange(len(chances)).repeat(16)
    np.add.at(shares, (rows, tables.values[1::2]), kept)
    np.add.at(shares, (rows, tables.values[::2]), 1 / 16 - kept)
    assert shares[:, :16] == pytest.approx(chances, abs=8 / 2**32)  # half a word for each of 16 values


def test_byte_tables_draw_each_rows_distribution():
    """Some rows leave no byte open, and some have values that own none."""
    chances = np.array([[0, 0, 1, 0, 0, 0], [0.001, 0.5, 0.002, 0.198, 0.296, 0.003], [0, 0, 0, 0, 0.25, 0.75]])
    tables = ByteTables(chances)
    for values, row in zip(tables.draw(stream(1), 300_001), chances):
        assert_drawn_from(np.bincount(values), row)
    assert tables.draw(stream(1), 0).shape == (3, 0)
