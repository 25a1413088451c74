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
from quickplay_sim.domain.coverage import gaps
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice, once_each
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.field import FieldScoring, field_scoring
from quickplay_sim.scoring.study import Study
from quickplay_sim.scoring.worth import WorthResult, worth


class Misfit(InputError):
    """The course lacks some of the golfers' readings. It gives the first case, where a command lists them all."""


class ReferenceChoice(NamedTuple):
    """The arguments of `check` that choose its reference."""

    against: Path | str | None = None
    column: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    field_strength: float = 0.0
    independent: bool = False


@dataclass(frozen=True)
class Figures:
    """How the cards score. There is no check without a reference, and no figure at all if they cannot be played."""

    field: FieldScoring | None = None
    worth: WorthResult | None = None
    check: CheckResult | None = None
    refusal: InputError | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def is_misfit(self) -> bool:
        return isinstance(self.refusal, Misfit)


def _without_cards(course: Course) -> object:
    return [replace(hole, card=None) for hole in course.holes], course.conditions


@dataclass(frozen=True, eq=False)
class CourseEditor:
    """A course, its golfers and their reference, with whatever has been solved for them."""

    study: Study
    choice: ReferenceChoice
    reference: Reference | None = None
    refusal: InputError | None = None  # why there is no reference
    notices: tuple[Notice, ...] = ()  # from reading the reference

    @classmethod
    def of(cls, course: Course, golfers: Golfers, conditions: Conditions, choice: ReferenceChoice) -> "CourseEditor":
        return cls._loaded(Study(course, golfers, conditions), choice)

    @classmethod
    def _loaded(cls, study: Study, choice: ReferenceChoice) -> "CourseEditor":
        reading = Reading(choice.column, choice.where, has_scores=True)
        try:
            against = Against.of(choice.against, choice.field_strength, choice.independent)
            return cls(study, choice, against.reference(reading, Loaded(study, study.golfers)), notices=reading.notices)
        except InputError as error:
            return cls(study, choice, refusal=error)

    def with_course(self, course: Course) -> "CourseEditor":
        """Return an editor that solves only the holes that changed. Hole cards play no part in the reference."""
        if course is self.study.course:
            return self
        study = self.study.with_course(course)
        same_reference = _without_cards(course) == _without_cards(self.study.course)
        return replace(self, study=study) if same_reference else self._loaded(study, self.choice)

    def _misfit(self) -> Misfit | None:
        course, golfers = self.study.course, self.study.golfers
        faults = gaps(course.name, course.holes, golfers)
        if not faults:
            return None
        if faults[0].redesign:  # This is already one sentence.
            return Misfit(faults[0])
        return Misfit(f"these golfers cannot play {course.title}: {faults[0].cause.replace(' a gap:', '')}")

    @cached_property
    def figures(self) -> Figures:
        study = self.study
        notices = (*study.course.notices, *study.golfers.notices, *self.notices)
        try:
            worths = worth(study)
            notices = (*study.require_playable(QUICK_PLAY), *notices)
        except InputError as error:
            return Figures(refusal=self._misfit() or error, notices=notices)
        if self.reference is None:
            return Figures(field_scoring(study), worths, refusal=self.refusal, notices=notices)
        checked = check(study, self.reference)
        return Figures(checked.field, worths, checked, notices=once_each([*notices, *checked.notices]))

    def mend(self, numbers: list[int]) -> MendResult:
        """Mend these holes, or all that are flagged if none is given."""
        checked = self.figures.check
        if self.reference is None or checked is None:
            raise self.figures.refusal or InputError("there is no reference to mend by")
        if checked.holes.empty:
            raise InputError("the scores are only round totals, and a hole is mended to its own scores")
        return mend(self.study, self.reference, checked, numbers)

    @cached_property
    def compared(self) -> CompareResult:
        if self.refusal and self.choice.against:
            raise self.refusal
        result = self._compare(self.study, self.reference)
        return replace(result, notices=once_each([*self.study.golfers.notices, *self.notices, *result.notices]))

    def head_to_head(self, names: list[str]) -> CompareResult:
        golfers = self.study.golfers.select(names)
        if len(names) < 2 or len(golfers) < 2:
            raise InputError("name two different golfers")
        return self._compare(self.study.with_golfers(golfers), None, head_to_head=True)

    def _compare(self, study: Study, reference: Reference | None, *, head_to_head: bool = False) -> CompareResult:
        try:
            return compare(study, QUICK_PLAY, reference, head_to_head=head_to_head)
        except InputError as error:
            raise self._misfit() or error from None
