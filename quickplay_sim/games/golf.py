"""What the two golf games share, so that nothing above them asks which it has."""

from collections.abc import Hashable, Sequence
from typing import Protocol

import numpy as np

from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import InPlay
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.sampling.rounds import Engines


class HoleInPlay(InPlay, Protocol):
    @property
    def hole(self) -> Hole: ...

    @property
    def score(self) -> int:
        """Once no throw is wanted."""


class Game(Protocol):
    """A golf game three ways: played, solved and simulated. It must be hashable, as a study keeps its solutions."""

    @property
    def name(self) -> GameName: ...

    @property
    def uses_hole_cards(self) -> bool:
        """If not, QP ratings play no part either."""

    def can_play(self, course: Course, golfers: Golfers) -> bool: ...

    def require_playable(self, course: Course, golfers: Golfers) -> tuple[Notice, ...]:
        """Refuse cards that it cannot play, and return what to know about those that it can."""

    def tee_off(self, golfer: GolferCard, hole: Hole, conditions: Combination) -> HoleInPlay: ...

    def what_counts(self, hole: Hole) -> Hashable:
        """The parts of a hole that decide its scores. Holes that agree in them share a solution."""

    def solve_holes(
        self, holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]
    ) -> SolvedHoles: ...

    def negligible(self, holes: int) -> float:
        """The chance at or below which a round of so many holes may be left out of its distribution."""

    def rating_effects(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
        """What another QP rating would add to the mean round, by golfer, combination and rating from 0 up."""

    def engines(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
        """What plays its rounds in bulk."""
