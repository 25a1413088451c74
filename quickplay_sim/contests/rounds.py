"""One golfer's round, a throw at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from quickplay_sim.domain import late
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw, ThrownDice, Wanted, played_out, require_throw
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.golf import Game, HoleInPlay
from quickplay_sim.sampling.dice import RandomDice
from quickplay_sim.scoring.study import Study

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class RoundInPlay:
    done: tuple[HoleInPlay, ...]
    to_play: tuple[HoleInPlay, ...]  # the first is in play

    @classmethod
    def start(cls, game: Game, golfer: GolferCard, holes: Sequence[Hole], conditions: Combination) -> "RoundInPlay":
        return cls((), tuple(game.tee_off(golfer, hole, conditions) for hole in holes))

    @property
    def wanted(self) -> Wanted | None:
        return self.to_play[0].wanted if self.to_play else None

    def after(self, throw: Throw) -> "RoundInPlay":
        require_throw(self.wanted, throw)
        hole, later = self.to_play[0].after(throw), self.to_play[1:]
        if hole.wanted:
            return replace(self, to_play=(hole, *later))
        return RoundInPlay((*self.done, hole), later)

    @property
    def scores(self) -> tuple[int, ...]:
        """Of the holes that are done."""
        return tuple(hole.score for hole in self.done)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class PlayResult(Result):
    """A hole or a round, as it was played.

    Attributes
    ----------
    golfer : str
    total : int
    holes : DataFrame
        A row for each hole.
    strokes : DataFrame
        A row for each stroke of the shot-by-shot game. Empty in Quick Play.
    """

    view_name = "play"
    inputs: Inputs
    golfer: str
    played_under: Combination
    seed: int | None  # None with the user's own dice
    round: RoundInPlay

    @property
    def total(self) -> int:
        return sum(self.round.scores)

    @cached_property
    def holes(self) -> "pd.DataFrame":
        return late.view("play").holes_frame(self)

    @cached_property
    def strokes(self) -> "pd.DataFrame":
        return late.view("play").strokes_frame(self)


def play(study: Study, game: Game, holes: Sequence[Hole], dice: ThrownDice | int) -> PlayResult:
    """`dice` are the user's own, with which only the conditions chosen are in effect, or else a seed."""
    notices, table = study.require_playable(game), study.course.conditions
    if len(study.golfers) > 1:
        raise InputError("play takes one golfer", advice=Advice.NAME_GOLFERS)
    (card,) = study.golfers
    if isinstance(dice, ThrownDice):
        seed, conditions = None, table.roll(study.conditions, None)
        played = played_out(RoundInPlay.start(game, card, holes, conditions), dice)
        dice.finish()
    else:
        seed, conditions = dice, table.roll(study.conditions, RandomDice(dice))
        played = played_out(RoundInPlay.start(game, card, holes, conditions), RandomDice(seed, card.name))
    return PlayResult(
        notices=notices, inputs=study.inputs(game), golfer=card.name, played_under=conditions, seed=seed, round=played
    )
