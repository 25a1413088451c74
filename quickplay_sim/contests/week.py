"""The week: an optional rule that makes a whole event easy or hard.

One die settles it. In an easy or a hard week, every par takes two more dice, and on 11 or 12 it becomes a birdie or a
bogey. About two holes in three are pars on any course, so that moves a round by about a stroke.
"""

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import Dice, Throw, Wanted

MOVES_FROM, MOVE_CHANCE = 11, 3 / 36
AFTER_A_PAR = Wanted(2, "the week")


class Week(Choice):
    EASY = "easy"
    ORDINARY = "ordinary"
    HARD = "hard"

    @property
    def change(self) -> int:
        """To a par that is moved."""
        return {Week.EASY: -1, Week.ORDINARY: 0, Week.HARD: 1}[self]

    def may_move(self, strokes: int, par: int) -> bool:
        return strokes == par and self.change != 0 and par + self.change >= 1

    def moved_by(self, throw: Throw) -> int:
        return self.change * (sum(throw) >= MOVES_FROM)

    def score(self, strokes: int, par: int, dice: Dice) -> int:
        """A hole's score in this week."""
        return strokes + self.moved_by(dice.throw(*AFTER_A_PAR)) if self.may_move(strokes, par) else strokes

    def holes(self, holes: np.ndarray, pars: np.ndarray) -> np.ndarray:
        """The same for distributions, whose last axes are hole and strokes."""
        holes = dist.widened(holes, pars.max() + 2)
        places = np.flatnonzero(pars + self.change >= 1)
        moved = holes[..., places, pars[places]] * MOVE_CHANCE
        holes[..., places, pars[places]] -= moved
        holes[..., places, pars[places] + self.change] += moved
        return holes


BY_FACE = (Week.EASY, *[Week.ORDINARY] * 4, Week.HARD)
WEEK_CHANCES = {week: BY_FACE.count(week) / len(BY_FACE) for week in Week}


def rolled_week(dice: Dice) -> Week:
    return BY_FACE[dice.throw(1, "the week")[0] - 1]
