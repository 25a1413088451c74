"""The shot-by-shot game stroke by stroke, as at the table."""

from dataclasses import dataclass, replace

from quickplay_sim.domain.charts import HOLED, PENALTY, TEE, Charts, Spot, after_carry
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE, Throw, Wanted, require_throw
from quickplay_sim.domain.golfers import COLUMNS, IRONS, PUTTS, WOODS, WORST_READING, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.rules import Shot, demand_of, drop_after, shot_from, tee_spot


@dataclass(frozen=True)
class Stroke:
    """One stroke. A penalty stroke has no throw."""

    shot: Shot
    start: Spot
    finish: Spot
    roll: int | None = None
    column: str | None = None
    reading: int | None = None
    line: int | None = None  # the reading after its shifts
    hole_out: Throw | None = None


@dataclass(frozen=True)
class ShotsHole:
    golfer: GolferCard
    hole: Hole
    conditions: Combination
    charts: Charts
    strokes: tuple[Stroke, ...] = ()
    may_drop: bool = False  # the last stroke waits for its hole-out throw
    dropped_again: bool = False  # the last stroke was the penalty of a drop's hazard

    @property
    def ball(self) -> Spot:
        return self.strokes[-1].finish if self.strokes else tee_spot(self.hole, self.charts)

    @property
    def score(self) -> int:
        return len(self.strokes)

    @property
    def wanted(self) -> Wanted | None:
        if self.may_drop:
            return Wanted(3, f"the hole-out throw of stroke {self.score} on hole {self.hole.number}")
        if self.ball == HOLED:
            return None
        return Wanted(2, f"stroke {self.score + 1} on hole {self.hole.number}")

    def after(self, throw: Throw) -> "ShotsHole":
        require_throw(self.wanted, throw)
        return self._after_hole_out_throw(throw) if self.may_drop else self._after_stroke(throw)

    def _column(self, shot: Shot) -> int:
        if shot == Shot.PUTT:
            return PUTTS
        return WOODS if self.ball.lie == TEE and self.hole.par > 3 else IRONS

    @property
    def _is_at_first_drop(self) -> bool:
        """A ball that is dropped again where it lay is safe from the drop's hazard, so that every hole ends."""
        return bool(self.strokes) and self.strokes[-1].shot == Shot.PENALTY and not self.dropped_again

    def _after_stroke(self, throw: Throw) -> "ShotsHole":
        start, charts = self.ball, self.charts
        shot = shot_from(start, charts)
        demand = demand_of(shot, start.lie, self.hole, self.conditions, charts)
        roll, column = 10 * throw[0] + throw[1], self._column(shot)
        reading = self.golfer.reading(roll, column)
        line = min(max(reading + demand.shift, 1), WORST_READING)

        may_drop = False
        in_again = self._is_at_first_drop and reading > WORST_READING - self.hole.layout.drop_hazard
        if in_again or reading > WORST_READING - demand.hazard:
            finish = Spot(PENALTY, 0)
        elif chart := charts.at_hole.get(start):
            finish, may_drop = chart.lines[line - 1], reading == 1 and chart.hole_out > 0
        else:
            finish = after_carry(start.distance, charts.carries[start.lie].lines[line - 1])
        strokes = (*self.strokes, Stroke(shot, start, finish, roll, COLUMNS[column], reading, line))
        if finish.lie == PENALTY:
            strokes += (Stroke(Shot.PENALTY, finish, start if in_again else drop_after(shot, self.hole)),)
        return ShotsHole(self.golfer, self.hole, self.conditions, charts, strokes, may_drop, in_again)

    def _after_hole_out_throw(self, throw: Throw) -> "ShotsHole":
        *earlier, last = self.strokes
        holed = THREE_DICE.index(throw) < self.charts.at_hole[last.start].hole_out
        last = replace(last, hole_out=throw, finish=HOLED if holed else last.finish)
        return replace(self, strokes=(*earlier, last), may_drop=False)
