"""A bet's amounts in few enough bands to read, for a table or a plot."""

import itertools
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.outcomes import Outcomes
from quickplay_sim.domain import distribution as dist

MOST_BANDS = 17
TAIL = 0.005  # of the amounts at each end, which the first and the last band take in


class Bands(NamedTuple):
    labels: list[str]
    chances: np.ndarray  # by side and band


def _edges(sides: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return where each band but the first begins."""
    every = np.unique(np.concatenate([amounts for amounts, _ in sides]))
    if len(every) <= MOST_BANDS:
        return every[1:]
    low = min(amounts[dist.quantile(chances, TAIL)] for amounts, chances in sides)
    high = max(amounts[dist.quantile(chances, 1 - TAIL)] for amounts, chances in sides)
    # One more skin is worth a stake for each side, so bands of any other width would be jagged.
    widths = itertools.chain([1], itertools.count(len(sides), len(sides)))
    width = next(each for each in widths if high // each - low // each < MOST_BANDS)
    return width * np.arange(low // width + 1, high // width + 1)


def in_bands(outcomes: Outcomes, stake: float) -> Bands:
    sides = [outcomes.distribution(side) for side in range(len(outcomes.money))]
    edges = _edges(sides)
    every = np.unique(np.concatenate([amounts for amounts, _ in sides]))
    band_of = np.searchsorted(edges, every, side="right")
    used = np.unique(band_of)
    labels = []
    for band in used:
        ends = dict.fromkeys(every[band_of == band][[0, -1]] * stake)
        labels.append(" to ".join(f"{round(end, 2):+,.12g}" if end else "0" for end in ends))
    chances = [np.bincount(np.searchsorted(edges, amounts, "right"), own, len(edges) + 1) for amounts, own in sides]
    return Bands(labels, np.array(chances)[:, used])
