"""Recorded rounds of which only the totals are known."""

from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.checking.differences import Differences
from quickplay_sim.checking.intervals import HoleErrors
from quickplay_sim.checking.references.rounds import RoundsReference
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.scores import Scores


@dataclass(frozen=True)
class TotalsReference(RoundsReference):
    """Each round is held as one long hole, so that all that is said of whole rounds is said the same way."""

    def _hole_errors(self, quick: Scores, days: np.ndarray) -> HoleErrors | None:
        return None

    def differences(self, quick: Scores) -> Differences:
        found = super().differences(quick)
        return replace(found, notices=(Notice(Code.ROUND_TOTALS_ONLY), *found.notices))
