"""Real courses that played no part in making the model."""

import other_courses
import pytest


@pytest.fixture
def tables(tmp_path):
    return other_courses.write_tables(tmp_path)


def test_par_and_yards_alone_rank_the_holes(tables, tour):
    assert len(tables) == 20
    assert other_courses.from_par_and_yards(tables, tour) < 0.13  # the target in docs/methods/real-golf.md


@pytest.mark.slow
def test_a_course_that_tuned_nothing_meets_every_target(tables, tour):
    """Oak Hill is the hardest of them, but for Royal Troon, which helped to choose a weight in the calibrator."""
    measures = other_courses.fitted(tables["oak-hill-east"], tour)
    assert {name: value for name, value in measures.items() if value > other_courses.TARGETS[name]} == {}
