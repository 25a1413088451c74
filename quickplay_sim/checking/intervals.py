"""Intervals for recorded scores, allowing for what the rounds of one day share.

docs/methods/checking.md has the equations. A residual is what the cards expect less what was scored.
`days` labels each round.
"""

from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from quickplay_sim.domain import distribution as dist

LEVEL = 0.90
Z = float(special.ndtri((1 + LEVEL) / 2))
FLAG_LEVEL = 0.01  # the chance of flagging any hole of true cards, and likewise any golfer or any conditions
MODEL_WORTH = 10  # rounds: how far the cards' own spread steadies the spread of a few scores
EXACT_UP_TO = 200  # rounds; beyond this, the tails of a hole's mean are near enough to normal
# Standard deviations on tour, in strokes: of what one day adds to a round of 18 holes, and its pins to one hole.
TYPICAL_DAY, TYPICAL_PINS = 0.8, 0.07
TYPICAL_WORTH = 2  # days: how far the tour's figure steadies what a few days show
AS_GOOD_AS_NORMAL = 1e9  # degrees of freedom


def typical_day(holes: int) -> float:
    """The variance of what one day on tour adds to a round of so many holes."""
    return (TYPICAL_DAY * holes / 18) ** 2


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


class Error(NamedTuple):
    """A standard error and its degrees of freedom, or an array of each."""

    size: np.ndarray
    freedom: np.ndarray | float = AS_GOOD_AS_NORMAL
    could_be_luck: np.ndarray | bool = False  # by the exact chances, where the scores are few

    @property
    def half_widths(self) -> np.ndarray:
        return _t(self.freedom) * self.size

    @property
    def thresholds(self) -> np.ndarray:
        """The difference that is beyond chance among so many, by Bonferroni's rule."""
        beyond = _t(self.freedom, 1 - FLAG_LEVEL / (2 * len(self.size))) * self.size
        return np.where(self.could_be_luck, np.inf, beyond)


class Weather(NamedTuple):
    """The variance of what a real day adds to all its rounds, beyond the conditions table's own."""

    variance: float = 0.0
    freedom: float = AS_GOOD_AS_NORMAL


def weather(residuals: np.ndarray, days: np.ndarray, dice: float, conditions: float, holes: int) -> Weather:
    """A few days say little of how days differ, so the tour's figure steadies theirs.

    `dice` is the variance of a round on the cards, and `conditions` the part of it that unrecorded conditions make.
    """
    between = between_days(residuals, days)
    if between is None:
        return Weather(max(typical_day(holes) - conditions, 0))
    seen = max(float(between.variance) - _dice_alone(residuals, dice), 0) / between.concentration
    freedom = between.freedom + TYPICAL_WORTH
    day = (between.freedom * seen + TYPICAL_WORTH * typical_day(holes)) / freedom
    return Weather(max(day - conditions, 0), freedom)


def shared_variance(variances: np.ndarray, days: np.ndarray) -> np.ndarray:
    """What is added to the variance of a mean when the rounds of each day share an effect with these variances."""
    _, day_of = np.unique(days, return_inverse=True)
    day_sums = np.zeros((day_of.max() + 1, *variances.shape[1:]))
    np.add.at(day_sums, day_of, np.sqrt(variances))
    return np.maximum((day_sums**2).sum(axis=0) - variances.sum(axis=0), 0) / len(days) ** 2


