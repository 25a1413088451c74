"""Each golfer's strength from round scores, allowing for each day's course and field.

A day is one round of one event on one course. Least squares fits

    strokes = the day's level - the golfer's strength + luck

with the average round's strength at 0. Golfers with few rounds are then shrunk towards the fields that they played in.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, sparse, special
from scipy.sparse import csgraph

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.records import Origin, Scorecards
from quickplay_sim.domain.text import counted, fold, listed

# The variance of the part of a season's strength that is gone by the next. It is set so that a tour regular keeps about
# 0.78 of their least squares, as they do in life. Club golfers lie much further apart, and so keep nearly all.
PASSING_FORM = 0.2
# The posterior of the standard deviation of strengths is taken over this grid, in strokes a round.
STRENGTH_SDS = np.geomspace(0.05, 50, 300)


class Strengths(NamedTuple):
    """Strengths are in strokes gained a round. Every array is by golfer."""

    names: list[str]
    rounds: np.ndarray
    fitted: np.ndarray  # by least squares alone
    strength: np.ndarray
    error: np.ndarray
    days: int
    round_sd: float


class _Fit(NamedTuple):
    strength: np.ndarray
    variance: np.ndarray
    own_variance: np.ndarray  # the part of `variance` that comes from the golfer's own rounds, and not their fields'
    field_strength: np.ndarray  # the mean strength of the fields that each golfer played in
    residual_variance: float


def _require_one_group(met: sparse.csr_array, names: Sequence[str], origin: Origin) -> None:
    count, group_of = csgraph.connected_components(met, directed=False)
    if count > 1:
        groups = sorted((np.flatnonzero(group_of == group).tolist() for group in range(count)), key=len)
        smallest, largest = (listed((names[golfer] for golfer in each), 4) for each in (groups[0], groups[-1]))
        cause = (
            f"the results are in {count} groups that never meet, so their strengths cannot be compared. One has "
            f"{smallest}, and another has {largest}. Add a day that they shared, or build each group alone"
        )
        raise InputError(origin.fault(cause))


def _least_squares(golfer: np.ndarray, day: np.ndarray, strokes: np.ndarray, names: list[str], origin: Origin) -> _Fit:
    """Fit the strengths. The days' levels are eliminated first, which leaves one equation for each golfer."""
    played = sparse.csr_array((np.ones(len(golfer)), (golfer, day)))  # rounds by golfer and day
    rounds = np.bincount(golfer)
    field_sizes = np.bincount(day)
    met = played.multiply(1 / field_sizes).tocsr() @ played.T
    _require_one_group(met, names, origin)
    df = len(golfer) - len(rounds) - len(field_sizes) + 1
    if df < 1:
        raise InputError(origin.fault("the rounds are too few to tell strength from luck: golfers must meet again"))

    def below_day_mean(values: np.ndarray) -> np.ndarray:
        return (np.bincount(day, values) / field_sizes)[day] - values

    # The equations leave a constant free. Adding the square of the mean strength fixes it at 0.
    shares = rounds / len(golfer)
    inverse = linalg.inv(np.diag(rounds) - met.toarray() + len(golfer) * np.outer(shares, shares))
    strength = inverse @ np.bincount(golfer, below_day_mean(strokes))
    residual_variance = float((below_day_mean(strokes + strength[golfer]) ** 2).sum() / df)
    # That variance is itself an estimate, so errors are widened as Student's t would widen a 95% range.
    widened = residual_variance * (special.stdtrit(df, 0.975) / special.ndtri(0.975)) ** 2
    variance = widened * np.maximum(np.diag(inverse) - 1 / len(golfer), 0)
    return _Fit(strength, variance, np.minimum(widened / rounds, variance), met @ strength / rounds, residual_variance)


def _prior_means(fit: _Fit, sd: float) -> tuple[np.ndarray, float]:
    """Regress strengths on their fields', given their `sd` about the line. Return it and the restricted log likelihood.

    The slope has a normal prior about 1, so it stays near 1 unless the fields differ.
    """
    design = np.column_stack([np.ones(len(fit.strength)), fit.field_strength])
    gaps = fit.strength - fit.field_strength
    variance = sd**2 + fit.own_variance
    weighted = design.T / variance
    precision = weighted @ design + np.diag([0, 1])
    line = design @ np.linalg.solve(precision, weighted @ gaps)
    deviance = (np.log(variance) + (gaps - line) ** 2 / variance).sum() + np.linalg.slogdet(precision).logabsdet
    return fit.field_strength + line, -deviance / 2


def _shrunk(fit: _Fit, rounds: np.ndarray, forecast: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return hierarchical Bayes estimates of the strengths, and their variances.

    A posterior mean keeps the share `reliability` of a golfer's gap from the prior mean. Such means lie closer together
    than golfers do, so a replay keeps its square root, which leaves the field its true spread. A small league says
    little of that spread, so it is integrated out. An error that a golfer shares with their fields is not shrunk.
    """
    prior_means, log_likelihoods = map(np.array, zip(*(_prior_means(fit, sd) for sd in STRENGTH_SDS)))
    posterior = special.softmax(log_likelihoods + np.log(STRENGTH_SDS))  # the prior is flat, and the grid geometric
    reliability = STRENGTH_SDS[:, None] ** 2 / (STRENGTH_SDS[:, None] ** 2 + fit.own_variance)  # by SD and golfer
    means = prior_means + reliability * (fit.strength - prior_means)
    replay = prior_means + np.sqrt(reliability) * (fit.strength - prior_means)
    strength = posterior @ (means if forecast else replay)
    variance = posterior @ (reliability * fit.own_variance + (means - strength) ** 2) + fit.variance - fit.own_variance
    strength -= np.average(strength, weights=rounds)
    if not forecast:
        return strength, variance
    lasting = max(1 - PASSING_FORM / max(np.average(strength**2, weights=rounds), 1e-9), 0.5)
    return lasting * strength, lasting**2 * variance + PASSING_FORM


def strengths(scorecards: Scorecards, *, forecast: bool = False) -> Strengths:
    cards = scorecards.rounds
    keys = [name_key(card.golfer) for card in cards]
    names = [first_name_first(card.golfer) for card in dict(zip(keys, cards)).values()]
    if not 2 <= len(names) <= limits.GOLFERS:
        cause = f"the results are of {counted(len(names), 'golfer')}, and strengths need 2 to {limits.GOLFERS:,}"
        raise InputError(scorecards.origin.fault(cause))
    golfer, _ = pd.Series(keys).factorize()
    day, days = pd.Series([(fold(card.event), card.round, card.day, fold(card.course)) for card in cards]).factorize()
    fit = _least_squares(golfer, day, np.array([sum(card.strokes) for card in cards], float), names, scorecards.origin)
    rounds = np.bincount(golfer)
    strength, variance = _shrunk(fit, rounds, forecast)
    return Strengths(names, rounds, fit.strength, strength, np.sqrt(variance), len(days), fit.residual_variance**0.5)
