"""Sudden death, for matches and events alike: played, solved and simulated.

It starts on the first hole, and goes round the course as often as it must. After each hole, only those with the lowest
score play on.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import numpy as np

from quickplay_sim.contests.chances import Places, who_is_lowest
from quickplay_sim.domain.distribution import NEGLIGIBLE

MOST_HOLES = 200  # golfers who are still level after these share the win
Golfer = TypeVar("Golfer")


def next_hole(played: int, holes: int) -> int:
    """Return the place, on a course of so many holes, of the hole that follows those played."""
    return played % holes


def lowest(scores: Mapping[Golfer, int]) -> list[Golfer]:
    """Return the golfers who have the lowest score."""
    best = min(scores.values())
    return [golfer for golfer, score in scores.items() if score == best]


def is_over(golfers_left: int, played: int) -> bool:
    return golfers_left == 1 or played == MOST_HOLES


def solve(holes: np.ndarray, tied: Places) -> dict[Places, np.ndarray]:
    """Return each winner's chance by combination. `holes` has chances by golfer, combination, hole and strokes."""

    @cache
    def outcomes(golfers: Places, hole: int) -> list[tuple[Places, np.ndarray]]:
        """List who may be left of these golfers after this hole, with the chances."""
        lowest_on_hole = who_is_lowest(holes[list(golfers), :, hole])
        return [(tuple(golfers[place] for place in best), chance) for best, chance in lowest_on_hole.items()]

    winners: dict[Places, Any] = defaultdict(float)
    level = {tied: np.ones(holes.shape[1])}
    played = 0
    while level:
        hole = next_hole(played, holes.shape[2])
        played += 1
        still_level: dict[Places, Any] = defaultdict(float)
        for golfers, chance in level.items():
            for left, chance_of_left in outcomes(golfers, hole):
                groups = winners if is_over(len(left), played) else still_level
                groups[left] += chance * chance_of_left
        level = {golfers: chance for golfers, chance in still_level.items() if chance.max() > NEGLIGIBLE}
    return winners


def simulate(playoffs: np.ndarray, play: Callable[[int, np.ndarray], np.ndarray]) -> np.ndarray:
    """Play many playoffs at once, and return which entries win.

    An entry is one golfer in one playoff, and `playoffs` has the number of each entry's playoff. `play` takes the count
    of holes played and some entries, and gives their scores on the next hole.
    """
    is_left = np.ones(len(playoffs), bool)
    count = playoffs.max(initial=0) + 1
    for played in range(MOST_HOLES):
        golfers_left = np.bincount(playoffs[is_left], minlength=count)
        entries = np.flatnonzero(is_left & (golfers_left[playoffs] > 1))
        if not len(entries):
            break
        scores = play(played, entries)
        best = np.full(count, scores.max())
        np.minimum.at(best, playoffs[entries], scores)
        is_left[entries] = scores == best[playoffs[entries]]
    return is_left
