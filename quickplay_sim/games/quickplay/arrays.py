"""Hole cards as arrays, for the solver and the simulator."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import REROLL_DICE, Cell, reroll_change
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.holes import Hole, uncovered

MARKS = ("", *REROLL_DICE)
# Strokes added, by mark and throw of three dice. A re-roll of two dice ignores the third.
REROLLS = np.array([[reroll_change(m, throw[: REROLL_DICE[m]]) if m else 0 for throw in THREE_DICE] for m in MARKS])


def reroll_chances(width: int) -> np.ndarray:
    """Return the chance of each final score, by mark and by score before the re-roll. Both run up to `width`."""
    chances = np.zeros((len(MARKS), width, width))
    for change in (-1, 0, 1, 2):
        chances += np.mean(change == REROLLS, axis=1)[:, None, None] * np.eye(width, k=change)
    return chances


class Cells:
    """A list of cells, each on a hole of known par.

    Attributes
    ----------
    cells : list of Cell
    better : (cell,)
        The listed score, if any rating test is passed.
    asks : (cell,)
        The rating that its test asks for, or 0.
    marks : (cell,)
        A place in MARKS.
    letters : (combination, cell)
        The strokes that its letters add.
    """

    def __init__(self, cells: Sequence[tuple[Cell, int]], combinations: Sequence[Combination]) -> None:
        self.cells = [cell for cell, _ in cells]
        self.better = np.array([cell.listed(par, limits.RATING) for cell, par in cells])
        self.asks = np.array([cell.number if cell.test else 0 for cell, _ in cells])
        self.marks = np.array([MARKS.index(cell.mark) for cell, _ in cells])
        self.letters = np.zeros((len(combinations), len(cells)), int)
        for place, cell in enumerate(self.cells):
            if cell.letters:
                self.letters[:, place] = [cell.letter_change(each.letters) for each in combinations]
        # Room for a failed rating test and the worst re-roll.
        self.width = int((self.better + self.letters).max()) + 4

    def before_rerolls(self) -> np.ndarray:
        """Return the scores before any re-roll, by rating test passed or failed, cell and combination."""
        return self.better[:, None] + self.letters.T + np.arange(2)[:, None, None]


class CardArrays(Cells):
    """A course's cells, and the one that each golfer's throw reaches.

    `grid` has the cells by hole, column and reading, and -1 where there is none.
    """

    def __init__(self, holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> None:
        places: dict[tuple[Cell, int], int] = {}
        self.grid = np.full((len(holes), len(COLUMNS), golfers.readings.max() + 1), -1)
        for hole, grid in zip(holes, self.grid):
            for spans, column in zip(hole.card.columns if hole.card else (), grid):
                for span in spans:
                    column[span.low : span.high + 1] = places.setdefault((span.cell, hole.par), len(places))
        super().__init__(list(places), combinations)
        self._holes = holes
        self._golfers = golfers

    def reached(self, golfers: slice) -> np.ndarray:
        """Return cells by golfer, hole and throw. The 108 throws are equally likely: a column, then a roll."""
        readings = self._golfers.readings[golfers]
        cells = self.grid[:, np.arange(len(COLUMNS))[:, None], readings].swapaxes(0, 1)
        self.require_found(cells)
        return cells.reshape(len(readings), len(self.grid), -1)

    def require_found(self, cells: np.ndarray) -> None:
        if cells.min() < 0:
            raise InputError(*uncovered(self._holes, self._golfers) or [Fault("a hole has no card")])
