"""A row for each hole played, as apps and tours export them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain import limits
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.plain import Entry, Line
from quickplay_sim.files.reading.scores.days import day_of
from quickplay_sim.files.reading.table import Row, Table

NAME = "a row for each hole played"
_OF_ONE_HOLE = ("hole", "strokes", "par")
_CONDITIONS = ("course condition", "wind", "rough")  # these may stand on any one row of the round
_NOT_PLAYED = "-"


@dataclass
class _Round:
    said: dict[str, Entry]
    holes: dict[int, Row] = field(default_factory=dict)


def _rounds(table: Table, shared: Sequence[str]) -> list[_Round]:
    """A hole that comes again starts another scorecard, so that a round given twice is seen as that."""
    naming = [column for column in shared if column not in _CONDITIONS]
    rounds, latest = [], dict[tuple[str, ...], _Round]()
    for row in table.rows:
        if (hole := row.read("hole", hole_number)) is None:
            continue
        key = tuple(fold(day_of(row.text(column)) if column == "date" else row.text(column)) for column in naming)
        if key not in latest or hole in latest[key].holes:
            latest[key] = _Round({column: row.entry(column) for column in shared})
            rounds.append(latest[key])
        played = latest[key]
        played.holes[hole] = row
        for column in filter(row.text, _CONDITIONS):
            if not (said := played.said[column]).text:
                played.said[column] = row.entry(column)
            elif said.text != row.text(column):
                row.fault(f"a round has one {column}, and row {said.row} gives this round another", column)
    return rounds


def _lines(rounds: Sequence[_Round], header: Sequence[str], numbers: Sequence[int]) -> Iterator[Line]:
    for played in rounds:
        rows = [row.number for row in played.holes.values()]
        entries = played.said | {f"h{hole}": Entry(_NOT_PLAYED, rows[0]) for hole in numbers}
        for hole, row in played.holes.items():
            entries[f"h{hole}"] = row.entry("strokes")
            entries[f"par{hole}"] = row.entry("par")
        yield Line.of(header, entries, rows)


def reshape(table: Table, scorecards: Form) -> Table:
    shared = [column for column in table.places if column not in _OF_ONE_HOLE]
    rounds = _rounds(table, shared)
    numbers = sorted({hole for played in rounds for hole in played.holes})
    if len(numbers) > limits.HOLES or len(numbers) * len(rounds) > limits.SHEET_CELLS:
        raise table.refusal(f"the rounds span more than the limit of {limits.HOLES} holes or of a sheet's cells")
    families = ("h", "par") if table.has("par") else ("h",)
    header = [*shared, *(f"{family}{hole}" for family in families for hole in numbers)]
    return table.reshaped(scorecards, header, _lines(rounds, header, numbers), NAME)
