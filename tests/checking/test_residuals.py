"""The intervals for recorded rounds cover as often as they say."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.checking.check import check
from quickplay_sim.checking.references.base import Label
from quickplay_sim.checking.references.rounds import Choices, RoundsReference
from quickplay_sim.checking.residuals import cluster_robust_variance
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.scoring.study import Study
from tests.helpers import Recorder

TRIALS = 400


def checks(example, count, rounds, **effects):
    """Yield checks of the example cards against so many rounds, which are drawn from those cards."""
    recorder = Recorder(*example)
    rng = np.random.default_rng(1)
    study = Study(*example, qp.NO_CONDITIONS)
    choices = Choices(["none"], [Combination()], np.ones((1, 1)))
    for _ in range(count):
        recorded = recorder.rounds(rng, rounds, **effects)
        yield check(study, RoundsReference(Label("trial", "none"), study.golfers.names, choices, *recorded))


def test_days_of_one_size_give_the_variance_of_their_means():
    residuals = np.random.default_rng(0).normal(size=(5, 4))
    between = cluster_robust_variance(residuals.ravel(), np.repeat([7, 2, 3, 9, 4], 4))
    assert between == pytest.approx((stats.sem(residuals.mean(axis=1)) ** 2, 4, 1 / 5))


@pytest.mark.parametrize(
    "design",
    [
        {"rounds": 30},
        {"rounds": 400},
        {"rounds": 400, "days": 4},
        {"rounds": 400, "days": 4, "day_sd": 0.8, "pin_sd": 0.06},
        {"rounds": 600, "days": 20, "day_sd": 0.8, "pin_sd": 0.06},
    ],
    ids=str,
)
def test_intervals_cover_and_true_cards_are_not_flagged(example, design):
    results = list(checks(example, TRIALS, **design))
    covered = sum(result.interval[0] <= 0 <= result.interval[1] for result in results)
    flagged = sum(bool(result.flagged_holes) for result in results)
    print(f"{design}: covered {covered / TRIALS:.1%}, unflagged {1 - flagged / TRIALS:.1%}")
    # Binomial limits. With few days and no day effect, the floor at the dice's own spread raises the rate to 96%.
    most = 0.96 if design.get("days") == 4 and "day_sd" not in design else 0.91
    assert stats.binom.ppf(0.001, TRIALS, 0.9) <= covered <= stats.binom.isf(0.001, TRIALS, most)
    # The stated rate is 1%, with the same binomial limit.
    assert flagged <= stats.binom.isf(0.001, TRIALS, 0.01)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_few_true_scorecards_flag_a_hole_no_more_often_than_stated(example, rounds):
    flagged = sum(bool(result.flagged_holes) for result in checks(example, TRIALS, rounds))
    assert flagged <= stats.binom.isf(0.001, TRIALS, 0.01)  # 11, where a normal approximation gives about 20


def test_advice_from_two_days_asks_for_about_as_many_days_as_decide(example):
    effects = {"day_sd": 0.8, "pin_sd": 0.06}
    asked = [result.days_needed for result in checks(example, 30, 100, days=2, **effects)]
    days = int(np.median([each for each in asked if each]))
    assert days < 50  # (1.645 + 1.282)² (0.8² + 2.8² / 50) / 0.5² is 27
    decided = [result.verdict == "equivalent" for result in checks(example, 40, 50 * days, days=days, **effects)]
    assert sum(decided) >= stats.binom.ppf(0.001, 40, 0.8)  # it promises four times in five


def test_a_golfers_interval_from_two_rounds_covers_and_is_of_use(example):
    golfers = pd.concat(result.golfers for result in checks(example, 200, 20, days=2, day_sd=0.8))
    assert set(golfers["rounds"]) == {2}
    # 2,000 intervals fix the rate to 0.7 points. The prior's degrees of freedom add about two.
    assert 0.88 < ((golfers["low"] <= 0) & (golfers["high"] >= 0)).mean() < 0.95
    assert (golfers["high"] - golfers["difference"]).max() < 8  # the dice alone give 1.64 * 2.7 / sqrt(2) = 3.1


@pytest.mark.parametrize("design", [{}, {"days": 4}, {"days": 40, "day_sd": 0.8, "pin_sd": 0.06}], ids=str)
def test_one_harder_hole_is_found(example, design):
    for result in checks(example, 20, 4000, harder=0.25 * (np.arange(18) == 6), **design):
        assert (result.verdict, result.holes["flagged"][6]) == ("different", True)
