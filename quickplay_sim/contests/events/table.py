"""What an event keeps of play at the table: how each golfer plays, their dice, and the other steps that were taken."""

from typing import NamedTuple

from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import Throw


class Way(Choice):
    """How a table golfer plays."""

    QUICK_PLAY = "quickplay"
    SHOTS = "shots"
    SCORE = "score"


class HoleThrows(NamedTuple):
    """A table golfer's throws on one hole, so far. There are none if only the hole's score was given."""

    golfer: str
    round: int | None  # None for the playoff
    place: int  # on the scorecard, from 0
    throws: tuple[Throw, ...] = ()
    rolled: tuple[int, ...] = ()  # the places of the throws that were rolled for the user

    @property
    def where(self) -> tuple[str, int | None, int]:
        return self.golfer, self.round, self.place


class StepKind(Choice):
    CONDITIONS = "conditions"
    THROW = "throw"
    SCORE = "score"
    CORRECTION = "correction"
    WITHDRAWAL = "withdrawal"
    ROUND = "round"  # in which no one is awaited


class Step(NamedTuple):
    """One thing done at the table, with all that it takes to undo it and to do it again."""

    kind: StepKind
    golfer: str = ""
    round: int | None = None
    place: int = 0
    dice: Throw = ()  # For conditions there is a face for each kind, which is 0 if that kind was not thrown.
    rolled: bool = False
    strokes: int = 0
    was: int = 0  # the strokes before a correction
    after: int = 0  # how many throws and scores came before it

    @property
    def where(self) -> tuple[str, int | None, int]:
        return self.golfer, self.round, self.place
