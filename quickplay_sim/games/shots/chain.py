"""A hole as a chain of numbered spots, for the solver and the simulator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from quickplay_sim.domain.charts import HOLED, LAY_BACK, LIES, YARDS, Charts, Lie, Spot, after_carry
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.golfers import IRONS, PUTTS, WOODS, WORST_READING
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.rules import Shot, demand_of, drop_after, shot_from, tee_spot

READINGS = np.arange(WORST_READING)  # less 1


class Spots:
    """Every spot, numbered: holed is 0, the green comes next, and the tee and two penalty areas come last."""

    def __init__(self, charts: Charts) -> None:
        self.charts = charts
        green = [Spot(Lie.GREEN, feet) for feet in charts.distances[Lie.GREEN]]
        self.spots = [HOLED, *green]
        self.spots += [Spot(lie, d) for lie in LIES for d in YARDS if lie != Lie.RECOVERY or d >= LAY_BACK]
        self.numbers = {spot: number for number, spot in enumerate(self.spots)}
        self.off_green = len(green) + 1
        self.tee, self.drive_penalty, self.green_penalty = range(len(self.spots), len(self.spots) + 3)

        self.finishes = cache(self._finishes)
        played = self.spots[1:]
        self.lines = np.array([[0] * WORST_READING, *map(self.finishes, played)])
        self.hole_outs = np.array([0, *map(self.hole_out, played)])
        shots = [(shot_from(spot, charts), spot.lie) for spot in played]
        self.shots = list(dict.fromkeys(shots))
        self.shot_of = np.array([0, *map(self.shots.index, shots)])
        self.fairway = np.array([spot.lie in (Lie.FAIRWAY, Lie.GREEN, HOLED.lie) for spot in self.spots] + [False] * 3)

    def _finishes(self, spot: Spot) -> list[int]:
        if chart := self.charts.at_hole.get(spot):
            return [self.numbers[line] for line in chart.lines]
        return [self.numbers[after_carry(spot.distance, line)] for line in self.charts.carries[spot.lie].lines]

    def hole_out(self, spot: Spot) -> int:
        return self.charts.at_hole[spot].hole_out if spot in self.charts.at_hole else 0


spots_of = lru_cache(maxsize=4)(Spots)  # each saved event brings charts of its own


@dataclass(frozen=True)
class Chain:
    par: int
    tee: int
    off_green: int  # spots below this are holed or on the green
    fairway: np.ndarray  # by spot: whether a drive that finishes there has hit the fairway
    columns: np.ndarray  # by spot
    finishes: np.ndarray  # by spot and reading
    hole_outs: np.ndarray  # by spot
    penalties: tuple[int, ...]  # the spots from which a stroke takes no throw


def chain_of(hole: Hole, conditions: Combination, charts: Charts) -> Chain:
    spots = spots_of(charts)
    tee = tee_spot(hole, charts)
    shots = [*spots.shots, (shot_from(tee, charts), Lie.TEE)]
    shot_of = np.append(spots.shot_of, len(shots) - 1)
    shift, hazard = np.array([demand_of(shot, lie, hole, conditions, charts) for shot, lie in shots]).T[..., None]
    penalty = np.array([spots.drive_penalty if shot == Shot.DRIVE else spots.green_penalty for shot, _ in shots])

    # A reading picks one of a spot's lines, or else the penalty area that is added after them.
    picks = np.where(WORST_READING - hazard > READINGS, np.clip(READINGS + shift, 0, WORST_READING - 1), WORST_READING)
    lines = np.column_stack([np.vstack([spots.lines, spots.finishes(tee)]), penalty[shot_of]])
    finishes = lines.take(picks[shot_of] + np.arange(0, lines.size, lines.shape[1])[:, None])
    drops = [spots.numbers[drop_after(shot, hole)] for shot in (Shot.DRIVE, Shot.APPROACH)]

    columns = np.full(len(spots.fairway), IRONS)
    columns[: spots.off_green] = PUTTS
    columns[spots.tee] = WOODS if hole.par > 3 else IRONS
    hole_outs = np.append(spots.hole_outs, [spots.hole_out(tee), 0, 0])
    finishes = np.vstack([finishes, _always(drops)])
    penalties = spots.drive_penalty, spots.green_penalty
    chain = Chain(hole.par, spots.tee, spots.off_green, spots.fairway, columns, finishes, hole_outs, penalties)
    return _with_drop_hazard(chain, drops, hole.layout.drop_hazard) if hole.layout.drop_hazard else chain


def _always(spots: Sequence[int] | np.ndarray) -> np.ndarray:
    """Return the finishes of penalty areas: one stroke, and a drop at each of these spots."""
    return np.repeat(np.array(spots)[:, None], WORST_READING, axis=1)


def _with_drop_hazard(chain: Chain, drops: list[int], hazard: int) -> Chain:
    """Give each of the two penalty areas a first drop of its own, and after that a second penalty area."""
    first_drops = len(chain.finishes) + np.arange(2)
    from_first_drops = np.where(WORST_READING - hazard <= READINGS, _always(first_drops + 2), chain.finishes[drops])
    return replace(
        chain,
        fairway=np.append(chain.fairway, [False] * 4),
        columns=np.append(chain.columns, [IRONS] * 4),
        finishes=np.vstack([chain.finishes[:-2], _always(first_drops), from_first_drops, _always(drops)]),
        hole_outs=np.append(chain.hole_outs, [*chain.hole_outs[drops], 0, 0]),
        penalties=(*chain.penalties, *(first_drops + 2).tolist()),
    )
