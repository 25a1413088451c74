"""Match play, solved and played. A lead counts for the first golfer, and below zero for the second."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.event import LONGEST_PLAYOFF
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.dice import RandomDice


class Ending(NamedTuple):
    lead: int
    holes_left: int  # below 0 after extra holes


class MatchHole(NamedTuple):
    hole: int
    first: int
    second: int
    lead: int  # after it


class PlayedMatch(NamedTuple):
    seed: int
    conditions: Combination
    holes: list[MatchHole]
    ending: Ending


def endings(first: np.ndarray, second: np.ndarray, extra_holes: bool) -> Iterator[tuple[Ending, float]]:
    """Each ending and its chance, from the two golfers' distributions by hole."""
    won, halved, lost = dist.win_tie_loss(first, second)
    holes = len(won)
    leads = np.arange(-holes, holes + 1)
    chances = (leads == 0).astype(float)
    for hole in range(holes):
        chances = np.convolve(chances, [lost[hole], halved[hole], won[hole]], "same")
        left = holes - hole - 1
        for place in np.flatnonzero((np.abs(leads) > left) & (chances > 0)):
            yield Ending(int(leads[place]), left), chances[place]
            chances[place] = 0
    level = chances[holes]
    reached = np.cumprod([1, *halved[:-1]])
    decided = reached @ (won + lost)
    if extra_holes and decided > 0:  # sudden death goes round the course as often as it must
        yield Ending(1, -1), level * (reached @ won) / decided
        yield Ending(-1, -1), level * (reached @ lost) / decided
    else:
        yield Ending(0, 0), level


def play_match(field: Field, extra_holes: bool, seed: int) -> PlayedMatch:
    holes, lead, played = field.course.holes, 0, []
    conditions = field.course.conditions.roll(field.study.conditions, RandomDice(seed))
    dice = {name: RandomDice(seed, name, "match") for name in field.golfers.names}
    for count in range(len(holes) + LONGEST_PLAYOFF if extra_holes else len(holes)):
        hole = holes[count % len(holes)]
        (first,), (second,) = (field.play(name, [hole], conditions, each) for name, each in dice.items())
        lead += int(np.sign(second - first))
        played.append(MatchHole(hole.number, first, second, lead))
        if abs(lead) > max(len(holes) - len(played), 0):
            break
    return PlayedMatch(seed, conditions, played, Ending(lead, len(holes) - len(played)))
