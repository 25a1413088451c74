"""Many contests at once. Every golfer's score on every hole is drawn from that hole's exact chances."""

import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

import numpy as np

from quickplay_sim.contests import sudden_death
from quickplay_sim.contests.chances import Chances, Places
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.formats.totals import Totals
from quickplay_sim.contests.outcomes import Outcomes, paid_at_end
from quickplay_sim.contests.steps import MOST_PAIRS, Step, every_step, step
from quickplay_sim.sampling.alias import ByteTables
from quickplay_sim.sampling.dice import Bits, choose
from quickplay_sim.sampling.runner import Simulation

BLOCK_HOLES = 2**19


@dataclass(frozen=True)
class _Simulator:
    contest: Contest
    weights: np.ndarray  # by combination
    tables: list[ByteTables]  # by combination, with a row for each hole and golfer
    steps: list[Step] | None  # if they are too large, each block makes what it needs

    def _rounds(self, bits: Bits, combinations: np.ndarray) -> np.ndarray:
        """Return gross scores by hole, golfer and contest. The contests' combinations are in order."""
        counts = np.bincount(combinations, minlength=len(self.tables))
        drawn = np.concatenate([table.draw(bits, count) for table, count in zip(self.tables, counts)], axis=1)
        return drawn.view(np.int8).reshape(len(self.contest.holes), len(self.contest.strokes), len(combinations))

    def _hole_by_hole(self, scores: Iterator[np.ndarray], money: np.ndarray) -> tuple[list[Any], np.ndarray]:
        """Return the endings and which of them each contest has, and add what is paid on the way to `money`."""
        contest = self.contest
        states = [contest.start.state]
        state_of = np.zeros(len(money), int)
        for place, (hole, on_hole) in enumerate(zip(contest.holes, scores)):
            results = contest.format.hole_results(on_hole, hole)
            count = len(self.steps[place].leads_to) // len(states) if self.steps else int(results.max()) + 1
            pairs = state_of * count + results
            states, leads_to, paid = self.steps[place] if self.steps else step(contest, states, count, np.unique(pairs))
            state_of = leads_to.take(pairs)
            if paid.any():
                money += paid.take(pairs, axis=0)
        return states, state_of

    def _playoffs(self, bits: Bits, combinations: np.ndarray, tied: Places) -> np.ndarray:
        """Return who wins, by playoff and tied side."""
        contest = self.contest
        before = max(contest.position.played, len(contest.holes))

        @cache
        def rounds(lap: int) -> np.ndarray:
            return self._rounds(bits, combinations)

        def play(played: int, entries: np.ndarray) -> np.ndarray:
            lap, place = divmod(before + played, len(contest.holes))
            playoffs, sides = np.divmod(entries, len(tied))
            return contest.side_scores(rounds(lap)[place], place)[np.take(tied, sides), playoffs]

        return sudden_death.simulate(np.arange(len(combinations)).repeat(len(tied)), play).reshape(-1, len(tied))

    def block(self, bits: Bits, count: int) -> Outcomes:
        contest = self.contest
        form = contest.format
        combinations = np.sort(choose(bits, self.weights, count))
        gross = self._rounds(bits, combinations)
        for golfer, entered in enumerate(contest.entered):
            gross[: len(entered), golfer] = np.array(entered[: len(gross)])[:, None]
        scores = (contest.side_scores(on_hole, place) for place, on_hole in enumerate(gross))
        money = np.zeros((count, contest.sides), np.int32)
        if isinstance(form, Totals):
            endings, ending_of = form.endings(scores, contest.holes)
        else:
            endings, ending_of = self._hole_by_hole(scores, money)

        for number, state in enumerate(endings):
            if tied := form.in_playoff(state):
                level = np.flatnonzero(ending_of == number)
                won = self._playoffs(bits, combinations[level], tied)
                _, firsts, outcome_of = np.unique(np.packbits(won, axis=1), return_index=True, return_inverse=True)
                ending_of[level] = len(endings) + outcome_of.ravel()
                winners = [tuple(np.compress(each, tied).tolist()) for each in won[firsts]]
                endings = endings + [form.after_playoff(state, each) for each in winners]

        counts: Counter[Any] = Counter()
        for state, times in zip(endings, np.bincount(ending_of).tolist()):
            counts[state] += times
        return Outcomes(+counts, list(map(_counted, money.T + paid_at_end(contest, endings).take(ending_of, axis=1))))


def _counted(amounts: np.ndarray) -> Counter[float]:
    different, counts = np.unique(amounts, return_counts=True)
    return Counter(dict(zip(different.tolist(), counts.tolist())))


def simulate(contest: Contest, gross: Chances, simulation: Simulation) -> Outcomes:
    """Return the counts of the outcomes. The contest must not be over."""
    steps = None
    if not isinstance(contest.format, Totals):
        results = contest.format.result_chances(contest.side_chances(contest.with_entered(gross)), contest.holes)
        steps = every_step(contest, results, MOST_PAIRS)
    tables = [ByteTables(each.reshape(-1, each.shape[-1])) for each in np.moveaxis(gross.holes, 0, 2)]
    simulator = _Simulator(contest, gross.weights, tables, steps)
    return reduce(operator.add, simulation.blocks(simulator.block, BLOCK_HOLES // len(contest.holes)))
