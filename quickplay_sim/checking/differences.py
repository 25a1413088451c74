"""Quick Play less a reference, in the form that every reference gives it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.checking.intervals import Error
from quickplay_sim.checking.residuals import Residuals


@dataclass(frozen=True)
class Comparison:
    """A comparison sets Quick Play's means beside the reference's. Every array has a row for each of the names."""

    names: Sequence[Any]
    quick_play: np.ndarray
    reference: np.ndarray
    rounds: Sequence[int | None] | np.ndarray | None = None  # None if the reference is exact
    half_widths: np.ndarray | float = 0.0
    thresholds: np.ndarray | float = 0.0  # a larger difference is beyond chance
    more_columns: dict[str, np.ndarray] = field(default_factory=dict)

    @property
    def differences(self) -> np.ndarray:
        return self.quick_play - self.reference

    def flagged(self, margin: float) -> tuple[Any, ...]:
        """Return the names whose difference is both over the margin and beyond chance."""
        return tuple(compress(self.names, np.abs(self.differences) > np.maximum(margin, self.thresholds)))

    def to_frame(self, heading: str) -> pd.DataFrame:
        columns = {
            heading: self.names or np.empty(0, object),
            "rounds": self.rounds,
            "quick_play": self.quick_play,
            "reference": self.reference,
            "difference": self.differences,
            "low": self.differences - self.half_widths,
            "high": self.differences + self.half_widths,
        }
        return pd.DataFrame(columns | self.more_columns)


NO_ROWS = Comparison([], np.empty(0), np.empty(0))


@dataclass(frozen=True)
class Differences:
    """The differences are all that a verdict needs to know of a reference, beyond its holes' means."""

    golfers: Comparison
    conditions: Comparison
    hole_errors: Error | None  # None if the reference has only round totals
    half_width: float = 0.0  # of the interval for the mean round
    dice_half_width: float = 0.0  # the same, without what the rounds of a day share
    round_chances: np.ndarray | None = None  # by strokes, if the reference has whole rounds
    residuals: Residuals | None = None  # if those rounds were recorded
