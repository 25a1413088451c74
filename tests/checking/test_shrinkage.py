"""Recorded scores move cards only as far as they are evidence."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import verdict_targets as trials

import quickplay_sim as qp
from tests.helpers import (
    OWNER,
    Recorder,
    every_nth,
    first_holes,
)


def test_one_day_does_not_move_true_cards(truth):
    assert trials.calibration_moves(truth, 10) <= 0.3  # the target


@pytest.mark.parametrize("ratings", [False, True])
def test_thin_scores_make_few_edits_and_no_card_longer(tmp_path, ratings):
    course = qp.load_course(OWNER / "course")
    golfers = qp.load_golfers(OWNER / "golfers.csv")
    recorder = Recorder(course, golfers)
    true = qp.calibrate(course, golfers, against=recorder.write(tmp_path / "true.csv", 12), ratings=ratings)
    assert (true.course, true.golfers) == (course, golfers)
    one_out = recorder.write(tmp_path / "out.csv", 40, harder=0.9 * (np.arange(18) == 4))
    made = qp.calibrate(course, golfers, against=one_out, ratings=ratings)
    assert set(made.changes["hole"]) == {5} and made.golfers == golfers
    assert abs(made.after.holes["difference"][4]) < abs(made.before.holes["difference"][4])
    assert all(new.row_count <= old.row_count for old, new in zip(course.cards, made.course.cards))


def test_many_scorecards_change_only_what_is_wrong(tmp_path, example):
    course = first_holes(example[0], 9)
    golfers = example[1].rated([1, 10, 5, 7, 3] * 2)
    true = Recorder(course, golfers).write(tmp_path / "true.csv", 6000)
    assert qp.calibrate(course, golfers, against=true, independent=True).course == course
    swapped = golfers.rated([10, 1, *golfers.ratings[2:]])
    made = qp.calibrate(course, swapped, against=true, ratings=True, independent=True)
    assert made.course == course
    assert made.rating_changes["golfer"].tolist() == golfers.names[:2]


def test_mend_leaves_the_part_of_a_miss_that_is_luck(example):
    course = first_holes(example[0], 1)
    mean = qp.score(course, example[1]).holes["mean"].mean()
    averages = pd.DataFrame({"hole": [1], "average": [mean + 0.3]})
    few, many = (qp.mend(course, example[1], against=averages.assign(rounds=n), hole=1) for n in (12, 450))
    assert abs(many.holes["after"][0]) < 0.03 < -few.holes["after"][0] < 0.3  # 0.03 is what a mended hole is held to


def test_cards_are_not_fitted_to_run_the_wrong_way_unless_asked(tour):
    golfers = every_nth(tour, 6)
    turned = replace(golfers, cards=tuple(replace(card, name=name) for card, name in zip(golfers, golfers.names[::-1])))
    course = first_holes(qp.load_course(), 2)
    rounds = qp.sample(course, turned, rounds=200, seed=1).to_frame()
    with pytest.raises(qp.InputError, match=r'high readings score better.*best="low"'):
        qp.calibrate(course, golfers, against=rounds)
