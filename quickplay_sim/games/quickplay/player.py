"""Quick Play throw by throw, as at the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.domain.cells import REROLL_DICE, Cell, reroll_change
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw, Wanted, require_throw, throw_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.golf import LookUp, Prompt, Story, change_text
from quickplay_sim.games.quickplay.arrays import MARKS, REROLLS, CardArrays
from quickplay_sim.sampling.dice import ManyDice

_REROLLS = {
    "!": "Three sixes take a stroke off.",
    "*": "Two sixes take a stroke off.",
    "+": "Any 3 adds a stroke, and two fours add two.",
}


def _roll_and_column(throw: Throw) -> tuple[int, int]:
    tens, units, third = throw
    return 10 * tens + units, (third - 1) // 2


@dataclass(frozen=True)
class QuickHole:
    golfer: GolferCard
    hole: Hole
    conditions: Combination
    throw: Throw = ()
    cell: Cell | None = None  # that the throw reached
    reroll: Throw = ()

    @property
    def wanted(self) -> Wanted | None:
        if self.cell is None:
            return Wanted(3, f"hole {self.hole.number}")
        if self.cell.mark and not self.reroll:
            return Wanted(REROLL_DICE[self.cell.mark], f"the {self.cell.mark} re-roll on hole {self.hole.number}")
        return None

    def after(self, throw: Throw) -> "QuickHole":
        require_throw(self.wanted, throw)
        if self.cell:
            return replace(self, reroll=throw)
        roll, column = _roll_and_column(throw)
        reading = self.golfer.reading(roll, column)
        cell = self.hole.card.cell(column, reading) if self.hole.card else None
        if cell is None:
            raise InputError(f"hole {self.hole.number} has no cell for reading {reading} under {COLUMNS[column]}")
        return QuickHole(self.golfer, self.hole, self.conditions, throw, cell)

    @property
    def score(self) -> int:
        assert self.cell is not None
        score = self.cell.listed(self.hole.par, self.golfer.qp) + self.cell.letter_change(self.conditions.letters)
        if self.reroll:
            score += reroll_change(self.cell.mark, self.reroll)
        return score

    def prompt(self) -> Prompt:
        if self.cell is None:
            return Prompt("Throw three dice", "The first two make the roll, and the third picks the column.")
        dice = "three" if REROLL_DICE[self.cell.mark] == 3 else "two"
        return Prompt(f"Re-roll {dice} dice for {self.cell}", _REROLLS[self.cell.mark])

    def _steps(self, cell: Cell) -> list[str]:
        steps = []
        if cell.test:
            qp = self.golfer.qp
            verdict = "passes" if qp >= cell.number else "fails"
            steps.append(f"QP {qp} {verdict} {cell.number}: {cell.listed(self.hole.par, qp)}")
        for letter in cell.letters:
            if letter in self.conditions.letters:
                steps.append(f"{letter} is in effect: {change_text(cell.letter_change(letter))}")
            else:
                steps.append(f"{letter} is not in effect")
        if self.reroll:
            steps.append(f"re-roll {throw_text(self.reroll)}: {change_text(reroll_change(cell.mark, self.reroll))}")
        return steps

    def story(self) -> Story:
        assert self.cell is not None
        roll, column = _roll_and_column(self.throw)
        look_up = LookUp(roll, COLUMNS[column], self.golfer.reading(roll, column))
        steps = self._steps(self.cell)
        row = {
            "hole": self.hole.number,
            "par": self.hole.par,
            "dice": throw_text(self.throw),
            **look_up._asdict(),
            "cell": str(self.cell),
            "reroll": throw_text(self.reroll) or None,
            "steps": "; ".join(steps),
            "score": self.score,
        }
        found = f"Roll {roll} under {look_up.column} reads {look_up.reading}, and the hole's card says {self.cell}"
        return Story(row, look_up, [found, *steps], on_hole_card=True)


def play_together(golfers: Golfers, holes: Sequence[Hole], conditions: Combination, dice: ManyDice) -> np.ndarray:
    """Return the strokes by golfer and hole of those named in `dice`, from the throws that `QuickHole` would take."""
    cards = CardArrays(holes, golfers, [conditions])
    reroll_dice = np.array([REROLL_DICE.get(mark, 0) for mark in MARKS])[cards.marks]
    places = list(map(golfers.index, dice.names))
    readings = golfers.readings[places]
    everyone = np.arange(len(places))
    cells, rerolls = np.zeros((2, len(holes), len(places)), int)
    for grid, reached, reroll in zip(cards.grid, cells, rerolls):
        tens, units, third = dice.throw(3, everyone)
        column = third // 2
        reached[:] = grid[column, readings[everyone, column, 6 * tens + units]]
        for count in (2, 3):
            if len(marked := np.flatnonzero(reroll_dice[reached] == count)):
                reroll[marked] = (36, 6, 1)[:count] @ dice.throw(count, marked)
    cards.require_found(cells)
    fails = golfers.ratings[places] < cards.asks[cells]
    return (cards.better[cells] + fails + cards.letters[0, cells] + REROLLS[cards.marks[cells], rerolls]).T
