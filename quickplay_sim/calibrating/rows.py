"""Short cards: which readings begin the rows that a hole's three columns share."""

import itertools

import numpy as np

from quickplay_sim.calibrating.candidates import rough_score
from quickplay_sim.calibrating.problem import Problem
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole

TEST_DISTANCE = 0.25  # how many strokes apart a cell with a test and a plain cell count as being


def _features(cell: Cell, par: int) -> list[float]:
    """Return a point that is near those of cells that play much alike."""
    return [rough_score(cell, par), TEST_DISTANCE if cell.test else 0.0]


def best_row_starts(problem: Problem, hole: Hole) -> set[int]:
    """Choose the rows that keep most of the hole's longer card, by dynamic programming.

    The card is cut into pieces wherever a row might begin. A row joins neighbouring pieces, and costs the squared
    distance of their cells from its mean, weighted by how often the field throws them.
    """
    assert hole.card is not None
    readings = problem.scale.columns[0]
    required = problem.locks.row_starts(hole, readings)
    cuts = sorted({*required, *(row[0] for row, _ in hole.card.rows()), readings.stop})
    columns = [hole.card.cells(column) for column in range(len(COLUMNS))]
    # Both of these arrays are by piece and column, and `features` then by feature.
    features = np.array([[_features(each.get(cut, Cell(hole.par)), hole.par) for each in columns] for cut in cuts[:-1]])
    reach = np.array([problem.field_reach[:, low:stop].sum(axis=1) + 1e-12 for low, stop in itertools.pairwise(cuts)])

    def row_cost(first: int, stop: int) -> float:
        if required.intersection(cuts[first + 1 : stop]):
            return np.inf
        weights = reach[first:stop, :, None]
        mean = (weights * features[first:stop]).sum(axis=0) / weights.sum(axis=0)
        return float((weights * (features[first:stop] - mean) ** 2).sum())

    costs = {pair: row_cost(*pair) for pair in itertools.combinations(range(len(cuts)), 2)}
    # For each cut that the rows so far can reach, this holds their least cost and where they start.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for _ in range(min(problem.most_rows[hole.number], len(cuts) - 1)):
        longer = {}
        for stop in range(min(best) + 1, len(cuts)):
            earlier = (item for item in best.items() if item[0] < stop)
            longer[stop] = min((cost + costs[first, stop], (*starts, cuts[first])) for first, (cost, starts) in earlier)
        best = longer
    _, starts = best[len(cuts) - 1]
    return set(starts)
