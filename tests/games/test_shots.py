"""The shot-by-shot game: its rules, its three engines, and how it compares with real golf."""

import itertools
from dataclasses import replace

import model_against_reality as reality
import numpy as np
import pytest
from shot_charts import make_charts

import quickplay_sim as qp
from quickplay_sim.domain.charts import HOLED, Lie
from quickplay_sim.domain.conditions import distinct
from quickplay_sim.domain.dice import played_out
from quickplay_sim.domain.distribution import aligned
from quickplay_sim.domain.holes import Hole, Layout
from quickplay_sim.files.reading.charts import load_charts
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.writing.cards import charts_grids
from quickplay_sim.games.shots import simulator
from quickplay_sim.games.shots.chain import chain_of
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.solver import card_weights, solve_holes
from quickplay_sim.sampling.dice import RandomDice
from tests.helpers import EXAMPLE, assert_drawn_from, assert_within_error, golfer_set, plain_golfer

HOLES = (
    Hole(1, 3, 150, Layout(green_hazard=4, putt_shift=2, drop_hazard=9)),
    Hole(2, 4, 290, Layout(approach_shift=-3, green_hazard=1)),
    Hole(3, 4, 470, Layout(3, 2, -2, -1, 3, 2, drop_hazard=5)),
    Hole(4, 5, 640),
    Hole(5, 6, 850),
    Hole(6, 2, 45),
)
COURSE = qp.Course("varied", HOLES, default_conditions())
COMBINATIONS = distinct(list(COURSE.conditions.chances(qp.Conditions(), every=True)))[0]
STATS = ["fairways", "greens", "scrambling", "putts"]


def test_the_shipped_charts_are_what_the_program_makes():
    assert charts_grids(make_charts()) == charts_grids(load_charts())


def test_every_line_makes_progress_so_any_card_holes_out():
    for spot, chart in load_charts().at_hole.items():
        assert all(line.distance < spot.distance or (line.lie == Lie.GREEN != spot.lie) for line in chart.lines)
    worst = qp.score(COURSE, golfer_set(plain_golfer(readings=[36] * 36)), game="shots", conditions=qp.NO_CONDITIONS)
    assert worst.distribution["Ann"].tolist() == [1]


def told(hole, dice):
    strokes = qp.play(COURSE, reality.AVERAGE, golfer="Average", game="shots", hole=hole, dice=dice).strokes
    return strokes["shot"].tolist(), strokes["finish"].tolist()


def test_a_hole_in_one_needs_its_confirming_throw():
    assert told(1, ["11", "111"]) == (["approach"], ["holed"])
    assert told(1, ["11", "666", "11"])[0] == ["approach", "putt"]


def test_a_penalty_area_costs_a_stroke_and_a_drop():
    shots, finishes = told(1, ["66", "11", "111"])
    assert (shots, finishes) == (["approach", "penalty stroke", "short game"], [Lie.PENALTY, "fairway 50 yd", "holed"])


def test_a_drops_hazard_catches_only_the_first_drop():
    shots, finishes = told(1, ["66", "54", "54", "11"])
    assert shots[:5] == ["approach", "penalty stroke", "short game", "penalty stroke", "short game"]
    assert finishes[:4] == [Lie.PENALTY, "fairway 50 yd"] * 2
    assert Lie.PENALTY not in finishes[4:]


def test_a_short_par_4_can_be_driven_and_a_long_par_5_needs_a_lay_up():
    assert told(2, ["12", "12"])[1][0].startswith(Lie.GREEN)
    assert told(4, ["55", "12", "11", "111"])[0] == ["drive", "lay-up", "approach"]


@pytest.mark.parametrize("combination", COMBINATIONS, ids=str)
def test_player_solver_and_simulator_agree(tour, combination):
    card, choice, rounds = tour["Rory McIlroy"], qp.Conditions(**combination.names), 150_000
    exact, simulated = (
        qp.score(COURSE, tour, golfer=card.name, game="shots", conditions=choice, rounds=n, seed=1)
        for n in (None, rounds)
    )
    for shares, chances in zip(simulated.hole_distributions.to_numpy(), exact.hole_distributions.to_numpy()):
        assert_drawn_from(shares * rounds, chances)
    columns = ["mean", *STATS]
    assert_within_error(
        simulated.golfers[columns], simulated.golfers[[f"{each}_se" for each in columns]], exact.golfers[columns]
    )

    dice, count, by_round = RandomDice(1, str(combination)), 500, np.zeros((500, 4))
    for hole, chances in zip(HOLES, exact.hole_distributions.to_numpy()):
        played = [
            played_out(ShotByShot(load_charts()).tee_off(card, hole, combination), dice).strokes for _ in range(count)
        ]
        assert_drawn_from(np.bincount(list(map(len, played))), chances)
        for row, strokes in zip(by_round, played):
            green = any(each.finish.lie in (Lie.GREEN, HOLED.lie) for each in strokes[: hole.par - 2])
            fairway = hole.par > 3 and strokes[0].finish.lie in (Lie.FAIRWAY, Lie.GREEN, HOLED.lie)
            row += fairway, green, not green and len(strokes) <= hole.par, sum(each.shot == "putt" for each in strokes)
    fairways, greens, scrambling, putts = exact.golfers.loc[0, STATS]
    wanted = 4 * fairways, 6 * greens, 6 * (1 - greens) * scrambling, putts
    assert_within_error(by_round.mean(axis=0), by_round.std(axis=0) / count**0.5, wanted)


