"""Quick Play throw by throw, as at the table."""

from dataclasses import dataclass

from quickplay_sim.domain.cells import REROLL_DICE, Cell, reroll_change
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Hole
from quickplay_sim.domain.dice import Dice, Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard


@dataclass(frozen=True)
class PlayedHole:
    hole: Hole
    throw: Throw
    roll: int
    column: str
    reading: int
    cell: Cell
    reroll: Throw | None
    score: int


def play_hole(golfer: GolferCard, hole: Hole, conditions: Combination, dice: Dice) -> PlayedHole:
    throw = tens, units, third = dice.throw(3, f"hole {hole.number}")
    roll, column = 10 * tens + units, (third - 1) // 2
    reading = golfer.reading(roll, column)
    cell = hole.card.cell(column, reading) if hole.card else None
    if cell is None:
        raise InputError(f"hole {hole.number} has no cell for reading {reading} under {COLUMNS[column]}")
    score = cell.listed(hole.par, golfer.qp) + cell.letter_change(conditions.letters)
    reroll = None
    if cell.mark:
        reroll = dice.throw(REROLL_DICE[cell.mark], f"the {cell.mark} re-roll on hole {hole.number}")
        score += reroll_change(cell.mark, reroll)
    return PlayedHole(hole, throw, roll, COLUMNS[column], reading, cell, reroll, score)
