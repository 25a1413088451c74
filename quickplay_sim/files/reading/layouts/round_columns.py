"""A leaderboard: a row a golfer, with a column for each round's total."""

import re
from collections.abc import Iterator, Sequence

from quickplay_sim.domain import typed
from quickplay_sim.files.reading.forms import Form, numbered
from quickplay_sim.files.reading.layouts.plain import Entry, Line
from quickplay_sim.files.reading.table import Row, Table

NAME = "a column a round"


def _last_round(row: Row, numbers: Sequence[int]) -> int:
    return max((number for number in numbers if not typed.is_no_score(row.text(f"r{number}"))), default=0)


def _lines(table: Table, header: Sequence[str], shared: Sequence[str]) -> Iterator[Line]:
    """Only a golfer's last round can be the one that they withdrew from."""
    numbers = numbered(table.places, "r")
    # With no one through it, the round that is under way has no total yet.
    finished = {_last_round(row, numbers) for row in table.rows if row.text("thru").upper().startswith("F")}
    for row in table.rows:
        totals = {number: row.entry(f"r{number}") for number in numbers}
        played = [number for number, total in totals.items() if not typed.is_no_score(total.text)]
        if not played:
            row.leave_out("no round")
        elif played[-1] in finished and re.fullmatch(r"(?:[1-9]|1[0-7])\*?", row.text("thru")):
            row.leave_out(f"round {played.pop()} is not finished")
        withdrew = any(map(typed.is_withdrawal, row.cells))
        for number in played:
            entries = {column: row.entry(column) for column in shared}
            entries |= {"round": Entry(str(number)), "total": totals[number]}
            entries["status"] = Entry("WD" if withdrew and number == played[-1] else "")
            yield Line.of(header, entries, [row.number])


def reshape(table: Table, round_totals: Form) -> Table:
    shared = [column for column in table.places if column in round_totals.columns and column not in ("total", "status")]
    header = [*shared, "round", "total", "status"]
    return table.reshaped(round_totals, header, _lines(table, header, shared), NAME)
