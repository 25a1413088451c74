"""Throws, the sources that they come from, and play that takes one throw at a time."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from quickplay_sim.domain import given
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import listed

Throw = tuple[int, ...]
ThrowsLike = str | Iterable[str | int | Sequence[int]]
FACES = range(1, 7)
_FACES = frozenset(FACES)
ROLLS = tuple(10 * tens + units for tens in FACES for units in FACES)
THREE_DICE = tuple(itertools.product(FACES, repeat=3))


class Dice(Protocol):
    def throw(self, count: int, purpose: str) -> Throw: ...


class Wanted(NamedTuple):
    """The throw that play is waiting for."""

    dice: int
    purpose: str  # for an error to name


class InPlay(Protocol):
    """A hole, a round or a deal. It never changes, so an undo is the value before."""

    @property
    def wanted(self) -> Wanted | None:
        """The throw that comes next, or None once play is over."""

    def after(self, throw: Throw) -> Self: ...


Play = TypeVar("Play", bound=InPlay)


def played_out(play: Play, dice: Dice) -> Play:
    while wanted := play.wanted:
        play = play.after(dice.throw(wanted.dice, wanted.purpose))
    return play


def require_throw(wanted: Wanted | None, throw: Throw) -> None:
    if wanted is None:
        raise InputError(f"play is over, so {throw_text(throw)} has no use")
    if len(throw) != wanted.dice or not _FACES.issuperset(throw):
        raise InputError(f"{wanted.purpose} needs {wanted.dice} dice, each from 1 to 6, not {throw_text(throw)}")


def throw_text(throw: Sequence[int]) -> str:
    return "-".join(map(str, throw))


def parse_throw(throw: Any) -> Throw:
    """Read a throw from `5-3-6`, `536` or (5, 3, 6)."""
    if given.is_many(throw):
        faces = [str(given.as_whole(face) or face) for face in throw]
    else:
        faces = [face for face in str(given.as_whole(throw) or throw) if face not in "-–—, "]
    if not faces or any(face not in ("1", "2", "3", "4", "5", "6") for face in faces):
        raise InputError(f"{throw!r} is not a throw: give each die as 1 to 6, such as 5-3-6")
    return tuple(map(int, faces))


class ThrownDice:
    """Dice that the user threw, taken in order."""

    def __init__(self, throws: ThrowsLike) -> None:
        self._throws = [parse_throw(throw) for throw in given.several(throws)]
        self._used = 0

    @property
    def spent(self) -> bool:
        return self._used == len(self._throws)

    def throw(self, count: int, purpose: str) -> Throw:
        if self.spent:
            raise InputError(f"too few dice: {purpose} needs another throw, of {count} dice")
        throw = self._throws[self._used]
        self._used += 1
        if len(throw) != count:
            raise InputError(f"throw {self._used} is {throw_text(throw)}, but {purpose} needs {count} dice")
        return throw

    def finish(self) -> None:
        if not self.spent:
            raise InputError(f"unused dice: {listed(map(throw_text, self._throws[self._used :]))}")
