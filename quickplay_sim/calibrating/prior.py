"""How golfers are taken to score before any recorded score is seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from quickplay_sim.building.standard import AVERAGE_CARD
from quickplay_sim.checking.references.base import Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers, mean_ranks
from quickplay_sim.domain.holes import PLAYING_YARDS, Hole
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots import solver as shots
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.rules import TYPICAL_YARDS
from quickplay_sim.scoring.study import Study

# For cards on another scale: strokes a round from the best readings to the worst, and the best rating to the worst.
READINGS_WORTH, RATINGS_WORTH = 40.0, 1.5
TRACE = 1e-3  # mixed into a prior, so that no score is impossible


class Basis(Enum):
    EXISTING_CARDS = auto()
    LONG_GAME = auto()
    TOUR_SCORING = auto()


def _with_playable_yards(hole: Hole) -> Hole:
    yards = hole.yards or TYPICAL_YARDS.get(hole.par, 200 * hole.par - 450)
    return replace(hole, yards=int(np.clip(yards, *PLAYING_YARDS)))


def tour_scoring(
    course: Course, golfers: Golfers, best: BestEnd, game: ShotByShot, combinations: Sequence[Combination]
) -> np.ndarray:
    """A tour golfer's scoring on such holes, made better or worse by each card's readings and rating."""
    holes = list(map(_with_playable_yards, course.holes))
    average = shots.solve_holes(holes, AVERAGE_CARD[None], combinations, game.charts)
    ratings = golfers.ratings
    gaps = READINGS_WORTH * (mean_ranks(golfers) - 0.5) * best.sign
    gaps -= RATINGS_WORTH * (ratings - ratings.mean()) / max(np.ptp(ratings), 10)
    return dist.tilted(average.strokes, gaps[:, None, None] / 18)


@dataclass(frozen=True)
class StartingScores:
    """A `Prior`, which is worked out when it is first called."""

    study: Study
    long_game: ShotByShot
    pool: Pool
    best: BestEnd

    def __call__(self) -> np.ndarray:
        return self._holes

    @property
    def basis(self) -> Basis:
        course, golfers = self.study.course, self.study.golfers
        if course.has_cards:
            return Basis.EXISTING_CARDS
        if golfers.marked and self.long_game.can_play(course, golfers):
            return Basis.LONG_GAME
        return Basis.TOUR_SCORING

    @cached_property
    def _holes(self) -> np.ndarray:
        match self.basis:
            case Basis.EXISTING_CARDS:
                holes = self.study.solve_holes(QUICK_PLAY, self.pool.combinations).strokes
            case Basis.LONG_GAME:
                holes = self.study.solve_holes(self.long_game, self.pool.combinations).strokes
            case Basis.TOUR_SCORING:
                holes = tour_scoring(
                    self.study.course, self.study.golfers, self.best, self.long_game, self.pool.combinations
                )
        holes = dist.widened(holes, self.pool.holes.shape[-1])
        strokes = dist.strokes(holes)
        trace = 0.2 ** np.abs(strokes - dist.mean(holes)[..., None]) * (strokes > 0)
        return (1 - TRACE) * holes + TRACE * trace / trace.sum(axis=-1, keepdims=True)
