"""How steady each golfer is, from how their scores vary from hole to hole within a round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.records import Scorecard

# A golfer's excess is the variance of their holes over that of their standard, less 1.
LUCK = 3.0  # the variance of the excess from one hole, which is its kurtosis less 1
TABLE_SD = 0.16  # of the excess that a table's golfers share, as where a club picks up at a net double bogey
GOLFER_SD = 0.14  # of a golfer's own excess, until the table shows otherwise
GOLFER_SD_WORTH = 5  # golfers
SPREAD_POWER = 0.52  # of the variance, as the standard gives it for handicaps of 0 to 36
SPREADS = (0.6, 1.6)
PARS_VARIANCE = 0.15  # if rounds name no course, and the means of their holes vary less, they are of several


class Steadiness(NamedTuple):
    """A spread is 1 for a golfer who is as steady as their standard suggests, and more for a wilder one."""

    spread: np.ndarray
    error: np.ndarray  # NaN where the scores say nothing


def _squares(cards: Sequence[Scorecard], courses: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return each round's squares about its own and its holes' means, and their degrees of freedom."""
    rounds_on = defaultdict(list)
    for place, (card, course) in enumerate(zip(cards, courses)):
        rounds_on[course, card.first_hole, len(card.strokes)].append(place)
    squares, freedom = np.zeros((2, len(cards)))
    for (course, _, _), places in rounds_on.items():
        strokes = np.array([cards[place].strokes for place in places], float)
        rounds, holes = strokes.shape
        if rounds == 1 or holes == 1:
            continue
        left = strokes - strokes.mean(axis=0)
        left -= left.mean(axis=1, keepdims=True)
        luck_of_means = (left**2).sum() / ((rounds - 1) * (holes - 1) * rounds)
        if course or strokes.mean(axis=0).var(ddof=1) - luck_of_means > PARS_VARIANCE:
            squares[places] = (left**2).sum(axis=1)
            freedom[places] = (holes - 1) * (1 - 1 / rounds)
    return squares, freedom


def steadiness(cards: Sequence[Scorecard], courses: Sequence[str], golfer: np.ndarray, usual: np.ndarray) -> Steadiness:
    """Estimate the spreads, by empirical Bayes.

    `courses` and `golfer` are by round. `usual` is by golfer, and is the variance of a hole at their standard.
    """
    squares, freedom = (np.bincount(golfer, each) for each in _squares(cards, courses))
    seen = freedom > 0
    if not seen.any():
        return Steadiness(np.ones(len(usual)), np.full(len(usual), np.nan))
    excess = squares[seen] / freedom[seen] / usual[seen] - 1
    luck = LUCK / freedom[seen]

    weights = 1 / (GOLFER_SD**2 + luck)
    shared_variance = 1 / (weights.sum() + TABLE_SD**-2)
    shared = shared_variance * weights @ excess
    say = (weights * GOLFER_SD**2) ** 2  # of each golfer, on how much golfers differ
    own_variance = (say @ ((excess - shared) ** 2 - luck) + GOLFER_SD_WORTH * GOLFER_SD**2) / (
        say.sum() + GOLFER_SD_WORTH
    )
    own_variance = max(own_variance, (GOLFER_SD / 4) ** 2)

    kept = np.zeros(len(usual))
    kept[seen] = own_variance / (own_variance + luck)
    estimate = np.full(len(usual), shared)
    estimate[seen] += kept[seen] * (excess - shared)
    error = np.sqrt((1 - kept) * own_variance + (1 - kept) ** 2 * shared_variance)
    spread = np.clip(np.maximum(1 + estimate, 0) ** SPREAD_POWER, *SPREADS)
    return Steadiness(spread, SPREAD_POWER * spread * error)
