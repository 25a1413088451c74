"""The shot-by-shot game stroke by stroke, as at the table."""

from dataclasses import dataclass

from quickplay_sim.domain.charts import HOLED, PENALTY, TEE, Charts, Spot, after_carry
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Hole
from quickplay_sim.domain.dice import THREE_DICE, Dice, Throw
from quickplay_sim.domain.golfers import COLUMNS, IRONS, PUTTS, WOODS, WORST_READING, GolferCard
from quickplay_sim.games.shots.rules import PUTT, demand_of, drop_after, shot_from, tee_spot


@dataclass(frozen=True)
class Stroke:
    """One stroke. A penalty stroke has no throw."""

    shot: str
    start: Spot
    finish: Spot
    roll: int | None = None
    column: str | None = None
    reading: int | None = None
    line: int | None = None  # the reading after its shifts
    hole_out: Throw | None = None


def play_hole(golfer: GolferCard, hole: Hole, conditions: Combination, dice: Dice, charts: Charts) -> list[Stroke]:
    strokes: list[Stroke] = []
    spot = tee_spot(hole, charts)
    while spot != HOLED:
        purpose = f"stroke {len(strokes) + 1} on hole {hole.number}"
        shot = shot_from(spot, charts)
        demand = demand_of(shot, spot.lie, hole, conditions, charts)
        column = PUTTS if shot == PUTT else WOODS if spot.lie == TEE and hole.par > 3 else IRONS
        tens, units = dice.throw(2, purpose)
        roll = 10 * tens + units
        reading = golfer.reading(roll, column)
        line = min(max(reading + demand.shift, 1), WORST_READING)

        hole_out = None
        if reading > WORST_READING - demand.hazard:
            finish = Spot(PENALTY, 0)
        elif chart := charts.at_hole.get(spot):
            finish = chart.lines[line - 1]
            if reading == 1 and chart.hole_out:
                hole_out = dice.throw(3, f"the hole-out throw of {purpose}")
                finish = HOLED if THREE_DICE.index(hole_out) < chart.hole_out else finish
        else:
            finish = after_carry(spot.distance, charts.carries[spot.lie].lines[line - 1])
        strokes.append(Stroke(shot, spot, finish, roll, COLUMNS[column], reading, line, hole_out))

        if finish.lie == PENALTY:
            strokes.append(Stroke("penalty stroke", finish, drop_after(shot, hole)))
        spot = strokes[-1].finish
    return strokes
