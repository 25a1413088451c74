"""The score sheet: blank, or with a row for each golfer and their strokes marked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.strokes import by_hole
from quickplay_sim.views.cards import course_figures, has_stroke_index
from quickplay_sim.views.pdf.fonts import BOLD
from quickplay_sim.views.pdf.paper import Box, Paper

GOLFERS_A_SHEET = 8
NAME_WIDTH = 132
HOLE_WIDTH = 36
ROW_HEIGHT = 24
MARKS_A_LINE = 5
_BLANKS = "Round __________ Course condition ______________ Wind ______________ Rough ______________"


class MarkedStrokes(NamedTuple):
    received: Mapping[str, int]  # for the round, by golfer
    course: Course  # with the stroke index that they fall by
    scoring: Scoring
    four_ball: bool
    allowance: float | None  # a percentage, if any strokes come from handicaps
    by_hand: bool  # whether any were given so


def _key(strokes: MarkedStrokes) -> str:
    sources = []
    if strokes.allowance is not None:
        off_the_lowest = ", off the lowest" if strokes.scoring.is_by_holes else ""
        sources.append(f"{strokes.allowance:g}% of each handicap{off_the_lowest}")
    if strokes.by_hand:
        sources.append("as agreed")
    bet = f"four-ball {strokes.scoring.in_words}" if strokes.four_ball else strokes.scoring.in_words
    marks = "A dot is a stroke received"
    if min(strokes.received.values()) < 0:
        marks += ", and + is one given back"
    return f"{marks}. The strokes in brackets are for {bet}: {', or '.join(sources)}."


def _label(name: str, strokes: int) -> str:
    return f"{name} (+{-strokes})" if strokes < 0 else f"{name} ({strokes})"


def _mark(paper: Paper, strokes: int, right: float, top: float) -> None:
    """Mark a hole's strokes, from the top right corner of its box."""
    for count in range(abs(strokes)):
        line, place = divmod(count, MARKS_A_LINE)
        x = right - 4.5 - 5.5 * place
        y = top - 4.5 - 5.5 * line
        if strokes > 0:
            paper.canvas.circle(x, y, 1.5, stroke=0, fill=1)
        else:
            paper.centred("+", x, y, 7, BOLD)


def _hole_rows(course: Course, holes: Sequence[Hole], sum_title: str) -> list[list[object]]:
    """Return the rows that describe a nine. Only the last nine has the total."""
    rows: list[list[object]] = [["Hole", *(hole.number for hole in holes), sum_title, "Total"]]
    if all(hole.yards for hole in course.holes):
        yards = [hole.yards or 0 for hole in holes]
        rows.append(["Yards", *yards, sum(yards), sum(hole.yards or 0 for hole in course.holes)])
    pars = [hole.par for hole in holes]
    rows.append(["Par", *pars, sum(pars), course.par])
    if has_stroke_index(course):
        rows.append(["Stroke index", *(hole.stroke_index or "" for hole in holes), "", ""])
    return rows if holes[-1] is course.holes[-1] else [row[:-1] for row in rows]


def _sheet(paper: Paper, course: Course, golfers: Sequence[tuple[str, int]], key: str) -> None:
    paper.heading(f"Score sheet: {course.title}")
    if figures := course_figures(course):
        paper.text(figures, paper.strip(15), 8.5)
    paper.paragraph(_BLANKS)
    if key:
        paper.paragraph(key)
    starts = range(0, len(course.holes), 9)
    for start, sum_title in zip(starts, ["Out", "In"] if len(starts) == 2 else ["Sum"] * len(starts)):
        holes = course.holes[start : start + 9]
        headings = _hole_rows(course, holes, sum_title)
        lines = GOLFERS_A_SHEET if golfers else min(10, 13 - len(headings))
        box = paper.strip(306 if golfers else 330)
        widths = [NAME_WIDTH, *[HOLE_WIDTH] * len(holes), 42, 42][: len(headings[0])]
        top = box.top - 10
        paper.table(headings + [[]] * lines, box.left, top, widths, ROW_HEIGHT, 9, ruled=True)
        for row, (name, received) in enumerate(golfers, len(headings)):
            row_top = top - row * ROW_HEIGHT
            paper.text(_label(name, received), Box(box.left + 4, row_top, NAME_WIDTH - 8, ROW_HEIGHT), 9, BOLD)
            for column, strokes in enumerate(by_hole(received, course.holes)[start : start + 9], 1):
                _mark(paper, strokes, box.left + NAME_WIDTH + column * HOLE_WIDTH, row_top)


def print_score_sheet(paper: Paper, course: Course, strokes: MarkedStrokes | None) -> None:
    paper.new_page("Score sheet")
    if strokes is None:
        _sheet(paper, course, [], "")
        return
    golfers = list(strokes.received.items())
    for start in range(0, len(golfers), GOLFERS_A_SHEET):
        if start:
            paper.new_page()
        _sheet(paper, strokes.course, golfers[start : start + GOLFERS_A_SHEET], _key(strokes))
