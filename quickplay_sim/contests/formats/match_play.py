"""Match play: of two sides, the one that wins more holes wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quickplay_sim.contests.chances import Places
from quickplay_sim.contests.formats.base import Stakes, pot_to
from quickplay_sim.contests.formats.holes_won import CHANGE_IN_LEAD, HolesWon, up_or_down

ON_EXTRA_HOLES = -1  # as the holes left


class MatchState(NamedTuple):
    lead: int  # the first side's, so it is below zero while the second leads
    holes_left: int

    @property
    def leaders(self) -> Places:
        if self.lead == 0:
            return (0, 1)
        return (0,) if self.lead > 0 else (1,)

    @property
    def margin(self) -> str:
        """The margin of a finished match, as golf writes it."""
        if self.lead == 0:
            return "halved"
        if self.holes_left == ON_EXTRA_HOLES:
            return "on extra holes"
        return f"{abs(self.lead)}&{self.holes_left}" if self.holes_left else f"{abs(self.lead)} up"


@dataclass(frozen=True)
class MatchPlay(HolesWon[MatchState]):
    """The winner takes a stake from the loser, and a halved match pays nothing."""

    extra_holes: bool = False

    def start(self, sides: int, holes: int) -> MatchState:
        return MatchState(0, holes)

    def after(self, state: MatchState, result: int) -> MatchState:
        return MatchState(state.lead + CHANGE_IN_LEAD[result], state.holes_left - 1)

    def paid_at_end(self, state: MatchState) -> Stakes:
        return pot_to(state.leaders, 2)

    def commentary(self, state: MatchState, result: int, names: Sequence[str]) -> str:
        lead, holes_left = self.after(state, result)
        return up_or_down(lead) + (", dormie" if abs(lead) == holes_left > 0 else "")

    def is_decided(self, state: MatchState) -> bool:
        return abs(state.lead) > state.holes_left

    def in_playoff(self, state: MatchState) -> Places:
        return (0, 1) if self.extra_holes and state.lead == 0 else ()

    def after_playoff(self, state: MatchState, winners: Places) -> MatchState:
        if len(winners) > 1:
            return state
        return MatchState(1 if winners == (0,) else -1, ON_EXTRA_HOLES)
