"""Every bet, against an enumeration on short courses, and played, solved and simulated alike on 18 holes."""

import itertools
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.contests import solver
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.field import Field
from quickplay_sim.scoring.study import Study
from tests.contests.by_hand import Round
from tests.contests.cards import scripted
from tests.helpers import EXAMPLE, assert_drawn_from, assert_within_error

TWO = Round("3/4b 1/3/6 5 4/5", "4/7 3b 2/5/6 3/4/5b")
# Long enough for a press to be pressed, in either half.
TEN_HOLES = Round("3/5 2/4 4/6b 3/4/5 3/5 3/5 2 4/5 3/5 4b", "4 3 5 4 4 4 3 5 4 4")
THREE = Round("3/4b 2/3 2/5/8", "4 3/4 4b/5", "3/4/6 3b 5/6")
FOUR = Round("3/4b 3 5/6 4", "4/5 2/3 5 3/5", "4 3b/4 2/5 4", "3/6 3 5 4b/5")
SIX = Round("3/4 3", "4b 2/3", "3/5 3", "4 2/4", "4/5 3b", "3/4 3/4")
TOTALS = [{"scoring": scoring} for scoring in ("stroke", "stableford", "modified-stableford")]
SKINS = [{"scoring": "skins"}, {"scoring": "skins", "no_carry": True}]
NASSAUS = [{"scoring": "nassau"}, {"scoring": "nassau", "presses": True}]
EVERY = [*TOTALS, *SKINS, *NASSAUS, {"scoring": "match"}]
SHORT = [
    *((TWO, terms) for terms in EVERY),
    *((FOUR, terms | {"four_ball": True}) for terms in EVERY),
    *((TEN_HOLES, terms) for terms in NASSAUS),
    *itertools.product((THREE, SIX), TOTALS + SKINS),
]
FOUR_NAMES = ["Tiger Woods", "Troy Merritt", "Camilo Villegas", "Rory McIlroy"]
LONG = [
    {"golfer": FOUR_NAMES[:2], "scoring": "match", "ties": "extra-holes"},
    {"golfer": FOUR_NAMES[:2], "scoring": "nassau"},
    {"golfer": FOUR_NAMES, "scoring": "nassau", "presses": True, "four_ball": True},
    {"golfer": FOUR_NAMES, "scoring": "stroke", "four_ball": True},
    {"golfer": FOUR_NAMES, "scoring": "skins"},
    {"golfer": FOUR_NAMES[:3], "scoring": "skins", "no_carry": True},
    {"golfer": FOUR_NAMES[:3], "scoring": "stableford"},
    {"golfer": FOUR_NAMES[:2], "scoring": "modified-stableford", "shots": "Troy Merritt"},
]


def name_of(value):
    if isinstance(value, Round):
        return f"{len(value.names)} on {len(value.pars)}"
    return " ".join(each if isinstance(each, str) else key for key, each in value.items() if key != "golfer")


def distributions(result):
    by_golfer = result.money.groupby("golfer", sort=False)
    return [dict(zip(own["amount"].round(9), own["chance"])) for _, own in by_golfer]


def assert_priced_as(result, expected):
    assert distributions(result) == [pytest.approx(own, abs=1e-9) for own in expected]
    means = [sum(amount * chance for amount, chance in own.items()) for own in expected]
    assert result.golfers["money"].tolist() == pytest.approx(means, abs=1e-9)
    assert result.golfers["money"].sum() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("strokes", [{}, {"Ann": -1, "Bob": 1}, {"Ann": 5, "Bob": 3}], ids=["gross", "plus", "net"])
@pytest.mark.parametrize(("played", "terms"), SHORT, ids=name_of)
def test_the_price_equals_an_enumeration(played, terms, strokes):
    result = qp.match(**played.cards, **terms, strokes=strokes)
    assert_priced_as(result, played.distributions(**terms, strokes=strokes))
    chances = Chances.of(Field(Study(played.cards["course"], played.cards["golfers"])))
    means = solver.mean_money(result.contest, chances)[result.contest.side_of]
    assert means == pytest.approx(result.golfers["money"].to_numpy(), abs=1e-9)


