"""Cards that follow the standard cell by cell, for golfers whom no tour card fits."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.building.standard import PLACES, Throwers
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS, WORST_READING, GolferCard

CELLS = len(ROLLS) * len(COLUMNS)
# One cell is more than a high handicap's share of birdies. Up to about 40 they get it all the same, under P, where this
# reading birdies nearly any hole.
BIRDIE_READING = 2
RAREST_BIRDIES = 0.002  # the share of readings that are so good as to birdie a usual club hole, for a handicap of 40
CLUB_BIRDIES = 12  # such readings
# The cells are dealt from best to worst, to these columns in turn, so that the columns are alike.
_DEALT_TO = np.resize([2, 1, 0, 0, 1, 2], CELLS)


def readings_of(throwers: Throwers) -> np.ndarray:
    """Return the readings at evenly spaced quantiles, by golfer, column and roll."""
    quantiles = (np.arange(CELLS) + 0.5) / CELLS
    cells = 1 + (throwers.weights.cumsum(axis=1)[:, None, :] < quantiles[:, None]).sum(axis=2)
    makes_birdies = throwers.weights[:, :CLUB_BIRDIES].sum(axis=1) > RAREST_BIRDIES
    cells[makes_birdies, 0] = np.minimum(cells[makes_birdies, 0], BIRDIE_READING)
    return np.stack([cells[:, column == _DEALT_TO] for column in range(len(COLUMNS))], axis=1)


def cards_of(names: Sequence[str], ratings: np.ndarray, readings: np.ndarray) -> list[GolferCard]:
    by_golfer = zip(names, ratings.tolist(), readings.tolist())
    return [GolferCard(name, rating, tuple(map(tuple, columns)), marked=True) for name, rating, columns in by_golfer]


def club_cards(names: Sequence[str], averages: np.ndarray, spreads: np.ndarray, rounds: np.ndarray) -> list[GolferCard]:
    """Return the cards of rating 1 that come nearest to these averages. `rounds` is by column and reading less 1."""

    def readings_at(places: np.ndarray) -> np.ndarray:
        readings = readings_of(Throwers.at(places, spreads))
        readings[:, -1, -1] = np.maximum(readings[:, -1, -1], WORST_READING + 1)  # which keeps it out of the long game
        return readings

    def misses(places: np.ndarray) -> np.ndarray:
        return rounds[np.arange(len(COLUMNS))[:, None], readings_at(places) - 1].mean(axis=(1, 2)) - averages

    low = np.zeros(len(names))
    high = np.full(len(names), PLACES[-1])
    for _ in range(14):
        middle = (low + high) / 2
        is_too_good = misses(middle) < 0
        low = np.where(is_too_good, middle, low)
        high = np.where(is_too_good, high, middle)
    nearest = np.where(np.abs(misses(low)) < np.abs(misses(high)), low, high)
    return cards_of(names, np.ones(len(names), int), readings_at(nearest))
