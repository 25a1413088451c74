"""The rules of Quick Play, and its three engines against each other."""

import shlex

import icepool_peer
import numpy as np
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import played_out
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import RandomDice
from tests.helpers import (
    EXAMPLE,
    assert_drawn_from,
    assert_within_error,
    card_sets,
    course_of,
    golfer_set,
    plain_golfer,
)


def test_the_sheets_worked_example(quickplay):
    played = quickplay.json("play", *EXAMPLE, "--golfer", "Tiger Woods", "--hole", 1, "--dice", "5-3-6")
    assert played["total"] == 4
    assert (
        played["holes"][0].items()
        >= {"hole": 1, "roll": 53, "column": "P", "reading": 15, "cell": "4", "score": 4}.items()
    )


@pytest.mark.parametrize(
    ("cell", "chosen", "reroll", "score"),
    [
        ("X10", {}, None, 3),
        ("X11", {}, None, 4),
        ("x10", {}, None, 4),
        ("x11", {}, None, 5),
        ("4A", {"course_condition": "Soft"}, None, 3),
        ("4A", {"course_condition": "Hard"}, None, 4),
        ("4A", {}, None, 4),
        ("4b", {"course_condition": "Firm"}, None, 5),
        ("4c", {"wind": "Light"}, None, 4),
        ("4Ac", {"course_condition": "soft", "wind": "Strong"}, None, 4),
        ("4d", {"rough": "U.S. Open"}, None, 5),
        ("4d", {"rough": "Normal"}, None, 4),
        ("3!", {}, "666", 2),
        ("3!", {}, "665", 3),
        ("4*", {}, "66", 3),
        ("4*", {}, "56", 4),
        ("6+", {}, "13", 7),
        ("6+", {}, "33", 7),
        ("6+", {}, "44", 8),
        ("6+", {}, "45", 6),
        ("x11+c", {"wind": "Strong"}, "31", 7),
    ],
)
def test_each_kind_of_cell(cell, chosen, reroll, score):
    dice = ["111", reroll] if reroll else ["111"]
    assert (
        qp.play(course_of(cell), golfer_set(), golfer="Ann", dice=dice, conditions=qp.Conditions(**chosen)).total
        == score
    )


def test_the_third_die_picks_the_column(example):
    columns = [
        qp.play(*example, golfer="Tiger Woods", hole=1, dice=[(4, 4, third)]).holes["column"][0]
        for third in range(1, 7)
    ]
    assert columns == list("WWIIPP")


def test_exact_results_match_an_independent_solver(quickplay, answers):
    for answer in answers["quick_play"]:
        (ours,) = quickplay.json(
            "score", *EXAMPLE, "--exact", "--golfer", answer["golfer"], *shlex.split(answer["flags"])
        )["golfers"]
        found = ours["mean"], ours["sd"], ours["distribution"]["70"], ours["mean_se"]
        assert found == pytest.approx(
            (answer["mean"], answer["sd"], answer["chance_of_70"], 0), abs=1e-9
        )  # stored to ten places


@given(card_sets())
@settings(max_examples=40)
def test_the_solver_matches_icepool(cards):
    course, golfers = cards
    solved = qp.score(course, golfers).distribution
    for card in golfers:
        die = icepool_peer.rolled_round_die(course, card)
        theirs = {strokes: ways / die.denominator() for strokes, ways in die.items() if ways}
        assert solved[card.name][solved[card.name] > 0].to_dict() == pytest.approx(theirs, rel=1e-11)  # rounding


@given(card_sets())
@settings(max_examples=25)
def test_player_solver_and_simulator_agree(cards):
    course, golfers = cards
    choice, rounds = qp.Conditions(rough="PGA"), 200_001
    exact, simulated = (qp.score(course, golfers, conditions=choice, rounds=each, seed=1) for each in (None, rounds))

    def dense(result, name):
        return result.distribution[name].reindex(range(200), fill_value=0)

    for name in golfers.names:
        assert_drawn_from(dense(simulated, name) * rounds, dense(exact, name))
    for shares, chances in zip(simulated.hole_distributions.to_numpy(), exact.hole_distributions.to_numpy()):
        assert_drawn_from(shares * rounds, chances)
    dice, card = RandomDice(2), golfers.cards[0]
    days = (course.conditions.roll(choice, dice) for _ in range(1500))
    played = [
        sum([played_out(QUICK_PLAY.tee_off(card, hole, day), dice).score for hole in course.holes]) for day in days
    ]
    assert_drawn_from(np.bincount(played), dense(exact, card.name))


def test_a_lone_hole_out_cell_comes_up_at_its_true_rate():
    golfer = plain_golfer(readings=[1] + [2] * 35)
    course, rounds, chance = course_of({(1, 1): "3!", (2, 2): "4"}, "4"), 60_000_000, 1 / 36 / 216
    result = qp.score(course, golfer_set(golfer), rounds=rounds, seed=3)  # enough to see a bias of 5%
    assert_within_error(result.distribution["Ann"][6], (chance / rounds) ** 0.5, chance)


def test_standard_errors_match_the_scatter_between_runs(example):
    course, golfers = example
    runs = [
        qp.score(course, golfers, golfer="Tiger Woods", rounds=2000, seed=seed).golfers.iloc[0] for seed in range(200)
    ]
    for column in ("mean", "sd", "birdies", "bogeys"):
        ratio = np.std([run[column] for run in runs]) / np.mean([run[f"{column}_se"] for run in runs])
        assert 0.8 < ratio < 1.2  # an SD from 200 runs is itself good to 5%, so this is four standard errors


def test_conditions_hold_for_the_whole_round():
    rounds = qp.score(course_of("4b", "4b"), golfer_set()).distribution["Ann"]
    assert rounds.to_dict() == pytest.approx({8: 2 / 6, 10: 4 / 6})


def test_a_long_course_of_high_scores_does_not_overflow():
    course = course_of(*[{(1, 18): "1", (19, 36): "30bc+"}] * 499)
    exact, simulated = (qp.score(course, golfer_set(), rounds=each, seed=1).golfers for each in (None, 5000))
    assert_within_error(simulated["mean"], simulated["mean_se"], exact["mean"])


def test_the_player_needs_a_cell():
    with pytest.raises(qp.InputError, match="no cell for reading 1"):
        QUICK_PLAY.tee_off(plain_golfer(), course_of({(2, 3): "4"}).holes[0], Combination()).after((1, 1, 1))
