"""Strokes from handicaps."""

from dataclasses import replace

import pytest

import quickplay_sim as qp
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.strokes import by_hole, playing_handicap
from tests.helpers import course_of, golfer_set, plain_golfer

PLAIN = course_of(*["4"] * 18)
RATED = replace(PLAIN, rating=71.2, slope=128)
NINE = course_of(*["4"] * 9)


@pytest.mark.parametrize(
    ("handicap", "course", "allowance", "strokes"),
    [
        (Handicap(11.4), RATED, 100, 12),
        (Handicap(11.4), RATED, 95, 12),  # 11.51, where rounding twice would give 11
        (Handicap(10), PLAIN, 95, 10),  # a half goes up
        (Handicap(-1.5), PLAIN, 100, -1),
        (Handicap(17), NINE, 100, 9),
        (Handicap(20), replace(NINE, rating=34, slope=113), 100, 8),
        (Handicap(20, Basis.COURSE), RATED, 85, 17),
        (Handicap(20, Basis.PLAYING), RATED, 85, 20),
    ],
)
def test_playing_handicaps(handicap, course, allowance, strokes):
    assert playing_handicap(handicap, course, allowance) == strokes


def test_strokes_go_to_the_hardest_holes_and_come_back_from_the_easiest():
    three = course_of("4", "4", "4")
    course = replace(three, holes=[replace(hole, stroke_index=n) for hole, n in zip(three.holes, (9, 17, 3))])
    shared = {strokes: by_hole(strokes, course.holes).tolist() for strokes in (1, 5, -1, -4)}
    assert shared == {1: [0, 0, 1], 5: [2, 1, 2], -1: [0, -1, 0], -4: [-1, -2, -1]}


@pytest.mark.parametrize(
    ("terms", "strokes"),
    [
        ({"scoring": "stroke"}, [-2, 10, 19, 29]),
        ({"scoring": "stableford", "four_ball": True}, [-2, 9, 17, 26]),
        ({"scoring": "skins"}, [0, 12, 22, 32]),
        ({"scoring": "nassau", "four_ball": True}, [0, 11, 20, 29]),
        ({"scoring": "skins", "allowance": "50%", "strokes": {"di": 3}}, [0, 6, 11, 3]),
    ],
)
def test_each_bet_has_its_allowance(terms, strokes):
    handicaps = {"Ann": -2, "Bob": 10, "Cy": 20, "Di": 30}
    golfers = golfer_set(*(replace(plain_golfer(name), handicap=index) for name, index in handicaps.items()))
    result = qp.match(PLAIN, golfers, golfer=handicaps, net=True, **terms)
    assert result.golfers["strokes"].tolist() == strokes
    assert "no_course_rating" in [notice.code for notice in result.notices]
