"""Golfer cards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import InputError, require_whole
from quickplay_sim.domain.markup import html_table
from quickplay_sim.domain.text import counted, fold, nearest, quoted

COLUMNS = ("W", "I", "P")
WOODS, IRONS, PUTTS = range(3)

# The scale of the cards that this project builds: reading 1 is best.
WORST_READING = 36
TOP_RATING = 20


@dataclass(frozen=True)
class GolferCard:
    name: str
    qp: int
    columns: tuple[tuple[int, ...], ...] = field(repr=False)  # W, I and P, each for rolls 11 to 66
    letters: tuple[str, ...] = field(default=("",) * 36, repr=False)  # after the I readings; never played
    marked: bool = False  # built on this project's scale

    def reading(self, roll: int, column: int) -> int:
        return self.columns[column][ROLLS.index(roll)]

    def lines(self) -> list[tuple[int, int, str, int]]:
        """The card as printed: a roll and its W, I and P."""
        return [(roll, w, f"{i}{letter}", p) for roll, w, i, p, letter in zip(ROLLS, *self.columns, self.letters)]

    def _repr_html_(self) -> str:
        lines = self.lines()
        rows = (first + second + third for first, second, third in zip(lines, lines[12:], lines[24:]))
        return html_table(f"{self.name}, QP {self.qp}", ("Roll", *COLUMNS) * 3, rows)


@dataclass(frozen=True)
class Golfers:
    """A set of golfer cards. Index it by name."""

    name: str = field(compare=False)
    cards: tuple[GolferCard, ...] = field(repr=False)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[GolferCard]:
        return iter(self.cards)

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._places

    def __getitem__(self, name: str) -> GolferCard:
        return self.cards[self.index(name)]

    def _repr_html_(self) -> str:
        means = self.readings.mean(axis=2).round(1)
        rows = [(card.name, card.qp, *mean) for card, mean in zip(self.cards[:20], means)]
        title = f"{self.name}: {counted(len(self), 'golfer')}" + ", the first 20" * (len(self) > 20)
        return html_table(title, ("Golfer", "QP", *(f"Mean {column}" for column in COLUMNS)), rows)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {fold(card.name): place for place, card in enumerate(self.cards)}

    @property
    def names(self) -> list[str]:
        return [card.name for card in self.cards]

    @cached_property
    def readings(self) -> np.ndarray:
        """Readings by golfer, column and roll."""
        readings = np.array([card.columns for card in self.cards])
        readings.flags.writeable = False
        return readings

    @property
    def ratings(self) -> np.ndarray:
        return np.array([card.qp for card in self.cards])

    @property
    def marked(self) -> bool:
        return all(card.marked for card in self.cards)

    def index(self, name: str) -> int:
        if name not in self:
            raise InputError(f"{self.name} has no golfer {quoted(name)}. {nearest(name, self.names)}")
        return self._places[fold(name)]

    def select(self, names: str | Iterable[str] | None) -> "Golfers":
        """The golfers named, in that order. With no name, the whole set."""
        names = [names] if isinstance(names, str) else [] if names is None else names
        chosen = dict.fromkeys(self.index(name) for name in names)
        return Golfers(self.name, tuple(self.cards[place] for place in chosen)) if chosen else self

    def rated(self, ratings: Sequence[int] | np.ndarray) -> "Golfers":
        """The same cards with other QP ratings, one a golfer."""
        if len(ratings) != len(self):
            raise InputError(f"{len(ratings)} ratings were given for {len(self)} golfers")
        for rating in ratings:
            require_whole("a QP rating", rating, 0, limits.RATING)
        return Golfers(self.name, tuple(replace(card, qp=int(qp)) for card, qp in zip(self, ratings)))


def reading_chances(readings: np.ndarray, highest: int) -> np.ndarray:
    """From readings by golfer, column and roll: the chance of each reading from 0 to `highest`."""
    columns = readings.reshape(-1, len(ROLLS))
    places = columns + (highest + 1) * np.arange(len(columns))[:, None]
    counts = np.bincount(places.ravel(), minlength=len(columns) * (highest + 1))
    return counts.reshape(*readings.shape[:-1], -1) / len(ROLLS)
