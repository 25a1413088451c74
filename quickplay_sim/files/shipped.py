"""The cards that ship with the package, and which of them a name means."""

import csv
import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import name_key, name_words, telling_words
from quickplay_sim.domain.text import fold, grouped, nearest, quoted

if TYPE_CHECKING:
    from quickplay_sim.domain.records import Scorecard


class DefaultName(str):
    """A default name, which can be told from the same name given on purpose."""


DEFAULT_COURSE = "pinehurst"
DEFAULT_GOLFERS: str = DefaultName("tour-2024")
TOUR_COURSES = ("pinehurst", "augusta", "sawgrass", "kapalua")  # golfers are built and rated on these
EXAMPLE_COURSES = ("example", "example-shots")  # the others are the tour's

DEFAULT_SEASON = "2024"
SEASON_GOLFERS = {"2024": "field-2024"}
TITLES = {  # a course holds its own title
    "golfers": {
        "example": "Ten golfers for the manual's examples",
        "field-2024": "Everyone with 8 rounds on the 2024 tour, from their results",
        "stand-ins": "For entrants with no card: 0 to 8 strokes a round worse than the tour's average",
        "tour-2006": "The 2006 tour, from strokes gained with an estimated allowance for fields",
        "tour-2024": "The 2024 tour's regulars, from their results",
    },
    "seasons": {"2024": "The 2024 tour's stroke-play events, with their real fields"},
}

UNMISTAKABLE = 3  # telling words, which name a course whether it is called a club, links or a resort
_KINDS = {"golf": "golf", "gc": "golf", "country": "country", "cc": "country", "links": "links", "gl": "links"}
# Names that are not a course's title, with bars between them.
_ALSO = {
    "augusta": "Augusta National Golf Club",
    "bay-hill": "Bay Hill Club | Bay Hill Club & Lodge",
    "corales": "Corales Golf Course | Corales Puntacana",
    "el-cardonal": "El Cardonal at Diamante",
    "harbour-town": "Harbour Town Golf Course | Harbor Town Golf Links",
    "innisbrook": "Innisbrook Copperhead",
    "kapalua": "Plantation Course at Kapalua | Kapalua Resort Plantation | Kapalua Golf Club Plantation",
    "keene-trace": "Keene Trace Champions",
    "narashino": "Narashino Country Club",
    "old-greenwood": "Old Greenwood Golf Course",
    "pebble-beach": "Pebble Beach Golf Course",
    "pga-west": "PGA West Stadium | PGA West Pete Dye Stadium",
    "pinehurst": "Pinehurst Resort & Country Club No. 2 | Pinehurst Resort No. 2 | Pinehurst Golf Course No. 2",
    "san-antonio": "TPC San Antonio",
    "sawgrass": "TPC Sawgrass | TPC Sawgrass Stadium | Sawgrass Stadium",
    "scottsdale": "TPC Scottsdale",
    "troon": "Royal Troon Golf Club | Royal Troon Old",
    "vidanta": "VidantaWorld",
}

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the cards inside the package, and a checkout beside it.
CARDS = _PACKAGE / "cards" if (_PACKAGE / "cards").is_dir() else _PACKAGE.parent / "cards"


def shipped(kind: str) -> dict[str, Path]:
    """Return the shipped `courses`, `golfers` or `seasons`, by name."""
    paths = sorted((CARDS / kind).iterdir(), key=lambda path: path.name)
    return {path.stem: path for path in paths if not path.name.startswith(".")}


def tour_courses() -> list[str]:
    return [name for name in shipped("courses") if name not in EXAMPLE_COURSES]


@cache
def _names_in(path: Path) -> frozenset[str]:
    with path.open(encoding="utf-8", newline="") as table:
        return frozenset(name_key(row[0]) for row in csv.reader(table))


def sets_with(golfer: str) -> list[str]:
    """Return the shipped sets that have a card of this name."""
    return [name for name, path in shipped("golfers").items() if name_key(golfer) in _names_in(path)]


def locate(kind: str, source: Any) -> tuple[str, Path]:
    """Return the name and path of shipped cards or a user's. A shipped name wins, and `./name` is the folder."""
    cards = shipped(kind)
    text = os.fspath(source)
    exists = os.path.exists(text)  # noqa: PTH110
    if isinstance(source, str) and not set(source) & set("./\\"):
        for name, path in cards.items():
            if source == name or (fold(source) == fold(name) and not exists):
                return name, path
    if not exists:
        what = {"courses": "course", "golfers": "set of golfers", "seasons": "schedule"}[kind]
        hint = nearest(Path(source).name, cards, "`quickplay list` names those that ship.")
        raise InputError(f"{quoted(text)} is not a shipped {what}, a file or a folder. {hint}")
    if text in cards:
        text = f"./{text}"  # so that results do not name it as the shipped one
    return text, Path(source)


def _kind(name: str) -> frozenset[str]:
    """Return what a place calls itself. Augusta Country Club and Hamilton Golf Club are not the ones that we ship."""
    words = name_words(name)
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    if "links" in kinds:
        kinds.discard("golf")
    return frozenset((kinds or {"club", "resort"}.intersection(words)) | {"of"}.intersection(words))


@cache
def _known() -> dict[frozenset[str], list[tuple[str, str]]]:
    """Return each shipped course with each of its long names, by the name's telling words."""
    names = []
    for course in tour_courses():
        with (CARDS / "courses" / course / "holes.csv").open(encoding="utf-8", newline="") as holes:
            title = next(csv.DictReader(holes)).get("course") or ""
        names += [(course, name) for name in (title, *_ALSO.get(course, "").split("|")) if name]
    return grouped(names, lambda each: frozenset(telling_words(each[1])))


@lru_cache(maxsize=1024)
def shipped_course_named(text: str) -> str | None:
    """Return the shipped course that this is a name of. A word more may name a sister course, or another place."""
    for course in tour_courses():
        if fold(text) == fold(course):
            return course
    words = frozenset(telling_words(text))
    kind = _kind(text)
    for course, name in _known().get(words, ()):
        if kind in (frozenset(), _kind(name)) or len(words) >= UNMISTAKABLE or "tpc" in words:
            return course
    return None


def shipped_courses_of(cards: Sequence["Scorecard"]) -> list[str | None]:
    """Return the shipped course of each round, where that is certain.

    A layout that is a name is part of the course's name. One that is only a label, such as B, says nothing of which
    course it was, and so an event that has several of those has no known course.
    """
    layouts: dict[tuple[str, str], set[str]] = {}
    for card in cards:
        layouts.setdefault((card.event, card.course_name), set()).add(card.layout)

    def course_of(card: "Scorecard") -> str | None:
        if len(card.layout) > 1 or card.layout.isdecimal():
            return shipped_course_named(f"{card.course_name} {card.layout}".strip())
        return shipped_course_named(card.course_name) if len(layouts[card.event, card.course_name]) == 1 else None

    return list(map(course_of, cards))
