"""A Nassau: three match-play bets of a stake each, on the first half of the holes, the second half and all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.formats.holes_won import CHANGE_IN_LEAD, HolesWon, up_or_down

PRESS_AT = 2  # holes down


class NassauState(NamedTuple):
    """Every lead is the first side's."""

    half: int  # holes in each
    holes_left: int
    overall: int = 0
    bets: tuple[int, ...] = (0,)  # the leads in this half's bet and then in each of its presses

    def scored(self, result: int) -> "NassauState":
        """Return the leads after the next hole, before any bet is closed or opened."""
        change = CHANGE_IN_LEAD[result]
        bets = tuple([lead + change for lead in self.bets])
        return NassauState(self.half, self.holes_left - 1, self.overall + change, bets)


OVER = NassauState(0, 0)


@dataclass(frozen=True)
class Nassau(HolesWon[NassauState]):
    """With presses, a new bet opens whenever a half's newest one goes two down, and runs to that half's end."""

    presses: bool = False

    def start(self, sides: int, holes: int) -> NassauState:
        return NassauState(holes // 2, holes)

    def _ends(self, scored: NassauState) -> bool:
        if self.presses or not 0 < scored.holes_left < scored.half:
            return scored.holes_left == 0
        return min(abs(scored.overall), abs(scored.bets[0])) > scored.holes_left

    def after(self, state: NassauState, result: int) -> NassauState:
        scored = state.scored(result)
        if self._ends(scored):
            return OVER
        if scored.holes_left == scored.half:
            return scored._replace(bets=(0,))
        if self.presses and abs(scored.bets[-1]) == PRESS_AT:
            return scored._replace(bets=(*scored.bets, 0))
        return scored

    def paid_on_hole(self, state: NassauState, result: int) -> tuple[int, ...]:
        scored = state.scored(result)
        if self._ends(scored):
            leads = (*scored.bets, scored.overall)
        elif scored.holes_left == scored.half:
            leads = scored.bets
        else:
            return ()
        won = sum([(lead > 0) - (lead < 0) for lead in leads])
        return won, -won

    def is_decided(self, state: NassauState) -> bool:
        return state == OVER

    def commentary(self, state: NassauState, result: int, names: Sequence[str]) -> str:
        scored = state.scored(result)
        bets = ", ".join(map(up_or_down, scored.bets))
        if len(self.after(state, result).bets) > len(scored.bets):
            bets += ", press"
        if scored.holes_left >= scored.half:
            return f"front {bets}"
        return f"back {bets}; overall {up_or_down(scored.overall)}"

    def mean_money(self, results: Sequence[np.ndarray]) -> np.ndarray:
        """Add up the bets' values. Whether a press opens depends on earlier holes, and its value on later ones."""
        half = len(results) // 2
        won = _values_from_each_hole(results)[0]
        for holes in (results[:half], results[half:]):
            values = _values_from_each_hole(holes)
            won += (values * _chances_of_opening(holes)).sum(axis=0) if self.presses else values[0]
        return np.stack([won, -won], axis=-1)


def _leads_after(leads: np.ndarray, hole: np.ndarray) -> np.ndarray:
    """Play one more hole. `leads` has chances by combination and lead, with all square in the middle."""
    after = np.zeros((len(leads), leads.shape[1] + 2))
    for change, chance in zip(CHANGE_IN_LEAD, hole.T):
        after[:, 1 + change : 1 + change + leads.shape[1]] += leads * chance[:, None]
    return after


def _values_from_each_hole(holes: Sequence[np.ndarray]) -> np.ndarray:
    """Return the value of a bet that opens on each hole and runs to the last, by hole and combination."""
    leads = np.ones((len(holes[0]), 1))
    values = []
    for count, hole in enumerate(reversed(holes), 1):
        leads = _leads_after(leads, hole)
        values.append(leads @ np.sign(np.arange(-count, count + 1)))
    return np.array(values[::-1])


def _chances_of_opening(holes: Sequence[np.ndarray]) -> np.ndarray:
    """Return the chance that a bet opens on each hole of a half, by hole and combination."""
    opens = [np.ones(len(holes[0]))]
    newest = np.zeros((len(holes[0]), 2 * PRESS_AT - 1))  # the chances of its lead
    for hole in holes[:-1]:
        newest[:, PRESS_AT - 1] += opens[-1]
        after = _leads_after(newest, hole)
        opens.append(after[:, 0] + after[:, -1])
        newest = after[:, 1:-1]
    return np.array(opens)
