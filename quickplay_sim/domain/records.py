"""What was recorded at a table or on a tour: scorecards, hole scores and golfer statistics."""

from dataclasses import dataclass, field

import numpy as np

from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Hole


@dataclass(frozen=True)
class Scorecard:
    golfer: str
    round: int | None  # None for a playoff, which holds only the holes played
    strokes: tuple[int, ...]
    conditions: Conditions = AS_ROLLED
    event: str = ""
    row: int | None = field(default=None, compare=False)

    @property
    def title(self) -> str:
        return "playoff" if self.round is None else f"round {self.round}"


@dataclass(frozen=True)
class Scorecards:
    file: str
    holes: int
    cards: tuple[Scorecard, ...]


@dataclass(frozen=True)
class HoleScores:
    """Counts of each class of score on each hole, as tours publish them."""

    file: str
    holes: tuple[Hole, ...]
    counts: tuple[tuple[int, ...], ...]
    averages: tuple[float | None, ...]

    def by_strokes(self) -> np.ndarray:
        """Counts by hole and strokes. Worse scores are triples, unless the hole's average says more."""
        table = np.zeros((len(self.holes), max(hole.par for hole in self.holes) + 8))
        for row, hole, counts, average in zip(table, self.holes, self.counts, self.averages):
            np.add.at(row, np.maximum(hole.par + np.arange(-2, 4), 1), counts)
            triple, worse = hole.par + 3, counts[-1]
            if average is not None and worse:
                beyond = np.clip((average * row.sum() - row @ np.arange(len(row))) / worse, 0, 3)
                whole, part = divmod(beyond, 1)
                row[triple] = 0
                row[triple + int(whole) :][:2] = worse * (1 - part), worse * part
        return table


@dataclass(frozen=True)
class GolferStatistics:
    """Strokes gained a round, and how the golfer drives if that is known."""

    name: str
    tee: float
    approach: float
    around: float
    putting: float
    drive_yards: float | None = None
    fairways_pct: float | None = None
    file: str | None = None
    row: int | None = None

    @property
    def total(self) -> float:
        return self.tee + self.approach + self.around + self.putting
