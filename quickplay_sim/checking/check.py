"""The check of whether Quick Play scores like its reference."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.checking.intervals import Z
from quickplay_sim.checking.references.base import NO_ROWS, Comparison, Differences, Label, Pool, Reference
from quickplay_sim.checking.verdict import Judgement, Margins, judge
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.results import Inputs, Summarised
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.field import FieldScoring
from quickplay_sim.scoring.study import Study

USUAL_MARGINS = Margins()


class CheckResult(Summarised, Judgement):
    """Quick Play beside its reference. Every difference is Quick Play less the reference, and every interval is 90%.

    Attributes
    ----------
    verdict : {"equivalent", "different", "undecided"}
    summary : str
        The verdict in plain words.
    difference : float
        The difference in strokes a round.
    interval : tuple of float
    rounds_needed : int or None
        The rounds in all that would settle an undecided verdict.
    holes_within : float or None
        How far out a hole could still be, against recorded scores.
    golfers_out : tuple of str
        The golfers who are outside the margin, and beyond chance.
    in_sample : bool
        Whether the course was fitted to these very scores.
    unmatched : tuple of str
        The names on the scorecards that have no card.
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
    margins: Margins
    difference: float
    interval: tuple[float, float]
    rounds: int | None  # None if the reference is exact
    in_sample: bool
    unmatched: tuple[str, ...]
    _course: Course
    _pool: Pool
    _differences: Differences
    _by_hole: Comparison
    _our_holes: np.ndarray  # Quick Play's chances by hole and strokes, for the reference's golfers and conditions
    _our_round: np.ndarray  # the same by strokes, for a whole round

    @cached_property
    def field(self) -> FieldScoring:
        return FieldScoring.of(self._our_holes, self._course)

    @cached_property
    def reference_classes(self) -> np.ndarray | None:
        """Return the reference's shares by hole and class of score, if it shows them."""
        if not self._by_hole.names or self._pool.only_means:
            return None
        return dist.by_class(self._pool.holes, self._course.pars)

    @cached_property
    def golfers(self) -> pd.DataFrame:
        return self._differences.golfers.to_frame("golfer")

    @cached_property
    def conditions(self) -> pd.DataFrame:
        return self._differences.conditions.to_frame("conditions")

    @cached_property
    def holes(self) -> pd.DataFrame:
        rows = len(self._by_hole.names)  # round totals give none
        holes = self._by_hole.to_frame("hole")
        holes.insert(1, "par", self._course.pars[:rows])
        holes["quick_play_sd"] = np.sqrt(dist.variance(self._our_holes[:rows]))
        holes[["reference_sd", "total_variation"]] = np.nan
        if self.reference_classes is not None:
            holes["reference_sd"] = np.sqrt(dist.variance(self._pool.holes))
            holes["total_variation"] = dist.total_variation(self.field.classes, self.reference_classes)
        return holes.assign(flagged=holes["hole"].isin(self.flagged_holes))

    @cached_property
    def shape(self) -> pd.DataFrame:
        rounds = None if self._pool.played is None else self._pool.played.mean()
        parts = []
        if self._differences.round_chances is not None and rounds != 1:
            parts.append(_compare_sds(self._our_round, self._differences.round_chances, rounds))
        if self.reference_classes is not None:
            parts.append(self._compare_classes(self.reference_classes, rounds))
        frames = [part.to_frame("measure") for part in parts or [NO_ROWS]]
        return pd.concat(frames, ignore_index=True).drop(columns="rounds")

    def _compare_classes(self, theirs: np.ndarray, rounds: float | None) -> Comparison:
        """Compare each class's count in a round. Its error is binomial, plus what the days would move it by."""
        ours = self.field.classes
        names = [f"{name.title()} a round" for name in dist.CLASSES]
        counts = Comparison(names, ours.sum(axis=0), theirs.sum(axis=0))
        if not rounds:
            return counts
        binomial = np.maximum((ours * (1 - ours)).sum(axis=0), (theirs * (1 - theirs)).sum(axis=0)).clip(0)
        days_half_width = np.sqrt(max(self._differences.half_width**2 - self._differences.dice_half_width**2, 0))
        moved = dist.by_class(dist.tilted(self._our_holes, days_half_width / len(ours)), self._course.pars) - ours
        return replace(counts, half_widths=np.hypot(Z * np.sqrt(binomial / rounds), moved.sum(axis=0)))

    @cached_property
    def distribution(self) -> pd.DataFrame:
        theirs = self._differences.round_chances
        sides = [self._our_round] if theirs is None else dist.aligned(self._our_round, theirs)
        frame = pd.DataFrame(dict(zip(("quick_play", "reference"), sides))).rename_axis("strokes")
        return frame[frame.any(axis=1)]

    def among(self, courses: int) -> "CheckResult":
        """Judge it as one of so many courses, which together get no more false alarms than one does alone."""
        judgement = judge(self.difference, self._differences, self._by_hole, self.margins, self.rounds, courses)
        return replace(self, **vars(judgement))

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | {
            "conditions": self.reference.conditions or "as on each scorecard",
            "against": self.reference.name,
            "rounds": self.rounds,
            "margin": self.margins.round,
            "hole_margin": self.margins.hole,
        }

    def _found(self) -> dict[str, Any]:
        verdict = ("verdict", "summary", "difference", "interval", "rounds_needed", "holes_within", "golfers_out")
        details = ("in_sample", "unmatched", "golfers", "holes", "shape")
        return {name: getattr(self, name) for name in verdict + details} | {"by_conditions": self.conditions}

    def to_frame(self) -> pd.DataFrame:
        """Return the golfers, holes and conditions, stacked under an overall row."""
        low, high = self.interval
        parts = {"overall": pd.DataFrame([{"name": "", "difference": self.difference, "low": low, "high": high}])}
        for by, frame in (("golfer", self.golfers), ("hole", self.holes), ("conditions", self.conditions)):
            if len(frame):
                parts[by] = frame.rename(columns={by: "name"}).dropna(axis=1, how="all")
        stacked = pd.concat(parts, names=["by"]).reset_index(level=0).reset_index(drop=True)
        return stacked.assign(verdict=str(self.verdict))


