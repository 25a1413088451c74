"""Course condition, wind and rough: a course's table, a user's choice, and what a round is played under."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from quickplay_sim.domain.dice import Dice
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import fold, listed, quoted

GROUND, WIND, ROUGH = KINDS = ("Course Condition", "Wind", "Rough")
KEYS = ("course_condition", "wind", "rough")
_SAME = {
    "firm": "hard",
    "hard(firm)": "hard",
    "hard/firm": "hard",
    "calm": "calm/light",
    "light": "calm/light",
    "calmlight": "calm/light",
}


def condition_key(name: str) -> str:
    return _SAME.get(fold(name), fold(name))


@dataclass(frozen=True)
class Conditions:
    """A choice of conditions by name. Course condition and wind are rolled unless chosen."""

    course_condition: str | None = None
    wind: str | None = None
    rough: str | None = None
    off: bool = False  # no letter is in effect

    def __post_init__(self) -> None:
        if self.off and self.chosen:
            raise InputError("a condition was chosen together with no conditions: give one or the other")

    @property
    def names(self) -> tuple[str | None, ...]:
        return astuple(self)[:3]

    @property
    def chosen(self) -> bool:
        return any(name is not None for name in self.names)


AS_ROLLED = Conditions()
NO_CONDITIONS = Conditions(off=True)


@dataclass(frozen=True)
class Condition:
    """One row of a conditions table."""

    kind: str
    name: str
    letter: str = ""
    faces: tuple[int, ...] = ()  # the rolls of one die that bring it


NORMAL_ROUGH = Condition(ROUGH, "Normal")


@dataclass(frozen=True)
class Combination:
    """The conditions of one round: a course condition, a wind and a rough, each None if not in use."""

    parts: tuple[Condition | None, ...] = (None, None, None)

    def __str__(self) -> str:
        return ", ".join(f"{part.kind.lower()} {part.name}" for part in self.parts if part) or "no conditions"

    @property
    def names(self) -> dict[str, str | None]:
        return {key: part.name if part else None for key, part in zip(KEYS, self.parts)}

    @cached_property
    def lettered(self) -> tuple[Condition, ...]:
        """The conditions that have any effect."""
        return tuple(part for part in self.parts if part and part.letter)

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset(part.letter for part in self.lettered)


@dataclass(frozen=True)
class ConditionsTable:
    rows: tuple[Condition, ...] = ()

    @property
    def letters(self) -> list[str]:
        return list(dict.fromkeys(row.letter for row in self.rows if row.letter))

    def choices(self, kind: str) -> list[Condition]:
        rows = [row for row in self.rows if row.kind == kind]
        if kind == ROUGH and all(condition_key(row.name) != "normal" for row in rows):
            rows.insert(0, NORMAL_ROUGH)
        return rows

    def find(self, kind: str, name: str) -> Condition:
        choices = self.choices(kind)
        for row in choices:
            if condition_key(row.name) == condition_key(name):
                return row
        offer = f"choose from {listed(row.name for row in choices)}" if choices else "the course lists none"
        raise InputError(f"unknown {kind.lower()} {quoted(name)}: {offer}")

    def _options(self, choice: Conditions) -> list[dict[Condition | None, float]]:
        """For each kind, the conditions that can come up and their chances."""
        options: list[dict[Condition | None, float]] = []
        for kind, name in zip(KINDS, choice.names):
            rolled = [] if choice.off else [row for row in self.choices(kind) if row.faces]
            if name is not None:
                options.append({self.find(kind, name): 1.0})
            else:
                options.append({row: len(row.faces) / 6 for row in rolled} or {None: 1.0})
        return options

    def chances(self, choice: Conditions, *, every: bool = False) -> dict[Combination, float]:
        """The combinations that can come up. `every` adds, at chance 0, those that must be chosen."""
        options = self._options(choice)
        for kind, name, option in zip(KINDS, choice.names, options):
            if every and name is None and not choice.off:
                for row in self.choices(kind):
                    if not row.letter and None in option:  # it plays as no choice does
                        option[row] = option.pop(None)
                    option.setdefault(row, 0.0)
        return {
            Combination(parts): math.prod(option[part] for option, part in zip(options, parts))
            for parts in itertools.product(*options)
        }

    def roll(self, choice: Conditions, dice: Dice | None) -> Combination:
        """Settle one round's conditions. With no dice, only those chosen are in effect."""
        parts: list[Condition | None] = []
        for kind, name, option in zip(KINDS, choice.names, self._options(choice)):
            if name is not None or None in option:
                parts.append(next(iter(option)))
            elif dice is None:
                parts.append(None)
            else:
                (face,) = dice.throw(1, f"the {kind.lower()}")
                parts.append(next(row for row in option if row and face in row.faces))
        return Combination(tuple(parts))

    def describe(self, choice: Conditions) -> str:
        words = []
        for kind, name, option in zip(KINDS, choice.names, self._options(choice)):
            if first := next(iter(option)):
                words.append(f"{kind.lower()} {'rolled' if name is None else first.name}")
        return ", ".join(words) or "no conditions"


def distinct(combinations: Sequence[Combination]) -> tuple[list[Combination], np.ndarray]:
    """One of each group of combinations that play alike, and each combination's place among those."""
    kept = {each.lettered: each for each in combinations}
    places = {key: place for place, key in enumerate(kept)}
    return list(kept.values()), np.array([places[each.lettered] for each in combinations])
