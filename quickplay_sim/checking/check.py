"""Does Quick Play score like its reference?"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.checking.differences import COMPARED, Differences, compared
from quickplay_sim.checking.intervals import Z
from quickplay_sim.checking.references.base import Label, Pool, Reference
from quickplay_sim.checking.verdict import Judgement, Margins, judge
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import late
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.field import FieldScoring
from quickplay_sim.scoring.study import Study

USUAL_MARGINS = Margins()


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CheckResult(Result):
    """Quick Play beside its reference. Every difference is Quick Play less the reference, and every interval is 90%.

    Attributes
    ----------
    verdict : {"equivalent", "different", "undecided"}
    summary : str
        The verdict in plain words.
    difference : float
        In strokes a round.
    interval : tuple of float
    rounds_needed : int or None
        In all, to settle an undecided verdict.
    holes_within : float or None
        Against recorded scores, how far out a hole could still be.
    golfers_out : tuple of str
        Those who are outside the margin, and beyond chance.
    in_sample : bool
        The course was fitted to these very scores.
    unmatched : tuple of str
        Names on the scorecards that have no card.
    golfers, holes, conditions : DataFrame
        The difference for each. Round totals give no holes, and counts no golfers.
    shape : DataFrame
        The spread of a round, and how many of each class of score it has.
    distribution : DataFrame
        The chance of each round, on both sides.
    """

    view_name = "check"
    inputs: Inputs
    reference: Label
    rounds: int | None  # None if exact
    margins: Margins
    judgement: Judgement
    difference: float
    interval: tuple[float, float]
    in_sample: bool
    golfers: pd.DataFrame
    holes: pd.DataFrame
    conditions: pd.DataFrame
    measures: pd.DataFrame  # `shape`, with "sd" and the CLASSES for its words
    distribution: pd.DataFrame
    field: FieldScoring  # Quick Play's, like for like
    reference_classes: np.ndarray | None  # by hole and class, if the reference shows them

    @property
    def verdict(self) -> str:
        return self.judgement.verdict.value

    @property
    def rounds_needed(self) -> int | None:
        return self.judgement.rounds_needed

    @property
    def holes_within(self) -> float | None:
        return self.judgement.holes_within

    @property
    def golfers_out(self) -> tuple[str, ...]:
        return self.judgement.golfers_out

    @property
    def unmatched(self) -> tuple[str, ...]:
        return self.reference.unmatched

    @property
    def summary(self) -> str:
        return late.view("check").summary(self)

    @cached_property
    def shape(self) -> pd.DataFrame:
        return late.view("check").shape_frame(self)


def _holes(course: Course, ours: np.ndarray, pool: Pool, found: Differences, margin: float) -> pd.DataFrame:
    if found.holes is None:
        columns = ["hole", "par", *COMPARED, "quick_play_sd", "reference_sd", "total_variation", "flagged"]
        return pd.DataFrame(columns=columns).astype({"flagged": bool})
    means = compared(pool.played, dist.mean(ours), dist.mean(pool.holes), found.holes.half_widths)
    holes = pd.DataFrame({"hole": course.numbers, "par": course.pars} | means)
    holes["quick_play_sd"] = np.sqrt(dist.variance(ours))
    holes["reference_sd"] = np.sqrt(dist.variance(pool.holes))
    holes["total_variation"] = dist.class_gap(ours, pool.holes, course.pars)
    if pool.only_means:
        holes[["reference_sd", "total_variation"]] = np.nan
    holes["flagged"] = holes["difference"].abs() > np.maximum(margin, found.holes.thresholds)
    return holes


def _measures(
    course: Course, our_holes: np.ndarray, our_rounds: np.ndarray, pool: Pool, found: Differences
) -> pd.DataFrame:
    """The luck of the days moves each class as it would move the whole round."""
    played, rows = None if pool.played is None else pool.played.mean(), []
    if found.totals is not None and played != 1:
        our_sd, sd, half = np.sqrt(dist.variance(our_rounds)), np.sqrt(dist.variance(found.totals)), 0.0
        if played:
            sd *= np.sqrt(played / (played - 1))
            half = Z * max(sd, our_sd) / np.sqrt(2 * (played - 1))  # a few rounds may be alike by luck
        rows.append({"measure": "sd"} | compared(None, our_sd, sd, half))
    if found.holes is None or pool.only_means:
        return pd.DataFrame(rows, columns=["measure", *COMPARED[1:]])
    our_shares, their_shares = dist.by_class(our_holes, course.pars), dist.by_class(pool.holes, course.pars)
    of_days = max(found.half_width**2 - found.dice_half_width**2, 0) ** 0.5
    moved = dist.by_class(dist.tilted(our_holes, of_days / len(our_holes)), course.pars) - our_shares
    for name, ours, theirs, by_days in zip(dist.CLASSES, our_shares.T, their_shares.T, moved.sum(axis=0)):
        variance = max((ours * (1 - ours)).sum(), (theirs * (1 - theirs)).sum(), 0)
        half = np.hypot(Z * np.sqrt(variance / played), by_days) if played else 0.0
        rows.append({"measure": name} | compared(None, ours.sum(), theirs.sum(), half))
    return pd.DataFrame(rows).drop(columns="rounds")


def _distribution(ours: np.ndarray, theirs: np.ndarray | None) -> pd.DataFrame:
    sides = [ours] if theirs is None else dist.aligned(ours, theirs)
    frame = pd.DataFrame(dict(zip(("quick_play", "reference"), sides))).rename_axis("strokes")
    return frame[frame.any(axis=1)]


def check(study: Study, reference: Reference, margins: Margins = USUAL_MARGINS) -> CheckResult:
    of_cards = study.require_playable(QUICK_PLAY)
    course, pool, label = study.course, reference.pool, reference.label
    quick = study.solve(QUICK_PLAY, pool.chances)
    found = reference.differences(quick)
    our_holes, our_rounds = pool.pooled(quick.holes), pool.pooled(quick.rounds)
    holes = _holes(course, our_holes, pool, found, margins.hole)
    if holes.empty:
        difference = float(dist.mean(our_rounds) - reference.totals().strokes.mean())
    else:
        difference = float(holes["difference"].sum())

    in_sample = any(source.fingerprint == label.fingerprint for source in course.sources)
    if in_sample and abs(difference) + found.dice_half_width <= margins.round:
        found = replace(found, half_width=found.dice_half_width)  # the cards have taken up those days' own luck
    return CheckResult(
        notices=(*of_cards, *label.notices),
        inputs=study.inputs(QUICK_PLAY),
        reference=label,
        rounds=pool.rounds,
        margins=margins,
        judgement=judge(difference, found, holes, margins, pool.rounds),
        difference=difference,
        interval=(difference - found.half_width, difference + found.half_width),
        in_sample=in_sample,
        golfers=found.golfers,
        holes=holes,
        conditions=found.conditions,
        measures=_measures(course, our_holes, our_rounds, pool, found),
        distribution=_distribution(our_rounds, found.totals),
        field=FieldScoring.of(our_holes, course),
        reference_classes=None if found.holes is None or pool.only_means else dist.by_class(pool.holes, course.pars),
    )
