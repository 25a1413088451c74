"""Mean scores in the shot-by-shot game, which take far less work than their distributions."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.chain import Chain, chain_of

GOLFERS_AT_ONCE = 512  # more are slower, as their means outgrow the cache


class MeanScores:
    """These are some holes, ready to be solved for any golfers by working back from the cup.

    Spots from which the rest of a hole plays alike are one *state*, whichever holes they are on. State 0 is holed.
    No ball comes back to a spot, so a state leads only to those before it.
    """

    def __init__(self, holes: Sequence[Hole], conditions: Combination, charts: Charts) -> None:
        self._states: dict[tuple[int, int, tuple[int, ...]], int] = {}  # by column, hole-out and finishes
        self._tees = [self._add(chain_of(hole, conditions, charts)) for hole in holes]
        self._finishes = np.array([finishes for _, _, finishes in self._states])

    def _add(self, chain: Chain) -> int:
        """Number the states that a hole can reach, and return its tee's."""

        @cache
        def state_of(spot: int) -> int:
            if not spot:
                return 0
            finishes = tuple(map(state_of, chain.finishes[spot].tolist()))
            state = chain.columns.item(spot), chain.hole_outs.item(spot), finishes
            return self._states.setdefault(state, len(self._states) + 1)

        return state_of(chain.tee)

    def _of_some(self, weights: np.ndarray) -> np.ndarray:
        chances = np.ascontiguousarray(weights.transpose(1, 2, 0))
        to_go = np.zeros((len(self._states) + 1, len(weights)))
        for state, (column, hole_out, _) in enumerate(self._states, 1):
            after = to_go.take(self._finishes[state - 1], axis=0)
            if hole_out:
                after[0] *= 1 - hole_out / len(THREE_DICE)
            to_go[state] = 1 + np.einsum("rg,rg->g", after, chances[column])
        return to_go[self._tees].T

    def of(self, weights: np.ndarray) -> np.ndarray:
        """Return the means by golfer and hole. `weights` are by golfer, column and reading less 1."""
        starts = range(0, len(weights), GOLFERS_AT_ONCE)
        return np.concatenate([self._of_some(weights[start : start + GOLFERS_AT_ONCE]) for start in starts])
