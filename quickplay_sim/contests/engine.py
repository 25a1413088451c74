"""A contest over one round, in any format: played, solved exactly and simulated."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, NamedTuple

import numpy as np

from quickplay_sim.contests import sudden_death, tally
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.base import Format, Places, State
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.holes import Hole
from quickplay_sim.sampling.alias import AliasTables
from quickplay_sim.sampling.dice import Bits, RandomDice, choose
from quickplay_sim.sampling.runner import Simulation

BLOCK_CONTESTS = 2**15


@dataclass(frozen=True)
class Position(Generic[State]):
    """A contest after some holes. It never changes, so an undo is the position before, and scores are all to save."""

    state: State
    golfers: Places  # who plays the next hole; no one, once it is over
    played: int = 0


class PlayedHole(NamedTuple):
    hole: Hole
    scores: Mapping[int, int]  # by place in the field
    state: Any  # after it


class PlayedContest(NamedTuple):
    seed: int
    conditions: Combination
    holes: list[PlayedHole]

    @property
    def ending(self) -> Any:
        return self.holes[-1].state


@dataclass(frozen=True)
class Contest(Generic[State]):
    """A format and a field, whose golfers all play under the same conditions."""

    format: Format[State]
    field: Field

    @property
    def holes(self) -> tuple[Hole, ...]:
        return self.field.course.holes

    @property
    def start(self) -> Position[State]:
        golfers = len(self.field.golfers)
        return Position(self.format.start(golfers, len(self.holes)), tuple(range(golfers)))

    def next_hole(self, position: Position[State]) -> Hole:
        if position.played < len(self.holes):
            return self.holes[position.played]
        return self.holes[sudden_death.next_hole(position.played - len(self.holes), len(self.holes))]

    def after(self, position: Position[State], scores: Mapping[int, int]) -> Position[State]:
        """Return the position after the next hole, on which the golfers in these places made these scores."""
        played = position.played + 1
        if played > len(self.holes):
            left = tuple(sudden_death.lowest(scores))
            if sudden_death.is_over(len(left), played - len(self.holes)):
                return Position(self.format.after_playoff(position.state, left), (), played)
            return replace(position, golfers=left, played=played)
        row = [scores[place] for place in position.golfers]
        (result,) = self.format.hole_results(np.array([row]), self.next_hole(position)).tolist()
        state = self.format.after(position.state, result)
        if self.format.is_decided(state):
            return Position(state, (), played)
        golfers = position.golfers if played < len(self.holes) else self.format.in_playoff(state)
        return Position(state, golfers, played)

    def play(self, seed: int) -> PlayedContest:
        """Play it once, throw by throw."""
        names = self.field.golfers.names
        conditions = self.field.course.conditions.roll(self.field.study.conditions, RandomDice(seed))
        dice = [RandomDice(seed, name, "match") for name in names]
        position = self.start
        played = []
        while position.golfers:
            hole = self.next_hole(position)
            scores = {}
            for place in position.golfers:
                (holed,) = self.field.play(names[place], [hole], conditions, dice[place])
                scores[place] = holed.score
            position = self.after(position, scores)
            played.append(PlayedHole(hole, scores, position.state))
        return PlayedContest(seed, conditions, played)

    def _chances(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the chance of each combination of conditions, and the field's `hole_chances` under them."""
        conditions = self.field.study.chances()
        return np.array(list(conditions.values())), self.field.hole_chances(list(conditions))

    def solve(self) -> dict[State, float]:
        """Return the exact chance of each ending."""
        weights, holes = self._chances()
        by_combination = self.format.solve_directly(holes) or _solve_hole_by_hole(self, holes)
        endings: dict[State, float] = defaultdict(float)
        for state, chance in by_combination.items():
            if tied := self.format.in_playoff(state):
                for winners, in_playoff in sudden_death.solve(holes, tied).items():
                    endings[self.format.after_playoff(state, winners)] += weights @ (chance * in_playoff)
            else:
                endings[state] += weights @ chance
        return {state: chance for state, chance in endings.items() if chance > 0}

    def mean_payments(self) -> np.ndarray:
        """Return what each golfer can expect to be paid, exactly."""
        return np.sum(
            [chance * np.array(self.format.payments(state)) for state, chance in self.solve().items()], axis=0
        )

    def simulate(self, simulation: Simulation) -> tally.Tally:
        """Tally each golfer's payments over many contests."""
        weights, holes = self._chances()
        tables = [AliasTables(hole.reshape(-1, hole.shape[-1])) for hole in np.moveaxis(holes, 2, 0)]
        return tally.run(simulation, partial(_simulate_block, self, tables, weights), BLOCK_CONTESTS)


