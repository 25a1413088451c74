"""What the two golf games share, so that nothing above them asks which it has."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import InPlay, played_out
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.sampling.dice import ManyDice
from quickplay_sim.sampling.rounds import Engines


class Prompt(NamedTuple):
    """What to tell someone at the table about their next throw."""

    what: str
    why: str


class LookUp(NamedTuple):
    """The way from two dice, through a golfer's card, to a reading."""

    roll: int
    column: str
    reading: int


@dataclass(frozen=True)
class Story:
    """What the throws on a hole have done, in a form that serves for any game."""

    row: dict[str, Any]  # the hole, as a row of a table
    look_up: LookUp  # the latest
    steps: list[str] = field(default_factory=list)  # what followed it, in words
    strokes: list[dict[str, Any]] = field(default_factory=list)  # a row each, if the game has them
    on_hole_card: bool = False  # whether the reading was looked up on the hole's card


def change_text(strokes: int) -> str:
    return f"{strokes:+d}" if strokes else "no change"


class HoleInPlay(InPlay, Protocol):
    @property
    def score(self) -> int:
        """The hole's score, once no throw is wanted."""

    def prompt(self) -> Prompt:
        """Describe the throw that is wanted."""

    def story(self) -> Story:
        """Describe the throws so far, of which there must be at least one."""


class Game(Protocol):
    """A golf game three ways: played, solved and simulated. It must be hashable, as a study keeps its solutions."""

    @property
    def name(self) -> GameName: ...

    @property
    def manner(self) -> str:
        """The words that finish "the golfer is played ..."."""

    @property
    def charts(self) -> Charts | None:
        """What it needs besides the cards, which a saved event keeps a copy of."""

    @property
    def uses_hole_cards(self) -> bool:
        """Whether hole cards, and so QP ratings, play any part."""

    def can_play(self, course: Course, golfers: Golfers) -> bool: ...

    def require_playable(self, course: Course, golfers: Golfers) -> tuple[Notice, ...]:
        """Refuse cards that it cannot play, and return what to know about those that it can."""

    def tee_off(self, golfer: GolferCard, hole: Hole, conditions: Combination) -> HoleInPlay: ...

    def scores(self, golfers: Golfers, holes: Sequence[Hole], conditions: Combination, dice: ManyDice) -> np.ndarray:
        """Return the strokes by golfer and hole of those named in `dice`, exactly as `scores_by_throws` would."""

    def what_counts(self, hole: Hole) -> Hashable:
        """Return the parts of a hole that decide its scores. Holes that agree in them share a solution."""

    def solve_holes(
        self, holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]
    ) -> SolvedHoles: ...

    def negligible(self, holes: int) -> float:
        """Return the chance at or below which a round of so many holes may be left out of its distribution."""

    def rating_effects(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
        """Return what another QP rating would add to the mean round, by golfer, combination and rating from 0."""

    def moments_by_rating(
        self, course: Course, golfers: Golfers, combinations: Sequence[Combination], ratings: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean and the variance of a round, by golfer, combination and each of these QP ratings."""

    def engines(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
        """Return the engines that play its rounds in bulk."""


def scores_by_throws(
    game: Game, golfers: Golfers, holes: Sequence[Hole], conditions: Combination, dice: ManyDice
) -> np.ndarray:
    """Play each golfer throw by throw with their own dice, and return the strokes by golfer and hole."""
    strokes = [
        [played_out(game.tee_off(golfers[name], hole, conditions), own).score for hole in holes]
        for name, own in zip(dice.names, map(dice.alone, dice.names))
    ]
    return np.array(strokes)
