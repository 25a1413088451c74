"""One call's reading of its files: the user's `column` and `where`, and what was and was not used."""

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import card_gaps, row_beyond
from quickplay_sim.domain.errors import Advice, Fault, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.mixing import mixed, mixed_scales
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.records import Recorded, Scorecards
from quickplay_sim.domain.results import Result
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.course import draft_course, read_course
from quickplay_sim.files.reading.course_tables import CourseTables, course_tables
from quickplay_sim.files.reading.golfers import golfers_source, read_golfers
from quickplay_sim.files.reading.log import Account, Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.hole_figures import HOLE_AVERAGES, HOLE_SCORES
from quickplay_sim.files.reading.scores.loading import load_recorded, load_scorecards
from quickplay_sim.files.shipped import DefaultName, shipped
from quickplay_sim.files.sources import TableLike, TablesLike
from quickplay_sim.files.writing.files import check_writable, keep_a_copy
from quickplay_sim.games.golf import Game
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

R = TypeVar("R", bound=Result)
CourseLike: TypeAlias = Course | TablesLike
GolfersLike: TypeAlias = Golfers | TablesLike | Sequence[Golfers | TablesLike]
PicksLike: TypeAlias = Mapping[str, object] | Iterable[str] | str | None


class Loaded(NamedTuple):
    study: Study  # of the golfers named
    whole_set: Golfers

    @property
    def use(self) -> ScoresFor:
        return ScoresFor(self.study.course, self.study.golfers)


def conditions_of(conditions: object) -> Conditions:
    return given.instance("conditions", conditions, Conditions, "Conditions(...) or NO_CONDITIONS")


def require_their_own_golfers(course: Course, asked: GolfersLike, golfers: Golfers) -> None:
    """Refuse the default golfers on hole cards or a game of another scale, where the figures would mean nothing."""
    if not isinstance(asked, DefaultName):
        return
    highest = golfers.readings.max()
    if course.has_cards and (row := row_beyond(course.holes, golfers)):
        where = "card"
    else:
        row = min(max(each.low for each in hole.shots.rows) if hole.shots else 0 for hole in course.holes)
        if row <= highest or course.has_cards or course.name in shipped("courses"):
            return
        where = "game"
    cause = f"every hole's {where} has a row from {row} or higher, and no golfer of {golfers.name} reads over {highest}"
    raise InputError(Fault(cause, course.name), advice=Advice.NAME_THE_CARDS)


def course_for(course: Course, golfers: Golfers) -> Course:
    """Return the course as these golfers play it. A shipped one gains the rows that club cards need."""
    if not (golfers.has_club_cards and course.has_cards and course.name in shipped("courses")):
        return course
    from quickplay_sim.building.club_rows import with_club_rows  # slow to import

    return with_club_rows(course)


def require_covered(study: Study) -> None:
    """Refuse hole cards that lack some of the golfers' readings. A course with no cards passes."""
    course = study.course
    raise_any(card_gaps(course.name, course.holes, study.golfers, course.cards_file))


def sets_in(golfers: GolfersLike) -> list[GolfersLike]:
    """Return each of the sets that a `golfers` argument names."""
    if not isinstance(golfers, list | tuple):
        return [golfers]
    if not golfers:
        raise given.refusal("the golfers", "one set or more", golfers)
    return [each for some in golfers for each in sets_in(some)]


def _same_file(first: Path, second: Path) -> bool:
    with contextlib.suppress(OSError):
        return first.samefile(second)
    return False


def _survives_saving(other: Account) -> bool:
    """Return whether another input in a file is kept: a workbook keeps its sheets, and a holes table its counts."""
    return bool(other.where.sheet) or other.kind in (HOLE_SCORES.name, HOLE_AVERAGES.name)


