"""The QP ratings that match a reference, with every card held fixed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.analysis import intervals
from quickplay_sim.analysis.references import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.games.quickplay.solver import means_by_rating, solve_holes

TOLERANCE = 0.1  # strokes a round within which a rating fits an exact reference
MISRATED_LEVEL = 0.05  # the chance that scorecards wrongly call anyone in the field misrated


@dataclass(frozen=True)
class _Evidence:
    """Sums by golfer, to be added over courses."""

    weight: np.ndarray  # rounds recorded, or 1 for an exact reference
    gaps: np.ndarray  # Quick Play less the reference, by golfer and rating
    variance: np.ndarray


def _evidence(course: Course, reference: Reference) -> _Evidence:
    golfers, rounds = reference.golfers, reference.rounds
    means, share = means_by_rating(course, golfers, reference.combinations), reference.mix.sum(axis=1)
    ours = np.einsum("gc,gcq->gq", reference.mix, means)
    if reference.exact:
        theirs = dist.mean(reference.exact.mixed(reference.exact.rounds))
        return _Evidence(np.ones(len(golfers)), ours / share[:, None] - theirs[:, None], np.zeros(len(golfers)))
    if rounds is None:
        raise InputError(f"{reference.name} holds counts, which name no golfers: QP ratings need scorecards")
    holes, totals = solve_holes(course, golfers, reference.combinations), rounds.strokes.sum(axis=1)
    mean = dist.mean(holes).sum(axis=2)
    variances = rounds.expected(dist.variance(holes).sum(axis=2) + mean**2) - rounds.expected(mean) ** 2
    variances = np.maximum(variances, 0) + intervals.day_effect(
        rounds.expected(mean) - totals, rounds.day, variances.mean()
    )
    count, strokes, variance = (np.bincount(rounds.golfer, each, len(golfers)) for each in (None, totals, variances))
    return _Evidence(count, ours * len(totals) - strokes[:, None], variance)


def closest(gaps: np.ndarray, current: np.ndarray) -> np.ndarray:
    """By golfer, the rating from 1 up whose gap is least; of equals, the one nearest the current rating."""
    ratings = np.arange(gaps.shape[1])
    return 1 + (np.abs(gaps) + 1e-10 * np.abs(ratings - current[:, None]))[:, 1:].argmin(axis=1)


def fit_ratings(pairs: Sequence[tuple[Course, Reference]]) -> pd.DataFrame:
    """A row for each golfer with any evidence. `difference` is at the present rating, `best_difference` at the best."""
    golfers, evidence = pairs[0][1].golfers, [_evidence(*pair) for pair in pairs]
    top = max(each.gaps.shape[1] for each in evidence)
    weight = np.sum([each.weight for each in evidence], axis=0)
    known, rows = np.maximum(weight, 1), np.arange(len(golfers))
    gaps = np.sum([np.pad(each.gaps, [(0, 0), (0, top - each.gaps.shape[1])], "edge") for each in evidence], axis=0)
    gaps, error = gaps / known[:, None], np.sqrt(np.sum([each.variance for each in evidence], axis=0)) / known
    exact = pairs[0][1].exact is not None

    best = closest(gaps, golfers.ratings)
    fits = np.abs(gaps) <= (TOLERANCE if exact else intervals.Z * error[:, None])
    frame = pd.DataFrame({"golfer": golfers.names, "qp": golfers.ratings, "best_qp": best})
    beyond_chance = special.ndtri(1 - MISRATED_LEVEL / (2 * np.count_nonzero(weight))) * error
    out = np.abs(gaps[rows, golfers.ratings]) > np.maximum(TOLERANCE, beyond_chance)
    frame["misrated"], frame["fits"] = out & (best != golfers.ratings), fits[rows, best]
    fits[:, 0], fits[rows, best] = False, True
    frame["low"], frame["high"] = fits.argmax(axis=1), top - 1 - fits[:, ::-1].argmax(axis=1)
    frame["difference"], frame["best_difference"] = gaps[rows, golfers.ratings], gaps[rows, best]
    frame["difference_se"], frame["rounds"] = error, None if exact else weight
    return frame[weight > 0].reset_index(drop=True)
