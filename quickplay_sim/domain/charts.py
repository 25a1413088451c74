"""The charts of the shot-by-shot game."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import Condition, Kind, condition_key


class Lie(Choice):
    TEE = "tee"
    FAIRWAY = "fairway"
    ROUGH = "rough"
    SAND = "sand"
    RECOVERY = "recovery"
    GREEN = "green"
    PENALTY = "penalty area"
    HOLED = "holed"


class Touches(Choice):
    """The shots that a condition changes."""

    PUTTS = "putts"
    APPROACHES = "approaches"  # from the tee or the fairway
    ROUGH = "rough"  # all shots from it but the short game


LIES = (Lie.FAIRWAY, Lie.ROUGH, Lie.SAND, Lie.RECOVERY)

SHORT_GAME = 50  # yards: at this distance or nearer, a shot is short game
LAY_BACK = 40  # a drive or lay-up finishes no nearer than this
DRIVE_DROP = 250  # from the tee to the drop, in the rough, after a drive into a penalty area
GREEN_DROP = 50  # from the hole to the drop, on the fairway, after an approach into one
YARDS = (*range(5, 30, 5), *range(30, 330, 10), *range(340, 720, 20))  # distances are rounded to these


class Spot(NamedTuple):
    """Where a ball lies: feet from the hole on the green, and yards elsewhere."""

    lie: Lie
    distance: int

    def __str__(self) -> str:
        if self.lie in (Lie.PENALTY, Lie.HOLED):
            return self.lie
        return f"{self.lie} {self.distance} {'ft' if self.lie == Lie.GREEN else 'yd'}"


HOLED = Spot(Lie.HOLED, 0)


def nearest_distance(distance: float, distances: Sequence[int] = YARDS) -> int:
    """Return the nearest of the distances, which are in order. Of two as near, it is the longer."""
    place = bisect_left(distances, distance)
    shorter = distances[max(place - 1, 0)]
    longer = distances[min(place, len(distances) - 1)]
    return shorter if distance - shorter < longer - distance else longer


def after_carry(distance: int, carry: Spot) -> Spot:
    """Return where a drive or lay-up from `distance` finishes."""
    return Spot(carry.lie, nearest_distance(max(distance - carry.distance, LAY_BACK)))


class Chart(NamedTuple):
    """The results for lines 1 (best) to 36."""

    lines: tuple[Spot, ...]
    hole_out: int = 0  # after a reading of 1, how many of the 216 throws of three dice hole the shot


class Effect(NamedTuple):
    """What a lettered condition does. An empty `condition` stands for any not listed."""

    kind: Kind
    condition: str
    shots: Touches
    shift: int
    basis: str


@dataclass(frozen=True, eq=False)
class Charts:
    at_hole: Mapping[Spot, Chart]  # shots at the hole: where the ball finishes
    carries: Mapping[Lie, Chart]  # drives and lay-ups, by lie: the new lie and the yards gained
    effects: tuple[Effect, ...]

    @cached_property
    def distances(self) -> dict[Lie, list[int]]:
        """The distances from which the hole is in reach, by lie."""
        return {lie: sorted(d for each, d in self.at_hole if each == lie) for lie in (Lie.TEE, *LIES, Lie.GREEN)}

    @cached_property
    def _effects(self) -> dict[tuple[Kind, str], Effect]:
        return {(each.kind, condition_key(each.condition)): each for each in self.effects}

    def effect(self, condition: Condition) -> tuple[Touches, int]:
        """Return the shots that a condition changes, and its shift. A capital letter makes them easier."""
        effect = self._effects.get((condition.kind, condition_key(condition.name))) or self._effects[condition.kind, ""]
        return effect.shots, -effect.shift if condition.letter.isupper() else effect.shift
