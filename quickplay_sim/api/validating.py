"""Finding every fault in cards, and showing how one file is read."""

from collections.abc import Iterable

from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import uncovered
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.validation import ValidateResult
from quickplay_sim.files.reading.any_file import how_read, read_any
from quickplay_sim.files.reading.course import CourseDraft, draft_course
from quickplay_sim.files.reading.course_tables import FROM_FRAMES, course_tables
from quickplay_sim.files.reading.golfers import FROM_FRAME, golfers_source, sound_golfers
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import TableLike, is_path, source_of


def _sound_golfers(reading: Reading, golfers: GolfersLike) -> Golfers | None:
    if isinstance(golfers, Golfers):
        return reading.golfers(golfers)
    return sound_golfers(*golfers_source(golfers), reading.log)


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
    return str(cards) if is_path(cards) else from_frames


def _in_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(faults, key=lambda fault: (fault.file or "", fault.row is None, fault.row or 0)))


def _cards(reading: Reading, course: CourseLike, golfers: GolfersLike) -> ValidateResult:
    cards = reading.log.faults.gather(_sound_golfers, reading, golfers)
    read = reading.log.faults.gather(_sound_holes, reading, course)
    holes = read.holes if read else ()
    faults = reading.log.faults.merged()
    if cards and read:
        faults += uncovered(holes, cards, read.cards_file or read.name)
    no_cards = not faults and not all(hole.card for hole in holes)
    return ValidateResult(
        notices=(Notice(Code.NO_HOLE_CARDS),) if no_cards else (),
        inputs=Inputs(_as_given(course, FROM_FRAMES), _as_given(golfers, FROM_FRAME)),
        golfer_count=len(cards or ()),
        hole_count=len(holes),
        faults=_in_order(faults),
    )


def _one_file(
    reading: Reading, file: TableLike, course: CourseLike | None, golfers: GolfersLike | None
) -> ValidateResult:
    source = source_of("file", file)
    others = Reading()
    use = ScoresFor(
        None if course is None else others.course(course), None if golfers is None else others.golfers(golfers)
    )
    read = read_any(source, reading.log, reading.picks(), use)
    faults = reading.log.faults.merged()
    notices = list(others.notices)
    if isinstance(read.value, Golfers) and use.course:
        faults += use.course.uncovered(read.value)
    elif isinstance(read.value, CourseDraft) and use.golfers:
        faults += uncovered(read.value.holes, use.golfers, read.value.cards_file or read.value.name)
    elif isinstance(read.value, Scorecards) and use.golfers:
        notices += read.value.without_cards(use.golfers)
    account = how_read(source, read, reading.log)
    return ValidateResult(
        notices=tuple(notices),
        inputs=Inputs(_as_given(course, FROM_FRAMES), _as_given(golfers, FROM_FRAME)),
        golfer_count=len(account.names),
        hole_count=read.holes,
        faults=_in_order(faults),
        read=account,
    )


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
    if file is not None:
        return reading.noted(_one_file(reading, file, course, golfers))
    course = DEFAULT_COURSE if course is None else course
    golfers = DEFAULT_GOLFERS if golfers is None else golfers
    return reading.noted(_cards(reading, course, golfers))
