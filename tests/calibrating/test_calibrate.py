"""Calibrated cards score like their reference and look like a designer's."""

from dataclasses import replace

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.calibrating import calibrate
from quickplay_sim.domain.holes import Hole, HoleCard, Span
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.shipped import TOUR_COURSES
from tests.helpers import EXAMPLE, Recorder, course_of, every_nth, first_holes, golfer_set, plain_golfer, write_counts


@pytest.fixture(autouse=True)
def without_folds(request, monkeypatch):
    """Cross-validation fits five more times and never changes the cards, so only the test that reads it runs it."""
    if "carved" not in request.node.name:
        monkeypatch.setattr(calibrate, "FOLDS", 0)


def assert_well_designed(course, best="low"):
    for hole in course.holes:
        for column in hole.card.columns:
            cells = [span.cell for span in column][:: 1 if best == "low" else -1]
            assert all(len(cell.test + cell.letters + cell.mark) <= 1 for cell in cells)
            for rating in range(21):
                scores = [cell.listed(hole.par, rating) for cell in cells]
                assert scores == sorted(scores)


def means(course, golfers, **options):
    return qp.score(course, golfers, **options).golfers["mean"]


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
    result = qp.calibrate(qp.Course("new", holes, default_conditions()), tour)
    assert_well_designed(result.course)
    checked = qp.check(result.course, tour)
    assert (result.before, checked.verdict) == (None, "equivalent")
    # The targets for a new course, from docs/methods/real-golf.md.
    assert checked.conditions["difference"].abs().max() < 0.05
    assert (checked.conditions["quick_play_sd"] - checked.conditions["reference_sd"]).abs().max() < 0.15
    assert (checked.golfers["difference"] ** 2).mean() ** 0.5 < 0.1
    assert checked.golfers["difference"].abs().max() < 0.3


def test_cards_calibrated_for_one_choice_of_conditions_hold_under_the_others(tour):
    few, course = every_nth(tour, 10), first_holes(qp.load_course("augusta"), 6)
    result = qp.calibrate(course, few, conditions=qp.Conditions("Hard", "Strong"), fresh=True)
    assert qp.check(result.course, few).conditions["difference"].abs().max() < 0.05  # the target for any conditions


def test_mending_one_hole_leaves_the_others_nearly_alone(tour):
    course = qp.load_course("pinehurst")
    broken = replace(
        course, holes=(course.holes[0], replace(course.holes[1], card=course.holes[12].card), *course.holes[2:])
    )
    result = qp.calibrate(broken, tour)
    assert (result.before.verdict, result.after.verdict) == ("different", "equivalent")
    assert (result.changes["hole"] != 2).sum() < 0.05 * 17 * 108  # a third of the share that counts as a rewrite


def test_ratings_are_fitted_and_the_files_repeat(quickplay, tmp_path, tour):
    flat = every_nth(tour, 8).rated([10] * 23)
    qp.export(tmp_path / "in", course=first_holes(qp.load_course("augusta"), 6), golfers=flat)
    for out in "ab":
        result = quickplay(
            "calibrate", "--course", tmp_path / "in", "--golfers", tmp_path / "in", "--ratings", "--out", tmp_path / out
        )
        assert "Before" in result.stdout
    files = [{path.name: path.read_bytes() for path in (tmp_path / out).iterdir()} for out in "ab"]
    assert files[0] == files[1]
    assert set(files[0]) >= {"holes.csv", "quickplay.csv", "conditions.csv", "golfers.csv"}
    # Half of the 0.1 within which a rating fits, as these are 6 holes and not 18.
    assert qp.check(tmp_path / "a", tmp_path / "a" / "golfers.csv").golfers["difference"].abs().max() < 0.05


def rescaled(course, golfers, reading):
    """The same game on another scale of readings. Each span widens to meet the next."""
    step = abs(reading(1) - reading(0))

    def moved(span):
        low, high = sorted((reading(span.low), reading(span.high)))
        return Span(low, high + step - 1, span.cell)

    cards = (replace(card, columns=tuple(tuple(map(reading, column)) for column in card.columns)) for card in golfers)
    holes = (
        replace(hole, card=HoleCard.joined([map(moved, column) for column in hole.card.columns]))
        for hole in course.holes
    )
    return replace(course, holes=tuple(holes)), qp.Golfers("rescaled", tuple(cards))


