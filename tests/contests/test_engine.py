"""A format needs no more than `Format` asks for, to be played, solved and simulated."""

from collections import Counter

import numpy as np
import pytest

from quickplay_sim.api.arguments import shots_game
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.base import Format
from quickplay_sim.contests.simulator import simulate
from quickplay_sim.contests.solver import solve
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.runner import Simulation
from quickplay_sim.scoring.study import Study
from tests.contests.test_bets import THREE
from tests.helpers import assert_drawn_from, first_holes


class Birdies(Format):
    """The first golfer wins a stake for each net birdie that anyone makes, or loses three if there is none."""

    def start(self, sides, holes):
        return 0

    def hole_results(self, scores, hole):
        return (scores < hole.par).sum(axis=0)

    def after(self, birdies, result):
        return birdies + result

    def paid_at_end(self, birdies):
        won = birdies or -3
        return 2 * won, -won, -won


def test_a_format_with_results_of_its_own():
    cards = THREE.cards
    field = Field(Study(cards["course"], cards["golfers"]))
    contest = Contest(Birdies(), cards["course"].holes, strokes=(0, 0, -1))
    expected = Counter()
    for gross, chance in THREE.every_way():
        net = [*gross[:2], THREE.net(gross[2], -1)]
        expected[2 * (np.less(net, THREE.pars).sum() or -3)] += chance
    assert solve(contest, Chances.of(field)).money[0] == pytest.approx(expected, abs=1e-12)
    counted = simulate(contest, Chances.of(field), Simulation(50_000, seed=1)).money[0]
    assert_drawn_from([counted[amount] for amount in expected], list(expected.values()))
    assert contest.played_out(field, Combination(), seed=1).position.won[0] in expected


def test_each_golfer_of_a_mixed_field_has_the_chances_of_their_own_game(example):
    course = first_holes(example[0], 1)
    names = example[1].names[:4]
    field = Field(Study(course, example[1].select(names))).with_game(shots_game(), [names[1]])
    for name, chances in zip(names, field.hole_chances([Combination()])):
        alone = Study(course, example[1].select(name)).solve_holes(field.game_of(name), [Combination()]).strokes[0]
        assert chances[..., :6] == pytest.approx(alone[..., :6])
