"""Each hole's average as a reference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Fold, Label, Pool, Prior, fingerprint
from quickplay_sim.checking.references.unnamed import EVENT_ROUNDS, Recording, Unnamed, whole_field
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class AveragesReference(Unnamed):
    """The pool's holes have the averages as their means, and are spread as such holes are on tour."""

    label: Label
    _pool: Pool

    @classmethod
    def of(cls, study: Study, recorded: HoleAverages, recording: Recording) -> "AveragesReference":
        course = study.course
        recorded.origin.require_same_holes(len(recorded.averages), course)
        averages = np.array(recorded.whole(), float)
        label, combinations, mix = whole_field(study, recorded.origin.name, fingerprint(1000 * averages), recording)
        holes = tour_holes(course.pars.tolist(), (averages + recording.field_strength / len(averages)).tolist())
        played = np.array(recorded.rounds or [EVENT_ROUNDS] * len(averages))
        label = replace(label, rounds_assumed=not recorded.rounds)
        return cls(label, Pool(combinations, mix, holes, played, only_means=True))

    @property
    def pool(self) -> Pool:
        return self._pool

    def as_targets(self) -> "AveragesReference":
        """For a design, whose averages are what is wanted, and so carry no luck."""
        return AveragesReference(replace(self.label, rounds_assumed=False), replace(self.pool, played=None))

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        """Existing cards keep their own spread, of which averages say nothing."""
        before, pool, has_cards = prior(), self.pool, study.course.has_cards
        means = dist.mean(pool.holes)
        if pool.played is not None:
            means = dist.mean(pool.pooled(self._shrunk(shrinkage.Before(before, pool, has_cards), pool.played).holes))
        holes = dist.tilted(before, means - dist.mean(pool.pooled(before)))
        if not has_cards:
            holes = shrinkage.with_field(holes, pool, tour_holes(study.course.pars.tolist(), means.tolist()))
        return Estimate(holes, pool.golfer_shares, golfer_trust=shrinkage.trust_with_no_names(has_cards))

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        return iter(())
