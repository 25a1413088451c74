"""Fitting hole cards and QP ratings."""

from collections.abc import Iterable
from dataclasses import replace

from quickplay_sim.api.arguments import best_end_of, output_of, rows_of, shots_game
from quickplay_sim.api.course_sets import each_course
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
from quickplay_sim.calibrating import calibrate as calibrating
from quickplay_sim.checking import ratings as rating
from quickplay_sim.checking.proofreading import doubtful_readings
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.text import counted
from quickplay_sim.files.reading.course import COURSE_KINDS
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, TableLike
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.tables import save_table, save_tables, table_paths
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study


def _with_conditions_of(like: Course | None, course: Course) -> Course:
    if like is None or like.conditions == course.conditions:
        return course
    try:
        return replace(course, conditions=like.conditions)
    except InputError as error:
        cause = f"{course.name} would take the conditions table of {like.name}, and then {error.cause}"
        raise InputError(cause) from None


def _against_each(courses: int, against: TableLike | Iterable[TableLike] | None, independent: bool) -> list[Against]:
    """Return what each of so many courses is held to."""
    held_to = [Against.of(each, independent=independent) for each in given.several(against) or [None]]
    if len(held_to) == 1 and not held_to[0].has_scores:
        return held_to * courses
    if len(held_to) != courses:
        courses_text = counted(courses, "course")
        raise InputError(f"give one table of scorecards for each course, not {len(held_to)} for {courses_text}")
    if len({each.has_scores for each in held_to}) > 1:
        raise InputError("give scorecards for every course or for none: rounds and an exact reference cannot be pooled")
    return held_to