@pytest.mark.parametrize("hole", HOLES, ids=lambda hole: str(hole.number))
def test_every_byte_of_every_stroke_gives_the_solvers_chances(tour, hole):
    golfers = tour.select(["Rory McIlroy"])
    chain = chain_of(hole, COMBINATIONS[-1], load_charts())
    moves = simulator._moves(chain, golfers.readings[0]).ravel()
    balls = np.array([chain.tee * simulator.ROW], np.uint32)
    chances = np.ones(1)
    while chances[balls >= simulator.PLACE].sum() > 1e-14:
        places = balls[:, None] // simulator.PLACE + np.arange(256) // simulator.BYTES_A_ROLL
        balls, kinds = np.unique((balls[:, None] + moves[places]).ravel(), return_inverse=True)
        chances = np.bincount(kinds, chances.repeat(256) / 256)
        balls = balls[chances > 1e-18]
        chances = chances[chances > 1e-18]

    holed = balls < simulator.PLACE
    strokes, stats = zip(*(simulator._counted(ball, hole.par) for ball in balls[holed, None]))
    exact = solve_holes([hole], card_weights(golfers), COMBINATIONS[-1:], load_charts())
    found, wanted = aligned(chances[holed] @ np.array(aligned(*strokes)), exact.strokes.ravel())
    assert found == pytest.approx(wanted, abs=1e-12)
    assert chances[holed] @ np.array(stats)[:, :-1] == pytest.approx(exact.stats.ravel()[:-1], abs=1e-12)


def test_conditions_with_no_letter_play_as_no_conditions():
    plain, none = (
        qp.score(COURSE, reality.AVERAGE, game="shots", conditions=each)
        for each in (qp.Conditions("Normal", "Calm", "PGA"), qp.NO_CONDITIONS)
    )
    assert plain.distribution.equals(none.distribution)


def test_a_condition_takes_its_direction_from_its_letter():
    rows = tuple(replace(row, letter=row.letter.swapcase()) for row in COURSE.conditions.rows)
    for table, signs in ((COURSE.conditions, [-1, 1, 1, 1]), (replace(COURSE.conditions, rows=rows), [1, -1, -1, -1])):
        effects = qp.score(
            replace(COURSE, conditions=table), reality.AVERAGE, game="shots", by_conditions=True
        ).condition_effects
        assert np.sign(effects["effect"]).tolist() == signs


def test_conditions_are_close_to_additive():
    frame = qp.score("pinehurst", reality.AVERAGE, game="shots", by_conditions=True).conditions
    design = np.column_stack(
        [frame[kind] == name for kind in ("course_condition", "wind", "rough") for name in frame[kind].unique()]
    ).astype(float)
    misses = design @ np.linalg.lstsq(design, frame["mean"])[0] - frame["mean"]
    assert np.abs(misses).max() < 0.025  # half of what calibration may miss by


def test_longer_holes_are_harder():
    for par, lengths in ((3, range(100, 261, 40)), (4, range(340, 541, 40)), (5, range(480, 681, 40))):
        course = qp.Course("ladder", tuple(Hole(n, par, yards) for n, yards in enumerate(lengths, 1)))
        assert all(a < b for a, b in itertools.pairwise(qp.score(course, reality.AVERAGE, game="shots").holes["mean"]))


def test_other_peoples_cards_are_warned_of_or_refused(quickplay, tmp_path):
    result = quickplay("score", *EXAMPLE, "--game", "shots")
    assert "did not build" in result.stderr
    assert "--against" in result.stderr
    assert quickplay.json("score", "--game", "shots", "--golfer", "Tom Kim")["warnings"] == []
    qp.export(tmp_path / "cards.csv", golfers=golfer_set(plain_golfer(readings=range(5, 41))))
    assert "--against" in quickplay.refuses("score", "--game", "shots", "--golfers", tmp_path / "cards.csv")


def test_play_tells_every_stroke(quickplay):
    played = quickplay.json("play", "--game", "shots", "--golfer", "Tom Kim", "--seed", 1)
    assert played["total"] == sum(len(hole["strokes"]) for hole in played["holes"])
    assert [hole["strokes"][-1]["finish"] for hole in played["holes"]] == ["holed"] * 18


@pytest.mark.parametrize("part", reality.PARTS)
def test_the_model_against_real_golf(real_data, part):
    measures = list(part(real_data))
    assert measures
    assert [each for each in measures if abs(each.model - each.real) > each.allowed] == []
