"""An owner's game stroke by stroke, as at the table."""

from dataclasses import dataclass, replace
from typing import Any

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS, Throw, Wanted, require_throw, throw_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.shots import HOLED, TEE, HoleShots, ShotRow
from quickplay_sim.domain.text import counted
from quickplay_sim.games.golf import LookUp, Prompt, Story
from quickplay_sim.games.shots.own.rules import dice_for, mark_of, rows_read, shared_throws

_DICE = {1: "one die", 2: "two dice", 3: "three dice"}


@dataclass(frozen=True)
class Stroke:
    """One stroke. A penalty stroke has no throw."""

    start: str
    finish: str | None  # None while it waits for a shared throw
    look_up: LookUp | None = None
    mark: str = ""
    shared_throw: Throw = ()

    def row(self) -> dict[str, Any]:
        return {
            "shot": "stroke" if self.look_up else "penalty stroke",
            "start": self.start,
            **(self.look_up._asdict() if self.look_up else dict.fromkeys(LookUp._fields)),
            "mark": self.mark or None,
            "shared_throw": throw_text(self.shared_throw) or None,
            "finish": self.finish,
        }


def _share_text(row: ShotRow, throws: list[Throw]) -> str:
    ends = " to ".join(map(throw_text, dict.fromkeys([throws[0], throws[-1]])))
    penalty = f", with {counted(row.penalty, 'penalty stroke')}" if row.penalty else ""
    return f"{ends} gives {row.to}{penalty}"


@dataclass(frozen=True)
class OwnHole:
    golfer: GolferCard
    hole: Hole
    shots: HoleShots
    conditions: Combination
    ball: str = TEE
    strokes: tuple[Stroke, ...] = ()
    sharing: tuple[ShotRow, ...] = ()  # the rows among which the last stroke is still to be settled

    @property
    def score(self) -> int:
        return len(self.strokes)

    @property
    def wanted(self) -> Wanted | None:
        if self.sharing:
            return Wanted(dice_for(self.sharing), f"the shared throw of stroke {self.score} on hole {self.hole.number}")
        if self.ball == HOLED or self.score == limits.STROKES:
            return None
        return Wanted(2, f"stroke {self.score + 1} on hole {self.hole.number}")

    def after(self, throw: Throw) -> "OwnHole":
        require_throw(self.wanted, throw)
        return self._after_shared_throw(throw) if self.sharing else self._after_stroke(throw)

    @property
    def _column(self) -> int:
        return self.shots.spots[self.ball][0].column

    def _after_stroke(self, throw: Throw) -> "OwnHole":
        roll = 10 * throw[0] + throw[1]
        look_up = LookUp(roll, COLUMNS[self._column], self.golfer.reading(roll, self._column))
        mark = mark_of(self.golfer, ROLLS.index(roll), self._column)
        rows = rows_read(self.shots, self.ball, look_up.reading, mark, self.conditions.letters)
        if not rows:
            raise InputError(f"on hole {self.hole.number}, {self.ball} has no row for reading {look_up.reading}")
        begun = replace(self, strokes=(*self.strokes, Stroke(self.ball, None, look_up, mark)), sharing=rows)
        return begun if len(rows) > 1 else begun._settled(rows[0], ())

    def _after_shared_throw(self, throw: Throw) -> "OwnHole":
        row = next(row for row, throws in zip(self.sharing, shared_throws(self.sharing)) if throw in throws)
        return self._settled(row, throw)

    def _settled(self, row: ShotRow, shared_throw: Throw) -> "OwnHole":
        *earlier, last = self.strokes
        last = replace(last, finish=row.to, shared_throw=shared_throw)
        strokes = (*earlier, last, *[Stroke(row.to, row.to)] * row.penalty)
        return replace(self, ball=row.to, strokes=strokes[: limits.STROKES], sharing=())

    def prompt(self) -> Prompt:
        if not self.sharing:
            where = f"The ball lies: {self.ball}. Read the roll under {COLUMNS[self._column]}."
            return Prompt(f"Throw two dice for stroke {self.score + 1}", where)
        dice = dice_for(self.sharing)
        shares = "; ".join(map(_share_text, self.sharing, shared_throws(self.sharing)))
        opening = "Read in order, " if dice > 1 else ""
        return Prompt(f"Throw {_DICE[dice]} to settle stroke {self.score}", f"{opening}{shares}.")

    def story(self) -> Story:
        """Describe every stroke. The hole's own row has the tee shot."""
        look_ups = [stroke.look_up for stroke in self.strokes if stroke.look_up]
        number = self.hole.number
        tee_shot = {**look_ups[0]._asdict(), "cell": self.strokes[0].finish}
        is_picked_up = not self.wanted and self.ball != HOLED
        return Story(
            row={"hole": number, **tee_shot, "par": self.hole.par, "score": self.score},
            look_up=look_ups[-1],
            steps=[f"Not holed in {limits.STROKES} strokes, so it scores {limits.STROKES}"] if is_picked_up else [],
            strokes=[{"hole": number, "stroke": count, **stroke.row()} for count, stroke in enumerate(self.strokes, 1)],
        )
