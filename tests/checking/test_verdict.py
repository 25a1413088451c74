"""Luck is never blamed on the cards, and a real miss is found. `scripts/verdict_targets.py` makes the full trials."""

import numpy as np
import pandas as pd
import pytest
import verdict_targets as trials
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.calibrating.evidence import holes_at_fault
from tests.helpers import DATA, EXAMPLE, Recorder, first_holes, golfer_set, plain_golfer

TRUE_CARDS = DATA / "cases" / "true-cards"
SEEDS = 100


def fewest(share, seeds=SEEDS):
    """Return the least share that sound code shows, but for 1 set of seeds in 1,000."""
    return stats.binom.ppf(0.001, seeds, share) / seeds


@pytest.mark.parametrize("case", range(5))
def test_true_cards_are_seldom_different_and_the_interval_covers(truth, case):
    draw = list(trials.true_scores(truth).values())[case]
    for found in trials.verdicts(truth, draw, SEEDS):
        assert found.different <= 0.1  # the target
        assert found.covered >= fewest(0.9)


@pytest.mark.parametrize("name", ["one-day", "averages-450"])
@pytest.mark.parametrize("independent", [False, True])
def test_scores_of_true_cards_change_nothing(tour, name, independent):
    asked = {"golfers": tour, "against": TRUE_CARDS / f"{name}.csv", "independent": independent}
    checked = qp.check(**asked)
    assert (checked.verdict, checked.notices) == ("undecided", ())
    assert qp.mend(**asked).edits == []
    if name == "one-day":
        assert qp.calibrate(**asked).changes.empty


@pytest.mark.parametrize(("rounds", "days"), [(3, 3), (30, 1), (600, 60)])
def test_true_cards_seldom_show_a_miss(truth, rounds, days):
    found = [holes_at_fault(truth.check(truth.rounds(rng, rounds, days))) for rng in trials.generators(50)]
    assert found.count(set()) / 50 >= fewest(0.94, 50)  # six tests, each at 1%


def test_a_hole_that_is_out_is_flagged_against_one_events_averages(truth):
    assert trials.hole_flagged(truth, SEEDS) >= 0.9  # the target


def test_thirty_scorecards_are_undecided_and_say_what_would_decide(quickplay, tmp_path, example):
    recorder = Recorder(*example)
    result = quickplay.json("check", *EXAMPLE, "--against", recorder.write(tmp_path / "few.csv", 30), status=1)
    assert result["summary"].startswith("Undecided. Differences below")
    assert f"About {result['rounds_needed']:,} rounds" in result["summary"]
    verdicts = [
        qp.check(*example, against=recorder.write(tmp_path / "more.csv", result["rounds_needed"], seed)).verdict
        for seed in range(40)
    ]
    # It promises to decide four times in five. Sound code falls below this limit for 1 seed in 1,000.
    assert verdicts.count("equivalent") >= stats.binom.ppf(0.001, 40, 0.8)


def totals_with(truth, days, out_by):
    totals = truth.totals(np.random.default_rng(0), days)
    return totals.assign(total=totals["total"] + totals["golfer"].map(out_by).fillna(0))


def test_golfers_who_are_out_count_even_where_they_cancel(truth):
    names = truth.golfers.names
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
    recorder = Recorder(*example)
    harder = 0.13 * np.array([1, -1, 0] * 3 + [0] * 9)
    for seed in range(20):
        checked = qp.check(*example, against=recorder.write(tmp_path / "cards.csv", 100, seed, harder=harder), margin=2)
        assert checked.verdict != "equivalent"
        assert checked.verdict == "different" or f"could still be {checked.holes_within:.2f} out" in checked.summary
