"""Golfer cards and layouts from real figures."""

from dataclasses import replace

from quickplay_sim.api.arguments import (
    CourseLike,
    GolfersLike,
    conditions_of,
    course_of,
    field_strength_of,
    golfers_of,
    long_game,
    output_of,
)
from quickplay_sim.building import course as courses
from quickplay_sim.building import golfers as golfer_cards
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study
from quickplay_sim.tables.conditions import default_conditions
from quickplay_sim.tables.course import course_grids, course_tables, read_course_to_build
from quickplay_sim.tables.golfers import golfers_grid
from quickplay_sim.tables.records import load_scorecards, load_statistics
from quickplay_sim.tables.saving import check_writable, save_table, save_tables, table_paths
from quickplay_sim.tables.shipped import DEFAULT_GOLFERS, TOUR_COURSES
from quickplay_sim.tables.sources import PathLike, TableLike

LAYOUT_TABLES = ("holes", "conditions", "fitted-to")


def build_golfers(
    statistics: TableLike, *, out: PathLike | None = None, force: bool = False
) -> golfer_cards.BuildGolfersResult:
    """Make golfer cards from strokes gained, with QP ratings fitted on the shipped courses.

    Parameters
    ----------
    statistics : path or DataFrame
        ``golfer, sg_tee, sg_approach, sg_around, sg_putting``, in strokes a round. ``drive_yards`` and
        ``fairways_pct`` are optional.
    out : path, optional
        A ``.csv`` or ``.xlsx`` file for the cards. Without it nothing is written.
    force : bool
        Replace a file that is already there.

    Returns
    -------
    BuildGolfersResult
        With the new set in ``cards``, and the frame ``golfers``.

    Examples
    --------
    >>> gains = {"sg_tee": 0.5, "sg_approach": 0.0, "sg_around": 0.0, "sg_putting": 0.5}
    >>> built = qp.build_golfers(pd.DataFrame([{"golfer": "Long Putter", **gains}]))
    >>> built.cards.names, built.golfers["gained"].round(1).tolist()
    (['Long Putter'], [1.0])
    """
    path, force = output_of("out", out), given.truth("force", force)
    check_writable([path] if path else [], force=force)
    result = golfer_cards.build_golfers(load_statistics(statistics), list(map(course_of, TOUR_COURSES)), long_game())
    if path is None:
        return result
    return replace(result, files=save_table(path, "golfers", golfers_grid(result.cards), force=force))


def _to_build(holes: CourseLike, conditions: Conditions) -> tuple[Course, HoleScores | None]:
    if isinstance(holes, Course):
        holes = holes.to_frames()
    course, counts = read_course_to_build(course_tables(holes))
    if conditions.off:
        return replace(course, conditions=ConditionsTable()), counts
    if not course.conditions.rows:
        return replace(course, conditions=default_conditions()), counts
    return course, counts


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
) -> courses.BuildCourseResult:
    """Make a course for the shot-by-shot game. `calibrate` then gives it hole cards.

    Parameters
    ----------
    holes : path or DataFrame, or a whole course
        ``hole, par, yards``. If it has ``eagles, birdies, pars, bogeys, doubles, worse`` too, each hole is fitted to
        those counts.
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
    path, force, runner = output_of("out", out), given.truth("force", force), Runner(progress=progress)
    strength = courses.FieldStrength(field_strength_of(field_strength))
    course, counts = _to_build(holes, conditions_of(conditions))
    check_writable(table_paths(path, LAYOUT_TABLES) if path else [], force=force)
    if scorecards is not None and strength.strokes:
        raise InputError("give a field strength or scorecards to estimate it from, not both")
    if counts is None and (scorecards is not None or strength.strokes):
        raise InputError(f"{course.name} has no counts of scores, so there is no recorded field to have a strength")
    study = Study(course, golfers_of(golfers), conditions)
    if counts and scorecards is not None:
        strength = courses.field_strength(study, long_game(), counts, load_scorecards(scorecards), runner)
    result = courses.build_course(study, long_game(), counts, strength, runner)
    if path is None:
        return result
    grids = course_grids(result.course)
    return replace(result, files=save_tables(path, {name: grids[name] for name in LAYOUT_TABLES}, force=force))