def calibrate(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: TableLike | None = None,
    out: PathLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    ratings: bool = False,
    lock: Iterable[str | int] | str | int = (),
    best: str | None = None,
    fresh: bool = False,
    like: CourseLike | None = None,
    rows: int | None = None,
    field_strength: float = 0.0,
    independent: bool = False,
    seed: int = 0,
    force: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> calibrating.CalibrateResult:
    """Make hole cards that score like recorded rounds, or like the shot-by-shot game.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them. The course needs no hole cards, so this turns one with a
        ``shots`` table into a Quick Play course.
    against : path or DataFrame, optional
        Scorecards, or each hole's counts or average. Without it, the reference is as for `check`.
    out : path, optional
        A folder or ``.xlsx`` workbook for the new course. Without it nothing is written.
    golfer : str or a collection of str, optional
        Fit to these golfers only. The cards still cover the whole set's readings.
    conditions : Conditions
        For recorded scores, what they were made under. Otherwise, the conditions that count most.
    ratings : bool
        Fit the golfers' QP ratings too.
    lock : str, int or a collection of them
        Holes and cells to keep or set: ``5``, ``"1-9"``, ``"5:W"``, ``"5:W:9-25"`` or ``"5:W:7=4A"``.
    best : {"low", "high"}, optional
        The good end of the readings: by default as in the course's own game, or else as on its cards, or else low.
    fresh : bool
        Start from nothing, and not from the course's cards.
    like : optional
        A course on which these golfers have the gaps, and letters the worth, to keep. Its conditions table is taken.
    rows : int, optional
        The most rows that a hole's card may have.
    field_strength, independent, column, where
        As for `check`.
    seed : int
        Splits the scores for cross-validation. The cards never depend on it.
    force : bool
        Replace files that are already there.
    workers : int, optional
        The cores to use. The cards are the same for any number.
    progress : callable, optional
        Called with the work done and the work in all.

    Returns
    -------
    CalibrateResult
        With the new ``course`` and ``golfers``, the checks ``before`` and ``after``, and the frames ``fit``,
        ``cross_validation``, ``changes`` and ``rating_changes``.

    Examples
    --------
    >>> layout = pd.DataFrame({"hole": [1, 2], "par": [4, 3], "yards": [410, 165]})
    >>> result = qp.calibrate(layout, "tour-2024")
    >>> result.course.has_cards, result.after.verdict
    (True, 'equivalent')
    """
    output = output_of("out", out, force)
    runner = Runner(workers, progress=progress)
    held_to = Against.of(against, field_strength, independent)
    reading = Reading(column, where, has_scores=held_to.has_scores)
    whole_set = reading.golfers(golfers)
    other = None if like is None else course_for(reading.other_course(like), whole_set)
    holes = _with_conditions_of(other, course_for(reading.course(course), whole_set))
    require_their_own_golfers(holes, golfers, whole_set)
    study = Study(holes, whole_set.select(golfer), conditions_of(conditions))
    request = calibrating.Request(
        whole_set,
        ratings=given.truth("ratings", ratings),
        locks=tuple(map(str, given.several(lock))),
        best=best_end_of(best),
        fresh=given.truth("fresh", fresh),
        rows=rows_of(rows),
        like=other,
        seed=settle_seed(seed),
    )
    why = "hole cards are fitted to the scores on each hole"
    # The cards will be played under every condition, whichever ones were chosen to count most.
    reference = held_to.reference(reading, Loaded(study, whole_set), needs_holes=why, ruled_out_too=True)
    if output:
        tables = list(course_grids(holes))
        kinds = list(COURSE_KINDS)
        if request.ratings:
            tables.append("golfers")
            kinds.append(GOLFER_CARDS.name)
        reading.check_outputs(table_paths(output.path, tables), kinds, force=force)
    result = reading.noted(
        calibrating.calibrate(study, reference, request, shots_game(), runner), *doubtful_readings(whole_set)
    )
    if output is None:
        return result
    grids = course_grids(result.course)
    if request.ratings:
        grids["golfers"] = golfers_grid_to_save(result.golfers)
    return replace(result, files=save_tables(output, grids))


def rate(
    course: CourseLike | Iterable[CourseLike] = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: TableLike | Iterable[TableLike] | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    independent: bool = False,
    out: PathLike | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> rating.RateResult:
    """Each golfer's best QP rating over one or more courses, with every card held fixed.

    Parameters
    ----------
    course : a course, or a collection of them
        As `check` takes them.
    golfers
        As `load_golfers` takes them.
    against : path or DataFrame, or a collection of them, optional
        Scorecards, one table for each course in order. Without them, the shot-by-shot game is matched, as for
        `check`.
    golfer : str or a collection of str, optional
        Rate only these golfers. The others keep their ratings.
    conditions : Conditions
        For scorecards, what they were made under wherever they do not say.
    independent, column, where
        As for `check`.
    out : path, optional
        A ``.csv`` or ``.xlsx`` file for the cards with their best ratings.
    force : bool
        Replace a file that is already there.

    Returns
    -------
    RateResult
        With the frame ``golfers``, and the re-rated set in ``cards``.

    Examples
    --------
    >>> unrated = qp.load_golfers("tour-2024").rated({"Tom Kim": 1})
    >>> result = qp.rate("pinehurst", unrated, golfer="Tom Kim")
    >>> result.golfers["misrated"].tolist(), result.cards["Tom Kim"].qp > 1
    ([True], True)
    """
    reading = Reading(column, where)
    courses = each_course(course, reading.log)
    held_to = _against_each(len(courses), against, independent)
    reading.has_scores = held_to[0].has_scores
    output = output_of("out", out, force)
    whole_set = reading.golfers(golfers)
    chosen = whole_set.select(golfer)
    pairings = []
    for place, each in enumerate(courses):
        last = place == len(courses) - 1
        study = Study(course_for(reading.course(each, last=last), whole_set), chosen, conditions_of(conditions))
        require_their_own_golfers(study.course, golfers, whole_set)
        study.require_playable(QUICK_PLAY)
        pairings.append((study, held_to[place].reference(reading, Loaded(study, whole_set), last=last)))
    reading.check_outputs([output.path] if output else [], [GOLFER_CARDS.name], force=force)
    result = reading.noted(rating.rate(pairings, whole_set))
    if output is None:
        return result
    return replace(result, files=save_table(output, "golfers", golfers_grid_to_save(result.cards)))