class Reading:
    """A reading loads one call's files. Its picks are for the scores if it `has_scores`, or else for the holes.

    Where a call reads several such tables, each pick must have fitted one of them once the `last` is read.
    """

    def __init__(self, column: PicksLike = None, where: PicksLike = None, *, has_scores: bool = False) -> None:
        self.log = Log()
        self.asked = Picks.of(column, where)
        self.has_scores = has_scores
        self._carried: list[Notice] = []  # those of cards that were loaded before
        self._whole_set: Golfers | None = None  # once it is loaded

    def picks(self, *, last: bool = True) -> Picks:
        return replace(self.asked, optional=self.log.picks_used() if last else frozenset(self.asked))

    def require_picks_used(self) -> None:
        if unused := [f"{pick.heading}={pick.value}" for pick in self.asked if pick not in self.log.picks_used()]:
            raise InputError(f"{listed(unused)} is for a table of scores, statistics or holes, and none was given")

    def picks_for_holes(self, tables: CourseTables, *, last: bool = True) -> Picks:
        """Return a course's picks. Beside scores, its holes get the picks only if they cannot be read without them."""
        if not self.asked or tables.name in shipped("courses"):
            return NO_PICKS
        if not self.has_scores:
            return self.picks(last=last)
        trial = Log()
        draft_course(tables, trial, cards=False)
        return self.picks(last=False) if trial.faults else NO_PICKS

    def course(self, course: CourseLike, *, cards: bool = True, last: bool = True) -> Course:
        if isinstance(course, Course):
            self._carried += course.notices
        else:
            tables = course_tables(course)
            course = read_course(tables, self.log, self.picks_for_holes(tables, last=last), cards=cards)
        if last and not self.has_scores:
            self.require_picks_used()
        return course

    def other_course(self, course: CourseLike) -> Course:
        """Read a second course, which the picks are not for. After `load`, it is for the same golfers."""
        if isinstance(course, Course):
            other = self.course(course, last=False)
        else:
            other = read_course(course_tables(course), self.log)
        return course_for(other, self._whole_set) if self._whole_set else other

    def golfers(self, golfers: GolfersLike) -> Golfers:
        whole_set = mixed([self._one_set(each) for each in sets_in(golfers)])
        self._carried += mixed_scales(whole_set)
        return whole_set

    def _one_set(self, golfers: GolfersLike) -> Golfers:
        if isinstance(golfers, Golfers):
            self._carried += golfers.notices
            return golfers
        return read_golfers(*golfers_source(golfers), self.log)

    def load(
        self, course: CourseLike, golfers: GolfersLike, golfer: Names, conditions: Conditions, game: Game = QUICK_PLAY
    ) -> Loaded:
        """Read a course and golfers. Hole cards are left unread, faults and all, for a game that does not use them."""
        holes = self.course(course, cards=game.uses_hole_cards)
        whole_set = self.golfers(golfers)
        require_their_own_golfers(holes, golfers, whole_set)
        self._whole_set = whole_set
        study = Study(course_for(holes, whole_set), whole_set.select(golfer), conditions_of(conditions))
        return Loaded(study, whole_set)

    def recorded(self, scores: TableLike | None, use: ScoresFor, *, last: bool = True) -> Recorded | None:
        return None if scores is None else load_recorded(scores, self.log, self.picks(last=last), use)

    def scorecards(self, scores: TableLike, use: ScoresFor) -> Scorecards:
        return load_scorecards(scores, self.log, self.picks(), use)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return once_each([*self._carried, *self.log.notices()])

    def noted(self, result: R, *more: Notice) -> R:
        """Return the result, with the reading's notices before its own."""
        notices = once_each([*self.notices, *result.notices, *more])
        return result if notices == result.notices else replace(result, notices=notices)

    def check_outputs(self, paths: Iterable[Path], kinds: Collection[str] = (), *, force: bool) -> None:
        """Refuse to write tables of these `kinds` over an input of another kind, even with `force`.

        An input that holds more than would be written back is copied first.
        """
        to_copy = []
        for path in paths:
            read = [each for each in self.log.accounts if each.where.path and _same_file(each.where.path, path)]
            replaced = [each for each in read if each.kind in kinds]
            others = [each for each in read if each.kind not in kinds]
            if others and not (replaced and all(map(_survives_saving, others))):
                cause = f"holds the {others[0].kind} that are read here, and cannot be written over"
                raise InputError(Fault(f"{cause}: choose another name", str(path)))
            check_writable([path], force=force)
            if not all(each.is_all_kept for each in replaced):
                to_copy.append(path)
        for path in to_copy:
            self.log.add_notice(Code.COPY_KEPT, file=str(path), copy=str(keep_a_copy(path)))
