"""The World Handicap System's scales. An index better than scratch is negative, and is written with a plus."""

from typing import NamedTuple

from quickplay_sim.domain import typed
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

BEST_INDEX = -10.0
WORST_INDEX = 54.0
SLOPES = (55, 155)
STANDARD_SLOPE = 113
RATING_FROM_PAR = (-1.0, 0.75)  # how far a course's rating may be from its par, in strokes a hole


class Basis(Choice):
    """How far a handicap has been worked out."""

    INDEX = "index"
    COURSE = "course handicap"  # for the tees that are played
    PLAYING = "playing handicap"  # for the tees, and after the allowance


class Handicap(NamedTuple):
    figure: float
    basis: Basis = Basis.INDEX


def index_text(index: float) -> str:
    return f"+{-index:.1f}" if round(index, 1) < 0 else f"{abs(index):.1f}"


def parse_index(text: str) -> float:
    """Read an index as golfers write it. Both `+2` and `-2` are two better than scratch."""
    if text.lower() in ("scr", "scr.", "scratch"):
        return 0.0
    index = typed.decimal(text, -999, 999)
    if typed.in_ascii(text).startswith("+"):
        index = -index
    if not BEST_INDEX <= index <= WORST_INDEX:
        raise InputError(f"{quoted(text)} is not a handicap index: those run from +10 to 54")
    return index + 0.0  # not -0.0


def rating_bounds(par: int, holes: int) -> tuple[float, float]:
    return par + holes * RATING_FROM_PAR[0], par + holes * RATING_FROM_PAR[1]
