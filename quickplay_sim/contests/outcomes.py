"""How a contest may end, whether that was solved or simulated."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from quickplay_sim.contests.engine import Contest


@dataclass(frozen=True)
class Outcomes:
    """Each outcome has a weight: its chance if it was solved, or its count if it was simulated."""

    endings: Counter[Any]  # by the format's last state
    money: list[Counter[float]]  # by side, and then by the stakes won

    def __add__(self, other: "Outcomes") -> "Outcomes":
        return Outcomes(self.endings + other.endings, [ours + theirs for ours, theirs in zip(self.money, other.money)])

    def distribution(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the stakes that a side may win, in order, and their chances."""
        amounts, weights = np.array(sorted(self.money[side].items())).T
        return amounts, weights / weights.sum()

    @property
    def means(self) -> np.ndarray:
        return np.array([np.dot(*self.distribution(side)) for side in range(len(self.money))])


def paid_at_end(contest: Contest, endings: Sequence[Any]) -> np.ndarray:
    """Return what these endings pay, by side and ending."""
    return np.array([contest.format.paid_at_end(state) or (0,) * contest.sides for state in endings], float).T
