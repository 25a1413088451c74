"""What counts and averages share as references. They name no golfers and no days."""

from dataclasses import dataclass
from typing import NamedTuple, NoReturn

import numpy as np

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.differences import NO_ROWS, Comparison, Differences
from quickplay_sim.checking.references.base import Estimate, Label, Pool, Prior, Reference, every_combination
from quickplay_sim.checking.residuals import tour_day_variance
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.scores import Scores
from quickplay_sim.scoring.study import Study

MOST_STRENGTH = 0.8  # strokes a hole
# Figures by hole are taken to come at the pace of a usual event.
EVENT_ROUNDS = 450
EVENT_DAYS = 4


class Recording(NamedTuple):
    """The user may say these things about how scores were recorded."""

    field_strength: float = 0.0  # how many strokes a round better the recorded field was than the study's golfers
    independent: bool = False  # rounds of one day share no weather

    def label(self, study: Study, name: str, fingerprint: str) -> Label:
        """Return the label of figures by hole, after refusing a field strength that no course could bear."""
        most = MOST_STRENGTH * len(study.course.holes)
        given.number("the field strength", self.field_strength, -most, most)
        is_rolled = len(study.chances()) > 1
        return Label(name, study.conditions_name, fingerprint, independent=self.independent, taken_as_rolled=is_rolled)


def even_pool(study: Study, holes: np.ndarray, played: np.ndarray, *, only_means: bool = False) -> Pool:
    """Return a pool in which every golfer has the same share, under the study's conditions."""
    combinations, chances = every_combination(study.course, [study.conditions])
    golfers = len(study.golfers)
    return Pool(combinations, np.repeat(chances / golfers, golfers, axis=0), holes, played, only_means)


def _days(played: np.ndarray) -> float:
    return max(played.mean() * EVENT_DAYS / EVENT_ROUNDS, 1)


@dataclass
class UnnamedReference(Reference):
    label: Label
    pool: Pool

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

    def _hole_errors(self, quick: Scores, played: np.ndarray) -> intervals.Error:
        se = np.sqrt(self.pool.hole_variances(quick) / played + self._days_variance(dist.mean(quick.holes), 1, played))
        if played.max() > intervals.EXACT_UP_TO:
            return intervals.Error(se)
        played = np.rint(played).astype(int)
        ours = self.pool.pooled(quick.holes)
        # A hole with fewer scores than the others is padded with scores of 0.
        is_played = np.arange(played.max())[None, :, None] < played[:, None, None]
        expected = np.where(is_played, ours[:, None], dist.strokes(ours) == 0)
        totals = np.rint(dist.mean(self.pool.holes) * played).astype(int)
        return intervals.Error(se, within_chance=intervals.passes_exact_test(expected, totals))

    def differences(self, quick: Scores) -> Differences:
        pool = self.pool
        half_width = dice_half_width = 0.0
        errors = intervals.Error(np.zeros(len(pool.holes)))
        if pool.played is not None:
            half_width, dice_half_width = self._half_widths(quick, pool.played)
            errors = self._hole_errors(quick, pool.played)
        ours = dist.mean(pool.pooled(quick.rounds)[None])
        theirs = dist.mean(pool.holes).sum(keepdims=True)
        conditions = Comparison([self.label.conditions], ours, theirs, [pool.rounds], half_width)
        return Differences(NO_ROWS, conditions, errors, half_width, dice_half_width)

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        """Follow a whole event's figures in full, with the effects of its days, since that is how the course played."""
        model = shrinkage.Shrinkage(prior(), self.pool, study.course.has_cards)
        level, days = model.level_and_days(float(self._days_variance(model.means, model.holes, model.played)))
        return model.estimate(np.full(model.means.shape, level), days * shrinkage.fading(model.played.mean()))
