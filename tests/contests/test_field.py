"""A field played at once has the scores of play throw by throw."""

import itertools
from dataclasses import replace
from types import SimpleNamespace

import pytest

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.week import AFTER_A_PAR, Week
from quickplay_sim.domain.conditions import AS_ROLLED, Combination
from quickplay_sim.domain.dice import played_out
from quickplay_sim.domain.holes import Layout
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling import dice
from quickplay_sim.scoring.study import Study
from tests.helpers import course_of, golfer_set

WATERY = Layout(tee_hazard=12, green_hazard=12, drop_hazard=12)


@pytest.fixture(params=["as seeded", "often drawn again"])
def _bits(request, monkeypatch):
    """One real die in a billion is drawn again. Here it may be one in seven."""
    if request.param != "as seeded":
        monkeypatch.setattr(dice, "WORDS_A_FACE", 2**32 // 7 + 1)


def by_throws(field, name, holes, conditions, week, seed):
    for_holes = dice.RandomDice(seed, name, 2)
    for_week = dice.RandomDice(seed, name, 2, "week")

    def throw(count, purpose):
        return (for_week if purpose == AFTER_A_PAR.purpose else for_holes).throw(count, purpose)

    both = SimpleNamespace(throw=throw)
    return tuple(played_out(hole, both).score for hole in field.tee_off(name, holes, conditions, week))


def assert_as_by_throws(field, holes):
    names = field.golfers.names[::-2]
    combinations = field.course.conditions.chances(AS_ROLLED)
    for seed, (conditions, week) in enumerate(zip(combinations, itertools.cycle(Week))):
        expected = {name: by_throws(field, name, holes, conditions, week, seed) for name in names}
        assert field.scores(names, holes, conditions, week, seed, 2) == expected


@pytest.mark.usefixtures("_bits")
@pytest.mark.parametrize("game", [QUICK_PLAY, shots_game()], ids=lambda game: str(game.name))
def test_scores_are_those_of_play_throw_by_throw(game, example):
    course, golfers = example
    watery = [replace(hole, layout=WATERY) for hole in course.holes]
    assert_as_by_throws(Field(Study(course, golfers), game), [*course.holes, *watery])


def test_each_golfer_keeps_to_their_own_game(example):
    course, golfers = example
    assert_as_by_throws(Field(Study(course, golfers)).with_game(shots_game(), golfers.names[:5]), course.holes)


@pytest.mark.usefixtures("_bits")
def test_every_re_roll_takes_its_own_dice():
    course = course_of("4!", "4*", "4+", "X10+", "x11!")
    assert_as_by_throws(Field(Study(course, golfer_set())), course.holes * 120)


def test_a_courses_own_game_is_played_too():
    course = qp.load_course("example-shots")
    assert_as_by_throws(Field(Study(course, qp.load_golfers("example")), shots_game()), course.holes)


def test_a_reading_with_no_cell_is_refused():
    course = course_of({(2, 3): "4"})
    with pytest.raises(qp.InputError, match="no cell for reading"):
        Field(Study(course, golfer_set())).scores(["Ann"], course.holes * 20, Combination(), Week.ORDINARY, 1)
