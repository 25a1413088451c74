"""Columns that add up others, such as Out, In and Total."""

from collections.abc import Sequence

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import is_broken

_MOST = 10**6


def stated_sum(row: Row, column: str) -> int | None:
    try:
        return typed.whole(row.text(column), 0, _MOST)
    except InputError:
        return None


def check_sums(table: Table, column: str, sums: Sequence[tuple[Row, int]], *, of: str, surely: bool) -> None:
    """Unless the heading `surely` means this sum, a column that mostly disagrees is something else, as a net score."""
    stated = [
        (row, total) for row, total in sums if not (typed.is_nothing(text := row.text(column)) or is_broken(text))
    ]
    wrong = [(row, total) for row, total in stated if stated_sum(row, column) != total]
    if not surely and 2 * len(wrong) > len(stated):
        table.ignore(column, f"not the sum of its {of}")
        return
    is_another_figure = len(wrong) > max(len(stated) / 2, 1)
    for row, total in wrong:
        if not typed.is_no_score(row.text(column)):
            way_out = [Pick("column", table.title(column), "")] if is_another_figure else row.leaving_out
            row.fault(f"{quoted(row.text(column))} is not the sum of its {of}, which is {total}", column, way_out)
