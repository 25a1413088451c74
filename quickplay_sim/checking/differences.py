"""Quick Play less a reference, in the form that every reference gives it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.checking.intervals import Error, Planning

COMPARED = ["rounds", "quick_play", "reference", "difference", "low", "high"]


@dataclass(frozen=True)
class Differences:
    half_width: float  # of the interval for the mean round
    golfers: pd.DataFrame  # `golfer` and COMPARED
    conditions: pd.DataFrame  # `conditions` and COMPARED
    holes: Error | None  # None if the reference has only whole rounds
    totals: np.ndarray | None = None  # the reference's distribution of rounds, if it has whole rounds
    planning: Planning | None = None  # where days, and not rounds, are what is lacking
    dice_half_width: float = 0.0  # without the luck of the days
    # By row of those two tables: the difference that is beyond chance.
    golfer_thresholds: np.ndarray | float = 0.0
    conditions_thresholds: np.ndarray | float = 0.0
    golfers_are_out: Callable[[float], bool] = lambda margin: False  # taken together


def compared(rounds: object, ours: np.ndarray, theirs: np.ndarray, half: np.ndarray | float) -> dict[str, object]:
    """One row, or whole columns."""
    gap = ours - theirs
    return dict(zip(COMPARED, (rounds, ours, theirs, gap, gap - half, gap + half)))
