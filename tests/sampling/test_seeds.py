"""A seed gives these dice on every numpy 2 release. The figures are counts, so no float's rounding enters."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pytest

import quickplay_sim as qp

CARDS = {"course": "example", "golfers": "example", "seed": 1}


def counts(shares, trials):
    return np.rint(np.nan_to_num(np.asarray(shares, float)) * trials)


RUNS = {
    "score": lambda: counts(qp.score(**CARDS, rounds=1000).hole_distributions, 1000),
    "long score": lambda: counts(qp.score(**CARDS, golfer="Tiger Woods", rounds=3e6).distribution, 3e6),
    "precision": lambda: qp.score(**CARDS, precision=0.02).about["rounds"],
    "sample": lambda: qp.sample(**CARDS, rounds=40_000).strokes,
    "shots sample": lambda: qp.sample(**CARDS, game="shots", rounds=500).strokes,
    "odds": lambda: counts(qp.tournament_odds(**CARDS, events=5000).winning_score["chance"], 5000),
    "bet": lambda: counts(qp.bet(6, deals=50_000, seed=1).distribution, 50_000),
    "evening": lambda: counts(qp.evening(6, 3, evenings=5000, seed=1).players["ahead"], 5000),
}
DIGESTS = {
    "score": "5637ad2e608a",
    "long score": "4c463c7bb6e9",
    "precision": "eef76723ef7c",
    "sample": "ae25de952259",
    "shots sample": "f6a776e1beaf",
    "odds": "2227f59b2943",
    "bet": "62985929b0de",
    "evening": "eb1d59c13e4b",
}


def digest(name):
    return hashlib.sha256(np.asarray(RUNS[name]()).astype("<i8").tobytes()).hexdigest()[:12]


@pytest.mark.parametrize("name", RUNS)
def test_a_seed_gives_the_same_dice(name):
    assert digest(name) == DIGESTS[name]


def test_no_dice_come_from_a_generator():
    """numpy may change what a Generator's methods return, and keeps only the raw bits the same."""
    sources = list(Path(qp.__file__).parent.rglob("*.py"))
    assert len(sources) > 100
    uses = re.compile(r"default_rng|random\.(Generator|RandomState)|random_state|^import random", re.M)
    assert [path.name for path in sources if uses.search(path.read_text(encoding="utf-8"))] == []
