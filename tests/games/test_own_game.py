"""An owner's game: the solver against an enumeration of the rules, and the player and the simulator against both."""

import itertools
import pickle
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Condition, ConditionsTable, Kind
from quickplay_sim.domain.dice import played_out
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.shots import ShotRow
from quickplay_sim.games.shots.own import solver
from quickplay_sim.sampling.dice import RandomDice, stream
from quickplay_sim.views import live_golf
from tests.helpers import assert_drawn_from, assert_within_error, golfer_set, hole_of, plain_golfer

GAME = shots_game()
# The table's order is not that of the kinds, nor of the alphabet.
CONDITIONS = ConditionsTable(
    (
        Condition(Kind.WIND, "Calm/Light", "", (1, 2, 3, 4)),
        Condition(Kind.WIND, "Strong", "w", (5, 6)),
        Condition(Kind.ROUGH, "PGA", "r"),
        Condition(Kind.GROUND, "Soft", "E", (1, 2, 3)),
        Condition(Kind.GROUND, "Hard", "e", (4, 5, 6)),
    )
)
COMBINATIONS = list(CONDITIONS.chances(AS_ROLLED, every=True))
SPLITS = [[1]] * 4 + [[1, 5], [1, 1], [7, 29], [1, 2, 3], [1, 100, 115]]


def course_with(rows, holes=1):
    return qp.Course("mine", tuple(Hole(number + 1, 4) for number in range(holes)), CONDITIONS).with_shots(rows)


def generated(seed):
    """Two holes and two golfers. Any spot may lead to any other, and two spots are shared, of which hole 2 has one."""
    rng = np.random.default_rng(seed)
    low = int(rng.integers(0, 900))
    beyond = low + int(rng.integers(4, 90))
    spots = ["tee", "a", "b", "c", "green"]
    holing = rng.choice([0.05, 0.3])

    def outcomes(hole, spot, column, first, last, **when):
        split = SPLITS[rng.integers(len(SPLITS))]
        for part, other in zip(split, rng.permutation(spots)):
            to = "holed" if rng.random() < holing else str(other)
            penalty = int(rng.choice([0, 0, 0, 0, 1, 2, 5]))
            yield ShotRow(hole, spot, column, first, last, to, penalty, Fraction(part, sum(split)), **when)

    rows = []
    for hole, spot in [*itertools.product([1, 2], spots[:3]), (2, "c"), (None, "c"), (None, "green")]:
        column = int(rng.choice([0, 1, 1, 2]))
        rows.append(ShotRow(hole, spot, column, low, low, "holed"))
        for first, after in itertools.pairwise(sorted({low + 1, beyond, *rng.integers(low + 1, beyond, 4).tolist()})):
            rows += outcomes(hole, spot, column, first, after - 1)
        for letter, mark in itertools.product(["", *"wrEe"], ["", "p", "s"] if column == 1 else [""]):
            if (letter or mark) and rng.random() < 0.6:
                first, last = sorted(rng.integers(low + 1, beyond, 2).tolist())
                rows += outcomes(hole, spot, column, first, last, letter=letter, mark=mark)

    def card(name):
        columns = tuple(map(tuple, rng.integers(low, beyond, (3, 36)).tolist()))
        return GolferCard(name, 3, columns, tuple(rng.choice(["", "", "p", "s", "d"], 36).tolist()))

    return rows, course_with(rows, 2), golfer_set(card("Ann"), card("Bob"))


def enumerated(rows, hole, card, letters):
    """Follow the manual's rules word for word, with nothing of the engines."""

    def stroke_from(spot):
        mine = [row for row in rows if row.spot == spot and row.hole == hole]
        mine = mine or [row for row in rows if row.spot == spot and row.hole is None]
        column = mine[0].column
        later_first = [letter for letter in "eErw" if letter in letters]
        found = defaultdict(Fraction)
        for reading, mark in zip(card.columns[column], card.letters):
            choices = [(letter, mark) for letter in [*later_first, ""] if mark and column == 1]
            for choice in choices + [(letter, "") for letter in [*later_first, ""]]:
                if read := [row for row in mine if (row.letter, row.mark) == choice and row.low <= reading <= row.high]:
                    break
            for row in read:
                found[row.to, row.penalty] += Fraction(row.chance) / 36
        return {outcome: float(chance) for outcome, chance in found.items()}

    strokes_from = {spot: stroke_from(spot) for spot in {row.spot for row in rows}}
    scores = np.zeros(31)
    balls = {("tee", 0): 1.0}
    while balls:
        after = defaultdict(float)
        for (spot, strokes), chance in balls.items():
            for (to, penalty), share in strokes_from[spot].items():
                if to == "holed" or strokes + 1 + penalty >= 30:
                    scores[min(strokes + 1 + penalty, 30)] += chance * share
                else:
                    after[to, strokes + 1 + penalty] += chance * share
        balls = after
    return scores


@pytest.mark.parametrize("seed", range(5))
def test_the_solver_equals_an_enumeration(seed):
    rows, course, golfers = generated(seed)
    solved = dist.widened(GAME.solve_holes(course.holes, golfers, COMBINATIONS).strokes, 31)
    wanted = [
        [[enumerated(rows, hole, card, each.letters) for hole in (1, 2)] for each in COMBINATIONS] for card in golfers
    ]
    np.testing.assert_allclose(solved, wanted, rtol=0, atol=1e-12)  # only rounding


