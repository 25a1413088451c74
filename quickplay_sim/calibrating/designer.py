"""What a new course's hole cards should do, from its figures and from how its golfers differ."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from quickplay_sim.building.course import every_average, laid_out, with_fitted_layouts
from quickplay_sim.building.golfer_cards import AVERAGE_CARD
from quickplay_sim.building.rated_holes import is_laid_out, standard_holes
from quickplay_sim.building.standard import TOUR_AVERAGE, StandardHoles, Throwers
from quickplay_sim.calibrating.prior import Basis, basis_without_cards, hole_means_on, tour_scoring
from quickplay_sim.calibrating.problem import Target
from quickplay_sim.calibrating.reachable import within_reach
from quickplay_sim.calibrating.scale import best_end, choose_best_end, own_games_end
from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Pool, Reference
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Choice
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.records import HoleAverages, HoleScores, Origin
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.rules import layout_faults
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

GUESSED_GAPS = 0.05  # the trust in gaps that come only from the order of readings and ratings
USUAL_WORTH = 100  # the rounds that the usual spread counts for, beside a few counts
FROM_SCORECARD = Origin("the scorecard", "the scoring that the scorecard suggests")
FROM_CARDS = Origin("the hole cards", "the course's own hole cards")


class HolesFrom(Choice):
    COUNTS = "counts"
    AVERAGES = "averages"
    ROUND_AVERAGE = "an average for the round"
    RATING = "rating"
    YARDS = "par and yards"
    CARDS = "its hole cards"
    OWN_GAME = "its own game"


class GolfersFrom(Choice):
    """This says where the gaps between golfers, and the letters' worth, come from."""

    LIKE = "another course"
    LONG_GAME = "the shot-by-shot game"
    OWN_GAME = "the course's own game"
    STANDARD = "the standard"
    ORDER = "readings and ratings"
    CARDS = "the same course"


_GOLFERS_FROM = {
    Basis.LONG_GAME: GolfersFrom.LONG_GAME,
    Basis.OWN_GAME: GolfersFrom.OWN_GAME,
    Basis.STANDARD: GolfersFrom.STANDARD,
    Basis.TOUR_SCORING: GolfersFrom.ORDER,
}


@dataclass(frozen=True)
class Request:
    figures: HoleScores | HoleAverages | None
    like: Course | None
    rows: int | None
    best: BestEnd | None
    field_strength: float


