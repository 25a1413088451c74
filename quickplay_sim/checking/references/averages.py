"""Each hole's average as a reference."""

from dataclasses import replace

import numpy as np

from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Prior, fingerprint
from quickplay_sim.checking.references.unnamed import EVENT_ROUNDS, Recording, UnnamedReference, even_pool
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.scoring.study import Study


class AveragesReference(UnnamedReference):
    """The pool's holes have the averages as their means, and are spread as such holes are on tour."""

    @classmethod
    def of(cls, study: Study, recorded: HoleAverages, recording: Recording) -> "AveragesReference":
        recorded.origin.require_same_holes(len(recorded.averages), study.course)
        if None in recorded.averages:
            raise InputError(recorded.origin.fault("every hole needs its average"))
        averages = np.array(recorded.averages, float)
        label = recording.label(study, recorded.origin.name, fingerprint(1000 * averages))
        holes = tour_holes(study.course.pars.tolist(), (averages + recording.field_strength / len(averages)).tolist())
        played = np.array(recorded.rounds or [EVENT_ROUNDS] * len(averages))
        return cls(replace(label, rounds_assumed=not recorded.rounds), even_pool(study, holes, played, only_means=True))

    def as_targets(self) -> "AveragesReference":
        """Return the same averages with no sampling error, as a design wants them."""
        return AveragesReference(replace(self.label, rounds_assumed=False), replace(self.pool, played=None))

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        """Move only the means of existing cards, since averages say nothing about spread."""
        pool = self.pool
        before = prior()
        means = dist.mean(pool.holes)
        if pool.played is not None:
            means = dist.mean(pool.pooled(super().estimate(study, lambda: before).holes))
        holes = dist.tilted(before, means - dist.mean(pool.pooled(before)))
        if study.course.has_cards:
            return Estimate(holes, pool.golfer_shares, shrinkage.DESIGNERS_CARDS.golfer_trust)
        holes = shrinkage.with_field(holes, pool, tour_holes(study.course.pars.tolist(), means.tolist()))
        return Estimate(holes, pool.golfer_shares, shrinkage.A_GUESS.golfer_trust)
