"""Short cards: which readings begin the rows that a hole's three columns share."""

import itertools

import numpy as np

from quickplay_sim.calibrating.ladder import about_score
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted

SPECIAL = 0.25  # strokes: how unlike a plain cell one with a test counts as being


def locked_starts(hole: Hole, locks: Locks, readings: range) -> set[int]:
    """The readings at which a row must begin: the lowest, and wherever a lock begins or ends."""
    starts = {readings[0]}
    for column in range(len(COLUMNS)):
        locked = locks.in_column(hole, column)
        starts.update(each for each in readings[1:] if locked.get(each) != locked.get(each - 1))
    return starts


def require_room(course: Course, locks: Locks, readings: range, most: int) -> None:
    for hole in course.holes:
        is_kept = hole.card is not None and hole.number in locks.holes
        needed = hole.card.row_count if hole.card and is_kept else len(locked_starts(hole, locks, readings))
        if needed > most:
            cause = f"hole {hole.number} is locked with" if is_kept else f"the locks on hole {hole.number} need"
            raise InputError(f"{counted(most, 'row')} are too few for the locks: {cause} {needed} rows")


def _features(cell: Cell, par: int) -> list[float]:
    """Cells that are near in these play much alike."""
    return [about_score(cell, par), SPECIAL * bool(cell.test)]


def row_starts(hole: Hole, field: np.ndarray, readings: range, required: set[int], most: int) -> set[int]:
    """The rows that keep most of a longer card: the least squared departure of its cells from their rows' means.

    `field` has the chance of a throw, by column and reading. Rows are chosen by dynamic programming.
    """
    assert hole.card is not None
    cuts = sorted({*required, *(each[0] for each, _ in hole.card.rows()), readings.stop})
    by_column = [hole.card.cells(column) for column in range(len(COLUMNS))]
    values = np.array(
        [[_features(cells.get(cut, Cell(hole.par)), hole.par) for cells in by_column] for cut in cuts[:-1]]
    )
    weights = np.array([field[:, low:beyond].sum(axis=1) + 1e-12 for low, beyond in itertools.pairwise(cuts)])[
        ..., None
    ]

    def spread(first: int, beyond: int) -> float:
        if required.intersection(cuts[first + 1 : beyond]):
            return np.inf
        some, weight = values[first:beyond], weights[first:beyond]
        return float((weight * (some - (weight * some).sum(axis=0) / weight.sum(axis=0)) ** 2).sum())

    spreads = {pair: spread(*pair) for pair in itertools.combinations(range(len(cuts)), 2)}
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}  # by the cut reached: the cost, and the starts
    for _ in range(min(most, len(cuts) - 1)):
        best = {
            beyond: min(
                (cost + spreads[first, beyond], (*starts, cuts[first]))
                for first, (cost, starts) in best.items()
                if first < beyond
            )
            for beyond in range(min(best) + 1, len(cuts))
        }
    return set(best[len(cuts) - 1][1])
