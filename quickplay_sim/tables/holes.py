"""The holes table, from and to a table."""

from collections.abc import Sequence
from dataclasses import astuple, fields

from quickplay_sim.domain import limits
from quickplay_sim.domain.course import MOST_HAZARD, MOST_SHIFT, PLAYING_YARDS, Hole, Layout
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.tables import values
from quickplay_sim.tables.reader import Form, Row, Table, header_key
from quickplay_sim.tables.writing import Grid

LAYOUT = tuple(field.name for field in fields(Layout))
HOLES = Form("holes", ("hole", "par"), ("yards", *LAYOUT))
SUBTOTALS = ("out", "in", "total", "totals")
_BOUNDS = {"shift": (-MOST_SHIFT, MOST_SHIFT), "hazard": (0, MOST_HAZARD), "yards": PLAYING_YARDS}


def hole_number(text: str) -> int:
    return values.whole(text, 1, 9999)


def hole_rows(table: Table) -> list[tuple[Hole, Row]]:
    """Each hole with its row, in playing order. A hole whose par cannot be read has par 0."""
    rows = [row for row in table.rows if header_key(row.text("hole")) not in SUBTOTALS]
    if not 1 <= len(rows) <= limits.HOLES:
        cause = f"{len(rows):,} holes are outside the limit of 1 to {limits.HOLES}"
        raise InputError(Fault(cause, table.file))
    holes: dict[int, tuple[Hole, Row]] = {}
    for row in rows:
        number, par = row.read("hole", hole_number), row.read("par", values.whole, 1, limits.PAR)
        yards = row.read_optional("yards", values.whole, 1, limits.YARDS)
        layout = {key: row.read_optional(key, values.whole, *_BOUNDS[key.split("_")[1]]) for key in LAYOUT}
        given = {key: value for key, value in layout.items() if value is not None}
        extras = tuple((column, row.text(column)) for column in table.other_columns)
        if number in holes:
            row.fault(f"hole {number} is repeated: it is also in row {holes[number][1].number}", "hole")
        elif number is not None:
            holes[number] = Hole(number, par or 0, yards, Layout(**given), extras=extras), row
    if len(holes) == len(rows) and (missing := set(range(min(holes), max(holes))) - set(holes)):
        table.fault(f"hole {listed(spans(missing))} is missing")
    return [holes[number] for number in sorted(holes)]


def holes_grid(holes: Sequence[Hole]) -> Grid:
    laid_out = any(hole.yards or hole.layout != Layout() for hole in holes)
    grid: Grid = [["hole", "par", "yards", *LAYOUT * laid_out, *dict(holes[0].extras)]]
    for hole in holes:
        layout = astuple(hole.layout) * laid_out
        grid.append([hole.number, hole.par, hole.yards, *layout, *dict(hole.extras).values()])
    return grid