@pytest.mark.parametrize(("best", "reading"), [("low", lambda r: r), ("high", lambda r: 900 - 7 * r)])
def test_a_round_trip_on_any_scale(tmp_path, example, best, reading):
    course, golfers = rescaled(first_holes(example[0], 9), example[1], reading)
    path = Recorder(course, golfers, qp.Conditions()).write(tmp_path / "cards.csv", 30_000)
    bare = replace(course, holes=tuple(Hole(hole.number, hole.par) for hole in course.holes))
    result = qp.calibrate(bare, golfers, against=path, best=best)
    assert_well_designed(result.course, best)
    assert result.unidentified_letters == ("d",)
    # Each golfer's 3,000 rounds fix a mean to 0.035, and each condition's 5,000 or more fix it to 0.03.
    # Each limit is 3.4 times that error.
    assert (means(result.course, golfers) - means(course, golfers)).abs().max() < 0.12
    for choice in (qp.Conditions("Soft", "Calm"), qp.Conditions("Hard", "Strong")):
        assert (
            abs((means(result.course, golfers, conditions=choice) - means(course, golfers, conditions=choice)).mean())
            < 0.1
        )


def test_the_wrong_direction_is_pointed_out(tmp_path, example):
    course, golfers = first_holes(example[0], 3), example[1]
    path = Recorder(course, golfers).write(tmp_path / "cards.csv", 3000)
    result = qp.calibrate(course, golfers, against=path, best="high")
    assert any("--best low?" in warning for warning in result.warnings)
    assert [qp.check(each, golfers, against=path).in_sample for each in (course, result.course)] == [False, True]


def test_a_few_scorecards_are_not_carved_into_the_cards(tmp_path, example):
    course, golfers = example
    result = qp.calibrate(course, golfers, against=Recorder(*example).write(tmp_path / "cards.csv", 30))
    truth, fitted = (
        qp.score(each, golfers, conditions=qp.NO_CONDITIONS, by_conditions=False).holes.groupby("hole")["mean"].mean()
        for each in (course, result.course)
    )
    noise = (result.after.holes["reference"].to_numpy() - truth).std()
    assert (fitted - truth).std() < noise / 2  # the prior is worth at least as much as these 30 rounds
    assert len(result.cross_validation) == 2
    assert result.unidentified_letters == ("A", "b", "c", "d")
    before, after = (
        qp.score(each, golfers, by_conditions=True).condition_effects["effect"] for each in (course, result.course)
    )
    assert (after - before).abs().max() < 0.05  # the target for a round under any conditions


def test_a_few_scorecards_do_not_deal_the_ratings_out_afresh(tmp_path, tour):
    course, field = qp.load_course("pinehurst"), every_nth(tour, 6)
    path = Recorder(course, every_nth(field, 3), qp.Conditions()).write(tmp_path / "cards.csv", 30, seed=1)
    result = qp.calibrate(course, field, against=path, ratings=True)
    # Three rounds fix a golfer to 1.5 strokes, or 15 steps of rating. Little of that may reach the cards.
    assert np.abs(result.golfers.ratings - field.ratings).mean() < 1
    assert (means(result.course, result.golfers) - means(course, field)).std() < 0.15


def test_fresh_cards_change_only_the_ratings_that_scorecards_show_wrong(tmp_path, example):
    course, golfers = first_holes(example[0], 9), example[1].rated([1, 20, 5, 15, 10] * 2)
    few = Recorder(course, golfers).write(tmp_path / "few.csv", 60)
    assert qp.calibrate(course, golfers, against=few, ratings=True, fresh=True).golfers == golfers

    many = Recorder(course, golfers).write(tmp_path / "many.csv", 30_000)
    made = qp.calibrate(course, golfers.rated([20, 1, 5, 15, 10] * 2), against=many, ratings=True, fresh=True)
    gaps = (means(*cards, conditions=qp.NO_CONDITIONS) for cards in ((made.course, made.golfers), (course, golfers)))
    assert np.abs(np.subtract(*gaps)).max() < 0.15  # each golfer's 3,000 rounds fix a mean to 0.035


def test_many_scorecards_rate_golfers_who_had_no_ratings(tmp_path, example):
    course, golfers = first_holes(example[0], 9), example[1].rated([1, 20, 5, 15, 10] * 2)
    path = Recorder(course, golfers).write(tmp_path / "cards.csv", 30_000)
    result = qp.calibrate(course, golfers.rated([10] * 10), against=path, ratings=True)
    gaps = (
        means(*cards, conditions=qp.NO_CONDITIONS) for cards in ((result.course, result.golfers), (course, golfers))
    )
    assert np.abs(np.subtract(*gaps)).max() < 0.15  # each golfer's 3,000 rounds fix a mean to 0.035


