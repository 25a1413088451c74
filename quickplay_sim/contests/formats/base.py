"""What a format must give. `contests/engine.py` plays, solves and simulates any format."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

import numpy as np

from quickplay_sim.domain.holes import Hole

State = TypeVar("State", bound=Hashable)
Places = tuple[int, ...]  # some golfers, by their places in the field


class Format(ABC, Generic[State]):
    """A way to score a contest: a state at the start, the next state after each hole, and what each golfer is paid.

    A state is any hashable value. The solver follows every state that can come up, so it should hold no more than the
    rest of the contest depends on.
    """

    @abstractmethod
    def start(self, golfers: int, holes: int) -> State:
        """Return the state on the first tee."""

    @abstractmethod
    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        """Reduce each row of scores, which has a column a golfer, to what counts: a whole number or a row of them."""

    @abstractmethod
    def after(self, state: State, result: Any) -> State:
        """Return the state after a hole with one of those results."""

    @abstractmethod
    def payments(self, state: State) -> tuple[float, ...]:
        """Return a payment for each golfer, in order, if the contest ends in this state."""

    def is_decided(self, state: State) -> bool:
        """Say whether the contest ends after the hole that led to this state, though holes are left."""
        return False

    def in_playoff(self, state: State) -> Places:
        """Return the golfers who go to sudden death, if the contest ends in this state, early or not."""
        return ()

    def after_playoff(self, state: State, winners: Places) -> State:
        """Return the state after sudden death. It has several winners only if it could not part them."""
        return state

    def solve_directly(self, holes: np.ndarray) -> dict[State, np.ndarray] | None:
        """Return each ending's chance by combination, if there is a quicker way than hole by hole.

        `holes` has chances by golfer, combination, hole and strokes. One ending may stand for all that pay the same.
        """
        return None


def shared_among(winners: Places, golfers: int) -> tuple[float, ...]:
    """Return each golfer's share of a prize of 1."""
    return tuple(1 / len(winners) if place in winners else 0.0 for place in range(golfers))
