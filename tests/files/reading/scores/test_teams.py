"""Rows that are worked out from golfers' own scores are left out."""

import numpy as np
import pandas as pd
import pytest

from tests.files.reading.helpers import CASES, NINE_HOLES, rounds, totals, written

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize("side", ["{} best", "Team {}", "Blues {}"])
def test_a_sides_better_ball_is_no_golfer(side):
    text = (CASES / "best-ball-rows/input.csv").read_text()
    for number, pair in enumerate(("Ada/Ben", "Cora/Dev")):
        text = text.replace(f"{pair} best", side.format(pair if side[0] == "{" else number))
    assert rounds(written(text)) == rounds(CASES / "best-ball-rows/clean.csv")


def test_other_rows_that_are_worked_out_and_sides_that_play_as_one():
    totals = "golfer,round,total\nAda Finch,1,80\nBen Holt,1,84\nFinch & Holt,1,74\nAda Finch (net),1,70\n"
    assert [name for _, _, name, _ in rounds(written(totals))] == ["Ada Finch", "Ben Holt"]
    assert len(rounds(written("golfer,round,total\nAda & Ben,1,74\nCora & Dev,1,76\n"))) == 2


def test_a_side_with_a_name_of_its_own_is_known_by_its_scores():
    scores = np.random.default_rng(1).integers(3, 7, (3, 6, 9))
    scores[:, 4] = 3  # a golfer whom no one beats on any hole
    scores[:, 5] = scores[:, :2].min(axis=1)
    names = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr", "Ed Poe", "The Eagles"]
    frame = pd.DataFrame(scores.reshape(-1, 9), columns=NINE_HOLES.split(","))
    frame = frame.assign(golfer=names * 3, round=np.repeat([1, 2, 3], 6))
    assert {golfer for golfer, _ in totals(frame)} == set(names[:5])


def test_one_day_shows_that_a_row_named_like_a_side_is_a_better_ball():
    text = f"golfer,round,{NINE_HOLES}\nAnn,1,4,5,4,5,4,5,4,5,4\nBob,1,5,4,5,4,5,4,5,4,5\nNAME,1,4,4,4,4,4,4,4,4,4\n"
    assert len(rounds(written(text.replace("NAME", "Red Team")))) == 2
    assert len(rounds(written(text.replace("NAME", "Cy")))) == 3
