"""Intervals for recorded scores, allowing for what the rounds of one day share.

docs/methods/checking.md has the equations. A residual is what the cards expect less what was scored.
`days` labels each round.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from quickplay_sim.domain import distribution as dist

LEVEL = 0.90
Z = float(special.ndtri((1 + LEVEL) / 2))
FLAG_LEVEL = 0.01  # the chance of flagging any hole of true cards
MODEL_WORTH = 10  # rounds: how far the cards' own spread steadies the spread of a few scores
EXACT_UP_TO = 200  # rounds; beyond this, the tails of a hole's mean are near enough to normal
TYPICAL_DAY = 0.8  # strokes: the standard deviation of what one day adds on tour
TYPICAL_WORTH = 2  # days: how far that steadies what a few days show
AS_GOOD_AS_NORMAL = 1e9  # degrees of freedom


def _t(freedom: np.ndarray | float, share: float = (1 + LEVEL) / 2) -> np.ndarray:
    """The point of Student's t with this share below it."""
    return special.stdtrit(freedom, share)


class BetweenDays(NamedTuple):
    """The variance of a mean, judged only by how the days differ."""

    variance: np.ndarray  # one for each column of the residuals
    freedom: float
    concentration: float  # the sum of the squared shares of the days


def between_days(residuals: np.ndarray, days: np.ndarray) -> BetweenDays | None:
    """Bell and McCaffrey's cluster-robust variance, from residuals by round. One day gives none."""
    _, day_of, sizes = np.unique(days, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return None
    day_sums = np.zeros((len(sizes), *residuals.shape[1:]))
    np.add.at(day_sums, day_of, residuals - residuals.mean(axis=0))
    shares = sizes / len(days)
    leverage = shares**2 / (1 - shares)
    concentration = float(shares @ shares)
    return BetweenDays(
        variance=(1 / (1 - shares)) @ day_sums**2 / len(days) ** 2,
        freedom=1 / (concentration + leverage.sum() ** 2 - leverage @ leverage),
        concentration=concentration,
    )


def _dice_alone(residuals: np.ndarray, model_variance: float) -> float:
    """The variance of the mean if rounds share nothing. `model_variance` is that of one round on the cards."""
    count = len(residuals)
    squares = ((residuals - residuals.mean()) ** 2).sum()
    return float((squares + MODEL_WORTH * model_variance) / (count - 1 + MODEL_WORTH)) / count


def day_effect(residuals: np.ndarray, days: np.ndarray, model_variance: float) -> float:
    """The variance of what one day adds to all its rounds."""
    between = between_days(residuals, days)
    if between is None:
        return 0.0
    return max(float(between.variance) - _dice_alone(residuals, model_variance), 0) / between.concentration


def half_width(residuals: np.ndarray, days: np.ndarray, model_variance: float, known_day: float = 0.0) -> float:
    """Half the interval for a mean: from how the days differ, but never less than the dice alone give.

    `known_day` is a `day_effect` found from other rounds, for rounds too few to show their own.
    """
    count = len(residuals)
    if len(np.unique(days)) == count:  # no two share a day, so they are independent
        return float(_t(count - 1 + MODEL_WORTH) * _dice_alone(residuals, model_variance + known_day) ** 0.5)
    alone = _dice_alone(residuals, model_variance)
    between = between_days(residuals, days)
    if between is None:
        return Z * (alone + known_day) ** 0.5
    return float(max(Z * alone**0.5, _t(between.freedom) * between.variance**0.5))


class HoleErrors(NamedTuple):
    """Each hole's standard error, and its degrees of freedom."""

    errors: np.ndarray
    freedom: np.ndarray | float = AS_GOOD_AS_NORMAL
    could_be_luck: np.ndarray | bool = False  # by the exact chances, where the scores are few

    @property
    def half_widths(self) -> np.ndarray:
        return _t(self.freedom) * self.errors

    @property
    def thresholds(self) -> np.ndarray:
        """The difference that is beyond chance among so many holes, by Bonferroni's rule."""
        beyond = _t(self.freedom, 1 - FLAG_LEVEL / (2 * len(self.errors))) * self.errors
        return np.where(self.could_be_luck, np.inf, beyond)


def could_be_luck(rounds: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """By hole, whether its total is within chance, given the cards' distributions by hole, round and strokes."""
    sums = dist.summed(rounds, dist.NEGLIGIBLE)
    strokes = dist.strokes(sums)
    tails = ((sums * side).sum(axis=1) for side in (strokes <= totals[:, None], strokes >= totals[:, None]))
    return np.minimum(*tails) > FLAG_LEVEL / (2 * len(totals))


class Planning(NamedTuple):
    """For advice on how many more days to record: the variance of the mean so far, and the days that it rests on."""

    variance: float
    days: int


def planning(residuals: np.ndarray, days: np.ndarray, model_variance: float) -> Planning | None:
    """A few days say little of how days differ, so the tour's figure steadies theirs.

    None unless the rounds share several days.
    """
    alone, between, count = _dice_alone(residuals, model_variance), between_days(residuals, days), len(np.unique(days))
    if between is None or count >= len(days) / 2:
        return None
    seen = day_effect(residuals, days, model_variance)
    day = (between.freedom * seen + TYPICAL_WORTH * TYPICAL_DAY**2) / (between.freedom + TYPICAL_WORTH)
    return Planning(alone + day * between.concentration, count)


def hole_errors(residuals: np.ndarray, days: np.ndarray, alone: np.ndarray) -> HoleErrors:
    """From residuals by round and hole. `alone` has the variance of each hole's mean with no day effects.

    A day's weather moves all holes together and its pins move each apart. The pins' variance is pooled
    over the holes, since a few days say little about any one.
    """
    holes = len(alone)
    round_means = residuals.mean(axis=1)
    together = between_days(round_means, days)
    apart = between_days(residuals - round_means[:, None], days)
    if together is None or apart is None:
        return HoleErrors(np.sqrt(alone))
    weather = max(float(together.variance) - alone.mean() / holes, 0)
    pins = max(apart.variance.mean() - alone.mean() * (1 - 1 / holes), 0)
    variance = alone + weather + pins

    doubt = 0.0  # Satterthwaite's: only the parts that were estimated from the days count
    if weather > 0:
        doubt += float(together.variance) ** 2 / together.freedom
    if pins > 0:
        doubt += apart.variance.mean() ** 2 / (apart.freedom * max(holes - 1, 1))
    freedom = np.clip(variance**2 / max(doubt, 1e-300), together.freedom, AS_GOOD_AS_NORMAL)
    return HoleErrors(np.sqrt(variance), freedom)
