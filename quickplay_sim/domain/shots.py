"""An owner's shot-by-shot game, as a course's `shots` table has it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

TEE = "tee"
HOLED = "holed"
MARKS = ("p", "t", "r", "m", "s", "d")  # that an I reading may end in


@dataclass(frozen=True)
class ShotRow:
    """A row says where a stroke from a spot finishes, on some readings."""

    hole: int | None  # None for every hole that has no rows of its own for the spot
    spot: str
    column: int  # of the golfer's card
    low: int
    high: int
    to: str
    penalty: int = 0
    chance: Fraction = Fraction(1)
    letter: str = ""
    mark: str = ""


@dataclass(frozen=True)
class HoleShots:
    """These are all the rows that one hole plays by, its own and the shared ones."""

    rows: tuple[ShotRow, ...]
    letters: tuple[str, ...]  # in the order of the conditions table, where the later wins

    @cached_property
    def _hash(self) -> int:
        return hash((self.rows, self.letters))

    def __hash__(self) -> int:
        return self._hash
