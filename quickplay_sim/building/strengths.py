"""Each golfer's strength from round scores, allowing for each day's course and field.

A day is one round of one event on one course. Least squares fits

    strokes = the day's level - the golfer's strength + luck

with the average round's strength at 0. Golfers with few rounds are then drawn towards the company that they kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse, special
from scipy.sparse import csgraph

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.domain.text import counted, fold, listed

# The variance of the part of a season's strength that is gone by the next. It is set so that a tour regular keeps about
# 0.78 of their least squares, as they do in life. Club golfers lie much further apart, and so keep nearly all.
PASSING_FORM = 0.2
# The standard deviations of strength that are weighed against each other, in strokes a round.
SPREADS = np.geomspace(0.05, 50, 300)


@dataclass(frozen=True)
class Strengths:
    """In strokes gained a round. Every array is by golfer."""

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
    luck: float  # the variance of a round
    own: np.ndarray  # the part of `variance` that is the golfer's own luck, and not their company's
    company: np.ndarray  # the mean strength of the fields that each golfer played in


def _day_of(card: Scorecard) -> tuple[object, ...]:
    return fold(card.event), card.round, card.day, fold(card.course)


def _numbered(keys: Sequence[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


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
    """The days' levels are taken out first, which leaves one equation for each golfer."""
    played = sparse.csr_array((np.ones(len(golfer)), (golfer, day)))  # rounds by golfer and day
    rounds, fields = np.bincount(golfer), np.bincount(day)
    met = played.multiply(1 / fields).tocsr() @ played.T
    _require_one_group(met, names, origin)
    spare = len(golfer) - len(rounds) - len(fields) + 1
    if spare < 1:
        raise InputError(origin.fault("the rounds are too few to tell strength from luck: golfers must meet again"))

    def under_the_field(values: np.ndarray) -> np.ndarray:
        return (np.bincount(day, values) / fields)[day] - values

    # The equations leave a constant free. Adding the square of the mean strength fixes it at 0.
    shares = rounds / len(golfer)
    inverse = linalg.inv(np.diag(rounds) - met.toarray() + len(golfer) * np.outer(shares, shares))
    strength = inverse @ np.bincount(golfer, under_the_field(strokes))
    luck = float((under_the_field(strokes + strength[golfer]) ** 2).sum() / spare)
    # A few rounds say little of luck itself, so an error is widened as Student's t would widen a 95% range.
    doubt = (special.stdtrit(spare, 0.975) / special.ndtri(0.975)) ** 2
    variance = doubt * luck * np.maximum(np.diag(inverse) - 1 / len(golfer), 0)
    return _Fit(strength, variance, luck, np.minimum(doubt * luck / rounds, variance), met @ strength / rounds)


def _expected(fit: _Fit, spread: float) -> tuple[np.ndarray, float]:
    """What each golfer's company says of them, if strengths lie about that with this standard deviation.

    The second value is the log of the restricted likelihood. The line on the company has a slope near 1 unless fields
    differ.
    """
    design = np.column_stack([np.ones(len(fit.own)), fit.company])
    gaps = fit.strength - fit.company
    total = spread**2 + fit.own
    weighted = design.T / total
    precision = weighted @ design + np.diag([0, 1])
    line = design @ np.linalg.solve(precision, weighted @ gaps)
    surprise = (np.log(total) + (gaps - line) ** 2 / total).sum() + np.linalg.slogdet(precision).logabsdet
    return fit.company + line, -surprise / 2


def _shrunk(fit: _Fit, rounds: np.ndarray, forecast: bool) -> tuple[np.ndarray, np.ndarray]:
    """Strengths and their variances. Luck that a golfer shares with their whole company cannot be shrunk away.

    The best guess keeps the share `reliable` of a golfer's gap from what was expected. Such guesses lie closer together
    than golfers do, so a replay keeps its square root, which leaves the field its true spread. A small league says
    little of that spread, so every spread counts by its likelihood.
    """
    expected, likelihoods = map(np.array, zip(*(_expected(fit, spread) for spread in SPREADS)))
    chances = special.softmax(likelihoods + np.log(SPREADS))  # at first, all are alike; the steps are not
    reliable = SPREADS[:, None] ** 2 / (SPREADS[:, None] ** 2 + fit.own)  # by spread and golfer
    best_guess = expected + reliable * (fit.strength - expected)
    replay = expected + np.sqrt(reliable) * (fit.strength - expected)
    strength = chances @ (best_guess if forecast else replay)
    variance = chances @ (reliable * fit.own + (best_guess - strength) ** 2) + (fit.variance - fit.own)
    strength -= np.average(strength, weights=rounds)
    if not forecast:
        return strength, variance
    lasting = max(1 - PASSING_FORM / max(np.average(strength**2, weights=rounds), 1e-9), 0.5)
    return lasting * strength, lasting**2 * variance + PASSING_FORM


def strengths(scorecards: Scorecards, *, forecast: bool = False) -> Strengths:
    cards, origin = scorecards.rounds, scorecards.origin
    names = list({name_key(card.golfer): first_name_first(card.golfer) for card in cards}.values())
    if not 2 <= len(names) <= limits.GOLFERS:
        cause = f"the results are of {counted(len(names), 'golfer')}, and strengths need 2 to {limits.GOLFERS:,}"
        raise InputError(origin.fault(cause))
    golfer, day = _numbered([name_key(card.golfer) for card in cards]), _numbered(list(map(_day_of, cards)))
    fit = _least_squares(golfer, day, np.array([sum(card.strokes) for card in cards], float), names, origin)
    rounds = np.bincount(golfer)
    strength, variance = _shrunk(fit, rounds, forecast)
    return Strengths(names, rounds, fit.strength, strength, np.sqrt(variance), int(day.max()) + 1, fit.luck**0.5)
