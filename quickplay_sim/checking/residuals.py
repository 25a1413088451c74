"""The variance of a mean of recorded rounds, which are clustered in days.

A residual is what the cards expect less what was scored. Its variance has three components: the dice, the conditions
that were not recorded, and the weather. A day's rounds share the last two. docs/methods/checking.md has the equations.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from quickplay_sim.checking.intervals import FLAG_LEVEL, NORMAL_DF, StandardError, Z

CARDS_DF = 10  # the weight of the cards' own variance, which steadies the variance of a few scores
TOUR_DF = 2  # the weight of the tour's variance between days, which steadies that of a few days
TOUR_DAY_SD = 0.8  # strokes that one day adds to a round of 18 holes
TOUR_PINS_SD = 0.07  # strokes that one day's pin adds to a hole


def tour_day_variance(holes: int) -> float:
    return (TOUR_DAY_SD * holes / 18) ** 2


def _sum_by_day(values: np.ndarray, day: np.ndarray) -> np.ndarray:
    days, place = np.unique(day, return_inverse=True)
    sums = np.zeros((len(days), *values.shape[1:]))
    np.add.at(sums, place, values)
    return sums


def shared_variance(variances: np.ndarray, day: np.ndarray) -> np.ndarray:
    """Return what the variance of a mean gains when a day's rounds share an effect that has these variances."""
    if_shared = (_sum_by_day(np.sqrt(variances), day) ** 2).sum(axis=0)
    return np.maximum(if_shared - variances.sum(axis=0), 0) / len(day) ** 2


class ClusterVariance(NamedTuple):
    """A cluster-robust variance of a mean is judged only by how the days differ."""

    variance: np.ndarray  # by column of the residuals
    df: float
    concentration: float  # the sum of the squares of the days' shares of the rounds


def cluster_robust_variance(residuals: np.ndarray, day: np.ndarray) -> ClusterVariance | None:
    """Return Bell and McCaffrey's estimate from residuals by round, or None if there is only one day."""
    shares = np.unique(day, return_counts=True)[1] / len(day)
    if len(shares) < 2:
        return None
    day_sums = _sum_by_day(residuals - residuals.mean(axis=0), day)
    variance = (1 / (1 - shares)) @ day_sums**2 / len(day) ** 2
    leverage = shares**2 / (1 - shares)
    concentration = float(shares @ shares)
    return ClusterVariance(variance, 1 / (concentration + leverage.sum() ** 2 - leverage @ leverage), concentration)


