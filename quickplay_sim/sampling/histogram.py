"""Counts of simulated values, which add up across blocks and give estimates with their errors."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from quickplay_sim.domain.distribution import LIKELY, quantile, quantile_error, share_error


@dataclass(frozen=True)
class Histogram:
    """A histogram counts values. `mean`, `share` and `quantile` each return an estimate and its standard error."""

    values: np.ndarray  # in order
    counts: np.ndarray

    @classmethod
    def of(cls, sample: np.ndarray) -> "Histogram":
        if sample.dtype.kind == "f" or not len(sample):
            return cls(*np.unique(sample, return_counts=True))
        lowest = int(sample.min())  # whole numbers can be counted without sorting them
        counts = np.bincount(sample - lowest)
        seen = np.flatnonzero(counts)
        return cls(lowest + seen, counts[seen])

    def __add__(self, other: "Histogram") -> "Histogram":
        values, places = np.unique(np.append(self.values, other.values), return_inverse=True)
        return Histogram(values, np.bincount(places, np.append(self.counts, other.counts)))

    def scaled(self, factor: float) -> "Histogram":
        return Histogram(self.values * factor, self.counts)

    @property
    def trials(self) -> int:
        return int(self.counts.sum())

    @property
    def chances(self) -> np.ndarray:
        return self.counts / self.trials

    def mean(self) -> tuple[float, float]:
        mean = float(self.chances @ self.values)
        sd = float(np.sqrt(self.chances @ (self.values - mean) ** 2))
        return mean, sd / (self.trials - 1) ** 0.5 if self.trials > 1 else np.nan

    def share(self, where: np.ndarray) -> tuple[float, float]:
        chance = float(self.counts[where].sum() / self.trials)
        return chance, float(share_error(np.array(chance), self.trials))

    def quantile(self, share: float) -> tuple[float, float]:
        value = self.values.take(quantile(self.chances, share), mode="clip")
        return float(value), quantile_error(self.values, self.chances, share, self.trials)


def added(blocks: Iterable[list[Histogram]]) -> list[Histogram]:
    """Sum the blocks' first histograms, their second ones, and so on."""
    return reduce(lambda sums, block: list(map(operator.add, sums, block)), blocks)


def estimate(name: str, value: tuple[float, float]) -> dict[str, float]:
    """Return an estimate and its standard error as two columns of a row."""
    return {name: value[0], f"{name}_se": value[1]}


def likely_range(histogram: Histogram) -> dict[str, float]:
    return estimate("low", histogram.quantile(LIKELY)) | estimate("high", histogram.quantile(1 - LIKELY))
