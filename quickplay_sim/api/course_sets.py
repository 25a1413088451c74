"""How a `course` argument becomes several courses, which are then studied one at a time."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from quickplay_sim.api.reading import (
    CourseLike,
    GolfersLike,
    Loaded,
    PicksLike,
    Reading,
    conditions_of,
    course_for,
    require_their_own_golfers,
)
from quickplay_sim.api.references import Against
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted
from quickplay_sim.files.reading.course_folders import courses_in
from quickplay_sim.files.reading.log import Faults, Log
from quickplay_sim.files.reading.sheets import is_folder
from quickplay_sim.files.shipped import locate, tour_courses
from quickplay_sim.files.sources import TableLike, is_path, path_of
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study

T = TypeVar("T")
CoursesLike: TypeAlias = CourseLike | Iterable[CourseLike]
TablesOfScores: TypeAlias = TableLike | Iterable[TableLike] | None
ALL = "all"


def _path_of(source: object) -> Path | None:
    """Return where a course is, if it is anywhere. Reading it says what is wrong if it is not."""
    with contextlib.suppress(InputError):
        path_of("the course", source)
        return locate("courses", source)[1]
    return None


def each_course(course: CoursesLike, log: Log) -> list[CourseLike]:
    """Return the courses that an argument names, in order: a list, a folder of them, or `all` for the tour's."""
    found: list[CourseLike] = []
    for source in [course] if course is None or isinstance(course, Mapping) else given.several(course):
        path = _path_of(source)
        if isinstance(source, str) and (source == ALL or (source.lower() == ALL and not path)):
            found += tour_courses()
            if path:
                log.add_notice(Code.SHIPPED_NAME_WINS, name=ALL)
        elif path and is_folder(path) and (inside := courses_in(path, log)) != [path]:
            found += inside
        else:
            found.append(source)
    if not found:
        raise given.refusal("the course", "one course or more", course)
    return found


def _identity(course: CourseLike, against: Against) -> tuple[object, object]:
    """Return what is the same for a course and its scores, however their paths are written."""
    path = _path_of(course)
    scores = path_of("the scores", against.scores).resolve() if is_path(against.scores) else id(against.scores)
    if isinstance(course, Course):
        return (course.name, course), scores
    return path.resolve() if path else id(course), scores


def _told_apart(name: str, taken: Sequence[str]) -> str:
    """Number a name that is taken, as an edited copy's is by its original."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if each not in taken)


class _Refusals:
    """This keeps each course's faults, so that one bad course does not hide another."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.errors: list[tuple[str, InputError]] = []

    @contextlib.contextmanager
    def of(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors.append((name, error))
            self.log.faults = Faults()

    def raise_any(self, courses: int) -> None:
        """Raise them as one error, with every course's first fault before any course's second."""
        if not self.errors:
            return
        errors = [error for _, error in self.errors]
        if len(errors) == courses and len({error.faults for error in errors}) == 1:
            raise errors[0]  # it is no fault of any one course
        placed = [
            (place, fault if fault.file or name in fault.cause else replace(fault, file=name))
            for name, error in self.errors
            for place, fault in enumerate(error.faults)
        ]
        faults = dict.fromkeys(fault for _, fault in sorted(placed, key=lambda each: each[0]))
        raise InputError(*faults, advice=next((error.advice for error in errors if error.advice), None))


class Member(NamedTuple):
    """A member is one course of a set."""

    name: str  # no other member has it
    source: CourseLike  # as it would be given alone
    course: Course
    against: Against


@dataclass(frozen=True)
class CourseSet:
    """These courses have been read, with their golfers, and nothing is solved. There may be only one."""

    reading: Reading
    members: list[Member]
    golfers: Golfers  # those named
    whole_set: Golfers
    conditions: Conditions

    def __len__(self) -> int:
        return len(self.members)

    def study(self, member: Member) -> Study:
        """Return a new study, whose solutions last only as long as the caller keeps it."""
        return Study(member.course, self.golfers, self.conditions)

    def reference(self, member: Member, study: Study) -> Reference:
        is_last = member is self.members[-1]
        return member.against.reference(self.reading, Loaded(study, self.whole_set), last=is_last)

    def each(self, ask: Callable[[Member, Study], T], progress: Progress | None = None) -> dict[str, T]:
        """Return each course's answer by name, or refuse with the faults of all. An answer should keep no study."""
        runner = Runner(progress=progress)
        refusals = _Refusals(self.reading.log)
        answers = {}
        for done, member in enumerate(self.members):
            runner.report(done, len(self))
            with refusals.of(member.name):
                answers[member.name] = ask(member, self.study(member))
        refusals.raise_any(len(self))
        runner.report(len(self), len(self))
        return answers


def _one_for_each(held_to: list[Against], courses: int) -> list[Against]:
    if len(held_to) == 1 and not held_to[0].has_scores:
        return held_to * courses
    if len(held_to) != courses:
        raise InputError(
            f"give one table of scores for each course, not {len(held_to)} for {counted(courses, 'course')}"
        )
    if len({each.has_scores for each in held_to}) > 1:
        raise InputError("give scores for every course or for none")
    return held_to


def read_set(
    course: CoursesLike,
    golfers: GolfersLike,
    golfer: Names,
    conditions: Conditions,
    *,
    against: TablesOfScores = None,
    field_strength: float = 0.0,
    independent: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
    game: Game = QUICK_PLAY,
    playable: bool = True,
) -> CourseSet:
    """Read one course or several, or refuse with the faults of all. If `playable`, the game must be so on each."""
    tables = [against] if isinstance(against, Mapping) else given.several(against)
    held_to = [Against.of(each, field_strength, independent) for each in tables or [None]]
    reading = Reading(column, where, has_scores=held_to[0].has_scores)
    sources = each_course(course, reading.log)
    if len(sources) == 1:
        held_to = list({_identity(sources[0], each): each for each in held_to}.values())
    distinct: dict[object, tuple[CourseLike, Against]] = {}
    for pair in zip(sources, _one_for_each(held_to, len(sources))):
        distinct.setdefault(_identity(*pair), pair)

    refusals = _Refusals(reading.log)
    members: list[Member] = []
    for place, (source, scores) in enumerate(distinct.values(), 1):
        with refusals.of(str(source) if is_path(source) else f"course {place}"):
            is_last = place == len(distinct) and not refusals.errors
            read = reading.course(source, cards=game.uses_hole_cards, last=is_last)
            members.append(Member(_told_apart(read.name, [each.name for each in members]), source, read, scores))
    if not members:
        refusals.raise_any(len(distinct))
    whole_set = reading.golfers(golfers)
    courses = CourseSet(reading, [], whole_set.select(golfer), whole_set, conditions_of(conditions))
    for member in members:
        with refusals.of(member.name):
            require_their_own_golfers(member.course, golfers, whole_set)
            courses.members.append(member._replace(course=course_for(member.course, whole_set)))
            study = courses.study(courses.members[-1])
            if playable:
                study.require_playable(game)
    refusals.raise_any(len(distinct))
    return courses
