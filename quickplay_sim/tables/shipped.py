"""The cards that ship with the package."""

import os
from pathlib import Path
from typing import Any

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import fold, nearest, quoted

DEFAULT_COURSE = "pinehurst"
DEFAULT_GOLFERS = "tour-2024"
TOUR_COURSES = ("pinehurst", "augusta", "sawgrass", "kapalua")

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the cards inside the package, and a checkout beside it.
CARDS = _PACKAGE / "cards" if (_PACKAGE / "cards").is_dir() else _PACKAGE.parent / "cards"


def shipped(kind: str) -> dict[str, Path]:
    """The shipped `courses` or `golfers`, by name."""
    return {path.stem: path for path in sorted((CARDS / kind).iterdir()) if not path.name.startswith(".")}


def locate(kind: str, source: Any) -> tuple[str, Path]:
    """A name for results, and the path. A shipped name wins over a folder of that name: `./name` is the folder."""
    cards = shipped(kind)
    if isinstance(source, str) and not set(source) & set("./\\"):
        for name, path in cards.items():
            if source == name or (fold(source) == fold(name) and not os.path.exists(source)):  # noqa: PTH110
                return name, path
    if not os.fspath(source) or not os.path.exists(source):  # noqa: PTH110
        what = "course" if kind == "courses" else "set of golfers"
        hint = nearest(Path(source).name, cards)
        raise InputError(f"{quoted(str(source))} is not a shipped {what}, a file or a folder. {hint}")
    # `./pinehurst` must not be reported as the shipped course.
    return f"./{source}" if os.fspath(source) in cards else os.fspath(source), Path(source)
