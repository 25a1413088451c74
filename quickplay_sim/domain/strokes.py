"""Handicap strokes: how many a golfer receives, and on which holes. The formulas are the World Handicap System's."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.handicaps import STANDARD_SLOPE, Basis, Handicap
from quickplay_sim.domain.holes import FULL_ROUND, Hole

MOST_A_HOLE = 10  # strokes, received or given back


def usual_allowance(scoring: Scoring, four_ball: bool = False) -> int:
    """Return the percentage of a course handicap that the system allows."""
    if scoring.is_by_holes:
        return 90 if four_ball else 100
    return 85 if four_ball else 95


def course_handicap(index: float, course: Course) -> float:
    """Return it unrounded. Nine holes give half of the index, and a course with no rating changes it no further."""
    for_the_holes = index * len(course.holes) / FULL_ROUND
    if course.rating is None:
        return for_the_holes
    return for_the_holes * (course.slope or STANDARD_SLOPE) / STANDARD_SLOPE + course.rating - course.par


def playing_handicap(handicap: Handicap, course: Course, allowance: float) -> int:
    """Return the strokes for the round. They are rounded once, after the allowance, and a half goes up."""
    strokes = course_handicap(handicap.figure, course) if handicap.basis is Basis.INDEX else handicap.figure
    if handicap.basis is not Basis.PLAYING:
        strokes *= allowance / 100
    return math.floor(round(strokes, 9) + 0.5)  # the first rounding keeps a true half from falling just short


def off_the_lowest(strokes: Mapping[str, int]) -> dict[str, int]:
    lowest = min(strokes.values(), default=0)
    return {name: own - lowest for name, own in strokes.items()}


def by_hole(strokes: int, holes: Sequence[Hole]) -> np.ndarray:
    """Share out a round's strokes from the hardest hole on. Those below zero are given back from the easiest.

    Without a stroke index, the holes are taken in playing order.
    """
    hardest_first = np.argsort([hole.stroke_index or 0 for hole in holes], kind="stable")
    on_each, more = divmod(strokes, len(holes))
    received = np.full(len(holes), on_each)
    received[hardest_first[:more]] += 1
    return received
