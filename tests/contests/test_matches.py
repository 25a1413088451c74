"""Match bets and prices."""

from collections import Counter

import pytest

import quickplay_sim as qp
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.match_play import MatchPlay
from quickplay_sim.contests.solver import solve
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.prices import decimal_odds, fair_odds
from quickplay_sim.scoring.study import Study
from tests.helpers import EXAMPLE, assert_drawn_from, course_of, first_holes, golfer_set, plain_golfer

COIN = {(1, 18): "3", (19, 36): "4"}
THREE = golfer_set(plain_golfer("Ann", 20), plain_golfer("Bob", 1), plain_golfer("Cy", 1))


@pytest.mark.parametrize(
    ("names", "ties", "value"),
    [
        ("Ann Bob", "push", 0.25),
        ("Ann Bob", "lose", -0.25),
        ("Ann Bob", "dead-heat", 0.5),
        ("Ann Bob Cy", None, 0),
        ("Ann Bob Cy", "lose", -5 / 8),
    ],
)
def test_tie_rules_at_three_for_one(names, ties, value):
    assert qp.match(course_of(COIN), THREE, golfer=names.split(), ties=ties, price="2/1").golfers["ev"][
        0
    ] == pytest.approx(value)


def test_fair_odds_are_worth_nothing_and_agree_with_compare(example):
    names = ["Tiger Woods", "Troy Merritt"]
    fair = qp.match(*example, golfer=names).golfers
    assert qp.match(*example, golfer=names, price=fair["decimal"].tolist()).golfers["ev"].tolist() == pytest.approx(
        [0, 0]
    )
    assert fair.loc[0, ["win", "tie", "loss"]].tolist() == pytest.approx(
        qp.compare(*example, golfer=names).pairs.loc[0, ["win", "tie", "loss"]].tolist()
    )


def test_match_play_ends_when_the_lead_exceeds_the_holes_left():
    result = qp.match(course_of("X5", "4", "X5", "X5", "4", "4"), THREE, golfer=["Bob", "Ann"], play=True)
    assert (result.result, len(result.holes)) == ("Ann wins 3&2.", 4)
    assert result.margins.query("chance > 0").to_numpy().tolist() == [["Ann", "3&2", pytest.approx(1)]]


@pytest.mark.parametrize("ties", ["push", "extra-holes"])
def test_played_matches_end_by_the_margins_that_the_solver_says(example, ties):
    two = example[1].select(["Tiger Woods", "Camilo Villegas"])
    field = Field(Study(first_holes(example[0], 4), two, qp.NO_CONDITIONS))
    contest = Contest(MatchPlay(extra_holes=ties == "extra-holes"), field.course.holes, (0, 0))
    solved = solve(contest, Chances.of(field)).endings
    played = Counter(contest.played_out(field, Combination(), seed).position.state for seed in range(500))
    assert set(played) <= set(solved)
    assert sum(solved.values()) == pytest.approx(1)
    assert_drawn_from([played[ending] for ending in solved], list(solved.values()))


def test_prices_both_ways():
    written = {"2.5": 2.5, "+150": 2.5, "3/2": 2.5, "-200": 1.5, "evens": 2, 150.0: 150}
    written |= {"2-1": 3, "2–1": 3, "4 to 6": 1 + 4 / 6, "5:2": 3.5}
    assert {price: decimal_odds(price) for price in written} == written
    assert fair_odds(0.4) == {"decimal": 2.5, "american": pytest.approx(150), "fractional": "3/2"}
    assert fair_odds(0.8) == {"decimal": 1.25, "american": pytest.approx(-400), "fractional": "1/4"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--price", "150"), "American or decimal"),
        (("--price", "0.5"), "not a price"),
        (("--ties", "extra-holes"), "ties must be"),
        (("--golfer", "Rory McIlroy", "--match-play"), "takes two"),
    ],
)
def test_bad_input(quickplay, flags, words):
    assert words in quickplay.refuses("match", *EXAMPLE, "--golfer", "Tiger Woods", "--golfer", "Troy Merritt", *flags)
