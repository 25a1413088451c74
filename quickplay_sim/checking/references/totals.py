"""Recorded rounds of which only the totals are known."""

from dataclasses import dataclass

from quickplay_sim.checking.intervals import Error
from quickplay_sim.checking.references.rounds import RoundsReference
from quickplay_sim.domain.scores import Scores


@dataclass(frozen=True)
class TotalsReference(RoundsReference):
    """Each round is held as one long hole, so that all that is said of whole rounds is said the same way."""

    def _hole_errors(self, quick: Scores) -> Error | None:
        return None
