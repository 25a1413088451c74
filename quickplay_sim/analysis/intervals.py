"""Intervals for recorded scores, allowing for what the rounds of one day share."""

from typing import NamedTuple

import numpy as np
from scipy import special

LEVEL = 0.90
Z = float(special.ndtri((1 + LEVEL) / 2))
FLAG_LEVEL = 0.01
MODEL_WORTH = 10  # rounds: how far the cards' own spread steadies the spread of a few scores


class DayVariance(NamedTuple):
    variance: np.ndarray  # of the mean, judged only by how the days differ
    freedom: float
    concentration: float  # the sum of the squared shares of the days


def day_variance(residuals: np.ndarray, days: np.ndarray) -> DayVariance | None:
    """Bell and McCaffrey's cluster-robust variance of each column's mean. One day gives none."""
    _, day_of, sizes = np.unique(days, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return None
    sums = np.zeros((len(sizes), *residuals.shape[1:]))
    np.add.at(sums, day_of, residuals - residuals.mean(axis=0))
    shares = sizes / len(days)
    leverage = shares**2 / (1 - shares)
    freedom = 1 / (shares @ shares + leverage.sum() ** 2 - leverage @ leverage)
    return DayVariance((1 / (1 - shares)) @ sums**2 / len(days) ** 2, freedom, float(shares @ shares))


def _round_variance(residuals: np.ndarray, model_variance: float) -> float:
    squares = ((residuals - residuals.mean()) ** 2).sum()
    return float((squares + MODEL_WORTH * model_variance) / (len(residuals) - 1 + MODEL_WORTH))


def day_effect(residuals: np.ndarray, days: np.ndarray, model_variance: float) -> float:
    """The variance of what one day adds to all its rounds."""
    if (between := day_variance(residuals, days)) is None:
        return 0.0
    alone = _round_variance(residuals, model_variance) / len(residuals)
    return max(float(between.variance) - alone, 0) / between.concentration


def half_width(residuals: np.ndarray, days: np.ndarray, model_variance: float, known_day: float = 0.0) -> float:
    """Half the interval for a mean: from how the days differ, but never less than the dice alone give.

    `known_day` is the variance of a day's effect, found from other rounds, for rounds too few to show their own.
    """
    count, beyond = len(residuals), (1 + LEVEL) / 2
    if len(np.unique(days)) == count:  # no two share a day, so they are independent
        variance = _round_variance(residuals, model_variance + known_day) / count
        return float(special.stdtrit(count - 1 + MODEL_WORTH, beyond) * variance**0.5)
    alone = _round_variance(residuals, model_variance) / count
    if (between := day_variance(residuals, days)) is None:
        return Z * (alone + known_day) ** 0.5
    return float(max(Z * alone**0.5, special.stdtrit(between.freedom, beyond) * between.variance**0.5))


def hole_errors(residuals: np.ndarray, days: np.ndarray, alone: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each hole's standard error and degrees of freedom. `alone` is its variance with no day effects.

    A day's weather moves all holes together and its pins move each apart. The pins' variance is pooled
    over the holes, since a few days say little about any one.
    """
    holes, weather = len(alone), residuals.mean(axis=1, keepdims=True)
    shared, apart = day_variance(weather, days), day_variance(residuals - weather, days)
    if shared is None or apart is None:
        return np.sqrt(alone), np.full(holes, 1e9)
    weather_part = max(float(shared.variance[0]) - alone.mean() / holes, 0)
    pin_part = max(apart.variance.mean() - alone.mean() * (1 - 1 / holes), 0)
    variance = alone + weather_part + pin_part
    doubt = (float(shared.variance[0]) ** 2 * (weather_part > 0)) / shared.freedom
    doubt += (apart.variance.mean() ** 2 * (pin_part > 0)) / (apart.freedom * max(holes - 1, 1))
    return np.sqrt(variance), np.clip(variance**2 / max(doubt, 1e-300), shared.freedom, 1e9)


def hole_widths(errors: np.ndarray, freedom: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """Half of each hole's interval, and the difference that is beyond chance among so many holes."""
    beyond = 1 - FLAG_LEVEL / (2 * len(errors))
    return special.stdtrit(freedom, (1 + LEVEL) / 2) * errors, special.stdtrit(freedom, beyond) * errors


def groups(labels: np.ndarray) -> dict[int, np.ndarray]:
    """The rows that have each label."""
    order = np.argsort(labels, kind="stable")
    found, starts = np.unique(labels[order], return_index=True)
    return dict(zip(found.tolist(), np.split(order, starts[1:])))
