"""rate and compare."""

import pytest
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import EXAMPLE, Recorder, course_of, every_nth, golfer_set, plain_golfer


def test_a_golfer_who_joins_with_any_rating_gets_the_shipped_one(tmp_path, tour):
    few = every_nth(tour, 12)
    result = qp.rate(TOUR_COURSES, few.rated([1] * len(few)), out=tmp_path / "rated.csv")
    assert qp.load_golfers(tmp_path / "rated.csv") == few
    assert result.golfers.eval("low <= best_qp <= high").all()


def test_ranges_from_scorecards_hold_the_true_rating(tmp_path, tour):
    course, few = qp.load_course("pinehurst"), every_nth(tour, 5)
    path = Recorder(course, few).write(tmp_path / "cards.csv", 400 * len(few))
    rated = qp.rate(course, few.rated([10] * len(few)), against=path).golfers
    # A range is a 90% interval. Sound code falls below this limit for 1 seed in 1,000.
    assert ((rated["low"] <= few.ratings) & (few.ratings <= rated["high"])).sum() >= stats.binom.ppf(
        0.001, len(few), 0.9
    )
    # 400 rounds give a range 0.45 strokes wide, and a step of rating is worth 0.05 or more.
    assert (rated["high"] - rated["low"]).max() < 10


def test_by_qp_is_what_the_card_scores_at_that_rating(quickplay, example):
    course, golfers = example
    result = quickplay.json("compare", *EXAMPLE)
    assert [each["mean"] for each in result["golfers"]] == sorted(each["mean"] for each in result["golfers"])
    tiger = result["golfers"][0]
    assert list(tiger["by_qp"]) == list(map(str, range(1, 21)))
    for rating in (1, 5, 10):
        assert tiger["by_qp"][str(rating)] == pytest.approx(
            qp.score(course, golfers.select("Tiger Woods").rated([rating])).golfers["mean"][0]
        )
    assert result["pairs"] == []


def test_head_to_head_shares_the_conditions():
    golfers = golfer_set(plain_golfer("Ann", 30), plain_golfer("Bob", 2), plain_golfer("Cy", 2))
    result = qp.compare(course_of("4b", {(1, 18): "X25", (19, 36): "4"}), golfers, golfer=["Ann", "Bob", "Cy"])
    assert result.pairs.drop(columns=["a", "b"]).to_numpy().ravel().tolist() == pytest.approx(
        [0.5, 0.5, 0, -0.5, 0, -0.5] * 2 + [0, 1, 0, 0, 0, 0]
    )
    assert result.by_qp.index[-1] == 30


def test_a_misrated_golfer_is_named(tour):
    few = every_nth(tour, 60)
    golfers = qp.compare("pinehurst", few.rated([3, *few.ratings[1:]])).golfers
    assert golfers["golfer"][golfers["misrated"]].tolist() == few.names[:1]
