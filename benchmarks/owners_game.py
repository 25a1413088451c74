"""Solving an owner's game: against our own game, and as its spots grow."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from measuring import Job, Row, peak_bytes, ratios, seconds

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.domain.shots import ShotRow
from quickplay_sim.scoring.study import Study

ROWS_A_SPOT = 8  # besides a shared throw and a letter's row
STAGES = 4  # strokes from the tee to the hole, in a game like golf


def generated(course: qp.Course, spots: int, *, is_like_golf: bool = True) -> qp.Course:
    """Return the course with a game in which every spot has a loop with a penalty, a shared throw and a letter's row.

    In a game like golf, most rows lead to the next stage of spots, and one stays within its stage. Otherwise they
    lead anywhere, and every spot is in play for all 30 strokes.
    """
    rng = np.random.default_rng(1)
    names = ["tee", *(f"spot {number}" for number in range(1, spots))]
    stages = [["tee"], *(each.tolist() for each in np.array_split(names[1:], STAGES - 1)), ["holed"]]
    stage_of = {spot: number for number, stage in enumerate(stages) for spot in stage}
    letters = itertools.cycle(course.conditions.letters)
    rows = []
    for hole, (place, spot) in itertools.product(course.numbers, enumerate(names)):
        edges = [1, *sorted(rng.choice(np.arange(2, 37), ROWS_A_SPOT - 1, replace=False).tolist()), 37]
        ahead = stages[stage_of[spot] + 1] if is_like_golf else names
        finishes = [ahead[other] for other in rng.integers(len(ahead), size=ROWS_A_SPOT)]
        finishes[-2] = names[min(place + 1, spots - 1)]  # so that every spot is reached
        if not is_like_golf:
            finishes[:2] = "holed", "holed"
        *plain, last = (
            ShotRow(hole, spot, place % 3, low, beyond - 1, to)
            for (low, beyond), to in zip(itertools.pairwise(edges), finishes)
        )
        shared = replace(last, chance=Fraction(5, 6)), replace(last, to=spot, penalty=1, chance=Fraction(1, 6))
        rows += [*plain, *shared, replace(plain[3], to=last.to, letter=next(letters))]
    return course.with_shots(rows)


def _solving(course: qp.Course, golfers: qp.Golfers) -> Job:
    return lambda: Study(course, golfers).solve(shots_game())  # a new study has nothing solved


def owners_game() -> Iterator[Row]:
    course = qp.load_course()
    golfers = qp.load_golfers()
    ours = _solving(course, golfers)
    ours()  # reads the charts
    theirs = seconds(_solving(generated(course, 200), golfers))
    yield Row("Time to solve an owner's game of 200 spots a hole / ours", ratios(theirs, seconds(ours), 3), at_most=3)
    tangled = seconds(_solving(generated(course, 200, is_like_golf=False), golfers))
    yield Row("The same, where any spot may lead to any other", ratios(tangled, seconds(ours), 3))

    three_holes = replace(course, holes=course.holes[:3], rating=None, slope=None)
    small = _solving(generated(three_holes, 200), golfers)
    large = _solving(generated(three_holes, 2_000), golfers)
    yield Row("Time to solve 2,000 spots a hole / 200", ratios(seconds(large), seconds(small), 3), at_most=15)
    yield Row("Megabytes to solve three holes of 2,000 spots", [peak_bytes(large) / 1e6], at_most=100)