class Residuals(NamedTuple):
    """The residuals of whole rounds come with the components of their variance. Every array is by round."""

    values: np.ndarray
    golfer: np.ndarray
    day: np.ndarray
    card_variance: np.ndarray  # from the dice and the unrecorded conditions
    conditions_variance: np.ndarray  # from those conditions alone
    weather_variance: float = 0.0
    weather_df: float = NORMAL_DF

    def select(self, rows: np.ndarray) -> "Residuals":
        arrays = (self.values, self.golfer, self.day, self.card_variance, self.conditions_variance)
        values, golfer, day, cards, conditions = (array[rows] for array in arrays)
        return Residuals(values, golfer, day, cards, conditions, self.weather_variance, self.weather_df)

    def with_weather(self, holes: int) -> "Residuals":
        """Estimate the weather's variance, which is what days add beyond their conditions, by the method of moments."""
        day_variance = tour_day_variance(holes)
        df = NORMAL_DF
        if between := cluster_robust_variance(self.values, self.day):
            observed = max(float(between.variance) - self.independent_variance(), 0) / between.concentration
            df = between.df + TOUR_DF
            day_variance = (between.df * observed + TOUR_DF * day_variance) / df
        return self._replace(weather_variance=max(day_variance - self.conditions_variance.mean(), 0), weather_df=df)

    def independent_variance(self, weather: float = 0.0) -> float:
        """Return the variance of the mean if the rounds shared nothing, and each had this variance from weather."""
        rounds = len(self.values)
        squares = rounds * self.values.var() + CARDS_DF * (self.card_variance.mean() + weather)
        return float(squares / (rounds - 1 + CARDS_DF)) / rounds

    def days_variance(self) -> float:
        """Return what the variance of the mean gains because rounds share days."""
        return float(shared_variance(self.conditions_variance + self.weather_variance, self.day))

    def standard_error(self) -> StandardError:
        """Return the error of the mean from all three components, with Satterthwaite's degrees of freedom."""
        rounds = len(self.values)
        independent = self.independent_variance(self.weather_variance)
        variance = independent + self.days_variance()
        weather = float(shared_variance(np.full(rounds, self.weather_variance), self.day))
        denominator = independent**2 / (rounds - 1 + CARDS_DF) + weather**2 / self.weather_df
        return StandardError(np.sqrt(variance), variance**2 / denominator if denominator else NORMAL_DF)

    def robust_half_width(self) -> float:
        """Return the cluster-robust half-width for the mean, but never less than the dice and conditions give."""
        between = cluster_robust_variance(self.values, self.day)
        if between is None or not self.days_variance():
            return float(self.standard_error().half_widths)
        least_variance = self.independent_variance() + shared_variance(self.conditions_variance, self.day)
        return float(max(Z * np.sqrt(least_variance), StandardError(np.sqrt(between.variance), between.df).half_widths))

    def within_golfer_variance(self, values: np.ndarray, on_cards: float) -> float:
        """Return the pooled variance of values about their golfers' means, steadied by the variance `on_cards`."""
        rounds = np.bincount(self.golfer)
        means = np.bincount(self.golfer, values) / np.maximum(rounds, 1)
        squares = ((values - means[self.golfer]) ** 2).sum()
        return (squares + CARDS_DF * on_cards) / (len(values) - np.count_nonzero(rounds) + CARDS_DF)

    def golfers_differ(self, margin: float, courses: int = 1) -> bool:
        """Return whether the golfers, taken together, miss their cards by more than the margin and chance explain.

        The test is a one-way analysis of variance, against the noncentral F of golfers who all miss by the margin.
        """
        _, golfer, rounds = np.unique(self.golfer, return_inverse=True, return_counts=True)
        if len(rounds) < 2:
            return False
        _, day, day_sizes = np.unique(self.day, return_inverse=True, return_counts=True)
        day_means = np.where(day_sizes > 1, np.bincount(day, self.values) / day_sizes, self.values.mean())
        centred = self.values - day_means[day]
        between_df = len(rounds) - 1
        within_df = len(centred) - len(rounds) + CARDS_DF
        between = (np.bincount(golfer, centred) ** 2 / rounds).sum() / between_df
        within = self.within_golfer_variance(centred, self.card_variance.mean()) + 1e-12
        noncentrality = len(centred) * margin**2 / within
        return bool(special.ncfdtr(between_df, within_df, noncentrality, between / within) > 1 - FLAG_LEVEL / courses)


def hole_errors_with_weather(residuals: np.ndarray, day: np.ndarray, dice: np.ndarray) -> StandardError:
    """Return the errors of holes' means, from residuals by round and hole and each mean's variance from the `dice`.

    A day's weather moves all holes together, and its pins move each apart. The pins' variance is pooled over the holes,
    since a few days say little about any one. A single day says nothing, and is given the tour's variances.
    """
    holes = len(dice)
    round_means = residuals.mean(axis=1)
    together = cluster_robust_variance(round_means, day)
    apart = cluster_robust_variance(residuals - round_means[:, None], day)
    if together is None or apart is None:
        return StandardError(np.sqrt(dice + tour_day_variance(1) + TOUR_PINS_SD**2))
    weather = max(float(together.variance) - dice.mean() / holes, 0)
    pins = max(apart.variance.mean() - dice.mean() * (1 - 1 / holes), 0)
    variance = dice + weather + pins

    denominator = 1e-300  # of Satterthwaite's degrees of freedom, in which only the estimated components count
    if weather > 0:
        denominator += float(together.variance) ** 2 / together.df
    if pins > 0:
        denominator += apart.variance.mean() ** 2 / (apart.df * max(holes - 1, 1))
    return StandardError(np.sqrt(variance), np.clip(variance**2 / denominator, together.df, NORMAL_DF))
