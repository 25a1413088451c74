"""How recorded scores move a prior. docs/methods/calibrating.md has the equations."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.special import softmax

from quickplay_sim.checking.references.base import Estimate, Pool
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers, mean_ranks

# How far the prior may be out, as standard deviations in strokes over 18 holes.
LETTER_SD, GOLFER_SD = 0.5, 0.3
# The course's level, and the trends with readings and ratings, are as likely to be nearly right as to be well out.
LEVEL_SDS, TREND_SDS = (0.3, 2.0), (0.05, 0.5)
PRIOR_ROUNDS = (15, 300)  # what the prior may be worth on a hole, as the scores disagree or agree with it
ENOUGH_ROUNDS = 400  # its worth fades to nothing here
HALF_TRUSTED = 2000  # rounds a golfer, at which the gaps between golfers get half their weight in the loss
LEAST_TRUST = 0.001
SPREAD_EVENLY = 0.1  # of the golfers' weight, so that those with no rounds still count


@dataclass(frozen=True)
class Before:
    """A prior, by golfer, combination, hole and strokes, and the scores that will move it."""

    holes: np.ndarray
    pool: Pool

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

    def moved(self, shifts: np.ndarray, played: np.ndarray, rounds_a_golfer: float) -> Estimate:
        """Add `shifts`, in strokes a round by golfer and combination. Then move each hole towards its own scores."""
        holes = dist.tilted(self.holes, shifts[..., None] / self.hole_count)
        expected = self.pool.pooled(holes)
        observed = dist.widened(self.pool.holes, holes.shape[-1])
        # Adding each hole's correction keeps the gaps between golfers and between conditions exactly. A share may
        # then dip below zero, which the loss, being linear in the shares, does not mind.
        holes = holes + (_blended(expected, observed, played) - expected)
        shares = self.pool.golfer_shares
        return Estimate(
            holes,
            golfer_weights=(1 - SPREAD_EVENLY) * shares + SPREAD_EVENLY / len(shares),
            golfer_trust=max(rounds_a_golfer / (rounds_a_golfer + HALF_TRUSTED), LEAST_TRUST) ** 0.5,
        )


def _blended(expected: np.ndarray, observed: np.ndarray, played: np.ndarray) -> np.ndarray:
    """Each hole's scores shrunk towards the prior's, the more so the better the two agree over the course."""
    variance = dist.variance(expected)
    beyond_luck = np.mean((dist.mean(observed) - dist.mean(expected)) ** 2 - variance / played)
    fading = np.maximum(1 - played / ENOUGH_ROUNDS, 0) ** 2
    worth = np.clip(variance.mean() / max(beyond_luck, 1e-9), *PRIOR_ROUNDS) * fading  # in rounds, by hole
    return (played[:, None] * observed + worth[:, None] * expected) / (played + worth)[:, None]


def _doubt(sds: tuple[float, float], holes: int, gap: float, luck: float) -> float:
    """The prior's variance, once the scores show a gap from it whose variance from luck alone is `luck`."""
    variances = (np.array(sds) * holes / 18) ** 2
    totals = variances + luck
    weights = softmax(-(gap**2 / totals + np.log(totals)) / 2) / totals
    return float(weights @ variances / weights.sum())


def level_shift(before: Before, played: np.ndarray) -> np.ndarray:
    """For scores that name no golfers: one shift of the course's level, repeated by golfer and combination."""
    gap = dist.mean(before.pool.holes).sum() - before.pool.pooled(before.means)
    luck = before.noise / played.mean()
    return np.full(before.means.shape, gap / (1 + luck / _doubt(LEVEL_SDS, before.hole_count, gap, luck)))


class Residuals(NamedTuple):
    """Recorded rounds, a row each."""

    golfer: np.ndarray
    letters: np.ndarray  # by round and letter: the chance that it was in effect
    strokes: np.ndarray  # over what the prior expects


class Effects(NamedTuple):
    """Strokes a round to add to the prior."""

    golfers: np.ndarray  # with the course's level and the trends
    letters: np.ndarray


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() if values.std() > 1e-9 else 1)


def ridge_effects(before: Before, golfers: Golfers, rounds: Residuals) -> Effects:
    """A ridge regression of the residuals on the golfer, the level, two trends and the letters."""
    holes, noise, residuals = before.hole_count, before.noise, rounds.strokes
    trends = np.column_stack([np.ones(len(golfers)), _standard(mean_ranks(golfers)), _standard(golfers.ratings)])
    own = sparse.eye_array(len(golfers), format="csr")
    design = sparse.hstack([own[rounds.golfer], trends[rounds.golfer], rounds.letters]).tocsr()

    trend_variances = [_doubt(LEVEL_SDS, holes, residuals.mean(), noise / len(residuals))]
    for trend in trends[rounds.golfer, 1:].T:
        centred = trend - trend.mean()
        size = max(centred @ centred, 1e-9)
        trend_variances.append(_doubt(TREND_SDS, holes, centred @ residuals / size, noise / size))
    variances = np.concatenate(
        [
            np.full(len(golfers), (GOLFER_SD * holes / 18) ** 2),
            trend_variances,
            np.full(rounds.letters.shape[1], (LETTER_SD * holes / 18) ** 2),
        ]
    )
    normal = design.T @ design + sparse.diags_array(noise / variances)
    effects = spsolve(normal.tocsc(), design.T @ residuals, permc_spec="NATURAL")
    by_golfer, by_trend, by_letter = np.split(effects, [len(golfers), len(golfers) + trends.shape[1]])
    return Effects(by_golfer + trends @ by_trend, by_letter)
