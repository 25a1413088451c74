"""A leaderboard: a row a golfer, with a column for each round's total."""

import re
from collections.abc import Iterator, Sequence

from quickplay_sim.domain import typed
from quickplay_sim.files.reading.forms import Form, numbered
from quickplay_sim.files.reading.layouts.grid import Record, SheetCell
from quickplay_sim.files.reading.table import Table


def _records(table: Table, shared: Sequence[str]) -> Iterator[Record]:
    """Yield each round that was played. Only a golfer's last round can be the one that they withdrew from."""
    columns = numbered(table.indexes, "r")
    played = {row: [n for n in columns if not typed.is_no_score(row.text(columns[n]))] for row in table.rows}
    # A round that is under way has totals in its column only once someone has finished it.
    finished = {rounds[-1] for row, rounds in played.items() if rounds and row.text("thru").upper().startswith("F")}
    for row, rounds in played.items():
        if not rounds:
            row.leave_out("no round")
        elif rounds[-1] in finished and re.fullmatch(r"(?:[1-9]|1[0-7])\*?", row.text("thru")):
            row.leave_out(f"round {rounds.pop()} is not finished")
        for number in rounds:
            cells = {column: row.cell(column) for column in shared}
            cells |= {"round": SheetCell(str(number)), "total": row.cell(columns[number])}
            if number == rounds[-1] and row.marks_withdrawal():
                cells["status"] = SheetCell("WD")
            yield Record(cells, [row.number])


def reshape(table: Table, round_totals: Form) -> Table:
    shared = [each for each in table.indexes if each in round_totals.columns and each not in ("total", "status")]
    header = [*shared, "round", "total", "status"]
    return table.reshaped(round_totals, header, _records(table, shared), "a column a round")
