"""How recorded scores update a prior, by shrinkage estimators. docs/methods/calibrating.md has the equations."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.checking.residuals import Residuals
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers, mean_ranks

# These standard deviations say how far the prior may be out, in strokes over 18 holes.
LETTER_SD = 0.5
GOLFER_SD = 0.3
LEVEL_SDS = (0.15, 2.0)  # a mixture: the course's level is either nearly right or well out
TREND_SDS = (0.05, 0.5)  # and so are the trends with readings and with ratings
PRIOR_ROUNDS = np.array([15, 60, 300, 3000])  # what the prior may be worth on a hole. The last is only for few rounds.
NEARLY_NORMAL = 5  # rounds, at which a hole's mean gets half its weight as evidence about the prior
ENOUGH_ROUNDS = 400  # the prior's worth fades to nothing here
HALF_TRUSTED = 2000  # rounds a golfer, at which the gaps between golfers get half their weight in the loss
LEAST_TRUST = 0.001
SPREAD_EVENLY = 0.1  # of the golfers' weight, so that those with no rounds still count
EVEN_ROUNDS = 100  # with fewer, most of the weight is spread evenly, so as not to fit those few golfers alone


class Hyperprior(NamedTuple):
    """A hyperprior says how good a prior is expected to be, before the scores are seen."""

    well_out: float  # the chance of the larger of LEVEL_SDS, and of TREND_SDS
    worth_chances: tuple[float, ...]  # the chance of each of PRIOR_ROUNDS
    golfer_trust: float  # in its gaps between golfers, when the scores name no golfers


DESIGNERS_CARDS = Hyperprior(0.03, (0.03, 0.07, 0.2, 0.7), 0.3)
A_GUESS = Hyperprior(0.8, (0.35, 0.35, 0.29, 0.01), LEAST_TRUST**0.5)


def fading(played: np.ndarray | float) -> np.ndarray:
    """Return the share of its worth that a prior keeps beside so many rounds."""
    return np.maximum(1 - played / ENOUGH_ROUNDS, 0) ** 2


def with_field(holes: np.ndarray, pool: Pool, wanted: np.ndarray) -> np.ndarray:
    """Change distributions by golfer, combination, hole and strokes, so that they pool to those `wanted`.

    Adding each hole's correction keeps the gaps between golfers and between conditions exactly. A share may then dip
    below zero, which does no harm, since the loss is linear in the shares.
    """
    holes, wanted = dist.aligned(holes, wanted)
    return holes + (wanted - pool.pooled(holes))


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() if values.std() > 1e-9 else 1)


def _day_columns(residuals: Residuals) -> sparse.csr_array:
    """Return a design by round and day, in units of each day's standard deviation. A day of one round has no column."""
    _, day, sizes = np.unique(residuals.day, return_inverse=True, return_counts=True)
    sds = np.sqrt(residuals.conditions_variance + residuals.weather_variance)
    return sparse.csc_array((sds, (np.arange(len(day)), day)))[:, np.flatnonzero(sizes > 1)].tocsr()


