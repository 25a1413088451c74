"""How recorded scores move a prior. docs/methods/calibrating.md has the equations."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.special import softmax

from quickplay_sim.checking.intervals import shared_variance
from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers, mean_ranks

# How far the prior may be out, as standard deviations in strokes over 18 holes.
LETTER_SD, GOLFER_SD = 0.5, 0.3
# The course's level, and the trends with readings and ratings, are either nearly right or well out.
LEVEL_SDS, TREND_SDS = (0.15, 2.0), (0.05, 0.5)
PRIOR_ROUNDS = np.array([15, 60, 300, 3000])  # what the prior may be worth on a hole. The last is only for few rounds.
NEARLY_NORMAL = 5  # rounds
ENOUGH_ROUNDS = 400  # its worth fades to nothing here
HALF_TRUSTED = 2000  # rounds a golfer, at which the gaps between golfers get half their weight in the loss
LEAST_TRUST, KEPT_GAPS = 0.001, 0.3
SPREAD_EVENLY = 0.1  # of the golfers' weight, so that those with no rounds still count
EVEN_ROUNDS = 100  # with fewer, most of it is spread so, or the cards would be fitted to those few golfers alone


class Belief(NamedTuple):
    """What is expected of a prior, before the scores are seen."""

    well_out: float  # the chance of that, for the level and each trend
    worth: tuple[float, ...]  # the chance of each of PRIOR_ROUNDS


IN_CARDS, IN_A_GUESS = Belief(0.03, (0.03, 0.07, 0.2, 0.7)), Belief(0.8, (0.35, 0.35, 0.29, 0.01))


def fading(played: np.ndarray | float) -> np.ndarray:
    """How much of its worth a prior keeps beside so many rounds."""
    return np.maximum(1 - played / ENOUGH_ROUNDS, 0) ** 2


def trust_with_no_names(is_cards: bool) -> float:
    """Figures that name no golfers leave a designer's own gaps between them as they were."""
    return KEPT_GAPS if is_cards else LEAST_TRUST**0.5


def with_field(holes: np.ndarray, pool: Pool, wanted: np.ndarray) -> np.ndarray:
    """Distributions by golfer, combination, hole and strokes, changed so that they pool to those `wanted`.

    Adding each hole's correction keeps the gaps between golfers and between conditions exactly. A share may then dip
    below zero, which the loss, being linear in the shares, does not mind.
    """
    holes, wanted = dist.aligned(holes, wanted)
    return holes + (wanted - pool.pooled(holes))


@dataclass(frozen=True)
class Before:
    """A prior, by golfer, combination, hole and strokes, and the scores that will move it."""

    holes: np.ndarray
    pool: Pool
    is_cards: bool  # a designer's own, which are likelier to be right than a guess

    @property
    def belief(self) -> Belief:
        return IN_CARDS if self.is_cards else IN_A_GUESS

    @property
    def hole_count(self) -> int:
        return self.holes.shape[2]

    @cached_property
    def means(self) -> np.ndarray:
        """The mean round, by golfer and combination."""
        return dist.mean(self.holes).sum(axis=2)

    @cached_property
    def noise(self) -> float:
        """The variance of one round."""
        return float(self.pool.pooled(dist.variance(self.holes).sum(axis=2)))

    def moved(self, shifts: np.ndarray, days: float, played: np.ndarray, rounds_a_golfer: float) -> Estimate:
        """Add `shifts`, in strokes a round by golfer and combination. Then move each hole towards its own scores.

        `days` is what the luck of the days added to those scores, in strokes a round. It is taken off them.
        """
        holes = dist.tilted(self.holes, shifts[..., None] / self.hole_count)
        expected = self.pool.pooled(holes)
        observed = dist.widened(self.pool.holes, holes.shape[-1])
        observed = observed + expected - dist.tilted(expected, days / self.hole_count)
        holes = with_field(holes, self.pool, _blended(expected, observed, played, self.belief))
        shares = self.pool.golfer_shares
        evenly = SPREAD_EVENLY + (1 - SPREAD_EVENLY) * EVEN_ROUNDS / (EVEN_ROUNDS + played.mean())
        trust = max(rounds_a_golfer / (rounds_a_golfer + HALF_TRUSTED), LEAST_TRUST) ** 0.5
        return Estimate(
            holes,
            golfer_weights=(1 - evenly) * shares + evenly / len(shares),
            golfer_trust=trust if rounds_a_golfer else trust_with_no_names(self.is_cards),
        )


