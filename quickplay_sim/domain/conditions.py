"""Course condition, wind and rough: a course's table, a user's choice, and what a round is played under."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import FACES, Dice
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import fold, listed, quoted, spans


class Kind(Choice):
    GROUND = "Course Condition"
    WIND = "Wind"
    ROUGH = "Rough"


KINDS = tuple(Kind)
KEYS = ("course_condition", "wind", "rough")  # the kinds as arguments, and as a result's columns
CONDITION_COLUMNS = ("course condition", "wind", "rough")  # as a file's columns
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
    """A choice of conditions, by the names in the course's conditions table.

    Parameters
    ----------
    course_condition, wind : str, optional
        Each is rolled once a round unless it is chosen.
    rough : str, optional
        It has no effect unless it is chosen.
    off : bool
        No letter is in effect. `NO_CONDITIONS` is ``Conditions(off=True)``.

    Examples
    --------
    >>> windy = qp.Conditions(wind="Strong")
    >>> qp.score("example", "example", conditions=windy).about["conditions"]
    'course condition rolled, wind Strong'
    """

    course_condition: str | None = None
    wind: str | None = None
    rough: str | None = None
    off: bool = False  # no letter is in effect

    def __post_init__(self) -> None:
        for key, name in zip(KEYS, self.names):
            if name is not None:
                object.__setattr__(self, key, given.text(key, name))
        object.__setattr__(self, "off", given.truth("off", self.off))
        if self.off and self.chosen:
            raise InputError("a condition was chosen together with no conditions: give one or the other")

    @property
    def names(self) -> tuple[str | None, ...]:
        return self.course_condition, self.wind, self.rough

    @property
    def chosen(self) -> bool:
        return any(name is not None for name in self.names)


AS_ROLLED = Conditions()
NO_CONDITIONS = Conditions(off=True)


@dataclass(frozen=True)
class Condition:
    """One row of a conditions table."""

    kind: Kind
    name: str
    letter: str = ""
    faces: tuple[int, ...] = ()  # the rolls of one die that bring it

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", given.choice("a type of condition", self.kind, Kind))
        if self.letter:
            parse_letter(given.text("a modifier", self.letter))
        for face in self.faces:
            given.whole(f"each roll for {self.name}", face, FACES[0], FACES[-1])

    def name_faults(self, earlier: Sequence["Condition"]) -> Iterator[str]:
        """Yield the reasons why its name cannot follow these rows of a table."""
        others = [other for other in earlier if other.kind == self.kind]
        if len(others) >= limits.CONDITIONS_OF_A_KIND:
            yield f"puts {self.kind} over the limit of {limits.CONDITIONS_OF_A_KIND} conditions"
        for other in others:
            if condition_key(other.name) == condition_key(self.name):
                yield f"repeats the condition {other.name}"

    def roll_faults(self, earlier: Sequence["Condition"]) -> Iterator[str]:
        """Yield the reasons why its faces cannot follow these rows of a table."""
        if self.kind == Kind.ROUGH and self.faces:
            yield "has no use: rough is chosen, never rolled, so write N/A"
        for other in earlier:
            if other.kind == self.kind and (shared := set(self.faces) & set(other.faces)):
                yield f"overlaps {other.name} on {listed(spans(shared))}"


def parse_letter(text: str) -> str:
    if not re.fullmatch("[A-Za-z]", text):
        raise InputError(f"{quoted(text)} is not a modifier: use one letter, or None")
    return text


def unrolled(rows: Sequence[Condition]) -> Iterator[str]:
    """Yield a cause for each kind that is rolled, but not on every face."""
    for kind in KINDS:
        rolled = {face for row in rows if row.kind == kind for face in row.faces}
        if rolled and (missing := set(FACES) - rolled):
            yield f"{kind} has a gap: no condition for a roll of {listed(spans(missing))}"


NORMAL_ROUGH = Condition(Kind.ROUGH, "Normal")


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

    def __post_init__(self) -> None:
        causes = list(unrolled(self.rows))
        for place, row in enumerate(self.rows):
            earlier = self.rows[:place]
            causes += [f"{quoted(row.name)} {cause}" for cause in row.name_faults(earlier)]
            causes += [f"the roll for {row.name} {cause}" for cause in row.roll_faults(earlier)]
        if causes:
            raise InputError(*causes)

    @property
    def letters(self) -> list[str]:
        return list(dict.fromkeys(row.letter for row in self.rows if row.letter))

    def choices(self, kind: Kind) -> list[Condition]:
        rows = [row for row in self.rows if row.kind == kind]
        if kind == Kind.ROUGH and all(condition_key(row.name) != "normal" for row in rows):
            rows.insert(0, NORMAL_ROUGH)
        return rows

    def find(self, kind: Kind, name: str) -> Condition:
        choices = self.choices(kind)
        for row in choices:
            if condition_key(row.name) == condition_key(name):
                return row
        offer = f"choose from {listed(row.name for row in choices)}" if choices else "the course lists none"
        raise InputError(f"unknown {kind.lower()} {quoted(name)}: {offer}")

    def _options(self, choice: Conditions) -> list[dict[Condition | None, float]]:
        """Return, for each kind, the conditions that can come up and their chances."""
        options: list[dict[Condition | None, float]] = []
        for kind, name in zip(KINDS, choice.names):
            rolled = [] if choice.off else [row for row in self.choices(kind) if row.faces]
            if name is not None:
                options.append({self.find(kind, name): 1.0})
            else:
                options.append({row: len(row.faces) / 6 for row in rolled} or {None: 1.0})
        return options

    def chances(self, choice: Conditions, *, every: bool = False) -> dict[Combination, float]:
        """Return the chance of each combination. `every` adds, at chance 0, those that must be chosen."""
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
        """Name a choice on this course. An unknown condition is refused."""
        words = []
        for kind, name, option in zip(KINDS, choice.names, self._options(choice)):
            if first := next(iter(option)):
                words.append(f"{kind.lower()} {'rolled' if name is None else first.name}")
        return ", ".join(words) or "no conditions"


def letters_in_effect(combinations: Sequence[Combination], letters: Sequence[str]) -> np.ndarray:
    """Return 1 where a letter is in effect and 0 elsewhere, by combination and letter."""
    return np.array([[letter in each.letters for letter in letters] for each in combinations], float)


def distinct(combinations: Sequence[Combination]) -> tuple[list[Combination], np.ndarray]:
    """Return one of each group of combinations that play alike, and each combination's place among those."""
    kept = {each.lettered: each for each in combinations}
    places = {key: place for place, key in enumerate(kept)}
    return list(kept.values()), np.array([places[each.lettered] for each in combinations])
