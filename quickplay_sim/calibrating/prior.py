"""How golfers are taken to score where the reference does not say: on existing cards, on tour, or on another course."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from quickplay_sim.building.golfer_cards import AVERAGE_CARD
from quickplay_sim.building.rated_holes import is_laid_out, standard_holes
from quickplay_sim.building.standard import Throwers, is_on_standard
from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Choice
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers, mean_ranks
from quickplay_sim.domain.holes import PLAYING_YARDS, Hole
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots import solver as shots
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.rules import TYPICAL_YARDS
from quickplay_sim.scoring.study import Study

READINGS_WORTH = 40.0  # strokes a round from the best readings to the worst, for cards on another scale
RATINGS_WORTH = 1.5  # and from the best rating to the worst
TRACE = 1e-3  # the share of a prior that is spread thinly, so that no score is impossible


class Basis(Choice):
    EXISTING_CARDS = "the existing cards"
    LONG_GAME = "our shot-by-shot game"
    OWN_GAME = "the course's own shot-by-shot game"
    STANDARD = "our standard for golfers"
    TOUR_SCORING = "tour scoring on holes of these pars"


def basis_without_cards(study: Study, best: BestEnd, game: ShotByShot) -> Basis:
    """Return what knows how these golfers would score on a course that has no hole cards."""
    if study.course.has_shots:
        return Basis.OWN_GAME
    if not is_on_standard(study.golfers) or best is not BestEnd.LOW:
        return Basis.TOUR_SCORING
    is_rated = study.course.rating is not None and not is_laid_out(study.course)
    return Basis.STANDARD if is_rated or not game.can_play(study.course, study.golfers) else Basis.LONG_GAME


def _with_playable_yards(hole: Hole) -> Hole:
    yards = hole.yards or TYPICAL_YARDS.get(hole.par, 200 * hole.par - 450)
    return replace(hole, yards=int(np.clip(yards, *PLAYING_YARDS)))


def tour_scoring(study: Study, best: BestEnd, game: ShotByShot, combinations: Sequence[Combination]) -> np.ndarray:
    """Return a tour golfer's scoring on such holes, made better or worse by each card's readings and rating."""
    holes = list(map(_with_playable_yards, study.course.holes))
    average = shots.solve_holes(holes, AVERAGE_CARD[None], combinations, game.charts)
    ratings = study.golfers.ratings
    gaps = READINGS_WORTH * (mean_ranks(study.golfers) - 0.5) * best.sign
    gaps -= RATINGS_WORTH * (ratings - ratings.mean()) / max(np.ptp(ratings), 10)
    return dist.tilted(average.strokes, gaps[:, None, None] / 18)


def hole_means_on(like: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """Return the mean score on a hole of another course, by golfer and combination."""
    return dist.mean(QUICK_PLAY.solve_holes(like.holes, golfers, combinations).strokes).mean(axis=2)


def with_gaps_of(like: Course, golfers: Golfers, estimate: Estimate, pool: Pool) -> Estimate:
    """Keep the field's scoring, and take the golfers' gaps and the letters' worth from another course."""
    means = hole_means_on(like, golfers, pool.combinations)
    field = pool.pooled(estimate.holes)
    spread = np.maximum(field, 1e-6 * (dist.strokes(field) > 0))
    holes = dist.tilted(spread / spread.sum(axis=1, keepdims=True), (means - pool.pooled(means))[..., None])
    return Estimate(shrinkage.with_field(holes, pool, field), estimate.golfer_weights, golfer_trust=1.0)


@dataclass(frozen=True)
class StartingScores:
    """This is the `Prior` that recorded scores move. It is worked out when it is first called."""

    study: Study
    shots_game: ShotByShot
    pool: Pool
    best: BestEnd

    def __call__(self) -> np.ndarray:
        return self._holes

    @property
    def basis(self) -> Basis:
        if self.study.course.has_cards:
            return Basis.EXISTING_CARDS
        return basis_without_cards(self.study, self.best, self.shots_game)

    def _on_the_standard(self) -> np.ndarray:
        """Return the standard's scoring. A course with no rating could be of any hardness, so the scores set it."""
        holes = standard_holes(self.study.course, self.shots_game)
        field = Throwers.of(self.study.golfers)
        if self.study.course.rating is None:
            mean_round = float(dist.mean(self.pool.holes).sum())
            holes = holes.averaging(mean_round, field, self.pool.chances, self.pool.golfer_shares)
        return holes.solve(field, self.pool.combinations)

    @cached_property
    def _holes(self) -> np.ndarray:
        if self.basis is Basis.TOUR_SCORING:
            holes = tour_scoring(self.study, self.best, self.shots_game, self.pool.combinations)
        elif self.basis is Basis.STANDARD:
            holes = self._on_the_standard()
        else:
            game = QUICK_PLAY if self.basis is Basis.EXISTING_CARDS else self.shots_game
            holes = self.study.solve_holes(game, self.pool.combinations).strokes
        holes = dist.widened(holes, self.pool.holes.shape[-1])
        strokes = dist.strokes(holes)
        trace = 0.2 ** np.abs(strokes - dist.mean(holes)[..., None]) * (strokes > 0)
        return (1 - TRACE) * holes + TRACE * trace / trace.sum(axis=-1, keepdims=True)
