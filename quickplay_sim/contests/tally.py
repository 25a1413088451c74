"""What many simulated contests came to, in sums that add up across blocks."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from quickplay_sim.domain.distribution import BOUND_ERRORS, unseen_below
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram
from quickplay_sim.sampling.runner import Simulation


@dataclass(frozen=True)
class Tally:
    """The sums and the sums of squares of what golfers gain, and histograms of anything else that is counted."""

    trials: int
    sums: np.ndarray
    squares: np.ndarray
    histograms: list[Histogram] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        histograms = [ours + theirs for ours, theirs in zip(self.histograms, other.histograms)]
        return Tally(self.trials + other.trials, self.sums + other.sums, self.squares + other.squares, histograms)

    @property
    def means(self) -> np.ndarray:
        return self.sums / self.trials

    def errors(self, unseen: np.ndarray | float = 0.0) -> np.ndarray:
        """Return the standard errors of the means. One trial gives none.

        What never varied shows no spread, but is no certainty. Where `unseen` gives the size of a gain or a loss that
        could have come and never did, the error is from the bound on its chance.
        """
        variances = np.maximum(self.squares / self.trials - self.means**2, 0)
        errors = np.sqrt(variances / ((self.trials - 1) or np.nan))
        return np.where(unseen > 0, unseen * unseen_below(self.trials) / BOUND_ERRORS, errors)


def run(simulation: Simulation, play: Callable[[Bits, int], Tally], block: int) -> Tally:
    """Play the simulation's trials in blocks of this size, and add up their tallies."""
    return reduce(operator.add, simulation.blocks(play, block))
