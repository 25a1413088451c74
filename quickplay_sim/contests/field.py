"""The golfers of an event or a match, each in their own game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import Dice, played_out
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class Field:
    study: Study
    long_game: ShotByShot | None = None
    by_shots: frozenset[str] = frozenset()  # the rest are Quick Played

    @property
    def course(self) -> Course:
        return self.study.course

    @property
    def golfers(self) -> Golfers:
        return self.study.golfers

    def game_of(self, name: str) -> Game:
        return self.long_game if self.long_game and name in self.by_shots else QUICK_PLAY

    def _by_game(self) -> dict[Game, Study]:
        if not self.by_shots:
            return {QUICK_PLAY: self.study}
        names: dict[Game, list[str]] = {}
        for name in self.golfers.names:
            names.setdefault(self.game_of(name), []).append(name)
        return {game: self.study.with_golfers(self.golfers.select(some)) for game, some in names.items()}

    def require_playable(self) -> tuple[Notice, ...]:
        return tuple(notice for game, study in self._by_game().items() for notice in study.require_playable(game))

    def play(self, name: str, holes: Sequence[Hole], conditions: Combination, dice: Dice) -> tuple[int, ...]:
        game, card = self.game_of(name), self.golfers[name]
        return tuple(played_out(game.tee_off(card, hole, conditions), dice).score for hole in holes)

    def holes(self, combinations: Sequence[Combination]) -> np.ndarray:
        """Exact distributions by golfer, combination, hole and strokes."""
        if not self.by_shots:
            return self.study.solve_holes(QUICK_PLAY, combinations).strokes
        parts = []
        places: list[int] = []
        for game, study in self._by_game().items():
            parts.append(study.solve_holes(game, combinations).strokes)
            places += map(self.golfers.index, study.golfers.names)
        return np.concatenate(dist.aligned(*parts))[np.argsort(places)]
