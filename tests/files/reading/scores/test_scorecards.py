"""Rounds with a score on every hole."""

import pytest

import quickplay_sim as qp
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
        qp.tournament(*CARDS, scores=written("golfer,round,h1,h2,h3\nAnn,1,4,4,4\nBob,1,4,WD,\n"))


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
