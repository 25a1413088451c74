"""A contest over one round, in any format, and how it stands after each hole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple

import numpy as np

from quickplay_sim.contests import sudden_death
from quickplay_sim.contests.chances import Chances, Places
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.base import Format, Stakes, State
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.domain.strokes import by_hole
from quickplay_sim.sampling.dice import RandomDice


class Position(NamedTuple):
    """A contest after some holes. It never changes, so an undo is the position before, and scores are all to save."""

    state: Any
    playing: Places  # the sides that play the next hole; none, once it is over
    won: Stakes  # so far, by side
    played: int = 0
    scores: tuple[int, ...] = ()  # the sides' net scores on the latest hole
    result: Any = None  # what the format made of them; None in a playoff


def net(gross: np.ndarray, received: np.ndarray) -> np.ndarray:
    """Take strokes off scores. A ball that was picked up gets none, so two such are level."""
    return gross - received * (gross != PICKED_UP)


def _plus(won: Stakes, more: Stakes) -> Stakes:
    return tuple(own + extra for own, extra in zip(won, more, strict=True)) if more else won


@dataclass(frozen=True)
class Contest(Generic[State]):
    """Golfers play a format over some holes, all under the same conditions."""

    format: Format[State]
    holes: tuple[Hole, ...]  # in the order of play
    strokes: tuple[int, ...]  # by golfer, for the round
    four_ball: bool = False  # the first two golfers are a side, and so are the next two
    entered: tuple[tuple[int, ...], ...] = ()  # by golfer, the gross scores so far, with any extra holes

    @property
    def side_of(self) -> list[int]:
        """The place of each golfer's side."""
        return [golfer // 2 if self.four_ball else golfer for golfer in range(len(self.strokes))]

    @property
    def sides(self) -> int:
        return self.side_of[-1] + 1

    @cached_property
    def received(self) -> np.ndarray:
        """The strokes, by golfer and hole."""
        return np.array([by_hole(own, self.holes) for own in self.strokes], np.int8)

    @property
    def has_strokes_placed(self) -> bool:
        """Whether it is known on which holes any strokes fall."""
        return bool(self.holes[0].stroke_index) or not any(self.strokes)

    def place_after(self, played: int) -> int:
        """Return the place of the hole that follows so many. Extra holes go round again."""
        return sudden_death.next_hole(played, len(self.holes))

    def side_scores(self, gross: np.ndarray, place: int) -> np.ndarray:
        """Turn a hole's gross scores, by golfer and contest, into net scores by side and contest."""
        scores = net(gross, self.received[:, [place]])
        return np.minimum(scores[::2], scores[1::2]) if self.four_ball else scores

    def side_chances(self, gross: Chances) -> Chances:
        """Do as `side_scores` does, to every hole's chances."""
        chances = gross.counted_as(net(gross.scores, self.received[..., None]))
        return chances.better_ball() if self.four_ball else chances

    def with_entered(self, gross: Chances) -> Chances:
        """Return the chances with every score that is entered made certain."""
        holes = dist.widened(gross.holes, 1 + max((score for own in self.entered for score in own), default=0))
        for golfer, scores in enumerate(self.entered):
            for place, score in enumerate(scores[: len(self.holes)]):
                holes[golfer, :, place] = np.arange(holes.shape[-1]) == score
        return gross._replace(holes=holes)

    @property
    def start(self) -> Position:
        return Position(self.format.start(self.sides, len(self.holes)), tuple(range(self.sides)), (0,) * self.sides)

    def after(self, position: Position, gross: Sequence[int]) -> Position:
        """Return the position after the next hole, on which the golfers made these scores."""
        form = self.format
        state, playing, won, played, *_ = position
        place = self.place_after(played)
        scores = self.side_scores(np.array(gross)[:, None], place)
        result = None
        played += 1
        if played > len(self.holes):
            playing = tuple(sudden_death.lowest({side: scores[side, 0] for side in playing}))
            if sudden_death.is_over(len(playing), played - len(self.holes)):
                state = form.after_playoff(state, playing)
                playing = ()
        else:
            (result,) = form.hole_results(scores, self.holes[place]).tolist()
            won = _plus(won, form.paid_on_hole(state, result))
            state = form.after(state, result)
            if form.is_decided(state):
                playing = ()
            elif played == len(self.holes):
                playing = form.in_playoff(state)
        if not playing:
            won = _plus(won, form.paid_at_end(state))
        return Position(state, playing, won, played, tuple(scores[:, 0].tolist()), result)

    @cached_property
    def positions(self) -> list[Position]:
        """The start, and the position after each hole that everyone has entered, until the contest is over."""
        positions = [self.start]
        for gross in zip(*self.entered):
            if positions[-1].playing:
                positions.append(self.after(positions[-1], gross))
        return positions

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def is_over(self) -> bool:
        return not self.position.playing

    def played_out(self, field: Field, conditions: Combination, seed: int) -> "Contest[State]":
        """Return the contest at its end. The scores that are not entered are played throw by throw."""
        names = field.golfers.names
        dice = [RandomDice(seed, name, "match") for name in names]
        cards = [list(own) for own in self.entered] or [[] for _ in names]
        position = self.position
        while position.playing:
            hole = self.holes[self.place_after(position.played)]
            for name, own_dice, card in zip(names, dice, cards):
                if len(card) == position.played:
                    card += [holed.score for holed in field.play(name, [hole], conditions, own_dice)]
            position = self.after(position, [card[position.played] for card in cards])
        return replace(self, entered=tuple(map(tuple, cards)))
