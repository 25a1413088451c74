"""What a format must give. Any format can then be played, settled, solved and simulated."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from quickplay_sim.contests.chances import Chances, Places
from quickplay_sim.domain.holes import Hole

State = TypeVar("State", bound=Hashable)
Stakes = tuple[int | Fraction, ...]  # what each side wins, which adds to zero; empty if nothing changes hands


class Format(ABC, Generic[State]):
    """A way to score a contest: a state at the start, the next state after each hole, and what each side is paid.

    A side is one golfer, or partners. A format sees only the sides' net scores, so it needs no more for handicaps
    or a four-ball. A state is any hashable value. The solver follows every state that can come up, so one should hold
    no more than the rest of the contest depends on.
    """

    @abstractmethod
    def start(self, sides: int, holes: int) -> State:
        """Return the state on the first tee."""

    @abstractmethod
    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        """Reduce scores, which are by side and contest, to what counts in each contest: a small number, from 0."""

    @abstractmethod
    def after(self, state: State, result: Any) -> State:
        """Return the state after a hole with one of those results."""

    def paid_on_hole(self, state: State, result: Any) -> tuple[int, ...]:
        """Return the whole stakes that the hole settles. Money that is paid here need not be kept in the state."""
        return ()

    def paid_at_end(self, state: State) -> Stakes:
        """Return the stakes that are settled if the contest ends in this state."""
        return ()

    def commentary(self, state: State, result: Any, names: Sequence[str]) -> str:
        """Say how the contest stands after the hole."""
        return ""

    def is_decided(self, state: State) -> bool:
        """Say whether the contest ends in this state, though holes are left."""
        return False

    def in_playoff(self, state: State) -> Places:
        """Return the sides that go to sudden death, if the contest ends in this state."""
        return ()

    def after_playoff(self, state: State, winners: Places) -> State:
        """Return the state after sudden death. It has several winners only if it could not part them."""
        return state

    def result_chances(self, chances: Chances, holes: Sequence[Hole]) -> Sequence[np.ndarray]:
        """Return each hole's chances, by combination and result. This tries every set of scores that can be made."""
        found = []
        for hole, of_hole in zip(holes, np.moveaxis(chances.holes, 2, 0)):
            possible = [np.flatnonzero(of_side.any(axis=0)) for of_side in of_hole]
            scores = np.reshape(np.meshgrid(*possible), (len(possible), -1))
            of_sets = np.prod([of_side[:, own] for of_side, own in zip(of_hole, scores)], axis=0)
            results = self.hole_results(chances.lowest + scores, hole)
            found.append(np.array([np.bincount(results, row) for row in of_sets]))
        return found

    def mean_money(self, results: Sequence[np.ndarray]) -> np.ndarray | None:
        """Return the expected stakes by combination and side, if `result_chances` gives them in some quick way."""
        return None


def pot_to(winners: Places, sides: int) -> Stakes:
    """Return what each side wins if all put a stake in, and these share the pot."""
    return tuple(Fraction(sides, len(winners)) - 1 if place in winners else -1 for place in range(sides))
