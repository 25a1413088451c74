"""One scoring average for a whole round."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import rounds, written
from tests.files.reading.ratings.cards import across, down, to_build

pytestmark = pytest.mark.usefixtures("scratch")
CARD = "Hole,{hole} // Yards,{white} // Par,{par}"
PLAIN = "Hole,Par,Yards,Average", "{hole},{par},{white}"
EVERY_HOLE = PLAIN[0], PLAIN[1] + ",{par}.10"


@pytest.mark.parametrize("to_design", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        across(CARD + " // Average,{none},73.9"),
        across(CARD + " // Scoring Avg,{none},+1.9"),
        across(CARD + " // Average,73.9"),
        across(CARD + " // Scoring average: 73.9"),
        across("Field average,+1.9 to par // " + CARD),
        down(*PLAIN, below="Total,72,,73.9"),
        down(*PLAIN, below='Total,72,,"73,9"'),
        down(*PLAIN, below="Out,36,,36.5 // In,36,,37.4"),
        down(*PLAIN, below="Out,36,,36.5 // In,36,,37.3 // Total,72,,73.9"),
        down(*PLAIN, first=",73.9"),
        down(*PLAIN, below="In,36,,73.9"),
        down("Hole,Par,Yards", PLAIN[1], below="Average,73.9"),
    ],
)
def test_the_rounds_average_is_read(text, to_design):
    _, figures, notices = to_build(text, to_design=to_design)
    assert (figures.averages, figures.total, notices) == ((None,) * 18, 73.9, "")
    if to_design:
        read = qp.validate(file=written(text))
        assert (read.kind, read.valid, read.average) == ("holes", True, 73.9)


def test_a_title_may_hold_it_and_lengths_are_not_needed():
    course, figures, _ = to_build(down("Hole,Par", "{hole},{par}", above="Medinah 1975 - scoring average 73.9"))
    assert (course.title, figures.total) == ("Medinah 1975", 73.9)


def test_only_a_design_takes_some_holes_averages_too():
    text = down(*PLAIN, first=",4.3", below="Total,72,,73.9")
    _, figures, _ = to_build(text)
    assert (figures.averages[:2], figures.total) == ((4.3, None), 73.9)
    _, figures, notices = to_build(text, to_design=False)
    assert (figures.averages[:2], figures.total) == ((None, None), 73.9)
    assert "not given for every hole" in notices


@pytest.mark.parametrize("total", ["73.8", "73.85", "+1.8", "4.10"])
def test_a_total_that_agrees_with_every_hole_adds_nothing(total):
    _, figures, _ = to_build(down(*EVERY_HOLE, below=f"Total,72,,{total}"))
    assert (figures.averages[0], figures.total) == (4.1, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (down(*EVERY_HOLE, below="Total,72,,74.8"), "add up to 73.80"),
        (down(*PLAIN, below="Out,36,,36.5 // In,36,,37.4 // Total,72,,75"), "add up to 73.90"),
        (down(*PLAIN, below="Total,72,,73.9", above="Scoring average 75.1"), "add up to 73.90"),
        (down(*PLAIN, below="Out,36,,36.5"), "only one nine"),
        (down(*PLAIN, below="Total,72,,739"), "no field could average"),
        (down(*PLAIN, below="Total,72,,37.9"), "no field could average"),
        (down(*PLAIN, below="Total,36,,73.9", holes=9), "no field could average"),
        (down(*PLAIN, below="Total,72,,high"), "not a number"),
    ],
)
def test_an_average_that_cannot_be_is_refused(text, cause):
    with pytest.raises(qp.InputError, match=cause):
        to_build(text)


@pytest.mark.parametrize("text", [down(*PLAIN, below="Total,72,,73.9"), across(CARD + " // Average,{none},73.9")])
def test_it_is_no_reference_for_a_check(text):
    cards = [{"hole": hole, "reading": "1-36", "W": 4, "I": 4, "P": 4} for hole in range(1, 19)]
    course = {"holes": written(text), "quickplay": pd.DataFrame(cards)}
    with pytest.raises(qp.InputError, match=r"only the round has an average|there are no scorecards"):
        qp.check(course, "example", against=written(text))


def test_golfers_scores_beside_it_and_a_rating_are_still_scores():
    path = written(across(CARD + " // Ann Lee,{par} // Average,{none},73.9 // Rating,71.2 // Slope,128"))
    assert [(golfer, sum(strokes)) for *_, golfer, strokes in rounds(path)] == [("Ann Lee", 72)]
