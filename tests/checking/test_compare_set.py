"""Golfers side by side over several courses."""

from dataclasses import replace

import numpy as np
import pytest

import quickplay_sim as qp
from tests.helpers import every_nth, first_holes


@pytest.fixture(scope="module")
def cards(tour):
    courses = [
        replace(first_holes(qp.load_course(name), holes), name=name[:3])
        for name, holes in (("pinehurst", 2), ("augusta", 4))
    ]
    return courses, every_nth(tour, 40)


def test_every_hole_counts_once_and_each_course_keeps_its_own_mean(cards):
    courses, golfers = cards
    result = qp.compare(courses, golfers)
    alone = [qp.compare(course, golfers).golfers.set_index("golfer")["mean"] for course in courses]
    par = sum(course.par for course in courses)
    assert result.holes == 18
    assert result.golfers["mean"].is_monotonic_increasing
    for row in result.to_dict()["golfers"]:
        means = [each[row["golfer"]] for each in alone]
        assert row["by_course"] == pytest.approx(dict(zip(("pin", "aug"), means)))
        assert (row["mean"], row["to_par"]) == pytest.approx((3 * sum(means), 3 * (sum(means) - par)))
        assert 2 * row["suits"]["pin"] + 4 * row["suits"]["aug"] == pytest.approx(0, abs=1e-9)
    assert result.to_frame()["mean on aug"].tolist() == result.by_course["aug"].tolist()


def test_ratings_are_pooled_as_rate_pools_them(cards):
    courses, golfers = cards
    scores = [qp.sample(course, golfers, rounds=20, seed=1).to_frame() for course in courses]
    for against in (None, scores):
        found = qp.compare(courses, golfers, against=against).golfers.set_index("golfer").loc[golfers.names]
        rated = qp.rate(courses, golfers, against=against).golfers
        assert (
            found[["best_qp", "qp_low", "qp_high"]].to_numpy().tolist()
            == rated[["best_qp", "low", "high"]].to_numpy().tolist()
        )
        assert found["difference_se"].tolist() == pytest.approx(rated["difference_se"].tolist())


def test_named_golfers_meet_on_a_random_course_and_keep_the_whole_field(cards):
    courses, golfers = cards
    named = golfers.names[:2]
    result = qp.compare(courses, golfers, golfer=named)
    alone = [qp.compare(course, golfers, golfer=named).pairs[["win", "tie", "loss"]] for course in courses]
    assert result.pairs[["win", "tie", "loss"]].to_numpy() == pytest.approx(np.mean(alone, axis=0))
    assert result.suits.loc[named].to_numpy() == pytest.approx(qp.compare(courses, golfers).suits.loc[named].to_numpy())


def test_a_course_is_named_only_where_it_matters(example):
    course, golfers = example
    slightly = qp.compare([course, course.with_cells("3:W:36=7")], golfers)
    assert "No course moves any golfer's" in repr(slightly)
    assert "Best course" not in repr(slightly)
    assert [notice.code for notice in slightly.notices] == ["ratings_not_judged"]

    punishing = qp.compare([course, course.with_cells(*(f"{hole}:W:19-36=8" for hole in course.numbers))], golfers)
    best, worst = punishing.golfers["best_course"].iloc[[0, -1]]
    assert (best, worst) == ("example (2)", "example")
    assert "Best course" in repr(punishing)
