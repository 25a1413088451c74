"""Ratings are fitted with the cards, and cards are shortened."""

import numpy as np
import pytest

import quickplay_sim as qp
from tests.calibrating.helpers import assert_well_designed, means
from tests.helpers import Recorder, every_nth, first_holes


@pytest.fixture(scope="module")
def well_rated(example, tmp_path_factory):
    """Return nine holes, golfers whose ratings are far apart, and 30,000 of their scorecards."""
    course = first_holes(example[0], 9)
    golfers = example[1].rated([1, 20, 5, 15, 10] * 2)
    return course, golfers, Recorder(course, golfers).write(tmp_path_factory.mktemp("rated") / "many.csv", 30_000)


def assert_golfers_score_as_before(result, course, golfers):
    fitted = means(result.course, result.golfers, conditions=qp.NO_CONDITIONS)
    truth = means(course, golfers, conditions=qp.NO_CONDITIONS)
    assert (fitted - truth).abs().max() < 0.15  # each golfer's 3,000 rounds fix a mean to 0.035


def test_ratings_are_fitted_and_the_files_repeat(quickplay, tmp_path, tour):
    flat = every_nth(tour, 8).rated([10] * 23)
    qp.export(tmp_path / "in", course=first_holes(qp.load_course("augusta"), 6), golfers=flat)
    cards = ("--course", tmp_path / "in", "--golfers", tmp_path / "in")
    for out in "ab":
        assert "Before" in quickplay("calibrate", *cards, "--ratings", "--out", tmp_path / out).stdout
    files = [{path.name: path.read_bytes() for path in (tmp_path / out).iterdir()} for out in "ab"]
    assert files[0] == files[1]
    assert set(files[0]) >= {"holes.csv", "quickplay.csv", "conditions.csv", "golfers.csv"}
    # Half of the 0.1 within which a rating fits, as these are 6 holes and not 18.
    assert qp.check(tmp_path / "a", tmp_path / "a" / "golfers.csv").golfers["difference"].abs().max() < 0.05


def test_a_few_scorecards_do_not_deal_the_ratings_out_afresh(tmp_path, tour):
    course, field = qp.load_course("pinehurst"), every_nth(tour, 6)
    path = Recorder(course, every_nth(field, 3), qp.Conditions()).write(tmp_path / "cards.csv", 30, seed=1)
    result = qp.calibrate(course, field, against=path, ratings=True)
    # Three rounds fix a golfer to 1.5 strokes, or 15 steps of rating. Little of that may reach the cards.
    assert np.abs(result.golfers.ratings - field.ratings).mean() < 1
    assert (means(result.course, result.golfers) - means(course, field)).std() < 0.15


def test_fresh_cards_change_only_the_ratings_that_scorecards_show_wrong(tmp_path, well_rated):
    course, golfers, many = well_rated
    few = Recorder(course, golfers).write(tmp_path / "few.csv", 60)
    assert qp.calibrate(course, golfers, against=few, ratings=True, fresh=True).golfers == golfers
    result = qp.calibrate(course, golfers.rated([20, 1, 5, 15, 10] * 2), against=many, ratings=True, fresh=True)
    assert_golfers_score_as_before(result, course, golfers)


def test_many_scorecards_rate_golfers_who_had_no_ratings(well_rated):
    course, golfers, many = well_rated
    result = qp.calibrate(course, golfers.rated([10] * 10), against=many, ratings=True)
    assert_golfers_score_as_before(result, course, golfers)


def test_twelve_rows_against_the_long_game(tour):
    made = qp.calibrate("sawgrass", every_nth(tour, 4), rows=12)
    golfers = made.after.golfers["difference"]
    assert max(card.row_count for card in made.course.cards) <= 12
    assert_well_designed(made.course)
    assert made.after.conditions["difference"].abs().max() < 0.05
    assert np.sqrt(np.mean(golfers**2)) < 0.1 and golfers.abs().max() < 0.3
