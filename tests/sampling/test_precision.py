"""Runs to a precision, and the errors of what never happened."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

import quickplay_sim as qp
from tests.helpers import EXAMPLE, course_of, first_holes, golfer_set, plain_golfer

TIGER = {"course": "example", "golfers": "example", "golfer": "Tiger Woods"}
# The call, what it counts, a precision, and the frame and column that it is of
RUNS = {
    "score": (partial(qp.score, "example", "example"), "rounds", 0.008, "golfers", "mean"),
    "conditions": (partial(qp.score, **TIGER, by_conditions=True), "rounds", 0.03, "conditions", "mean"),
    "shots": (partial(qp.score, golfer="Tom Kim", game="shots"), "rounds", 0.05, "golfers", "mean"),
    "bet": (partial(qp.bet, 5), "deals", 0.1, "seats", "ev"),
    "odds": (partial(qp.tournament_odds, "example", "example"), "events", 0.003, "golfers", "win"),
}


@pytest.mark.parametrize("name", RUNS)
def test_a_run_stops_soon_after_its_precision_and_its_count_repeats_it(name):
    run, what, precision, frame, column = RUNS[name]
    result = run(precision=precision, seed=2)
    largest = getattr(result, frame)[f"{column}_se"].max()
    assert 0.85 * precision < largest <= precision  # the count is raised by at most 13%, and is itself an estimate
    assert result.about["precision"] == precision
    assert run(seed=2, **{what: result.about[what]}).to_dict() == result.to_dict() | {"precision": None}


@pytest.mark.parametrize("name", ["score", "bet"])
def test_over_seeds_the_error_is_as_reported(name, example):
    if name == "score":
        run = partial(qp.score, first_holes(example[0], 3), example[1].select("Tiger Woods"))
        precision = 0.016
    else:
        run = partial(qp.bet, 4)
        precision = 0.4
    frame, column = RUNS[name][3:]
    truth = getattr(run(), frame)[column][0]
    results = [getattr(run(precision=precision, seed=seed), frame).iloc[0] for seed in range(100)]
    misses = np.array([(each[column] - truth) / each[f"{column}_se"] for each in results])
    assert abs(misses.mean()) < 0.4  # four standard errors of a mean of 100
    assert 0.72 < misses.std() < 1.28  # and of their SD


def test_progress_only_goes_forward(example):
    calls = []
    qp.score(*example, precision=0.004, seed=1, progress=lambda done, total: calls.append((done, total)))
    done = [each for each, _ in calls]
    assert done == sorted(done)
    assert done[-1] == calls[-1][1]


@pytest.mark.parametrize(
    ("command", "what"),
    [(("score", *EXAMPLE), "rounds"), (("bet", "--players", 4), "deals"), (("tournament", *EXAMPLE), "events")],
)
def test_the_flag_reports_its_count_and_refuses_what_cannot_be_met(quickplay, command, what):
    assert quickplay.json(*command, "--precision", 0.9)[what] == 1000
    for precision in (0, -1, "nan", "inf"):
        assert "precision" in quickplay.refuses(*command, "--precision", precision)
    assert f"more than the limit of 1,000,000,000,000 {what}" in quickplay.refuses(*command, "--precision", 1e-9)
    assert f"--{what}" in quickplay.refuses(*command, "--precision", 0.1, f"--{what}", 10)


def test_a_count_and_a_precision_are_not_both_taken():
    with pytest.raises(qp.InputError, match="one or the other"):
        qp.score(**TIGER, rounds=10, precision=0.1)


def test_a_precision_for_odds_is_not_taken_as_a_percentage(quickplay):
    assert "for 2%, give 0.02" in quickplay.refuses("tournament", "--precision", 2)


@pytest.mark.parametrize("rounds", [20, 100, 1000])
def test_the_errors_of_best_and_worst_cover_their_misses(example, rounds):
    exact = qp.score(*example).golfers
    ends = ["best", "worst"]
    runs = [qp.score(*example, rounds=rounds, seed=seed).golfers for seed in range(20)]
    misses = np.array([(run[ends] - exact[ends]).to_numpy() for run in runs])
    errors = np.array([run[["best_se", "worst_se"]].to_numpy() for run in runs])
    assert 0.6 < np.sqrt((errors**2).mean() / (misses**2).mean()) < 1.6  # whole strokes make both lumpy
    assert np.mean((errors == 0) & (misses != 0)) < 0.02  # it rests on a normal curve, which is rough for 20


def test_too_few_trials_give_a_tail_no_error():
    result = qp.score(**TIGER, rounds=19, seed=1)
    assert result.golfers[["best_se", "worst_se"]].isna().all(axis=None)
    assert "too few to judge best and worst" in str(result)
    assert qp.bet(4, deals=5, seed=1).seats[["low_se", "high_se"]].isna().all(axis=None)


def test_a_count_may_be_written_as_results_show_it(quickplay):
    assert [quickplay.json("score", *EXAMPLE, "--rounds", text)["rounds"] for text in ("1,000", "2e3")] == [1000, 2000]


def test_what_never_happened_has_a_bound():
    result = qp.score(course_of({(1, 18): "4", (19, 36): "5"}), golfer_set(), rounds=1000, seed=1)
    bound = result.about["unseen_below"]
    assert stats.binom.pmf(0, 1000, bound) == pytest.approx(0.05)
    for frame in (result.golfers, result.holes):
        assert (frame["eagles"][0], 3 * frame["eagles_se"][0]) == (0, pytest.approx(bound))
    assert "< 0.30%" in str(result)


def test_exact_results_keep_their_zeros():
    result = qp.score(course_of("4"), golfer_set())
    assert (result.about["unseen_below"], result.golfers["eagles_se"][0]) == (None, 0)
    assert "<" not in str(result)


def test_a_score_that_could_vary_and_did_not_is_not_shown_as_certain():
    golfers = golfer_set(plain_golfer(readings=[1] + [2] * 35))
    rarely = qp.score(course_of({(1, 1): "4!", (2, 2): "4"}), golfers, rounds=50, seed=1)
    never = qp.score(course_of({(1, 1): "4", (2, 2): "4"}), golfers, rounds=50, seed=1)
    assert (rarely.golfers["mean"][0], rarely.golfers["sd"][0]) == (4, 0)
    assert rarely.golfers[["mean_se", "sd_se"]].gt(0).all(axis=None)
    assert never.golfers[["mean_se", "sd_se"]].eq(0).all(axis=None)


def test_a_golfer_who_never_won_has_a_bound():
    result = qp.tournament_odds(events=300, seed=1)
    never = result.golfers[result.golfers["win"] == 0]
    assert len(never) > 10
    assert 3 * never["win_se"].to_numpy() == pytest.approx(result.about["unseen_below"])
    assert "< 1.00%" in str(result)


def test_what_the_rules_settle_has_no_error():
    odds = qp.tournament_odds("example", "example", events=100, seed=1).golfers  # a field of ten
    assert (odds["top10"].eq(1) & odds["top10_se"].eq(0) & odds["made_cut_se"].eq(0)).all()
    golfers = qp.bet(4, missed_cut="5,2,8,11", deals=3, seed=1).golfers.set_index("golfer")
    assert sorted(golfers.index[golfers["win_se"] == 0]) == [2, 5, 8, 11]
