"""Kinds of table, and which of a header's columns is which of ours."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quickplay_sim.files.reading.layouts.grid import Reshape
    from quickplay_sim.files.reading.table import Table

# Each of these lists patterns for a heading's key, with spaces between them and the likeliest first.
GOLFER_HEADINGS = (
    "golfer player golfername playername players golfers name fullname athlete(name)? displayname competitor who"
)
HOLE_HEADINGS = "hole hole(no|nr|num|number)"
COURSE_HEADINGS = "(golf)?coursename golfcourse venue courseid"
EVENT_HEADINGS = "(event|tournament)name tournament competition"
NAME_PARTS = {"first name": "(player)?(first|given|fore)(name)?", "last name": "(player)?(last|family|sur)(name)?"}

ROUND_LABEL = re.compile(r"(?:round|rnd|rd|r|day)\.? ?#?([0-9]{1,9})", re.I)
_POINT_ZERO = re.compile(r"(?<=[0-9])[.,]0+$")
_TO_PAR = re.compile(r"\+ ?/ ?[-−–]|±")  # without its signs, `+/- Avg` would pass for the average


@lru_cache(maxsize=4096)
def header_key(title: str) -> str:
    """Return a heading without its case, spaces and signs. Every way to head hole 7 gives `h7`."""
    title = _TO_PAR.sub("to par", _POINT_ZERO.sub("", title))
    key = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", title).casefold())
    if hole := re.fullmatch(r"(?:h|hole)?([0-9]{1,4})", key):
        return f"h{int(hole[1])}"
    return key


def matches(text: str, patterns: str) -> bool:
    """Return whether the key of a heading or a label fits any of the patterns, which have spaces between them."""
    return bool(re.fullmatch(patterns.replace(" ", "|"), header_key(text)))


def numbered(columns: Collection[str], family: str) -> dict[int, str]:
    """Return the columns of one family, such as h1 and h2, by their numbers and in order."""
    numbers = (int(column[len(family) :]) for column in columns if re.fullmatch(f"{family}[0-9]+", column))
    return {number: f"{family}{number}" for number in sorted(numbers)}


@dataclass(frozen=True, eq=False)
class Form:
    """A form is a kind of table. Our own heading for a column always wins over its other headings."""

    name: str
    required: tuple[str, ...]  # any column of a family will do for its first, such as h1
    optional: tuple[str, ...] = ()  # a heading that is nearly one of these is refused
    extra: tuple[str, ...] = ()  # more optional columns, which a table seldom depends on
    headings: Mapping[str, str] = field(default_factory=dict)  # other headings, by our column
    families: Mapping[str, str] = field(default_factory=dict)  # patterns for numbered columns, with # for the number
    substitutes: Mapping[str, Collection[str]] = field(default_factory=dict)  # columns that do for a required one
    repeats: Mapping[str, str] = field(default_factory=dict)  # what a heading means the second time that it comes
    waive: Callable[[list[str], Collection[str]], list[str]] | None = None  # cuts the missing columns, given the found
    layouts: Mapping[str, "Reshape"] = field(default_factory=dict)  # by the names that users see
    only_in_layouts: bool = False
    prepare: Callable[["Table"], None] | None = None  # runs before any rows are chosen
    takes_picks: bool = False
    holds_rounds: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional + self.extra

    def column_for(self, title: str) -> str:
        """Return our name for the column with this heading, or an empty string."""
        column, _ = _meaning(self, header_key(title))
        return column

    def candidates(self, header: Sequence[str], chosen: Mapping[int, str]) -> dict[str, list[int]]:
        """Return, for each of our columns, the indexes of the headings that fit it best. `chosen` always wins."""
        best = {column: (-1, [index]) for index, column in chosen.items() if column}
        for index, title in enumerate(header):
            column, doubt = _meaning(self, header_key(title))
            if column and index not in chosen:
                least_doubt, indexes = best.setdefault(column, (doubt, []))
                if doubt == least_doubt:
                    indexes.append(index)
                elif doubt < least_doubt:
                    best[column] = doubt, [index]
        found = {column: indexes for column, (_, indexes) in best.items()}
        for first, second in self.repeats.items():
            if len(found.get(first, ())) == 2 and second not in found:
                found[second] = [found[first].pop()]
        return found

    def missing(self, found: Collection[str]) -> list[str]:
        missing = [each for each in self.required if each not in found and not self._has_substitute(each, found)]
        return self.waive(missing, found) if self.waive else missing

    def _has_substitute(self, column: str, found: Collection[str]) -> bool:
        if column in self.substitutes:
            return all(other in found for other in self.substitutes[column])
        family = column.removesuffix("1")
        return family in self.families and any(other.removeprefix(family).isdecimal() for other in found)


@lru_cache(maxsize=16384)
def _meaning(form: Form, key: str) -> tuple[str, int]:
    """Return the column that a heading means, if any, and how doubtful that is. Our own heading has no doubt."""
    for column in form.columns:
        if header_key(column) == key:
            return column, 0
    for family, patterns in form.families.items():
        for doubt, pattern in enumerate(patterns.split()):
            if match := re.fullmatch(pattern.replace("#", "([0-9]{1,4})"), key):
                return f"{family}{int(match[1])}", doubt
    for column, patterns in form.headings.items():
        for doubt, pattern in enumerate(patterns.split(), 1):
            if re.fullmatch(pattern, key):
                return column, doubt
    return "", 0
