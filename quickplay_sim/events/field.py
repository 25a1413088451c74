"""The golfers of an event or a match, each in their own game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.analysis.setup import GAMES, SHOTS, Names, set_up
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination, Conditions
from quickplay_sim.domain.course import Course, Hole
from quickplay_sim.domain.dice import Dice
from quickplay_sim.domain.errors import require_one_of
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.games.quickplay import player as quickplay_player
from quickplay_sim.games.quickplay import solver as quickplay_solver
from quickplay_sim.games.shots import player as shots_player
from quickplay_sim.games.shots import solver as shots_solver
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.course import CourseLike, load_course
from quickplay_sim.tables.golfers import GolfersLike, load_golfers


@dataclass(frozen=True)
class Field:
    course: Course
    golfers: Golfers
    by_shots: frozenset[str] = frozenset()  # the rest are Quick Played
    charts: Charts | None = None

    def play(self, name: str, hole: Hole, conditions: Combination, dice: Dice) -> int:
        if self.charts and name in self.by_shots:
            return len(shots_player.play_hole(self.golfers[name], hole, conditions, dice, self.charts))
        return quickplay_player.play_hole(self.golfers[name], hole, conditions, dice).score

    def holes(self, combinations: Sequence[Combination]) -> np.ndarray:
        """Exact distributions by golfer, combination and hole."""
        quick, slow = (
            [name for name in self.golfers.names if (name in self.by_shots) == which] for which in (False, True)
        )
        parts = [quickplay_solver.solve_holes(self.course, self.golfers.select(quick), combinations)] if quick else []
        if slow and self.charts:
            weights = shots_solver.card_weights(self.golfers.select(slow))
            parts.append(shots_solver.solve_holes(self.course.holes, weights, combinations, self.charts)[0])
        return np.concatenate(dist.aligned(*parts))[np.argsort([self.golfers.index(name) for name in quick + slow])]


def field_of(
    course: CourseLike, golfers: GolfersLike, golfer: Names, shots: Names, game: str, conditions: Conditions
) -> tuple[Field, tuple[str, ...]]:
    """The field and its warnings. A golfer named in `shots` joins those named in `golfer`."""
    require_one_of("the game", game, GAMES)
    loaded, whole_set = load_course(course, cards=game != SHOTS), load_golfers(golfers)
    slow = whole_set.select(shots).names if shots else []
    chosen = whole_set.select(whole_set.select(golfer).names + slow)
    slow = chosen.names if game == SHOTS else slow
    by_shots = frozenset(slow)
    if quick := [name for name in chosen.names if name not in by_shots]:
        set_up(loaded, chosen, quick, conditions)
    warnings = set_up(loaded, chosen, slow, conditions, SHOTS).warnings if slow else ()
    return Field(loaded, chosen, by_shots, load_charts() if slow else None), warnings
