"""Printed scorecards give each round its golfer, number and conditions."""

import pytest
from layout_writers import save

from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import grid, written

pytestmark = pytest.mark.usefixtures("scratch")
HOLES = "Hole,1,2,3\nPar,4,4,4\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Ann Archer\n{HOLES}R1,4,4,4\nR2,4,4,5\n\nBob Baker\n{HOLES}R1,5,5,5\n+/-,1,1,1\n",
        f"Ann Archer,Round 1\n{HOLES}Score,4,4,4\nAnn Archer,Round 2\n{HOLES}Score,4,4,5\n"
        f"Player: Bob Baker\n{HOLES}Score,5,5,5\n",
        "Player,Round,1 (Par 4),2 (Par 4),3 (Par 4)\nAnn Archer,1,4,4,4\nAnn Archer,2,4,4,5\nBob Baker,1,5,5,5\n",
        "Player,Round,1.0,2.0,3.0\nAnn Archer,1,4,4,4\nAnn Archer,2,4,4,5\nBob Baker,1,5,5,5\nBest Ball,1,4,4,4\n",
    ],
)
def test_whose_rounds_they_are(text):
    assert [(card.golfer, card.round, sum(card.strokes)) for card in load_recorded(written(text)).cards] == [
        ("Ann Archer", 1, 12),
        ("Ann Archer", 2, 13),
        ("Bob Baker", 1, 15),
    ]


def test_sheets_named_for_days_are_rounds_in_order(tmp_path):
    path = save({day: grid(f"{HOLES}Ann,4,4,{last}") for day, last in (("Saturday", 3), ("Sunday", 5))}, tmp_path / "a")
    assert [(card.round, card.strokes[-1]) for card in load_recorded(path).cards] == [(1, 3), (2, 5)]


def test_conditions_written_under_each_card_are_that_cards():
    text = f"Round 1\n{HOLES}Ann,4,4,4\nWind: Strong\n\nRound 2\n{HOLES}Ann,4,4,4\nWind: Calm\n"
    assert [card.conditions.wind for card in load_recorded(written(text)).cards] == ["Strong", "Calm"]
