"""Cards edited in code, and the rules that keep every course valid."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import Condition, ConditionsTable, Kind
from quickplay_sim.domain.holes import Hole, HoleCard, Layout, Span
from quickplay_sim.scoring.diff import changes_frame
from tests.helpers import course_of, golfer_set, hole_of, plain_golfer


def test_an_edit_changes_its_cells_and_no_others(example):
    course = example[0]
    edited = course.with_cells("5:W:9-12=7A", ["2-3:p:36=9+"], (edit for edit in ["5:W:12=8"]))
    assert changes_frame(course, edited).drop(columns="before").to_numpy().tolist() == [
        [2, "P", 36, "9+"],
        [3, "P", 36, "9+"],
        *([5, "W", reading, "7A"] for reading in (9, 10, 11)),
        [5, "W", 12, "8"],
    ]
    assert course == qp.load_course("example") == course.with_cells()


def test_an_edit_moves_the_score_by_its_chance():
    edited = course_of({(1, 36): "4"}).with_cells("1:I:1-9=3")
    assert qp.score(edited, golfer_set()).golfers["mean"][0] == pytest.approx(4 - 9 / 108)


def test_an_edit_keeps_a_scale_that_skips_numbers():
    course = course_of(*[{(10, 10): "3", (20, 20): "5"}] * 2)
    assert course.with_cells("1:W:10-20=4").hole(1).card.covered(0) == {10, 20}
    with pytest.raises(qp.InputError, match="has no reading 15"):
        course.with_cells("1:W:15=4")


@pytest.mark.parametrize(
    ("edit", "row", "column", "cause"),
    [
        ("1:W:9=4z", 9, "W", "unknown letter z"),
        ("1:I:9=1A", 9, "I", "could score below 1"),
        ("1:P:9=1*", 9, "P", "could score below 1"),
        ("1:P:9=0", 9, "P", "a score is from 1"),
        ("2:W:1=four", 21, "W", "not a cell"),
        ("1:W:37=4", None, "W", "from 1 to 36"),
        ("1:W:12-9=4", None, "W", "runs backwards"),
        ("19:W:9=4", None, None, "no hole 19"),
        ("1:Q:9=4", None, None, "W, I or P"),
        ("1:W:9", None, None, "the new cell"),
        ("", None, None, "write a hole"),
    ],
)
def test_a_bad_edit_names_its_row_column_and_cause(example, edit, row, column, cause):
    with pytest.raises(qp.InputError) as caught:
        example[0].with_cells("1:W:1=3", edit, "3:W:1=3y")
    first, second = caught.value.faults
    assert (first.file, first.row, first.column) == (f'the edit "{edit}"', row, column)
    assert cause in first.cause
    assert "unknown letter y" in second.cause


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: course_of("1A"), "could score below 1"),
        (lambda: course_of("4z"), "unknown letter"),
        (lambda: qp.Course("test", (hole_of({(1, 36): "X5"}, par=1),)), "could score below 1"),
        (lambda: replace(course_of("4A"), conditions=ConditionsTable()), "the course has none"),
        (lambda: course_of({(1, 9): "4", (11, 36): "5"}, {(1, 36): "4"}), "no cell for reading 10"),
        (lambda: course_of({(1, 9): "4", (9, 36): "5"}), "given twice"),
        (lambda: qp.Course("test", ()), "number of holes"),
        (lambda: qp.Course("test", (Hole(1, 4), Hole(1, 4))), "numbered in order"),
        (lambda: Hole(1, 0), "par must be"),
        (lambda: Layout(tee_hazard=13), "tee_hazard must be"),
        (lambda: Cell(0), "out of range"),
        (lambda: Span(5, 4, Cell(4)), "not a range"),
        (lambda: HoleCard(((Span(1, 36, Cell(4)),), (), ())), "each of W, I, P"),
        (lambda: ConditionsTable((Condition(Kind.WIND, "Strong", "c", (6,)),)), "no condition for a roll of 1 to 5"),
        (lambda: ConditionsTable((Condition(Kind.ROUGH, "PGA"), Condition(Kind.ROUGH, "pga"))), "repeats"),
        (lambda: plain_golfer(readings=range(35)), "36 readings"),
        (lambda: golfer_set(plain_golfer("Zoë"), plain_golfer("zoe")), "two cards"),
    ],
)
def test_nothing_invalid_can_be_made_in_memory(make, words):
    with pytest.raises(qp.InputError, match=words):
        make()


@pytest.mark.parametrize(
    "ratings",
    [
        {"bob": 3},
        {"Bob": np.int64(3), "Ann": 10.0},
        pd.Series({"Bob": 3, "Ann": 10}),
        pd.Series([10, 3]),
        np.array([10, 3]),
        iter([10, 3]),
    ],
    ids=lambda ratings: type(ratings).__name__,
)
def test_ratings_by_name_or_in_order(ratings):
    golfers = golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
    assert (golfers.rated(ratings).ratings.tolist(), golfers.ratings.tolist()) == ([10, 3], [10, 10])


@pytest.mark.parametrize(
    ("ratings", "words"),
    [
        ({"Bobb": 3}, "Nearest: Bob"),
        ({"Bob": 3.5}, "Bob's QP rating must be a whole number"),
        (pd.Series({"Bob": np.nan}), "not nan"),
        ({"Bob": 3, "BOB": 4}, "two ratings"),
        ([3], "1 ratings were given for 2"),
        (3, "a dict by name"),
        ({3, 4}, "a dict by name"),
        (pd.Series([10, 3], ["first", "second"]), "has no golfer"),
    ],
)
def test_bad_ratings(ratings, words):
    with pytest.raises(qp.InputError, match=words):
        golfer_set(plain_golfer("Ann"), plain_golfer("Bob")).rated(ratings)
