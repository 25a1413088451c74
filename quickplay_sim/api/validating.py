"""Finding every fault in cards, and showing how one file is read."""

from collections.abc import Iterator
from dataclasses import replace

from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, course_for, sets_in
from quickplay_sim.checking.proofreading import cells_out_of_order, doubtful_readings, with_likely_par
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import gaps
from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.mixing import mixed, mixed_name
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs
from quickplay_sim.files.reading.any_file import ValidateResult, read_any
from quickplay_sim.files.reading.course import CourseDraft, draft_course
from quickplay_sim.files.reading.course_tables import FROM_FRAMES, course_tables
from quickplay_sim.files.reading.golfers import FROM_FRAME, GOLFER_CARDS, golfers_source, sound_golfers
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS, read_hole_cards
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.forms import RECORDED
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, shipped
from quickplay_sim.files.sources import TableLike, is_path, source_of


def _sound_set(reading: Reading, golfers: GolfersLike) -> Golfers | None:
    if isinstance(golfers, Golfers):
        return reading.golfers(golfers)
    return sound_golfers(*golfers_source(golfers), reading.log)


def _sound_sets(reading: Reading, golfers: GolfersLike) -> list[Golfers]:
    return [found for each in sets_in(golfers) if (found := reading.log.faults.gather(_sound_set, reading, each))]


def _gaps(course: Course | CourseDraft, golfers: Golfers) -> tuple[Fault, ...]:
    if course.name in shipped("courses"):
        course = course_for(course if isinstance(course, Course) else course.course(), golfers)
    return tuple(gaps(course.name, course.holes, golfers, course.cards_file))


def _sound_holes(reading: Reading, course: CourseLike) -> Course | CourseDraft:
    if isinstance(course, Course):
        return reading.course(course)
    tables = course_tables(course)
    draft = draft_course(tables, reading.log, reading.picks_for_holes(tables))
    if not reading.log.faults:
        reading.require_picks_used()
    return draft


def _as_given(cards: object, from_frames: str) -> str | None:
    if isinstance(cards, Course | Golfers):
        return cards.name
    if cards is None:
        return None
    if isinstance(cards, list | tuple):
        return mixed_name([str(_as_given(each, from_frames)) for each in cards])
    return str(cards) if is_path(cards) else from_frames


def _cards(reading: Reading, course: CourseLike, golfers: GolfersLike) -> ValidateResult:
    """Read all that is sound of the cards. The result's faults are only those that the log does not have."""
    sets = reading.log.faults.gather(_sound_sets, reading, golfers) or []
    cards = reading.log.faults.gather(mixed, sets) if sets else None
    golfers_faults = len(reading.log.faults)
    read = reading.log.faults.gather(_sound_holes, reading, course)
    holes = read.holes if read else ()
    faults = _gaps(read, cards) if cards and read else ()
    no_cards = not (faults or reading.log.faults or all(hole.card for hole in holes))
    notices = [Notice(Code.NO_HOLE_CARDS)] if no_cards else []
    if len(reading.log.faults) == golfers_faults:  # a faulty course has stand-ins for some cells and pars
        notices += cells_out_of_order(holes)
    notices += (notice for each in sets for notice in doubtful_readings(each))
    return ValidateResult(notices=tuple(notices), golfer_count=len(cards or ()), hole_count=len(holes), faults=faults)


def _proofread(reading: Reading, file: TableLike, kind: str | None, course: Course | None) -> Iterator[Notice]:
    """Read a sound file again, if it holds cards, and yield their slips."""
    again = Reading()
    again.asked = reading.asked
    if kind == GOLFER_CARDS.name:
        yield from doubtful_readings(again.golfers(file))
    elif kind == "course":
        yield from cells_out_of_order(_sound_holes(again, file).holes)
    elif kind == HOLE_CARDS.name:
        cards = read_hole_cards([read_table(source_of("file", file), HOLE_CARDS, again.log)], {}, None)
        holes = [
            Hole(number, course.hole(number).par, card=card) if course else with_likely_par(number, card)
            for number, card in cards.items()
        ]
        yield from cells_out_of_order(holes)


def _one_file(
    reading: Reading, file: TableLike, course: CourseLike | None, golfers: GolfersLike | None
) -> ValidateResult:
    source = source_of("file", file)
    others = Reading()
    use = ScoresFor(
        None if course is None else others.course(course), None if golfers is None else others.golfers(golfers)
    )
    result = read_any(source, reading.log, reading.picks(), use)
    if not reading.log.faults:
        result = replace(result, notices=(*result.notices, *_proofread(reading, file, result.kind, use.course)))
    if result.faults and use.course and result.kind == GOLFER_CARDS.name:  # the two are judged as a pair, as for play
        result = replace(result, faults=_cards(Reading(), use.course, file).faults)
    elif result.faults and use.golfers:
        again = Reading()
        again.asked = reading.asked
        result = replace(result, faults=_cards(again, file, use.golfers).faults)
    elif use.golfers and result.kind in [form.name for form in RECORDED]:
        doubts = filter(None, map(use.golfers.namesakes.doubt, result.names))
        result = replace(result, faults=tuple(Fault(doubt, result.file) for doubt in doubts))
    return others.noted(result)


def validate(
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    file: TableLike | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> ValidateResult:
    """Find everything that is wrong with a course and its golfers' cards, or show how one file is read.

    Parameters
    ----------
    course, golfers : optional
        As `load_course` and `load_golfers` take them, with the same defaults. With `file` they have no defaults, and
        are what the file is checked against.
    file : path or DataFrame, optional
        Any table that we read: cards, holes, scores, statistics, a schedule, entrants or prizes.
    column, where : optional
        As for `load_course`, but for `file` if there is one.

    Returns
    -------
    ValidateResult
        With ``valid`` and ``faults``. For a file, also ``kind``, ``rows``, ``used``, ``ignored`` and ``left_out``.
        Its ``notices`` name cells and readings that may be slips of typing.

    Examples
    --------
    >>> frames = qp.load_course("example").to_frames()
    >>> frames["quickplay"].loc[3, "I"] = "3z"
    >>> (fault,) = qp.validate(frames, "example").faults
    >>> fault.row, fault.column, fault.cause
    (5, 'I', '"3z" has the unknown letter z: the conditions table has A, b, c, d')
    >>> read = qp.validate(file=pd.DataFrame({"Player": ["Ann"], "Club": ["Dunes"], "R1": [71], "R2": [68]}))
    >>> read.kind, read.used, read.ignored
    ('round totals', {'Player': 'golfer', 'R1': 'r1', 'R2': 'r2'}, ['Club'])
    """
    reading = Reading(column, where)
    if file is None:
        course = DEFAULT_COURSE if course is None else course
        golfers = DEFAULT_GOLFERS if golfers is None else golfers
        result = _cards(reading, course, golfers)
    else:
        result = _one_file(reading, file, course, golfers)
    faults = [*reading.log.faults.merged(), *result.faults]
    faults.sort(key=lambda fault: (fault.file or "", fault.row is None, fault.row or 0))
    inputs = Inputs(_as_given(course, FROM_FRAMES), _as_given(golfers, FROM_FRAME))
    return reading.noted(replace(result, inputs=inputs, faults=tuple(faults)))
