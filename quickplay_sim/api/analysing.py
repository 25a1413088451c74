"""Sweeps, raw rounds, and what the modifiers are worth."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import IO, Any, overload

from quickplay_sim.api.arguments import Running, game_of
from quickplay_sim.api.course_sets import each_course
from quickplay_sim.api.reading import (
    CourseLike,
    GolfersLike,
    PicksLike,
    Reading,
    conditions_of,
    course_for,
    require_their_own_golfers,
)
from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Written
from quickplay_sim.domain.text import counted
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, path_of
from quickplay_sim.files.writing.files import save_stream
from quickplay_sim.files.writing.output import Output
from quickplay_sim.sampling.memory import room_for
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.scoring import sweep as sweeping
from quickplay_sim.scoring import worth as valuing
from quickplay_sim.scoring.sample import SampleResult, gather, start_sample
from quickplay_sim.scoring.study import Study
from quickplay_sim.views.sample import csv_chunks, least_csv_bytes

CSV_SUFFIXES = (".csv", ".txt", "")
ROW_BYTES = 220  # the memory that a sweep takes for each row, at its peak


def _ratings_in(text: str) -> Iterator[int]:
    for part in re.split("[,;]", text):
        try:
            first, last = typed.plain_span(part.strip(), 0, limits.RATING)
        except InputError as error:
            raise InputError(f"the ratings: {error.cause}") from None
        yield from range(first, last + 1)


def _ratings_of(ratings: object) -> list[int] | None:
    if ratings is None:
        return None
    if isinstance(ratings, str):
        ratings = _ratings_in(ratings)
    each: Any = ratings if given.is_many(ratings) else [ratings]
    found = dict.fromkeys(given.whole("each rating", rating, 0, limits.RATING) for rating in each)
    if not found:
        raise InputError(f"there are no ratings in {ratings!r}: give some, lowest first, as in range(1, 21)")
    return list(found)


def _studies(courses: Iterable[Course], golfers: Golfers, conditions: Conditions) -> dict[str, Study]:
    """Return a study of each course, by name. An edited copy has its original's name, so repeats are numbered."""
    studies: dict[str, Study] = {}
    for course in courses:
        name = course.name
        number = 1
        while name in studies:
            number += 1
            name = f"{course.name} ({number})"
        try:
            studies[name] = Study(course, golfers, conditions)
        except InputError as error:  # it lacks a condition that was chosen
            raise InputError(Fault(error.cause, name)) from None
    return studies


def sweep(
    course: CourseLike | Iterable[CourseLike] = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    ratings: str | int | Iterable[int] | None = None,
    conditions: Conditions = AS_ROLLED,
    by_conditions: bool = False,
    game: str = GameName.QUICK_PLAY,
    column: PicksLike = None,
    where: PicksLike = None,
) -> sweeping.SweepResult:
    """The exact mean and spread of a round, for every course, golfer, rating and combination of conditions.

    Parameters
    ----------
    course : a course, or a list of them
        As `check` takes them. A name that repeats is numbered, as in ``"pinehurst (2)"``.
    golfers, golfer, conditions, game
        As for `score`.
    ratings : str or a collection of int, optional
        Give every golfer each of these QP ratings in turn: ``"1-20"``, ``"2,5,8"`` or ``range(1, 21)``. By default
        each keeps their own.
    by_conditions : bool
        A row for every combination of the conditions that are not chosen. Otherwise one row mixes them as rolled.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    SweepResult
        With the frame ``rows``.

    Examples
    --------
    >>> rows = qp.sweep("example", "example", golfer="Tiger Woods", ratings="9-10").rows
    >>> rows[["qp", "mean", "sd"]].round(2).iloc[-1].tolist()
    [10.0, 68.68, 2.69]
    """
    played = game_of(game)
    swept = _ratings_of(ratings)
    by_conditions = given.truth("by_conditions", by_conditions)
    reading = Reading(column, where)
    sources = each_course(course, reading.log)
    courses = [reading.course(each, cards=played.uses_hole_cards, last=False) for each in sources]
    reading.require_picks_used()
    whole_set = reading.golfers(golfers)
    for each in courses:
        require_their_own_golfers(each, golfers, whole_set)
    courses = [course_for(each, whole_set) for each in courses]
    studies = _studies(courses, whole_set.select(golfer), conditions_of(conditions))
    rows = sweeping.row_count(studies, swept, by_conditions=by_conditions)
    with room_for(f"a sweep of {counted(rows, 'row')}", rows * ROW_BYTES, Advice.SWEEP_LESS):
        result = reading.noted(sweeping.sweep(studies, played, swept, by_conditions=by_conditions))
    if by_conditions and conditions.off:
        unused = Notice(Code.ARGUMENT_NOT_USED, name="by_conditions", why="no conditions are in effect")
        return replace(result, notices=(*result.notices, unused))
    return result


