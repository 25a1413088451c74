"""Courses, golfers and charts as the tables that the reader takes back."""

from collections.abc import Sequence
from dataclasses import astuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.text import spans
from quickplay_sim.files.reading.charts import AT_HOLE, CARRIES, EFFECTS
from quickplay_sim.files.reading.conditions import CONDITIONS
from quickplay_sim.files.reading.course import FITTED_TO
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import GOLFER_CARDS, MARK
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.writing.formats import Grid


def _layout_columns(holes: Sequence[Hole]) -> list[str]:
    if not any(hole.yards or hole.layout != Layout() for hole in holes):
        return []
    has_drops = any(hole.layout.drop_hazard for hole in holes)
    return [name for name in LAYOUT_BOUNDS if has_drops or name != "drop_hazard"]


def _holes_grid(holes: Sequence[Hole], title: str) -> Grid:
    columns = _layout_columns(holes)
    extras = list(dict.fromkeys(heading for hole in holes for heading, _ in hole.extras))
    grid: Grid = [["hole", "par", "yards", *columns, *extras]]
    for hole in holes:
        layout = [getattr(hole.layout, name) for name in columns]
        own = [dict(hole.extras).get(heading, "") for heading in extras]
        grid.append([hole.number, hole.par, hole.yards, *layout, *own])
    if title and "course" not in map(header_key, extras):
        for row, text in zip(grid, ["course", title, *[""] * len(holes)]):
            row.append(text)
    return grid


def _hole_cards_grid(holes: Sequence[Hole]) -> Grid:
    rows = [[hole.number, *line] for hole in holes if hole.card for line in hole.card.lines()]
    return [list(HOLE_CARDS.required), *rows]


def conditions_grid(conditions: ConditionsTable) -> Grid:
    grid: Grid = [list(CONDITIONS.required)]
    for row in conditions.rows:
        chances = " and ".join(spans(row.faces))
        grid.append([str(row.kind), row.name, row.letter or "None", chances or "N/A"])
    return grid


def course_grids(course: Course) -> dict[str, Grid | None]:
    """Return every table that a course can have, with None for those that this one lacks."""
    sources = [list(map(str, astuple(source))) for source in course.sources]
    return {
        "holes": _holes_grid(course.holes, course.own_title),
        "quickplay": _hole_cards_grid(course.holes) if course.has_cards else None,
        "conditions": conditions_grid(course.conditions) if course.conditions.rows else None,
        "fitted-to": [list(FITTED_TO.required), *sources] if sources else None,
    }


def golfers_grid(golfers: Golfers) -> Grid:
    grid: Grid = [[*GOLFER_CARDS.required, "scale"]]
    for card in golfers:
        grid += [[card.name, card.qp, *line, MARK if card.marked else ""] for line in card.lines()]
    if any(card.marked for card in golfers):
        return grid
    return [row[:-1] for row in grid]


def golfers_grid_to_save(golfers: Golfers) -> Grid:
    """Return the golfers' table. Names that would take a file over its limit are on their cards' first rows only."""
    grid = golfers_grid(golfers)
    if len(ROLLS) * sum(len(name.encode()) for name in golfers.names) > limits.FILE_BYTES / 3:
        for place, row in enumerate(grid[1:]):
            if place % len(ROLLS):
                row[0] = ""
    return grid


def charts_grids(charts: Charts) -> dict[str, Grid]:
    at_hole = [[*spot, chart.hole_out, *map(str, chart.lines)] for spot, chart in charts.at_hole.items()]
    carries = [[lie, *map(str, chart.lines)] for lie, chart in charts.carries.items()]
    return {
        "at-the-hole": [list(AT_HOLE.required), *at_hole],
        "carries": [list(CARRIES.required), *carries],
        "effects": [list(EFFECTS.required), *map(list, charts.effects)],
    }
