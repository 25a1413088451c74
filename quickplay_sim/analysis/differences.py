"""Quick Play less a reference: overall, by golfer, by hole and by conditions, each with its interval."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.analysis import intervals
from quickplay_sim.analysis.references import Reference, Rounds
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.distribution import Scores

COMPARED = ["rounds", "quick_play", "reference", "difference", "low", "high"]


@dataclass(frozen=True)
class Differences:
    half_width: float
    golfers: pd.DataFrame
    conditions: pd.DataFrame
    hole_half_widths: np.ndarray
    hole_thresholds: np.ndarray  # a hole's difference is beyond chance past this
    totals: np.ndarray | None = None  # the reference's distribution of rounds, which counts do not give
    days: int | None = None


def compared(rounds: object, ours: np.ndarray, theirs: np.ndarray, half: np.ndarray | float) -> dict[str, object]:
    gap = ours - theirs
    return dict(zip(COMPARED, (rounds, ours, theirs, gap, gap - half, gap + half)))


def _exact(quick: Scores, reference: Reference, exact: Scores) -> Differences:
    def spreads(ours: np.ndarray, theirs: np.ndarray) -> dict[str, object]:
        sds = {"quick_play_sd": np.sqrt(dist.variance(ours)), "reference_sd": np.sqrt(dist.variance(theirs))}
        return compared(None, dist.mean(ours), dist.mean(theirs), 0.0) | sds

    names, holes = list(map(str, reference.combinations)), np.zeros(len(reference.holes))
    return Differences(
        0.0,
        pd.DataFrame(
            {"golfer": reference.golfers.names} | spreads(exact.mixed(quick.rounds), exact.mixed(exact.rounds))
        ),
        pd.DataFrame({"conditions": names} | spreads(quick.rounds.mean(axis=0), exact.rounds.mean(axis=0))),
        holes,
        holes,
        reference.pooled(exact.rounds),
    )


def _hole_variances(quick: Scores, reference: Reference) -> np.ndarray:
    """The larger of the cards' and the record's, so that neither a quiet sample nor a wrong card understates it."""
    return np.maximum(dist.variance(reference.holes), dist.variance(reference.pooled(quick.holes)))


def _scorecards(quick: Scores, reference: Reference, rounds: Rounds, independent: bool) -> Differences:
    count, totals = len(rounds.day), rounds.strokes.sum(axis=1)
    days = np.arange(count) if independent else rounds.day
    by_hole, means = rounds.expected(dist.mean(quick.holes)), dist.mean(quick.rounds)
    expected = by_hole.sum(axis=1)
    variances = np.maximum(rounds.expected(dist.variance(quick.rounds) + means**2) - expected**2, 0)
    residuals = expected - totals
    known_day = intervals.day_effect(residuals, days, variances.mean())

    def table(labels: np.ndarray, title: str, names: list[str]) -> pd.DataFrame:
        return pd.DataFrame(
            {title: names[label]}
            | compared(
                len(rows),
                expected[rows].mean(),
                totals[rows].mean(),
                intervals.half_width(residuals[rows], days[rows], variances[rows].mean(), known_day),
            )
            for label, rows in intervals.groups(labels).items()
        )

    errors = intervals.hole_errors(by_hole - rounds.strokes, days, _hole_variances(quick, reference) / count)
    return Differences(
        intervals.half_width(residuals, days, variances.mean()),
        table(rounds.golfer, "golfer", reference.golfers.names),
        table(rounds.setting, "conditions", rounds.setting_names),
        *intervals.hole_widths(*errors),
        np.bincount(totals) / count,
        None if independent else len(np.unique(days)),
    )


def _counts(quick: Scores, reference: Reference, played: np.ndarray, conditions: str) -> Differences:
    ours, theirs = reference.pooled(quick.rounds), dist.mean(reference.holes).sum()
    # Counts hide how holes move together, through golfers and conditions. The cards supply that part.
    together = max(dist.variance(ours) - dist.variance(reference.pooled(quick.holes)).sum(), 0)
    variances = _hole_variances(quick, reference) / played
    half = intervals.Z * float(variances.sum() + together / played.mean()) ** 0.5
    return Differences(
        half,
        pd.DataFrame(columns=["golfer", *COMPARED]),
        pd.DataFrame([{"conditions": conditions} | compared(round(played.mean()), dist.mean(ours), theirs, half)]),
        *intervals.hole_widths(np.sqrt(variances), 1e9),
    )


def differences(quick: Scores, reference: Reference, conditions: str, independent: bool) -> Differences:
    if reference.exact:
        return _exact(quick, reference, reference.exact)
    if reference.rounds:
        return _scorecards(quick, reference, reference.rounds, independent)
    assert reference.played is not None
    return _counts(quick, reference, reference.played, conditions)