def _distinct_results(contest: Contest, scores: np.ndarray, hole: Hole) -> tuple[list[Any], np.ndarray]:
    """Return the different results of these rows of scores, and which of them each row has."""
    results = contest.format.hole_results(scores, hole)
    results, result_of = np.unique(results, axis=0 if results.ndim > 1 else None, return_inverse=True)
    return results.tolist(), result_of.ravel()


def _summed_by(groups: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Add up chances, which are by combination and item, into the items' numbered groups."""
    return np.array([np.bincount(groups, row) for row in chances])


def _result_chances(contest: Contest, hole: Hole, chances: np.ndarray) -> tuple[list[Any], np.ndarray]:
    """Return a hole's results, and their chances by combination. `chances` is by golfer, combination and strokes."""
    possible = [np.flatnonzero(of_golfer.any(axis=0)) for of_golfer in chances]
    scores = np.stack(np.meshgrid(*possible), axis=-1).reshape(-1, len(chances))  # every way that it can go
    of_rows = np.prod([of_golfer[:, own] for of_golfer, own in zip(chances, scores.T)], axis=0)
    results, result_of = _distinct_results(contest, scores, hole)
    return results, _summed_by(result_of, of_rows)


def _numbered(states: Iterable[State]) -> tuple[list[State], np.ndarray]:
    """Return the different states, and each one's place among them."""
    numbers: dict[State, int] = {}
    places = [numbers.setdefault(state, len(numbers)) for state in states]
    return list(numbers), np.array(places)


def _solve_hole_by_hole(contest: Contest[State], holes: np.ndarray) -> dict[State, np.ndarray]:
    """Carry the chance of every state from hole to hole, and return each ending's chance by combination."""
    form = contest.format
    endings: dict[State, Any] = defaultdict(float)
    states = [contest.start.state]
    chances = np.ones((holes.shape[1], 1))  # by combination and state
    for played, hole in enumerate(contest.holes, 1):
        results, of_results = _result_chances(contest, hole, holes[:, :, played - 1])
        states, state_of = _numbered(form.after(state, result) for state in states for result in results)
        of_pairs = chances[:, :, None] * of_results[:, None, :]
        chances = _summed_by(state_of, of_pairs.reshape(len(chances), -1))
        is_over = np.array([played == len(contest.holes) or form.is_decided(state) for state in states])
        for place in np.flatnonzero(is_over):
            endings[states[place]] += chances[:, place]
        if is_over.all():
            break
        states = list(itertools.compress(states, ~is_over))
        chances = chances[:, ~is_over]
    return endings


def _simulate_block(
    contest: Contest, tables: list[AliasTables], weights: np.ndarray, bits: Bits, count: int
) -> tally.Tally:
    """Play so many contests. Each hole has a table, with a row for each golfer and combination of conditions."""
    form = contest.format
    golfers = np.arange(len(contest.field.golfers))
    rows = (golfers * len(weights) + choose(bits, weights, count)[:, None]).astype(np.uint32)  # by contest and golfer
    states = [contest.start.state]
    state_of = np.zeros(count, int)  # each contest's, as a place in `states`
    for played, (hole, table) in enumerate(zip(contest.holes, tables)):
        results, result_of = _distinct_results(contest, table.draw(bits, rows), hole)
        # The format is asked once about each state and result that came up together.
        pairs, pair_of = np.unique(state_of * len(results) + result_of, return_inverse=True)
        after = []
        for pair in pairs.tolist():
            state = states[pair // len(results)]
            is_over = played > 0 and form.is_decided(state)
            after.append(state if is_over else form.after(state, results[pair % len(results)]))
        states, state_of_pair = _numbered(after)
        state_of = state_of_pair[pair_of]

    payments = np.array([form.payments(state) for state in states], float)[state_of]
    for number, state in enumerate(states):
        if tied := form.in_playoff(state):
            level = np.flatnonzero(state_of == number)
            won = _simulate_playoffs(tables, rows[level][:, tied], bits)
            for outcome in np.unique(won, axis=0):
                winners = tuple(np.compress(outcome, tied).tolist())
                payments[level[(won == outcome).all(axis=1)]] = form.payments(form.after_playoff(state, winners))
    return tally.Tally(count, payments.sum(axis=0), (payments**2).sum(axis=0))


def _simulate_playoffs(tables: list[AliasTables], rows: np.ndarray, bits: Bits) -> np.ndarray:
    """Return who wins, by playoff and golfer. `rows` has the same axes, and gives each golfer's row of the tables."""

    def play(played: int, entries: np.ndarray) -> np.ndarray:
        return tables[sudden_death.next_hole(played, len(tables))].draw(bits, rows.take(entries))

    playoffs = np.repeat(np.arange(len(rows)), rows.shape[1])
    return sudden_death.simulate(playoffs, play).reshape(rows.shape)
