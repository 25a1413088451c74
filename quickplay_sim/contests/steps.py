"""A format as tables, so that it is asked only once what a result does to a state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from quickplay_sim.contests.engine import Contest

MOST_PAIRS = 200_000  # over all the holes, which takes about a second


class Step(NamedTuple):
    """One hole. A *pair* numbers a state before it and a result, as `state * results + result`."""

    states: list[Any]  # after the hole
    leads_to: np.ndarray  # by pair, a place in `states`
    paid: np.ndarray  # by pair and side


def pairs_of(states: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Pair each of these states with each result that can come up. `chances` is by combination and result."""
    return (states[:, None] * chances.shape[1] + np.flatnonzero(chances.any(axis=0))).ravel()


def step(contest: Contest, states: list[Any], results: int, pairs: np.ndarray) -> Step:
    """Fill in a hole's tables, for just these pairs."""
    form = contest.format
    numbers: dict[Any, int] = {}
    leads_to = np.zeros(len(states) * results, int)
    paid = np.zeros((len(leads_to), contest.sides), np.int32)
    for pair in pairs.tolist():
        state = states[pair // results]
        if not form.is_decided(state):
            if won := form.paid_on_hole(state, pair % results):
                paid[pair] = won
            state = form.after(state, pair % results)
        leads_to[pair] = numbers.setdefault(state, len(numbers))
    return Step(list(numbers), leads_to, paid)


def every_step(contest: Contest, results: Sequence[np.ndarray], most_pairs: float) -> list[Step] | None:
    """Return the tables of all that can happen, or None if they would be too large."""
    states = [contest.start.state]
    steps = []
    for chances in results:
        pairs = pairs_of(np.arange(len(states)), chances)
        most_pairs -= len(pairs)
        if most_pairs < 0:
            return None
        steps.append(step(contest, states, chances.shape[1], pairs))
        states = steps[-1].states
    return steps
