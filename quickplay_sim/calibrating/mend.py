"""Why each flagged hole is off, and the fewest edits that mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from quickplay_sim.calibrating.measures import ALLOWED, HoleMeasures
from quickplay_sim.calibrating.scale import best_end
from quickplay_sim.calibrating.slides import Slides
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import late
from quickplay_sim.domain.choices import BestEnd, Verdict
from quickplay_sim.domain.course import Course, Fitted, Source
from quickplay_sim.domain.edits import edits_between
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class MendedHole:
    old: Hole
    new: Hole
    before: float  # Quick Play less the reference, as is `after`
    after: float
    ours: np.ndarray  # each class's share on the old card
    theirs: np.ndarray

    @cached_property
    def edits(self) -> list[str]:
        assert self.old.card is not None and self.new.card is not None
        return edits_between(self.old.number, self.old.card, self.new.card)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class MendResult(Savable):
    """A course with its flagged holes mended, and every other hole as it was.

    Attributes
    ----------
    course : Course
    verdict : str
        Of the mended course.
    before, after : CheckResult
    holes : DataFrame
        A row for each hole that is changed, with the reason and the edits.
    edits : list of str
        All of them, as `Course.with_cells` takes them.
    files : list of Path
    """

    view_name = "mend"
    course: Course
    before: CheckResult
    after: CheckResult
    mended: list[MendedHole]
    from_averages: bool

    @property
    def verdict(self) -> str:
        return self.after.verdict

    @property
    def edits(self) -> list[str]:
        return [edit for hole in self.mended for edit in hole.edits]

    @cached_property
    def holes(self) -> pd.DataFrame:
        return late.view("mend").holes_frame(self)


def _left_to_luck(before: CheckResult) -> np.ndarray:
    """By hole, the share of its miss that is likelier luck than the card's: the James-Stein rule, for thin scores."""
    if before.rounds is None:
        return np.zeros(len(before.holes))
    misses = before.holes["difference"].to_numpy()
    errors = (before.holes["high"].to_numpy() - misses) / intervals.Z
    return shrinkage.fading(before.rounds) * errors**2 / np.maximum(misses**2, errors**2 + 1e-12)


def _mended_course(study: Study, reference: Reference, aims: np.ndarray, numbers: Sequence[int]) -> Course:
    """`aims` has the distributions wanted, by hole and strokes."""
    course, pool, holes = study.course, reference.pool, []
    low_is_best = best_end(course) is not BestEnd.HIGH
    with threadpool_limits(1, "blas"):  # the products are small
        for hole, wanted in zip(course.holes, aims):
            if hole.card and hole.number in numbers:
                measures = HoleMeasures(hole, wanted, study.golfers, pool, course.conditions.letters)
                hole = replace(hole, card=Slides(hole.card, measures, low_is_best).mended())
            holes.append(hole)
    if tuple(holes) == course.holes:
        return course
    label = reference.label
    sources = [*course.sources, *([Source(Fitted.CARDS, label.name, label.fingerprint)] if label.fingerprint else [])]
    return replace(course, holes=tuple(holes), sources=tuple(dict.fromkeys(sources)), cards_file=None)


def mend(study: Study, reference: Reference, before: CheckResult, asked: Sequence[int] = ()) -> MendResult:
    """`asked` names holes to mend in place of those that the check `before` flags."""
    course, pool = study.course, reference.pool
    misses = dict(zip(course.numbers, before.holes["difference"]))
    wanted = list(asked or before.judgement.flagged_holes)
    ours, recorded = dist.aligned(pool.pooled(study.solve_holes(QUICK_PLAY, pool.combinations).strokes), pool.holes)
    luck = _left_to_luck(before)
    left = dict(zip(course.numbers, luck * before.holes["difference"]))  # what a mended hole is meant to miss by
    numbers = [number for number in wanted if abs(misses[number] - left[number]) > ALLOWED]
    new = _mended_course(study, reference, recorded + luck[:, None] * (ours - recorded), numbers)
    mended = study.with_course(new)
    after = check(mended, reference, before.margins)

    now = pool.pooled(mended.solve_holes(QUICK_PLAY, pool.combinations).strokes)
    # Averages say nothing of the classes, so the shares that give the average on this card stand in.
    shares = [dist.by_class(each, course.pars) for each in (ours, now if pool.only_means else pool.holes)]
    parts = zip(course.holes, new.holes, misses.values(), after.holes["difference"], *shares)
    holes = [MendedHole(*each) for each in parts]
    notices = list(after.notices)
    if near := [number for number in wanted if number not in numbers]:
        notices.append(Notice(Code.NOTHING_TO_MEND, holes=near, allowed=ALLOWED))
    misses_after = dict(zip(course.numbers, after.holes["difference"]))
    if missed := [number for number in numbers if abs(misses_after[number] - left[number]) > ALLOWED]:
        notices.append(Notice(Code.NOT_MENDED, holes=missed, allowed=ALLOWED))
    elif after.verdict == Verdict.DIFFERENT and not after.judgement.flagged_holes:
        notices.append(Notice(Code.MORE_THAN_HOLES))
    return MendResult(
        notices=once_each(notices),
        course=new,
        before=before,
        after=after,
        mended=[each for each in holes if each.new != each.old],
        from_averages=pool.only_means,
    )
