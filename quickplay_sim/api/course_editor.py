"""Cards kept solved, so that an edit is answered at once. This serves the app, and is not public."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.api.reading import Loaded, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.calibrating.mend import MendResult, mend
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.compare import CompareResult, compare
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice, once_each
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.field import FieldScoring, field_scoring
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import WorthResult, worth


@dataclass(frozen=True)
class ReferenceChoice:
    """The reference, as `check` takes it."""

    against: Path | str | None = None
    column: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    field_strength: float = 0.0
    independent: bool = False


class _Judge(NamedTuple):
    reference: Reference | None
    why_none: InputError | None
    notices: tuple[Notice, ...]  # of the reading


@dataclass(frozen=True)
class Answer:
    """What the cards do. There is no check if there is no reference, and nothing at all if they cannot be played."""

    field: FieldScoring | None = None
    worth: WorthResult | None = None
    check: CheckResult | None = None
    refusal: InputError | None = None
    notices: tuple[Notice, ...] = ()


def _judge(study: Study, against: ReferenceChoice) -> _Judge:
    loaded, reading = Loaded(study, study.golfers), Reading(against.column, against.where, has_scores=True)
    try:
        reference = Against.of(against.against, against.field_strength, against.independent).reference(reading, loaded)
    except InputError as error:
        return _Judge(None, error, ())
    return _Judge(reference, None, reading.notices)


def _all_but_cards(course: Course) -> object:
    return [replace(hole, card=None) for hole in course.holes], course.conditions


class CourseEditor:
    def __init__(self, study: Study, against: ReferenceChoice, judge: _Judge | None = None) -> None:
        self.study, self.against = study, against
        self._judge = judge or _judge(study, against)

    @classmethod
    def of(cls, course: Course, golfers: Golfers, conditions: Conditions, against: ReferenceChoice) -> "CourseEditor":
        return cls(Study(course, golfers, conditions), against)

    def with_course(self, course: Course) -> "CourseEditor":
        """Only the holes that changed are solved again. Hole cards play no part in the reference."""
        if course is self.study.course:
            return self
        same_reference = _all_but_cards(course) == _all_but_cards(self.study.course)
        return CourseEditor(self.study.with_course(course), self.against, self._judge if same_reference else None)

    @cached_property
    def answer(self) -> Answer:
        study, (reference, why_none, notices) = self.study, self._judge
        notices = (*study.course.notices, *study.golfers.notices, *notices)
        try:
            worths, notices = worth(study), (*study.require_playable(QUICK_PLAY), *notices)
        except InputError as error:
            return Answer(refusal=error, notices=notices)
        if reference is None:
            return Answer(field_scoring(study), worths, refusal=why_none, notices=notices)
        checked = check(study, reference)
        return Answer(checked.field, worths, checked, notices=once_each([*notices, *checked.notices]))

    def mended(self, holes: list[int]) -> MendResult:
        """Those holes, or else all that are flagged."""
        reference, answer = self._judge.reference, self.answer
        if reference is None or answer.check is None:
            raise answer.refusal or InputError("there is no reference to mend by")
        if answer.check.holes.empty:
            raise InputError("the scores are only round totals, and a hole is mended to its own scores")
        return mend(self.study, reference, answer.check, [self.study.course.hole(each).number for each in holes])

    @cached_property
    def compared(self) -> CompareResult:
        reference, why_none, notices = self._judge
        if why_none and self.against.against:
            raise why_none
        result = compare(self.study, QUICK_PLAY, reference)
        return replace(result, notices=once_each([*self.study.golfers.notices, *notices, *result.notices]))

    def head_to_head(self, names: list[str]) -> CompareResult:
        golfers = self.study.golfers.select(names)
        if len(names) < 2 or len(golfers) < 2:
            raise InputError("name two different golfers")
        return compare(self.study.with_golfers(golfers), QUICK_PLAY, None, head_to_head=True)
