"""Match play: of two golfers, the one who wins more holes wins."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.formats.base import Format, Places, shared_among
from quickplay_sim.domain.holes import Hole

ON_EXTRA_HOLES = -1  # as the holes left


class MatchState(NamedTuple):
    lead: int  # the first golfer's, so it is below zero while the second leads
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
class MatchPlay(Format[MatchState]):
    """The winner takes a prize of 1, and a halved match shares it."""

    extra_holes: bool = False

    def start(self, golfers: int, holes: int) -> MatchState:
        return MatchState(0, holes)

    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        return np.sign(scores[:, 1] - scores[:, 0])

    def after(self, state: MatchState, result: int) -> MatchState:
        return MatchState(state.lead + result, state.holes_left - 1)

    def payments(self, state: MatchState) -> tuple[float, ...]:
        return shared_among(state.leaders, 2)

    def is_decided(self, state: MatchState) -> bool:
        return abs(state.lead) > state.holes_left

    def in_playoff(self, state: MatchState) -> Places:
        return (0, 1) if self.extra_holes and state.lead == 0 else ()

    def after_playoff(self, state: MatchState, winners: Places) -> MatchState:
        if len(winners) > 1:
            return state
        return MatchState(1 if winners == (0,) else -1, ON_EXTRA_HOLES)
