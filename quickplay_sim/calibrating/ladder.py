"""The cells that a calibrated hole may use, in order from best to worst."""

from collections.abc import Iterable, Sequence

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import TOP_RATING

MOST_TESTS = 24
RARE = 0.002  # the share of a hole's scores that may lie beyond the ladder's ends


def rank(cell: Cell, par: int) -> tuple[int, int, int, str]:
    """Cells in this order never improve, for any rating, while no letter is in effect: 3* 3A 3 3b X5 4A 4."""
    if cell.test:
        slot = 5
    elif cell.mark:
        slot = {"*": 0, "!": 1, "+": 6}[cell.mark]
    else:
        slot = 3 if not cell.letters else 2 if cell.letters[0].isupper() else 4
    return cell.listed(par, limits.RATING), slot, cell.number, cell.letters


def about_score(cell: Cell, par: int) -> float:
    """Roughly what it scores, taking a test as failed half the time and a letter as in effect a quarter."""
    return cell.listed(par, cell.number) + 0.5 * bool(cell.test) + 0.25 * cell.letter_change(cell.letters)


def rating_tests(ratings: np.ndarray) -> list[int]:
    """The numbers worth testing for among golfers with these ratings."""
    if ratings.min() < ratings.max() <= TOP_RATING:  # with a step below the lowest, for a golfer who joins later
        return list(range(max(ratings.min(), 2) if ratings.min() else 1, ratings.max() + 1))
    different = np.unique(ratings)[1:]
    places = np.linspace(0, len(different) - 1, min(len(different), MOST_TESTS)).round().astype(int)
    return different[places].tolist()


def ladder(par: int, wanted: np.ndarray, letters: Sequence[str], tests: Iterable[int]) -> list[Cell]:
    """For a hole that should score like `wanted`. Each cell has at most one letter, mark or test."""
    low = max(min(int(dist.quantile(wanted, RARE)), par - 1), 1)
    high = min(max(int(dist.quantile(wanted, 1 - RARE)), par + 2), limits.STROKES)
    cells = [Cell(number, test) for number in tests for test in "Xx" if par > 1 or test == "x"]
    for score in range(low, high + 1):
        marks = "*!" if 1 < score < par else "+" if score > par else ""
        cells += [Cell(score), *(Cell(score, mark=mark) for mark in marks)]
        cells += [Cell(score, letters=letter) for letter in letters if score > 1 or letter.islower()]
    return sorted(cells, key=lambda cell: rank(cell, par))
