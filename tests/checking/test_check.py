"""Checks against the shot-by-shot game, and what a check's result holds."""

from dataclasses import replace

import pytest

import quickplay_sim as qp
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import (
    every_nth,
    first_holes,
    hole_of,
)


@pytest.mark.parametrize("course", TOUR_COURSES)
def test_shipped_cards_score_like_the_shot_by_shot_game(tour, course):
    result = qp.check(course, tour)
    conditions = result.conditions
    golfers = result.golfers["difference"]
    assert (result.verdict, result.interval) == ("equivalent", (result.difference,) * 2)
    # The targets for the shipped cards, from docs/methods/calibrating.md.
    assert conditions["difference"].abs().max() < 0.05
    assert (conditions["quick_play_sd"] - conditions["reference_sd"]).abs().max() < 0.15
    assert (golfers**2).mean() ** 0.5 < 0.06
    assert golfers.abs().max() < 0.2
    assert qp.check(course, tour, conditions=qp.Conditions("Hard", "Calm", "US Open")).verdict == "equivalent"


@pytest.mark.parametrize("course", TOUR_COURSES)
def test_nearly_every_golfer_alone_matches_on_every_hole(tour, course):
    quick, shots = (qp.score(course, tour, game=game).holes for game in ("quickplay", "shots"))
    worst = (quick["mean"] - shots["mean"]).abs().groupby(quick["golfer"]).max()
    # As docs/methods/calibrating.md states: few are past the hole margin of 0.05, and none past twice it.
    assert (worst < 0.05).mean() > 0.9
    assert worst.max() < 0.1


def test_one_golfer_or_one_hole_is_enough_to_differ(tour):
    few = every_nth(tour, 10)
    course = qp.load_course("pinehurst")
    misrated = qp.check(course, few.rated([1, *few.ratings[1:]]))
    assert (misrated.verdict, abs(misrated.difference) < 0.5) == ("different", True)
    assert few.names[0] in misrated.summary
    always_four = replace(course.holes[1], card=hole_of({(1, 36): "4"}).card)
    result = qp.check(replace(course, holes=(course.holes[0], always_four)), few)
    assert (result.verdict, result.holes["flagged"].tolist()) == ("different", [False, True])


def test_the_verdict_is_a_string(example):
    result = qp.check(first_holes(example[0], 1), example[1], against="shots")
    assert isinstance(result.verdict, str)
    assert repr(result.verdict) == repr(result.to_dict()["verdict"]) == repr(result.to_frame()["verdict"][0])
