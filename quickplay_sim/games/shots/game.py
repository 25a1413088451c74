"""The shot-by-shot game as a `Game`: the course's own if it has a `shots` table, or else ours."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import shots_gaps
from quickplay_sim.domain.distribution import NEGLIGIBLE
from quickplay_sim.domain.errors import Advice, Fault, InputError, raise_any
from quickplay_sim.domain.golfers import TOP_RATING, WORST_READING, GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.scores import SolvedHoles
from quickplay_sim.domain.shots import HoleShots
from quickplay_sim.games.golf import scores_by_throws
from quickplay_sim.games.shots import simulator, solver
from quickplay_sim.games.shots.chain import chain_of
from quickplay_sim.games.shots.own import simulator as own_simulator
from quickplay_sim.games.shots.own import solver as own_solver
from quickplay_sim.games.shots.own.player import OwnHole
from quickplay_sim.games.shots.player import ShotsHole, play_together
from quickplay_sim.games.shots.rules import layout_faults
from quickplay_sim.sampling.dice import ManyDice
from quickplay_sim.sampling.rounds import Engines


def _off_scale(golfers: Golfers) -> np.ndarray:
    return (golfers.readings < 1) | (golfers.readings > WORST_READING)


def _own_games(holes: Sequence[Hole]) -> list[HoleShots]:
    return [hole.shots for hole in holes if hole.shots]


@dataclass(frozen=True)
class ShotByShot:
    charts: Charts
    name = GameName.SHOTS
    manner = "shot by shot"
    uses_hole_cards = False

    def can_play(self, course: Course, golfers: Golfers) -> bool:
        if course.has_shots:
            return not shots_gaps(course, golfers)
        return not (layout_faults(course) or _off_scale(golfers).any())

    def takes_anyone(self, golfers: Golfers) -> bool:
        return not _off_scale(golfers).any(axis=(1, 2)).all()

    def require_on_scale(self, golfers: Golfers) -> None:
        if not (outside := _off_scale(golfers)).any():
            return
        golfer, column, roll = np.argwhere(outside)[0]
        card = golfers.cards[golfer]
        if card.is_club_card:
            cause = "our shot-by-shot game takes only golfers of about tour standard"
            raise InputError(f"{cause}, and {card.name} has a club card: choose Quick Play for that one")
        cause = (
            f"{card.name}'s card reads {golfers.readings[golfer, column, roll]}, and our shot-by-shot game takes "
            f"only readings 1 to {WORST_READING}"
        )
        raise InputError(Fault(cause, golfers.name), advice=Advice.USE_RECORDED_SCORES)

    def require_playable(self, course: Course, golfers: Golfers) -> tuple[Notice, ...]:
        if course.has_shots:
            raise_any(shots_gaps(course, golfers))
            return ()
        self.require_on_scale(golfers)
        raise_any(layout_faults(course))
        return () if golfers.marked else (Notice(Code.FOREIGN_CARDS, golfer_set=golfers.name),)

    def tee_off(self, golfer: GolferCard, hole: Hole, conditions: Combination) -> ShotsHole | OwnHole:
        if hole.shots:
            return OwnHole(golfer, hole, hole.shots, conditions)
        return ShotsHole(golfer, hole, conditions, self.charts)

    def scores(self, golfers: Golfers, holes: Sequence[Hole], conditions: Combination, dice: ManyDice) -> np.ndarray:
        if _own_games(holes):
            return scores_by_throws(self, golfers, holes, conditions, dice)
        readings = golfers.readings[list(map(golfers.index, dice.names))]
        chains = (chain_of(hole, conditions, self.charts) for hole in holes)
        return np.column_stack([play_together(chain, readings, dice) for chain in chains])

    def what_counts(self, hole: Hole) -> Hashable:
        return hole.shots or (hole.par, hole.yards, hole.layout)

    def solve_holes(self, holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination]) -> SolvedHoles:
        if own := _own_games(holes):
            return own_solver.solve_holes(own, golfers, combinations)
        return solver.solve_holes(holes, solver.card_weights(golfers), combinations, self.charts)

    def negligible(self, holes: int) -> float:
        return NEGLIGIBLE

    def rating_effects(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
        return np.zeros((len(golfers), len(combinations), max(TOP_RATING, golfers.ratings.max()) + 1))

    def moments_by_rating(
        self, course: Course, golfers: Golfers, combinations: Sequence[Combination], ratings: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        raise InputError("QP ratings play no part in the shot-by-shot game, so there are none to sweep")

    def engines(self, course: Course, golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
        if own := _own_games(course.holes):
            return own_simulator.engines(own, golfers, combinations)
        return simulator.engines(course.holes, golfers, combinations, self.charts)
