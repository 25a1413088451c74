from dataclasses import replace

import pytest

import quickplay_sim as qp
from quickplay_sim.files.writing.cards import golfers_grid


@pytest.fixture(scope="module")
def rated():
    course = qp.load_course("example")
    holes = tuple(replace(hole, stroke_index=19 - hole.number) for hole in course.holes)
    return replace(course, holes=holes, tees="White", rating=70.5, slope=124)


def test_a_rated_course_comes_back_from_its_frames(rated):
    frames = rated.to_frames()
    back = qp.load_course(frames)
    assert frames["holes"][["tees", "rating", "slope"]].iloc[0].tolist() == ["White", 70.5, 124]
    assert frames["holes"]["rating"].count() == 1
    assert (back, back.tees, back.notices) == (rated, "White", ())


@pytest.mark.parametrize("name", ["folder", "book.xlsx"])
def test_a_rated_course_comes_back_from_its_files(rated, tmp_path, name):
    qp.export(course=rated, out=tmp_path / name)
    back = qp.load_course(tmp_path / name)
    assert (back, back.tees, back.notices) == (rated, "White", ())


def test_an_own_column_makes_way_for_ours_and_is_kept(rated):
    holes = tuple(replace(hole, extras=(("Rating", "***"), ("own rating", "x"))) for hole in rated.holes)
    frame = replace(rated, holes=holes).to_frames()["holes"]
    assert frame[["own own Rating", "own rating", "rating"]].iloc[0].tolist() == ["***", "x", 70.5]


def test_a_plus_handicap_is_written_as_a_negative_number():
    golfers = qp.load_golfers("example")
    first, second, *_ = golfers
    mixed = replace(golfers, cards=(replace(first, handicap=-2.1), second))
    assert "handicap" not in golfers_grid(golfers)[0]
    assert [golfers_grid(mixed)[row][-1] for row in (0, 1, 37)] == ["handicap", -2.1, None]
    assert mixed.to_frame()["handicap"].fillna(99).unique().tolist() == [-2.1, 99]
