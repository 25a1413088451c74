"""Cards and a score sheet as a PDF, laid out for play and for cutting out."""

import math
from collections.abc import Collection

from quickplay_sim.domain.betting import SHEET_RULES, BettingRules
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.choices import PaperSize, PrintedPart
from quickplay_sim.domain.conditions import Kind
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import printable, without_folders
from quickplay_sim.files.writing.cards import conditions_grid
from quickplay_sim.views.cards import course_figures, handicap_text, shaded_lines
from quickplay_sim.views.pdf.board import print_board
from quickplay_sim.views.pdf.charts import print_charts
from quickplay_sim.views.pdf.fonts import BOLD, font_for, register_fonts, shaped
from quickplay_sim.views.pdf.own_game import print_own_game
from quickplay_sim.views.pdf.paper import Box, Paper
from quickplay_sim.views.pdf.score_sheet import MarkedStrokes, print_score_sheet

SHORT_CARD = 15  # rows: nine such cards fit on a page
LONG_CARD = 30  # six of these fit. Longer ones are in two halves, with four on a page.
CARD_LINES = 2 * LONG_CARD  # a longer hole card still runs on to another
_CREDIT = "Printed with quickplay-sim, which is not an ASG product."
_ROLLING = "Before each round, throw one die for the course condition and one for the wind."
_KEY = (
    "Throw three dice. The first two are the roll, 11 to 66. The third picks the column: 1 or 2 is W, 3 or 4 is I, "
    "5 or 6 is P. Find the golfer's reading there, and look it up in the same column of the hole's card.",
    "X5 is one under par for a QP rating of 5 or more, and par below that. x5 is par for 5 or more, and one over "
    "below that.",
    "A score under par is ringed and pale, and one over par is boxed and darker.",
    "A letter counts only while its condition is in effect: a capital takes a stroke off, and a small letter adds one.",
    "! Throw three dice: three sixes take a stroke off.",
    "* Throw two: two sixes take a stroke off.",
    "+ Throw two: any 3 adds a stroke, and two fours add two.",
)


def _golfer_cards(paper: Paper, golfers: Golfers) -> None:
    paper.new_page("Golfer cards")
    for card, box in zip(golfers, paper.cards(180, 240)):
        paper.text(card.name, box._replace(width=box.width - 38, height=34 if card.handicap is None else 24), 10, BOLD)
        if card.handicap is not None:
            paper.text(f"Handicap {handicap_text(card)}", box._replace(top=box.top - 23, height=11), 8)
        paper.text(f"QP {card.qp}", Box(box.left + box.width - 36, box.top - 11, 36, 12), 9.5, BOLD)
        lines = card.lines()
        for left, half in ((box.left, lines[:18]), (box.left + 85, lines[18:])):
            paper.table([("Roll", *COLUMNS), *half], left, box.top - 35, (20, 18, 23, 18), 10.1, 7.5)


def _hole_heading(paper: Paper, course: Course, hole: Hole, title: str, box: Box) -> Box:
    """Write the top of a hole's card, and return the space that is left."""
    paper.text(title, box._replace(height=14), 9.5, BOLD)
    line = box._replace(top=box.top - 14, height=15)
    index_width = 62 if hole.stroke_index else 0
    paper.text(course.title, line._replace(width=box.width - index_width), 7)
    if hole.stroke_index:
        corner = line._replace(left=box.left + box.width - index_width, width=index_width)
        paper.text(f"Stroke index {hole.stroke_index}", corner, 7, BOLD)
    used = 30
    if figures := course_figures(course):
        paper.text(figures, box._replace(top=box.top - 28, height=9), 7)
        used = 39
    return box._replace(top=box.top - used, height=box.height - used)


def _hole_lines(paper: Paper, lines: list[list[tuple[str, str]]], box: Box, halves: int) -> None:
    """Fill a box with a hole card's lines, in one table or in two side by side."""
    widths = (56, 36, 36, 36) if halves == 1 else (42, 27, 27, 27)
    per_half = math.ceil(len(lines) / halves)
    row_height = min(box.height / (per_half + 1), 13)
    size = min(0.82 * row_height, 8.5 if halves == 1 else 8)
    for start, left in zip(range(0, len(lines), per_half), (box.left, box.left + box.width - sum(widths))):
        some = lines[start : start + per_half]
        rows = [("Reading", *COLUMNS), *([text for text, _ in line] for line in some)]
        shades = [[shade for _, shade in line] for line in some]
        paper.table(rows, left, box.top, widths, row_height, size, shades=shades)


def _hole_cards(paper: Paper, course: Course) -> None:
    paper.new_page("Hole cards")
    most_rows = max(card.row_count for card in course.cards)
    halves = 1 if most_rows <= LONG_CARD else 2
    boxes = paper.cards(180 if halves == 1 else 270, 240 if most_rows <= SHORT_CARD else 360)
    for hole in course.holes:
        lines = shaded_lines(hole)
        for start, box in zip(range(0, len(lines), CARD_LINES), boxes):
            title = f"{hole.title}, continued" if start else hole.title
            below = _hole_heading(paper, course, hole, title, box)
            _hole_lines(paper, lines[start : start + CARD_LINES], below, halves)


def _conditions(paper: Paper, course: Course) -> None:
    paper.new_page("Conditions")
    paper.heading(f"Conditions: {course.title}")
    if course.conditions.rows:
        has_rough = any(row.kind is Kind.ROUGH for row in course.conditions.rows)
        paper.paragraph(f"{_ROLLING} Rough is chosen." if has_rough else _ROLLING)
        paper.long_table(conditions_grid(course.conditions), [130, 220, 70, 120], 22)
    else:
        paper.paragraph("This course has no conditions.")
    if course.has_cards:
        paper.heading("Reading a hole card")
        for line in _KEY:
            paper.paragraph(line)


def cards_pdf(
    course: Course,
    golfers: Golfers,
    charts: Charts,
    parts: Collection[PrintedPart],
    size: PaperSize,
    rules: BettingRules = SHEET_RULES,
    strokes: MarkedStrokes | None = None,
) -> bytes:
    """Return a PDF of the parts named. Its checksum is left blank."""
    if set(parts) == {PrintedPart.BOARD}:
        paper = Paper(size, "The betting game's board", _CREDIT)
    else:
        footer = f"{course.title} with {without_folders(golfers.name)}. {_CREDIT}"
        paper = Paper(size, printable(f"Quick Play cards: {course.title}"), footer)
    if PrintedPart.GOLFERS in parts:
        _golfer_cards(paper, golfers)
    if PrintedPart.HOLES in parts:
        _hole_cards(paper, course)
    if PrintedPart.CONDITIONS in parts:
        _conditions(paper, course)
    if PrintedPart.CHARTS in parts:
        if course.has_shots:
            print_own_game(paper, course)
        else:
            print_charts(paper, course, charts)
    if PrintedPart.SCORESHEET in parts:
        print_score_sheet(paper, course, strokes)
    if PrintedPart.BOARD in parts:
        print_board(paper, tuple(rules.track))
    return paper.canvas.getpdfdata()


def without_a_font(course: Course, golfers: Golfers, others: Collection[str] = ()) -> list[str]:
    """Return the names that print with boxes for some of their letters."""
    register_fonts()
    names = [course.title, course.tees, without_folders(golfers.name), *golfers.names]
    names += [name for name in others if name not in golfers]
    names += dict.fromkeys(row.spot for row in course.shots)
    return [name for name in names if font_for(shaped(name), BOLD) is None]
