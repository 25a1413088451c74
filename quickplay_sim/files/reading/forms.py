"""Kinds of table, and which of a header's columns is which of ours."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from quickplay_sim.files.reading.layouts.plain import Layout
    from quickplay_sim.files.reading.table import Table

# Other headings for our columns: patterns for their keys, the likeliest first.
GOLFER_HEADINGS = "player golfername playername players golfers name fullname athlete(name)? displayname competitor who"
HOLE_HEADINGS = "hole(no|nr|num|number)"
COURSE_HEADINGS = "(golf)?coursename golfcourse venue courseid"
_POINT_ZERO = re.compile(r"(?<=[0-9])[.,]0+$")
_TO_PAR = re.compile(r"\+ ?/ ?[-−–]|±")  # or `+/- Avg` would be the average
ROUND_LABEL = re.compile(r"(?:round|rnd|rd|r|day)\.? ?#?([0-9]{1,9})", re.I)


@lru_cache(maxsize=4096)
def header_key(title: str) -> str:
    """A heading without its case, spaces and signs. Every way to head hole 7 gives `h7`."""
    title = _TO_PAR.sub("to par", _POINT_ZERO.sub("", title))
    key = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", title).casefold())
    if hole := re.fullmatch(r"(?:h|hole)?([0-9]{1,4})", key):
        return f"h{int(hole[1])}"
    return key


def is_headed(title: str, patterns: str) -> bool:
    return bool(re.fullmatch(patterns.replace(" ", "|"), header_key(title)))


def numbered(columns: Collection[str], family: str) -> list[int]:
    """The numbers of columns such as h1 and h2, in order."""
    return sorted(int(column[len(family) :]) for column in columns if re.fullmatch(f"{family}[0-9]+", column))


class Meaning(NamedTuple):
    column: str
    doubt: int  # 0 for our own heading


@dataclass(frozen=True, eq=False)
class Form:
    """A kind of table. Our own heading always wins, so another name for a column can never displace it."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()  # a heading that is nearly one of these is refused
    asides: tuple[str, ...] = ()  # more optional columns, which a table seldom depends on
    headings: Mapping[str, str] = field(default_factory=dict)  # other headings, by our column
    families: Mapping[str, str] = field(default_factory=dict)  # numbered columns: patterns that capture the number
    lacks: Callable[[Collection[str]], list[str]] | None = None  # where `required` is too simple a rule
    layouts: tuple["Layout", ...] = ()
    only_in_layouts: bool = False
    prepare: Callable[["Table"], None] | None = None  # runs before any rows are chosen
    takes_picks: bool = False
    holds_rounds: bool = False
    seconds: Mapping[str, str] = field(default_factory=dict)  # what the second of two like headings is, by the first

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional + self.asides

    def meaning(self, title: str) -> Meaning | None:
        return _meaning(self, header_key(title))

    def candidates(self, header: Sequence[str], chosen: Mapping[int, str]) -> dict[str, list[int]]:
        """By our column, the places whose headings fit it best. `chosen` has the user's own choices, by place."""
        best: dict[str, tuple[int, list[int]]] = {column: (-1, [place]) for place, column in chosen.items() if column}
        for place, title in enumerate(header):
            if place not in chosen and (meaning := self.meaning(title)):
                doubt, places = best.setdefault(meaning.column, (meaning.doubt, []))
                if meaning.doubt == doubt:
                    places.append(place)
                elif meaning.doubt < doubt:
                    best[meaning.column] = meaning.doubt, [place]
        found = {column: places for column, (_, places) in best.items()}
        for first, second in self.seconds.items():
            if len(found.get(first, ())) == 2 and second not in found:
                found[second] = [found[first].pop()]
        return found

    def missing(self, found: Collection[str]) -> list[str]:
        if self.lacks:
            return self.lacks(found)
        return [column for column in self.required if column not in found]


@lru_cache(maxsize=16384)
def _meaning(form: Form, key: str) -> Meaning | None:
    for column in form.columns:
        if header_key(column) == key:
            return Meaning(column, 0)
    for family, patterns in form.families.items():
        for doubt, pattern in enumerate(patterns.split()):
            if match := re.fullmatch(pattern.replace("#", "([0-9]{1,4})"), key):
                return Meaning(f"{family}{int(match[1])}", doubt)
    for column, patterns in form.headings.items():
        for doubt, pattern in enumerate(patterns.split(), 1):
            if re.fullmatch(pattern, key):
                return Meaning(column, doubt)
    return None