@pytest.mark.parametrize("terms", LONG, ids=name_of)
def test_the_solver_the_player_and_the_simulator_agree_on_18_holes(tour, terms):
    names = [tour.names[place] for place in (0, 40, 90, 150)][: len(terms["golfer"])]
    asked = terms | {"golfer": names, "strokes": {names[1]: 2}, "shots": names[1] if "shots" in terms else None}
    course = qp.load_course("pinehurst")
    solved = qp.match(course, tour, **asked)
    simulated = qp.match(course, tour, **asked, rounds=100_000, seed=1)
    assert_within_error(simulated.golfers["money"], simulated.golfers["money_se"], solved.golfers["money"])
    assert simulated.golfers["money"].sum() == pytest.approx(0, abs=1e-9)

    field = Field(Study(course, tour.select(names)))
    conditions = field.study.chances()
    rolled = np.random.default_rng(1).choice(list(conditions), 150, p=list(conditions.values()))
    won = [solved.contest.played_out(field, each, seed).position.won for seed, each in enumerate(rolled)]
    assert not any(map(sum, won))
    for side, exact, counted in zip(solved.contest.side_of, distributions(solved), distributions(simulated)):
        chances = list(exact.values())
        assert_drawn_from([100_000 * counted.get(amount, 0) for amount in exact], chances)
        played = Counter(round(float(each[side]), 9) for each in won)
        assert set(played) <= set(exact)
        assert_drawn_from([played[amount] for amount in exact], chances)


@pytest.mark.parametrize("terms", [NASSAUS[1], SKINS[0]], ids=name_of)
@pytest.mark.parametrize("limit", ["solver.MOST_WAYS", "solver.MOST_PAIRS simulator.MOST_PAIRS"])
def test_a_distribution_too_large_to_solve_is_simulated_and_says_so(monkeypatch, terms, limit):
    exact = qp.match(**TEN_HOLES.cards, **terms)
    for name in limit.split():
        monkeypatch.setattr(f"quickplay_sim.contests.{name}", 10)
    result = qp.match(**TEN_HOLES.cards, **terms, seed=1)
    assert [notice.code for notice in result.notices] == ["distribution_simulated"]
    assert result.golfers["money"].tolist() == pytest.approx(exact.golfers["money"].tolist(), abs=1e-12)
    assert result.golfers["money_se"].tolist() == [0, 0]
    assert_within_error(result.golfers["win"], result.golfers["win_se"], exact.golfers["win"])
    assert "100,000 simulated rounds" in str(result)


def test_a_seed_gives_one_result_on_any_workers(example):
    asked = {"golfer": FOUR_NAMES, "scoring": "skins", "rounds": 70_000, "seed": 1}
    one = qp.match(*example, **asked, workers=1).to_dict()
    assert qp.match(*example, **asked, workers=3).to_dict() == one
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert qp.match(*example, **asked, executor=pool).to_dict() == one


def test_a_stake_scales_the_money_and_its_precision():
    result = qp.match(**THREE.cards, scoring="skins", stake="2.5", precision=0.05, seed=1)
    assert 0.03 < result.golfers["money_se"].max() <= 0.05
    exact = qp.match(**THREE.cards, scoring="skins").golfers["money"]
    assert_within_error(result.golfers["money"], result.golfers["money_se"], 2.5 * exact)
    assert "15" in result.to_dict()["golfers"][0]["money_distribution"]


def test_partners_share_their_chances():
    golfers = qp.match(**FOUR.cards, match_play=True, four_ball=True).golfers
    assert golfers["win"].tolist() == pytest.approx(golfers["loss"][::-1].tolist())
    assert golfers["win"][0] == golfers["win"][1] > 0


