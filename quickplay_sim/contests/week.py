"""The week: an optional rule that makes a whole event easy or hard.

One die settles it. In an easy or a hard week, every par takes two more dice, and on 11 or 12 it becomes a birdie or a
bogey. About two holes in three are pars on any course, so that moves a round by about a stroke.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import Dice, Throw, Wanted, require_throw, throw_text
from quickplay_sim.games.golf import HoleInPlay, Prompt, Story, change_text
from quickplay_sim.sampling.dice import ManyDice

MOVES_FROM = 11
TOTALS = range(2, 13)  # The week's throw may be given as its total alone.
MOVE_CHANCE = 3 / 36
AFTER_A_PAR = Wanted(2, "the week")


class Week(Choice):
    EASY = "easy"
    ORDINARY = "ordinary"
    HARD = "hard"

    @property
    def change(self) -> int:
        """The strokes that are added to a par that is moved."""
        return _CHANGES[self]

    @property
    def moved_par(self) -> str:
        """The name of the score that a moved par becomes."""
        return "birdie" if self is Week.EASY else "bogey"

    def applied_to(self, play: HoleInPlay, par: int) -> HoleInPlay:
        """Return the hole as it is played in this week. A par of 1 cannot be bettered."""
        if self is Week.ORDINARY or par + self.change < 1:
            return play
        return _HoleInWeek(play, par, self)

    def moved(self, strokes: np.ndarray, pars: Sequence[int], dice: ManyDice) -> np.ndarray:
        """Return the strokes by golfer and hole, once each par has had the week's throw."""
        strokes = strokes.copy()
        for on_hole, par in zip(strokes.T, pars):
            if par + self.change >= 1:
                made_par = np.flatnonzero(on_hole == par)
                faces = dice.throw(AFTER_A_PAR.dice, made_par) + 1
                on_hole[made_par[faces.sum(axis=0) >= MOVES_FROM]] += self.change
        return strokes

    def hole_chances(self, holes: np.ndarray, pars: np.ndarray) -> np.ndarray:
        """Return the chances of scores in this week. The last axes of `holes` are hole and strokes."""
        holes = dist.widened(holes, pars.max() + 2)
        places = np.flatnonzero(pars + self.change >= 1)
        moved = holes[..., places, pars[places]] * MOVE_CHANCE
        holes[..., places, pars[places]] -= moved
        holes[..., places, pars[places] + self.change] += moved
        return holes


_CHANGES = {Week.EASY: -1, Week.ORDINARY: 0, Week.HARD: 1}
_BY_FACE = (Week.EASY, Week.ORDINARY, Week.ORDINARY, Week.ORDINARY, Week.ORDINARY, Week.HARD)
WEEK_CHANCES = {week: _BY_FACE.count(week) / len(_BY_FACE) for week in Week}


def rolled_week(dice: Dice) -> Week:
    (face,) = dice.throw(1, "the week")
    return _BY_FACE[face - 1]


@dataclass(frozen=True)
class _HoleInWeek:
    """A hole in any game, followed by the week's throw if it ends in a par."""

    play: HoleInPlay
    par: int
    week: Week
    made_par: bool = False
    throw: Throw | None = None

    @property
    def wanted(self) -> Wanted | None:
        if not self.made_par:
            return self.play.wanted
        return None if self.throw else AFTER_A_PAR

    def after(self, throw: Throw) -> "_HoleInWeek":
        if self.made_par:
            is_a_total = self.wanted and len(throw) == 1 and throw[0] in TOTALS
            if not is_a_total:
                require_throw(self.wanted, throw)
            return _HoleInWeek(self.play, self.par, self.week, made_par=True, throw=throw)
        play = self.play.after(throw)
        return _HoleInWeek(play, self.par, self.week, made_par=not play.wanted and play.score == self.par)

    @property
    def score(self) -> int:
        if self.throw is None:
            return self.play.score
        return self.par + self.week.change if sum(self.throw) >= MOVES_FROM else self.par

    def prompt(self) -> Prompt:
        if not self.made_par:
            return self.play.prompt()
        return Prompt(
            "Throw two dice for the week",
            f"On a total of {MOVES_FROM} or 12, this par becomes a {self.week.moved_par}.",
        )

    def story(self) -> Story:
        story = self.play.story()
        if self.throw is None:
            return story
        step = f"the week, {throw_text(self.throw)}: {change_text(self.score - self.par)}"
        return replace(story, steps=[*story.steps, step], row=story.row | {"score": self.score})
