"""The equivalence test that gives a verdict, and the sample size that would settle an undecided one."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from quickplay_sim.checking.intervals import LEVEL, Z
from quickplay_sim.checking.references.base import Comparison, Differences
from quickplay_sim.domain.choices import Verdict

POWER_Z = 1.2816  # each one-sided test has a power of 90%, so `rounds_needed` decides four times in five
HOLE_SLACK = 0.15  # strokes. Cards are not equivalent while a hole could be so far past the hole margin.
HOLES_UNSETTLED = 0.05  # the chance that `rounds_needed` leaves a true hole in doubt
LEAST_GROWTH = 1.5  # times the rounds so far


@dataclass(frozen=True)
class Margins:
    """The margins are the least differences that matter, in strokes."""

    round: float = 0.5
    hole: float = 0.05


@dataclass(frozen=True, repr=False, eq=False)
class Judgement:
    """A judgement is a verdict with its grounds."""

    verdict: Verdict
    round_is_out: bool
    flagged_holes: tuple[int, ...]
    golfers_out: tuple[str, ...]
    golfers_together: bool  # they are out as a set, though no one of them is beyond chance
    conditions_out: tuple[str, ...]
    holes_within: float | None  # how far out a hole could still be, against recorded scores
    rounds_needed: int | None = None  # in all
    days_needed: int | None = None  # if it is days that are lacking, and not rounds


def _up_to_two_figures(number: float) -> int:
    step = 10 ** max(math.floor(math.log10(number)) - 1, 0)
    return math.ceil(number / step) * step


def _growth_needed(difference: float, se: float, found: Differences, margins: Margins) -> float:
    """Return the factor by which the sample must grow to decide both the mean round and every hole."""
    distance = margins.round  # from the truth to the margin, if the cards are right
    if abs(difference) > max(found.half_width, Z * se):
        distance = max(abs(abs(difference) - margins.round), margins.round / 10)
    growth = max((se * (Z + POWER_Z) / distance) ** 2, LEAST_GROWTH)
    if found.hole_errors is None:
        return growth
    variances = found.hole_errors.se**2
    worst_hole_z = special.ndtri(1 - HOLES_UNSETTLED / (2 * len(variances)))
    return max(growth, variances.mean() * ((Z + worst_hole_z) / (margins.hole + HOLE_SLACK)) ** 2)


def _sample_needed(difference: float, found: Differences, margins: Margins, rounds: int) -> tuple[int, int | None]:
    """Return the rounds that would decide the verdict, and the days too if it is days that are lacking."""
    residuals = found.residuals
    if residuals and residuals.days_variance() and (days := len(np.unique(residuals.day))) < rounds / 2:
        se = math.sqrt(residuals.independent_variance() + residuals.days_variance())
        # With more days, Student's t comes close to the normal. What is left of it costs z² / 2 days.
        days_needed = _up_to_two_figures(days * _growth_needed(difference, se, found, margins) + Z**2 / 2)
        return _up_to_two_figures(rounds * days_needed / days), days_needed
    return _up_to_two_figures(rounds * _growth_needed(difference, found.half_width / Z, found, margins)), None


def judge(
    difference: float, found: Differences, holes: Comparison, margins: Margins, rounds: int | None, courses: int = 1
) -> Judgement:
    """Judge the `difference` in the mean round, and all that was found. `rounds` is None for an exact reference.

    Every test that can call the cards different shares its level among the `courses` that are checked together.
    """
    widening = float(special.ndtri(1 - (1 - LEVEL) / 2 / courses)) / Z
    round_is_out = abs(difference) - widening * found.half_width > margins.round
    flagged_holes = holes.flagged(margins.hole, courses)
    golfers = found.golfers.flagged(margins.round, courses)
    together = not golfers and found.residuals is not None and found.residuals.golfers_differ(margins.round, courses)
    conditions = found.conditions.flagged(margins.round, courses) if len(found.conditions.names) > 1 else ()
    holes_within = None
    if rounds is not None and holes.names:
        holes_within = float((np.abs(holes.differences) + holes.half_widths).max())

    judgement = Judgement(Verdict.DIFFERENT, round_is_out, flagged_holes, golfers, together, conditions, holes_within)
    if round_is_out or flagged_holes or golfers or together or conditions:
        return judgement
    round_is_inside = abs(difference) + found.half_width <= margins.round
    holes_are_inside = holes_within is None or holes_within <= margins.hole + HOLE_SLACK
    if rounds is None or (round_is_inside and holes_are_inside):
        return replace(judgement, verdict=Verdict.EQUIVALENT)
    rounds_needed, days_needed = _sample_needed(difference, found, margins, rounds)
    return replace(judgement, verdict=Verdict.UNDECIDED, rounds_needed=rounds_needed, days_needed=days_needed)
