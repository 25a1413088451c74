"""How golfers score, as arrays with named axes. A last axis of strokes is a distribution, counted from 0."""

from dataclasses import dataclass

import numpy as np

STATS = ("fairways", "greens", "saves", "putts", "putts_squared")


@dataclass(frozen=True)
class SolvedHoles:
    """Holes solved exactly.

    Attributes
    ----------
    strokes : (golfer, combination, hole, strokes)
        The chance of each score.
    stats : (golfer, combination, hole, stat), or None
        The means of STATS, in a game that has shots.
    """

    strokes: np.ndarray
    stats: np.ndarray | None = None


@dataclass(frozen=True)
class Scores:
    """Holes and whole rounds, solved or simulated.

    Attributes
    ----------
    holes : (golfer, combination, hole, strokes)
    rounds : (golfer, combination, strokes)
    chances : (golfer, combination)
        Each combination's chance, or its share of the golfer's simulated rounds.
    played : int or None
        Simulated rounds a golfer; None if exact.
    stats : (golfer, combination, hole, stat), or None
    can_vary : (golfer, hole or 1), or None if exact
        Whether more than one score is possible, even if the simulation saw only one.
    """

    holes: np.ndarray
    rounds: np.ndarray
    chances: np.ndarray
    played: int | None = None
    stats: np.ndarray | None = None
    can_vary: np.ndarray | None = None

    def mixed(self, values: np.ndarray) -> np.ndarray:
        """Average values, which are by golfer and combination, over the combinations."""
        return np.einsum("gc,gc...->g...", self.chances, values)

    def error(self, means: np.ndarray, squares: np.ndarray) -> np.ndarray:
        """Return each golfer's standard error for a round's total of something.

        Its `means` and mean `squares` are by golfer, combination and hole. Holes are independent only once the
        conditions c are settled, so Var(total) = E[Var(total | c)] + Var(E[total | c]).
        """
        if self.played is None:
            return np.zeros(len(means))
        if self.played == 1:
            return np.full(len(means), np.nan)
        totals = means.sum(axis=2)
        within = self.mixed((squares - means**2).sum(axis=2))
        between = self.mixed((totals - self.mixed(totals)[:, None]) ** 2)
        return np.sqrt(np.maximum(within + between, 0) / (self.played - 1))
