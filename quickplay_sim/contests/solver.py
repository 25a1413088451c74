"""A contest's exact chances, from the first tee or from the scores that are entered."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from quickplay_sim.contests import sudden_death
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.formats.totals import Totals
from quickplay_sim.contests.outcomes import Outcomes, paid_at_end
from quickplay_sim.contests.steps import MOST_PAIRS, Step, every_step, pairs_of

MOST_WAYS = 5_000_000  # that are followed over all the holes and sides, which takes about a second

Ways = dict[tuple[Any, int], np.ndarray]  # chances by combination, of each ending and of the stakes won before it


def _follow(steps: Sequence[Step], results: Sequence[np.ndarray], side: int, most_ways: float) -> Ways | None:
    """Carry the chance of every state, and of one side's money in it, from hole to hole."""
    states = np.zeros(1, int)
    money = np.zeros(1, int)
    chances = np.ones((len(results[0]), 1))  # by combination and way
    for step, of_results in zip(steps, results):
        pairs = pairs_of(states, of_results)
        most_ways -= len(pairs)
        if most_ways < 0:
            return None
        possible = of_results[:, of_results.any(axis=0)]
        money = money.repeat(possible.shape[1]) + step.paid[pairs, side]
        ways, way_of = np.unique(money * len(step.states) + step.leads_to[pairs], return_inverse=True)
        money, states = np.divmod(ways, len(step.states))
        chances = np.array([np.bincount(way_of, np.outer(*both).ravel()) for both in zip(chances, possible)])
    endings = [steps[-1].states[state] for state in states]
    return dict(zip(zip(endings, money.tolist()), chances.T))


def _ways_by_side(contest: Contest, chances: Chances) -> list[Ways] | None:
    form = contest.format
    if isinstance(form, Totals):
        return [{(state, 0): chance for state, chance in form.solve(chances, contest.holes).items()}] * contest.sides
    results = form.result_chances(chances, contest.holes)
    limit = math.inf if form.mean_money(results) is None else 1  # the mean must be exact, however long it takes
    steps = every_step(contest, results, limit * MOST_PAIRS)
    found = []
    for side in range(contest.sides):
        ways = steps and _follow(steps, results, side, limit * MOST_WAYS / contest.sides)
        if not ways:
            return None
        found.append(ways)
    return found


def _after_playoffs(contest: Contest, ways: Ways, gross: Chances) -> Ways:
    form = contest.format
    decided: Ways = defaultdict(lambda: np.zeros(len(gross.weights)))
    for (state, money), chance in ways.items():
        if tied := form.in_playoff(state):
            halved = max(contest.position.played - len(contest.holes), 0)
            holes = np.roll(contest.side_chances(gross).holes, -halved, axis=2)
            for winners, in_playoff in sudden_death.solve(holes, tied).items():
                decided[form.after_playoff(state, winners), money] += chance * in_playoff
        else:
            decided[state, money] += chance
    return decided


def _added_up(keys: Iterable[Any], chances: np.ndarray) -> Counter[Any]:
    total: Any = Counter()
    for key, chance in zip(keys, chances.tolist()):
        total[key] += chance
    return +total  # without what cannot happen


def solve(contest: Contest, gross: Chances) -> Outcomes | None:
    """Return the chances of every outcome, or None if they are too many. The contest must not be over."""
    by_side = _ways_by_side(contest, contest.side_chances(contest.with_entered(gross)))
    if by_side is None:
        return None
    money = []
    for side, ways in enumerate(by_side):
        ways = _after_playoffs(contest, ways, gross)
        states, won_before = zip(*ways)
        chances = np.array(list(ways.values())) @ gross.weights
        money.append(_added_up((won_before + paid_at_end(contest, states)[side]).tolist(), chances))
    return Outcomes(_added_up(states, chances), money)


def mean_money(contest: Contest, gross: Chances) -> np.ndarray:
    """Return each side's expected stakes. They are exact even where `solve` gives up."""
    form = contest.format
    if not isinstance(form, Totals):
        chances = contest.side_chances(contest.with_entered(gross))
        means = form.mean_money(form.result_chances(chances, contest.holes))
        if means is not None:
            return gross.weights @ means
    outcomes = solve(contest, gross)
    assert outcomes is not None
    return outcomes.means
