"""The cells that a calibrated hole may use, in order from best to worst."""

from collections.abc import Iterable, Sequence

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import TOP_RATING

MOST_TESTS = 24
RARE = 0.002  # the share of a hole's scores that may lie beyond the candidates, at each end
RARE_FOR_ONE = 0.03  # the same for the worst golfer's worst scores
_ORDER = ("*", "!", "capital letter", "plain", "small letter", "test", "+")  # among cells of one score


def _kind(cell: Cell) -> str:
    if cell.test:
        return "test"
    if cell.mark:
        return cell.mark
    if cell.letters:
        return "capital letter" if cell.letters[0].isupper() else "small letter"
    return "plain"


def rank(cell: Cell, par: int) -> tuple[int, int, int, str]:
    """Return a key that sorts cells so that, with no letter in effect, scores never improve: 3* 3A 3 3b X5 4A 4."""
    return cell.listed(par, limits.RATING), _ORDER.index(_kind(cell)), cell.number, cell.letters


def rough_score(cell: Cell, par: int) -> float:
    """Estimate a cell's score, taking a test as failed half the time and a letter as in effect a quarter."""
    score = cell.listed(par, cell.number) + 0.25 * cell.letter_change(cell.letters)
    return score + 0.5 if cell.test else score


def rating_tests(ratings: np.ndarray) -> list[int]:
    """Return the numbers that are worth testing for, among golfers with these ratings."""
    if ratings.min() < ratings.max() <= TOP_RATING:
        # The lowest rating is tested for too, so that a golfer who joins later can be rated under it.
        lowest = max(ratings.min(), 2) if ratings.min() else 1
        return list(range(lowest, ratings.max() + 1))
    different = np.unique(ratings)[1:]
    places = np.linspace(0, len(different) - 1, min(len(different), MOST_TESTS)).round().astype(int)
    return different[places].tolist()


def candidate_cells(
    par: int, wanted: np.ndarray, weakest: np.ndarray, letters: Sequence[str], tests: Iterable[int]
) -> list[Cell]:
    """Return the cells for a hole that the field should score like `wanted`, and its worst golfer like `weakest`.

    Each has at most one letter, mark or test.
    """
    low = max(min(int(dist.quantile(wanted, RARE)), par - 1), 1)
    worst = max(int(dist.quantile(wanted, 1 - RARE)), int(dist.quantile(weakest, 1 - RARE_FOR_ONE)), par + 2)
    high = min(worst, limits.STROKES)
    cells = [Cell(number, test) for number in tests for test in "Xx" if par > 1 or test == "x"]
    for score in range(low, high + 1):
        cells.append(Cell(score))
        cells += [Cell(score, letters=letter) for letter in letters if score > 1 or letter.islower()]
        if 1 < score < par:
            cells += [Cell(score, mark="*"), Cell(score, mark="!")]
        elif score > par:
            cells.append(Cell(score, mark="+"))
    return sorted(cells, key=lambda cell: rank(cell, par))
