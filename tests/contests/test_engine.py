"""Every format is played, solved and simulated alike."""

import itertools
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest

from quickplay_sim.api.arguments import shots_game
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.match_play import MatchPlay
from quickplay_sim.contests.formats.stroke_play import StrokePlay
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.runner import Runner, Simulation
from quickplay_sim.scoring.study import Study
from tests.helpers import assert_drawn_from, assert_within_error, course_of, first_holes, golfer_set, plain_golfer

# Hard ground costs a stroke on the middle readings, which the golfers reach unequally.
COURSE = course_of(
    {(1, 12): "3", (13, 24): "3b", (25, 36): "4"},
    {(1, 30): "4", (31, 36): "6"},
    {(1, 6): "3", (7, 20): "4b", (21, 36): "4"},
)
GOLFERS = (
    plain_golfer("Ann"),
    plain_golfer("Bob", readings=[15] * 30 + [33] * 6),
    plain_golfer("Cy", readings=[1] * 18 + [36] * 18),
)


@dataclass(frozen=True)
class StrokePlayHoleByHole(StrokePlay):
    def solve_directly(self, holes):
        return None


@dataclass(frozen=True)
class FirstHoleOnly(StrokePlayHoleByHole):
    def is_decided(self, state):
        return True


def contest_of(form, golfers=2):
    return Contest(form, Field(Study(COURSE, golfer_set(*GOLFERS[:golfers]))))


CONTESTS = {
    "two-ball": contest_of(StrokePlay()),
    "three-ball": contest_of(StrokePlay(), 3),
    "three-ball, hole by hole": contest_of(StrokePlayHoleByHole(), 3),
    "first hole only": contest_of(FirstHoleOnly()),
    "match play": contest_of(MatchPlay()),
    "extra holes": contest_of(MatchPlay(extra_holes=True)),
}
every_contest = pytest.mark.parametrize("contest", CONTESTS.values(), ids=list(CONTESTS))


def by_payments(contest):
    chances = Counter()
    for ending, chance in contest.solve().items():
        chances[contest.format.payments(ending)] += chance
    return chances


def every_set_of_scorecards(contest):
    """Yield every way that the round can go: scores by golfer and hole, and their chance."""
    conditions = contest.field.study.chances()
    holes = contest.field.hole_chances(list(conditions))
    for chance, under in zip(conditions.values(), holes.swapaxes(0, 1)):
        cells = under.reshape(-1, under.shape[-1])
        for scores in itertools.product(*map(np.flatnonzero, cells)):
            yield np.reshape(scores, under.shape[:2]), chance * cells[range(len(cells)), scores].prod()


def shares_of_the_lowest(totals):
    return (totals == totals.min()) / np.sum(totals == totals.min())


@pytest.mark.parametrize("name", ["two-ball", "three-ball", "three-ball, hole by hole", "match play"])
def test_the_solver_equals_an_enumeration(name):
    contest = CONTESTS[name]
    expected = Counter()
    for scores, chance in every_set_of_scorecards(contest):
        totals = (scores > scores[::-1]).sum(axis=1) if name == "match play" else scores.sum(axis=1)  # holes lost
        expected[tuple(shares_of_the_lowest(totals))] += chance
    assert by_payments(contest) == pytest.approx(expected, abs=1e-12)


@every_contest
def test_played_contests_pay_as_the_solver_says(contest):
    solved = by_payments(contest)
    played = Counter(contest.format.payments(contest.play(seed).ending) for seed in range(400))
    assert set(played) <= set(solved)
    assert_drawn_from([played[payments] for payments in solved], list(solved.values()))


@every_contest
def test_simulated_contests_pay_as_the_solver_says(contest):
    counted = contest.simulate(Simulation(60_000, seed=1))
    assert_within_error(counted.means, counted.errors(), contest.mean_payments())
    assert counted.means.sum() == pytest.approx(1)


def test_a_seed_gives_one_result_on_any_number_of_workers():
    one, three = (CONTESTS["extra holes"].simulate(Simulation(70_000, 1, Runner(workers))) for workers in (1, 3))
    assert one.sums.tolist() == three.sums.tolist()


def test_the_scores_are_all_that_a_position_depends_on():
    contest = CONTESTS["extra holes"]
    played = next(each for each in map(contest.play, range(99)) if len(each.holes) > 4)
    positions = list(itertools.accumulate((hole.scores for hole in played.holes), contest.after, initial=contest.start))
    assert [position.state for position in positions[1:]] == [hole.state for hole in played.holes]
    assert [bool(position.golfers) for position in positions] == [True] * len(played.holes) + [False]


def test_each_golfer_of_a_mixed_field_has_the_chances_of_their_own_game(example):
    course = first_holes(example[0], 1)
    names = example[1].names[:4]
    field = Field(Study(course, example[1].select(names))).with_game(shots_game(), [names[1]])
    for name, chances in zip(names, field.hole_chances([Combination()])):
        alone = Study(course, example[1].select(name)).solve_holes(field.game_of(name), [Combination()]).strokes[0]
        assert chances[..., :6] == pytest.approx(alone[..., :6])
