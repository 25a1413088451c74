"""Mending a hole whose card has a slip. `scripts/slip_targets.py` measures how often it is found."""

import numpy as np
import pandas as pd
import pytest
from designing_targets import reversed_scale
from slip_targets import counted

import quickplay_sim as qp
from quickplay_sim.calibrating.mend import mend
from quickplay_sim.checking.check import check
from quickplay_sim.checking.proofreading import cells_out_of_order
from quickplay_sim.scoring.study import Study
from tests.calibrating.helpers import codes
from tests.helpers import course_of, every_nth, first_holes, golfer_set, plain_golfer


def mended(course, golfers, edits, harder=0.0):
    """Draw counts from the sound cards, and then mend the holes that these edits change, or else any flagged."""
    study = Study(course, golfers)
    reference = counted(study, np.random.default_rng(1), harder)
    typed = study.with_course(course.with_cells(edits))
    return mend(typed, reference, check(typed, reference), sorted({int(edit.split(":")[0]) for edit in edits}))


@pytest.mark.parametrize(
    "edits",
    [
        ["3:W:13-36=5"],
        ["3:P:13-36=X5"],
        ["3:W:13-36=5", "3:P:2-5=5"],
        ["3:W:13-36=5", "3:I:13-36=5", "3:P:13-36=5"],
    ],
)
def test_slips_on_hand_made_cards_are_put_right(owner, edits):
    course, golfers = owner
    result = mended(course, golfers, edits)
    assert result.course.holes == course.holes
    assert result.holes["slip"].tolist() == [True]
    assert "not_mended" not in codes(result)


def test_a_row_that_merged_with_its_neighbour_is_parted_again(owner):
    course, golfers = owner
    course = course.with_cells(f"{hole.number}:{each}:37-38={hole.par}b" for hole in course.holes for each in "WIP")
    assert mended(course, golfers, ["3:I:13-36=4b"]).edits == ["3:I:13-36=4"]


def test_the_reason_names_the_slip_when_high_readings_are_best(owner):
    result = mended(*reversed_scale(*owner, step=1), ["3:W:864-887=5"])
    assert result.edits == ["3:W:864-887=4"]
    assert result.holes["reason"][0].endswith("It is probably a slip: 5 for 4 under W on 864 to 887.")


@pytest.mark.parametrize("typed", ["3", "5", "4b", "X9"])
def test_a_slip_on_a_shipped_card_is_one_edit(tour, typed):
    course = first_holes(qp.load_course("pinehurst"), 3)
    readings, cells = max(course.hole(2).card.rows(), key=lambda row: len(row[0]))
    place = f"2:I:{readings[0]}-{readings[-1]}"
    assert qp.mend(course.with_cells(f"{place}={typed}"), every_nth(tour, 6), hole=2).edits == [f"{place}={cells[1]}"]


def test_a_slip_is_found_from_scorecards(owner):
    course, golfers = first_holes(owner[0], 4), owner[1]
    events = [qp.tournament(course, golfers, event_rounds=2, seed=seed).scorecards for seed in range(12)]
    scorecards = pd.concat(each.assign(round=each["round"] + 2 * number) for number, each in enumerate(events))
    assert qp.mend(course.with_cells("3:P:13-36=3"), golfers, against=scorecards, hole=3).edits == ["3:P:13-36=4"]


def test_holes_that_are_only_too_hard_or_easy_have_no_slip(owner):
    result = mended(*owner, [], harder=np.array([0.2, -0.2, 0.16, -0.16] + [0] * 14))
    assert len(result.holes) >= 3
    assert not result.holes["slip"].any()


def test_a_slip_is_corrected_before_edges_slide(owner):
    result = mended(*owner, ["1:W:13-36=3"], harder=np.array([0.3] + [0] * 17))
    assert result.holes["slip"].tolist() == [True]
    assert abs(result.holes["after"][0]) <= 0.03
    assert list(cells_out_of_order(result.course.holes)) == []


@pytest.mark.parametrize("average", [3.3, 3.7, 4.6, 5.2])
def test_no_new_row_puts_a_worse_score_on_a_better_reading(average):
    course = course_of({(1, 6): "3b", (7, 9): "X8", (10, 28): "4A", (29, 32): "x8", (33, 36): "5A"})
    against = pd.DataFrame({"hole": [1], "average": [average], "rounds": 10_000})
    result = qp.mend(course, golfer_set(plain_golfer(readings=range(1, 37))), against=against)
    assert result.edits
    assert list(cells_out_of_order(result.course.holes)) == []
    for column in result.course.cards[0].columns:
        for rating in (0, 20):
            scores = [span.cell.listed(4, rating) for span in column]
            assert scores == sorted(scores)