def worth(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    by_golfer: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> valuing.WorthResult:
    """What each letter, re-roll mark and rating test on the hole cards adds to the mean round, exactly.

    A letter in effect is set against no letter, a mark against the same cells without it, and a rating test as rated
    against always failing.

    Parameters
    ----------
    course, golfers, golfer
        As for `score`.
    conditions : Conditions
        They decide only how often each letter is in effect: the columns ``in_effect`` and ``as_played``.
    by_golfer : bool
        Show each golfer when the result is printed, and make the golfers its ``to_frame()``.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    WorthResult
        With the frames ``modifiers`` and ``golfers``.

    Examples
    --------
    >>> strokes = qp.worth("example", "example").modifiers.set_index("modifier")["strokes"]
    >>> bool(strokes["X"] < strokes["!"] < 0 < strokes["+"])
    True
    """
    by_golfer = given.truth("by_golfer", by_golfer)
    reading = Reading(column, where)
    result = valuing.worth(reading.load(course, golfers, golfer, conditions).study)
    return reading.noted(replace(result, show_golfers=by_golfer))


def _write_to(stream: Any, chunks: Iterable[bytes]) -> None:
    if getattr(stream, "closed", False) or (hasattr(stream, "writable") and not stream.writable()):
        raise InputError("out is a file that is not open for writing")
    for chunk in chunks:
        stream.write(chunk.decode() if hasattr(stream, "encoding") else chunk)


@overload
def sample(
    course: CourseLike = ..., golfers: GolfersLike = ..., *, rounds: int, out: None = None, **others: Any
) -> SampleResult: ...


@overload
def sample(
    course: CourseLike = ..., golfers: GolfersLike = ..., *, rounds: int, out: PathLike | IO[Any], **others: Any
) -> Written: ...


def sample(  # type: ignore[misc]
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    rounds: int,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    game: str = GameName.QUICK_PLAY,
    out: PathLike | IO[Any] | None = None,
    force: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> SampleResult | Written:
    """Simulate rounds, and keep every hole. The golfers share each round's conditions.

    Parameters
    ----------
    course, golfers, golfer, conditions, game
        As for `score`.
    rounds : int
        For each golfer.
    out : path or open file, optional
        Stream the rounds there as CSV scorecards, which `check` reads, and keep none in memory.
    force : bool
        Let `out` replace a file.
    seed, workers, executor, progress
        As for `score`. A seed gives the same rounds with `out` as without.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    SampleResult
        With the array ``strokes``, by golfer, round and hole, and the frame ``conditions``. ``to_frame()`` gives
        scorecards. With `out`, the result has only ``files`` and ``about``.

    Examples
    --------
    >>> qp.sample("example", "example", rounds=1000, seed=1).strokes.shape
    (10, 1000, 18)
    >>> qp.sample("example", "example", rounds=1000, out="rounds.csv").files[0].name
    'rounds.csv'
    """
    simulation = Running.of(seed, workers, executor, progress).simulation("rounds", rounds)
    played = game_of(game)
    force = given.truth("force", force)
    output = None
    if out is not None and not hasattr(out, "write"):
        output = Output.at(path_of("out", out, "a path or an open file"), force=force)
        if output.path.suffix.lower() not in CSV_SUFFIXES:
            raise InputError(Fault("a sample is written as CSV: choose a name that ends in .csv", str(output.path)))
    reading = Reading(column, where)
    asked, blocks = start_sample(reading.load(course, golfers, golfer, conditions, played).study, played, simulation)
    with contextlib.closing(blocks):  # so that a failure to write stops the workers
        if out is None:
            return reading.noted(gather(asked, blocks))
        if output is None:
            _write_to(out, csv_chunks(asked, blocks))
        else:
            reading.check_outputs([output.path], force=force)
            save_stream(output, csv_chunks(asked, blocks), least_csv_bytes(asked))
    details = {"rounds": asked.rounds, "seed": asked.seed}
    files = [output.path] if output else []
    return reading.noted(Written(notices=asked.notices, inputs=asked.inputs, details=details, files=files))
