"""Counts of each hole's scores as a reference. They name no golfers, and hold no whole rounds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Fold, Label, Pool, Prior, fingerprint
from quickplay_sim.checking.references.unnamed import Recording, Unnamed, whole_field
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.sampling.dice import Bits, picked
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class CountsReference(Unnamed):
    label: Label
    counts: HoleScores
    field_strength: float  # how many strokes a round better the recorded field was than the study's golfers
    combinations: list[Combination]
    mix: np.ndarray  # every golfer alike, under the study's conditions

    @classmethod
    def of(cls, study: Study, counts: HoleScores, recording: Recording) -> "CountsReference":
        course, origin = study.course, counts.origin
        origin.require_same_holes(len(counts.holes), course)
        for ours, theirs in zip(course.holes, counts.holes):
            if ours.par != theirs.par:
                cause = f"hole {theirs.number} is a par {theirs.par} here, and a par {ours.par} on {course.name}"
                raise InputError(origin.fault(cause))
        label, combinations, mix = whole_field(study, origin.name, fingerprint(np.array(counts.counts)), recording)
        return cls(label, counts, recording.field_strength, combinations, mix)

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

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        return self._shrunk(shrinkage.Before(prior(), self.pool, study.course.has_cards), self.played)

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        count = min(most, round(self.played.min()))
        if count < 2:
            return
        whole = np.array(self.counts.counts)
        left = whole.copy()
        for remaining in range(count, 0, -1):
            held = np.array([picked(bits, row, sum(row) // remaining) for row in left.tolist()])
            left -= held
            yield Fold(self._with_counts(whole - held), self._with_counts(held))

    def _with_counts(self, counts: np.ndarray) -> "CountsReference":
        part = replace(self.counts, counts=tuple(map(tuple, counts)), averages=(None,) * len(counts))
        return replace(self, counts=part)
