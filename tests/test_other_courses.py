"""Real courses that played no part in making the model."""

import other_courses
import pytest


@pytest.fixture
def tables(tmp_path):
    return other_courses.write_tables(tmp_path)


def test_par_and_yards_alone_rank_the_holes(tables, tour):
    assert len(tables) == 20
    assert other_courses.from_par_and_yards(tables, tour) < 0.13


def test_the_hardest_course_meets_every_target(tables, tour):
    measures = other_courses.fitted(tables["royal-troon"], tour)
    assert {name: value for name, value in measures.items() if value > other_courses.TARGETS[name]} == {}
