"""Counts of each hole's scores as a reference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.checking.references.base import Fold, fingerprint
from quickplay_sim.checking.references.unnamed import Recording, UnnamedReference, even_pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.sampling.dice import Bits, picked
from quickplay_sim.scoring.study import Study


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

    @classmethod
    def of(cls, study: Study, counts: HoleScores, recording: Recording) -> "CountsReference":
        course = study.course
        counts.origin.require_same_holes(len(counts.holes), course)
        for ours, theirs in zip(course.holes, counts.holes):
            if ours.par != theirs.par:
                cause = f"hole {theirs.number} is a par {theirs.par} here, and a par {ours.par} on {course.name}"
                raise InputError(counts.origin.fault(cause))
        label = recording.label(study, counts.origin.name, fingerprint(np.array(counts.counts)))
        pool = even_pool(study, *_shares_and_rounds(counts, recording.field_strength))
        return cls(label, pool, counts, recording.field_strength)

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        whole = np.array(self.counts.counts)
        count = min(most, round(whole.sum(axis=1).min()))
        if count < 2:
            return
        left = whole.copy()
        for remaining in range(count, 0, -1):
            held = np.array([picked(bits, row, sum(row) // remaining) for row in left.tolist()])
            left -= held
            yield Fold(self._with_counts(whole - held), self._with_counts(held))

    def _with_counts(self, counts: np.ndarray) -> "CountsReference":
        part = replace(self.counts, counts=tuple(map(tuple, counts)), averages=(None,) * len(counts))
        shares, played = _shares_and_rounds(part, self.field_strength)
        return replace(self, counts=part, pool=replace(self.pool, holes=shares, played=played))
