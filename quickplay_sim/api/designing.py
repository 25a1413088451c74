"""Designing a course, mending its holes, and comparing two versions of it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from quickplay_sim.api.arguments import best_end_of, field_strength_of, output_of, rows_of, shots_game, titled
from quickplay_sim.api.reading import (
    CourseLike,
    GolfersLike,
    PicksLike,
    Reading,
    conditions_of,
    course_for,
    require_their_own_golfers,
)
from quickplay_sim.api.references import Against
from quickplay_sim.calibrating import design as designing
from quickplay_sim.calibrating import mend as mending
from quickplay_sim.calibrating.designer import Request
from quickplay_sim.calibrating.same_course import starting_point
from quickplay_sim.checking.check import check
from quickplay_sim.checking.proofreading import doubtful_readings
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import PaperSize, PrintedPart
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.results import Savable
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.reading.course import COURSE_KINDS, read_course, read_course_to_build
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, shipped
from quickplay_sim.files.sources import PathLike, TableLike
from quickplay_sim.files.writing.cards import course_grids
from quickplay_sim.files.writing.checksums import with_checksum
from quickplay_sim.files.writing.output import Output
from quickplay_sim.files.writing.tables import save_tables, table_paths
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring import diff as diffing
from quickplay_sim.scoring.study import Study

R = TypeVar("R", bound=Savable)
PDF_NAME = "cards.pdf"


def _check_output(reading: Reading, output: Output | None, course: Course) -> None:
    if output:
        reading.check_outputs(table_paths(output.path, course_grids(course)), COURSE_KINDS, force=output.force)


def _saved(result: R, course: Course, output: Output | None, beside: Mapping[str, bytes] | None = None) -> R:
    return replace(result, files=save_tables(output, course_grids(course), beside)) if output else result


def _conditions_table(reading: Reading, course: Course, like: Course | None, chosen: Conditions) -> ConditionsTable:
    own = course.conditions
    if like is None:
        return own if own.rows or chosen.off or course.has_cards or course.has_shots else default_conditions()
    if own.rows and own != like.conditions:
        reading.log.add_notice(Code.CONDITIONS_FROM_LIKE, like=like.name)
    return like.conditions


def _cards_pdf(result: designing.DesignResult, study: Study, paper: PaperSize, folder: Path) -> bytes:
    from quickplay_sim.views.pdf.cards import cards_pdf  # slow to import

    parts = {PrintedPart.HOLES, PrintedPart.CONDITIONS, PrintedPart.SCORESHEET}
    if result.course.has_shots or (study.golfers.marked and shots_game().can_play(result.course, study.golfers)):
        parts.add(PrintedPart.CHARTS)
    course = replace(result.course, name=str(folder.resolve()))
    return with_checksum(cards_pdf(course, study.golfers, shots_game().charts, parts, paper))


def design(
    scorecard: CourseLike,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    out: PathLike | None = None,
    like: CourseLike | None = None,
    rows: int | None = None,
    best: str | None = None,
    title: str | None = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    paper: str = PaperSize.LETTER,
    force: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> designing.DesignResult:
    """Make a checked, printed course from its scorecard, for golfers on any scale of readings.

    Parameters
    ----------
    scorecard : path or DataFrame, or a whole course
        ``hole, par, yards``, in any layout, and perhaps a stroke index, rating and slope. An ``average`` column, or
        counts of scores, say how each hole plays, and an average under Total how the round does. A course with hole
        cards stays the same course, for these golfers. One with a ``shots`` table gets cards that score like that game.
    golfers
        As `load_golfers` takes them.
    out : path, optional
        A folder for the course and ``cards.pdf``. Without it nothing is written.
    like : optional
        A course that these golfers already play, as `load_course` takes it. They keep the gaps, and letters the worth,
        that they have there, and its conditions table is taken.
    rows : int, optional
        The most rows that a hole's card may have.
    best : {"low", "high"}, optional
        The good end of the readings: by default as in the course's own game or on `like`, or else the end that better
        rated golfers lean to.
    title : str, optional
        The course's name in print: by default the one on its scorecard.
    conditions : Conditions
        What the averages or counts were made under. With `NO_CONDITIONS`, the course gets no table of ours.
    field_strength : float
        How many strokes a round better the recorded field was than `golfers`.
    paper : {"letter", "a4"}
    force : bool
        Replace files that are already there.
    workers : int, optional
        The cores to use. The cards are the same for any number.
    progress : callable, optional
        Called with the work done and the work in all.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    DesignResult
        With the ``course`` and its ``verdict``, and the frames ``holes``, ``golfers`` and ``letters``.

    Examples
    --------
    >>> card = pd.DataFrame({"hole": [1, 2], "par": [4, 3], "yards": [410, 165], "average": [4.2, 2.9]})
    >>> qp.design(card, "example", like="example", rows=12).holes["mean"].round(1).tolist()
    [4.2, 2.9]
    """
    output = output_of("out", out, force)
    runner = Runner(workers, progress=progress)
    size = given.choice("the paper", paper, PaperSize)
    chosen = conditions_of(conditions)
    reading = Reading(column, where)
    if output and output.path.suffix.lower() in (".xlsx", ".csv", ".pdf"):
        raise InputError(f"a design is a course and its {PDF_NAME}, so {out} must be a folder")
    tables = course_tables(scorecard.to_frames() if isinstance(scorecard, Course) else scorecard)
    course, figures = read_course_to_build(
        tables,
        reading.log,
        reading.picks(),
        to_design=True,
        needs_lengths=not (tables.cards or "shots" in tables.parts),
    )
    whole_set = reading.golfers(golfers)
    if not tables.cards:
        require_their_own_golfers(course, golfers, whole_set)
    request = Request(
        figures,
        like=None if like is None else course_for(reading.other_course(like), whole_set),
        rows=rows_of(rows),
        best=best_end_of(best),
        field_strength=field_strength_of(field_strength),
    )
    if request.field_strength and figures is None:
        raise InputError(f"{course.name} has no averages or counts, so there is no recorded field to have a strength")
    course = replace(course, sources=())
    if tables.cards:
        with_cards = scorecard if isinstance(scorecard, Course) else read_course(tables, Log())
        is_shipped = with_cards.name in shipped("courses")
        course, request = starting_point(Study(with_cards, whole_set, chosen), request, is_shipped=is_shipped)
    course = replace(course, conditions=_conditions_table(reading, course, request.like, chosen))
    study = titled(Study(course, whole_set, chosen), title)
    _check_output(reading, output, course)
    reading.check_outputs([output.path / PDF_NAME] if output else [], force=force)
    result = reading.noted(designing.design(study, request, shots_game(), runner), *doubtful_readings(whole_set))
    if output is None:
        return result
    return _saved(result, result.course, output, {PDF_NAME: _cards_pdf(result, study, size, output.path)})


def mend(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: TableLike | None = None,
    hole: Iterable[int] | int | None = None,
    out: PathLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    independent: bool = False,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> mending.MendResult:
    """Say why each flagged hole is off, and make the fewest edits that mend it, in the card's own style.

    Parameters
    ----------
    course, golfers, against, golfer, conditions, field_strength, independent, column, where
        As for `check`.
    hole : int or a collection of int, optional
        Mend these holes, whether or not they are flagged, and no others.
    out : path, optional
        A folder or ``.xlsx`` workbook for the mended course. Without it nothing is written.
    force : bool
        Replace files that are already there.

    Returns
    -------
    MendResult
        With the mended ``course``, its ``verdict`` and all the ``edits``, and the frame ``holes``.

    Examples
    --------
    >>> averages = qp.score("example", "example").holes.groupby("hole")["mean"].mean().rename("average")
    >>> averages[3] += 0.2
    >>> mended = qp.mend("example", "example", against=averages.to_frame())
    >>> mended.holes["hole"].tolist(), mended.verdict
    ([3], 'equivalent')
    >>> qp.load_course("example").with_cells(mended.edits).holes == mended.course.holes
    True
    """
    output = output_of("out", out, force)
    held_to = Against.of(against, field_strength, independent)
    reading = Reading(column, where, has_scores=held_to.has_scores)
    loaded = reading.load(course, golfers, golfer, conditions)
    study = loaded.study
    study.require_playable(QUICK_PLAY)
    asked = [study.course.hole(number).number for number in given.several(hole)]
    reference = held_to.reference(reading, loaded, needs_holes="a hole is mended to its own scores")
    _check_output(reading, output, study.course)
    result = reading.noted(mending.mend(study, reference, check(study, reference), asked))
    return _saved(result, result.course, output)


def diff(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    to: CourseLike | None = None,
    set: Iterable[str] | str = (),
    out: PathLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> diffing.DiffResult:
    """What edits, or another version of a course, do to each hole, the round, each golfer and each condition.

    Parameters
    ----------
    course, golfers, golfer, conditions, column, where
        As for `score`.
    to : optional
        The new version, as `load_course` takes it.
    set : str or a collection of str
        Or else edits, as `Course.with_cells` takes them.
    out : path, optional
        A folder or ``.xlsx`` workbook for the new version. Without it nothing is written.
    force : bool
        Replace files that are already there.

    Returns
    -------
    DiffResult
        With the ``difference`` in the field's round, and the frames ``holes``, ``golfers``, ``conditions`` and
        ``changes``.

    Examples
    --------
    >>> result = qp.diff("example", "example", set="1:W:9-25=5")
    >>> result.cells, round(result.difference, 2)
    (17, 0.16)
    """
    output = output_of("out", out, force)
    edits = given.names("an edit", set)
    if (to is None) == (not edits):
        cause = "a diff needs another version of the course or edits, and not both"
        raise InputError(cause, advice=Advice.SAY_WHAT_DIFFERS)
    reading = Reading(column, where)
    study = reading.load(course, golfers, golfer, conditions).study
    new = study.course.with_cells(edits) if to is None else reading.other_course(to)
    result = diffing.diff(study, new, " ".join(edits) or new.name)
    _check_output(reading, output, new)
    return _saved(reading.noted(result), new, output)
