"""Calibrated cards score like their reference and look like a designer's."""

from dataclasses import replace

import numpy as np
import pytest
from designing_targets import gaps, letters_worth, reversed_scale

import quickplay_sim as qp
from quickplay_sim.domain.holes import Hole
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.calibrating.helpers import AVERAGES, assert_well_designed, means, without_cards
from tests.helpers import Recorder, every_nth, first_holes, write_counts


@pytest.mark.parametrize("name", TOUR_COURSES)
def test_shipped_cards_look_like_a_designers(name):
    course = qp.load_course(name)
    assert_well_designed(course)
    used = {sign for card in course.cards for column in card.columns for span in column for sign in str(span.cell)}
    assert used >= set("XxAbcd*+")


def test_a_new_course_from_nothing_with_ratings_unchanged(tour):
    rng = np.random.default_rng(0)
    pars = [4, 4, 3, 5, 4, 4, 3, 4, 5] * 2
    holes = tuple(Hole(n, par, int(rng.normal({3: 185, 4: 425, 5: 560}[par], 40))) for n, par in enumerate(pars, 1))
    field = every_nth(tour, 4)
    result = qp.calibrate(qp.Course("new", holes, default_conditions()), field)
    assert_well_designed(result.course)
    checked = qp.check(result.course, field)
    assert (result.before, checked.verdict) == (None, "equivalent")
    # The targets for a new course, from docs/methods/real-golf.md.
    assert checked.conditions["difference"].abs().max() < 0.05
    assert (checked.conditions["quick_play_sd"] - checked.conditions["reference_sd"]).abs().max() < 0.15
    assert (checked.golfers["difference"] ** 2).mean() ** 0.5 < 0.1
    assert checked.golfers["difference"].abs().max() < 0.3


def test_cards_calibrated_for_one_choice_of_conditions_hold_under_the_others(tour):
    few = every_nth(tour, 10)
    course = first_holes(qp.load_course("augusta"), 6)
    result = qp.calibrate(course, few, conditions=qp.Conditions("Hard", "Strong"), fresh=True)
    assert qp.check(result.course, few).conditions["difference"].abs().max() < 0.05  # the target for any conditions


def test_mending_one_hole_leaves_the_others_nearly_alone(tour):
    course = qp.load_course("pinehurst")
    holes = list(course.holes)
    holes[1] = replace(holes[1], card=holes[12].card)
    result = qp.calibrate(replace(course, holes=tuple(holes)), tour)
    assert (result.before.verdict, result.after.verdict) == ("different", "equivalent")
    assert (result.changes["hole"] != 2).sum() < 0.05 * 17 * 108  # a third of the share that counts as a rewrite


@pytest.mark.parametrize("best", ["low", "high"])
def test_a_round_trip_on_any_scale(tmp_path, example, best):
    cards = first_holes(example[0], 9), example[1]
    course, golfers = cards if best == "low" else reversed_scale(*cards)
    path = Recorder(course, golfers, qp.Conditions()).write(tmp_path / "cards.csv", 30_000)
    bare = replace(course, holes=tuple(Hole(hole.number, hole.par) for hole in course.holes))
    result = qp.calibrate(bare, golfers, against=path, best=best)
    assert_well_designed(result.course, best)
    assert result.unidentified_letters == ("d",)
    # Each golfer's 3,000 rounds fix a mean to 0.035, and each condition's 5,000 or more fix it to 0.03.
    # Each limit is 3.4 times that error.
    assert (means(result.course, golfers) - means(course, golfers)).abs().max() < 0.12
    for choice in (qp.Conditions("Soft", "Calm"), qp.Conditions("Hard", "Strong")):
        misses = means(result.course, golfers, conditions=choice) - means(course, golfers, conditions=choice)
        assert abs(misses.mean()) < 0.1


def test_the_wrong_direction_is_pointed_out(tmp_path, example):
    course, golfers = first_holes(example[0], 3), example[1]
    path = Recorder(course, golfers).write(tmp_path / "cards.csv", 3000)
    result = qp.calibrate(course, golfers, against=path, best="high")
    assert any("--best low?" in warning for warning in result.warnings)
    assert [qp.check(each, golfers, against=path).in_sample for each in (course, result.course)] == [False, True]


def test_holes_without_cards_run_the_way_of_those_that_have_them(owner):
    course, golfers = reversed_scale(first_holes(owner[0], 2), owner[1])
    half_written = replace(course, holes=(course.holes[0], without_cards(course).holes[1]))
    assert qp.calibrate(half_written, golfers, against=AVERAGES[:2]).about["best"] == "high"


def assert_fits_counts(result):
    """Hold cards to the targets against counts, from docs/methods/real-golf.md."""
    assert result.after.holes["difference"].abs().max() < 0.02
    assert result.after.holes["total_variation"].max() <= 0.03
    assert result.after.in_sample


def test_counts_of_another_course_under_fixed_conditions(tmp_path, tour):
    field = every_nth(tour, 10)
    course = first_holes(qp.load_course("pinehurst"), 4)
    kapalua = qp.load_course("kapalua")
    holes = (replace(hole, card=kapalua.hole(number).card) for hole, number in zip(course.holes, (3, 12, 14, 1)))
    other = replace(course, holes=tuple(holes))
    counts = write_counts(tmp_path / "counts.csv", course, Recorder(other, field).write(tmp_path / "cards.csv", 400))
    assert_fits_counts(qp.calibrate(course, field, against=counts, conditions=qp.NO_CONDITIONS))


def test_a_real_tournaments_counts(real_data, tour):
    counts = real_data / "pinehurst-2024-holes.csv"
    assert_fits_counts(qp.calibrate("example", every_nth(tour, 6), against=counts, fresh=True))


def test_averages_as_a_reference(owner):
    course, golfers = first_holes(owner[0], 3), owner[1]
    averages = AVERAGES[["hole", "average"]][:3]
    checked = qp.check(course, golfers, against=averages)
    assert checked.holes["flagged"].tolist() == [False, True, False]
    assert checked.holes["total_variation"].isna().all() and checked.shape.empty  # averages say nothing of these
    to_par = averages.assign(average=["+0.05", "-0.38", "+0.01"])
    assert qp.check(course, golfers, against=to_par).difference == pytest.approx(checked.difference)
    assert qp.calibrate(course, golfers, against=averages).after.holes["difference"].abs().max() < 0.02
    with pytest.raises(qp.InputError, match="name no golfers"):
        qp.rate(course, golfers, against=averages)
    with pytest.raises(qp.InputError, match="hole 2 is a par 4 here"):
        qp.check(course, golfers, against=averages.assign(par=4))


def test_calibrate_takes_the_golfers_and_letters_of_another_course(owner):
    like, golfers = first_holes(owner[0], 3), owner[1]
    bare = qp.Course("bare", without_cards(like).holes)
    made = qp.calibrate(bare, golfers, against=AVERAGES[:3], like=like).course
    # A third of the target for 18 holes, as these are 3.
    assert np.abs(gaps(made, golfers) - gaps(like, golfers)).max() < 0.05
    assert np.abs(letters_worth(made, golfers) - letters_worth(like, golfers)).max() < 0.05


def test_an_interrupted_calibration_leaves_earlier_files_whole(example_folder):
    before = {path: path.read_bytes() for path in example_folder.iterdir()}

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        qp.calibrate(
            example_folder, example_folder, against="shots", out=example_folder, force=True, progress=interrupt
        )
    assert {path: path.read_bytes() for path in example_folder.iterdir()} == before
