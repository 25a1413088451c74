"""Figures by hole as a reference: counts of scores, or averages. They name no golfers and no days."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, NoReturn

import numpy as np

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.intervals import StandardError
from quickplay_sim.checking.references import base
from quickplay_sim.checking.residuals import tour_day_variance
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleAverages, HoleScores
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Bits, picked
from quickplay_sim.scoring.study import Study

MOST_STRENGTH = 0.8  # strokes a hole
# Figures by hole are taken to come at the pace of a usual event.
EVENT_ROUNDS = 450
EVENT_DAYS = 4


class Recording(NamedTuple):
    """The user may say these things about how scores were recorded."""

    field_strength: float = 0.0  # how many strokes a round better the recorded field was than the study's golfers
    independent: bool = False  # rounds of one day share no weather


def _days(played: np.ndarray) -> float:
    return max(played.mean() * EVENT_DAYS / EVENT_ROUNDS, 1)


@dataclass
class UnnamedReference(base.Reference):
    """Every golfer is taken to have the same share of the scores, under the study's conditions."""

    label: base.Label
    pool: base.Pool

    def named_golfers(self) -> NoReturn:
        raise InputError(f"{self.label.name} holds figures by hole, which name no golfers: QP ratings need scorecards")

    def evidence(self, study: Study) -> NoReturn:
        self.named_golfers()

    def _days_variance(self, means: np.ndarray, holes: int, played: np.ndarray) -> np.ndarray:
        """Return what days add to the variance of a mean over so many holes. `means` is by golfer and combination."""
        chances = self.pool.mix.sum(axis=0)
        by_combination = means.mean(axis=0)
        one_day = chances @ (by_combination - chances @ by_combination) ** 2
        if not self.label.independent:
            one_day = np.maximum(one_day, tour_day_variance(holes))
        return one_day * (1 / _days(played) - 1 / played.mean())

    def _half_widths(self, quick: Scores, played: np.ndarray) -> tuple[float, float]:
        """Return the half-width for the mean round, both with the variance of the days and without it."""
        pool = self.pool
        # The figures hide the covariance that golfers and conditions give to holes, so the cards supply it.
        covariance = dist.variance(pool.pooled(quick.rounds)) - dist.variance(pool.pooled(quick.holes)).sum()
        dice = float((pool.hole_variances(quick) / played).sum() + max(covariance, 0) / played.mean())
        means = dist.mean(quick.rounds)
        half_width = intervals.Z * float(dice + self._days_variance(means, len(played), played)) ** 0.5
        if _days(played) == 1:
            half_width = max(half_width, intervals.mixture_half_width(means.mean(axis=0), pool.mix.sum(axis=0), dice))
        return half_width, intervals.Z * dice**0.5

    def _hole_errors(self, quick: Scores, played: np.ndarray) -> StandardError:
        se = np.sqrt(self.pool.hole_variances(quick) / played + self._days_variance(dist.mean(quick.holes), 1, played))
        if played.max() > intervals.EXACT_UP_TO:
            return StandardError(se)
        played = np.rint(played).astype(int)
        ours = self.pool.pooled(quick.holes)
        # A hole with fewer scores than the others is padded with scores of 0.
        is_played = np.arange(played.max())[None, :, None] < played[:, None, None]
        expected = np.where(is_played, ours[:, None], dist.strokes(ours) == 0)
        totals = np.rint(dist.mean(self.pool.holes) * played).astype(int)
        return StandardError(se, exact_tails=intervals.exact_tails(expected, totals))

    def differences(self, quick: Scores) -> base.Differences:
        pool = self.pool
        half_width = dice_half_width = 0.0
        errors = StandardError(np.zeros(len(pool.holes)))
        if pool.played is not None:
            half_width, dice_half_width = self._half_widths(quick, pool.played)
            errors = self._hole_errors(quick, pool.played)
        ours = dist.mean(pool.pooled(quick.rounds)[None])
        theirs = dist.mean(pool.holes).sum(keepdims=True)
        conditions = base.Comparison([self.label.conditions], ours, theirs, [pool.rounds], half_width)
        return base.Differences(base.NO_ROWS, conditions, errors, half_width, dice_half_width)

    def estimate(self, study: Study, prior: base.Prior) -> base.Estimate:
        """Follow a whole event's figures in full, with the effects of its days, since that is how the course played."""
        model = shrinkage.Shrinkage(prior(), self.pool, base.says_how_it_plays(study.course))
        level, days = model.level_and_days(float(self._days_variance(model.means, model.holes, model.played)))
        return model.estimate(np.full(model.means.shape, level), days * shrinkage.fading(model.played.mean()))


