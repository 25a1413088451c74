"""The QP ratings that match a reference, with every card held fixed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.checking.intervals import Z
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.scoring.study import Study

TOLERANCE = 0.1  # strokes a round within which a rating fits an exact reference
MISRATED_LEVEL = 0.05  # the chance that scorecards wrongly call anyone in the field misrated
LEAST_LEVEL = 0.001  # the same for one golfer, however large the field

Pairing = tuple[Study, Reference]  # one course, and what Quick Play should match on it


def _pooled_gaps(pairings: Sequence[Pairing]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return Quick Play's mean less the references' by golfer and rating, and each golfer's error and rounds."""
    gap_sums = []
    evidence = []
    for study, reference in pairings:
        study.require_playable(QUICK_PLAY)
        theirs = reference.evidence(study)
        ours = means_by_rating(study.course.holes, study.golfers, reference.pool.combinations)
        gap_sums.append(np.einsum("gc,gcq->gq", theirs.rounds_under, ours) - theirs.strokes[:, None])
        evidence.append(theirs)
    width = max(sums.shape[1] for sums in gap_sums)  # beyond a course's highest test, ratings change nothing
    total = np.sum([np.pad(sums, [(0, 0), (0, width - sums.shape[1])], "edge") for sums in gap_sums], axis=0)
    rounds = np.sum([each.rounds for each in evidence], axis=0)
    variance = np.sum([each.variance for each in evidence], axis=0)
    divisor = np.maximum(rounds, 1)
    return total / divisor[:, None], np.sqrt(variance) / divisor, rounds


def closest(gaps: np.ndarray, current: np.ndarray) -> np.ndarray:
    """Return each golfer's rating, from 1 up, whose gap is least. A tie goes to the one nearest the current rating."""
    steps = np.abs(np.arange(gaps.shape[1]) - current[:, None])
    return 1 + (np.abs(gaps) + 1e-10 * steps)[:, 1:].argmin(axis=1)


def fit_ratings(pairings: Sequence[Pairing]) -> pd.DataFrame:
    """Return a row for each golfer who has any evidence. `difference` is at the present rating.

    Against scorecards, the present rating stays the best until a likelihood-ratio test rejects it.
    """
    study, reference = pairings[0]
    golfers = study.golfers
    is_exact = reference.pool.rounds is None
    gaps, se, rounds = _pooled_gaps(pairings)
    everyone = np.arange(len(golfers))
    nearest = closest(gaps, golfers.ratings)
    present_gap = gaps[everyone, golfers.ratings]
    nearest_gap = gaps[everyone, nearest]

    level = max(MISRATED_LEVEL / np.count_nonzero(rounds), LEAST_LEVEL)  # Bonferroni's correction
    critical_gap = special.ndtri(1 - level / 2) * se
    is_rejected = present_gap**2 - nearest_gap**2 > critical_gap**2
    misrated = is_rejected & (np.abs(present_gap) > TOLERANCE) & (nearest != golfers.ratings)
    best = np.where(is_exact | misrated, nearest, golfers.ratings)

    in_range = np.abs(gaps) <= (TOLERANCE if is_exact else Z * se[:, None])
    in_range[:, 0] = False
    in_range[everyone, [best, nearest]] = True
    columns = {
        "golfer": golfers.names,
        "qp": golfers.ratings,
        "best_qp": best,
        "nearest_qp": nearest,
        "misrated": misrated,
        "fits": np.abs(nearest_gap) <= np.maximum(TOLERANCE, critical_gap),
        "low": in_range.argmax(axis=1),
        "high": gaps.shape[1] - 1 - in_range[:, ::-1].argmax(axis=1),
        "difference": present_gap,
        "best_difference": gaps[everyone, best],
        "difference_se": se,
        "rounds": None if is_exact else rounds,
    }
    return pd.DataFrame(columns)[rounds > 0].reset_index(drop=True)


class RateResult(Savable):
    """The ratings that fit best.

    Attributes
    ----------
    golfers : DataFrame
        A row for each golfer with any evidence.
    cards : Golfers
        The whole set, with those ratings.
    files : list of Path
    """

    view_name = "rate"
    inputs: list[dict[str, str]]  # the names of each course's cards, conditions and reference
    golfers: pd.DataFrame
    cards: Golfers

    def _asked(self) -> dict[str, Any]:
        return {key: ", ".join(dict.fromkeys(each[key] for each in self.inputs)) for key in self.inputs[0]}

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def rate(pairings: Sequence[Pairing], whole_set: Golfers) -> RateResult:
    frame = fit_ratings(pairings)
    best = dict(zip(frame["golfer"], frame["best_qp"]))
    notices = [notice for _, reference in pairings for notice in reference.label.notices]
    if unfit := frame["golfer"][~frame["fits"]].tolist():
        notices.append(Notice(Code.NO_RATING_FITS, golfers=unfit))
    if unseen := [name for name in pairings[0][0].golfers.names if name not in best]:
        notices.append(Notice(Code.NO_ROUNDS_RECORDED, golfers=unseen))
    return RateResult(
        notices=once_each(notices),
        inputs=[study.inputs(QUICK_PLAY).named() | {"against": reference.label.name} for study, reference in pairings],
        golfers=frame,
        cards=whole_set.rated(best),
    )
