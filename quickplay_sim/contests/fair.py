"""The strokes that make a bet most even."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.solver import mean_money
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.strokes import MOST_A_HOLE

Strokes = tuple[int, ...]  # by golfer


def _off_the_lowest(strokes: np.ndarray, holes: int) -> Strokes:
    return tuple(np.minimum(strokes - strokes.min(), MOST_A_HOLE * holes).tolist())


def _near(strokes: Strokes, golfers: int, holes: int) -> Iterator[Strokes]:
    """Yield these strokes, and those that give so many golfers one more or one fewer."""
    yield strokes
    for places in itertools.combinations(range(len(strokes)), golfers):
        for changes in itertools.product((-1, 1), repeat=golfers):
            changed = np.array(strokes)
            changed[list(places)] += changes
            yield _off_the_lowest(changed, holes)


def _descend(strokes: Strokes, unevenness: Callable[[Strokes], float], holes: int) -> Strokes:
    """Change the strokes until no one more or fewer, for one golfer or for two, makes the bet more even."""
    golfers = 1
    while golfers <= 2:
        best = min(_near(strokes, golfers, holes), key=lambda each: (round(unevenness(each), 12), sum(each)))
        golfers = golfers + 1 if best == strokes else 1
        strokes = best
    return strokes


def fair_strokes(contest: Contest, gross: Chances) -> Strokes:
    """Return the strokes that leave the least edge on the first tee: the most that anyone expects to win or lose.

    Someone gets none. The search starts from the gaps between the golfers' mean rounds, so partners get about what
    their own play calls for. It evens out everyone's money first, since the edge alone can stall it.
    """
    holes = len(contest.holes)

    @cache
    def money(strokes: Strokes) -> np.ndarray:
        return mean_money(replace(contest, strokes=strokes, entered=()), gross)

    mean_rounds = dist.mean(gross.holes).sum(axis=2) @ gross.weights
    strokes = _off_the_lowest(np.rint(mean_rounds - mean_rounds.min()).astype(int), holes)
    strokes = _descend(strokes, lambda each: float(np.linalg.norm(money(each))), holes)
    return _descend(strokes, lambda each: float(abs(money(each)).max()), holes)
