"""Which chart, column, shift and hazard a stroke takes."""

from functools import cache
from typing import NamedTuple

from quickplay_sim.domain.charts import (
    DRIVE_DROP,
    GREEN_DROP,
    SHORT_GAME,
    Charts,
    Lie,
    Spot,
    Touches,
    after_carry,
    nearest_distance,
)
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.holes import PLAYING_YARDS, Hole, Layout


class Shot(Choice):
    DRIVE = "drive"
    LAY_UP = "lay-up"
    APPROACH = "approach"
    SHORT = "short game"
    PUTT = "putt"
    PENALTY = "penalty stroke"


# Architects make up for length: long holes get slopes and open greens, and short ones get defences.
TYPICAL_YARDS = {3: 190, 4: 440, 5: 565}
LENGTH_COUNTS = 0.6
MOST_ADDED = 20


def playing_yards(hole: Hole) -> int:
    if hole.layout.playing_yards is not None:
        return hole.layout.playing_yards
    assert hole.yards is not None
    typical = TYPICAL_YARDS.get(hole.par, hole.yards)
    return min(round(typical + LENGTH_COUNTS * (hole.yards - typical)), hole.yards + MOST_ADDED)


def tee_spot(hole: Hole, charts: Charts) -> Spot:
    yards = playing_yards(hole)
    in_reach = charts.distances[Lie.TEE]
    return Spot(Lie.TEE, nearest_distance(yards, in_reach) if yards < in_reach[-1] + 5 else yards)


def shot_from(spot: Spot, charts: Charts) -> Shot:
    if spot.lie == Lie.GREEN:
        return Shot.PUTT
    if spot not in charts.at_hole:
        return Shot.DRIVE if spot.lie == Lie.TEE else Shot.LAY_UP
    return Shot.APPROACH if spot.distance > SHORT_GAME or spot.lie == Lie.TEE else Shot.SHORT


class Demand(NamedTuple):
    """What a hole and the conditions ask of one kind of shot from one lie."""

    shift: int
    hazard: int


def _shift_and_hazard(shot: Shot, layout: Layout) -> tuple[int, int]:
    match shot:
        case Shot.DRIVE:
            return layout.tee_shift, layout.tee_hazard
        case Shot.APPROACH:
            return layout.approach_shift, layout.green_hazard
        case Shot.SHORT:
            return layout.short_shift, 0
        case Shot.PUTT:
            return layout.putt_shift, 0
    return 0, 0


@cache
def _touched_as(shot: Shot, lie: Lie) -> Touches | None:
    """No shot is touched by two kinds of condition, which keeps their effects on a round close to additive."""
    if shot == Shot.PUTT:
        return Touches.PUTTS
    if shot == Shot.APPROACH and lie in (Lie.TEE, Lie.FAIRWAY):
        return Touches.APPROACHES
    return Touches.ROUGH if shot in (Shot.APPROACH, Shot.LAY_UP) and lie == Lie.ROUGH else None


def demand_of(shot: Shot, lie: Lie, hole: Hole, conditions: Combination, charts: Charts) -> Demand:
    shift, hazard = _shift_and_hazard(shot, hole.layout)
    if touched := _touched_as(shot, lie):
        shift += sum(more for shots, more in map(charts.effect, conditions.lettered) if shots is touched)
    return Demand(shift, hazard)


def drop_after(shot: Shot, hole: Hole) -> Spot:
    """Return where the ball is dropped after finding a penalty area."""
    if shot == Shot.DRIVE:
        return after_carry(playing_yards(hole), Spot(Lie.ROUGH, DRIVE_DROP))
    return Spot(Lie.FAIRWAY, GREEN_DROP)


def layout_faults(course: Course) -> list[Fault]:
    shortest, longest = PLAYING_YARDS
    faults = []
    for hole in course.holes:
        if (yards := hole.layout.playing_yards or hole.yards) is None:
            faults.append(Fault(f"hole {hole.number} has no yards, which the shot-by-shot game needs", course.name))
        elif not shortest <= yards <= longest:
            cause = f"hole {hole.number} is {yards} yards: the shot-by-shot game plays {shortest} to {longest}"
            faults.append(Fault(cause, course.name))
    return faults
