"""An owner's shot-by-shot game, as a course's `shots` table has it."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.text import grouped, quoted, span_text

TEE = "tee"
HOLED = "holed"
MARKS = ("p", "t", "r", "m", "s", "d")  # that an I reading may end in
THROWS = 6**3  # of three dice, which must be enough to settle any chance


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
    number: int | None = field(default=None, compare=False, repr=False, kw_only=True)  # in the table that was read


def readings_text(low: int, high: int) -> str:
    """Return a row's readings as they are typed, where either end may be open."""
    if high == limits.READING and low < high:
        return f"{low}+" if low else "any"
    return f"up to {high}" if low == 0 < high else span_text(low, high)


@dataclass(frozen=True)
class ShotsOrigin:
    """An origin is the table that a hole's rows were taken from, and what they were found sound for."""

    table: tuple[ShotRow, ...]
    hole: int
    conditions: ConditionsTable


@dataclass(frozen=True)
class HoleShots:
    """These are the rows of every spot that a ball can reach on one hole: its own, and then the shared ones."""

    rows: tuple[ShotRow, ...]
    letters: tuple[str, ...]  # in the order of the conditions table, where the later wins
    origin: ShotsOrigin | None = field(default=None, compare=False, repr=False)

    @cached_property
    def spots(self) -> dict[str, list[ShotRow]]:
        return grouped(self.rows, lambda row: row.spot)

    @cached_property
    def _hash(self) -> int:
        return hash((self.rows, self.letters))

    def __hash__(self) -> int:
        return self._hash


def spot_text(hole: int | None, spot: str) -> str:
    """Name a spot in the cause of a fault."""
    return f"the shared spot {quoted(spot)}" if hole is None else f"spot {quoted(spot)} of hole {hole}"
