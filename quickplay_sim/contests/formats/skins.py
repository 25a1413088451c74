"""Skins: the one lowest score on a hole takes a stake from each other side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.formats.holes_won import HALVED, HolesWon
from quickplay_sim.domain.text import counted


class SkinsState(NamedTuple):
    sides: int
    at_stake: int = 1  # skins, on the next hole


@dataclass(frozen=True)
class Skins(HolesWon[SkinsState]):
    """A halved hole's skins may be carried to the next. Any that are left after the last hole are void."""

    carries: bool = True

    def start(self, sides: int, holes: int) -> SkinsState:
        return SkinsState(sides)

    def after(self, state: SkinsState, result: int) -> SkinsState:
        return SkinsState(state.sides, state.at_stake + 1 if self.carries and result == HALVED else 1)

    def skins_won(self, state: SkinsState, result: int) -> list[int]:
        return [state.at_stake if side == result else 0 for side in range(1, state.sides + 1)]

    def paid_on_hole(self, state: SkinsState, result: int) -> tuple[int, ...]:
        won = self.skins_won(state, result)
        return tuple(state.sides * own - sum(won) for own in won)

    def commentary(self, state: SkinsState, result: int, names: Sequence[str]) -> str:
        if result != HALVED:
            return f"{counted(state.at_stake, 'skin')} to {names[result - 1]}"
        return f"halved, {state.at_stake} carried" if self.carries else "halved"

    def mean_money(self, results: Sequence[np.ndarray]) -> np.ndarray:
        """Add up the holes' values. What is at stake on a hole does not depend on who wins it."""
        at_stake = np.ones((len(results[0]), 1))
        won = np.zeros_like(results[0][:, 1:])
        for hole in results:
            won += at_stake * hole[:, 1:]
            if self.carries:
                at_stake = 1 + at_stake * hole[:, [HALVED]]
        return won.shape[1] * won - won.sum(axis=1, keepdims=True)
