"""How a `course` argument becomes several courses, which are then studied in turn."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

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
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted, grouped
from quickplay_sim.files.reading.course_folders import courses_in
from quickplay_sim.files.reading.log import Account, Faults, Log
from quickplay_sim.files.reading.sheets import is_folder
from quickplay_sim.files.shipped import locate, tour_courses
from quickplay_sim.files.sources import TableLike, is_path, path_of
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.runner import Block, Progress, Runner
from quickplay_sim.scoring.study import Study

T = TypeVar("T")
CoursesLike: TypeAlias = CourseLike | Iterable[CourseLike]
TablesOfScores: TypeAlias = TableLike | Iterable[TableLike] | None
ALL = "all"
AT_ONCE = 2  # courses. More threads would mostly wait for the interpreter, and each holds about 100 MB.


def _one_or_more(value: object) -> list[Any]:
    """Return what an argument lists, or else the argument itself, which its reader takes or refuses."""
    return [value] if isinstance(value, Mapping) else given.several(value) or [value]


def _path_of(source: object) -> Path | None:
    """Return where a course is, if it is anywhere. Reading it says what is wrong if it is not."""
    with contextlib.suppress(InputError):
        path_of("the course", source)
        return locate("courses", source)[1]
    return None


def each_course(course: CoursesLike, log: Log) -> list[CourseLike]:
    """Return the courses that an argument names, in order: a list, a folder of them, or `all` for the tour's."""
    if isinstance(course, list | tuple) and not course:
        raise given.refusal("the course", "one course or more", course)
    found: list[CourseLike] = []
    for source in _one_or_more(course):
        path = _path_of(source)
        if isinstance(source, str) and (source == ALL or (source.lower() == ALL and not path)):
            found += tour_courses()
            if path:
                log.add_notice(Code.SHIPPED_NAME_WINS, name=ALL)
        elif path and is_folder(path) and (inside := courses_in(path, log)) != [path]:
            found += inside
        else:
            found.append(source)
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
            self.add(name, error)

    def add(self, name: str, error: InputError) -> None:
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


def _merge_rows_left_out(accounts: Sequence[Account]) -> None:
    """Where courses each took their own rows of a table, leave in the accounts only the rows that none of them took."""
    for same_table in grouped(accounts, lambda account: (account.where, account.kind)).values():
        if len(same_table) == 1:
            continue
        others = [account.of_other_courses for account in same_table]
        for account, rows in zip(same_table, others):
            account.left_out = {row: cause for row, cause in account.left_out.items() if row not in rows}
        same_table[0].left_out |= dict.fromkeys(set.intersection(*others), "course is none of these")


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
    one_table: bool = False  # of scores, whose course column says which are whose
    _owners: dict[tuple[str, int], str] = field(default_factory=dict)  # of that table's rows, by sheet and number

    def __len__(self) -> int:
        return len(self.members)

    def study(self, member: Member) -> Study:
        """Return a new study, whose solutions last only as long as the caller keeps it."""
        return Study(member.course, self.golfers, self.conditions)

    def reference(self, member: Member, study: Study) -> Reference:
        accounts = self.reading.log.accounts
        before = len(accounts)
        found = member.against.reference(self.reading, Loaded(study, self.whole_set), last=member is self.members[-1])
        if self.one_table:
            for account in accounts[before:]:
                self._claim_rows(account, member.name)
        return found

    def _claim_rows(self, account: Account, course: str) -> None:
        if any(self._owners.setdefault((account.where.sheet, row), course) != course for row in account.rows):
            cause = (
                "the same scores would count for several courses: give a course column that tells them apart, or one "
                "table of scores for each course, in order"
            )
            raise InputError(Fault(cause, account.where.file))

    def each(
        self, ask: Callable[[Member, Study], T], progress: Progress | None = None, workers: int | None = 1
    ) -> dict[str, T]:
        """Return each course's answer by name, or refuse with the faults of all. An answer should keep no study."""
        runner = Runner(AT_ONCE if workers is None else workers, progress=progress, processes=False)
        if len(self) == 1 or self.reading.has_scores:  # a reading takes its files one at a time
            runner = replace(runner, workers=1)

        def answer(member: Member) -> T | InputError:
            try:
                return ask(member, self.study(member))
            except InputError as error:
                return error.with_traceback(None)  # which would keep the study

        runner.report(0, len(self))
        refusals = _Refusals(self.reading.log)
        answers = {}
        blocks = (Block(1, partial(answer, member)) for member in self.members)
        for found, member in zip(runner.run(blocks, len(self), 1), self.members, strict=True):
            if isinstance(found, InputError):
                refusals.add(member.name, found)
            else:
                answers[member.name] = found
        refusals.raise_any(len(self))
        if self.one_table:
            _merge_rows_left_out(self.reading.log.accounts)
        return answers


def _one_for_each(held_to: list[Against], courses: int) -> list[Against]:
    if len(held_to) == 1:
        return held_to * courses
    if courses == 1:
        raise InputError(f"one course takes one table of scores, and {len(held_to)} are given: put them in one")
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
    held_to = [Against.of(each, field_strength, independent) for each in _one_or_more(against)]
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
    one_table = reading.has_scores and len(held_to) == 1 and len(members) > 1
    courses = CourseSet(reading, [], whole_set.select(golfer), whole_set, conditions_of(conditions), one_table)
    for member in members:
        with refusals.of(member.name):
            require_their_own_golfers(member.course, golfers, whole_set)
            courses.members.append(member._replace(course=course_for(member.course, whole_set)))
            study = courses.study(courses.members[-1])
            if playable:
                study.require_playable(game)
    refusals.raise_any(len(distinct))
    return courses