@pytest.mark.parametrize("terms", [*LONG[:2], LONG[2], LONG[5], LONG[6]], ids=name_of)
def test_no_strokes_near_the_fair_ones_leave_less_edge(example, terms):
    result = qp.match(*example, **terms, fair=True)
    fair = result.golfers["strokes"].to_numpy()
    assert fair.min() == 0 < fair.max()
    assert result.edge == pytest.approx(qp.match(*example, **terms, strokes=dict(zip(terms["golfer"], fair))).edge)
    chances = Chances.of(Field(Study(example[0], example[1].select(terms["golfer"]))))
    reach = range(-3, 4) if len(fair) == 2 else range(-1, 2)
    for change in itertools.product(reach, repeat=len(fair)):
        if np.count_nonzero(change) <= 2:
            strokes = tuple(fair + change - min(fair + change))
            assert abs(solver.mean_money(replace(result.contest, strokes=strokes), chances)).max() >= result.edge - 1e-9


def test_fair_strokes_are_found_where_one_stroke_changes_nothing():
    result = qp.match(**scripted(Ann="3 3 3 3", Bob="5 5 5 5"), golfer=["Ann", "Bob"], scoring="nassau", fair=True)
    assert (result.golfers["strokes"].tolist(), result.edge) == ([0, 8], 0)


def test_a_played_nassau_tells_of_its_presses():
    cards = scripted(Ann="5 5 5 5 3 4 4 4 4 3", Bob="4 4 4 4 4 4 4 4 4 4")
    result = qp.match(**cards, golfer=["Ann", "Bob"], scoring="nassau", presses=True, play=True, stake=2)
    assert result.holes["state"].tolist()[1:6] == [
        "front 2 down, press",
        "front 3 down, 1 down",
        "front 4 down, 2 down, press",
        "front 3 down, 1 down, 1 up",
        "back all square; overall 3 down",
    ]
    assert result.result == "Bob wins by 1 bet."
    assert result.payments.to_numpy().tolist() == [["Ann", "Bob", 2]]


def test_strokes_fall_on_the_same_holes_in_a_playoff():
    cards = scripted(Ann="4 4", Bob="4 5")
    result = qp.match(**cards, golfer=["Ann", "Bob"], ties="extra-holes", strokes="Bob=2", play=True)
    assert (result.result, result.golfers["win"].tolist()) == ("Bob wins 1 up.", pytest.approx([0, 1]))
    level = scripted(Ann="4 3 5", Bob="4 5 5")  # the last hole is the hardest, and the second the easiest
    asked = {"golfer": ["Ann", "Bob"], "ties": "extra-holes", "strokes": "Bob=1", "match_play": True}
    assert qp.match(**level, **asked, play=True).result == "Ann wins after 5 holes."
    assert qp.match(**level, **asked, rounds=10).golfers["win"].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("golfers", "flags", "words"),
    [
        (2, "--net", "no handicap for Tiger Woods, Troy Merritt"),
        (3, "--four-ball", "four different golfers, two against two, not 3"),
        (3, "--scoring nassau", "two different golfers, or four in a four-ball, not 3"),
        (1, "--scoring skins", "two to six"),
        (2, "--presses", "presses are for a Nassau"),
        (2, "--scoring nassau --no-carry", "only skins are carried"),
        (2, "--scoring skins --price 2", "one winner"),
        (2, "--scoring nassau --ties lose", "one winner"),
        (2, "--scoring skins --match-play", "different bets"),
        (2, "--allowance 90", "Add --net"),
        (2, "--net --allowance 0.9", "give 90"),
        (2, "--fair --net", "neither handicaps nor strokes"),
        (2, "--strokes Tiger=2", "not one of the golfers"),
        (2, "--strokes TigerWoods=+2", "received or given back"),
        (2, "--strokes TigerWoods=1.5", "whole number"),
        (2, "--strokes TigerWoods=181", "-180 to 180"),
        (2, "--strokes TigerWoods=1 --strokes tigerwoods=2", "given twice"),
        (2, "--stake 0", "above 0"),
    ],
)
def test_bad_input(quickplay, golfers, flags, words):
    named = [f"--golfer={name}" for name in FOUR_NAMES[:golfers]]
    assert words in quickplay.refuses("match", *EXAMPLE, *named, *flags.split())


def test_a_nassau_needs_two_halves():
    with pytest.raises(qp.InputError, match="3 holes, an odd number"):
        qp.match(**THREE.cards | {"golfer": ["Ann", "Bob"]}, scoring="nassau")
