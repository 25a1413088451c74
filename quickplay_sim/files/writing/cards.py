"""Courses, golfers and charts as the tables that the reader takes back."""

import itertools
from collections.abc import Sequence
from dataclasses import astuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.files.reading.charts import AT_HOLE, CARRIES, EFFECTS
from quickplay_sim.files.reading.conditions import CONDITIONS
from quickplay_sim.files.reading.course import FITTED_TO
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import GOLFER_CARDS, MARK
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.writing.formats import Grid


def holes_grid(holes: Sequence[Hole], title: str = "") -> Grid:
    laid_out = any(hole.yards or hole.layout != Layout() for hole in holes)
    extras = list(dict.fromkeys(heading for hole in holes for heading, _ in hole.extras))
    has_drops = any(hole.layout.drop_hazard for hole in holes)
    numbers = [name for name in LAYOUT_BOUNDS if laid_out and (has_drops or name != "drop_hazard")]
    grid: Grid = [["hole", "par", "yards", *numbers, *extras]]
    for hole in holes:
        layout, own = [getattr(hole.layout, name) for name in numbers], dict(hole.extras)
        grid.append([hole.number, hole.par, hole.yards, *layout, *(own.get(heading, "") for heading in extras)])
    if title and "course" not in map(header_key, extras):
        for row, text in zip(grid, itertools.chain(["course", title], itertools.repeat(""))):
            row.append(text)
    return grid


def hole_cards_grid(holes: Sequence[Hole]) -> Grid:
    grid: Grid = [list(HOLE_CARDS.required)]
    for hole in holes:
        grid += [[hole.number, *line] for line in (hole.card.lines() if hole.card else ())]
    return grid


def conditions_grid(conditions: ConditionsTable) -> Grid:
    return [
        list(CONDITIONS.required),
        *(
            [str(row.kind), row.name, row.letter or "None", " and ".join(spans(row.faces)) or "N/A"]
            for row in conditions.rows
        ),
    ]


def course_grids(course: Course) -> dict[str, Grid | None]:
    """Every table that a course can have; None for those that this one lacks."""
    if course.numbers != list(range(course.numbers[0], course.numbers[0] + len(course.holes))):
        cause = f"to be read back, holes must be numbered in order with no gap, not {listed(course.numbers)}"
        raise InputError(Fault(cause, course.name))
    sources: Grid = [list(FITTED_TO.required), *(list(map(str, astuple(source))) for source in course.sources)]
    return {
        "holes": holes_grid(course.holes, course.own_title),
        "quickplay": hole_cards_grid(course.holes) if course.has_cards else None,
        "conditions": conditions_grid(course.conditions) if course.conditions.rows else None,
        "fitted-to": sources if course.sources else None,
    }


def golfers_grid(golfers: Golfers) -> Grid:
    grid: Grid = [[*GOLFER_CARDS.required, "scale"]]
    for card in golfers:
        grid += [[card.name, card.qp, *line, MARK if card.marked else ""] for line in card.lines()]
    if any(card.marked for card in golfers):
        return grid
    return [row[:-1] for row in grid]


def golfers_grid_to_save(golfers: Golfers) -> Grid:
    """Names that would take a file over the limit stand on their cards' first rows only."""
    grid = golfers_grid(golfers)
    if len(ROLLS) * sum(len(name.encode()) for name in golfers.names) > limits.FILE_BYTES / 3:
        for place, row in enumerate(grid[1:]):
            if place % len(ROLLS):
                row[0] = ""
    return grid


def charts_grids(charts: Charts) -> dict[str, Grid]:
    return {
        "at-the-hole": [
            list(AT_HOLE.required),
            *([*spot, chart.hole_out, *map(str, chart.lines)] for spot, chart in charts.at_hole.items()),
        ],
        "carries": [list(CARRIES.required), *([lie, *map(str, chart.lines)] for lie, chart in charts.carries.items())],
        "effects": [list(EFFECTS.required), *map(list, charts.effects)],
    }
