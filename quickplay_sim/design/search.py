"""Local search for hole cards that score like a target.

A column is a sorted run of cells, and a move takes one out and puts another in its proper place. The loss is
linear in the cells, so running sums price every such move at once.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from quickplay_sim.design.ladder import ladder, rank
from quickplay_sim.design.locks import Locks
from quickplay_sim.design.loss import GOLFERS_ADRIFT, HoleLoss, Target
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course, Hole, HoleCard, Span
from quickplay_sim.domain.golfers import COLUMNS, Golfers, reading_chances
from quickplay_sim.games.quickplay.solver import solve_holes

# Stages of the search: the weight on the round's terms, and the least that a move must gain. The round's terms
# start loose, or they would block the moves that shape a hole.
THOROUGH = ((0.1, 0.01), (0.3, 0.01), (1.0, 0.01), (1.0, 0.01))
MENDING = ((0.02, 3.0), (0.1, 3.0), (0.3, 2.0), (1.0, 1.0))  # leaves alone the cells that do no harm
REWRITTEN = 0.15  # once mending changes this share of the cells, there is little left to keep
MOST_BANDS = 72  # a scale with more readings than this is calibrated in bands
MOST_SWEEPS = 200


@dataclass(frozen=True)
class Scale:
    """The readings that each column must cover, and which end is good."""

    columns: list[range]
    best: str

    def in_order(self, column: int) -> range:
        return self.columns[column][:: -1 if self.best == "high" else 1]


@dataclass
class _Run:
    """Neighbouring bands of one column, best first, whose cells are kept in order."""

    column: int
    bands: list[range]
    reach: np.ndarray  # by band and golfer
    cells: np.ndarray  # by band
    allowed: np.ndarray  # empty if locked

    def best_move(
        self, hole: HoleLoss, residual: np.ndarray, weights: np.ndarray, least_gain: float
    ) -> np.ndarray | None:
        """Make the move that lowers the loss most, and return its change to the terms."""
        if not len(self.allowed):
            return None
        cells, count = self.cells, len(self.cells)
        effects = partial(hole.effects, self.column)
        now, none = effects(self.reach, cells), np.zeros((1, len(residual)))
        # What sliding cells along by one band does, summed from the run's start.
        better = np.vstack([none, (effects(self.reach[:-1], cells[1:]) - now[:-1]).cumsum(axis=0)])
        worse = np.vstack([none, (effects(self.reach[1:], cells[:-1]) - now[1:]).cumsum(axis=0)])
        best, most = None, least_gain
        for slide, places, sign in (
            (better, np.searchsorted(cells, self.allowed, "left") - 1, 1),
            (worse, np.searchsorted(cells, self.allowed, "right"), -1),
        ):
            possible = (places >= 0) & (places < count)
            new, places = self.allowed[possible], places[possible]
            if not len(new):
                continue
            put = sign * slide[places] + effects(self.reach[places], new) - now[places]
            taken = residual - sign * slide
            losses = (taken**2 @ weights)[:, None] + 2 * (taken * weights) @ put.T + put**2 @ weights
            gains = residual**2 @ weights - losses + hole.costs[cells, None] - hole.costs[new]
            gains[sign * (places - np.arange(count)[:, None]) < 0] = 0
            out, into = np.unravel_index(gains.round(6).argmax(), gains.shape)
            if gains[out, into] > most:
                best, most = (out, new[into], put[into] - sign * slide[out]), gains[out, into]
        if best is None:
            return None
        self.cells[best[0]] = best[1]
        self.cells.sort()
        return best[2]


def _bands(readings: range, field: np.ndarray, locked: dict[int, Cell]) -> Iterator[tuple[list[range], Cell | None]]:
    """Stretches of readings, locked to one cell or free. Readings that nobody has join the band before them."""
    used = np.count_nonzero(field[list(readings)])
    least = field.sum() / MOST_BANDS if used > MOST_BANDS else 1e-12
    bands: list[range] = []
    weight = 0.0
    for place, reading in enumerate(readings):
        if place and locked.get(reading) != locked.get(readings[place - 1]):
            yield bands, locked.get(readings[place - 1])
            bands = []
        if not bands or (weight >= least and field[reading] > 0):
            bands, weight = [*bands, range(reading, reading + readings.step, readings.step)], 0.0
        bands[-1] = range(bands[-1].start, reading + readings.step, readings.step)
        weight += field[reading]
    yield bands, locked.get(readings[-1])


class Search:
    def __init__(
        self, course: Course, golfers: Golfers, target: Target, scale: Scale, locks: Locks, tests: Sequence[int]
    ) -> None:
        self.course, self.target, self.scale, self.locks, self.tests = course, target, scale, locks, tests
        self.reach = reading_chances(golfers.readings, max(each[-1] for each in scale.columns)) / len(COLUMNS)
        self.field = np.einsum("g,gcr->cr", target.golfer_weights, self.reach)
        self.holes: dict[int, tuple[HoleLoss, list[_Run], np.ndarray]] = {}
        shared = []
        for hole, wanted in zip(course.holes, np.moveaxis(target.holes, 2, 0)):
            if hole.number in locks.holes:
                kept = solve_holes(replace(course, holes=(hole,)), golfers, target.combinations)[:, :, 0]
                kept, wanted = dist.aligned(kept, wanted)
                loss = HoleLoss(hole.par, [Cell(hole.par)], wanted, target, golfers.ratings, tests)
                misses = loss.terms(kept) - loss.aim
            else:
                cells, runs = self._start(hole, np.tensordot(target.golfer_weights, wanted, 1), golfers.ratings)
                loss = HoleLoss(hole.par, cells, wanted, target, golfers.ratings, tests)
                misses = sum(loss.effects(run.column, run.reach, run.cells).sum(axis=0) for run in runs) - loss.aim
                self.holes[hole.number] = loss, runs, misses[: loss.own]
            shared.append(misses[loss.own :])
        self.shared = np.sum(shared, axis=0)

    def _start(self, hole: Hole, wanted: np.ndarray, ratings: np.ndarray) -> tuple[list[Cell], list[_Run]]:
        """Begin from the hole's card, put in order, or else from plain scores in the wanted shares."""
        shares = self.target.chances @ wanted
        free = ladder(hole.par, shares, self.course.conditions.letters, self.tests)
        locked = [self.locks.cells.get((hole.number, column), {}) for column in range(len(COLUMNS))]
        cells = [*free, *dict.fromkeys(cell for each in locked for cell in each.values() if cell not in free)]
        ranks = [rank(cell, hole.par) for cell in free]

        def nearest(cell: Cell) -> int:
            if cell not in free:  # keep what the ladder has of it
                simpler = (Cell(cell.number, cell.test), Cell(cell.listed(hole.par, int(np.median(ratings)))))
                cell = next((each for each in simpler if each in free), simpler[-1])
            return min(bisect_left(ranks, rank(cell, hole.par)), len(free) - 1)

        runs = []
        for column, field in enumerate(self.field):
            stretches, passed = list(_bands(self.scale.in_order(column), field, locked[column])), 0.0
            for place, (bands, lock) in enumerate(stretches):
                reach = np.array([self.reach[:, column, list(band)].sum(axis=1) for band in bands])
                weights = reach @ self.target.golfer_weights * len(COLUMNS)
                middles, passed = passed + weights.cumsum() - weights / 2, passed + weights.sum()
                if lock:
                    runs.append(_Run(column, bands, reach, np.full(len(bands), cells.index(lock)), np.arange(0)))
                    continue
                low = max((nearest(cell) for _, cell in stretches[:place] if cell), default=0)
                high = max(low, min((nearest(cell) for _, cell in stretches[place:] if cell), default=len(free) - 1))
                start = [
                    (hole.card and hole.card.cell(column, max(band, key=field.__getitem__)))
                    or Cell(int(dist.quantile(shares, max(middle, 1e-6))))
                    for band, middle in zip(bands, middles)
                ]
                first = np.sort(np.clip(list(map(nearest, start)), low, high))
                runs.append(_Run(column, bands, reach, first, np.arange(low, high + 1)))
        return cells, runs

    @property
    def loss(self) -> float:
        own = (own @ own + sum(hole.costs[run.cells].sum() for run in runs) for hole, runs, own in self.holes.values())
        return float(sum(own) + self.shared @ self.shared)

    def _sweep(self, shared_weights: np.ndarray, least_gain: float) -> bool:
        moved = False
        for hole, runs, own in self.holes.values():
            weights = np.append(np.ones(len(own)), shared_weights)
            for run in runs:
                change = run.best_move(hole, np.append(own, self.shared), weights, least_gain)
                if change is not None:
                    own += change[: len(own)]
                    self.shared += change[len(own) :]
                    moved = True
        return moved

    def _search(self, stages: Sequence[tuple[float, float]]) -> None:
        for stiffness, least_gain in stages:
            weights, golfers = (
                np.full(len(self.shared), stiffness**2),
                self.shared[-len(self.reach) * len(self.target.views) :],
            )
            if stiffness == 1:  # golfers far out count for more, which holds down the worst miss
                misses = (golfers.reshape(-1, len(self.reach)) ** 2).sum(axis=0)
                weights[-len(golfers) :] += np.tile(misses / (4 * misses.mean() + 1e-12), len(self.target.views))
            weights[-len(golfers) :] /= 1 + golfers @ golfers / GOLFERS_ADRIFT
            for _ in range(MOST_SWEEPS):
                if not self._sweep(weights, least_gain):
                    break

    def _cells(self) -> np.ndarray:
        return np.concatenate([[-1], *(run.cells for _, runs, _ in self.holes.values() for run in runs)])

    def run(self) -> Course:
        before = self._cells()
        with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
            if self.course.has_cards:
                self._search(MENDING)
            if not self.course.has_cards or (self._cells() != before).mean() > REWRITTEN:
                self._search(THOROUGH)
        cards = {number: _card(hole, runs) for number, (hole, runs, _) in self.holes.items()}
        holes = (replace(hole, card=cards.get(hole.number, hole.card)) for hole in self.course.holes)
        return replace(self.course, holes=tuple(holes))


def _card(hole: HoleLoss, runs: list[_Run]) -> HoleCard:
    columns: list[list[Span]] = [[] for _ in COLUMNS]
    for run in runs:
        columns[run.column] += [
            Span(min(band), max(band), hole.cells[cell]) for band, cell in zip(run.bands, run.cells)
        ]
    return HoleCard.joined(columns)
