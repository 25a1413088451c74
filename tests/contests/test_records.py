"""The records of events whose every score is set by hand."""

from dataclasses import replace

import pytest

from quickplay_sim.contests.events.event import Event, EventRules, Round
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.records import Kind, hardest_and_easiest, records
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.scoring.study import Study
from tests.helpers import course_of, golfer_set, hole_of, plain_golfer


def event_of(pars, *rounds, length=None, **more):
    """Return an event from a digit for each par, and for each round every golfer's digits."""
    holes = tuple(hole_of({(0, 999): par}, number, int(par)) for number, par in enumerate(pars, 1))
    study = Study(replace(course_of("4"), holes=holes), golfer_set(*map(plain_golfer, rounds[0])))
    played = [{name: tuple(map(int, digits)) for name, digits in each.items()} for each in rounds]
    rules = EventRules(length or len(rounds))
    return Event(Field(study), rules, 1, rounds=tuple(Round(Combination(), each) for each in played), **more)


def held(kind, *events):
    """Return the golfer, figure and strokes of each feat, for each record of a kind."""
    return [[feat[:3] for feat in record.feats] for record in records(events) if record.kind is kind]


SPRING = event_of("345", {"Ann": "145", "Bob": "446"}, {"Ann": "466", "Bob": "234"})
AUTUMN = event_of("333", {"Ann": "232", "Bob": "333"}, {"Ann": "333", "Bob": "353"})


@pytest.mark.parametrize(
    ("kind", "feats"),
    [
        (Kind.LOW_ROUND, [("Bob", -3, 9)]),
        (Kind.FEWEST_STROKES, [("Ann", -2, 7)]),
        (Kind.LOW_TOTAL, [("Ann", -2, 16)]),
        (Kind.MOST_BIRDIES, [("Bob", 3, None)]),
        (Kind.LARGEST_MARGIN, [("Ann", 4, None)]),
        (Kind.BEST_COMEBACK, [("Bob", 4, None)]),
        (Kind.MOST_WINS, [("Bob", 1, None), ("Ann", 1, None)]),
        (Kind.BEST_AVERAGE, [("Ann", 0, 10.5)]),
        (Kind.HOLES_IN_ONE, [("Ann", -2, 1)]),
        (Kind.EAGLES, [("Ann", -2, 1)]),
        (Kind.BOGEY_FREE, [("Bob", -3, 9), ("Ann", -2, 10), ("Ann", -2, 7), ("Bob", 0, 9), ("Ann", 0, 9)]),
    ],
)
def test_a_seasons_records(kind, feats):
    assert held(kind, SPRING, AUTUMN) == [feats]


def test_a_record_that_no_one_holds_is_left_out():
    level = event_of("444", {"Ann": "445", "Bob": "454"}, playoff=({"Ann": 1, "Bob": 4},))
    assert [record.kind for record in records([level])] == [Kind.LOW_ROUND]
    assert held(Kind.LOW_ROUND, level) == [[("Ann", 1, 13), ("Bob", 1, 13)]]
    assert records([replace(level, rounds=(), playoff=())]) == []


def test_a_withdrawn_golfers_whole_rounds_count_but_make_no_total():
    rounds = [{"Ann": "233", "Bob": "444", "Cy": "445"}, {"Bob": "444", "Cy": "444"}]
    event = event_of("544", *rounds, withdrawals=(("Ann", 1),))
    assert held(Kind.LOW_ROUND, event) == [[("Ann", -5, 8)]]
    assert held(Kind.ALBATROSSES, event) == [[("Ann", -3, 2)]]
    assert held(Kind.LOW_TOTAL, event) == [[("Bob", -2, 24)]]
    assert held(Kind.LARGEST_MARGIN, event) == [[("Bob", 1, None)]]
    assert held(Kind.BEST_COMEBACK, event) == []


def test_an_unfinished_event_has_no_total_or_winner():
    event = event_of("444", {"Ann": "344", "Bob": "444"}, {"Ann": "444", "Bob": "444"}, length=4)
    assert {record.kind for record in records([event])} == {Kind.LOW_ROUND, Kind.MOST_BIRDIES, Kind.BOGEY_FREE}


def test_rounds_of_other_lengths_are_not_compared():
    nine = event_of("4" * 9, {"Ann": "344444444", "Bob": "4" * 9})
    eighteen = event_of("4" * 18, {"Ann": "4" * 18, "Bob": "555444444" + "334444444"})
    assert held(Kind.LOW_ROUND, nine, eighteen) == [[("Ann", 0, 72)], [("Ann", -1, 35)]]
    assert held(Kind.LOW_NINE, nine) == []
    ((feat,),) = [record.feats for record in records([nine, eighteen]) if record.kind is Kind.LOW_NINE]
    assert (feat.golfer, feat.strokes, feat.event, feat.holes[0].number) == ("Bob", 34, 1, 10)


def test_one_good_round_is_no_best_average():
    visit = event_of("345", {"Cy": "233", "Ann": "345"})
    assert held(Kind.BEST_AVERAGE, SPRING, AUTUMN, visit) == [[("Ann", 0, 10.8)]]


def test_holes_are_averaged_over_every_event_on_their_course():
    hardest, easiest = hardest_and_easiest([SPRING, AUTUMN, SPRING])
    assert [(each.course.par, each.hole.number, each.to_par, each.rounds) for each in hardest] == [(9, 2, 0.5, 4)]
    assert [(each.course.par, each.hole.number, each.rounds) for each in easiest] == [(12, 1, 8), (9, 1, 4), (9, 3, 4)]
    assert hardest_and_easiest([event_of("44", {"Ann": "44"})]) == ([], [])
