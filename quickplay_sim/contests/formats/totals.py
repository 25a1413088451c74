"""Stroke play and Stableford: holes are added up, and the best total takes the pot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from quickplay_sim.contests.chances import Chances, Places, who_is_lowest
from quickplay_sim.contests.formats.base import Format, Stakes, pot_to
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import stableford
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import listed

TotalsState = tuple[int, ...]  # by side. The lowest is best, so points are below zero.


def leaders(totals: TotalsState) -> Places:
    return tuple(place for place, total in enumerate(totals) if total == min(totals))


@dataclass(frozen=True)
class Totals(Format[TotalsState]):
    """A hole's result has a number for each side. Those are too many to follow, so whole rounds are compared.

    Only the leaders are paid, so a solved or simulated round ends with 0 for them and 1 for everyone else.
    """

    scoring: Scoring = Scoring.STROKE

    def start(self, sides: int, holes: int) -> TotalsState:
        return (0,) * sides

    def _counted(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        return -stableford.points(scores - hole.par, self.scoring) if self.scoring.is_by_points else scores

    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        return self._counted(scores, hole).T

    def after(self, state: TotalsState, result: list[int]) -> TotalsState:
        return tuple(total + more for total, more in zip(state, result))

    def paid_at_end(self, state: TotalsState) -> Stakes:
        return pot_to(leaders(state), len(state))

    def commentary(self, state: TotalsState, result: list[int], names: Sequence[str]) -> str:
        totals = self.after(state, result)
        best, second = sorted(totals)[:2]
        who = listed(names[place] for place in leaders(totals))
        if best < second:
            return f"{who} by {second - best}"
        return "all level" if best == max(totals) else f"{who} level"

    def solve(self, chances: Chances, holes: Sequence[Hole]) -> dict[TotalsState, np.ndarray]:
        """Return each ending's chance by combination."""
        counted = chances.counted_as(np.array([self._counted(chances.scores, hole) for hole in holes]))
        sides = range(len(chances.holes))
        return {
            tuple(int(place not in best) for place in sides): chance
            for best, chance in who_is_lowest(dist.summed(counted.holes, dist.NEGLIGIBLE)).items()
        }

    def endings(self, scores: Iterable[np.ndarray], holes: Sequence[Hole]) -> tuple[list[TotalsState], np.ndarray]:
        """Return every ending, and which of them each contest has. Each hole's scores are by side and contest."""
        totals = reduce(partial(np.add, dtype=np.int16), map(self._counted, scores, holes))
        bits = 1 << np.arange(len(totals), dtype=np.uint8)
        every = [tuple(int(number & bit > 0) for bit in bits) for number in range(bits.sum())]
        return every, (bits[:, None] * (totals > totals.min(axis=0))).sum(axis=0, dtype=np.uint8)