class Designer:
    """This works out a course's reference and target. A course that comes with hole cards is to play as those do."""

    def __init__(self, study: Study, request: Request, game: ShotByShot) -> None:
        self.study = study
        self.request = request
        self.game = game
        self.keeps_cards = study.course.has_cards
        asked = request.best or (best_end(study.course) if self.keeps_cards else None)
        self.games_end = None
        if study.course.has_shots and not self.keeps_cards:
            study.require_playable(game)
            self.games_end = own_games_end(study, game)
            asked = asked or self.games_end or BestEnd.LOW
        self.best = choose_best_end(study.golfers, request.like, asked)
        self.basis = basis_without_cards(study, self.best, game)
        self.golfers_from = GolfersFrom.LIKE if request.like else _GOLFERS_FROM[self.basis]
        if self.keeps_cards:
            self.golfers_from = GolfersFrom.CARDS

    @property
    def holes_from(self) -> HolesFrom:
        figures = self.request.figures
        if self.keeps_cards or (figures and figures.origin is FROM_CARDS):
            return HolesFrom.CARDS
        if isinstance(figures, HoleScores):
            return HolesFrom.COUNTS
        if figures:
            return HolesFrom.AVERAGES if any(figures.averages) else HolesFrom.ROUND_AVERAGE
        if self.basis is Basis.OWN_GAME:
            return HolesFrom.OWN_GAME
        is_rated = self.basis is Basis.STANDARD and self.study.course.rating is not None
        return HolesFrom.RATING if is_rated else HolesFrom.YARDS

    @property
    def _follows_a_game(self) -> bool:
        return self.golfers_from in (GolfersFrom.LONG_GAME, GolfersFrom.OWN_GAME)

    @cached_property
    def _field(self) -> Throwers:
        return Throwers.of(self.study.golfers)

    @cached_property
    def scorecard_holes(self) -> StandardHoles:
        return standard_holes(self.study.course, self.game)

    @cached_property
    def _fitted_holes(self) -> StandardHoles:
        return self.scorecard_holes.averaging(dist.mean(self.reference.pool.holes), self._field, self.study.chances())

    def _scoring(self, combinations: list[Combination]) -> np.ndarray:
        """Return distributions by golfer, combination, hole and strokes, which take no account of the figures."""
        study = self.study
        if self.basis is Basis.STANDARD:
            return self.scorecard_holes.solve(self._field, combinations)
        if self._follows_a_game:
            return study.solve_holes(self.game, combinations).strokes
        if self.request.like is None:
            return tour_scoring(study, self.best, self.game, combinations)
        means = hole_means_on(self.request.like, study.golfers, [*combinations, Combination()])
        if self.basis is Basis.OWN_GAME:
            no_conditions = study.solve_holes(self.game, [Combination()]).strokes
        else:
            no_conditions = tour_scoring(study, self.best, self.game, [Combination()])
        return dist.tilted(no_conditions.mean(axis=(0, 1)), (means[:, :-1] - means[:, -1].mean())[..., None])

    def _suggested(self) -> np.ndarray:
        """Return the field's distributions by hole, from the scorecard alone."""
        chances = self.study.chances()
        return np.tensordot(list(chances.values()), self._scoring(list(chances)).mean(axis=0), 1)

    def _with_averages(self, counts: HoleScores) -> HoleScores:
        """Give counts their averages. A club's scores worse than a double are often worse than a triple too."""
        suggested = self._suggested()
        worse = np.where(dist.strokes(suggested) > self.study.course.pars[:, None] + 2, suggested + 1e-12, 0)
        beyond_triple = dist.mean(worse) / worse.sum(axis=1) - self.study.course.pars - 3
        tallies = counts.by_strokes()
        averages = (dist.mean(tallies) + np.array(counts.counts)[:, -1] * beyond_triple) / tallies.sum(axis=1)
        return replace(counts, averages=tuple(own or ours for own, ours in zip(counts.averages, averages.tolist())))

    @cached_property
    def reference(self) -> Reference:
        """The scoring to match. A hole with no average gets the one that the scorecard suggests."""
        study = self.study
        figures = self.request.figures
        if self.keeps_cards:
            return ExactReference.of(study, QUICK_PLAY, ruled_out_too=True, name=FROM_CARDS.name)
        if figures is None and self._follows_a_game:
            return ExactReference.of(study, self.game, ruled_out_too=True)
        recording = Recording(self.request.field_strength)
        if isinstance(figures, HoleScores):
            return by_hole(study, self._with_averages(figures) if self.basis is Basis.STANDARD else figures, recording)
        figures = figures or HoleAverages(FROM_SCORECARD, (None,) * len(study.course.holes))
        if None in figures.averages:
            figures = every_average(figures, dist.mean(self._suggested()))
        averages = by_hole(study, figures, recording)  # they are targets here, and so have no sampling error
        label = replace(averages.label, rounds_assumed=False)
        return replace(averages, label=label, pool=replace(averages.pool, played=None))

    @property
    def lays_out(self) -> bool:
        """Whether the holes need new layouts, so that tour golfers play them alike in both games."""
        course = self.study.course
        if self.golfers_from is GolfersFrom.LONG_GAME:
            return self.request.figures is not None
        is_as_laid_out = is_laid_out(course) and self.holes_from is HolesFrom.YARDS
        return self.basis is Basis.STANDARD and not (self.keeps_cards or is_as_laid_out or layout_faults(course))

    def lay_out(self, runner: Runner) -> None:
        study = self.study
        if self.basis is Basis.STANDARD:
            chances = study.chances()
            wanted = np.tensordot(list(chances.values()), self._fitted_holes.solve(TOUR_AVERAGE, list(chances))[0], 1)
            self.study = study.with_course(laid_out(study, self.game, AVERAGE_CARD[None], wanted, runner))
        else:
            self.study = with_fitted_layouts(study, self.game, self.reference, runner)

    def _on_the_standard(self, pool: Pool) -> np.ndarray:
        holes = self._fitted_holes.solve(self._field, pool.combinations)
        if self.request.like:
            like = hole_means_on(self.request.like, self.study.golfers, pool.combinations)
            moved = like - dist.mean(holes).mean(axis=2)
            holes = dist.tilted(holes, (moved - pool.pooled(moved))[..., None])
        if pool.only_means:
            return holes
        usual = pool.pooled(holes)
        counted = _with_usual_worse(pool.holes, usual, self.study.course.pars)
        return shrinkage.with_field(holes, pool, _blended(counted, usual, pool))

    def target(self) -> Target:
        """Make each hole's field score as its figures say, while golfers and conditions keep their gaps from it."""
        pool = self.reference.pool
        if isinstance(self.reference, ExactReference):
            exact = Target.of(self.reference.estimate(self.study, lambda: pool.holes), pool)
            return within_reach(exact) if self.holes_from is HolesFrom.OWN_GAME else exact
        if self.basis is Basis.STANDARD:
            return Target.of(Estimate(self._on_the_standard(pool), pool.golfer_shares, 1.0), pool)
        scoring = self._scoring(pool.combinations)
        means = dist.mean(scoring)
        if self.basis is Basis.OWN_GAME:
            spread = dist.tilted(pool.pooled(scoring), dist.mean(pool.holes) - pool.pooled(means))
        else:
            spread = tour_holes(self.study.course.pars, dist.mean(pool.holes))
        holes = dist.tilted(spread, means - pool.pooled(means))
        is_as_the_game = self.basis is Basis.OWN_GAME and pool.only_means
        holes = shrinkage.with_field(holes, pool, spread if is_as_the_game else _blended(pool.holes, spread, pool))
        trust = GUESSED_GAPS if self.golfers_from is GolfersFrom.ORDER else 1.0
        return Target.of(Estimate(holes, pool.golfer_shares, trust), pool)


def _with_usual_worse(counted: np.ndarray, usual: np.ndarray, pars: np.ndarray) -> np.ndarray:
    """Share out the scores worse than a double as is usual, since counts do not say. The means are kept."""
    counted, usual = dist.aligned(counted, usual)
    is_worse = dist.strokes(usual) > pars[:, None] + 2
    worse = is_worse * (usual + 1e-12)
    worse *= ((is_worse * counted).sum(axis=1) / worse.sum(axis=1))[:, None]
    holes = np.where(is_worse, worse, counted)
    return dist.tilted(holes, dist.mean(counted) - dist.mean(holes))


def _blended(counted: np.ndarray, usual: np.ndarray, pool: Pool) -> np.ndarray:
    """Blend the spread of a few counts, which is mostly luck, with the usual one of the same means."""
    if pool.played is None:
        return counted
    counted, usual = dist.aligned(counted, usual)
    worth = USUAL_WORTH * np.maximum(1 - pool.played / shrinkage.ENOUGH_ROUNDS, 0)
    return counted + (worth / (worth + pool.played))[:, None] * (usual - counted)
