"""Local search for hole cards that score like a target: make the best move in each segment, until none gains enough."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from quickplay_sim.calibrating.candidates import rating_tests
from quickplay_sim.calibrating.first_draft import FirstDraft
from quickplay_sim.calibrating.loss import GOLFER_MEAN, HOLE_MEAN, HoleLoss, RoundTerms
from quickplay_sim.calibrating.problem import Problem
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import HoleCard


class Stage(NamedTuple):
    stiffness: float  # of the round's terms, which start loose so as not to block the moves that shape a hole
    least_gain: float  # that a move must make


THOROUGH = (Stage(0.1, 0.01), Stage(0.3, 0.01), Stage(1.0, 0.01), Stage(1.0, 0.01))
GENTLE = (Stage(0.02, 3.0), Stage(0.1, 3.0), Stage(0.3, 2.0), Stage(1.0, 1.0))  # leaves cells that do no harm
REWRITTEN = 0.15  # once the gentle stages change this share of the cells, there is little left to keep
MOST_SWEEPS = 200
HALFWAY_SWEEPS = 30  # for progress only, as the number that a search needs is not known until it ends
MOST_TERMS_CACHED = 30_000  # over all the holes; each takes about 5 kB
MEAN_ALLOWED = 0.015 / HOLE_MEAN
MEAN_PASSES = 5
GOLFERS_ALLOWED = (0.06 / GOLFER_MEAN) ** 2  # past this loss the ratings are at fault, and holes are not bent to suit


class _FreeHole:
    """This is the search's state on a hole that is not locked. `misses` and `weights` are for its own terms."""

    def __init__(self, problem: Problem, place: int, tests: Sequence[int]) -> None:
        draft = FirstDraft(problem, place, tests)
        self.loss = HoleLoss(problem, place, draft.cells, tests)
        self.segments = [segment for column in range(len(COLUMNS)) for segment in draft.segments(column)]
        for segment in self.segments:
            segment.use_cache = len(self.loss.aim) * len(problem.course.holes) <= MOST_TERMS_CACHED
        terms = sum(segment.terms(self.loss) for segment in self.segments)
        self.misses, self.first_round_misses = np.split(terms - self.loss.aim, [self.loss.own_count])
        self.weights = np.ones(self.loss.own_count)

    @property
    def own_loss(self) -> float:
        return float(self.misses @ self.misses + sum(self.loss.costs[each.cells].sum() for each in self.segments))

    def card(self, skipped: Sequence[set[int]]) -> HoleCard:
        """Write the card, without the readings that each column must skip."""
        columns: list[dict[int, Cell]] = [{} for _ in COLUMNS]
        for segment in self.segments:
            for band, cell in zip(segment.bands, segment.cells):
                readings = set(band) - skipped[segment.column]
                columns[segment.column].update(dict.fromkeys(readings, self.loss.cells[cell]))
        return HoleCard.of_cells(columns)


class Search:
    def __init__(self, problem: Problem, *, with_tests: bool = True) -> None:
        """Draft the free holes. Any hole whose rows are limited must have a card already."""
        self.problem = problem = problem.with_whole_field()
        self.sweeps = 0
        tests = rating_tests(problem.golfers.ratings) if with_tests else []
        self.round_terms = RoundTerms(problem.target, tests)
        self.round_misses = np.zeros(self.round_terms.count)
        self.holes: dict[int, _FreeHole] = {}
        for place, number in enumerate(problem.course.numbers):
            if number not in problem.locks.holes:  # no other hole makes up for a locked hole's misses
                self.holes[number] = _FreeHole(problem, place, tests)
                self.round_misses += self.holes[number].first_round_misses

    @property
    def loss(self) -> float:
        return sum(hole.own_loss for hole in self.holes.values()) + float(self.round_misses @ self.round_misses)

    def run(self) -> Course:
        """Search, and return the course with its new cards."""
        course = self.problem.course
        if not self.holes:
            return course
        with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
            changed = self._run_gently() if course.has_cards else 1.0
            if changed > REWRITTEN or self.problem.most_rows:
                self._run_stages(*THOROUGH)
                self._restore_means(THOROUGH[-1])
            else:
                self._restore_means(GENTLE[-1])
        skipped = [self.problem.locks.skipped(course, column) for column in range(len(COLUMNS))]
        cards = {number: hole.card(skipped) for number, hole in self.holes.items()}
        holes = (replace(hole, card=cards.get(hole.number, hole.card)) for hole in course.holes)
        return replace(course, holes=tuple(holes))

    def _run_gently(self) -> float:
        """Run the gentle stages, and return the share of the cells that they change."""
        segments = [segment for hole in self.holes.values() for segment in hole.segments]
        before = np.concatenate([segment.cells for segment in segments])
        self._run_stages(*GENTLE)
        return (np.concatenate([segment.cells for segment in segments]) != before).mean()

    def _restore_means(self, stage: Stage) -> None:
        """Search again wherever coarse steps have let a hole trade its mean for its shape or its golfers."""
        for _ in range(MEAN_PASSES):
            missed = [hole for hole in self.holes.values() if abs(hole.misses[hole.loss.mean_term]) > MEAN_ALLOWED]
            if not missed:
                return
            for hole in missed:
                hole.weights[hole.loss.mean_term] *= 4
            self._run_stages(stage)

    def _run_stages(self, *stages: Stage) -> None:
        for stage in stages:
            round_weights = self._round_weights(stage)
            for _ in range(MOST_SWEEPS):
                if not self._sweep(round_weights, stage.least_gain):
                    break

    def _round_weights(self, stage: Stage) -> np.ndarray:
        target = self.problem.target
        weights = np.full(self.round_terms.count, stage.stiffness**2)
        if self.problem.course.has_cards and target.golfer_trust < 1:  # recorded scores hold too few to move cards by
            weights[self.round_terms.rare_scores] = 0
        misses = self.round_misses[self.round_terms.golfers]
        if stage.stiffness == 1:  # golfers who are far out count for more, which holds down the worst miss
            by_golfer = (misses.reshape(len(target.contrasts), -1) ** 2).sum(axis=0)
            extra = by_golfer / (4 * by_golfer.mean() + 1e-12)
            weights[self.round_terms.golfers] += np.tile(extra, len(target.contrasts))
            weights[self.round_terms.means] *= target.firmness
        weights[self.round_terms.golfers] /= max((1 + misses @ misses / GOLFERS_ALLOWED) / target.firmness, 1)
        return weights

    def _sweep(self, round_weights: np.ndarray, least_gain: float) -> bool:
        """Make the best move in each segment, and say whether any was made."""
        moved = False
        self.sweeps += 1
        for hole in self.holes.values():
            self.problem.report(1 - 0.5 ** (self.sweeps / HALFWAY_SWEEPS))
            weights = np.append(hole.weights, round_weights)
            for segment in hole.segments:
                misses = np.concatenate([hole.misses, self.round_misses])
                if move := segment.best_move(hole.loss, misses, weights, least_gain):
                    segment.make(move)
                    hole.misses += move.change[: hole.loss.own_count]
                    self.round_misses += move.change[hole.loss.own_count :]
                    moved = True
        return moved
