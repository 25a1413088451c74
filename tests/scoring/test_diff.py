"""What an edit, or another version of a course, does to the scoring."""

from dataclasses import replace

import pytest

import quickplay_sim as qp
from tests.helpers import course_of, first_holes, golfer_set, plain_golfer


def test_a_diff_worked_by_hand(tmp_path):
    course = course_of("4", "4")
    golfers = golfer_set(plain_golfer("Ann"), plain_golfer("Bob", readings=[36] * 36))
    result = qp.diff(course, golfers, set="2:W:1-18=4c", out=tmp_path / "new")
    # Half of Ann's throws under W, and none of Bob's, cost a stroke in a strong wind, which comes up one time in six.
    assert result.golfers["difference"].tolist() == pytest.approx([1 / 6 / 6, 0])
    assert (result.cells, result.holes["difference"].tolist()) == (18, pytest.approx([0, 1 / 72]))
    assert result.conditions.groupby("wind")["difference"].mean().tolist() == pytest.approx([0, 1 / 12])
    assert qp.load_course(tmp_path / "new") == result.course == course.with_cells("2:W:1-18=4c")
    assert "No cell differs" in str(qp.diff(course, golfers, to=course))


def test_a_diff_says_what_else_differs_and_refuses_what_it_cannot_compare(quickplay, example):
    course = first_holes(example[0], 1)
    other_par = replace(course, holes=(replace(course.holes[0], par=5),))
    assert "the par of hole 1" in qp.diff(course, example[1], to=other_par).notices[0].message
    with pytest.raises(qp.InputError, match="have the same holes"):
        qp.diff(*example, to=course)
    for flags in ((), ("--to", "augusta", "--set", "1:W:1=3")):
        assert "Give --to or --set" in quickplay.refuses("diff", *flags)
