"""Golfer cards."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.handicaps import BEST_INDEX, WORST_INDEX, index_text
from quickplay_sim.domain.names import Namesakes, name_key
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import fold, nearest, quoted

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("W", "I", "P")
WOODS, IRONS, PUTTS = range(3)

# The scale of the cards that this project builds: reading 1 is best.
WORST_READING = 36  # on a tour golfer's card
WORST_CLUB_READING = 48  # golfers who are weaker than any on tour go on to here
TOP_RATING = 20

Names = str | Iterable[str] | None
_READINGS = frozenset(range(limits.READING + 1))


@dataclass(frozen=True)
class GolferCard:
    name: str
    qp: int
    columns: tuple[tuple[int, ...], ...] = field(repr=False)  # W, I and P, each for rolls 11 to 66
    letters: tuple[str, ...] = field(default=("",) * 36, repr=False)  # after the I readings; never played
    marked: bool = False  # built on this project's scale
    handicap: float | None = None  # an index, which is negative if it is better than scratch

    def __post_init__(self) -> None:
        given.text("a golfer's name", self.name)
        object.__setattr__(self, "qp", given.whole(f"{self.name}'s QP rating", self.qp, 0, limits.RATING))
        if self.handicap is not None:
            index = given.number(f"{self.name}'s handicap", self.handicap)
            if not BEST_INDEX <= index <= WORST_INDEX:
                raise InputError(f"{self.name}'s handicap is {index_text(index)}, and an index runs from +10 to 54")
            object.__setattr__(self, "handicap", index)
        whole = [len(column) == len(ROLLS) and _READINGS.issuperset(column) for column in self.columns]
        if whole != [True] * len(COLUMNS):
            raise InputError(f"{self.name}'s card needs three columns of 36 readings, from 0 to {limits.READING}")

    @cached_property
    def is_club_card(self) -> bool:
        return self.marked and max(map(max, self.columns)) > WORST_READING

    def reading(self, roll: int, column: int) -> int:
        return self.columns[column][ROLLS.index(roll)]

    def lines(self) -> list[tuple[int, int, str, int]]:
        """Return the card as printed: a roll and its W, I and P."""
        return [(roll, w, f"{i}{letter}", p) for roll, w, i, p, letter in zip(ROLLS, *self.columns, self.letters)]

    def _repr_html_(self) -> str:
        from quickplay_sim.views.cards import golfer_html

        return golfer_html(self)


@dataclass(frozen=True)
class Golfers:
    """A set of golfer cards. Get one from `load_golfers`. It never changes: `select` and `rated` give new sets.

    Index it by name, loop over it, or ask whether a name is in it. Names match across case, accents, spaces, full
    stops and hyphens, and as "Last, First".

    Attributes
    ----------
    name : str
    names : list of str
    ratings : ndarray
        The QP ratings, in the order of `names`.
    notices : tuple
        What `load_golfers` did not use of its files. Results made from the set repeat them.

    Examples
    --------
    >>> golfers = qp.load_golfers("example")
    >>> len(golfers), "ludvig aberg" in golfers, golfers["Tiger Woods"].qp
    (10, True, 10)
    """

    name: str = field(compare=False)
    cards: tuple[GolferCard, ...] = field(repr=False)
    notices: tuple[Notice, ...] = field(default=(), compare=False, repr=False)
    mixed_from: tuple[str, ...] = field(default=(), compare=False, repr=False, kw_only=True)  # the sets' names

    def __post_init__(self) -> None:
        given.text("the name of a set of golfers", self.name)
        object.__setattr__(self, "cards", given.instances("each card", self.cards, GolferCard, "a golfer's card"))
        object.__setattr__(self, "notices", given.instances("each notice", self.notices, Notice, "a result's notice"))
        given.whole("the number of golfers", len(self), 1)
        if len(self._places) < len(self):
            twice = next(name for place, name in enumerate(self.names) if self.index(name) != place)
            raise InputError(f"{self.name} has two cards for {twice}")

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[GolferCard]:
        return iter(self.cards)

    def __contains__(self, name: object) -> bool:
        if not isinstance(name, str):
            return False
        return fold(name) in self._places or (name_key(name) in self._places_by_key and not self.namesakes.of(name))

    def __getitem__(self, name: str) -> GolferCard:
        return self.cards[self.index(name)]

    def _repr_html_(self) -> str:
        from quickplay_sim.views.cards import golfers_html

        return golfers_html(self)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {fold(card.name): place for place, card in enumerate(self.cards)}

    @cached_property
    def _places_by_key(self) -> dict[str, int]:
        return {name_key(card.name): place for place, card in enumerate(self.cards)}

    @cached_property
    def namesakes(self) -> Namesakes:
        return Namesakes(self.names)

    @property
    def sources(self) -> tuple[str, ...]:
        """The names that a command would give for this set."""
        return self.mixed_from or (self.name,)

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

    @property
    def has_club_cards(self) -> bool:
        """Whether any card that this project built has readings beyond the tour's."""
        return any(card.is_club_card for card in self.cards)

    def index(self, name: str) -> int:
        if given.text("a golfer's name", name) not in self:
            if doubt := self.namesakes.doubt(name):
                raise InputError(doubt)
            cause = f"{self.name} has no golfer {quoted(name)}. {nearest(name, self.names)}"
            raise InputError(Fault(cause, golfer=name))
        return self._places[fold(name)] if fold(name) in self._places else self._places_by_key[name_key(name)]

    def select(self, names: Names) -> "Golfers":
        """Return some of the golfers.

        Parameters
        ----------
        names : str, a collection of them, or None
            Cards stand for their names. With no name at all, the whole set is returned.

        Returns
        -------
        Golfers
            In the order named.

        Examples
        --------
        >>> qp.load_golfers("example").select(["jt poston", "Tiger Woods"]).names
        ['J.T. Poston', 'Tiger Woods']
        """
        chosen = dict.fromkeys(
            self.index(each.name if isinstance(each, GolferCard) else each) for each in given.several(names)
        )
        return replace(self, cards=tuple(self.cards[place] for place in chosen)) if chosen else self

    def rated(self, ratings: Mapping[str, int] | Iterable[int]) -> "Golfers":
        """Return a new set with other QP ratings.

        Parameters
        ----------
        ratings : dict, Series or a collection of int
            A dict, or a Series indexed by name, changes only the golfers that it names. Anything else has one rating
            for each golfer, in the order of `names`. So index a result's column by name first, as in
            ``frame.set_index("golfer")["best_qp"]``.

        Returns
        -------
        Golfers

        Examples
        --------
        >>> golfers = qp.load_golfers("example")
        >>> golfers.rated({"Tiger Woods": 3})["Tiger Woods"].qp
        3
        >>> int(golfers.rated(golfers.ratings + 1).ratings.max())
        11
        """
        new = self._by_place(ratings)
        cards = (replace(card, qp=new[place]) if place in new else card for place, card in enumerate(self.cards))
        return replace(self, cards=tuple(cards))

    def with_card(self, card: GolferCard, old: GolferCard | None = None) -> "Golfers":
        if old:
            return replace(self, cards=tuple(card if each is old else each for each in self.cards))
        if card.name in self:
            raise InputError(f"{self.name} already has a card for {self[card.name].name}")
        given.whole("the number of golfers", len(self) + 1, 1, limits.GOLFERS)
        return replace(self, cards=(*self.cards, card))

    def _by_place(self, ratings: Any) -> dict[int, Any]:
        labelled = given.pairs("ratings", ratings) if given.is_many(ratings) and hasattr(ratings, "items") else []
        if isinstance(ratings, Mapping) or any(isinstance(label, str) for label, _ in labelled):
            by_place = {}
            for name, rating in labelled:
                if self.index(name) in by_place:
                    raise InputError(f"{self[name].name} is given two ratings")
                by_place[self.index(name)] = rating
            return by_place
        if not given.is_many(ratings) or isinstance(ratings, Set):
            raise given.refusal("ratings", "a dict by name, or one rating for each golfer", ratings)
        in_order = given.several(ratings)
        if len(in_order) != len(self):
            raise InputError(f"{len(in_order)} ratings were given for {len(self)} golfers")
        return dict(enumerate(in_order))

    def to_frame(self) -> "pd.DataFrame":
        """Return the table of cards, which `load_golfers` takes back.

        Returns
        -------
        DataFrame
            36 rows a golfer: ``golfer, qp, roll, W, I, P``, and ``scale`` for cards that this project built. ``I`` is
            text if any reading there has a letter.

        Examples
        --------
        >>> golfers = qp.load_golfers("example")
        >>> golfers.to_frame().iloc[1].tolist()[:3] == ["Tiger Woods", 10, 12]
        True
        >>> qp.load_golfers(golfers.to_frame()) == golfers
        True
        """
        from quickplay_sim.files.writing.frames import golfers_frame

        return golfers_frame(self)


def reading_chances(readings: np.ndarray, highest: int) -> np.ndarray:
    """Turn readings by golfer, column and roll into the chance of each reading from 0 to `highest`."""
    columns = readings.reshape(-1, len(ROLLS))
    places = columns + (highest + 1) * np.arange(len(columns))[:, None]
    counts = np.bincount(places.ravel(), minlength=len(columns) * (highest + 1))
    return counts.reshape(*readings.shape[:-1], -1) / len(ROLLS)


def mean_ranks(golfers: Golfers) -> np.ndarray:
    """Return where each card's readings lie among everyone's, from 0 (lowest) to 1."""
    chances = reading_chances(golfers.readings, golfers.readings.max())
    field = chances.mean(axis=0)
    ranks = field.cumsum(axis=1) - field / 2  # by column and reading
    return (chances * ranks).sum(axis=2).mean(axis=1)
