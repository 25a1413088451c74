"""Match play, solved and played. A lead counts for the first golfer, and below zero for the second."""

from collections.abc import Iterator

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.events.event import LONGEST_PLAYOFF
from quickplay_sim.events.field import Field
from quickplay_sim.sampling.dice import RandomDice


def margin(lead: int, left: int) -> str:
    if left < 0:
        return "on extra holes"
    return "halved" if not lead else f"{abs(lead)}&{left}" if left else f"{abs(lead)} up"


def endings(first: np.ndarray, second: np.ndarray, extra_holes: bool) -> Iterator[tuple[int, int, float]]:
    """Each final lead, the holes then left (-1 for extra holes) and its chance, from distributions by hole."""
    won, halved, lost = dist.win_tie_loss(first, second)
    holes = len(won)
    leads = np.arange(-holes, holes + 1)
    chances = (leads == 0).astype(float)
    for hole in range(holes):
        chances = np.convolve(chances, [lost[hole], halved[hole], won[hole]], "same")
        left = holes - hole - 1
        for place in np.flatnonzero((np.abs(leads) > left) & (chances > 0)):
            yield int(leads[place]), left, chances[place]
            chances[place] = 0
    reached = np.cumprod([1, *halved[:-1]])
    decided = reached @ (won + lost)
    if extra_holes and decided > 0:  # sudden death goes round the course as often as it must
        yield 1, -1, chances[holes] * (reached @ won) / decided
        yield -1, -1, chances[holes] * (reached @ lost) / decided
    else:
        yield 0, 0, chances[holes]


def play_match(
    field: Field, conditions: Combination, extra_holes: bool, seed: int
) -> Iterator[tuple[int, int, int, int]]:
    """Each hole played: its number, the two scores and the lead after it."""
    holes, lead = field.course.holes, 0
    dice = {name: RandomDice(seed, name, "match") for name in field.golfers.names}
    for count in range(len(holes) + LONGEST_PLAYOFF * extra_holes):
        hole = holes[count % len(holes)]
        first, second = (field.play(name, hole, conditions, each) for name, each in dice.items())
        lead += (first < second) - (first > second)
        yield hole.number, first, second, lead
        if abs(lead) > max(len(holes) - count - 1, 0):
            return
