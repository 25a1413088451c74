"""Mean scores shot by shot, against the solver's distributions."""

import itertools

import pytest

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.holes import MOST_HAZARD, MOST_SHIFT, PLAYING_YARDS, Hole, Layout
from quickplay_sim.games.shots import means
from quickplay_sim.games.shots.one_card import score_chances
from quickplay_sim.games.shots.solver import card_weights, solve_holes


def test_means_are_those_of_the_distributions_on_any_layout(example, monkeypatch):
    monkeypatch.setattr(means, "GOLFERS_AT_ONCE", 4)
    monkeypatch.setattr(means, "MEANS_AT_ONCE", 20)
    course, golfers = example
    holes = list(course.holes[:3])
    for shift, hazard, yards in itertools.product((-MOST_SHIFT, 0, MOST_SHIFT), (0, MOST_HAZARD), PLAYING_YARDS):
        holes.append(Hole(1, 4, layout=Layout(shift, shift, shift, shift, hazard, hazard, yards, hazard)))
    charts = shots_game().charts
    conditions = max(course.conditions.chances(AS_ROLLED), key=lambda each: len(each.letters))
    weights = card_weights(golfers)
    solved = dist.mean(solve_holes(holes, weights, [conditions], charts).strokes[:, 0])
    assert means.MeanScores(holes, charts).of(weights, conditions) == pytest.approx(solved, abs=1e-12)  # rounding


def test_one_cards_chances_are_the_solvers(tour):
    course = qp.load_course("sawgrass")
    weights = card_weights(tour)[:1]
    conditions = list(course.conditions.chances(qp.Conditions()))[-1]
    charts = shots_game().charts
    for hole, exact in zip(course.holes, solve_holes(course.holes, weights, [conditions], charts).strokes[0, 0]):
        found, exact = dist.aligned(score_chances(weights[0], hole, conditions, charts), exact)
        assert found == pytest.approx(exact, abs=1e-9)
