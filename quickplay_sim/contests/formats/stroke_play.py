"""Stroke play: the fewest strokes win."""

import itertools
from dataclasses import dataclass

import numpy as np

from quickplay_sim.contests.formats.base import Format, Places, shared_among
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.holes import Hole

Behind = tuple[int, ...]  # each golfer's strokes behind the leader


def who_is_lowest(scores: np.ndarray) -> dict[Places, np.ndarray]:
    """Return the chance, by combination, that each group of golfers has the lowest score and no one else does.

    `scores` has chances by golfer, combination and strokes.
    """
    higher = scores[..., ::-1].cumsum(axis=-1)[..., ::-1] - scores
    chances = {}
    for size in range(1, len(scores) + 1):
        for group in itertools.combinations(range(len(scores)), size):
            factors = higher.copy()
            factors[list(group)] = scores[list(group)]
            chances[group] = factors.prod(axis=0).sum(axis=-1)
    return chances


@dataclass(frozen=True)
class StrokePlay(Format[Behind]):
    """Those with the lowest total share a prize of 1."""

    def start(self, golfers: int, holes: int) -> Behind:
        return (0,) * golfers

    def hole_results(self, scores: np.ndarray, hole: Hole) -> np.ndarray:
        return scores - scores.min(axis=1, keepdims=True)

    def after(self, state: Behind, result: list[int]) -> Behind:
        totals = [behind + dropped for behind, dropped in zip(state, result)]
        return tuple(total - min(totals) for total in totals)

    def payments(self, state: Behind) -> tuple[float, ...]:
        leaders = tuple(place for place, behind in enumerate(state) if behind == 0)
        return shared_among(leaders, len(state))

    def solve_directly(self, holes: np.ndarray) -> dict[Behind, np.ndarray]:
        """Compare whole rounds. Every loser is taken to be one stroke behind."""
        return {
            tuple(int(place not in leaders) for place in range(len(holes))): chance
            for leaders, chance in who_is_lowest(dist.summed(holes)).items()
        }