def _blended(expected: np.ndarray, observed: np.ndarray, played: np.ndarray, belief: Belief) -> np.ndarray:
    """Each hole's scores shrunk towards the prior's, the more so the better the two agree over the course."""
    variance = dist.variance(expected)
    worths = np.minimum(PRIOR_ROUNDS[:, None], np.interp(played, (0, EVEN_ROUNDS), PRIOR_ROUNDS[[-1, -2]]))
    spreads = variance / played + variance.mean() / worths  # of each hole's gap, by worth and hole
    gaps = dist.mean(observed) - dist.mean(expected)
    heeded = played / (played + NEARLY_NORMAL)  # one wild score is far likelier than a normal curve makes it
    chances = softmax(np.log(belief.worth) - (gaps**2 / spreads + np.log(spreads)) @ heeded / 2)
    return expected + (chances @ (played / (played + worths * fading(played))))[:, None] * (observed - expected)


def _doubt(sds: tuple[float, float], before: Before, gap: float, luck: float) -> float:
    """The prior's variance, once the scores show a gap from it whose variance from luck alone is `luck`."""
    variances, well_out = (np.array(sds) * before.hole_count / 18) ** 2, before.belief.well_out
    totals = variances + luck
    weights = softmax(np.log([1 - well_out, well_out]) - (gap**2 / totals + np.log(totals)) / 2) / totals
    return float(weights @ variances / weights.sum())


def level_and_days(before: Before, played: np.ndarray, of_days: float) -> tuple[float, float]:
    """For scores that name no golfers: how much of their gap from the prior is the course's level, and the days' luck.

    `of_days` is the variance that the days add to the mean round.
    """
    gap = dist.mean(before.pool.holes).sum() - before.pool.pooled(before.means)
    luck = before.noise / played.mean() + of_days
    doubt = _doubt(LEVEL_SDS, before, gap, luck)
    return gap * doubt / (doubt + luck), gap * of_days / (doubt + luck)


class Residuals(NamedTuple):
    """Recorded rounds, a row each."""

    golfer: np.ndarray
    day: np.ndarray
    of_day: np.ndarray  # the variance of what the round shares with the others of its day
    letters: np.ndarray  # by round and letter: the chance that it was in effect
    strokes: np.ndarray  # over what the prior expects


class Effects(NamedTuple):
    """Strokes a round to add to the prior."""

    golfers: np.ndarray  # with the course's level and the trends
    letters: np.ndarray
    days: float  # not to add: what the luck of the days gave the mean round


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() if values.std() > 1e-9 else 1)


def _day_columns(rounds: Residuals) -> sparse.csr_array:
    """By round and day, in units of the day's standard deviation. A round alone on its day has only its own luck."""
    _, day_of, sizes = np.unique(rounds.day, return_inverse=True, return_counts=True)
    columns = sparse.csc_array((np.sqrt(rounds.of_day), (np.arange(len(day_of)), day_of)))
    return columns[:, np.flatnonzero(sizes > 1)].tocsr()


def ridge_effects(before: Before, golfers: Golfers, rounds: Residuals) -> Effects:
    """A ridge regression of the residuals on the day, the golfer, the level, two trends and the letters."""
    holes, noise, residuals = before.hole_count, before.noise, rounds.strokes
    trends = np.column_stack([np.ones(len(golfers)), _standard(mean_ranks(golfers)), _standard(golfers.ratings)])
    own, days = sparse.eye_array(len(golfers), format="csr"), _day_columns(rounds)
    design = sparse.hstack([days, own[rounds.golfer], trends[rounds.golfer], rounds.letters]).tocsr()

    luck = noise / len(residuals) + float(shared_variance(rounds.of_day, rounds.day))
    trend_variances = [_doubt(LEVEL_SDS, before, residuals.mean(), luck)]
    for trend in trends[rounds.golfer, 1:].T:
        centred = trend - trend.mean()
        size = max(centred @ centred, 1e-9)
        trend_variances.append(_doubt(TREND_SDS, before, centred @ residuals / size, noise / size))
    variances = np.concatenate(
        [
            np.ones(days.shape[1]),
            np.full(len(golfers), (GOLFER_SD * holes / 18) ** 2),
            trend_variances,
            np.full(rounds.letters.shape[1], (LETTER_SD * holes / 18) ** 2),
        ]
    )
    normal = design.T @ design + sparse.diags_array(noise / variances)
    effects = spsolve(normal.tocsc(), design.T @ residuals, permc_spec="NATURAL")
    by_day, by_golfer, by_trend, by_letter = np.split(effects, np.cumsum([days.shape[1], *trends.shape]))
    return Effects(by_golfer + trends @ by_trend, by_letter, float((days @ by_day).mean()))
