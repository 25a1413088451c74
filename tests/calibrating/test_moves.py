"""The matrix product prices moves as trying each of them would."""

from dataclasses import replace

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.calibrating.search import Search
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.games.quickplay.solver import solve_holes
from tests.helpers import first_holes


def test_the_best_move_is_the_best_of_all_when_each_is_tried(example):
    course, golfers = first_holes(example[0], 1), example[1]
    chances = course.conditions.chances(qp.Conditions())
    wanted = solve_holes(course.with_cells("1:W:9-20=5").holes, golfers, list(chances)).strokes
    target = Target(wanted, list(chances), np.array(list(chances.values())), np.full(10, 0.1), golfer_trust=1.0)
    search = Search(Problem(course, golfers, target, Scale.of(course, golfers, BestEnd.LOW), Locks(), {}, print))
    hole = search.holes[1]
    segment = hole.segments[0]
    misses = np.append(hole.misses, search.round_misses)
    from_other_segments = misses - segment.terms(hole.loss)

    def loss_with(cells):
        after = from_other_segments + replace(segment, cells=np.sort(cells)).terms(hole.loss)
        return after @ after + hole.loss.costs[cells].sum()

    before = loss_with(segment.cells)
    _, bands = np.unique(segment.cells, return_index=True)  # taking out any of several equal cells is the same move
    least = min(loss_with(np.append(np.delete(segment.cells, band), new)) for band in bands for new in segment.allowed)
    move = segment.best_move(hole.loss, misses, np.ones(len(misses)), 0)
    segment.make(move)
    assert move.gain == pytest.approx(before - least)
    assert loss_with(segment.cells) == pytest.approx(least)
