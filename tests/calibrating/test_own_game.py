"""A course's own game as the reference, and as what new hole cards are made from."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.shots import ShotRow
from tests.helpers import club_golfer, golfer_set, plain_golfer

OWN = "the course's own shot-by-shot game"
CHARTS = {
    "tee": (0, {(1, 30): "fairway", (31, 50): "rough"}),
    "fairway": (1, {(1, 15): "near", (16, 42): "far", (43, 50): "rough"}),
    "rough": (1, {(1, 6): "near", (7, 36): "far", (37, 50): "fairway"}),
    "far": (2, {(1, 4): "holed", (5, 50): "near"}),
    "near": (2, {(1, 42): "holed", (43, 50): "near"}),
}
WINDY = ShotRow(None, "fairway", 1, 14, 17, "rough", letter="c")


def board_game(*more, high=False, holes=3):
    """Like holes with no yards, on readings of 1 to 50."""
    rows = [
        ShotRow(None, spot, column, *readings, to)
        for spot, (column, chart) in CHARTS.items()
        for readings, to in chart.items()
    ]
    rows += [ShotRow(None, "fairway", 1, 1, 50, "near", mark="p"), *more]
    if high:
        rows = [replace(row, low=51 - row.high, high=51 - row.low) for row in rows]
    conditions = qp.load_course("example").conditions
    return qp.Course("board", tuple(Hole(n + 1, 4) for n in range(holes)), conditions).with_shots(rows)


def their_golfers(high=False, marks=(0, 3, 0, 1)):
    cards = []
    for place, marked in enumerate(marks):
        readings = np.rint(1 + 49 * np.linspace(0, 1, 36) ** (1.15 - 0.1 * place)).astype(int)
        letters = ("",) * (36 - marked) + ("p",) * marked
        cards.append(
            GolferCard(f"Golfer {place}", 10, (tuple((51 - readings if high else readings).tolist()),) * 3, letters)
        )
    return golfer_set(*cards)


@pytest.mark.parametrize("best", ["low", "high"])
def test_one_calibration_makes_a_quick_play_course(best):
    high = best == "high"
    result = qp.calibrate(board_game(WINDY, high=high), their_golfers(high), ratings=True)
    assert (result.best, result.after.reference.name, result.notices) == (best, OWN, ())
    assert result.course.has_cards and result.course.has_shots
    # These are the targets for a round.
    assert result.after.conditions["difference"].abs().max() < 0.05
    assert np.sqrt((result.after.golfers["difference"] ** 2).mean()) < 0.12
    assert result.unavoidable_miss < 1e-6
    assert qp.check(result.course, result.golfers).about["against"] == OWN
    assert qp.rate(result.course, result.golfers).golfers["fits"].all()


@pytest.mark.slow
def test_the_game_says_which_end_is_good_even_where_marks_outweigh_readings():
    golfers = their_golfers(marks=range(0, 36, 3))
    course = board_game(ShotRow(None, "rough", 1, 1, 50, "holed", mark="p"), holes=1)
    result = qp.calibrate(course, golfers)
    assert (result.best, result.notices) == ("low", ())
    assert [each.code for each in qp.calibrate(course, golfers, best="high").notices] == [Code.OTHER_END_SCORES_BETTER]


def test_a_letter_that_no_card_can_follow_is_explained_and_the_round_kept_right():
    helpful_wind = replace(WINDY, low=16, high=50, to="near")
    result = qp.calibrate(board_game(helpful_wind), their_golfers(), ratings=True)
    worst = result.after.conditions["difference"].abs().max()
    assert 0.3 < result.unavoidable_miss == pytest.approx(worst, abs=0.05)  # the target for a round
    assert abs(result.after.difference) < 0.05
    assert "any cards would miss" in str(result)


def test_it_judges_club_cards():
    golfers = golfer_set(club_golfer(), plain_golfer(marked=True))
    result = qp.calibrate(board_game(holes=1), golfers)
    assert result.after.reference.name == OWN
    assert result.after.holes["difference"].abs().max() < 0.02  # what a design allows a hole


def test_a_design_follows_the_game_and_prints_it(tmp_path):
    course = replace(board_game(high=True), conditions=type(board_game().conditions)())
    result = qp.design(course, their_golfers(high=True), out=tmp_path / "new")
    assert (result.best, result.holes_from, result.check.reference.name) == ("high", "its own game", OWN)
    assert "our shot-by-shot" not in str(result)
    assert result.holes["mean"].to_numpy() == pytest.approx(result.holes["target"], abs=0.02)  # what a design allows
    saved = qp.load_course(tmp_path / "new")
    assert saved.shots == course.shots
    assert not saved.conditions.rows
    assert (tmp_path / "new" / "cards.pdf").exists()


def test_a_design_follows_a_game_that_has_changed_since_its_cards_were_made():
    old = qp.calibrate(board_game(holes=1), their_golfers()).course
    harder = old.with_shots([replace(row, penalty=int(row.spot == "tee")) for row in old.shots])
    assert qp.check(qp.design(harder, their_golfers()).course, their_golfers()).holes["flagged"].tolist() == [False]


def test_averages_beside_the_holes_set_a_designs_means():
    frames = board_game(holes=2).to_frames()
    frames["holes"]["average"] = [4.0, 4.6]
    result = qp.design(frames, their_golfers())
    assert (result.holes_from, result.golfers_from) == ("averages", "the course's own game")
    assert result.holes["mean"].to_numpy() == pytest.approx([4.0, 4.6], abs=0.02)  # what a design allows


def test_a_few_recorded_scores_move_the_game_only_a_little():
    course = board_game(holes=2)
    golfers = their_golfers()
    mean = qp.score(course, golfers, game="shots").golfers["mean"].mean()
    result = qp.calibrate(course, golfers, against=pd.DataFrame({"golfer": "Golfer 0", "h1": [3], "h2": [3]}))
    assert result.prior == OWN
    assert qp.score(result.course, golfers).golfers["mean"].mean() == pytest.approx(mean, abs=0.1)  # of 2 strokes


@pytest.mark.parametrize("call", [qp.calibrate, qp.design])
def test_the_default_golfers_are_refused_on_another_scale(call):
    with pytest.raises(qp.InputError, match="every hole's game has a row from 43 or higher"):
        call(board_game())


def test_no_layout_is_built_for_it():
    with pytest.raises(qp.InputError, match="game of its own"):
        qp.build_course(board_game())


@pytest.mark.slow
def test_golfers_are_built_by_its_scorecard_alone():
    course = board_game(high=True, holes=18)
    course = replace(course, holes=tuple(replace(hole, yards=400) for hole in course.holes))
    plain = replace(course, holes=tuple(replace(hole, shots=None) for hole in course.holes))
    averages = pd.DataFrame({"golfer": ["Ann"], "average": [70.0]})
    built = qp.build_golfers(averages, course=course)
    assert built.cards == qp.build_golfers(averages, course=plain).cards
    assert "without its own game" in str(built)
