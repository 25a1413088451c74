"""Cards on paper."""

from collections.abc import Iterable

from quickplay_sim.api.arguments import output_at, shots_game, titled
from quickplay_sim.api.reading import CourseLike, GolfersLike, Loaded, PicksLike, Reading, require_covered
from quickplay_sim.api.strokes import StrokeArguments, StrokesLike, handicaps_on_cards, with_stroke_index
from quickplay_sim.domain import given, typed
from quickplay_sim.domain.betting import SHEET_RULES, BettingRules
from quickplay_sim.domain.choices import PaperSize, PrintedPart, Scoring
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.names import could_be, name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, Written
from quickplay_sim.files.reading.charts import load_charts
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike
from quickplay_sim.files.writing.documents import check_replaceable, save_pdf
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.rules import layout_faults
from quickplay_sim.views.pdf.cards import cards_pdf, without_a_font
from quickplay_sim.views.pdf.score_sheet import MarkedStrokes


def _on_the_sheet(loaded: Loaded, arguments: StrokeArguments, are_chosen: bool) -> list[str]:
    """Return the golfers in play, and others who are given strokes. A name that is nearly a player's is a slip."""
    playing = list(loaded.study.golfers.names) if are_chosen or arguments.net else []
    others: dict[str, str] = {}
    for name, _ in arguments.by_hand:
        if name in loaded.whole_set:
            others.setdefault(name_key(name), loaded.whole_set[name].name)
        elif not could_be(name, playing):
            others.setdefault(name_key(name), typed.name(name))
    return list(dict.fromkeys([*playing, *others.values()]))


def _marked_strokes(
    loaded: Loaded, names: list[str], arguments: StrokeArguments, scoring: Scoring, four_ball: bool
) -> tuple[MarkedStrokes, list[Notice]]:
    course = loaded.study.course
    received, notices = arguments.received(names, handicaps_on_cards(loaded.whole_set), course, scoring, four_ball)
    if any(received.values()):
        if not (course.holes[0].stroke_index or course.has_cards or course.has_shots) and layout_faults(course):
            raise InputError(f"strokes fall by stroke index, and {course.name} has none: add it to the holes")
        course, ranked = with_stroke_index(course, loaded.whole_set, QUICK_PLAY if course.has_cards else shots_game())
        notices += ranked
    percent = arguments.percent(scoring, four_ball)
    return MarkedStrokes(received, course, scoring, four_ball, percent, bool(arguments.by_hand)), notices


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
    net: bool = False,
    allowance: float | str | None = None,
    strokes: StrokesLike = None,
    scoring: str | None = None,
    four_ball: bool = False,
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
    net : bool
        Name the golfers on the score sheet, and mark the strokes that their handicaps give them.
    allowance : float, optional
        The percentage of each handicap: by default the handicap system's.
    strokes : dict, or a collection of str, optional
        Exactly so many strokes, as ``{"Ann": 3}`` or ``"Ann=3"``. These golfers need no cards.
    scoring : {"stroke", "match", "nassau", "skins", "stableford", "modified-stableford"}, optional
        What the strokes are for. It sets the usual allowance, and whether they are off the lowest handicap.
    four_ball : bool
        Take a four-ball's allowance.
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
    arguments = StrokeArguments.of(net, allowance, strokes)
    four_ball = given.truth("four_ball", four_ball)
    bet = Scoring.STROKE if scoring is None else given.choice("the scoring", scoring, Scoring)
    marks_strokes = arguments.net or bool(arguments.by_hand)
    if (marks_strokes or scoring or four_ball) and asked and PrintedPart.SCORESHEET not in asked:
        raise InputError("strokes are marked on the score sheet, which is not among the parts to print")
    if (scoring or four_ball) and not marks_strokes:
        raise InputError("the kind of bet only says which strokes to mark, and none are given", advice=Advice.ADD_NET)
    reading = Reading(column, where)
    check_replaceable([output.path], force=force)
    chosen = given.several(golfer)
    loaded = reading.load(course, golfers, None if golfer is None else chosen, AS_ROLLED)
    study = titled(loaded.study, title)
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
    marked = None
    if marks_strokes:
        players = _on_the_sheet(loaded, arguments, are_chosen=bool(chosen))
        marked, remarks = _marked_strokes(loaded._replace(study=study), players, arguments, bet, four_ball)
        notices += remarks
    if names := without_a_font(study.course, study.golfers, marked.received if marked else ()):
        notices.append(Notice(Code.MISSING_FONT, names=names))
    pdf = cards_pdf(study.course, study.golfers, load_charts(), parts, size, rules, marked)
    inputs = Inputs() if parts == {PrintedPart.BOARD} else Inputs(study.course.name, study.golfers.name)
    return reading.noted(Written(inputs=inputs, files=save_pdf(output, pdf)), *notices)
