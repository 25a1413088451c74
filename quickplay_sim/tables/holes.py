"""The holes table, from and to a table."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.tables.reader import Form, Row, Table, header_key
from quickplay_sim.tables.writing import Grid

HOLES = Form("holes", ("hole", "par"), ("yards", *LAYOUT_BOUNDS))
SUBTOTALS = ("out", "in", "total", "totals")


class HoleRow(NamedTuple):
    number: int
    hole: Hole | None  # None if its par cannot be read
    row: Row


def hole_number(text: str) -> int:
    return typed.whole(text, 1, limits.HOLE_NUMBER)


def _hole_row(row: Row) -> HoleRow | None:
    number, par = row.read("hole", hole_number), row.read("par", typed.whole, 1, limits.PAR)
    yards = row.read_optional("yards", typed.whole, 1, limits.YARDS)
    numbers = {key: row.read_optional(key, typed.whole, *bounds) for key, bounds in LAYOUT_BOUNDS.items()}
    layout = Layout(**{key: value for key, value in numbers.items() if value is not None})
    extras = tuple((column, row.text(column)) for column in row.table.other_columns)
    if number is None:
        return None
    return HoleRow(number, None if par is None else Hole(number, par, yards, layout, extras=extras), row)


def hole_rows(table: Table) -> list[HoleRow]:
    """In playing order."""
    rows = [row for row in table.rows if header_key(row.text("hole")) not in SUBTOTALS]
    if not 1 <= len(rows) <= limits.HOLES:
        cause = f"{len(rows):,} holes are outside the limit of 1 to {limits.HOLES}"
        raise InputError(Fault(cause, table.file))
    holes: dict[int, HoleRow] = {}
    for read in filter(None, map(_hole_row, rows)):
        first = holes.setdefault(read.number, read)
        if first is not read:
            read.row.fault(f"hole {read.number} is repeated: it is also in row {first.row.number}", "hole")
    if len(holes) == len(rows) and (missing := set(range(min(holes), max(holes))) - set(holes)):
        table.fault(f"hole {listed(spans(missing))} is missing")
    return [holes[number] for number in sorted(holes)]


def holes_grid(holes: Sequence[Hole]) -> Grid:
    laid_out = any(hole.yards or hole.layout != Layout() for hole in holes)
    extras = list(dict.fromkeys(title for hole in holes for title, _ in hole.extras))
    grid: Grid = [["hole", "par", "yards", *(LAYOUT_BOUNDS if laid_out else ()), *extras]]
    for hole in holes:
        layout, own = astuple(hole.layout) if laid_out else (), dict(hole.extras)
        grid.append([hole.number, hole.par, hole.yards, *layout, *(own.get(title, "") for title in extras)])
    return grid
