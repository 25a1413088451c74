"""Which chart, column, shift and hazard a stroke takes."""

from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.charts import (
    DRIVE_DROP,
    FAIRWAY,
    GREEN,
    GREEN_DROP,
    ROUGH,
    SHORT_GAME,
    TEE,
    Charts,
    Spot,
    after_carry,
    nearest_distance,
)
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import PLAYING_YARDS, Course, Hole
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import WORST_READING, Golfers

DRIVE, LAY_UP, APPROACH, SHORT, PUTT = "drive", "lay-up", "approach", "short game", "putt"

# Architects make up for length: long holes get slopes and open greens, and short ones get defences.
TYPICAL_YARDS = {3: 190, 4: 440, 5: 565}
LENGTH_COUNTS = 0.6
MOST_ADDED = 20

ADVICE = "To work with your own cards, record some rounds and give them to `check` or `calibrate` with --against."


def playing_yards(hole: Hole) -> int:
    if hole.layout.playing_yards is not None:
        return hole.layout.playing_yards
    assert hole.yards is not None
    typical = TYPICAL_YARDS.get(hole.par, hole.yards)
    return min(round(typical + LENGTH_COUNTS * (hole.yards - typical)), hole.yards + MOST_ADDED)


def tee_spot(hole: Hole, charts: Charts) -> Spot:
    yards, in_reach = playing_yards(hole), charts.distances[TEE]
    return Spot(TEE, nearest_distance(yards, in_reach) if yards < in_reach[-1] + 5 else yards)


def shot_from(spot: Spot, charts: Charts) -> str:
    if spot.lie == GREEN:
        return PUTT
    if spot not in charts.at_hole:
        return DRIVE if spot.lie == TEE else LAY_UP
    return APPROACH if spot.distance > SHORT_GAME or spot.lie == TEE else SHORT


@dataclass(frozen=True)
class Demand:
    """What a hole and the conditions ask of one kind of shot from one lie."""

    shift: int
    hazard: int


def demand_of(shot: str, lie: str, hole: Hole, conditions: Combination, charts: Charts) -> Demand:
    layout = hole.layout
    shift, hazard = {
        DRIVE: (layout.tee_shift, layout.tee_hazard),
        LAY_UP: (0, 0),
        APPROACH: (layout.approach_shift, layout.green_hazard),
        SHORT: (layout.short_shift, 0),
        PUTT: (layout.putt_shift, 0),
    }[shot]
    # No shot is touched by two kinds of condition, which keeps their effects on a round close to additive.
    touched = {
        "putts": shot == PUTT,
        "approaches": shot == APPROACH and lie in (TEE, FAIRWAY),
        "rough": shot in (APPROACH, LAY_UP) and lie == ROUGH,
    }
    for shots, more in map(charts.effect, conditions.lettered):
        shift += more * touched[shots]
    return Demand(shift, hazard)


def drop_after(shot: str, hole: Hole) -> Spot:
    """Where the ball is dropped after finding a penalty area."""
    if shot == DRIVE:
        return after_carry(playing_yards(hole), Spot(ROUGH, DRIVE_DROP))
    return Spot(FAIRWAY, GREEN_DROP)


def layout_faults(course: Course) -> list[Fault]:
    faults, (shortest, longest) = [], PLAYING_YARDS
    for hole in course.holes:
        if (yards := hole.layout.playing_yards or hole.yards) is None:
            faults.append(Fault(f"hole {hole.number} has no yards, which the shot-by-shot game needs", course.name))
        elif not shortest <= yards <= longest:
            cause = f"hole {hole.number} is {yards} yards: the shot-by-shot game plays {shortest} to {longest}"
            faults.append(Fault(cause, course.name))
    return faults


def off_scale(golfers: Golfers) -> np.ndarray:
    return (golfers.readings < 1) | (golfers.readings > WORST_READING)


def playable(course: Course, golfers: Golfers) -> bool:
    return not (layout_faults(course) or off_scale(golfers).any())


def require_playable(course: Course, golfers: Golfers) -> list[str]:
    """Refuse what the charts cannot play. Returns the warning that goes with cards built by others."""
    if (outside := off_scale(golfers)).any():
        place = tuple(np.argwhere(outside)[0])
        cause = (
            f"{golfers.names[place[0]]}'s card reads {golfers.readings[place]}, and our shot-by-shot game "
            f"takes only readings 1 to {WORST_READING}. {ADVICE}"
        )
        raise InputError(Fault(cause, golfers.name))
    if faults := layout_faults(course):
        raise InputError(*faults)
    if golfers.marked:
        return []
    return [
        f"{golfers.name} has cards that this project did not build. Our shot-by-shot game assumes our own scale "
        f"of readings, 1 (best) to {WORST_READING}, and says nothing about cards on another. {ADVICE}"
    ]
