"""The QP ratings that match a reference, with every card held fixed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.checking import intervals
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.scoring.study import Study

TOLERANCE = 0.1  # strokes a round within which a rating fits an exact reference
MISRATED_LEVEL = 0.05  # the chance that scorecards wrongly call anyone in the field misrated
LEAST_LEVEL = 0.001  # the same for one golfer, however large the field


class Pairing(NamedTuple):
    """One course, and what Quick Play is held to on it."""

    study: Study
    reference: Reference


class _Gaps(NamedTuple):
    """Quick Play less the references, in strokes a round.

    Attributes
    ----------
    by_rating : (golfer, rating from 0)
    error : (golfer,)
    weight : (golfer,)
        Rounds recorded, or courses solved.
    """

    by_rating: np.ndarray
    error: np.ndarray
    weight: np.ndarray


def _gaps(pairings: Sequence[Pairing]) -> _Gaps:
    sums, evidence = [], []
    for study, reference in pairings:
        study.require_playable(QUICK_PLAY)
        theirs = reference.evidence(study)
        ours = means_by_rating(study.course.holes, study.golfers, reference.pool.combinations)
        sums.append(np.einsum("gc,gcq->gq", theirs.mix, ours) - theirs.strokes[:, None])
        evidence.append(theirs)
    width = max(each.shape[1] for each in sums)  # beyond a course's highest test, ratings change nothing
    total = np.sum([np.pad(each, [(0, 0), (0, width - each.shape[1])], "edge") for each in sums], axis=0)
    weight = np.sum([each.weight for each in evidence], axis=0)
    variance = np.sum([each.variance for each in evidence], axis=0)
    divisor = np.maximum(weight, 1)
    return _Gaps(total / divisor[:, None], np.sqrt(variance) / divisor, weight)


def closest(gaps: np.ndarray, current: np.ndarray) -> np.ndarray:
    """By golfer, the rating from 1 up whose gap is least; of equals, the one nearest the current rating."""
    steps = np.abs(np.arange(gaps.shape[1]) - current[:, None])
    return 1 + (np.abs(gaps) + 1e-10 * steps)[:, 1:].argmin(axis=1)


def fit_ratings(pairings: Sequence[Pairing]) -> pd.DataFrame:
    """A row for each golfer with any evidence. `difference` is at the present rating, `best_difference` at the best.

    Against scorecards, the present rating is the best until another is plainly likelier.
    """
    golfers, exact = pairings[0].study.golfers, pairings[0].reference.pool.rounds is None
    gaps, error, weight = _gaps(pairings)
    everyone, nearest = np.arange(len(golfers)), closest(gaps, golfers.ratings)
    now, at_nearest = gaps[everyone, golfers.ratings], gaps[everyone, nearest]

    level = max(MISRATED_LEVEL / np.count_nonzero(weight), LEAST_LEVEL)
    beyond_chance = special.ndtri(1 - level / 2) * error
    is_likelier = now**2 - at_nearest**2 > beyond_chance**2  # a test of the ratio of likelihoods
    misrated = is_likelier & (np.abs(now) > TOLERANCE) & (nearest != golfers.ratings)
    best = np.where(exact | misrated, nearest, golfers.ratings)

    in_range = np.abs(gaps) <= (TOLERANCE if exact else intervals.Z * error[:, None])
    in_range[:, 0] = False
    in_range[everyone, best] = in_range[everyone, nearest] = True
    frame = pd.DataFrame(
        {
            "golfer": golfers.names,
            "qp": golfers.ratings,
            "best_qp": best,
            "nearest_qp": nearest,
            "misrated": misrated,
            "fits": np.abs(at_nearest) <= np.maximum(TOLERANCE, beyond_chance),
            "low": in_range.argmax(axis=1),
            "high": gaps.shape[1] - 1 - in_range[:, ::-1].argmax(axis=1),
            "difference": now,
            "best_difference": gaps[everyone, best],
            "difference_se": error,
            "rounds": None if exact else weight,
        }
    )
    return frame[weight > 0].reset_index(drop=True)
