"""Golfer cards and layouts from real figures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from quickplay_sim.api.arguments import field_strength_of, output_of, shots_game
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, conditions_of
from quickplay_sim.building import course as courses
from quickplay_sim.building import golfers as sets
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages, HoleScores
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.reading.course import COURSE_KINDS, read_course, read_course_to_build
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.results import holds_results, load_results
from quickplay_sim.files.reading.statistics import load_statistics
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, TOUR_COURSES
from quickplay_sim.files.sources import PathLike, TableLike
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.tables import save_table, save_tables, table_paths
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study

LEAST_ROUNDS = 8
LAYOUT_TABLES = ("holes", "conditions", "fitted-to")


def build_golfers(
    rounds: TableLike | None = None,
    *,
    statistics: TableLike | None = None,
    forecast: bool = False,
    least_rounds: int | None = None,
    holes: int | None = None,
    out: PathLike | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> sets.BuildGolfersResult | sets.ResultsGolfersResult:
    """Make golfer cards from round scores or from strokes gained, with QP ratings fitted on the shipped courses.

    Parameters
    ----------
    rounds : path or DataFrame
        ``event, golfer, round, strokes``, and perhaps ``course`` or ``layout``; or any other table of rounds that
        `check` reads. Statistics may stand here too, if there are no rounds.
    statistics : path or DataFrame
        ``golfer, sg_tee, sg_approach, sg_around, sg_putting``, in strokes a round. ``drive_yards`` and
        ``fairways_pct`` are optional. Beside `rounds`, they say only how a strength divides among W, I and P.
    forecast : bool
        Shrink the strengths, for a season that is not yet played.
    least_rounds : int, optional
        The rounds that a golfer needs for a card: 8 by default.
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
    >>> gains = {"sg_tee": 0.5, "sg_approach": 0.0, "sg_around": 0.0, "sg_putting": 0.5}
    >>> built = qp.build_golfers(statistics=pd.DataFrame([{"golfer": "Long Putter", **gains}]))
    >>> built.cards.names, built.golfers["gained"].round(1).tolist()
    (['Long Putter'], [1.0])
    """
    output = output_of("out", out, force)
    forecast = given.truth("forecast", forecast)
    least = LEAST_ROUNDS if least_rounds is None else given.whole("the least rounds", least_rounds, 1)
    holes = None if holes is None else given.whole("the holes in a round", holes, 1, limits.HOLES)
    reading = Reading(column, where)
    if rounds is not None and statistics is None and not holds_results(rounds, reading.asked):
        statistics = rounds
        rounds = None
    build: Callable[..., sets.BuildGolfersResult]
    if rounds is not None:
        scorecards, name = load_results(rounds, reading.log, reading.picks(last=statistics is None))
        figures = None if statistics is None else load_statistics(statistics, reading.log, reading.picks())
        source = scorecards.origin.file if given.is_frame(rounds) else str(rounds)
        request = sets.Request(source, name, figures, forecast, least, holes)
        build = partial(sets.golfers_from_results, scorecards, request)
    elif statistics is not None:
        figures = load_statistics(statistics, reading.log, reading.picks())
        if forecast or least_rounds or holes:
            cause = "a forecast, a least number of rounds and their holes need round scores, not statistics"
            raise InputError(figures.origin.fault(cause))
        build = partial(sets.golfers_from_statistics, figures)
    else:
        raise InputError("golfers are built from a table of rounds or of statistics: give one")
    reading.check_outputs([output.path] if output else [], [GOLFER_CARDS.name], force=force)
    result = reading.noted(build(list(map(Reading().course, TOUR_COURSES)), shots_game()))
    if output is None:
        return result
    return replace(result, files=save_table(output, "golfers", golfers_grid_to_save(result.cards)))


def _read_holes(
    reading: Reading, holes: CourseLike, conditions: Conditions
) -> tuple[Course, HoleScores | HoleAverages | None]:
    if isinstance(holes, Course):
        holes = holes.to_frames()
    course, counts = read_course_to_build(course_tables(holes), reading.log, reading.picks(last=not reading.has_scores))
    if conditions.off:
        return replace(course, conditions=ConditionsTable()), counts
    if not course.conditions.rows:
        return replace(course, conditions=default_conditions()), counts
    return course, counts


def _cards_kept(path: Path, course: Course) -> list[Notice]:
    """Say that the hole cards at the path will stay, or refuse them if they are another course's."""
    try:
        tables = course_tables(path)
        there = read_course(tables, Log(), cards=False)
    except InputError:
        return []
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
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> courses.BuildCourseResult:
    """Make a course for the shot-by-shot game. `calibrate` then gives it hole cards.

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
    runner = Runner(progress=progress)
    strength = courses.FieldStrength(field_strength_of(field_strength))
    reading = Reading(column, where, has_scores=scorecards is not None)
    course, counts = _read_holes(reading, holes, conditions_of(conditions))
    if scorecards is not None and strength.strokes:
        raise InputError("give a field strength or scorecards to estimate it from, not both")
    if counts is None and (scorecards is not None or strength.strokes):
        cause = f"{course.name} has no counts of scores or averages, so there is no recorded field to have a strength"
        raise InputError(cause)
    study = Study(course, reading.golfers(golfers), conditions)
    rounds = None if scorecards is None else reading.scorecards(scorecards, ScoresFor(course, study.golfers))
    kept = _cards_kept(output.path, course) if output else []
    reading.check_outputs(table_paths(output.path, LAYOUT_TABLES) if output else [], COURSE_KINDS, force=force)
    if counts and rounds:
        strength = courses.field_strength(study, shots_game(), counts, rounds, runner)
    result = reading.noted(courses.build_course(study, shots_game(), counts, strength, runner), *kept)
    if output is None:
        return result
    grids = course_grids(result.course)
    return replace(result, files=save_tables(output, {name: grids[name] for name in LAYOUT_TABLES}))
