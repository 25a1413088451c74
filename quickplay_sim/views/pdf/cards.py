"""Cards and a score sheet as a PDF, laid out for play and for cutting out."""

from collections.abc import Collection

from quickplay_sim.domain.betting import SHEET_RULES, BettingRules
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.choices import PaperSize, PrintedPart
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.text import printable, without_folders
from quickplay_sim.files.writing.cards import conditions_grid
from quickplay_sim.views.cards import shaded_lines
from quickplay_sim.views.pdf.board import print_board
from quickplay_sim.views.pdf.charts import print_charts
from quickplay_sim.views.pdf.fonts import BOLD, font_for, register_fonts, shaped
from quickplay_sim.views.pdf.paper import Box, Paper

CARD_LINES = 36  # a longer hole card runs on to another
SHORT_CARD = 15  # rows: nine such cards fit on a page, and six of any others
_CREDIT = "Printed with quickplay-sim, which is not an ASG product."
_ROLLING = "Before each round, throw one die for the course condition and one for the wind. Rough is chosen."
_BLANKS = "Round __________ Course condition ______________ Wind ______________ Rough ______________"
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
        paper.text(card.name, box._replace(width=box.width - 38, height=34), 10, BOLD)
        paper.text(f"QP {card.qp}", Box(box.left + box.width - 36, box.top - 11, 36, 12), 9.5, BOLD)
        lines = card.lines()
        for left, half in ((box.left, lines[:18]), (box.left + 85, lines[18:])):
            paper.table([("Roll", *COLUMNS), *half], left, box.top - 35, (20, 18, 23, 18), 10.1, 7.5)


def _hole_cards(paper: Paper, course: Course) -> None:
    paper.new_page("Hole cards")
    is_short = all(card.row_count <= SHORT_CARD for card in course.cards)
    boxes = paper.cards(180, 240 if is_short else 360)
    for hole in course.holes:
        lines = shaded_lines(hole)
        for start, box in zip(range(0, len(lines), CARD_LINES), boxes):
            title = f"{hole.title}, continued" if start else hole.title
            paper.text(title, box._replace(height=14), 9.5, BOLD)
            paper.text(course.title, box._replace(top=box.top - 14, height=15), 7)
            some = lines[start : start + CARD_LINES]
            row_height = min((box.height - 30) / (len(some) + 1), 13)
            rows = [("Reading", *COLUMNS), *([text for text, _ in line] for line in some)]
            shades = [[shade for _, shade in line] for line in some]
            size = min(0.82 * row_height, 8.5)
            paper.table(rows, box.left, box.top - 30, (56, 36, 36, 36), row_height, size, shades=shades)


def _conditions(paper: Paper, course: Course) -> None:
    paper.new_page("Conditions")
    paper.heading(f"Conditions: {course.title}")
    if course.conditions.rows:
        paper.paragraph(_ROLLING)
        paper.long_table(conditions_grid(course.conditions), [130, 220, 70, 120], 22)
    else:
        paper.paragraph("This course has no conditions.")
    paper.heading("Reading a hole card")
    for line in _KEY:
        paper.paragraph(line)


def _score_sheet(paper: Paper, course: Course) -> None:
    paper.new_page("Score sheet")
    paper.heading(f"Score sheet: {course.title}")
    paper.paragraph(_BLANKS)
    nines = [course.holes[start : start + 9] for start in range(0, len(course.holes), 9)]
    names = ["Out", "In"] if len(nines) == 2 else ["Sum"] * len(nines)
    for holes, name in zip(nines, names):
        rows: list[list[object]] = [["Hole", *(hole.number for hole in holes), name, "Total"]]
        if all(hole.yards for hole in course.holes):
            yards = [hole.yards or 0 for hole in holes]
            rows.append(["Yards", *yards, sum(yards), sum(hole.yards or 0 for hole in course.holes)])
        pars = [hole.par for hole in holes]
        rows.append(["Par", *pars, sum(pars), course.par])
        if holes is not nines[-1]:  # only the last has the total
            rows = [row[:-1] for row in rows]
        box = paper.strip(330)
        widths = [132, *[36] * len(holes), 42, 42][: len(rows[0])]
        paper.table(rows + [[]] * 10, box.left, box.top - 10, widths, 24, 9, ruled=True)


def cards_pdf(
    course: Course,
    golfers: Golfers,
    charts: Charts,
    parts: Collection[PrintedPart],
    size: PaperSize,
    rules: BettingRules = SHEET_RULES,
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
        print_charts(paper, course, charts)
    if PrintedPart.SCORESHEET in parts:
        _score_sheet(paper, course)
    if PrintedPart.BOARD in parts:
        print_board(paper, tuple(rules.track))
    return paper.canvas.getpdfdata()


def without_a_font(course: Course, golfers: Golfers) -> list[str]:
    """Return the names that print with boxes for some of their letters."""
    register_fonts()
    names = [course.title, without_folders(golfers.name), *golfers.names]
    return [name for name in names if font_for(shaped(name), BOLD) is None]
