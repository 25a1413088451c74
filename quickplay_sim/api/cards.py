"""Loading, validating and writing out cards."""

from quickplay_sim.api.arguments import CourseLike, GolfersLike, course_of, golfers_of
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import TemplateKind
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import uncovered
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, ValidateResult, Written
from quickplay_sim.tables.course import FROM_FRAMES, CourseDraft, course_grids, course_tables, draft_course
from quickplay_sim.tables.golfers import FROM_FRAME, golfers_grid, golfers_source, sound_golfers
from quickplay_sim.tables.reader import gathered
from quickplay_sim.tables.saving import save_table, save_tables
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.tables.sources import PathLike, is_path, path_of
from quickplay_sim.tables.templates import template_grids


def load_course(course: CourseLike = DEFAULT_COURSE, *, cards: bool = True) -> Course:
    """Read a course. Every call that takes a course takes these same things.

    Parameters
    ----------
    course : str, path, dict, DataFrame or Course
        A shipped name, a folder or a workbook. Or a dict of frames (or paths) under ``"holes"``, ``"quickplay"`` and
        ``"conditions"``, of which only the first is needed. One table alone is taken as the holes.
    cards : bool
        False leaves the hole cards unread.

    Returns
    -------
    Course

    Raises
    ------
    InputError
        With every fault in its tables.

    Examples
    --------
    >>> qp.load_course("augusta").par
    72
    >>> holes = pd.DataFrame({"hole": [1], "par": [4]})
    >>> cards = pd.DataFrame({"hole": 1, "reading": ["1-9", "10-36"], "W": [3, 4], "I": [3, 4], "P": ["X5", 4]})
    >>> qp.load_course({"holes": holes, "quickplay": cards}).par
    4
    """
    return course_of(course, cards=given.truth("cards", cards))


def load_golfers(golfers: GolfersLike = DEFAULT_GOLFERS) -> Golfers:
    """Read a set of golfer cards. Every call that takes golfers takes these same things.

    Parameters
    ----------
    golfers : str, path, DataFrame, dict or Golfers
        A shipped name, or a file, folder or frame with the columns ``golfer, qp, roll, W, I, P``. A dict of frames is
        read as a workbook's sheets.

    Returns
    -------
    Golfers

    Raises
    ------
    InputError
        With every fault in its tables.

    Examples
    --------
    >>> qp.load_golfers("example").names[:2]
    ['Tiger Woods', 'Scottie Scheffler']
    """
    return golfers_of(golfers)


def _sound_golfers(golfers: GolfersLike, faults: list[Fault]) -> Golfers | None:
    if isinstance(golfers, Golfers):
        return golfers
    return gathered(faults, lambda: sound_golfers(*golfers_source(golfers), faults))


def _sound_holes(course: CourseLike, faults: list[Fault]) -> Course | CourseDraft | None:
    if isinstance(course, Course):
        return course
    return gathered(faults, lambda: draft_course(course_tables(course), faults))


def _as_given(cards: object, from_frames: str) -> str:
    if isinstance(cards, Course | Golfers):
        return cards.name
    return str(cards) if is_path(cards) else from_frames


def validate(course: CourseLike = DEFAULT_COURSE, golfers: GolfersLike = DEFAULT_GOLFERS) -> ValidateResult:
    """Find everything that is wrong with a course and its golfers' cards, without raising.

    Parameters
    ----------
    course, golfers
        As `load_course` and `load_golfers` take them.

    Returns
    -------
    ValidateResult
        With ``valid`` and ``faults``.

    Examples
    --------
    >>> frames = qp.load_course("example").to_frames()
    >>> frames["quickplay"].loc[3, "I"] = "3z"
    >>> (fault,) = qp.validate(frames, "example").faults
    >>> fault.row, fault.column, fault.cause
    (5, 'I', '"3z" has the unknown letter z: the conditions table has A, b, c, d')
    """
    faults: list[Fault] = []
    cards, read = _sound_golfers(golfers, faults), _sound_holes(course, faults)
    holes = read.holes if read else ()
    if cards and read:
        faults += uncovered(holes, cards, read.cards_file or read.name)
    no_cards = not faults and not all(hole.card for hole in holes)
    return ValidateResult(
        notices=(Notice(Code.NO_HOLE_CARDS),) if no_cards else (),
        inputs=Inputs(_as_given(course, FROM_FRAMES), _as_given(golfers, FROM_FRAME)),
        golfer_count=len(cards or ()),
        hole_count=len(holes),
        faults=tuple(sorted(faults, key=lambda fault: (fault.file or "", fault.row is None, fault.row or 0))),
    )


def template(kind: str, out: PathLike, *, holes: int = 18, cards: int = 10, force: bool = False) -> Written:
    """Write a blank workbook to type cards or scores into.

    Parameters
    ----------
    kind : {"golfers", "course", "scorecards"}
    out : path
        It must end in ``.xlsx``.
    holes : int
        For a course or scorecards.
    cards : int
        How many blank golfer cards.
    force : bool
        Replace a file that is already there.

    Returns
    -------
    Written
        With ``files``.

    Examples
    --------
    >>> qp.template("scorecards", "scores.xlsx", holes=9)
    Wrote scores.xlsx.
    """
    grids = template_grids(
        given.choice("the kind of template", kind, TemplateKind),
        given.whole("holes", holes, 1, limits.HOLES),
        given.whole("cards", cards, 1, limits.GOLFERS),
    )
    path = path_of("out", out)
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"a template is a workbook, so {out} must end in .xlsx")
    return Written(files=save_tables(path, grids, force=given.truth("force", force)))


def export(
    out: PathLike, *, course: CourseLike | None = None, golfers: GolfersLike | None = None, force: bool = False
) -> Written:
    """Write a course, golfer cards or both.

    Parameters
    ----------
    out : path
        An ``.xlsx`` workbook, a folder for CSV files or, for golfers alone, a ``.csv`` file.
    course, golfers : optional
        As `load_course` and `load_golfers` take them.
    force : bool
        Replace files that are already there.

    Returns
    -------
    Written
        With ``files``.

    Examples
    --------
    >>> edited = qp.load_course("example").with_cells("1:W:9=5")
    >>> [path.name for path in qp.export("my-course", course=edited).files]
    ['holes.csv', 'quickplay.csv', 'conditions.csv']
    """
    path, force = path_of("out", out), given.truth("force", force)
    one_table = path.suffix.lower() == ".csv"
    if course is None and golfers is None:
        raise InputError("there is nothing to export", advice=Advice.NAME_WHAT_TO_EXPORT)
    if course is not None and one_table:
        raise InputError(f"a course is several tables, so {out} must be a folder or an .xlsx workbook")
    holes = None if course is None else course_of(course)
    cards = None if golfers is None else golfers_of(golfers)
    inputs = Inputs(holes.name if holes else None, cards.name if cards else None)
    if cards and one_table:
        return Written(inputs=inputs, files=save_table(path, "golfers", golfers_grid(cards), force=force))
    grids = course_grids(holes) if holes else {}
    if cards:
        grids["golfers"] = golfers_grid(cards)
    return Written(inputs=inputs, files=save_tables(path, grids, force=force))
