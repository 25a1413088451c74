"""Quick Play as a `Game`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import card_gaps, row_beyond
from quickplay_sim.domain.distribution import NEGLIGIBLE
from quickplay_sim.domain.errors import raise_any
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.games.quickplay import simulator, solver
from quickplay_sim.games.quickplay.player import QuickHole, play_together
from quickplay_sim.sampling.dice import ManyDice
from quickplay_sim.sampling.rounds import Engines

WHOLE_TAILS = 36  # holes: on a longer course, keeping every possible round would take quadratic time


@dataclass(frozen=True)
class QuickPlay:
    name = GameName.QUICK_PLAY
    manner = "by Quick Play"
    charts = None
    uses_hole_cards = True

    def can_play(self, course: Course, golfers: Golfers) -> bool:
        return course.has_cards and not card_gaps(course.name, course.holes, golfers)

    def require_playable(self, course: Course, golfers: Golfers) -> tuple[Notice, ...]:
        course.require_cards()
        raise_any(card_gaps(course.name, course.holes, golfers, course.cards_file))
        if row := row_beyond(course.holes, golfers):
            highest = int(golfers.readings.max())
            return (Notice(Code.READINGS_UNREACHED, golfer_set=golfers.name, highest=highest, row=row),)
        return ()

    def tee_off(self, golfer: GolferCard, hole: Hole, conditions: Combination) -> QuickHole:
        return QuickHole(golfer, hole, conditions)

    def scores(self, golfers: Golfers, holes: Sequence[Hole], conditions: Combination, dice: ManyDice) -> np.ndarray:
        return play_together(golfers, holes, conditions, dice)

    def what_counts(self, hole: Hole) -> Hashable:
        return hole.par, hole.card

    def solve_holes(self, holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> SolvedHoles:
        return solver.solve_holes(holes, golfers, combinations)

    def negligible(self, holes: int) -> float:
        return NEGLIGIBLE if holes > WHOLE_TAILS else 0.0

    def rating_effects(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
        means = solver.means_by_rating(course.holes, golfers, combinations)
        return means - np.take_along_axis(means, golfers.ratings[:, None, None], axis=2)

    def moments_by_rating(
        self, course: Course, golfers: Golfers, combinations: Sequence[Combination], ratings: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        return solver.moments_by_rating(course.holes, golfers, combinations, ratings)

    def engines(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
        return simulator.engines(course, golfers, combinations)


QUICK_PLAY = QuickPlay()
