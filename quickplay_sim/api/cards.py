"""Listing, loading and writing out cards."""

from dataclasses import replace

import pandas as pd

from quickplay_sim.api.arguments import output_at
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, course_for
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import TemplateKind
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import FULL_ROUND
from quickplay_sim.domain.results import Inputs, ListResult, Written
from quickplay_sim.files.reading.course import COURSE_KINDS, read_course
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, TITLES, shipped
from quickplay_sim.files.sources import PathLike
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.formats import Grid
from quickplay_sim.files.writing.tables import save_table, save_tables, table_paths
from quickplay_sim.files.writing.templates import template_grids


def load_course(
    course: CourseLike = DEFAULT_COURSE,
    *,
    cards: bool = True,
    column: PicksLike = None,
    where: PicksLike = None,
) -> Course:
    """Read a course. Every call that takes a course takes these same things.

    Parameters
    ----------
    course : str, path, dict, DataFrame or Course
        A shipped name, a folder or a workbook. Or a dict of frames (or paths) under ``"holes"``, ``"quickplay"``,
        ``"conditions"`` and ``"shots"``, of which only the first is needed. One table alone is taken as the holes.
    cards : bool
        False leaves the hole cards unread.
    column : dict, optional
        Read their heading as our column of the holes table, as in ``{"Blue": "yards"}`` or ``"Blue=yards"``.
    where : dict, optional
        Keep only the rows with these values, as in ``{"course": "Pebble Beach"}``. A list gives alternatives, and an
        empty value keeps blank cells. ``"sheet"`` chooses a workbook's sheet.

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
    reading = Reading(column, where)
    loaded = reading.course(course, cards=given.truth("cards", cards))
    return loaded if reading.notices == loaded.notices else replace(loaded, notices=reading.notices)


def load_golfers(golfers: GolfersLike = DEFAULT_GOLFERS) -> Golfers:
    """Read a set of golfer cards. Every call that takes golfers takes these same things.

    Parameters
    ----------
    golfers : str, path, DataFrame, dict or Golfers, or a list of them
        A shipped name, or a file, folder or frame with the columns ``golfer, qp, roll, W, I, P``. A dict of frames is
        read as a workbook's sheets. The sets in a list, or in a folder, are mixed: namesakes get their set's name.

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
    >>> [name for name in qp.load_golfers(["tour-2006", "tour-2024"]).names if "Adam Scott" in name]
    ['Adam Scott (tour-2006)', 'Adam Scott (tour-2024)']
    """
    reading = Reading()
    loaded = reading.golfers(golfers)
    return loaded if reading.notices == loaded.notices else replace(loaded, notices=reading.notices)


def template(kind: str, out: PathLike, *, holes: int | None = None, cards: int = 10, force: bool = False) -> Written:
    """Write a blank workbook to type cards or scores into, or a small shot-by-shot game to type over.

    Parameters
    ----------
    kind : {"golfers", "course", "shots", "scorecards"}
    out : path
        It must end in ``.xlsx``.
    holes : int, optional
        By default 18 for a course or scorecards, and 2 for a game.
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
    chosen = given.choice("the kind of template", kind, TemplateKind)
    if holes is None:
        holes = 2 if chosen is TemplateKind.SHOTS else FULL_ROUND
    grids = template_grids(
        chosen,
        given.whole("holes", holes, 1, limits.HOLES),
        given.whole("cards", cards, 1, limits.GOLFERS),
    )
    output = output_at("out", out, force)
    if output.path.suffix.lower() != ".xlsx":
        raise InputError(f"a template is a workbook, so {out} must end in .xlsx")
    return Written(files=save_tables(output, grids))


def export(
    out: PathLike,
    *,
    course: CourseLike | None = None,
    golfers: GolfersLike | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> Written:
    """Write a course, golfer cards or both.

    Parameters
    ----------
    out : path
        An ``.xlsx`` workbook, a folder for CSV files or, for golfers alone, a ``.csv`` file.
    course, golfers : optional
        As `load_course` and `load_golfers` take them.
    force : bool
        Replace files that are already there. A workbook keeps its other sheets, and is copied first if any
        of its charts, pictures or settings could be lost.
    column, where : optional
        As for `load_course`.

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
    output = output_at("out", out, force)
    one_table = output.path.suffix.lower() == ".csv"
    if course is None and golfers is None:
        raise InputError("there is nothing to export", advice=Advice.NAME_WHAT_TO_EXPORT)
    if course is not None and one_table:
        raise InputError(f"a course is several tables, so {out} must be a folder or an .xlsx workbook")
    reading = Reading(column, where)
    inputs = Inputs()
    grids: dict[str, Grid | None] = {}
    kinds: list[str] = []
    loaded = None if course is None else reading.course(course)
    cards = None if golfers is None else reading.golfers(golfers)
    if loaded:
        inputs = Inputs(loaded.name)
        grids |= course_grids(course_for(loaded, cards) if cards else loaded)
        kinds += COURSE_KINDS
    if cards:
        inputs = replace(inputs, golfer_set=cards.name)
        grids["golfers"] = golfers_grid_to_save(cards)
        kinds.append(GOLFER_CARDS.name)
    reading.require_picks_used()
    paths = [output.path] if one_table else table_paths(output.path, grids)
    reading.check_outputs(paths, kinds, force=force)
    if one_table and (grid := grids["golfers"]):
        files = save_table(output, "golfers", grid)
    else:
        files = save_tables(output, grids)
    return reading.noted(Written(inputs=inputs, files=files))


def list_shipped() -> ListResult:
    """The courses, sets of golfers and seasons that can be named without a path.

    Returns
    -------
    ListResult
        With the frames ``courses``, ``golfers`` and ``seasons``.

    Examples
    --------
    >>> qp.list_shipped().courses.set_index("name").loc["pinehurst", "title"]
    'Pinehurst No. 2'
    """
    courses = (read_course(course_tables(name), Log(), cards=False) for name in shipped("courses"))
    rows = [(each.name, each.title, each.par, sum(hole.yards or 0 for hole in each.holes)) for each in courses]
    golfers, seasons = (
        pd.DataFrame([(name, TITLES[kind].get(name, name)) for name in shipped(kind)], columns=["name", "title"])
        for kind in ("golfers", "seasons")
    )
    return ListResult(
        courses=pd.DataFrame(rows, columns=["name", "title", "par", "yards"]), golfers=golfers, seasons=seasons
    )