class Shrinkage:
    """Shrinkage weighs a pool against a `prior`, which has chances by golfer, combination, hole and strokes."""

    def __init__(self, prior: np.ndarray, pool: Pool, has_cards: bool) -> None:
        assert pool.played is not None, "an exact reference needs no prior"
        self.prior = prior
        self.pool = pool
        self.played = pool.played
        self.hyperprior = DESIGNERS_CARDS if has_cards else A_GUESS
        self.holes = prior.shape[2]
        self.means = dist.mean(prior).sum(axis=2)  # of a round, by golfer and combination
        self.round_variance = float(pool.pooled(dist.variance(prior).sum(axis=2)))

    def _prior_variance(self, sds: tuple[float, float], effect: float, sampling_variance: float) -> float:
        """Reduce a mixture of two normal priors to one variance, by how well each explains an observed effect."""
        variances = (np.array(sds) * self.holes / 18) ** 2
        marginal = variances + sampling_variance
        log_prior = np.log([1 - self.hyperprior.well_out, self.hyperprior.well_out])
        weights = softmax(log_prior - (effect**2 / marginal + np.log(marginal)) / 2) / marginal
        return float(np.average(variances, weights=weights))

    def level_and_days(self, days_variance: float) -> tuple[float, float]:
        """Return the parts of the gap from the prior that are due to the course's level, and to the days."""
        gap = dist.mean(self.pool.holes).sum() - self.pool.pooled(self.means)
        sampling_variance = self.round_variance / self.played.mean() + days_variance
        level_variance = self._prior_variance(LEVEL_SDS, gap, sampling_variance)
        total = level_variance + sampling_variance
        return gap * level_variance / total, gap * days_variance / total

    def ridge_effects(
        self, residuals: Residuals, golfers: Golfers, letters: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """Return the strokes a round that each golfer and each letter add to the prior, and that the days added.

        It is a ridge regression on the day, the golfer, the course's level, two trends among golfers, and `letters`,
        which is by round and letter. A golfer's effect includes the level and the trends.
        """
        excess = -residuals.values
        trends = np.column_stack([np.ones(len(golfers)), *map(_standardised, (mean_ranks(golfers), golfers.ratings))])
        days = _day_columns(residuals)
        own = sparse.eye_array(len(golfers), format="csr")[residuals.golfer]
        design = sparse.hstack([days, own, trends[residuals.golfer], letters]).tocsr()

        variances = [1.0] * days.shape[1] + [(GOLFER_SD * self.holes / 18) ** 2] * len(golfers)
        mean_variance = self.round_variance / len(excess) + residuals.days_variance()
        variances.append(self._prior_variance(LEVEL_SDS, excess.mean(), mean_variance))
        for trend in trends[residuals.golfer, 1:].T:
            centred = trend - trend.mean()
            squares = max(centred @ centred, 1e-9)
            variances.append(self._prior_variance(TREND_SDS, centred @ excess / squares, self.round_variance / squares))
        variances += [(LETTER_SD * self.holes / 18) ** 2] * letters.shape[1]

        penalised = design.T @ design + sparse.diags_array(self.round_variance / np.array(variances))
        effects = sparse.linalg.spsolve(penalised.tocsc(), design.T @ excess, permc_spec="NATURAL")
        by_day, by_golfer, by_trend, by_letter = np.split(effects, np.cumsum([days.shape[1], *trends.shape]))
        return by_golfer + trends @ by_trend, by_letter, float((days @ by_day).mean())

    def _weight_of_scores(self, expected: np.ndarray, observed: np.ndarray) -> np.ndarray:
        """Return each hole's weight for its own scores. It is less, the better the course agrees with the prior."""
        played = self.played
        variance = dist.variance(expected)
        most_worth = np.interp(played, (0, EVEN_ROUNDS), PRIOR_ROUNDS[[-1, -2]])
        worths = np.minimum(PRIOR_ROUNDS[:, None], most_worth)  # by candidate and hole
        marginal = variance / played + variance.mean() / worths
        gaps = dist.mean(observed) - dist.mean(expected)
        tempering = played / (played + NEARLY_NORMAL)  # one wild score is far likelier than a normal curve makes it
        log_likelihoods = -(gaps**2 / marginal + np.log(marginal)) @ tempering / 2
        posterior = softmax(np.log(self.hyperprior.worth_chances) + log_likelihoods)
        return posterior @ (played / (played + worths * fading(played)))

    def estimate(self, shifts: np.ndarray, days_effect: float, rounds_a_golfer: float = 0) -> Estimate:
        """Add `shifts`, in strokes a round by golfer and combination, and then move each hole towards its own scores.

        `days_effect` is what the days added to a round of those scores, and is taken off them.
        """
        holes = dist.tilted(self.prior, shifts[..., None] / self.holes)
        expected = self.pool.pooled(holes)
        observed = dist.widened(self.pool.holes, holes.shape[-1])
        observed = observed + expected - dist.tilted(expected, days_effect / self.holes)
        blended = expected + self._weight_of_scores(expected, observed)[:, None] * (observed - expected)

        evenly = SPREAD_EVENLY + (1 - SPREAD_EVENLY) * EVEN_ROUNDS / (EVEN_ROUNDS + self.played.mean())
        weights = (1 - evenly) * self.pool.golfer_shares + evenly / len(self.prior)
        trust = self.hyperprior.golfer_trust
        if rounds_a_golfer:
            trust = max(rounds_a_golfer / (rounds_a_golfer + HALF_TRUSTED), LEAST_TRUST) ** 0.5
        return Estimate(with_field(holes, self.pool, blended), weights, trust)
