"""Quick Play throw by throw, as at the table."""

from dataclasses import dataclass
from typing import NamedTuple

from quickplay_sim.domain.cells import REROLL_DICE, Cell, reroll_change
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw, Wanted, require_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard
from quickplay_sim.domain.holes import Hole


class LookUp(NamedTuple):
    """The way from a throw, through the golfer's card, to a cell of the hole's."""

    throw: Throw
    roll: int
    column: str
    reading: int
    cell: Cell


@dataclass(frozen=True)
class QuickHole:
    golfer: GolferCard
    hole: Hole
    conditions: Combination
    look_up: LookUp | None = None
    reroll: Throw | None = None

    @property
    def wanted(self) -> Wanted | None:
        if self.look_up is None:
            return Wanted(3, f"hole {self.hole.number}")
        mark = self.look_up.cell.mark
        if mark and self.reroll is None:
            return Wanted(REROLL_DICE[mark], f"the {mark} re-roll on hole {self.hole.number}")
        return None

    def after(self, throw: Throw) -> "QuickHole":
        require_throw(self.wanted, throw)
        if self.look_up:
            return QuickHole(self.golfer, self.hole, self.conditions, self.look_up, reroll=throw)
        tens, units, third = throw
        roll, column = 10 * tens + units, (third - 1) // 2
        reading = self.golfer.reading(roll, column)
        cell = self.hole.card.cell(column, reading) if self.hole.card else None
        if cell is None:
            raise InputError(f"hole {self.hole.number} has no cell for reading {reading} under {COLUMNS[column]}")
        return QuickHole(self.golfer, self.hole, self.conditions, LookUp(throw, roll, COLUMNS[column], reading, cell))

    @property
    def score(self) -> int:
        if self.look_up is None:
            return 0
        cell = self.look_up.cell
        score = cell.listed(self.hole.par, self.golfer.qp) + cell.letter_change(self.conditions.letters)
        if self.reroll:
            score += reroll_change(cell.mark, self.reroll)
        return score
