"""Local search for hole cards that score like a target: make the best move in each run, until none gains enough."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from quickplay_sim.calibrating.first_draft import Column, FirstDraft
from quickplay_sim.calibrating.ladder import ladder
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.loss import GOLFER_MEAN, MEAN, HoleLoss, SharedTerms
from quickplay_sim.calibrating.rows import locked_starts, row_starts
from quickplay_sim.calibrating.runs import Run
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.calibrating.target import Target
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers, reading_chances
from quickplay_sim.domain.holes import Hole, HoleCard


class Stage(NamedTuple):
    stiffness: float  # of the round's terms, which start loose or they would block the moves that shape a hole
    least_gain: float  # that a move must make


THOROUGH = (Stage(0.1, 0.01), Stage(0.3, 0.01), Stage(1.0, 0.01), Stage(1.0, 0.01))
MENDING = (Stage(0.02, 3.0), Stage(0.1, 3.0), Stage(0.3, 2.0), Stage(1.0, 1.0))  # leaves cells that do no harm
REWRITTEN = 0.15  # once mending changes this share of the cells, there is little left to keep
MOST_SWEEPS = 200
HALFWAY_SWEEPS = 30  # for progress only: how many a search needs is not known until it ends
MOST_TERMS_KEPT = 30_000  # over all the holes; each takes about 5 kB
MEANS_ADRIFT, MEAN_PASSES = 0.015 / MEAN, 5
GOLFERS_ADRIFT = (0.06 / GOLFER_MEAN) ** 2  # past this loss the ratings are at fault, and holes are not bent to suit


@dataclass
class _FreeHole:
    loss: HoleLoss
    runs: list[Run]
    misses: np.ndarray  # in its own terms
    mean_weight: float = 1.0

    @property
    def weights(self) -> np.ndarray:
        return np.where(np.arange(self.loss.own) == self.loss.mean_term, self.mean_weight, 1.0)

    @property
    def own_loss(self) -> float:
        return float(self.misses @ self.misses + sum(self.loss.costs[run.cells].sum() for run in self.runs))

    def card(self, skipped: Sequence[set[int]]) -> HoleCard:
        columns: list[dict[int, Cell]] = [{} for _ in COLUMNS]
        for run in self.runs:
            for band, cell in zip(run.bands, run.cells):
                columns[run.column].update(dict.fromkeys(set(band) - skipped[run.column], self.loss.cells[cell]))
        return HoleCard.of_cells(columns)


class Search:
    def __init__(
        self,
        course: Course,
        golfers: Golfers,
        target: Target,
        scale: Scale,
        locks: Locks,
        tests: Sequence[int],
        rows: Mapping[int, int],
        report: Callable[[float], None] = lambda share: None,
    ) -> None:
        """The holes in `rows` have cards, which are cut down to so many rows. `report` is told the share done."""
        self.report, self.sweeps = report, 0
        self.course, self.golfers, self.target, self.locks, self.tests = course, golfers, target, locks, tests
        reach = reading_chances(golfers.readings, scale.highest) / len(COLUMNS)  # by golfer, column and reading
        field = np.einsum("g,gcr->cr", target.golfer_weights, reach)
        self.columns = [Column(n, scale.best_first(n), reach[:, n], field[n]) for n in range(len(COLUMNS))]
        self.field, self.readings, self.rows = field, scale.columns[0], rows
        self.terms = SharedTerms.of(target, tests)
        self.shared = np.zeros(self.terms.count)  # the round's misses
        self.free: dict[int, _FreeHole] = {}
        for place, hole in enumerate(course.holes):
            if hole.number not in locks.holes:  # a locked hole's misses are its own, and no other pays for them
                self._add_free(hole, target.on_hole(place))

    def _row_starts(self, hole: Hole) -> set[int] | None:
        if hole.number not in self.rows:
            return None
        required = locked_starts(hole, self.locks, self.readings)
        return row_starts(hole, self.field, self.readings, required, self.rows[hole.number])

    def _add_free(self, hole: Hole, wanted: np.ndarray) -> None:
        target, ratings = self.target, self.golfers.ratings
        shares = target.chances @ target.for_field(wanted)
        draft = FirstDraft(
            hole,
            ladder(hole.par, shares, self.course.conditions.letters, self.tests),
            [self.locks.in_column(hole, column.number) for column in self.columns],
            shares,
            middle_rating=int(np.median(ratings)),
            row_starts=self._row_starts(hole),
        )
        runs = [run for column in self.columns for run in draft.runs(column, target.golfer_weights)]
        loss = HoleLoss(hole.par, draft.cells, wanted, target, ratings, self.tests)
        for run in runs:
            run.keeps_sides = len(loss.aim) * len(self.course.holes) <= MOST_TERMS_KEPT
        misses = sum(run.effects(loss).sum(axis=0) for run in runs) - loss.aim
        self.free[hole.number] = _FreeHole(loss, runs, misses[: loss.own])
        self.shared += misses[loss.own :]

    @property
    def loss(self) -> float:
        return sum(hole.own_loss for hole in self.free.values()) + float(self.shared @ self.shared)

    def _shared_weights(self, stage: Stage) -> np.ndarray:
        weights = np.full(self.terms.count, stage.stiffness**2)
        if self.course.has_cards and self.target.golfer_trust < 1:  # recorded scores hold too few to move cards by
            weights[self.terms.rare_scores] = 0
        misses = self.shared[self.terms.golfer_rounds]
        if stage.stiffness == 1:  # golfers far out count for more, which holds down the worst miss
            by_golfer = (misses.reshape(-1, len(self.golfers)) ** 2).sum(axis=0)
            more = by_golfer / (4 * by_golfer.mean() + 1e-12)
            weights[self.terms.golfer_rounds] += np.tile(more, len(self.target.contrasts))
        weights[self.terms.golfer_rounds] /= 1 + misses @ misses / GOLFERS_ADRIFT
        return weights

    def _sweep(self, shared_weights: np.ndarray, least_gain: float) -> bool:
        """Make the best move in each run, and say whether any was made."""
        moved = False
        self.sweeps += 1
        for hole in self.free.values():
            self.report(1 - 0.5 ** (self.sweeps / HALFWAY_SWEEPS))
            weights = np.append(hole.weights, shared_weights)
            for run in hole.runs:
                move = run.best_move(hole.loss, np.append(hole.misses, self.shared), weights)
                if move and move.gain > least_gain:
                    run.make(move)
                    hole.misses += move.change[: hole.loss.own]
                    self.shared += move.change[hole.loss.own :]
                    moved = True
        return moved

    def _search(self, stages: Sequence[Stage]) -> None:
        for stage in stages:
            weights = self._shared_weights(stage)
            for _ in range(MOST_SWEEPS):
                if not self._sweep(weights, stage.least_gain):
                    break

    def _hold_the_means(self, stage: Stage) -> None:
        """Where steps are coarse, a hole may have traded its mean for its shape or its golfers."""
        for _ in range(MEAN_PASSES):
            adrift = [hole for hole in self.free.values() if abs(hole.misses[hole.loss.mean_term]) > MEANS_ADRIFT]
            for hole in adrift:
                hole.mean_weight *= 4
            self._search([stage] if adrift else [])

    def _all_cells(self) -> np.ndarray:
        return np.array([cell for hole in self.free.values() for run in hole.runs for cell in run.cells])

    def run(self) -> Course:
        if not self.free:
            return self.course
        before = self._all_cells()
        with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
            if self.course.has_cards:
                self._search(MENDING)
            afresh = self.rows or not self.course.has_cards or (self._all_cells() != before).mean() > REWRITTEN
            if afresh:
                self._search(THOROUGH)
            self._hold_the_means((THOROUGH if afresh else MENDING)[-1])
        skipped = [self.locks.skipped(self.course, column.number) for column in self.columns]
        cards = {number: hole.card(skipped) for number, hole in self.free.items()}
        holes = (replace(hole, card=cards.get(hole.number, hole.card)) for hole in self.course.holes)
        return replace(self.course, holes=tuple(holes))
