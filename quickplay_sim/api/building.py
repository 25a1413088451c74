"""Golfer cards and layouts from real figures."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from quickplay_sim.api.arguments import field_strength_of, output_of, shots_game
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, conditions_of
from quickplay_sim.building import course as courses
from quickplay_sim.building.both_games import RatingCourses
from quickplay_sim.building.from_results import Request, golfers_from_results
from quickplay_sim.building.from_yearbook import golfers_from_yearbook
from quickplay_sim.building.golfers import BuildGolfersResult, golfers_from_statistics
from quickplay_sim.building.placing import KnownCourses
from quickplay_sim.building.venues import VenueMaker
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, Fault, InputError, Redesign
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages, HoleScores, Scorecards, Statistics, Yearbook
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.reading.course import COURSE_KINDS, read_course, read_course_to_build
from quickplay_sim.files.reading.course_tables import CourseTables, course_tables
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.played_on import played_on
from quickplay_sim.files.reading.scores.results import TableKind, load_results, table_kind
from quickplay_sim.files.reading.statistics import load_statistics
from quickplay_sim.files.reading.yearbooks import load_yearbook
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, TOUR_COURSES, shipped_courses_of
from quickplay_sim.files.sources import PathLike, TableLike
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.formats import Grid
from quickplay_sim.files.writing.tables import save_table, save_tables, table_paths
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study

SAME_FIELD = 0.2  # strokes a round


@cache
def _rating_courses(names: tuple[str, ...]) -> RatingCourses:
    return RatingCourses(list(map(Reading().course, names)), shots_game())


def _courses_by_round(scorecards: Scorecards, named: Course | None) -> list[Course | None]:
    cards = scorecards.rounds
    on_named = played_on(scorecards, named) if named else [False] * len(cards)
    load = cache(Reading().course)
    courses: list[Course | None] = []
    for card, is_on_named, shipped_name in zip(cards, on_named, shipped_courses_of(cards)):
        if is_on_named:
            courses.append(named)
        else:  # a shipped course is from the tour's own tees
            courses.append(load(shipped_name) if shipped_name and not card.tees else None)
    return courses


def _course_played(reading: Reading, course: CourseLike) -> tuple[Course, float | None]:
    """Read a whole course, or a scorecard and any average that it gives for the round. Par alone will do."""
    if isinstance(course, Course):
        return reading.course(course, last=False), None
    tables = course_tables(course)
    if tables.cards:
        return read_course(tables, reading.log), None
    picks = reading.picks(last=False)
    played, figures = read_course_to_build(tables, reading.log, picks, to_design=True, needs_lengths=False)
    return played, courses.round_average(figures)


def _other_field(result: BuildGolfersResult, course: Course | None, recorded: float | None) -> list[Notice]:
    if course is None or recorded is None:
        return []
    ours = result.golfers["mean"].mean() * len(course.holes) / result.about["holes"]
    return [Notice(Code.OTHER_FIELD, recorded=recorded, ours=ours)] if abs(ours - recorded) > SAME_FIELD else []


def _read_table(
    reading: Reading, table: TableLike, kind: TableKind, request: Request
) -> tuple[Scorecards | Yearbook | Statistics, Request]:
    """Read what golfers are built from, and complete the request with what the table says."""
    if kind is TableKind.ROUNDS:
        scorecards, name = load_results(table, reading.log, reading.picks())
        source = scorecards.origin.file if given.is_frame(table) else str(table)
        known = request.courses._replace(by_round=_courses_by_round(scorecards, request.courses.named))
        return scorecards, request._replace(source=source, name=name, courses=known)
    if kind is TableKind.YEARBOOK:
        yearbook = load_yearbook(table, reading.log, reading.picks())
        if request.forecast:
            raise InputError(yearbook.origin.fault("a forecast needs round scores"))
        return yearbook, request._replace(source=yearbook.source, name=yearbook.name)
    statistics = load_statistics(table, reading.log, reading.picks())
    if request.forecast or request.least_rounds or request.holes:
        cause = "a forecast, a least number of rounds and their holes need round scores, not statistics"
        raise InputError(statistics.origin.fault(cause))
    if request.courses.named or request.statistics:
        raise InputError(statistics.origin.fault("strokes gained need no course, and no other statistics"))
    return statistics, request


def _built(figures: Scorecards | Yearbook | Statistics, request: Request) -> BuildGolfersResult:
    rating_courses = _rating_courses(TOUR_COURSES)
    if isinstance(figures, Statistics):
        return golfers_from_statistics(figures, rating_courses)
    maker = VenueMaker(shots_game(), default_conditions(), rating_courses.usual_venue)
    if isinstance(figures, Yearbook):
        return golfers_from_yearbook(figures, request, maker, rating_courses)
    return golfers_from_results(figures, request, maker, rating_courses)


def build_golfers(
    rounds: TableLike | None = None,
    *,
    course: CourseLike | None = None,
    statistics: TableLike | None = None,
    forecast: bool = False,
    least_rounds: int | None = None,
    holes: int | None = None,
    out: PathLike | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> BuildGolfersResult:
    """Make golfer cards, all on one standard, from round scores, handicaps, scoring averages or strokes gained.

    Parameters
    ----------
    rounds : path or DataFrame
        One person's rounds or a league's, perhaps with ``course``, ``rating`` and ``slope``. Or a row a golfer, with
        ``golfer`` and one of ``handicap``, ``average`` and ``sg_total``. Statistics may stand here too.
    course : optional
        Where the scores or averages were made: a course, as `load_course` takes it, or its scorecard. Without it,
        ratings or the names of shipped courses, they are taken as made on a course that such golfers usually play.
    statistics : path or DataFrame
        ``golfer, sg_tee, sg_approach, sg_around, sg_putting``, in strokes a round. ``drive_yards`` and
        ``fairways_pct`` are optional. Beside `rounds`, they say only how a strength divides among W, I and P.
    forecast : bool
        Shrink the strengths, for a season that is not yet played.
    least_rounds : int, optional
        The rounds that a golfer needs for a card: by default 8, or none in a table of averages.
    holes : int, optional
        The holes in a round, where its usual total does not show whether that is nine or 18.
    out : path, optional
        A ``.csv`` or ``.xlsx`` file for the cards. Without it nothing is written.
    force : bool
        Replace a file that is already there.
    column, where : optional
        As for `check`.

    Returns
    -------
    BuildGolfersResult or ResultsGolfersResult
        With the new set in ``cards``, and the frame ``golfers``.

    Examples
    --------
    >>> built = qp.build_golfers(pd.DataFrame({"golfer": ["Ann", "Bob"], "average": [82.0, 97.0]}), course="augusta")
    >>> qp.score("augusta", built.cards).golfers["mean"].round().tolist()
    [82.0, 97.0]
    """
    output = output_of("out", out, force)
    forecast = given.truth("forecast", forecast)
    least = None if least_rounds is None else given.whole("the least rounds", least_rounds, 1)
    holes = None if holes is None else given.whole("the holes in a round", holes, 1, limits.HOLES)
    reading = Reading(column, where, has_scores=True)
    if rounds is None and statistics is None:
        raise InputError("golfers are built from a table of rounds or of statistics: give one")
    named, recorded = (None, None) if course is None else _course_played(reading, course)
    request = Request(None, forecast, least, holes, KnownCourses(named))
    if rounds is None:
        figures, request = _read_table(reading, statistics, TableKind.STATISTICS, request)
    else:
        if statistics is not None:
            request = request._replace(statistics=load_statistics(statistics, reading.log, reading.picks(last=False)))
        figures, request = _read_table(reading, rounds, table_kind(rounds, reading.asked), request)
    reading.check_outputs([output.path] if output else [], [GOLFER_CARDS.name], force=force)
    with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
        result = _built(figures, request)
    result = reading.noted(result, *_other_field(result, named, recorded))
    if output is None:
        return result
    return replace(result, files=save_table(output, "golfers", golfers_grid_to_save(result.cards)))


def _require_no_own_game(tables: CourseTables) -> None:
    if "shots" in tables.parts:
        cause = f"{tables.name} has a shot-by-shot game of its own, in which a layout for ours would play no part"
        raise InputError(cause, advice=Advice.FOLLOW_THE_GAME)


def _read_holes(
    reading: Reading, holes: CourseLike, conditions: Conditions
) -> tuple[Course, HoleScores | HoleAverages | None]:
    if isinstance(holes, Course):
        holes = holes.to_frames()
    tables = course_tables(holes)
    _require_no_own_game(tables)
    course, counts = read_course_to_build(tables, reading.log, reading.picks(last=not reading.has_scores))
    if conditions.off:
        return replace(course, conditions=ConditionsTable()), counts
    if not course.conditions.rows:
        return replace(course, conditions=default_conditions()), counts
    return course, counts


def _layout_grids(course: Course) -> dict[str, Grid | None]:
    return {name: grid for name, grid in course_grids(course).items() if name != "quickplay"}


def _cards_kept(path: Path, course: Course) -> list[Notice]:
    """Say that the hole cards at the path will stay, or refuse them if they are another course's."""
    try:
        tables = course_tables(path)
        there = read_course(tables, Log(), cards=False)
    except InputError:
        return []
    _require_no_own_game(tables)
    if not tables.cards:
        return []
    if [(hole.number, hole.par) for hole in there.holes] != [(hole.number, hole.par) for hole in course.holes]:
        raise InputError(Fault("holds the hole cards of a course with other pars: choose another name", str(path)))
    return [Notice(Code.HOLE_CARDS_KEPT, file=str(path))]


