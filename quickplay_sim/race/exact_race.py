"""One race solved exactly, once the cut is known.

Leave out the rolls of golfers who missed the cut, and call the rest moves. A move is golfer g's with chance
q_g = p_g / s, where p_g is the chance of g's number and s is the sum of p over the racers. Golfer g needs n_g moves.

If the number of moves is Poisson with any mean r, then each golfer's moves are Poisson with mean r q_g, and
independent of the others'. Write c_g(k) for the chance of k of them, cut off at k < n_g, and * for convolution.
Dividing by the chance of m moves in all takes the Poisson away again:

    undecided(m)       = (c_2 * ... * c_12)(m) / Poisson(m; r)
    g wins on move m+1 = (the others' c, convolved)(m - n_g + 1) c_g(n_g - 1) / Poisson(m; r) * q_g

For fines we need the chance that roll t (from 0) is thrown at all, as a generating function R(z) = sum of that
chance times z^t. Between two moves comes a run of fined rolls, which gives w(z) = 1 / (1 - (1 - s) z). So

    R(z) = w(z) * sum over m of undecided(m) (s z w(z))^m,      and R(1) is the mean number of rolls.
"""

from collections.abc import Collection, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy import special

from quickplay_sim.domain.betting import NUMBERS, WAYS

CHANCES = np.array(WAYS) / 36  # p, by golfer


class Race(NamedTuple):
    """This is one race's solution. Several may be stacked along a first axis."""

    wins: np.ndarray  # by golfer
    moves_if_won: np.ndarray  # by golfer: the race's mean moves, counted only where that golfer wins
    rolls: np.ndarray  # R(z) at each root of unity


def _poisson(mean: float, count: int) -> np.ndarray:
    """Return the chances of 0 to `count` - 1."""
    counts = np.arange(count)
    return np.exp(counts * np.log(mean) - mean - special.gammaln(counts + 1))


def solve_race(cut: Collection[int], needed: Sequence[int], roots: np.ndarray) -> Race:
    """Solve the race. Golfers are places in NUMBERS, and `needed` has the moves that each still needs."""
    racers = [golfer for golfer in range(len(NUMBERS)) if golfer not in cut]
    moving = CHANCES[racers].sum()  # s
    longest = sum(needed[golfer] - 1 for golfer in racers) + 1
    mean = longest / 2  # r: any would do, and this one keeps every term clear of underflow
    clocks = {golfer: _poisson(mean * CHANCES[golfer] / moving, needed[golfer]) for golfer in racers}
    all_moves = _poisson(mean, longest)

    wins, moves_if_won = np.zeros((2, len(NUMBERS)))
    for golfer, clock in clocks.items():
        others = reduce(np.convolve, [each for other, each in clocks.items() if other != golfer])
        made = np.arange(needed[golfer] - 1, longest)  # m
        wins_next = others / all_moves[made] * clock[-1] * CHANCES[golfer] / moving
        wins[golfer] = wins_next.sum()
        moves_if_won[golfer] = wins_next @ (made + 1)

    undecided = reduce(np.convolve, clocks.values()) / all_moves
    waiting = 1 / (1 - (1 - moving) * roots)  # w(z)
    one_move = moving * roots * waiting
    return Race(wins, moves_if_won, waiting * (undecided @ one_move ** np.arange(longest)[:, None]))
