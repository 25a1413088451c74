"""Counts of each hole's scores as a reference. They name no golfers, and hold no whole rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.differences import COMPARED, Differences, compared
from quickplay_sim.checking.references.base import (
    Estimate,
    Evidence,
    Fold,
    Label,
    Pool,
    Prior,
    Totals,
    every_combination,
    fingerprint,
)
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import AS_ROLLED, Combination
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.domain.scores import Scores
from quickplay_sim.scoring.study import Study

MOST_STRENGTH = 0.8  # strokes a hole


@dataclass(frozen=True)
class CountsReference:
    label: Label
    counts: HoleScores
    field_strength: float  # how many strokes a round better the recorded field was than the study's golfers
    combinations: list[Combination]
    mix: np.ndarray  # every golfer alike, under the study's conditions

    @classmethod
    def of(cls, study: Study, counts: HoleScores, field_strength: float = 0.0) -> "CountsReference":
        course, origin = study.course, counts.origin
        origin.require_same_holes(len(counts.holes), course)
        most = MOST_STRENGTH * len(course.holes)
        given.number("the field strength", field_strength, -most, most)
        for ours, theirs in zip(course.holes, counts.holes):
            if ours.par != theirs.par:
                cause = f"hole {theirs.number} is a par {theirs.par} here, and a par {ours.par} on {course.name}"
                raise InputError(origin.fault(cause))
        label = Label(origin.name, study.conditions_name, fingerprint(np.array(counts.counts)))
        if study.conditions == AS_ROLLED and len(study.chances()) > 1:
            label = replace(label, notices=(Notice(Code.TAKEN_AS_ROLLED),))
        combinations, (chances,) = every_combination(course, [study.conditions])
        mix = np.tile(chances / len(study.golfers), (len(study.golfers), 1))
        return cls(label, counts, field_strength, combinations, mix)

    @cached_property
    def played(self) -> np.ndarray:
        return self.counts.by_strokes().sum(axis=1)

    @cached_property
    def pool(self) -> Pool:
        """As the study's golfers would have scored: a stronger field's scores are made worse, evenly over the holes."""
        holes = self.counts.by_strokes() / self.played[:, None]
        if self.field_strength:
            # A trace of every class, so that a hole with few kinds of score can still move.
            for hole, row in zip(self.counts.holes, holes):
                row[max(hole.par - 1, 1) : hole.par + 3] += 1e-6
            holes = dist.tilted(holes / holes.sum(axis=1, keepdims=True), self.field_strength / len(holes))
        return Pool(self.combinations, self.mix, holes, self.played)

    def differences(self, quick: Scores) -> Differences:
        pool = self.pool
        our_rounds = pool.pooled(quick.rounds)
        # Counts hide how holes move together, through golfers and conditions. The cards supply that part.
        together = max(dist.variance(our_rounds) - dist.variance(pool.pooled(quick.holes)).sum(), 0)
        variances = pool.hole_variances(quick) / self.played
        half = intervals.Z * float(variances.sum() + together / self.played.mean()) ** 0.5
        overall = compared(pool.rounds, dist.mean(our_rounds), dist.mean(pool.holes).sum(), half)
        return Differences(
            half_width=half,
            golfers=pd.DataFrame(columns=["golfer", *COMPARED]),
            conditions=pd.DataFrame([{"conditions": self.label.conditions} | overall]),
            holes=intervals.HoleErrors(np.sqrt(variances)),
            notices=(Notice(Code.COUNTS_HIDE_DAYS),),
        )

    def totals(self) -> Totals:
        return Totals(np.empty(0, int), np.empty(0))

    def named_golfers(self) -> np.ndarray:
        raise self._no_golfers()

    def evidence(self, study: Study) -> Evidence:
        raise self._no_golfers()

    def _no_golfers(self) -> InputError:
        return InputError(f"{self.label.name} holds counts, which name no golfers: QP ratings need scorecards")

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        return np.zeros(len(letters), bool)

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        before = shrinkage.Before(prior(), self.pool)
        return before.moved(shrinkage.level_shift(before, self.played), self.played, rounds_a_golfer=0)

    def folds(self, most: int, rng: np.random.Generator) -> Iterator[Fold]:
        count = min(most, round(self.played.min()))
        if count < 2:
            return
        whole = np.array(self.counts.counts)
        left = whole.copy()
        for remaining in range(count, 0, -1):
            held = np.array([rng.multivariate_hypergeometric(row, row.sum() // remaining) for row in left])
            left -= held
            yield Fold(self._with_counts(whole - held), self._with_counts(held))

    def _with_counts(self, counts: np.ndarray) -> "CountsReference":
        part = replace(self.counts, counts=tuple(map(tuple, counts)), averages=(None,) * len(counts))
        return replace(self, counts=part)
