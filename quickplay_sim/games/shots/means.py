"""Mean scores in the shot-by-shot game, which take far less work than their distributions."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.chain import Chain, chain_of

GOLFERS_AT_ONCE = 1024  # which bounds the memory


class _States:
    """These are some holes under one combination of conditions, ready to be solved by working back from the cup.

    Spots from which the rest of a hole plays alike are one *state*, whichever holes they are on. State 0 is holed.
    No ball comes back to a spot, so a state leads only to those before it.
    """

    def __init__(self, chains: Iterable[Chain]) -> None:
        self._states: dict[tuple[int, int, tuple[int, ...]], int] = {}  # by column, hole-out and finishes
        self._tees = list(map(self._add, chains))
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

    def means(self, weights: np.ndarray) -> np.ndarray:
        chances = np.ascontiguousarray(weights.transpose(1, 2, 0))
        to_go = np.zeros((len(self._states) + 1, len(weights)))
        for state, (column, hole_out, _) in enumerate(self._states, 1):
            after = to_go.take(self._finishes[state - 1], axis=0)
            if hole_out:
                after[0] *= 1 - hole_out / len(THREE_DICE)
            to_go[state] = 1 + np.einsum("rg,rg->g", after, chances[column])
        return to_go[self._tees].T


class MeanScores:
    """This finds any golfers' mean scores on some holes. Conditions that play alike share their preparation."""

    def __init__(self, holes: Sequence[Hole], charts: Charts) -> None:
        self.holes = holes
        self.charts = charts
        self._prepared: dict[Hashable, _States] = {}

    def of(self, weights: np.ndarray, conditions: Combination) -> np.ndarray:
        """Return the means by golfer and hole. `weights` are by golfer, column and reading less 1."""
        effects = tuple(map(self.charts.effect, conditions.lettered))
        if effects not in self._prepared:
            self._prepared[effects] = _States(chain_of(hole, conditions, self.charts) for hole in self.holes)
        batches = [weights[start : start + GOLFERS_AT_ONCE] for start in range(0, len(weights), GOLFERS_AT_ONCE)]
        return np.concatenate(list(map(self._prepared[effects].means, batches)))