def build_course(
    holes: CourseLike,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    out: PathLike | None = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    scorecards: TableLike | None = None,
    force: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> courses.BuildCourseResult:
    """Make a course for our shot-by-shot game. `calibrate` then gives it hole cards.

    Parameters
    ----------
    holes : path or DataFrame, or a whole course
        ``hole, par, yards``. If it has ``eagles, birdies, pars, bogeys, doubles, worse`` too, or an ``average``, each
        hole is fitted to those.
    golfers
        The field, as `load_golfers` takes it.
    out : path, optional
        A folder or ``.xlsx`` workbook for the course. Without it nothing is written.
    conditions : Conditions
        What the counts were made under. With `NO_CONDITIONS`, the course gets no conditions table.
    field_strength : float
        How many strokes a round better the recorded field was than `golfers`.
    scorecards : path or DataFrame, optional
        The tournament's named scorecards, to estimate the field strength from.
    force : bool
        Replace files that are already there.
    workers : int, optional
        The cores to use. The layout is the same for any number.
    progress : callable, optional
        Called with the holes fitted and the holes in all.
    column, where : optional
        As for `load_course`. They apply to `scorecards` too, where those have the column.

    Returns
    -------
    BuildCourseResult
        With the ``course``, and the frame ``holes``.

    Examples
    --------
    >>> built = qp.build_course(pd.DataFrame({"hole": [1, 2], "par": [4, 3], "yards": [410, 165]}))
    >>> built.holes["mean"].round().tolist()
    [4.0, 3.0]
    """
    output = output_of("out", out, force)
    runner = Runner(workers, progress=progress)
    strength = courses.FieldStrength(field_strength_of(field_strength))
    reading = Reading(column, where, has_scores=scorecards is not None)
    course, counts = _read_holes(reading, holes, conditions_of(conditions))
    if scorecards is not None and strength.strokes:
        raise InputError("give a field strength or scorecards to estimate it from, not both")
    if counts is None and (scorecards is not None or strength.strokes):
        cause = f"{course.name} has no counts of scores or averages, so there is no recorded field to have a strength"
        raise InputError(cause)
    study = Study(course, reading.golfers(golfers), conditions)
    if study.golfers.has_club_cards:
        cause = f"a layout is for our shot-by-shot game, which does not take the club cards of {study.golfers.name}"
        raise InputError(Fault(cause, redesign=Redesign(course.name, study.golfers.sources)))
    rounds = None if scorecards is None else reading.scorecards(scorecards, ScoresFor(course, study.golfers))
    kept = _cards_kept(output.path, course) if output else []
    paths = table_paths(output.path, _layout_grids(course)) if output else []
    reading.check_outputs(paths, COURSE_KINDS, force=force)
    if counts and rounds:
        strength = courses.field_strength(study, shots_game(), counts, rounds, runner)
    result = courses.build_course(study, shots_game(), counts, strength, runner)
    result = reading.noted(result, *kept)
    if output is None:
        return result
    return replace(result, files=save_tables(output, _layout_grids(result.course)))
