"""Cards and a score sheet as a PDF, laid out for play and for cutting out."""

from collections.abc import Iterable
from pathlib import Path

from quickplay_sim.analysis.setup import Names, set_up
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, require_one_of
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.text import listed, printable
from quickplay_sim.report.lettering import BOLD, font_for
from quickplay_sim.report.paper import CREATOR, PAPERS, Box, Paper
from quickplay_sim.report.printed_charts import print_charts
from quickplay_sim.results import Written
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.conditions import conditions_grid
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.reader import raise_any
from quickplay_sim.tables.saving import check_writable, holds_mark, save_files
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike

PARTS = ("golfers", "holes", "conditions", "charts", "scoresheet")
CARD_LINES = 36  # a longer hole card runs on to another
_KEY = (
    "Throw three dice. The first two are the roll, 11 to 66. The third picks the column: 1 or 2 is W, 3 or 4 is I, "
    "5 or 6 is P. Find the golfer's reading there, and look it up in the same column of the hole's card.",
    "X5 is one under par for a QP rating of 5 or more, and par below that. x5 is par for 5 or more, and one over "
    "below that.",
    "A letter counts only while its condition is in effect: a capital takes a stroke off, and a small letter adds one.",
    "! Throw three dice: three sixes take a stroke off.   * Throw two: two sixes take a stroke off.   + Throw two: "
    "any 3 adds a stroke, and two fours add two.",
)


def _golfer_cards(paper: Paper, golfers: Golfers) -> None:
    paper.new_page("Golfer cards")
    for card, box in zip(golfers, paper.cards(180, 240)):
        paper.text(card.name, Box(box.left, box.top, box.width - 38, 34), 10, bold=True)
        paper.text(f"QP {card.qp}", Box(box.left + box.width - 36, box.top - 11, 36, 12), 9.5, bold=True)
        lines = card.lines()
        for left, half in ((box.left, lines[:18]), (box.left + 85, lines[18:])):
            paper.table([("Roll", *COLUMNS), *half], left, box.top - 35, (20, 18, 23, 18), 10.1, 7.5)


def _hole_cards(paper: Paper, course: Course) -> None:
    paper.new_page("Hole cards")
    boxes = paper.cards(180, 360)
    for hole, card in zip(course.holes, course.cards):
        lines = list(card.lines())
        for start, box in zip(range(0, len(lines), CARD_LINES), boxes):
            paper.text(hole.title + ", continued" * bool(start), Box(box.left, box.top, box.width, 14), 9.5, bold=True)
            paper.text(Path(course.name).name, Box(box.left, box.top - 14, box.width, 15), 7)
            some = lines[start : start + CARD_LINES]
            step = min((box.height - 30) / (len(some) + 1), 13)
            paper.table(
                [("Reading", *COLUMNS), *some], box.left, box.top - 30, (56, 36, 36, 36), step, min(0.82 * step, 8.5)
            )


def _conditions(paper: Paper, course: Course) -> None:
    paper.new_page("Conditions")
    paper.heading(f"Conditions: {Path(course.name).name}")
    if course.conditions.rows:
        paper.paragraph(
            "Before each round, throw one die for the course condition and one for the wind. Rough is chosen."
        )
        paper.listing(conditions_grid(course.conditions), [130, 220, 70, 120], 22)
    else:
        paper.paragraph("This course has no conditions.")
    paper.heading("Reading a hole card")
    for line in _KEY:
        paper.paragraph(line)


def _score_sheet(paper: Paper, course: Course) -> None:
    paper.new_page("Score sheet")
    paper.heading(f"Score sheet: {Path(course.name).name}")
    paper.paragraph(
        "Round __________     Course condition ______________     Wind ______________     Rough ______________"
    )
    nines = [course.holes[start : start + 9] for start in range(0, len(course.holes), 9)]
    for holes, name in zip(nines, ("Out", "In") if len(nines) == 2 else ["Sum"] * len(nines)):
        shown = [("Hole", "number"), *[("Yards", "yards")] * all(hole.yards for hole in course.holes), ("Par", "par")]
        rows: list[list[object]] = []
        for title, key in shown:
            values = [getattr(hole, key) for hole in holes]
            sums = (
                [name, "Total"] if key == "number" else [sum(values), sum(getattr(hole, key) for hole in course.holes)]
            )
            rows.append([title, *values, *sums[: 1 + (holes is nines[-1])]])
        box = paper.room(330)
        widths = [132, *[36] * len(holes), *[42] * (len(rows[0]) - len(holes) - 1)]
        paper.table(rows + [[]] * 10, box.left, box.top - 10, widths, 24, 9, ruled=True)


def print_cards(
    out: PathLike,
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    paper: str = "letter",
    only: str | Iterable[str] = (),
    force: bool = False,
) -> Written:
    """Write a PDF on `"letter"` or `"a4"` paper.

    `only` picks among "golfers", "holes", "conditions", "charts" and "scoresheet". An earlier PDF of ours is
    replaced; any other file needs `force`.
    """
    asked, path = [only] if isinstance(only, str) else list(only), Path(out)
    require_one_of("the paper", paper, tuple(PAPERS))
    for part in asked:
        require_one_of("a part to print", part, PARTS)
    if path.suffix.lower() != ".pdf":
        raise InputError(f"{out} must end in .pdf")
    check_writable([path], force=force or holds_mark(path, CREATOR))
    setup = set_up(course, golfers, golfer, AS_ROLLED, None)
    parts, loaded, warnings = asked or list(PARTS), setup.course, []
    if "golfers" in parts and "holes" in parts:
        raise_any(loaded.uncovered(setup.golfers))
    if not loaded.has_cards and not asked:
        parts.remove("holes")
        warnings.append("The course has no hole cards to print.")

    names = [Path(loaded.name).name, Path(setup.golfers.name).name]
    footer = f"{names[0]} with {names[1]}. Printed with quickplay-sim, which is not an ASG product."
    sheets = Paper(paper, printable(f"Quick Play cards: {names[0]}"), footer)
    makers = (
        lambda: _golfer_cards(sheets, setup.golfers),
        lambda: _hole_cards(sheets, loaded),
        lambda: _conditions(sheets, loaded),
        lambda: print_charts(sheets, loaded, load_charts()),
        lambda: _score_sheet(sheets, loaded),
    )
    for part, make in zip(PARTS, makers):
        if part in parts:
            make()
    if unset := [name for name in [*names, *setup.golfers.names] if font_for(printable(name), BOLD) is None]:
        warnings.append(f"No installed TrueType font has every letter of {listed(unset)}, so some print as boxes.")
    about = {key: setup.about[key] for key in ("course", "golfer_set")}
    return Written(about=about, warnings=tuple(warnings), files=save_files({path: sheets.finish()}, force=True))
