"""Courses and golfers, in a notebook and as frames."""

import re

from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.handicaps import index_text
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


def handicap_text(card: GolferCard) -> str:
    return "" if card.handicap is None else index_text(card.handicap)


def has_handicaps(golfers: Golfers) -> bool:
    return any(card.handicap is not None for card in golfers)


def golfer_title(card: GolferCard) -> str:
    title = f"{card.name}, QP {card.qp}"
    return title if card.handicap is None else f"{title}, handicap {handicap_text(card)}"


def hole_title(hole: Hole) -> str:
    return f"{hole.title}, stroke index {hole.stroke_index}" if hole.stroke_index else hole.title


def has_stroke_index(course: Course) -> bool:
    return any(hole.stroke_index for hole in course.holes)


def course_figures(course: Course) -> str:
    """Return those of its tees, rating and slope that a course has, to stand under its title."""
    figures = []
    if course.tees:
        figures.append(course.tees if re.search(r"\btees?\b", course.tees, re.I) else f"{course.tees} tees")
    if course.rating is not None:
        figures.append(f"rating {course.rating:.1f}")
    if course.slope is not None:
        figures.append(f"slope {course.slope}")
    text = ", ".join(figures)
    return text if course.tees else text.capitalize()


def hole_html(hole: Hole) -> str:
    return html_table(hole_title(hole), ("Reading", *COLUMNS), hole.card.lines() if hole.card else ())


def course_html(course: Course) -> str:
    rows = [["Par", *course.pars], ["Yards", *(hole.yards or "" for hole in course.holes)]]
    if has_stroke_index(course):
        rows.append(["Stroke index", *(hole.stroke_index or "" for hole in course.holes)])
    title = f"{course.own_title or course.name}, par {course.par}"
    if figures := course_figures(course):
        title += f". {figures}"
    if course.has_shots:
        title += ". It has its own shot-by-shot game"
    return html_table(title, ["Hole", *course.numbers], rows)


def golfer_html(card: GolferCard) -> str:
    lines = card.lines()
    rows = (first + second + third for first, second, third in zip(lines, lines[12:], lines[24:]))
    return html_table(golfer_title(card), ("Roll", *COLUMNS) * 3, rows)


def golfers_html(golfers: Golfers) -> str:
    means = golfers.readings.mean(axis=2).round(1)
    headings = ["Golfer", "QP", *(f"Mean {column}" for column in COLUMNS)]
    rows = [[card.name, card.qp, *mean] for card, mean in zip(golfers.cards[:GOLFERS_SHOWN], means)]
    if has_handicaps(golfers):
        headings.insert(1, "Handicap")
        for row, card in zip(rows, golfers):
            row.insert(1, handicap_text(card))
    title = f"{golfers.name}: {counted(len(golfers), 'golfer')}"
    if len(golfers) > GOLFERS_SHOWN:
        title += f", the first {GOLFERS_SHOWN}"
    return html_table(title, headings, rows)
