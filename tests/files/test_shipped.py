"""Which shipped course a name means."""

import pytest

from quickplay_sim.domain.records import Scorecard
from quickplay_sim.files.shipped import shipped, shipped_course_named, shipped_courses_of


def test_every_short_name_but_the_examples_matches():
    assert [name for name in shipped("courses") if shipped_course_named(name) != name] == ["example", "example-shots"]


@pytest.mark.parametrize(
    ("text", "course"),
    [
        ("Augusta National", "augusta"),
        ("AUGUSTA NATIONAL GC", "augusta"),
        ("TPC Sawgrass", "sawgrass"),
        ("Pinehurst #2", "pinehurst"),
        ("Pinehurst Resort & Country Club (Course No. 2)", "pinehurst"),
        ("Torrey Pines South", "torrey-pines"),
        ("Riviera CC", "riviera"),
        ("Pebble Beach", "pebble-beach"),
        ("Plantation Course at Kapalua", "kapalua"),
    ],
)
def test_ordinary_names(text, course):
    assert shipped_course_named(text) == course


@pytest.mark.parametrize(
    "text",
    [
        *("Pinehurst No. 4", "Torrey Pines North", "Kapalua Bay", "TPC Sawgrass Dye's Valley", "Pinehurst CC"),
        *("Augusta Municipal", "Augusta Country Club", "Riviera Golf Club, Ohio", "Riviera Golf Club", "Muirfield"),
        *("Colonial Acres", "Jackson Park", "Hamilton Muni", "Hamilton Golf Club", "Sawgrass Country Club"),
        *("Country Club of Detroit", "Troon North", "Stadium Course", "Dunes", "Golf Club", ""),
    ],
)
def test_sister_courses_and_other_places(text):
    assert shipped_course_named(text) is None


def test_a_host_course_is_not_taken_for_an_event_on_several_layouts():
    places = [("One", "A"), ("Two", "A"), ("Two", "B"), ("Three", "North"), ("Three", "South")]
    cards = [Scorecard("Ann", 1, (70,), event=event, course_name="Torrey Pines", layout=lay) for event, lay in places]
    assert shipped_courses_of(cards) == ["torrey-pines", None, None, None, "torrey-pines"]