def test_golfers_solved_in_batches_score_the_same(monkeypatch):
    _, course, golfers = generated(0)
    together = GAME.solve_holes(course.holes, golfers, COMBINATIONS).strokes
    monkeypatch.setattr(solver, "CHANCES_AT_ONCE", 1)
    monkeypatch.setattr(solver, "FEWEST_AT_ONCE", 1)
    assert GAME.solve_holes(course.holes, golfers, COMBINATIONS).strokes == pytest.approx(together, abs=1e-15)


@pytest.mark.parametrize("seed", range(3))
def test_the_player_scores_as_enumerated(seed):
    rows, course, golfers = generated(seed)
    conditions = COMBINATIONS[-1 - seed]
    tee = GAME.tee_off(golfers["Bob"], course.hole(2), conditions)
    dice = RandomDice(seed)
    scores = [played_out(tee, dice).score for _ in range(1000)]
    assert_drawn_from(np.bincount(scores), enumerated(rows, 2, golfers["Bob"], conditions.letters))


@pytest.mark.parametrize("seed", range(3))
def test_the_simulator_scores_as_enumerated(seed):
    rows, course, golfers = generated(seed)
    for conditions, engine in zip(COMBINATIONS, GAME.engines(course, golfers, COMBINATIONS).of_golfer(1)):
        holes = np.array([enumerated(rows, hole, golfers["Bob"], conditions.letters) for hole in (1, 2)])
        tally = pickle.loads(pickle.dumps(engine)).tally(stream(seed, str(conditions)), 20_000)
        assert_drawn_from(tally.holes[0], holes[0])
        assert_drawn_from(tally.rounds, np.convolve(*holes))
    assert_drawn_from(np.bincount(engine.strokes(stream(seed), 20_000)[1]), holes[1])


def test_scores_need_no_yards_and_claim_no_putts():
    _, course, golfers = generated(1)
    exact = qp.score(course, golfers, game="shots")
    simulated = qp.score(course, golfers, game="shots", rounds=5_000, seed=1)
    assert_within_error(simulated.golfers["mean"], simulated.golfers["mean_se"], exact.golfers["mean"])
    assert not exact.notices
    assert not {"fairways", "greens", "putts"} & {*exact.golfers, *simulated.golfers}


@pytest.mark.parametrize(
    ("chance", "dice", "why"),
    [
        ("1/2", "one die", "1 to 3 gives holed; 4 to 6 gives tee, with 1 penalty stroke."),
        ("1/4", "two dice", "Read in order, 1-1 to 2-3 gives holed; 2-4 to 6-6 gives tee, with 1 penalty stroke."),
        ("1/216", "three dice", "Read in order, 1-1-1 gives holed; 1-1-2 to 6-6-6 gives tee, with 1 penalty stroke."),
    ],
)
def test_a_shared_throw_takes_the_fewest_dice_and_says_what_they_give(chance, dice, why):
    holed = ShotRow(1, "tee", 0, 1, 36, "holed", chance=Fraction(chance))
    course = course_with([holed, replace(holed, to="tee", penalty=1, chance=1 - holed.chance)])
    waiting = GAME.tee_off(plain_golfer(), course.hole(1), Combination()).after((1, 2))
    assert waiting.prompt() == (f"Throw {dice} to settle stroke 1", why)
    assert live_golf.strokes(waiting.story()).rows == [["1", "12 W reads 2", "waits for a shared throw"]]
    throws = itertools.product(range(1, 7), repeat=waiting.wanted.dice)
    scores = Counter(waiting.after(throw).score for throw in throws)
    assert Fraction(scores[1], scores.total()) == holed.chance


def test_a_ball_that_is_not_holed_in_30_strokes_scores_30():
    course = course_with([ShotRow(1, "tee", 0, 1, 1, "holed"), ShotRow(1, "tee", 0, 2, 36, "tee", penalty=3)])
    played = qp.play(course, golfer_set(), golfer="Ann", game="shots", dice=["66"] * 8)
    assert played.total == len(played.strokes) == 30
    assert played.strokes["shot"].tolist()[:5] == ["stroke", *["penalty stroke"] * 3, "stroke"]
    assert "Not holed in 30 strokes" in str(played)
    solved = GAME.solve_holes(course.holes, golfer_set(), [Combination()]).strokes
    assert solved[0, 0, 0, 30] == pytest.approx((35 / 36) ** 8)


def test_a_reading_that_a_spot_lacks_is_refused():
    course = course_with([ShotRow(1, "tee", 0, 1, 35, "holed")])
    assert not GAME.can_play(course, golfer_set())
    with pytest.raises(qp.InputError, match="36"):
        qp.score(course, golfer_set(), game="shots")


def test_it_plays_in_a_combination_event_that_is_saved_and_resumed(tmp_path):
    _, course, golfers = generated(1)
    card = hole_of({(0, 999): "5"}).card
    course = replace(course, holes=tuple(replace(hole, card=card) for hole in course.holes))
    asked = {"shots": "Ann", "seed": 3}
    whole = qp.tournament(course, golfers, **asked)
    qp.tournament(course, golfers, through=1, save=tmp_path / "event.json", **asked)
    assert qp.tournament(resume=tmp_path / "event.json").scorecards.equals(whole.scorecards)
    assert not whole.notices
