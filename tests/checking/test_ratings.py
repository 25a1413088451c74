"""Ratings are fitted to a reference, and move only on evidence."""

import verdict_targets as trials
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import Recorder, every_nth


def test_a_golfer_who_joins_with_any_rating_gets_the_shipped_one(tmp_path, tour):
    few = every_nth(tour, 12)
    result = qp.rate(TOUR_COURSES, few.rated([1] * len(few)), out=tmp_path / "rated.csv")
    assert qp.load_golfers(tmp_path / "rated.csv") == few
    assert result.golfers.eval("low <= best_qp <= high").all()


def test_ranges_from_scorecards_hold_the_true_rating(tmp_path, tour):
    course = qp.load_course("pinehurst")
    few = every_nth(tour, 5)
    path = Recorder(course, few).write(tmp_path / "cards.csv", 400 * len(few))
    rated = qp.rate(course, few.rated([10] * len(few)), against=path).golfers
    # A range is a 90% interval. Sound code falls below this limit for 1 seed in 1,000.
    covered = (rated["low"] <= few.ratings) & (few.ratings <= rated["high"])
    assert covered.sum() >= stats.binom.ppf(0.001, len(few), 0.9)
    # 400 rounds give a range 0.45 strokes wide, and a step of rating is worth 0.05 or more.
    assert (rated["high"] - rated["low"]).max() < 10


def test_ratings_move_only_on_evidence(truth):
    assert trials.ratings_changed(truth, 10) <= 0.01  # the target is 0.1, and the test's own level 0.002
    assert trials.rating_mended(truth, 10) >= 0.9  # the target
