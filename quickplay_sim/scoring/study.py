"""A course, golfers and conditions, with every hole solved once however many questions are asked."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Condition, Conditions, distinct
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.scores import Scores, SolvedHoles
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.rounds import simulate_rounds
from quickplay_sim.sampling.runner import Simulation

Lettered = tuple[Condition, ...]  # combinations that agree in this play alike


class _SolvedHole(NamedTuple):
    strokes: np.ndarray  # by golfer and strokes
    stats: np.ndarray | None  # by golfer and stat


class _Solutions:
    """This keeps what has been solved of one game, on one course, for one set of golfers."""

    def __init__(self, game: Game, course: Course, golfers: Golfers) -> None:
        self.game = game
        self.course = course
        self.golfers = golfers
        self.keys: list[Hashable] = [(hole.number, game.what_counts(hole)) for hole in course.holes]
        self.by_hole: list[dict[Lettered, _SolvedHole]] = [{} for _ in course.holes]  # by combination
        self.by_round: dict[Lettered, np.ndarray] = {}

    def moved_to(self, course: Course) -> "_Solutions":
        """Keep what still holds on another course, and nothing else, so that many edits take no more memory."""
        known = dict(zip(self.keys, self.by_hole))
        new = _Solutions(self.game, course, self.golfers)
        new.by_hole = [known.get(key, {}) for key in new.keys]
        if new.keys == self.keys:
            new.by_round = self.by_round
        return new

    def _solve_missing(self, combinations: Sequence[Combination]) -> None:
        """Solve together the holes that lack the same combinations, which is much faster than one by one."""
        different, _ = distinct(combinations)
        batches: dict[tuple[Combination, ...], list[int]] = defaultdict(list)
        for place, known in enumerate(self.by_hole):
            if missing := tuple(each for each in different if each.lettered not in known):
                batches[missing].append(place)
        for missing, places in batches.items():
            solved = self.game.solve_holes([self.course.holes[place] for place in places], self.golfers, missing)
            for hole, place in enumerate(places):
                for number, combination in enumerate(missing):
                    stats = None if solved.stats is None else solved.stats[:, number, hole]
                    self.by_hole[place][combination.lettered] = _SolvedHole(solved.strokes[:, number, hole], stats)

    def holes(self, combinations: Sequence[Combination]) -> SolvedHoles:
        self._solve_missing(combinations)
        solutions = [known[each.lettered] for each in combinations for known in self.by_hole]
        shape = len(self.golfers), len(combinations), len(self.by_hole), -1
        stats = [each.stats for each in solutions if each.stats is not None]
        return SolvedHoles(
            _stacked([each.strokes for each in solutions]).reshape(shape),
            _stacked(stats).reshape(shape) if stats else None,
        )

    def rounds(self, combinations: Sequence[Combination], solved: SolvedHoles) -> np.ndarray:
        """Return chances by golfer, combination and strokes, from the holes under the same combinations."""
        keys = [each.lettered for each in combinations]
        missing = {key: place for place, key in enumerate(keys) if key not in self.by_round}
        if missing:
            holes = solved.strokes if len(missing) == len(combinations) else solved.strokes[:, list(missing.values())]
            totals = dist.summed(holes, self.game.negligible(len(self.by_hole)))
            self.by_round.update(zip(missing, totals.swapaxes(0, 1)))
        return _stacked([self.by_round[key] for key in keys])


def _stacked(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """Stack arrays by golfer along a new second axis, padding them with zeros to one width."""
    stack = np.zeros((len(arrays[0]), len(arrays), max(each.shape[1] for each in arrays)))
    for place, each in enumerate(arrays):
        stack[:, place, : each.shape[1]] = each
    return stack


class Study:
    """A study holds cards and conditions, and keeps each game's solutions. It is for one thread at a time."""

    def __init__(self, course: Course, golfers: Golfers, conditions: Conditions = AS_ROLLED) -> None:
        self.course = course
        self.golfers = golfers
        self.conditions = conditions
        self.conditions_name = course.conditions.describe(conditions)
        self._solutions: dict[Game, _Solutions] = {}

    def under(self, conditions: Conditions) -> "Study":
        """Return the same cards under another choice of conditions. The two share all their solutions."""
        study = Study(self.course, self.golfers, conditions)
        study._solutions = self._solutions
        return study

    def with_course(self, course: Course) -> "Study":
        """Return the study of an edited course, in which only the holes that changed are solved again."""
        study = Study(course, self.golfers, self.conditions)
        study._solutions = {game: solved.moved_to(course) for game, solved in self._solutions.items()}
        return study

    def with_golfers(self, golfers: Golfers) -> "Study":
        return self if golfers == self.golfers else Study(self.course, golfers, self.conditions)

    def inputs(self, game: Game | None = None) -> Inputs:
        return Inputs(self.course.name, self.golfers.name, self.conditions_name, game.name if game else None)

    def chances(self, *, every: bool = False) -> dict[Combination, float]:
        return self.course.conditions.chances(self.conditions, every=every)

    def require_playable(self, game: Game) -> tuple[Notice, ...]:
        return game.require_playable(self.course, self.golfers)

    def _solutions_of(self, game: Game) -> _Solutions:
        if game not in self._solutions:
            self._solutions[game] = _Solutions(game, self.course, self.golfers)
        return self._solutions[game]

    def solve_holes(self, game: Game, combinations: Sequence[Combination]) -> SolvedHoles:
        return self._solutions_of(game).holes(combinations)

    def solve(self, game: Game, chances: Mapping[Combination, float] | None = None) -> Scores:
        """Return exact scores under these chances of the combinations, or else under the study's own."""
        chances = chances or self.chances()
        holes = self.solve_holes(game, list(chances))
        rounds = self._solutions_of(game).rounds(list(chances), holes)
        by_golfer = np.tile(list(chances.values()), (len(self.golfers), 1))
        return Scores(holes.strokes, rounds, by_golfer, stats=holes.stats)

    def simulate(
        self, game: Game, simulation: Simulation, chances: Mapping[Combination, float] | None = None
    ) -> Scores:
        """Return what `solve` does, but by throwing the dice."""
        chances = chances or self.chances()
        engines = game.engines(self.course, self.golfers, list(chances))
        return simulate_rounds(engines, self.golfers.names, chances, simulation)
