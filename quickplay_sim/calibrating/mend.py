"""Why each flagged hole is off, and the fewest edits that mend it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from quickplay_sim.calibrating.fitting import with_source
from quickplay_sim.calibrating.mend_search import ALLOWED, MendLoss, MendSearch
from quickplay_sim.calibrating.mend_slips import explain
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.card_order import CardOrder
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.slips import Slip
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole, HoleCard
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Savable
from quickplay_sim.domain.text import counted, span_text
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

PROBABLE = 0.7  # the chance of a slip at which a hole is said to have one
POSSIBLE = 0.02  # and at which its correction is still proposed, if that alone mends the hole
MOST_SLIPS = 4  # on one hole, after which no more are sought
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
    slips: tuple[Slip, ...] = ()  # that the old card probably has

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


def _slips_in_words(slips: Sequence[Slip]) -> str:
    each = []
    for slip in slips:
        readings = span_text(slip.meant.low, slip.meant.high)
        each.append(f"{slip.typed} for {slip.meant.cell} under {COLUMNS[slip.column]} on {readings}")
    return f"It is probably {'a slip' if len(slips) == 1 else counted(len(slips), 'slip')}: {'; '.join(each)}."


def reason(hole: MendedHole) -> str:
    """Say how the hole is out, and name any slip that is probably the cause."""
    return f"{_miss_in_words(hole)} {_slips_in_words(hole.slips)}" if hole.slips else _miss_in_words(hole)


def _miss_in_words(hole: MendedHole) -> str:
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
        A row for each hole that is changed, with the reason and the edits. ``slip`` says whether the cause is probably
        a slip of typing.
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
        columns = ["hole", "par", "before", "after", "classes", "reason", "edits", "rows_before", "rows_after", "slip"]
        rows = []
        for hole in self.mended:
            classes = dict(zip(dist.CLASSES, (hole.ours - hole.theirs).tolist()))
            row = [hole.old.number, hole.old.par, hole.before, hole.after, classes, reason(hole), hole.edits]
            rows.append(row + [card.row_count for card in (hole.old.card, hole.new.card) if card] + [bool(hole.slips)])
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


class _Mending(NamedTuple):
    card: HoleCard
    slips: tuple[Slip, ...] = ()
    is_explained: bool = False  # by its slips, so that what is left of its miss may be luck


def _mend_hole(study: Study, reference: Reference, before: CheckResult, place: int, wanted: np.ndarray) -> _Mending:
    """Correct the slips of the hole at a place. If that is not enough, mend it towards the `wanted` strokes."""
    order = CardOrder(study.course.holes)
    holes = list(study.course.holes)
    slips: tuple[Slip, ...] = ()
    found = explain(study, reference, before, place, order)
    while found and found.chance >= PROBABLE and len(slips) < MOST_SLIPS:
        slips += found.slips
        if abs(found.miss) <= max(ALLOWED, found.by_luck):
            return _Mending(found.card, slips, is_explained=True)
        holes[place] = replace(holes[place], card=found.card)
        study = study.with_course(replace(study.course, holes=tuple(holes)))
        found = explain(study, reference, check(study, reference, before.margins), place, order)
    hole = holes[place]
    loss = MendLoss(hole, wanted, study, reference.pool)
    if found and not slips and found.chance >= POSSIBLE and not loss.is_out(loss.terms(found.card) - loss.aim):
        return _Mending(found.card)
    return _Mending(MendSearch(hole, loss, order).run(), slips)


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
    wanted = theirs + luck[:, None] * (ours - theirs)
    mendings = {hole.number: _Mending(card) for hole, card in zip(course.holes, course.cards)}
    with threadpool_limits(1, "blas"):  # the products are small
        for number in to_mend:
            place = course.numbers.index(number)
            mendings[number] = _mend_hole(study, reference, before, place, wanted[place])
    new_holes = tuple(replace(hole, card=mendings[hole.number].card) for hole in course.holes)
    mended = study
    if new_holes != course.holes:
        mended = study.with_course(with_source(replace(course, holes=new_holes), reference.label))
    after = check(mended, reference, before.margins)

    if pool.only_means:  # averages say nothing of the classes, so the mended card's shares stand in for theirs
        theirs = pool.pooled(mended.solve_holes(QUICK_PLAY, pool.combinations).strokes)
    misses = [checked.holes["difference"] for checked in (before, after)]
    shares = [dist.by_class(side, course.pars) for side in (ours, theirs)]
    holes = map(
        MendedHole, course.holes, mended.course.holes, *misses, *shares, [each.slips for each in mendings.values()]
    )
    already_near = [number for number in chosen if number not in to_mend]
    still_out = [number for number in holes_out(after, to_mend) if not mendings[number].is_explained]
    return MendResult(
        notices=once_each(_notices(after, already_near, still_out)),
        course=mended.course,
        before=before,
        after=after,
        mended=[hole for hole in holes if hole.new != hole.old],
        from_averages=pool.only_means,
    )
