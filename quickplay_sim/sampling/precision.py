"""Simulating until the error is small enough.

Short runs measure the spread, and the run that is reported is an ordinary one, of as many trials as they call for. So
the seed alone decides where it stops, and its count and seed repeat it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.sampling.runner import Runner, Simulation

R = TypeVar("R")
FIRST_TRIALS = 1_000  # enough to know a spread to a few percent
REHEARSAL = 32  # a long run follows one that is so many times shorter, which finds its length closely
SAFETY = 4  # the trials called for are raised by about three of their own standard errors: this over the root of n


@dataclass(frozen=True)
class ToPrecision:
    """A simulation whose number of trials is yet to be found. `what` names them, such as "rounds"."""

    precision: float
    what: str
    seed: int
    runner: Runner

    def run(self, simulate: Callable[[Simulation], R], largest_error: Callable[[R], float]) -> R:
        trials, done = FIRST_TRIALS, 0
        result = simulate(Simulation(trials, self.seed, replace(self.runner, progress=None)))
        while (error := largest_error(result)) > self.precision:
            needed = self._needed(trials, error)
            rehearsing = needed // REHEARSAL > 2 * trials
            trials = needed // REHEARSAL if rehearsing else needed
            result = simulate(Simulation(trials, self.seed, self.runner).among(done, needed if rehearsing else 0))
            done += trials
        return result

    def _needed(self, trials: int, error: float) -> int:
        """An error falls as the root of the trials. The count is rounded up to three figures."""
        finest = error * math.sqrt(trials / limits.TRIALS)
        if self.precision < finest:
            raise InputError(
                f"a precision of {self.precision:g} would take more than the limit of {limits.TRIALS:,} {self.what}, "
                f"which gives about {finest:.2g}"
            )
        needed = trials * (error / self.precision) ** 2 * (1 + SAFETY / math.sqrt(trials))
        step = 10 ** (int(math.log10(needed)) - 2)
        return min(math.ceil(needed / step) * step, limits.TRIALS)
