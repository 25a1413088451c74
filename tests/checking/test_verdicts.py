"""Luck is never blamed on the cards, and a real miss is found. `scripts/verdict_targets.py` makes the full trials."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import verdict_targets as trials
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.calibrating.evidence import holes_at_fault
from quickplay_sim.checking.intervals import one_throw
from tests.helpers import DATA, EXAMPLE, OWNER, Recorder, every_nth, first_holes, golfer_set, plain_golfer

TRUE_CARDS = DATA / "cases" / "true-cards"
SEEDS = 100


def fewest(share, seeds=SEEDS):
    """The least share that sound code shows, but for 1 set of seeds in 1,000."""
    return stats.binom.ppf(0.001, seeds, share) / seeds


@pytest.fixture(scope="module")
def truth(tour):
    return trials.Truth(qp.load_course(), every_nth(tour, 6))


@pytest.mark.parametrize("independent", [False, True])
@pytest.mark.parametrize("case", range(5))
def test_true_cards_are_seldom_different_and_the_interval_covers(truth, case, independent):
    found = trials.verdicts(truth, list(trials.true_scores(truth).values())[case], SEEDS, independent=independent)
    assert found.different <= 0.1  # the target
    assert found.covered >= fewest(0.9)


def test_one_throw_of_a_lopsided_table_is_covered():
    """A normal curve would give 0.61, and leave out the one day in six that matters."""
    assert one_throw(np.array([0.0, 1.0]), np.array([5, 1]) / 6, 1e-6) == pytest.approx(5 / 6, abs=0.001)


@pytest.mark.parametrize("name", ["one-day", "averages-450"])
@pytest.mark.parametrize("independent", [False, True])
def test_scores_of_true_cards_change_nothing(tour, name, independent):
    asked = {"golfers": tour, "against": TRUE_CARDS / f"{name}.csv", "independent": independent}
    checked = qp.check(**asked)
    assert (checked.verdict, checked.notices) == ("undecided", ())
    assert qp.mend(**asked).edits == []
    if name == "one-day":
        assert qp.calibrate(**asked).changes.empty


def test_a_hole_that_is_out_is_flagged_against_one_events_averages(truth):
    assert trials.hole_flagged(truth, SEEDS) >= 0.9  # the target


def test_averages_carry_the_luck_of_their_rounds(truth):
    averages = truth.averages(np.random.default_rng(0), 450, days=4)
    few, usual, many = (
        truth.check(each) for each in (averages.assign(rounds=92), averages, averages.assign(rounds=9000))
    )
    assert (few.rounds, usual.rounds, many.rounds) == (92, 450, 9000)
    assert np.ptp(few.interval) > np.ptp(usual.interval) > 4 * np.ptp(many.interval)
    assert "one event's 450 rounds" in usual.summary
    on_first_row = averages.assign(rounds=[92, *[None] * 17])
    assert truth.check(on_first_row).interval == few.interval


def totals_with(truth, days, out_by):
    rounds = truth.days(np.random.default_rng(0), days)
    totals = rounds.filter(regex=r"^h\d").sum(axis=1) + rounds["golfer"].map(out_by).fillna(0)
    return rounds[["golfer", "round"]].assign(total=totals)


def test_golfers_who_are_out_count_even_where_they_cancel(truth):
    names = truth.study.golfers.names
    two = truth.check(totals_with(truth, 12, {names[0]: 5, names[1]: -5}))
    assert (two.verdict, two.golfers_out) == ("different", tuple(names[:2]))
    everyone = truth.check(totals_with(truth, 6, dict(zip(names, [2, -2] * 15))))
    assert (everyone.verdict, everyone.golfers_out) == ("different", ())
    assert "The golfers, taken together" in everyone.summary


def test_conditions_that_are_out_count_even_where_they_cancel(example):
    rounds = qp.sample(*example, rounds=200, seed=1).to_frame()
    is_soft = rounds["course condition"] == "Soft"
    rounds["total"] += np.where(is_soft, 2, -round(2 * is_soft.mean() / (1 - is_soft.mean())))
    checked = qp.check(*example, against=rounds.drop(columns=rounds.filter(regex=r"^h\d").columns), independent=True)
    assert checked.verdict == "different"
    assert abs(checked.difference) < 0.5 and "Soft" in checked.summary


def test_a_design_whose_golfers_miss_their_gaps_is_different():
    golfers = golfer_set(plain_golfer("Ann", 9, range(1, 37)), plain_golfer("Bob", 1, range(1, 37)))
    like = first_holes(qp.load_course("example"), 1).with_cells([f"1:{column}:1-36=X5" for column in "WIP"])
    holes = pd.DataFrame({"hole": range(1, 10), "par": 4, "average": 4.0})
    made = qp.design(holes, golfers, like=like, rows=2, best="low")
    assert (made.golfers["gap"] - made.golfers["target"]).abs().max() > 0.5
    assert (made.verdict, made.check.golfers_out) == ("different", ("Ann", "Bob"))


def test_cards_are_not_equivalent_while_a_hole_could_be_far_out(tmp_path, example):
    recorder, harder = Recorder(*example), 0.13 * np.array([1, -1, 0] * 3 + [0] * 9)
    for seed in range(20):
        checked = qp.check(*example, against=recorder.write(tmp_path / "cards.csv", 100, seed, harder=harder), margin=2)
        assert checked.verdict != "equivalent"
        assert checked.verdict == "different" or f"could still be {checked.holes_within:.2f} out" in checked.summary


def test_ratings_move_only_on_evidence(truth):
    assert trials.ratings_changed(truth, 10) <= 0.01  # the target is 0.1, and the test's own level 0.002
    assert trials.rating_mended(truth, 10) >= 0.9  # the target


def test_independent_has_one_meaning(quickplay, tmp_path, example):
    path = tmp_path / "rounds.csv"
    qp.sample(*example, rounds=2, seed=1, out=path)
    for call in (qp.rate, qp.compare):
        real, dice = (call(*example, against=path, independent=each).golfers["difference_se"] for each in (False, True))
        assert (dice < real).all()
    calibrated = qp.calibrate(*example, against=path, independent=True)
    assert calibrated.before.interval == qp.check(*example, against=path, independent=True).interval
    for command in ("check", "calibrate", "mend", "rate", "compare", "report"):
        assert "--independent" in quickplay(command, "--help").stdout


@pytest.mark.parametrize(("rounds", "days"), [(3, 3), (30, 1), (600, 60)])
def test_true_cards_seldom_show_a_miss(truth, rounds, days):
    found = [holes_at_fault(truth.check(truth.rounds(rng, rounds, days))) for rng in trials.generators(50)]
    assert found.count(set()) / 50 >= fewest(0.94, 50)  # six tests, each at 1%


def test_one_day_does_not_move_true_cards(truth):
    assert trials.calibration_moves(truth, 10) <= 0.3  # the target


@pytest.mark.parametrize("ratings", [False, True])
def test_thin_scores_make_few_edits_and_no_card_longer(tmp_path, ratings):
    course, golfers = qp.load_course(OWNER / "course"), qp.load_golfers(OWNER / "golfers.csv")
    recorder = Recorder(course, golfers)
    true = qp.calibrate(course, golfers, against=recorder.write(tmp_path / "true.csv", 12), ratings=ratings)
    assert (true.course, true.golfers) == (course, golfers)
    one_out = recorder.write(tmp_path / "out.csv", 40, harder=0.9 * (np.arange(18) == 4))
    made = qp.calibrate(course, golfers, against=one_out, ratings=ratings)
    assert set(made.changes["hole"]) == {5} and made.golfers == golfers
    assert abs(made.after.holes["difference"][4]) < abs(made.before.holes["difference"][4])
    assert all(new.row_count <= old.row_count for old, new in zip(course.cards, made.course.cards))


def test_many_scorecards_change_only_what_is_wrong(tmp_path, example):
    course, golfers = first_holes(example[0], 9), example[1].rated([1, 10, 5, 7, 3] * 2)
    true = Recorder(course, golfers).write(tmp_path / "true.csv", 6000)
    assert qp.calibrate(course, golfers, against=true, independent=True).course == course
    swapped = golfers.rated([10, 1, *golfers.ratings[2:]])
    made = qp.calibrate(course, swapped, against=true, ratings=True, independent=True)
    assert made.course == course
    assert made.rating_changes["golfer"].tolist() == golfers.names[:2]


def test_averages_fit_no_ratings_even_where_they_show_no_miss(example):
    means = qp.score(*example).holes.groupby("hole")["mean"].mean()
    averages = means.round(3).rename("average").reset_index().assign(rounds=50)
    with pytest.raises(qp.InputError, match="QP ratings need scorecards"):
        qp.calibrate(*example, against=averages, ratings=True)


def test_mend_leaves_the_part_of_a_miss_that_is_luck(example):
    course = first_holes(example[0], 1)
    mean = qp.score(course, example[1]).holes["mean"].mean()
    averages = pd.DataFrame({"hole": [1], "average": [mean + 0.3]})
    few, many = (qp.mend(course, example[1], against=averages.assign(rounds=n), hole=1) for n in (12, 450))
    assert abs(many.holes["after"][0]) < 0.03 < -few.holes["after"][0] < 0.3  # 0.03 is what a mended hole is held to


@pytest.mark.parametrize("golfers", [4, 8])
@pytest.mark.parametrize("spread", [0.5, 2])
def test_a_small_leagues_strengths_are_covered(golfers, spread):
    assert trials.strengths_covered(golfers, spread, 40) >= 0.9  # the target


@pytest.mark.parametrize("command", ["check", "calibrate", "mend", "rate"])
def test_cards_that_we_did_not_build_need_a_reference(quickplay, tmp_path, command):
    out = () if command == "check" else ("--out", tmp_path / "out.xlsx")
    assert "--against shots" in quickplay.refuses(command, *EXAMPLE, *out)
    assert list(tmp_path.iterdir()) == []


def test_compare_and_report_leave_such_cards_unjudged_unless_asked(tmp_path, example):
    assert "misrated" not in qp.compare(*example).golfers
    asked = qp.compare(*example, against="shots")
    assert asked.golfers["misrated"].any()
    written = qp.write_report(tmp_path, first_holes(example[0], 1), example[1], golfer="Tiger Woods", seed=1)
    assert (written.about["verdict"], written.notices) == (None, ())
    assert not (tmp_path / "report-shots.csv").exists()


def test_cards_are_not_fitted_to_run_the_wrong_way_unless_asked(tour):
    golfers = every_nth(tour, 6)
    turned = replace(golfers, cards=tuple(replace(card, name=name) for card, name in zip(golfers, golfers.names[::-1])))
    course = first_holes(qp.load_course(), 2)
    rounds = qp.sample(course, turned, rounds=200, seed=1).to_frame()
    with pytest.raises(qp.InputError, match=r'high readings score better.*best="low"'):
        qp.calibrate(course, golfers, against=rounds)
