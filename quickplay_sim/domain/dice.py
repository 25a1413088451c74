"""Throws, and the sources that they come from."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Protocol

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import listed

Throw = tuple[int, ...]
FACES = range(1, 7)
ROLLS = tuple(10 * tens + units for tens in FACES for units in FACES)
THREE_DICE = tuple(itertools.product(FACES, repeat=3))


class Dice(Protocol):
    def throw(self, count: int, purpose: str) -> Throw: ...


def throw_text(throw: Sequence[int]) -> str:
    return "-".join(map(str, throw))


def parse_throw(throw: str | Sequence[int]) -> Throw:
    """A throw from `5-3-6`, `536` or (5, 3, 6)."""
    faces = [str(face) for face in throw if str(face) not in "-–—, "]
    if not faces or any(face not in ("1", "2", "3", "4", "5", "6") for face in faces):
        raise InputError(f"{throw!r} is not a throw: give each die as 1 to 6, such as 5-3-6")
    return tuple(map(int, faces))


class ThrownDice:
    """Dice that the user threw, taken in order."""

    def __init__(self, throws: str | Iterable[str | Sequence[int]]) -> None:
        self._throws = [parse_throw(throw) for throw in ([throws] if isinstance(throws, str) else throws)]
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
