"""Golfers are ranked, priced at every rating, and set head to head."""

import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE, course_of, every_nth, first_holes, golfer_set, plain_golfer


def test_by_qp_is_what_the_card_scores_at_that_rating(quickplay, example):
    course, golfers = example
    result = quickplay.json("compare", *EXAMPLE)
    assert [each["mean"] for each in result["golfers"]] == sorted(each["mean"] for each in result["golfers"])
    tiger = result["golfers"][0]
    assert list(tiger["by_qp"]) == list(map(str, range(1, 21)))
    for rating in (1, 5, 10):
        scored = qp.score(course, golfers.select("Tiger Woods").rated([rating]))
        assert tiger["by_qp"][str(rating)] == pytest.approx(scored.golfers["mean"][0])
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


@pytest.mark.parametrize("game", ["quickplay", "shots"])
def test_independent_is_not_ignored_in_silence_when_no_rating_is_judged(example, game):
    result = qp.compare(first_holes(example[0], 1), example[1], game=game, independent=True)
    assert [notice.data["name"] for notice in result.notices if notice.code == "argument_not_used"] == ["independent"]