def _shares_and_rounds(counts: HoleScores, field_strength: float) -> tuple[np.ndarray, np.ndarray]:
    """Return shares by hole and strokes, and rounds by hole. A stronger field's scores are made evenly worse."""
    played = counts.by_strokes().sum(axis=1)
    shares = counts.by_strokes() / played[:, None]
    if field_strength:
        # A trace of every class lets a hole move even if it has few kinds of score.
        for hole, row in zip(counts.holes, shares):
            row[max(hole.par - 1, 1) : hole.par + 3] += 1e-6
        shares = dist.tilted(shares / shares.sum(axis=1, keepdims=True), field_strength / len(shares))
    return shares, played


@dataclass
class CountsReference(UnnamedReference):
    counts: HoleScores
    field_strength: float

    def folds(self, most: int, bits: Bits) -> Iterator[base.Fold]:
        whole = np.array(self.counts.counts)
        count = min(most, round(whole.sum(axis=1).min()))
        if count < 2:
            return
        left = whole.copy()
        for remaining in range(count, 0, -1):
            held = np.array([picked(bits, row, sum(row) // remaining) for row in left.tolist()])
            left -= held
            yield base.Fold(self._with_counts(whole - held), self._with_counts(held))

    def _with_counts(self, counts: np.ndarray) -> "CountsReference":
        part = replace(self.counts, counts=tuple(map(tuple, counts)), averages=(None,) * len(counts))
        shares, played = _shares_and_rounds(part, self.field_strength)
        return replace(self, counts=part, pool=replace(self.pool, holes=shares, played=played))


class AveragesReference(UnnamedReference):
    """The pool's holes have the averages as their means, and are spread as such holes are on tour."""

    def estimate(self, study: Study, prior: base.Prior) -> base.Estimate:
        """Move only the means of existing cards or of an owner's game, since averages say nothing about spread."""
        pool = self.pool
        before = prior()
        means = dist.mean(pool.holes)
        if pool.played is not None:
            means = dist.mean(pool.pooled(super().estimate(study, lambda: before).holes))
        holes = dist.tilted(before, means - dist.mean(pool.pooled(before)))
        # A club's scores are not spread as the tour's are.
        if base.says_how_it_plays(study.course) or study.golfers.has_club_cards:
            return base.Estimate(holes, pool.golfer_shares, shrinkage.DESIGNERS_CARDS.golfer_trust)
        holes = shrinkage.with_field(holes, pool, tour_holes(study.course.pars, means))
        return base.Estimate(holes, pool.golfer_shares, shrinkage.A_GUESS.golfer_trust)


def _require_same_pars(counts: HoleScores, course: Course) -> None:
    for ours, theirs in zip(course.holes, counts.holes):
        if ours.par != theirs.par:
            cause = f"hole {theirs.number} is a par {theirs.par} here, and a par {ours.par} on {course.name}"
            raise InputError(counts.origin.fault(cause))


def by_hole(study: Study, figures: HoleScores | HoleAverages, recording: Recording) -> UnnamedReference:
    course = study.course
    figures.origin.require_same_holes(len(figures.averages), course)
    if isinstance(figures, HoleScores):
        _require_same_pars(figures, course)
    elif None in figures.averages:
        raise InputError(figures.origin.fault("every hole needs its average"))
    most = MOST_STRENGTH * len(course.holes)
    strength = given.number("the field strength", recording.field_strength, -most, most)

    combinations, chances = base.every_combination(course, [study.conditions])
    mix = np.repeat(chances / len(study.golfers), len(study.golfers), axis=0)
    is_rolled = len(study.chances()) > 1
    name = figures.origin.name
    label = base.Label(name, study.conditions_name, independent=recording.independent, taken_as_rolled=is_rolled)
    if isinstance(figures, HoleScores):
        label = replace(label, fingerprint=base.fingerprint(np.array(figures.counts)))
        pool = base.Pool(combinations, mix, *_shares_and_rounds(figures, strength))
        return CountsReference(label, pool, figures, strength)
    averages = np.array(figures.averages, float)
    label = replace(label, fingerprint=base.fingerprint(1000 * averages), rounds_assumed=not figures.rounds)
    holes = tour_holes(course.pars, averages + strength / len(averages))
    played = np.array(figures.rounds or [EVENT_ROUNDS] * len(averages))
    return AveragesReference(label, base.Pool(combinations, mix, holes, played, only_means=True))
