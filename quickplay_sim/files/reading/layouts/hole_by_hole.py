"""A row for each hole played, as apps and tours export them."""

from collections.abc import Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.grid import Record, SheetCell
from quickplay_sim.files.reading.scores.days import day_of
from quickplay_sim.files.reading.table import Row, Table


class _Round(NamedTuple):
    cells: dict[str, SheetCell]  # what its rows share
    holes: dict[int, Row]

    def add(self, hole: int, row: Row) -> None:
        """Add a hole's row, and any conditions on it, since they may stand on any one row of the round."""
        self.holes[hole] = row
        for column in filter(row.text, CONDITION_COLUMNS):
            if not (known := self.cells[column]).text:
                self.cells[column] = row.cell(column)
            elif known.text != row.text(column):
                row.fault(f"a round has one {column}, and row {known.row} gives this round another", column)

    def record(self, numbers: Sequence[int]) -> Record:
        rows = [row.number for row in self.holes.values()]
        cells = self.cells | {f"h{hole}": SheetCell("-", rows[0]) for hole in numbers}  # a dash is a hole not played
        for hole, row in self.holes.items():
            cells[f"h{hole}"] = row.cell("strokes")
            cells[f"par{hole}"] = row.cell("par")
        return Record(cells, rows)


def _rounds(table: Table, shared: Sequence[str]) -> list[_Round]:
    """Group rows into rounds. A hole that comes again starts another, so that a round given twice is seen."""
    naming = [column for column in shared if column not in CONDITION_COLUMNS]
    rounds = []
    latest: dict[tuple[str, ...], _Round] = {}
    for row in table.rows:
        if hole := row.read("hole", hole_number):
            key = tuple(fold(day_of(row.text(column)) if column == "date" else row.text(column)) for column in naming)
            if key not in latest or hole in latest[key].holes:
                latest[key] = _Round({column: row.cell(column) for column in shared}, {})
                rounds.append(latest[key])
            latest[key].add(hole, row)
    return rounds


def reshape(table: Table, scorecards: Form) -> Table:
    shared = [column for column in table.indexes if column not in ("hole", "strokes", "par")]
    rounds = _rounds(table, shared)
    numbers = sorted({hole for played in rounds for hole in played.holes})
    if len(numbers) > limits.HOLES or len(numbers) * len(rounds) > limits.SHEET_CELLS:
        raise table.refusal(f"the rounds span more than the limit of {limits.HOLES} holes or of a sheet's cells")
    families = ("h", "par") if table.has("par") else ("h",)
    header = [*shared, *(f"{family}{hole}" for family in families for hole in numbers)]
    return table.reshaped(scorecards, header, (each.record(numbers) for each in rounds), "a row for each hole played")
