"""What a mended hole is held to: its reference's mean and shape, and the worth that its letters and tests had."""

import numpy as np

from quickplay_sim.checking.references.base import Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS, reading_chances
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes
from quickplay_sim.scoring.study import Study

ALLOWED = 0.03  # strokes, in the hole's mean and in each letter's worth
SAFELY = 0.9 * ALLOWED
RARE = 0.004  # a score that is rarer than this in the reference is given no new row
# These are the misses that cost as much as one more range to edit, in the order of the terms.
MEAN = 0.012  # in the hole's mean, and then in each letter's worth
SPECIAL_SHARE = 0.04  # in the shares of throws on a test, on a + and on a * or !
CLASS_SHARE = 0.05  # in the share of each class of score


class MendLoss:
    """This prices cells on a hole whose strokes should be distributed as `wanted`. `aim` has the terms to reach."""

    def __init__(self, hole: Hole, wanted: np.ndarray, study: Study, pool: Pool) -> None:
        assert hole.card is not None
        self.par = hole.par
        self.common_scores = np.flatnonzero(wanted > RARE).tolist()
        self._pool = pool
        self._letters = study.course.conditions.letters
        self._ratings = study.golfers.ratings
        highest = max(column[-1].high for column in hole.card.columns)
        self._reach = reading_chances(study.golfers.readings, highest) / len(COLUMNS)  # (golfer, column, reading)
        self._cache: dict[Cell, np.ndarray] = {}
        self._means = slice(1 + len(self._letters))  # the terms that must end within ALLOWED
        self._unit_misses = np.repeat([MEAN, SPECIAL_SHARE, CLASS_SHARE], [self._means.stop, 3, len(dist.CLASSES)])

        # The aim is the old card's terms, with the reference's mean and classes.
        by_span = []
        for column, spans in enumerate(hole.card.columns):
            by_span += [self.effects(span.cell)[column, span.low : span.high + 1].sum(axis=0) for span in spans]
        self.aim = np.sum(by_span, axis=0)
        self.aim[0] = dist.mean(wanted)
        self.aim[-len(dist.CLASSES) :] = self._classes(wanted)

    def _classes(self, chances: np.ndarray) -> np.ndarray:
        return dist.by_class(chances[..., None, :], np.array([self.par]))[..., 0, :]

    def effects(self, cell: Cell) -> np.ndarray:
        """Return what the cell adds wherever it stands, by column, reading and term."""
        if cell not in self._cache:
            mix = self._pool.mix  # (golfer, combination)
            passed, failed = outcomes(Cells([(cell, self.par)], self._pool.combinations))[:, 0]
            fails = self._ratings < (cell.number if cell.test else 0)
            chances = np.where(fails[:, None], mix @ failed, mix @ passed)  # (golfer, strokes)
            letters = [cell.letter_change(letter) for letter in self._letters]
            specials = [bool(cell.test), cell.mark == "+", cell.mark in ("*", "!")]
            same_for_all = np.tile([*letters, *specials], (len(mix), 1)) / len(mix)
            by_golfer = np.column_stack([dist.mean(chances), same_for_all, self._classes(chances)])
            self._cache[cell] = np.tensordot(self._reach, by_golfer, (0, 0))
        return self._cache[cell]

    def of(self, misses: np.ndarray) -> np.ndarray:
        """Return the loss of misses of shape (..., term). It rises steeply beyond what is allowed."""
        beyond = np.maximum(np.abs(misses[..., self._means]) - SAFELY, 0) / MEAN
        return ((misses / self._unit_misses) ** 2).sum(axis=-1) + 10 * beyond.sum(axis=-1)

    def is_out(self, misses: np.ndarray) -> bool:
        return bool(np.abs(misses[self._means]).max() > SAFELY)