def test_a_few_scorecards_move_the_level_when_it_is_plainly_out(tmp_path, example):
    path = Recorder(*example).write(tmp_path / "cards.csv", 30, harder=3 / 18)
    result = qp.calibrate(*example, against=path)
    # Three strokes is six standard errors of 30 rounds, so shrinkage keeps under a tenth. Allow twice that.
    assert abs(result.after.difference) < 0.2 * abs(result.before.difference)


def assert_fits_counts(result):
    """The targets for cards against counts, from docs/methods/real-golf.md."""
    assert result.after.holes["difference"].abs().max() < 0.02
    assert result.after.holes["total_variation"].max() <= 0.03
    assert result.after.in_sample


def test_counts_of_another_course_under_fixed_conditions(tmp_path, tour):
    field, course = every_nth(tour, 10), first_holes(qp.load_course("pinehurst"), 4)
    other = replace(
        course,
        holes=tuple(
            replace(hole, card=qp.load_course("kapalua").hole(n).card) for hole, n in zip(course.holes, (3, 12, 14, 1))
        ),
    )
    counts = write_counts(tmp_path / "counts.csv", course, Recorder(other, field).write(tmp_path / "cards.csv", 400))
    assert_fits_counts(qp.calibrate(course, field, against=counts, conditions=qp.NO_CONDITIONS))


def test_a_real_tournaments_counts(real_data, tour):
    assert_fits_counts(
        qp.calibrate("example", every_nth(tour, 6), against=real_data / "pinehurst-2024-holes.csv", fresh=True)
    )


def test_locks_hold_and_changes_are_listed(tour, example):
    course = first_holes(example[0], 4)
    result = qp.calibrate(course, every_nth(tour, 10), lock=["1-2", "3:W", "4:I:10-20", "4:P:1=2*"])
    new = result.course
    assert new.holes[:2] == course.holes[:2]
    assert new.cards[2].columns[0] == course.cards[2].columns[0]
    assert [new.cards[3].cell(1, r) for r in range(10, 21)] == [course.cards[3].cell(1, r) for r in range(10, 21)]
    assert str(new.cards[3].cell(2, 1)) == "2*"
    changed = sum(
        old.cell(c, r) != now.cell(c, r)
        for old, now in zip(course.cards, new.cards)
        for c in range(3)
        for r in range(1, 37)
    )
    assert len(result.changes) == changed > 0


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        (["19"], "no hole 19"),
        (["1:W:1=6", "1:W:30=3"], "scores never improve"),
        (["1:W:1=3", "1:W:1=4"], "both to 3 and to 4"),
        (["1", "1:W:1=5"], "kept whole"),
        (["1:W:99"], "out of range"),
        (["1:W:1=4z"], "unknown letter"),
        (["1:Q"], "write a hole"),
    ],
)
def test_locks_that_cannot_be_met(quickplay, tmp_path, locks, words):
    flags = [each for lock in locks for each in ("--lock", lock)]
    assert words in quickplay.refuses("calibrate", *EXAMPLE, "--against", "shots", *flags, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_interrupted_calibration_leaves_earlier_files_whole(example_folder):
    before = {path: path.read_bytes() for path in example_folder.iterdir()}

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        qp.calibrate(
            example_folder, example_folder, against="shots", out=example_folder, force=True, progress=interrupt
        )
    assert {path: path.read_bytes() for path in example_folder.iterdir()} == before


def test_new_holes_skip_the_readings_that_a_locked_hole_skips(tmp_path):
    course = course_of(*[{(10, 10): "3", (20, 20): "4", (30, 30): "5"}] * 2)
    golfers = golfer_set(plain_golfer(readings=[10, 20, 30] * 12))
    scores = Recorder(course, golfers).write(tmp_path / "cards.csv", 50)
    result = qp.calibrate(course, golfers, against=scores, lock=1, out=tmp_path / "out")
    assert qp.load_course(tmp_path / "out") == result.course
    with pytest.raises(qp.InputError, match="no reading 15"):
        qp.calibrate(course, golfers, against=scores, lock=["2:W:15=4", 1])
