"""A study solves each hole once, and play goes a throw at a time."""

from collections import Counter

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.games.quickplay.game import QUICK_PLAY, QuickPlay
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study
from tests.helpers import every_nth, first_holes

GAMES = [QUICK_PLAY, shots_game()]


@pytest.fixture
def solved(monkeypatch):
    """How often each game solves each hole under each set of letters, for the whole field."""
    counts = Counter()

    def counting(solve_holes):
        def counted(game, holes, golfers, combinations):
            if len(golfers) > 1:
                counts.update((game.name, hole.number, each.lettered) for hole in holes for each in combinations)
            return solve_holes(game, holes, golfers, combinations)

        return counted

    for kind in (QuickPlay, ShotByShot):
        monkeypatch.setattr(kind, "solve_holes", counting(kind.solve_holes))
    return counts


def test_the_report_solves_each_hole_once_under_each_of_its_12_sets_of_conditions(solved, tour, tmp_path):
    """No hole is flagged here. One that is has its mended card solved too."""
    cards = first_holes(qp.load_course("pinehurst"), 2), every_nth(tour, 20)
    qp.write_report(tmp_path, *cards, conditions=qp.Conditions(wind="Strong"), seed=1)
    assert list(solved.values()) == [1] * (len(GAMES) * 2 * 12)


def test_after_an_edit_only_that_hole_is_solved_again(solved, example):
    study = Study(first_holes(example[0], 4), example[1])
    for game in GAMES:
        study.solve(game)
    solved.clear()
    edited = study.with_course(study.course.with_cells("3:W:1-20=9"))
    kept = [edited.solve(game) for game in GAMES]
    assert {(game, hole) for game, hole, _ in solved} == {("quickplay", 3)}
    for game, scores in zip(GAMES, kept):
        fresh = Study(edited.course, example[1]).solve(game)
        np.testing.assert_allclose(scores.rounds, fresh.rounds, atol=1e-15)  # rounding
    assert not np.array_equal(study.solve(QUICK_PLAY).rounds, kept[0].rounds)
