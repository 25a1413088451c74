"""The cards that ship with the package."""

import csv
import os
from functools import cache
from pathlib import Path
from typing import Any

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import fold, nearest, quoted


class DefaultName(str):
    """A default name, which can be told from the same name given on purpose."""


DEFAULT_COURSE = "pinehurst"
DEFAULT_GOLFERS: str = DefaultName("tour-2024")
TOUR_COURSES = ("pinehurst", "augusta", "sawgrass", "kapalua")  # golfers are built and rated on these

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

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the cards inside the package, and a checkout beside it.
CARDS = _PACKAGE / "cards" if (_PACKAGE / "cards").is_dir() else _PACKAGE.parent / "cards"


def shipped(kind: str) -> dict[str, Path]:
    """Return the shipped `courses`, `golfers` or `seasons`, by name."""
    paths = sorted((CARDS / kind).iterdir(), key=lambda path: path.name)
    return {path.stem: path for path in paths if not path.name.startswith(".")}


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
