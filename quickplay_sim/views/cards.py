"""Courses and golfers, in a notebook and as frames."""

from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import html_table

GOLFERS_SHOWN = 20
UNDER, OVER = "under", "over"
# Pale and darker, so that they differ in black and white too.
SHADES = {UNDER: "#dcecf8", OVER: "#f0b97a"}


def shade_of(cell: Cell | None, par: int) -> str:
    """Return UNDER or OVER if the listed score is so whatever the golfer's rating, and otherwise no shade."""
    if cell is None or cell.test or cell.number == par:
        return ""
    return UNDER if cell.number < par else OVER


def shaded_lines(hole: Hole) -> list[list[tuple[str, str]]]:
    """Return a card's lines, with each cell's text and its shade."""
    lines = zip(hole.card.lines(), hole.card.rows()) if hole.card else ()
    return [list(zip(texts, ["", *(shade_of(cell, hole.par) for cell in cells)])) for texts, (_, cells) in lines]


def hole_html(hole: Hole) -> str:
    return html_table(hole.title, ("Reading", *COLUMNS), hole.card.lines() if hole.card else ())


def course_html(course: Course) -> str:
    rows = (["Par", *course.pars], ["Yards", *(hole.yards or "" for hole in course.holes)])
    return html_table(f"{course.own_title or course.name}, par {course.par}", ["Hole", *course.numbers], rows)


def golfer_html(card: GolferCard) -> str:
    lines = card.lines()
    rows = (first + second + third for first, second, third in zip(lines, lines[12:], lines[24:]))
    return html_table(f"{card.name}, QP {card.qp}", ("Roll", *COLUMNS) * 3, rows)


def golfers_html(golfers: Golfers) -> str:
    means = golfers.readings.mean(axis=2).round(1)
    rows = [(card.name, card.qp, *mean) for card, mean in zip(golfers.cards[:GOLFERS_SHOWN], means)]
    title = f"{golfers.name}: {counted(len(golfers), 'golfer')}"
    if len(golfers) > GOLFERS_SHOWN:
        title += f", the first {GOLFERS_SHOWN}"
    return html_table(title, ("Golfer", "QP", *(f"Mean {column}" for column in COLUMNS)), rows)
