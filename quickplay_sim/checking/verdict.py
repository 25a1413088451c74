"""From differences to a verdict, and the rounds that would settle an undecided one."""

import math
from dataclasses import dataclass

import pandas as pd

from quickplay_sim.checking.differences import Differences
from quickplay_sim.checking.intervals import Z
from quickplay_sim.domain.choices import Verdict

POWER_Z = 1.2816  # `rounds_needed` decides four times in five


@dataclass(frozen=True)
class Margins:
    """The differences that matter, in strokes."""

    round: float = 0.5
    hole: float = 0.05


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds."""

    verdict: Verdict
    round_is_out: bool = False
    flagged_holes: tuple[int, ...] = ()
    golfers_out: tuple[str, ...] = ()
    conditions_out: tuple[str, ...] = ()
    rounds_needed: int | None = None  # in all
    days_needed: int | None = None  # where the days, and not the rounds, are what is lacking


def _two_figures(needed: float) -> int:
    step = 10 ** max(math.floor(math.log10(needed)) - 1, 0)
    return math.ceil(needed / step) * step


def _needed(difference: float, found: Differences, margin: float, played: int) -> tuple[int, int | None]:
    """Rounds and days: if the cards may be right, enough to show it, and otherwise to place the difference seen."""
    variance, days = found.planning or ((found.half_width / Z) ** 2, None)
    error = variance**0.5
    room = (
        margin
        if abs(difference) <= max(found.half_width, Z * error)
        else max(abs(abs(difference) - margin), margin / 10)
    )
    times = max((error * (Z + POWER_Z) / room) ** 2, 1.5)
    if days is None:
        return _two_figures(played * times), None
    # With more days, Student's t comes close to the normal. What is left of it costs z² / 2 days.
    needed = _two_figures(days * times + Z**2 / 2)
    return _two_figures(played * needed / days), needed


def _outside(table: pd.DataFrame, column: str, margin: float) -> tuple[str, ...]:
    return tuple(table[column][table["difference"].abs() > margin])


def judge(
    difference: float, found: Differences, flagged: tuple[int, ...], margin: float, played: int | None
) -> Judgement:
    """`played` is None where both sides are exact. Every golfer and combination must then be inside the margin."""
    if abs(difference) - found.half_width > margin:
        return Judgement(Verdict.DIFFERENT, round_is_out=True, flagged_holes=flagged)
    if played is None:
        golfers, conditions = (
            _outside(found.golfers, "golfer", margin),
            _outside(found.conditions, "conditions", margin),
        )
        verdict = Verdict.DIFFERENT if flagged or golfers or conditions else Verdict.EQUIVALENT
        return Judgement(verdict, flagged_holes=flagged, golfers_out=golfers, conditions_out=conditions)
    if flagged:
        return Judgement(Verdict.DIFFERENT, flagged_holes=flagged)
    if abs(difference) + found.half_width <= margin:
        return Judgement(Verdict.EQUIVALENT)
    rounds, days = _needed(difference, found, margin, played)
    return Judgement(Verdict.UNDECIDED, rounds_needed=rounds, days_needed=days)
