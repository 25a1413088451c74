"""Why each flagged hole is off, and the fewest edits that mend it."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from quickplay_sim.calibrating.fitting import with_source
from quickplay_sim.calibrating.mend_search import ALLOWED, MendLoss, MendSearch
from quickplay_sim.calibrating.scale import best_end
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Verdict
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

NOTABLE = 0.015  # the strokes of a miss that a second class must account for, to be named
_CLASSES = {"eagles": -2, "birdies": -1, "pars": 0, "bogeys": 1, "double bogeys": 2, "triples or worse": 3}  # to par


@dataclass(frozen=True)
class MendedHole:
    old: Hole
    new: Hole  # whose card has the same readings
    before: float  # the mean of Quick Play less the reference's, as is `after`
    after: float
    ours: np.ndarray  # each class's share on the old card
    theirs: np.ndarray  # and in the reference

    @property
    def edits(self) -> list[str]:
        """Return the fewest edits that do not overlap, and turn the old card into the new."""
        assert self.old.card is not None and self.new.card is not None
        edits = []
        for column, title in enumerate(COLUMNS):
            old = self.old.card.cells(column)
            new = self.new.card.cells(column)
            for cell, readings in itertools.groupby(new, new.get):
                if changed := [reading for reading in readings if old[reading] != cell]:
                    span = f"{changed[0]}-{changed[-1]}" if len(changed) > 1 else changed[0]
                    edits.append(f"{self.old.number}:{title}:{span}={cell}")
        return edits


def reason(hole: MendedHole) -> str:
    """Say how far the hole's mean is out, and which one or two classes of score do most to put it out."""
    blame = (hole.ours - hole.theirs) * list(_CLASSES.values()) * (1 if hole.before > 0 else -1)
    first, second = (-blame).argsort(kind="stable")[:2]
    causes = []
    for each in [first, second] if blame[second] >= NOTABLE else [first]:
        if blame[each] > 0:
            amount = "many" if hole.ours[each] > hole.theirs[each] else "few"
            shares = f"{hole.ours[each]:.1%} against {hole.theirs[each]:.1%}"
            causes.append(f"too {amount} {list(_CLASSES)[each]} ({shares})")
    miss = f"Hole {hole.old.number} plays {abs(hole.before):.2f} strokes too {'hard' if hole.before > 0 else 'easy'}"
    return f"{miss}: {', and '.join(causes)}." if causes else f"{miss}."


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
        columns = ["hole", "par", "before", "after", "classes", "reason", "edits", "rows_before", "rows_after"]
        rows = []
        for hole in self.mended:
            classes = dict(zip(dist.CLASSES, (hole.ours - hole.theirs).tolist()))
            row = [hole.old.number, hole.old.par, hole.before, hole.after, classes, reason(hole), hole.edits]
            rows.append(row + [card.row_count for card in (hole.old.card, hole.new.card) if card])
        return pd.DataFrame(rows, columns=columns)

    def _asked(self) -> dict[str, Any]:
        return {key: value for key, value in self.after.about.items() if key != "game"}

    def _found(self) -> dict[str, Any]:
        verdicts = {"verdict_before": self.before.verdict, "verdict": self.verdict}
        return verdicts | {"holes": self.holes, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.holes.drop(columns="classes").assign(edits=list(map(" ".join, self.holes["edits"])))


def _share_of_luck(checked: CheckResult) -> np.ndarray:
    """Return the share of each hole's miss that thin scores put down to luck, by the James-Stein rule."""
    if checked.rounds is None:
        return np.zeros(len(checked.holes))
    misses = checked.holes["difference"].to_numpy()
    errors = (checked.holes["high"].to_numpy() - misses) / intervals.Z
    return shrinkage.fading(checked.rounds) * errors**2 / np.maximum(misses**2, errors**2 + 1e-12)


def _mended_course(study: Study, reference: Reference, wanted: Mapping[int, np.ndarray]) -> Course:
    """Mend each hole whose number is in `wanted` towards that distribution of strokes."""
    course = study.course
    best = best_end(course) or BestEnd.LOW
    holes = []
    with threadpool_limits(1, "blas"):  # the products are small
        for hole, card in zip(course.holes, course.cards):
            if hole.number in wanted:
                card = MendSearch(card, MendLoss(hole, wanted[hole.number], study, reference.pool), best).run()
            holes.append(replace(hole, card=card))
    if tuple(holes) == course.holes:
        return course
    return with_source(replace(course, holes=tuple(holes)), reference.label)


def _notices(after: CheckResult, already_near: list[int], still_out: list[int]) -> Iterator[Notice]:
    yield from after.notices
    if already_near:
        yield Notice(Code.NOTHING_TO_MEND, holes=already_near, allowed=ALLOWED)
    if still_out:
        yield Notice(Code.NOT_MENDED, holes=still_out, allowed=ALLOWED)
    elif after.verdict == Verdict.DIFFERENT and not after.flagged_holes:
        yield Notice(Code.MORE_THAN_HOLES)


def mend(study: Study, reference: Reference, before: CheckResult, asked: Sequence[int] = ()) -> MendResult:
    """Mend the holes that are `asked` for, or else those that the check `before` flags."""
    course = study.course
    pool = reference.pool
    luck = _share_of_luck(before)

    def holes_out(checked: CheckResult, numbers: Sequence[int]) -> list[int]:
        beyond_luck = dict(zip(course.numbers, checked.holes["difference"] - luck * before.holes["difference"]))
        return [number for number in numbers if abs(beyond_luck[number]) > ALLOWED]

    chosen = asked or before.flagged_holes
    to_mend = holes_out(before, chosen)
    ours, theirs = dist.aligned(pool.pooled(study.solve_holes(QUICK_PLAY, pool.combinations).strokes), pool.holes)
    wanted = dict(zip(course.numbers, theirs + luck[:, None] * (ours - theirs)))
    mended = study.with_course(_mended_course(study, reference, {number: wanted[number] for number in to_mend}))
    after = check(mended, reference, before.margins)

    if pool.only_means:  # averages say nothing of the classes, so the mended card's shares stand in for theirs
        theirs = pool.pooled(mended.solve_holes(QUICK_PLAY, pool.combinations).strokes)
    misses = [checked.holes["difference"] for checked in (before, after)]
    shares = [dist.by_class(side, course.pars) for side in (ours, theirs)]
    holes = map(MendedHole, course.holes, mended.course.holes, *misses, *shares)
    already_near = [number for number in chosen if number not in to_mend]
    return MendResult(
        notices=once_each(_notices(after, already_near, still_out=holes_out(after, to_mend))),
        course=mended.course,
        before=before,
        after=after,
        mended=[hole for hole in holes if hole.new != hole.old],
        from_averages=pool.only_means,
    )
