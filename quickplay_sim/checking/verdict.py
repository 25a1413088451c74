"""From differences to a verdict, and the rounds that would settle an undecided one."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.checking.differences import Differences
from quickplay_sim.checking.intervals import Z
from quickplay_sim.domain.choices import Verdict

POWER_Z = 1.2816  # `rounds_needed` decides four times in five
FAR = 0.15  # strokes past the hole margin. Cards are not equivalent while a hole could still be so far out.
HOLES_UNSETTLED = 0.05  # the chance that `rounds_needed` leaves a true hole in doubt


@dataclass(frozen=True)
class Margins:
    """The differences that matter, in strokes."""

    round: float = 0.5
    hole: float = 0.05

    @property
    def far(self) -> float:
        return self.hole + FAR


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds."""

    verdict: Verdict
    round_is_out: bool = False
    flagged_holes: tuple[int, ...] = ()
    golfers_out: tuple[str, ...] = ()
    golfers_together: bool = False  # they are out as a set, though no one of them is beyond chance
    conditions_out: tuple[str, ...] = ()
    holes_within: float | None = None  # how far out a hole could still be, against recorded scores
    rounds_needed: int | None = None  # in all
    days_needed: int | None = None  # where the days, and not the rounds, are what is lacking


def _two_figures(needed: float) -> int:
    step = 10 ** max(math.floor(math.log10(needed)) - 1, 0)
    return math.ceil(needed / step) * step


def _times_for_the_round(difference: float, found: Differences, margin: float) -> float:
    """How many times the record would do: to show that the cards are right if they may be, or else to place them."""
    error = found.planning.variance**0.5 if found.planning else found.half_width / Z
    may_be_right = abs(difference) <= max(found.half_width, Z * error)
    room = margin if may_be_right else max(abs(abs(difference) - margin), margin / 10)
    return (error * (Z + POWER_Z) / room) ** 2


def _times_for_the_holes(found: Differences, far: float) -> float:
    if found.holes is None:
        return 0.0
    worst_luck = special.ndtri(1 - HOLES_UNSETTLED / (2 * len(found.holes.size)))
    return float((found.holes.size**2).mean() * ((Z + worst_luck) / far) ** 2)


def _needed(difference: float, found: Differences, margins: Margins, played: int) -> tuple[int, int | None]:
    """Rounds and days."""
    times = max(_times_for_the_round(difference, found, margins.round), _times_for_the_holes(found, margins.far), 1.5)
    if found.planning is None:
        return _two_figures(played * times), None
    # With more days, Student's t comes close to the normal. What is left of it costs z² / 2 days.
    days = _two_figures(found.planning.days * times + Z**2 / 2)
    return _two_figures(played * days / found.planning.days), days


def _outside(table: pd.DataFrame, column: str, allowed: np.ndarray) -> tuple[str, ...]:
    return tuple(table[column][table["difference"].abs() > allowed])


def judge(
    difference: float, found: Differences, holes: pd.DataFrame, margins: Margins, played: int | None
) -> Judgement:
    """`played` is None where both sides are exact."""
    golfers = _outside(found.golfers, "golfer", np.maximum(margins.round, found.golfer_thresholds))
    conditions = _outside(found.conditions, "conditions", np.maximum(margins.round, found.conditions_thresholds))
    is_exact = played is None
    grounds = Judgement(
        Verdict.DIFFERENT,
        round_is_out=abs(difference) - found.half_width > margins.round,
        flagged_holes=tuple(holes["hole"][holes["flagged"]]),
        golfers_out=golfers,
        golfers_together=not golfers and found.golfers_are_out(margins.round),
        conditions_out=conditions if len(found.conditions) > 1 else (),
        holes_within=None if is_exact or holes.empty else float(holes[["low", "high"]].abs().max(axis=None)),
    )
    if any((grounds.round_is_out, grounds.flagged_holes, golfers, grounds.golfers_together, grounds.conditions_out)):
        return grounds
    is_inside = abs(difference) + found.half_width <= margins.round and (grounds.holes_within or 0) <= margins.far
    if played is None or is_inside:
        return replace(grounds, verdict=Verdict.EQUIVALENT)
    rounds, days = _needed(difference, found, margins, played)
    return replace(grounds, verdict=Verdict.UNDECIDED, rounds_needed=rounds, days_needed=days)
