"""One golfer's hole or round, with every throw told."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.contests.field import Field
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Dice, ThrownDice
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.golf import Story
from quickplay_sim.sampling.dice import RandomDice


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
    stories: list[Story]  # by hole

    @property
    def total(self) -> int:
        return sum(story.row["score"] for story in self.stories)

    @cached_property
    def holes(self) -> pd.DataFrame:
        frame = pd.DataFrame(story.row for story in self.stories)
        return frame if self.strokes.empty else frame.astype({"roll": "Int64", "reading": "Int64"})

    @cached_property
    def strokes(self) -> pd.DataFrame:
        frame = pd.DataFrame(stroke for story in self.stories for stroke in story.strokes)
        # A penalty stroke has no roll, reading or line.
        return frame.astype({name: "Int64" for name in ("roll", "reading", "line") if name in frame})

    def _asked(self) -> dict[str, Any]:
        conditions = self.played_under
        return self.inputs.named() | {"conditions": str(conditions), **conditions.names, "seed": self.seed}

    def _found(self) -> dict[str, Any]:
        holes = self.holes.to_dict("records")
        if not self.strokes.empty:
            for hole in holes:
                hole["strokes"] = self.strokes[self.strokes["hole"] == hole["hole"]].drop(columns="hole")
        return {"golfer": self.golfer, "total": self.total, "holes": holes}

    def to_frame(self) -> pd.DataFrame:
        return self.holes if self.strokes.empty else self.strokes


def play(field: Field, holes: Sequence[Hole], seed: int, own_dice: ThrownDice | None) -> PlayResult:
    """Play the field's one golfer. With the user's own dice, only the conditions that they chose are in effect."""
    notices = field.require_playable()
    if len(field.golfers) > 1:
        raise InputError("play takes one golfer", advice=Advice.NAME_GOLFERS)
    (name,) = field.golfers.names
    conditions = field.course.conditions.roll(field.study.conditions, None if own_dice else RandomDice(seed))
    dice: Dice = own_dice or RandomDice(seed, name)
    stories = [hole.story() for hole in field.play(name, holes, conditions, dice)]
    if own_dice:
        own_dice.finish()
    return PlayResult(
        notices=notices,
        inputs=field.study.inputs(field.game),
        golfer=name,
        played_under=conditions,
        seed=None if own_dice else seed,
        stories=stories,
    )
