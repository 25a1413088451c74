"""Each golfer's strength from round scores, allowing for each day's course and field.

A day is one round of one event on one course. Least squares fits

    strokes = the day's level - the golfer's strength + luck

with the average round's strength at 0. Golfers with few rounds are then shrunk towards the fields that they played in.
Where golfers seldom meet, the days' levels are held near to one another, so that rounds played apart can be compared.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, sparse, special
from scipy.sparse import csgraph

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.records import Origin, Scorecards
from quickplay_sim.domain.text import counted, fold, listed

# The variance of the part of a season's strength that is gone by the next. It is set so that a tour regular keeps about
# 0.78 of their least squares, as they do in life. Club golfers lie much further apart, and so keep nearly all.
PASSING_FORM = 0.2
# The posterior of the standard deviation of strengths is taken over this grid, in strokes a round.
STRENGTH_SDS = np.geomspace(0.05, 50, 300)
# A golfer who is so many SDs from their fields is of another standard, and is drawn to them less, or not at all.
OUTSIDER_SDS = (4.5, 6)
OUTSIDER_ROUNDS = 4  # or they may only have had a bad day
SHARED_ROUNDS = 0.75  # the share of the rounds that must be on a day with others, for each day's level to be free
DAY_WORTH = 10  # rounds. The variance of a round's luck is about so many times that of one course's days.


class Strengths(NamedTuple):
    """Strengths are in strokes gained a round. Every array is by golfer."""

    names: list[str]
    rounds: np.ndarray
    fitted: np.ndarray  # by least squares alone
    strength: np.ndarray
    error: np.ndarray
    days: int
    round_sd: float
    golfer: np.ndarray  # by round
    days_are_free: bool
    mean_error: float  # of the average round


class Rounds(NamedTuple):
    """These are the rounds to fit, once each is put as if it were played on one course."""

    strokes: np.ndarray
    weights: np.ndarray  # a nine among eighteens has a half
    are_placed: bool = False  # their courses are known, and were not assumed


class _Fit(NamedTuple):
    strength: np.ndarray
    variance: np.ndarray
    own_variance: np.ndarray  # the part of `variance` that comes from the golfer's own rounds, and not their fields'
    field_strength: np.ndarray  # the mean strength of the fields that each golfer played in
    residual_variance: float
    mean_variance: float


def _days_can_be_free(played: sparse.csr_array, rounds: Rounds, names: Sequence[str], origin: Origin) -> bool:
    """Say whether the golfers meet enough. Fields that never meet, on courses that are not known, are refused."""
    on_day = (played > 0).sum(axis=0)
    if played.sum(axis=0)[on_day > 1].sum() < SHARED_ROUNDS * played.sum():
        return False
    count, group_of = csgraph.connected_components(played @ played.T, directed=False)
    groups = sorted((np.flatnonzero(group_of == group).tolist() for group in range(count)), key=len)
    if count > 1 and len(groups[-2]) > 1 and not rounds.are_placed:
        smaller, largest = (listed((names[golfer] for golfer in each), 4) for each in groups[-2:])
        cause = (
            f"the results are in {count} groups that never meet, so their strengths cannot be compared. One has "
            f"{smaller}, and another has {largest}. Add a day that they shared, or build each group alone"
        )
        raise InputError(origin.fault(cause), advice=Advice.NAME_THE_COURSE)
    return count == 1 and len(rounds.strokes) >= sum(played.shape)


def _least_squares(golfer: np.ndarray, day: np.ndarray, rounds: Rounds, day_worth: float, origin: Origin) -> _Fit:
    """Fit the strengths. The days' levels are eliminated first, which leaves one equation for each golfer."""
    weights = rounds.weights
    strokes = rounds.strokes - np.average(rounds.strokes, weights=weights)
    played = sparse.csr_array((weights, (golfer, day)))  # rounds by golfer and day
    own_rounds = np.bincount(golfer, weights)
    field_sizes = np.bincount(day, weights) + day_worth
    met = played.multiply(1 / field_sizes).tocsr() @ played.T
    shares = own_rounds / weights.sum()
    equations = np.diag(own_rounds) - met.toarray()
    if day_worth:
        df = len(golfer) - len(own_rounds)
    else:  # the equations leave a constant free, and adding the square of the mean strength fixes it at 0
        df = len(golfer) - len(own_rounds) - len(field_sizes) + 1
        equations += weights.sum() * np.outer(shares, shares)
    if df < 1:
        raise InputError(origin.fault("the rounds are too few to tell strength from luck: golfers must play again"))

    def below_day_mean(values: np.ndarray) -> np.ndarray:
        return (np.bincount(day, weights * values) / field_sizes)[day] - values

    inverse = linalg.inv(equations)
    strength = inverse @ np.bincount(golfer, weights * below_day_mean(strokes))
    left = strokes + strength[golfer]
    residual_variance = max(float(-(weights * left) @ below_day_mean(left) / df), 0)
    # That variance is itself an estimate, so errors are widened as Student's t would widen a 95% range.
    widened = residual_variance * (special.stdtrit(df, 0.975) / special.ndtri(0.975)) ** 2
    variance = widened * np.maximum(np.diag(inverse) - 2 * inverse @ shares + shares @ inverse @ shares, 0)
    strength -= shares @ strength
    field_strength = np.zeros(len(strength)) if day_worth else met @ strength / own_rounds
    own_variance = np.minimum(widened / own_rounds, variance)
    mean_variance = widened * (shares @ inverse @ shares)
    return _Fit(strength, variance, own_variance, field_strength, residual_variance, mean_variance)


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
    surprise = np.abs(fit.strength - posterior @ prior_means) / np.sqrt(posterior @ STRENGTH_SDS**2 + fit.own_variance)
    is_outsider = np.interp(surprise, OUTSIDER_SDS, (0, 1)) * (rounds >= OUTSIDER_ROUNDS)
    strength += is_outsider * (fit.strength - strength)
    variance += is_outsider * (fit.variance - variance)
    if not forecast:
        return strength, variance
    lasting = max(1 - PASSING_FORM / max(np.average(strength**2, weights=rounds), 1e-9), 0.5)
    return lasting * strength, lasting**2 * variance + PASSING_FORM