class Luck(NamedTuple):
    """Recorded rounds, and all that they owe to luck.

    Attributes
    ----------
    residuals, days : (round,)
    variances : (round,)
        On the cards.
    conditions : (round,)
        The part of that variance which comes from conditions that were not recorded. A day's rounds share those.
    """

    residuals: np.ndarray
    days: np.ndarray
    variances: np.ndarray
    conditions: np.ndarray
    weather: Weather

    def only(self, rows: np.ndarray) -> "Luck":
        return Luck(self.residuals[rows], self.days[rows], self.variances[rows], self.conditions[rows], self.weather)

    @property
    def dice_alone(self) -> float:
        """The variance of the mean, if the rounds shared nothing."""
        return _dice_alone(self.residuals, self.variances.mean())

    @property
    def of_days(self) -> float:
        """What sharing days adds to that."""
        return float(shared_variance(self.conditions + self.weather.variance, self.days))

    def error(self) -> Error:
        """Of the mean of some of the rounds, with the weather that all of them show. The freedom is Satterthwaite's."""
        own = _dice_alone(self.residuals, self.variances.mean() + self.weather.variance)
        of_weather = float(shared_variance(np.full(len(self.days), self.weather.variance), self.days))
        doubt = own**2 / (len(self.days) - 1 + MODEL_WORTH) + of_weather**2 / self.weather.freedom
        variance = own + self.of_days
        return Error(np.sqrt(variance), variance**2 / doubt if doubt else AS_GOOD_AS_NORMAL)

    def half_width(self, *, independent: bool) -> float:
        """For the mean of all the rounds: from how real days differ, but never less than the dice alone give."""
        between = between_days(self.residuals, self.days)
        if independent or between is None or not self.of_days:
            return float(self.error().half_widths)
        by_the_dice = self.dice_alone + shared_variance(self.conditions, self.days)
        return float(max(Z * by_the_dice**0.5, _t(between.freedom) * between.variance**0.5))


def one_throw(effects: np.ndarray, chances: np.ndarray, variance: float) -> float:
    """Half the interval for one throw of the conditions table, which is far from normal, plus normal luck."""
    effects, sd = effects - chances @ effects, max(variance, 1e-12) ** 0.5

    def short_of_the_level(half: float) -> float:
        return LEVEL - chances @ (special.ndtr((half - effects) / sd) - special.ndtr((-half - effects) / sd))

    return optimize.brentq(short_of_the_level, 0, np.abs(effects).max() + 4 * sd)


def golfers_are_out(luck: Luck, golfer: np.ndarray, margin: float) -> bool:
    """Whether golfers differ from their cards by more than the margin and luck explain, though no one of them need.

    It is an analysis of variance, against the noncentral F of golfers who are all out by just the margin.
    """
    _, day_of, fields = np.unique(luck.days, return_inverse=True, return_counts=True)
    _, golfer_of, rounds = np.unique(golfer, return_inverse=True, return_counts=True)
    if len(rounds) < 2:
        return False
    day_means = np.where(fields > 1, np.bincount(day_of, luck.residuals) / fields, luck.residuals.mean())
    gaps = luck.residuals - day_means[day_of]
    means = np.bincount(golfer_of, gaps) / rounds
    freedom = len(gaps) - len(rounds) + MODEL_WORTH
    within = (((gaps - means[golfer_of]) ** 2).sum() + MODEL_WORTH * luck.variances.mean()) / freedom + 1e-12
    ratio = rounds @ means**2 / (len(rounds) - 1) / within
    return bool(special.ncfdtr(len(rounds) - 1, freedom, len(gaps) * margin**2 / within, ratio) > 1 - FLAG_LEVEL)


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


def planning(luck: Luck) -> Planning | None:
    """None unless it is days that are lacking, and not rounds."""
    days = len(np.unique(luck.days))
    if not luck.of_days or days >= len(luck.days) / 2:
        return None
    return Planning(luck.dice_alone + luck.of_days, days)


def real_hole_errors(residuals: np.ndarray, days: np.ndarray, alone: np.ndarray) -> Error:
    """From residuals by round and hole. `alone` has the variance that the dice give each hole's mean.

    A day's weather moves all holes together and its pins move each apart. The pins' variance is pooled
    over the holes, since a few days say little about any one. One day says nothing, and is taken as the tour's.
    """
    holes = len(alone)
    round_means = residuals.mean(axis=1)
    together = between_days(round_means, days)
    apart = between_days(residuals - round_means[:, None], days)
    if together is None or apart is None:
        return Error(np.sqrt(alone + typical_day(1) + TYPICAL_PINS**2))
    of_weather = max(float(together.variance) - alone.mean() / holes, 0)
    pins = max(apart.variance.mean() - alone.mean() * (1 - 1 / holes), 0)
    variance = alone + of_weather + pins

    doubt = 0.0  # Satterthwaite's: only the parts that were estimated from the days count
    if of_weather > 0:
        doubt += float(together.variance) ** 2 / together.freedom
    if pins > 0:
        doubt += apart.variance.mean() ** 2 / (apart.freedom * max(holes - 1, 1))
    freedom = np.clip(variance**2 / max(doubt, 1e-300), together.freedom, AS_GOOD_AS_NORMAL)
    return Error(np.sqrt(variance), freedom)
