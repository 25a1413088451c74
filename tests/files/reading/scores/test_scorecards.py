"""Rounds with a score on every hole."""

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import (
    CARDS,
    NINE_HOLES,
    causes,
    rounds,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_lone_gap_is_a_slip_and_a_run_of_them_a_part_round():
    header = "golfer,round,h1,h2,h3,h4\nAnn,1,4,4,4,4\n"
    assert rounds(written(f"{header}Bob,1,4,4,0,0\nCy,1,4,DQ,,\n")) == [("", 1, "Ann", (4, 4, 4, 4))]
    with pytest.raises(qp.InputError, match="row 3, column h2"):
        rounds(written(f"{header}Bob,1,4,,4,4\n"))


def test_the_dice_never_play_for_a_golfer_whose_only_round_is_unfinished():
    with pytest.raises(qp.InputError, match="row 3: Bob has no whole round"):
        qp.tournament(*CARDS, scores=written("golfer,round,h1,h2,h3\nAnn,1,4,4,4\nBob,1,,,\n"))


def test_points_are_not_strokes():
    with pytest.raises(qp.InputError, match="not points or putts"):
        rounds(written(f"golfer,round,{NINE_HOLES}\nAda,1,2,1,2,3,2,1,2,2,1\nBen,1,1,1,2,2,2,3,1,2,2\n"))


def test_a_hole_with_no_column_is_refused():
    assert causes(qp.validate(file=written("golfer,round,h1,h2,h4\nAnn,1,4,4,4\n"))) == [
        "there is no column for hole 3"
    ]


def test_the_back_nine_alone_is_checked_against_its_in():
    holes = ",".join(map(str, range(10, 19)))
    text = f"golfer,round,{holes},In\nAnn,1,4,4,4,4,4,4,4,4,4,37\n"
    assert causes(qp.validate(file=written(text))) == ['"37" is not the sum of its holes, which is 36']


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
