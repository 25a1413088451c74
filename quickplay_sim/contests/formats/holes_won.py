"""What match play, a Nassau and skins share: a hole is won by the one lowest score, or halved."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.contests.chances import Chances, chance_of_lowest
from quickplay_sim.contests.formats.base import Format, State
from quickplay_sim.domain.holes import Hole

HALVED = 0
ROUNDING = 1e-14  # what is left of 1, when the chances of a hole that cannot be halved are taken from it
CHANGE_IN_LEAD = (0, 1, -1)  # the first of two sides', by result


class HolesWon(Format[State]):
    """A hole's result is the number of the side that wins it, from 1, or else `HALVED`."""

    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        is_lowest = (scores == scores.min(axis=0)).view(np.uint8)
        numbers = np.arange(1, len(scores) + 1, dtype=np.uint8)[:, None]
        return (numbers * is_lowest).max(axis=0) * (is_lowest.sum(axis=0, dtype=np.uint8) == 1)

    def result_chances(self, chances: Chances, holes: Sequence[Hole]) -> Sequence[np.ndarray]:
        wins = np.array(list(chance_of_lowest(chances.holes, [(side,) for side in range(len(chances.holes))]).values()))
        halved = 1 - wins.sum(axis=0)
        halved[halved < ROUNDING] = 0
        return list(np.stack([halved, *wins]).T)


def up_or_down(lead: int) -> str:
    if lead == 0:
        return "all square"
    return f"{lead} up" if lead > 0 else f"{-lead} down"
