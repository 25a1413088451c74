"""Courses, golfers and charts as the tables that the reader takes back."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.shots import ShotRow, readings_text
from quickplay_sim.domain.text import spans
from quickplay_sim.files.reading.charts import AT_HOLE, CARRIES, EFFECTS
from quickplay_sim.files.reading.conditions import CONDITIONS
from quickplay_sim.files.reading.course import FITTED_TO
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import GOLFER_CARDS, MARK
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.shots import SHOTS
from quickplay_sim.files.writing.formats import Grid


def _layout_columns(holes: Sequence[Hole]) -> list[str]:
    if not any((hole.yards and not hole.shots) or hole.layout != Layout() for hole in holes):
        return []
    has_drops = any(hole.layout.drop_hazard for hole in holes)
    return [name for name in LAYOUT_BOUNDS if has_drops or name != "drop_hazard"]


def _own_heading(heading: str, ours: Iterable[str], own: Iterable[str]) -> str:
    """Return the heading of a user's column, changed if we now write a column of that name."""
    if header_key(heading) not in map(header_key, ours):
        return heading
    return _own_heading(f"own {heading}", [*ours, *own], ())


def _holes_grid(course: Course) -> Grid:
    holes = course.holes
    extras = list(dict.fromkeys(heading for hole in holes for heading, _ in hole.extras))
    by_hole: dict[str, list[object]] = {
        "hole": [hole.number for hole in holes],
        "par": [hole.par for hole in holes],
        "yards": [hole.yards for hole in holes],
    }
    if holes[0].stroke_index:
        by_hole["stroke index"] = [hole.stroke_index for hole in holes]
    for name in _layout_columns(holes):
        by_hole[name] = [getattr(hole.layout, name) for hole in holes]
    title = "" if "course" in map(header_key, extras) else course.own_title
    whole_course = {"course": title, "tees": course.tees, "rating": course.rating, "slope": course.slope}
    on_first_row = {
        name: [value, *["" if isinstance(value, str) else None] * (len(holes) - 1)]
        for name, value in whole_course.items()
        if value
    }
    ours = [*by_hole, *on_first_row]
    own = {_own_heading(each, ours, extras): [dict(hole.extras).get(each, "") for hole in holes] for each in extras}
    columns = by_hole | own | on_first_row
    return [list(columns), *map(list, zip(*columns.values()))]


def _hole_cards_grid(holes: Sequence[Hole]) -> Grid:
    rows = [[hole.number, *line] for hole in holes if hole.card for line in hole.card.lines()]
    return [list(HOLE_CARDS.required), *rows]


def conditions_grid(conditions: ConditionsTable) -> Grid:
    grid: Grid = [list(CONDITIONS.required)]
    for row in conditions.rows:
        chances = " and ".join(spans(row.faces))
        grid.append([str(row.kind), row.name, row.letter or "None", chances or "N/A"])
    return grid


def _shots_grid(rows: Iterable[ShotRow]) -> Grid:
    grid: Grid = [list(SHOTS.columns)]
    for row in rows:
        stroke = [row.hole, row.spot, COLUMNS[row.column], readings_text(row.low, row.high)]
        chance = "" if row.chance == 1 else str(row.chance)
        grid.append([*stroke, row.to, row.penalty, chance, row.letter, row.mark])
    return grid


def course_grids(course: Course) -> dict[str, Grid | None]:
    """Return a course's tables, with None for those that it lacks. One with no game has no entry for `shots`."""
    sources = [list(map(str, astuple(source))) for source in course.sources]
    shots = {"shots": _shots_grid(course.shots)} if course.has_shots else {}
    return {
        "holes": _holes_grid(course),
        "quickplay": _hole_cards_grid(course.holes) if course.has_cards else None,
        "conditions": conditions_grid(course.conditions) if course.conditions.rows else None,
        **shots,
        "fitted-to": [list(FITTED_TO.required), *sources] if sources else None,
    }


def golfers_grid(golfers: Golfers) -> Grid:
    """Return the golfers' table. A plus handicap is negative, since a spreadsheet would drop its sign."""
    optional: dict[str, list[object]] = {}
    if any(card.marked for card in golfers):
        optional["scale"] = [MARK if card.marked else "" for card in golfers]
    if any(card.handicap is not None for card in golfers):
        optional["handicap"] = [card.handicap for card in golfers]
    grid: Grid = [[*GOLFER_CARDS.required, *optional]]
    for card, *values in zip(golfers, *optional.values()):
        grid += [[card.name, card.qp, *line, *values] for line in card.lines()]
    return grid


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
