"""Cards on paper."""

from collections.abc import Iterable

from quickplay_sim.api.arguments import output_at, shots_game, titled
from quickplay_sim.api.reading import CourseLike, GolfersLike, PicksLike, Reading, require_covered
from quickplay_sim.domain import given
from quickplay_sim.domain.betting import SHEET_RULES, BettingRules
from quickplay_sim.domain.choices import PaperSize, PrintedPart
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, Written
from quickplay_sim.files.reading.charts import load_charts
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike
from quickplay_sim.files.writing.documents import check_replaceable, save_pdf
from quickplay_sim.games.shots.rules import layout_faults
from quickplay_sim.views.pdf.cards import cards_pdf, without_a_font


def print_cards(
    out: PathLike,
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    paper: str = PaperSize.LETTER,
    only: str | Iterable[str] = (),
    title: str | None = None,
    track: Iterable[int] | None = None,
    force: bool = False,
    column: PicksLike = None,
    where: PicksLike = None,
) -> Written:
    """Lay out cards, charts and a score sheet as a PDF.

    Parameters
    ----------
    out : path
        It must end in ``.pdf``. An earlier PDF of ours is replaced, unless it has been changed.
    course, golfers
        As `load_course` and `load_golfers` take them.
    golfer : str or a collection of str, optional
        Only these golfers of the set.
    paper : {"letter", "a4"}
    only : str or a collection of str
        Just these of ``"golfers"``, ``"holes"``, ``"conditions"``, ``"charts"`` and ``"scoresheet"``. The charts are
        the course's own shot-by-shot game, if it has one, and otherwise ours. Unless they are named, ours are left out
        where that game cannot be played, and they are never printed for golfers who cannot use them. The betting
        game's ``"board"`` is printed only if it is named.
    title : str, optional
        The course's name in print: by default its own ``title``.
    track : collection of int, optional
        For the board, as `BettingRules` takes it.
    force : bool
        Replace any other file of that name.
    column, where : optional
        As for `load_course`.

    Returns
    -------
    Written
        With ``files``.

    Examples
    --------
    >>> qp.print_cards("holes.pdf", "example", "example", only="holes", paper="a4").files[0].name
    'holes.pdf'
    """
    size = given.choice("the paper", paper, PaperSize)
    output = output_at("out", out, force)
    asked = {given.choice("a part to print", part, PrintedPart) for part in given.several(only)}
    if output.path.suffix.lower() != ".pdf":
        raise InputError(f"{out} must end in .pdf")
    if track is not None and PrintedPart.BOARD not in asked:
        raise InputError("a track is for the betting board, which is printed only if it is named among the parts")
    rules = SHEET_RULES if track is None else BettingRules(given.several(track))
    reading = Reading(column, where)
    check_replaceable([output.path], force=force)
    study = titled(reading.load(course, golfers, golfer, AS_ROLLED).study, title)
    reading.check_outputs([output.path], force=True)
    parts = asked or set(PrintedPart) - {PrintedPart.BOARD}
    notices = []
    if {PrintedPart.GOLFERS, PrintedPart.HOLES} <= parts:
        require_covered(study)
    if not study.course.has_cards and not asked:
        parts.remove(PrintedPart.HOLES)
        notices.append(Notice(Code.NO_CARDS_TO_PRINT))
    if study.course.has_shots:
        if {PrintedPart.GOLFERS, PrintedPart.CHARTS} <= parts:
            shots_game().require_playable(study.course, study.golfers)
    else:
        is_for_anyone = shots_game().takes_anyone(study.golfers)
        if PrintedPart.CHARTS in asked and not is_for_anyone:
            shots_game().require_on_scale(study.golfers)
        if not asked and (layout_faults(study.course) or not is_for_anyone):
            parts.remove(PrintedPart.CHARTS)
    if names := without_a_font(study.course, study.golfers):
        notices.append(Notice(Code.MISSING_FONT, names=names))
    pdf = cards_pdf(study.course, study.golfers, load_charts(), parts, size, rules)
    inputs = Inputs() if parts == {PrintedPart.BOARD} else Inputs(study.course.name, study.golfers.name)
    return reading.noted(Written(inputs=inputs, files=save_pdf(output, pdf)), *notices)
