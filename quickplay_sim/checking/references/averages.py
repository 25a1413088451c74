"""Each hole's average as a reference. Averages come with no count of rounds, so they are taken as exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.differences import COMPARED, Differences, compared
from quickplay_sim.checking.intervals import HoleErrors
from quickplay_sim.checking.references.base import Estimate, Fold, Label, Pool, Prior, Unnamed, fingerprint, whole_field
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class AveragesReference(Unnamed):
    """The pool's holes have the averages as their means, and are spread as such holes are on tour."""

    label: Label
    pool: Pool

    @classmethod
    def of(cls, study: Study, recorded: HoleAverages, field_strength: float = 0.0) -> "AveragesReference":
        course = study.course
        recorded.origin.require_same_holes(len(recorded.averages), course)
        averages = np.array(recorded.whole(), float)
        label, combinations, mix = whole_field(
            study, recorded.origin.name, fingerprint(1000 * averages), field_strength
        )
        holes = tour_holes(course.pars.tolist(), (averages + field_strength / len(averages)).tolist())
        return cls(label, Pool(combinations, mix, holes, played=None, only_means=True))

    def differences(self, quick: Scores) -> Differences:
        pool = self.pool
        overall = compared(None, dist.mean(pool.pooled(quick.rounds)), dist.mean(pool.holes).sum(), 0.0)
        return Differences(
            half_width=0.0,
            golfers=pd.DataFrame(columns=["golfer", *COMPARED]),
            conditions=pd.DataFrame([{"conditions": self.label.conditions} | overall]),
            holes=HoleErrors(np.zeros(len(pool.holes))),
            notices=(Notice(Code.AVERAGES_TAKEN_AS_EXACT),),
        )

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        return np.zeros(len(letters), bool)

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        """Existing cards keep their own spread, of which averages say nothing."""
        before, pool = prior(), self.pool
        holes = dist.tilted(before, dist.mean(pool.holes) - dist.mean(pool.pooled(before)))
        if not study.course.has_cards:
            holes = shrinkage.with_field(holes, pool, pool.holes)
        return Estimate(holes, pool.golfer_shares, golfer_trust=shrinkage.trust_with_no_names(study.course.has_cards))

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        return iter(())
