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
PILOT_RATIO = 32  # a long run follows a pilot run so many times shorter, which finds its length closely
SAFETY = 4  # the trials called for are raised by about three of their own standard errors: this over the root of n


@dataclass(frozen=True)
class ToPrecision:
    """This is a simulation whose number of trials is yet to be found. `what` names them, such as "rounds"."""

    precision: float
    what: str
    seed: int
    runner: Runner

    def run(self, simulate: Callable[[Simulation], R], largest_error: Callable[[R], float]) -> R:
        trials = FIRST_TRIALS
        done = 0
        result = simulate(Simulation(trials, self.seed, replace(self.runner, progress=None)))
        while (error := largest_error(result)) > self.precision:
            needed = self._needed(trials, error)
            is_pilot = needed // PILOT_RATIO > 2 * trials
            trials = needed // PILOT_RATIO if is_pilot else needed
            result = simulate(Simulation(trials, self.seed, self.runner).among(done, needed if is_pilot else 0))
            done += trials
        return result

    def _needed(self, trials: int, error: float) -> int:
        """Return the trials that the precision needs, rounded up to three figures. An error falls as their root."""
        finest = error * math.sqrt(trials / limits.TRIALS)
        if self.precision < finest:
            raise InputError(
                f"a precision of {self.precision:g} would take more than the limit of {limits.TRIALS:,} {self.what}, "
                f"which gives about {finest:.2g}"
            )
        needed = trials * (error / self.precision) ** 2 * (1 + SAFETY / math.sqrt(trials))
        step = 10 ** (int(math.log10(needed)) - 2)
        return min(math.ceil(needed / step) * step, limits.TRIALS)