def _compare_sds(ours: np.ndarray, theirs: np.ndarray, rounds: float | None) -> Comparison:
    """Compare the standard deviations of two distributions of rounds, treating recorded rounds as independent."""
    our_sd = np.sqrt(dist.variance(ours[None]))
    their_sd = np.sqrt(dist.variance(theirs[None]))
    half_width = 0.0
    if rounds:
        their_sd *= np.sqrt(rounds / (rounds - 1))  # Bessel's correction
        half_width = Z * max(our_sd, their_sd) / np.sqrt(2 * (rounds - 1))  # a few rounds may be alike by luck
    return Comparison(["SD of a round"], our_sd, their_sd, half_widths=half_width)


def check(study: Study, reference: Reference, margins: Margins = USUAL_MARGINS) -> CheckResult:
    notices = study.require_playable(QUICK_PLAY)
    pool = reference.pool
    quick = study.solve(QUICK_PLAY, pool.chances)
    found = reference.differences(quick)
    our_holes = pool.pooled(quick.holes)
    ours = dist.mean(our_holes)
    theirs = dist.mean(pool.holes)
    difference = float(ours.sum() - theirs.sum())
    holes = NO_ROWS
    if errors := found.hole_errors:
        holes = Comparison(study.course.numbers, ours, theirs, pool.played, errors.half_widths, errors)

    in_sample = any(source.fingerprint == reference.label.fingerprint for source in study.course.sources)
    if in_sample and abs(difference) + found.dice_half_width <= margins.round:
        found = replace(found, half_width=found.dice_half_width)  # the cards have absorbed the effects of those days
    return CheckResult(
        **vars(judge(difference, found, holes, margins, pool.rounds)),
        notices=(*notices, *reference.label.notices),
        inputs=study.inputs(QUICK_PLAY),
        reference=reference.label,
        margins=margins,
        difference=difference,
        interval=(difference - found.half_width, difference + found.half_width),
        rounds=pool.rounds,
        in_sample=in_sample,
        unmatched=reference.label.unmatched,
        _course=study.course,
        _pool=pool,
        _differences=found,
        _by_hole=holes,
        _our_holes=our_holes,
        _our_round=pool.pooled(quick.rounds),
    )
