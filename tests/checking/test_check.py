"""Verdicts, and intervals that mean what they say."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.checking.check import check
from quickplay_sim.checking.references.base import Label
from quickplay_sim.checking.references.rounds import RoundsReference, Settings
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.files.shipped import TOUR_COURSES
from quickplay_sim.scoring.study import Study
from tests.helpers import EXAMPLE, Recorder, edit, every_nth, first_holes, hole_of, write_counts

TRIALS = 400


@pytest.mark.parametrize("course", TOUR_COURSES)
def test_shipped_cards_score_like_the_long_game(tour, course):
    result = qp.check(course, tour)
    conditions, golfers = result.conditions, result.golfers["difference"]
    assert (result.verdict, result.interval) == ("equivalent", (result.difference,) * 2)
    # The targets for the shipped cards, from docs/methods/calibrating.md.
    assert conditions["difference"].abs().max() < 0.05
    assert (conditions["quick_play_sd"] - conditions["reference_sd"]).abs().max() < 0.15
    assert (golfers**2).mean() ** 0.5 < 0.06
    assert golfers.abs().max() < 0.2
    assert qp.check(course, tour, conditions=qp.Conditions("Hard", "Calm", "US Open")).verdict == "equivalent"


@pytest.mark.parametrize("course", TOUR_COURSES)
def test_nearly_every_golfer_alone_matches_on_every_hole(tour, course):
    quick, slow = (qp.score(course, tour, game=game).holes for game in ("quickplay", "shots"))
    worst = (quick["mean"] - slow["mean"]).abs().groupby(quick["golfer"]).max()
    # As docs/methods/calibrating.md states: few are past the hole margin of 0.05, and none past twice it.
    assert (worst < 0.05).mean() > 0.9
    assert worst.max() < 0.1


def test_one_golfer_or_one_hole_is_enough_to_differ(tour):
    few, course = every_nth(tour, 10), qp.load_course("pinehurst")
    misrated = qp.check(course, few.rated([1, *few.ratings[1:]]))
    assert (misrated.verdict, abs(misrated.difference) < 0.5) == ("different", True)
    assert few.names[0] in misrated.summary
    easy = replace(course.holes[0], card=hole_of({(1, 36): "4"}).card)
    result = qp.check(replace(course, holes=(course.holes[0], replace(course.holes[1], card=easy.card))), few)
    assert (result.verdict, result.holes["flagged"].tolist()) == ("different", [False, True])


def trials(example, count, rounds, **effects):
    course, golfers = example
    recorder, rng, study = Recorder(course, golfers), np.random.default_rng(1), Study(course, golfers, qp.NO_CONDITIONS)
    label, settings = Label("trial", "none"), Settings(["none"], [Combination()], np.ones((1, 1)))
    for _ in range(count):
        golfer, day, setting, strokes = recorder.rounds(rng, rounds, **effects)
        yield check(study, RoundsReference(label, golfers.names, settings, golfer, day, setting, strokes))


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
    results = list(trials(example, TRIALS, **design))
    covered = sum(result.interval[0] <= 0 <= result.interval[1] for result in results)
    print(
        f"{design}: covered {covered / TRIALS:.1%}, unflagged "
        f"{np.mean([not r.holes['flagged'].any() for r in results]):.1%}"
    )
    # Binomial limits. With few days and no day effect, the floor at the dice's own spread raises the rate to 96%.
    most = 0.96 if design.get("days") == 4 and "day_sd" not in design else 0.91
    assert stats.binom.ppf(0.001, TRIALS, 0.9) <= covered <= stats.binom.isf(0.001, TRIALS, most)
    # The stated rate is 1%, with the same binomial limit.
    assert sum(result.holes["flagged"].any() for result in results) <= stats.binom.isf(0.001, TRIALS, 0.01)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_few_true_scorecards_flag_a_hole_no_more_often_than_stated(example, rounds):
    flagged = sum(result.holes["flagged"].any() for result in trials(example, TRIALS, rounds))
    assert flagged <= stats.binom.isf(0.001, TRIALS, 0.01)  # 11, where a normal approximation gives about 20


def test_advice_from_two_days_asks_for_about_as_many_days_as_decide(example):
    effects = {"day_sd": 0.8, "pin_sd": 0.06}
    asked = [result.judgement.days_needed for result in trials(example, 30, 100, days=2, **effects)]
    days = int(np.median([each for each in asked if each]))
    assert days < 50  # (1.645 + 1.282)² (0.8² + 2.8² / 50) / 0.5² is 27
    decided = [result.verdict == "equivalent" for result in trials(example, 40, 50 * days, days=days, **effects)]
    assert sum(decided) >= stats.binom.ppf(0.001, 40, 0.8)  # it promises four times in five


def test_a_golfers_interval_from_two_rounds_covers_and_is_of_use(example):
    golfers = pd.concat(result.golfers for result in trials(example, 200, 20, days=2, day_sd=0.8))
    assert set(golfers["rounds"]) == {2}
    # 2,000 intervals fix the rate to 0.7 points. The prior's degrees of freedom add about two.
    assert 0.88 < ((golfers["low"] <= 0) & (golfers["high"] >= 0)).mean() < 0.95
    assert (golfers["high"] - golfers["difference"]).max() < 8  # the dice alone give 1.64 * 2.7 / sqrt(2) = 3.1


@pytest.mark.parametrize("design", [{}, {"days": 4}, {"days": 40, "day_sd": 0.8, "pin_sd": 0.06}], ids=str)
def test_one_harder_hole_is_found(example, design):
    for result in trials(example, 20, 4000, harder=0.25 * (np.arange(18) == 6), **design):
        assert (result.verdict, result.holes["flagged"][6]) == ("different", True)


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


def test_rounds_count_for_the_golfers_and_conditions_that_made_them(tmp_path, example):
    course, golfers = example
    hard = qp.Conditions("Hard", "Strong", "US Open")
    path = Recorder(course, golfers.select("Camilo Villegas"), hard).write(tmp_path / "cards.csv", 2000)
    edit(path, "Camilo Villegas", "A Stranger")
    result = qp.check(course, golfers, against=path)
    assert (result.verdict, result.unmatched, result.about["rounds"]) == ("equivalent", ("A Stranger",), 1999)
    assert result.golfers["quick_play"].tolist() == pytest.approx([76.6732253086])
    assert "A Stranger" in result.warnings[0]


def test_counts_take_the_flags_and_the_field_strength(quickplay, tmp_path, example):
    counts = write_counts(tmp_path / "counts.csv", example[0], Recorder(*example).write(tmp_path / "cards.csv", 5000))
    against = ("check", *EXAMPLE, "--against", counts)
    right = quickplay.json(*against, "--no-conditions")
    assert right["warnings"] == []
    stronger = quickplay.json(*against, "--no-conditions", "--field-strength", 1, status=1)
    assert stronger["difference"] == pytest.approx(
        right["difference"] - 1, abs=1e-3
    )  # the tilt adds a trace of each class
    assert "The scores do not give their conditions" in quickplay(*against, status=1).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("golfer,round,h1\nTiger Woods,1,4", "the scores are for 1 hole, and example has 2"),
        ("golfer,round,h1,h2\nNobody,1,4,4", "no golfer in common"),
        ("golfer,round,h1,h2\nTiger Woods,1,4,0", 'row 2, column h2 .* "0" is an impossible score'),
        ("golfer,round,h1,h2,wind\nTiger Woods,1,4,4,Gale", 'row 2: unknown wind "Gale"'),
    ],
)
def test_bad_scorecards(tmp_path, example, content, words):
    (tmp_path / "cards.csv").write_text(content)
    for command in (qp.check, qp.calibrate, qp.rate):
        with pytest.raises(qp.InputError, match=words):
            command(first_holes(example[0], 2), example[1], against=tmp_path / "cards.csv")
