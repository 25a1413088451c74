"""Stand-ins for the standards that a set of golfers lacks, so that cards with the club's rows are right for anyone."""

from dataclasses import replace

import numpy as np

from quickplay_sim.building.club_cards import cards_of, readings_of
from quickplay_sim.building.rated_holes import standard_holes
from quickplay_sim.building.standard import Throwers, is_on_standard
from quickplay_sim.calibrating.problem import Problem, StandIns
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.golfers import WORST_CLUB_READING, WORST_READING, Golfers
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot

TOUR_PLACES = (-0.25, -0.12, 0.0, 0.1, 0.25)
CLUB_PLACES = (0.7, 1.4, 2.2, 3.1, 4.1, 5.2)
NEAR = 0.06  # strokes a hole. A golfer who is so near to a stand-in takes their place.


def _everyone() -> Golfers:
    throwers = Throwers.at([*TOUR_PLACES, *CLUB_PLACES])
    readings = readings_of(throwers)
    readings[: len(TOUR_PLACES)] = readings[: len(TOUR_PLACES)].clip(max=WORST_READING)
    names = [f"\N{SECTION SIGN} stand-in {number}" for number in range(len(readings))]
    return Golfers("stand-ins", tuple(cards_of(names, throwers.ratings, readings)))


def with_stand_ins(problem: Problem, game: ShotByShot) -> Problem:
    """Add those who should score as the existing cards or else the standard say, moved as the golfers' target is."""
    scale = problem.scale
    if problem.course.has_shots:  # its own game says how anyone scores, and the standard does not
        return problem
    if not is_on_standard(problem.golfers) or scale.highest != WORST_CLUB_READING or scale.best is not BestEnd.LOW:
        return problem
    course = problem.course
    target = problem.target
    everyone = _everyone()
    wanted = target.for_field(dist.mean(target.holes))  # by combination and hole
    if QUICK_PLAY.can_play(course, everyone):
        sets = (problem.golfers, everyone)
        ours, theirs = (QUICK_PLAY.solve_holes(course.holes, each, target.combinations).strokes for each in sets)
    else:
        field = Throwers.of(problem.golfers)
        chances = dict(zip(target.combinations, target.chances))
        holes = standard_holes(course, game).averaging(target.chances @ wanted, field, chances)
        ours, theirs = (holes.solve(each, target.combinations) for each in (field, Throwers.of(everyone)))
    theirs = dist.tilted(theirs, wanted - target.for_field(dist.mean(ours)))

    gaps = (dist.mean(theirs).mean(axis=2) @ target.chances)[:, None] - target.golfer_means / len(course.holes)
    is_lacking = np.abs(gaps).min(axis=1) > NEAR
    if not is_lacking.any():
        return problem
    lacking = everyone.select(np.array(everyone.names)[is_lacking].tolist())
    return replace(problem, stand_ins=StandIns(lacking, theirs[is_lacking]))