def strengths(scorecards: Scorecards, rounds: Rounds | None = None, *, forecast: bool = False) -> Strengths:
    """Fit the scorecards' own totals, unless `rounds` stand for them."""
    cards = scorecards.rounds
    rounds = rounds or Rounds(np.array([sum(card.strokes) for card in cards], float), np.ones(len(cards)))
    keys = [name_key(card.golfer) for card in cards]
    names = [first_name_first(card.golfer) for card in dict(zip(keys, cards)).values()]
    if len(names) > limits.GOLFERS:
        cause = f"the results are of {counted(len(names), 'golfer')}, and the limit is {limits.GOLFERS:,}"
        raise InputError(scorecards.origin.fault(cause))
    golfer, _ = pd.Series(keys).factorize()
    days_played = [(fold(card.event), card.round, card.day, fold(card.course), card.first_hole) for card in cards]
    day, days = pd.Series(days_played).factorize()
    are_free = _days_can_be_free(sparse.csr_array((np.ones(len(day)), (golfer, day))), rounds, names, scorecards.origin)
    fit = _least_squares(golfer, day, rounds, 0 if are_free else DAY_WORTH, scorecards.origin)
    strength, variance = _shrunk(fit, np.bincount(golfer, rounds.weights), forecast)
    return Strengths(
        names=names,
        rounds=np.bincount(golfer),
        fitted=fit.strength,
        strength=strength,
        error=np.sqrt(variance),
        days=len(days),
        round_sd=fit.residual_variance**0.5,
        golfer=golfer,
        days_are_free=are_free,
        mean_error=fit.mean_variance**0.5,
    )
