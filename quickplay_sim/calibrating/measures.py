"""What a mended hole is held to: its reference's mean and shape, and the worth that its letters and tests had."""

import numpy as np

from quickplay_sim.checking.references.base import Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS, Golfers, reading_chances
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes

ALLOWED = 0.03  # strokes, in the hole's mean and in each letter's worth
SAFELY = 0.9 * ALLOWED
# The miss that costs as much as one more range to edit.
MEAN, LETTER, TESTS, MARKS, SHARE = 0.012, 0.012, 0.04, 0.04, 0.05
RARE = 0.004  # a score that is rarer in the reference is given no new row


class HoleMeasures:
    """The measures are the mean, each letter's worth, the shares of throws on a test and on a mark, and each class's.

    Attributes
    ----------
    aim : (measure,)
    scores : list of int
        Those that are common enough in the reference.
    """

    POOR = 25.0  # a cost beyond which new rows are worth trying

    def __init__(self, hole: Hole, wanted: np.ndarray, golfers: Golfers, pool: Pool, letters: list[str]) -> None:
        """`wanted` is the reference's distribution of strokes."""
        assert hole.card is not None
        self.par, self.scores = hole.par, np.flatnonzero(wanted > RARE).tolist()
        self._pool, self._letters, self._ratings = pool, letters, golfers.ratings
        highest = max(column[-1].high for column in hole.card.columns)
        self._reach = reading_chances(golfers.readings, highest) / len(COLUMNS)  # by golfer, column and reading
        self._known: dict[Cell, np.ndarray] = {}
        self._scales = np.array([MEAN, *[LETTER] * len(letters), TESTS, MARKS, MARKS, *[SHARE] * len(dist.CLASSES)])
        self._held = slice(1 + len(letters))
        spans = ((number, span) for number, column in enumerate(hole.card.columns) for span in column)
        self.aim = np.sum(
            [self.of_cell(span.cell)[n, span.low : span.high + 1].sum(axis=0) for n, span in spans], axis=0
        )
        self.aim[0], self.aim[-len(dist.CLASSES) :] = dist.mean(wanted), self._classes(wanted)

    def _classes(self, chances: np.ndarray) -> np.ndarray:
        return dist.by_class(chances[..., None, :], np.array([self.par]))[..., 0, :]

    def of_cell(self, cell: Cell) -> np.ndarray:
        """By column, reading and measure: what the cell adds if it stands there."""
        if cell not in self._known:
            passed, failed = outcomes(Cells([(cell, self.par)], self._pool.combinations))[:, 0]
            fails, mix = (self._ratings < cell.number) & bool(cell.test), self._pool.mix
            chances = np.where(fails[:, None], mix @ failed, mix @ passed)  # by golfer and strokes
            kept = [
                *(cell.letter_change(letter) for letter in self._letters),
                bool(cell.test),
                cell.mark == "+",
                cell.mark in ("*", "!"),
            ]
            evenly = np.tile(kept, (len(mix), 1)) / len(mix)
            by_golfer = np.column_stack([dist.mean(chances), evenly, self._classes(chances)])
            self._known[cell] = np.tensordot(self._reach, by_golfer, (0, 0))
        return self._known[cell]

    def loss(self, misses: np.ndarray) -> np.ndarray:
        """From misses whose last axis is the measure. Beyond what is allowed, it rises steeply."""
        beyond = np.maximum(np.abs(misses[..., self._held]) - SAFELY, 0) / MEAN
        return ((misses / self._scales) ** 2).sum(axis=-1) + 10 * beyond.sum(axis=-1)

    def is_mended(self, misses: np.ndarray) -> bool:
        return bool(np.abs(misses[self._held]).max() <= SAFELY)
