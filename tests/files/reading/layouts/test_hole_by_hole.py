"""Rows for each hole played are gathered into rounds."""

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import rounds, written

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_time_on_each_hole_does_not_part_the_round():
    text = "Player,Date,Hole Number,Total Strokes\n" + "".join(f"Ann,2025-06-01 08:{n}0,{n},4\n" for n in (1, 2, 3))
    assert [card.strokes for card in load_recorded(written(text)).cards] == [(4, 4, 4)]


def test_a_round_is_one_round_however_its_rows_spell_the_name():
    text = "golfer,round,hole,strokes\nAda Finch,1,1,4\nada finch,１,2,5\n"
    assert rounds(written(text)) == [("", 1, "Ada Finch", (4, 5))]


def test_a_round_has_one_wind():
    text = "golfer,round,hole,strokes,wind\nAnn,1,1,4,\nAnn,1,2,4,Strong\n"
    assert load_recorded(written(text)).cards[0].conditions.wind == "Strong"
    with pytest.raises(qp.InputError, match=r"row 4.*a round has one wind, and row 3"):
        load_recorded(written(f"{text}Ann,1,3,4,Calm\n"))
