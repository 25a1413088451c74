"""Mean scores in the shot-by-shot game, which take far less work than their distributions."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import grouped
from quickplay_sim.games.shots.chain import Chain, chain_of

GOLFERS_AT_ONCE = 1024  # which bounds the memory
MEANS_AT_ONCE = 2048  # states times golfers: more outgrow the cache


class _States:
    """These are some holes under one combination of conditions, ready to be solved by working back from the cup.

    Spots from which the rest of a hole plays alike are one *state*, whichever holes they are on. State 0 is holed.
    No ball comes back to a spot, so each state can be solved after those that it leads to.
    """

    def __init__(self, chains: Iterable[Chain]) -> None:
        self._states: dict[tuple[int, int, tuple[int, ...]], int] = {}  # by column, hole-out and finishes
        self._tees = list(map(self._add, chains))
        columns, hole_outs, finishes = zip((0, 0, (0,) * WORST_READING), *self._states)
        self._finishes = np.array(finishes)
        self._stays_out = 1 - np.array(hole_outs)[:, None] / len(THREE_DICE)
        # A step has the states that share a column and are at most so many strokes from the cup.
        self._steps: list[tuple[int, list[int]]] = []
        is_solved = np.arange(len(columns)) == 0
        while len(ready := np.flatnonzero(is_solved[self._finishes].all(axis=1) & ~is_solved)):
            self._steps += grouped(ready.tolist(), columns.__getitem__).items()
            is_solved[ready] = True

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
        at_once = max(MEANS_AT_ONCE // len(weights), 1)
        for column, states in self._steps:
            for start in range(0, len(states), at_once):
                some = np.array(states[start : start + at_once])
                after = to_go.take(self._finishes[some], axis=0)
                after[:, 0] *= self._stays_out[some]
                to_go[some] = 1 + np.einsum("srg,rg->sg", after, chances[column])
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
