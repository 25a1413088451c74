"""The golfers of a contest, each in their own game, and how they play their holes."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.contests.week import Week
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import Dice, played_out
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import grouped
from quickplay_sim.games.golf import Game, HoleInPlay
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import ManyDice
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class Field:
    study: Study
    game: Game = QUICK_PLAY
    own_games: Mapping[str, Game] = dataclasses.field(default_factory=dict)  # of golfers who play another, by name

    @property
    def course(self) -> Course:
        return self.study.course

    @property
    def golfers(self) -> Golfers:
        return self.study.golfers

    @property
    def games(self) -> list[Game]:
        return list(dict.fromkeys([self.game, *self.own_games.values()]))

    def game_of(self, name: str) -> Game:
        return self.own_games.get(name, self.game)

    def with_game(self, game: Game, names: Sequence[str]) -> "Field":
        """Return the field with these golfers playing this game. If they are everyone, it is the field's game."""
        if game == self.game or len(names) == len(self.golfers):
            return Field(self.study, game)
        return replace(self, own_games=dict.fromkeys(names, game))

    def _studies(self) -> dict[Game, Study]:
        """Return a study of the golfers who play each game."""
        if not self.own_games:
            return {self.game: self.study}
        names = grouped(self.golfers.names, self.game_of)
        return {game: self.study.with_golfers(self.golfers.select(some)) for game, some in names.items()}

    def require_playable(self) -> tuple[Notice, ...]:
        return tuple(notice for game, study in self._studies().items() for notice in study.require_playable(game))

    def tee_off(
        self, name: str, holes: Sequence[Hole], conditions: Combination, week: Week = Week.ORDINARY
    ) -> list[HoleInPlay]:
        """Return each hole as it is before the golfer's first throw."""
        game = self.game_of(name)
        card = self.golfers[name]
        return [week.applied_to(game.tee_off(card, hole, conditions), hole.par) for hole in holes]

    def play(self, name: str, holes: Sequence[Hole], conditions: Combination, dice: Dice) -> list[HoleInPlay]:
        """Return each hole as it is after the golfer's last throw."""
        return [played_out(hole, dice) for hole in self.tee_off(name, holes, conditions)]

    def scores(
        self,
        names: Sequence[str],
        holes: Sequence[Hole],
        conditions: Combination,
        week: Week,
        seed: int,
        *key: int | str,
    ) -> dict[str, tuple[int, ...]]:
        """Return the strokes of golfers whose throws no one follows. They are those of play throw by throw.

        Each golfer has the dice of their name and the key. The week's throws have dice of their own, so that a seed
        gives the same holes with the rule and without. These keys are part of the saved formats.
        """
        found: dict[str, tuple[int, ...]] = {}
        for game, theirs in grouped(names, self.game_of).items():
            strokes = game.scores(self.golfers, holes, conditions, ManyDice(seed, theirs, *key))
            if week is not Week.ORDINARY:
                for_week = ManyDice(seed, theirs, *key, "week")
                strokes = week.moved(strokes, [hole.par for hole in holes], for_week)
            found.update(zip(theirs, map(tuple, strokes.tolist())))
        return found

    def hole_chances(self, combinations: Sequence[Combination]) -> np.ndarray:
        """Return the exact chances of the scores, by golfer, combination, hole and strokes."""
        studies = self._studies()
        solved = [study.solve_holes(game, combinations).strokes for game, study in studies.items()]
        if len(solved) == 1:
            return solved[0]
        places = [self.golfers.index(name) for study in studies.values() for name in study.golfers.names]
        return np.concatenate(dist.aligned(*solved))[np.argsort(places)]
