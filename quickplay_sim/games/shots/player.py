"""The shot-by-shot game stroke by stroke, as at the table."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from quickplay_sim.domain.charts import HOLED, Charts, Lie, Spot, after_carry
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE, Throw, Wanted, require_throw, throw_text
from quickplay_sim.domain.golfers import COLUMNS, IRONS, PUTTS, WOODS, WORST_READING, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.golf import LookUp, Prompt, Story
from quickplay_sim.games.shots.chain import Chain
from quickplay_sim.games.shots.rules import Shot, demand_of, drop_after, shot_from, tee_spot
from quickplay_sim.sampling.dice import ManyDice


@dataclass(frozen=True)
class Stroke:
    """One stroke. A penalty stroke has no throw."""

    shot: Shot
    start: Spot
    finish: Spot
    look_up: LookUp | None = None
    line: int | None = None  # the reading after its shifts
    hole_out: Throw = ()

    def row(self) -> dict[str, Any]:
        return {
            "shot": str(self.shot),
            "start": str(self.start),
            **(self.look_up._asdict() if self.look_up else dict.fromkeys(LookUp._fields)),
            "line": self.line,
            "hole_out": throw_text(self.hole_out) or None,
            "finish": str(self.finish),
        }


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
        return WOODS if self.ball.lie == Lie.TEE and self.hole.par > 3 else IRONS

    @property
    def _is_at_first_drop(self) -> bool:
        """Whether the drop's hazard applies. A ball that is dropped again is safe from it, so that every hole ends."""
        return bool(self.strokes) and self.strokes[-1].shot == Shot.PENALTY and not self.dropped_again

    def _after_stroke(self, throw: Throw) -> "ShotsHole":
        start = self.ball
        charts = self.charts
        shot = shot_from(start, charts)
        demand = demand_of(shot, start.lie, self.hole, self.conditions, charts)
        roll = 10 * throw[0] + throw[1]
        column = self._column(shot)
        reading = self.golfer.reading(roll, column)
        line = min(max(reading + demand.shift, 1), WORST_READING)

        may_drop = False
        in_again = self._is_at_first_drop and reading > WORST_READING - self.hole.layout.drop_hazard
        if in_again or reading > WORST_READING - demand.hazard:
            finish = Spot(Lie.PENALTY, 0)
        elif chart := charts.at_hole.get(start):
            finish = chart.lines[line - 1]
            may_drop = reading == 1 and chart.hole_out > 0
        else:
            finish = after_carry(start.distance, charts.carries[start.lie].lines[line - 1])
        strokes = (*self.strokes, Stroke(shot, start, finish, LookUp(roll, COLUMNS[column], reading), line))
        if finish.lie == Lie.PENALTY:
            strokes += (Stroke(Shot.PENALTY, finish, start if in_again else drop_after(shot, self.hole)),)
        return ShotsHole(self.golfer, self.hole, self.conditions, charts, strokes, may_drop, in_again)

    def _after_hole_out_throw(self, throw: Throw) -> "ShotsHole":
        *earlier, last = self.strokes
        holed = THREE_DICE.index(throw) < self.charts.at_hole[last.start].hole_out
        last = replace(last, hole_out=throw, finish=HOLED if holed else last.finish)
        return replace(self, strokes=(*earlier, last), may_drop=False)

    def prompt(self) -> Prompt:
        if self.may_drop:
            highest = THREE_DICE[self.charts.at_hole[self.strokes[-1].start].hole_out - 1]
            why = f"Read in order, the ball drops on {throw_text(highest)} or lower."
            return Prompt("Throw three dice to hole out", why)
        where = f"The ball lies: {self.ball}."
        if self.ball.lie == Lie.TEE:
            where = f"On the tee. The hole plays as {self.ball.distance} yards."
        return Prompt(f"Throw two dice for stroke {self.score + 1}", where)

    def story(self) -> Story:
        """Describe every stroke. The hole's own row has the tee shot."""
        look_ups = [stroke.look_up for stroke in self.strokes if stroke.look_up]
        number = self.hole.number
        tee_shot = {**look_ups[0]._asdict(), "cell": str(self.strokes[0].finish)}
        return Story(
            row={"hole": number, **tee_shot, "par": self.hole.par, "score": self.score},
            look_up=look_ups[-1],
            strokes=[{"hole": number, "stroke": count, **stroke.row()} for count, stroke in enumerate(self.strokes, 1)],
        )


def play_together(chain: Chain, readings: np.ndarray, dice: ManyDice) -> np.ndarray:
    """Return each golfer's strokes on a hole, from the throws that `ShotsHole` would take."""
    balls = np.full(len(readings), chain.tee)
    strokes = np.zeros(len(readings), int)
    is_penalty = np.isin(np.arange(len(chain.finishes)), chain.penalties)
    while len(playing := np.flatnonzero(balls)):
        starts = balls[playing]
        tens, units = dice.throw(2, playing)
        reading = readings[playing, chain.columns[starts], 6 * tens + units]
        finishes = chain.finishes[starts, reading - 1]
        may_drop = np.flatnonzero((reading == 1) & (chain.hole_outs[starts] > 0))
        is_holed = (36, 6, 1) @ dice.throw(3, playing[may_drop]) < chain.hole_outs[starts[may_drop]]
        finishes[may_drop[is_holed]] = 0
        strokes[playing] += 1 + is_penalty[finishes]
        balls[playing] = np.where(is_penalty[finishes], chain.finishes[finishes, 0], finishes)
    return strokes
