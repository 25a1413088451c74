"""What it does to the loss's terms to put one cell in place of another."""

from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.loss import COLUMN_MEAN, HoleLoss
from quickplay_sim.domain.golfers import COLUMNS


class Swaps(NamedTuple):
    """These are some swaps, each in one band.

    Most of the terms are the golfers' gaps in the letters' contrasts, which come last. In those a swap adds only a
    multiple of its band's `gaps`, so they are never written out.
    """

    terms: np.ndarray  # (swap, term), without those
    letters: np.ndarray  # (swap, contrast): the multiples
    bands: np.ndarray  # (swap,)
    gaps: np.ndarray  # (band, golfer)

    def _split(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        written = self.terms.shape[1]
        return values[:written], values[written:].reshape(-1, self.gaps.shape[1])

    def total(self, chosen: np.ndarray) -> np.ndarray:
        """Return what these swaps add together, by term."""
        return np.append(self.terms[chosen].sum(axis=0), self.letters[chosen].T @ self.gaps[self.bands[chosen]])

    def times(self, values: np.ndarray) -> np.ndarray:
        """Return each swap's dot product with these values, which are by term."""
        written, of_letters = self._split(values)
        return self.terms @ written + np.vecdot(self.letters, (self.gaps @ of_letters.T)[self.bands])

    def products(self, count: int, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the weighted dot products of the first so many swaps with every swap, and of each with itself."""
        written, of_letters = self._split(weights)
        weighted = self.terms * written
        products = weighted[:count] @ self.terms.T
        squares = np.vecdot(weighted, self.terms)
        if len(of_letters):
            of_bands = (self.gaps * of_letters[0]) @ self.gaps.T  # a golfer weighs the same in each contrast
            products += (self.letters[:count] @ self.letters.T) * of_bands[self.bands[:count]].take(self.bands, 1)
            squares += np.vecdot(self.letters, self.letters) * of_bands.diagonal()[self.bands]
        return products, squares


class Bands:
    """These are some bands of one column. `reach` has the chance of a throw, by band and golfer."""

    def __init__(self, loss: HoleLoss, column: int, reach: np.ndarray) -> None:
        weights = loss.target.golfer_weights
        self.loss = loss
        self._reach = reach
        self._gaps = loss.gaps(reach)
        self._in_field = reach @ weights
        self._failing = (reach * weights) @ loss.fails.T  # the field's share, by band and cell
        self._in_columns = np.eye(len(COLUMNS))[column] * (len(COLUMNS) / COLUMN_MEAN)

    def swaps(self, bands: np.ndarray, old: np.ndarray, new: np.ndarray) -> Swaps:
        """Price putting each new cell in place of an old one in a band."""
        loss = self.loss
        field = self._in_field[bands, None] * (loss.if_passed[new] - loss.if_passed[old])
        field += self._failing[bands, new, None] * loss.for_failing[new]
        field -= self._failing[bands, old, None] * loss.for_failing[old]

        sums = loss.sums[new] - loss.sums[old]
        gaps = self._gaps[bands]
        from_tests = loss.gaps(self._reach[bands] * (loss.fails[new] - loss.fails[old]))
        in_hole = sums[:, :1] * gaps
        in_hole += loss.sums_for_failing[0] * from_tests
        in_round = np.multiply(sums[:, 1:2], gaps, out=gaps)
        in_round += np.multiply(loss.sums_for_failing[1], from_tests, out=from_tests)
        terms = np.concatenate([in_hole, field[:, :1] * self._in_columns, field[:, 1:], in_round], axis=1)
        return Swaps(terms, sums[:, 2:], bands, self._gaps)
