"""Dice are fair, and those that saved games replay from never change."""

import itertools
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.sampling.dice import RandomDice, draw, picked, shuffled, stream, streams
from tests.helpers import assert_drawn_from


def test_the_dice_of_saved_games_never_change():
    assert stream(7).random_raw() == 3129850782037559618
    assert stream(7, "Zoë O'Neil", 3).random_raw(2).tolist() == [6964250852583055404, 7291248371118457280]
    dice = RandomDice(7, "Tom Kim", "round", 2)
    assert [dice.throw(count, "") for count in (1, 2, 3, 3)] == [(5,), (4, 2), (4, 4, 1), (4, 4, 2)]
    assert shuffled(stream(7, "deal", 1), range(12)) == [6, 11, 3, 5, 4, 10, 0, 7, 1, 2, 8, 9]


def test_words_left_over_are_drawn_again_not_folded_in():
    last = 2**32 // 216 * 216 - 1
    words = iter([np.array([last, last + 1], np.uint32), np.array([0, 0], np.uint32)])
    bits = SimpleNamespace(random_raw=lambda _: next(words).view(np.uint64))
    assert draw(bits, 216, 2).tolist() == [215, 0]


def test_dice_thrown_one_at_a_time_are_the_ones_drawn_in_bulk():
    def bits():
        words = stream(1).random_raw(400)
        words[::7] = 2**64 - 1  # both halves are left over
        each = iter(words.tolist())
        return SimpleNamespace(random_raw=lambda count: np.fromiter(each, np.uint64, count))

    dice = RandomDice(1)
    dice.bits = bits()
    same = bits()
    counts = [1, 2, 3] * 30
    assert [dice.throw(count, "") for count in counts] == [tuple(draw(same, 6, count) + 1) for count in counts]


@pytest.mark.parametrize("seed", [0, 1, 2**32, 2**128 - 1, 2**128, 10**80])
@pytest.mark.parametrize("key", [(), (3,), ("Playoff", 0, "week")])
def test_streams_drawn_together_are_those_drawn_alone(seed, key):
    names = ["Ann", "Ludvig Åberg", "J.T. Poston"]
    together = np.column_stack(list(itertools.islice(streams(seed, names, *key), 100)))
    assert together.tolist() == [stream(seed, name, *key).random_raw(100).tolist() for name in names]


def test_draws_are_uniform():
    assert_drawn_from(np.bincount(draw(stream(1), 108**2, 3_000_001)), np.ones(108**2))


def test_picking_from_a_heap_is_hypergeometric():
    bits = stream(3)
    picks = np.array([picked(bits, [30, 5, 65], 20) for _ in range(3000)])
    assert (picks.sum(axis=1) == 20).all()
    for found, size in zip(picks.T, (30, 5, 65)):
        assert_drawn_from(np.bincount(found), stats.hypergeom.pmf(range(21), 100, size, 20))


def test_no_dice_come_from_a_generator():
    """numpy may change what a Generator's methods return, and keeps only the raw bits the same."""
    sources = list(Path(qp.__file__).parent.rglob("*.py"))
    assert len(sources) > 100
    uses = re.compile(r"default_rng|random\.(Generator|RandomState)|random_state|^import random", re.M)
    assert [path.name for path in sources if uses.search(path.read_text(encoding="utf-8"))] == []
