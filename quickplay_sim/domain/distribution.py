"""Score distributions: arrays whose last axis is strokes, counted from 0."""

import math
from statistics import NormalDist

import numpy as np

CLASSES = ("eagles", "birdies", "pars", "bogeys", "doubles", "worse")
LIKELY = 0.05  # a likely range leaves this share beyond each of its ends
NEGLIGIBLE = 1e-18  # far below the rounding of the chances that remain
SUMS_AT_ONCE = 1024  # more outgrow the cache
_NORMAL_POINTS = np.array([NormalDist().inv_cdf((n + 0.5) / 201) for n in range(201)])  # equally likely
BOUND_LEVEL = 0.95  # of the bound on the chance of what never happened
BOUND_ERRORS = 3  # that bound is so many of the errors that are reported for it


def strokes(chances: np.ndarray) -> np.ndarray:
    return np.arange(chances.shape[-1])


def mean(chances: np.ndarray) -> np.ndarray:
    return chances @ strokes(chances)


def variance(chances: np.ndarray) -> np.ndarray:
    return (chances * (strokes(chances) - mean(chances)[..., None]) ** 2).sum(axis=-1)


def quantile(chances: np.ndarray, share: float) -> np.ndarray:
    """Return the lowest score that at least `share` of the distribution is at or under."""
    return (chances.cumsum(axis=-1) < share - 1e-12).sum(axis=-1)


def widened(chances: np.ndarray, width: int) -> np.ndarray:
    """Return a copy of the distributions, over at least `width` scores."""
    wide = np.zeros((*chances.shape[:-1], max(width, chances.shape[-1])), chances.dtype)
    wide[..., : chances.shape[-1]] = chances
    return wide


def aligned(*distributions: np.ndarray) -> list[np.ndarray]:
    width = max(each.shape[-1] for each in distributions)
    return [widened(each, width) for each in distributions]


def tallied(scores: np.ndarray) -> np.ndarray:
    """Turn scores by round and hole into counts by hole and strokes."""
    return np.array(aligned(*map(np.bincount, scores.T)))


def total_variation(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    first, second = aligned(first, second)
    return np.abs(first - second).sum(axis=-1) / 2


def by_class(holes: np.ndarray, pars: np.ndarray) -> np.ndarray:
    """Gather distributions by hole into the six classes from eagle or better to worse than a double."""
    place = np.clip(strokes(holes) - pars[:, None] + 2, 0, len(CLASSES) - 1)
    return np.einsum("...hs,hsk->...hk", holes, np.eye(len(CLASSES))[place])


def class_gap(first: np.ndarray, second: np.ndarray, pars: np.ndarray) -> np.ndarray:
    """Return each hole's total variation between two sets of distributions, over the six classes."""
    return total_variation(by_class(first, pars), by_class(second, pars))


def summed(holes: np.ndarray, negligible: float = 0.0) -> np.ndarray:
    """Return the distribution of the total of independent holes, which lie along the last axis but one.

    Direct convolution keeps rare scores exact, as an FFT would not. Scores at either end that are no
    likelier than `negligible` are left out as it goes.
    """
    flat = holes.reshape(-1, *holes.shape[-2:])
    parts = (_summed(part, negligible) for part in np.array_split(flat, -(-len(flat) // SUMS_AT_ONCE)))
    return np.concatenate(aligned(*parts)).reshape(*holes.shape[:-2], -1)


def _summed(holes: np.ndarray, negligible: float) -> np.ndarray:
    by_hole = np.ascontiguousarray(holes.transpose(1, 2, 0))
    total = np.ones((1, by_hole.shape[-1]))
    low = 0  # the score of its first row
    for hole, possible in zip(by_hole, by_hole.max(axis=-1) > negligible):
        scores = np.flatnonzero(possible).tolist()
        grown = np.zeros((len(total) + scores[-1] - scores[0], total.shape[1]))
        for score in scores:
            grown[score - scores[0] : score - scores[0] + len(total)] += hole[score] * total
        kept = np.flatnonzero(grown.max(axis=1) > negligible)
        total = grown[kept[0] : kept[-1] + 1]
        low += scores[0] + kept[0]
    return np.concatenate([np.zeros((low, total.shape[1])), total]).T


def tilted(chances: np.ndarray, shift: np.ndarray | float) -> np.ndarray:
    """Return the nearest distributions, in relative entropy, whose means are `shift` higher, or as near as can be."""
    wanted = mean(chances) + shift
    chances = np.broadcast_to(chances, (*wanted.shape, chances.shape[-1]))
    for _ in range(30):  # Newton's method, in steps short enough not to overshoot
        gap = wanted - mean(chances)
        if np.abs(gap).max() < 1e-9:
            break
        step = np.clip(gap / np.maximum(variance(chances), 1e-9), -0.5, 0.5)
        chances = chances * np.exp(step[..., None] * (strokes(chances) - wanted[..., None]))
        chances /= chances.sum(axis=-1, keepdims=True)
    return chances


def win_tie_loss(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the chances that the first of two independent scores is lower, level and higher."""
    first, second = aligned(first, second)
    return (
        (second * (first.cumsum(axis=-1) - first)).sum(axis=-1),
        (first * second).sum(axis=-1),
        (first * (second.cumsum(axis=-1) - second)).sum(axis=-1),
    )


def unseen_below(trials: int) -> float:
    """Return the exact upper bound on the chance of what happened in none of the trials: about 3 / trials."""
    return -math.expm1(math.log(1 - BOUND_LEVEL) / trials)


def is_all_or_none(shares: np.ndarray) -> np.ndarray:
    """Say which shares are 0 or 1. One that is added up from parts may miss 1 by a rounding."""
    return (shares == 0) | (shares > 1 - 1e-14)


def bounded(errors: np.ndarray, shares: np.ndarray, trials: int | None) -> np.ndarray:
    """Give what never or always happened its error from the bound: it shows no spread, but is no certainty."""
    return errors if trials is None else np.where(is_all_or_none(shares), unseen_below(trials) / BOUND_ERRORS, errors)


def share_error(shares: np.ndarray, trials: int | None) -> np.ndarray:
    """Return the standard errors of simulated chances, or 0 for exact ones, which have no trials."""
    if trials is None:
        return np.zeros_like(shares)
    return bounded(np.sqrt(np.abs(shares * (1 - shares)) / trials), shares, trials)


def quantile_error(values: np.ndarray, chances: np.ndarray, share: float, trials: int) -> float:
    """Return how far the quantile moves, root mean square, as its share moves by its own luck.

    It is 0 for a whole number that is beyond doubt, and missing if the trials are too few to reach so far into a tail.
    """
    if trials * min(share, 1 - share) < 1 - 1e-9:
        return math.nan
    shares = share + _NORMAL_POINTS * math.sqrt(share * (1 - share) / trials)
    seen = chances > 0
    places = np.searchsorted(chances[seen].cumsum(), shares - 1e-12)
    found = values[seen].take(places, mode="clip")
    return float(np.sqrt(np.mean((found - found[len(found) // 2]) ** 2)))
