"""Columns that add up others, such as Out, In and Total."""

from quickplay_sim.domain import typed
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import is_broken


def check_sums(table: Table, column: str, sums: dict[Row, int], *, of: str, surely: bool) -> None:
    """Log sums that are wrong. Unless the heading `surely` means this sum, ignore a column that mostly disagrees."""
    stated = [row for row in sums if not (typed.is_nothing(row.text(column)) or is_broken(row.text(column)))]
    wrong = [row for row in stated if row.whole(column) != sums[row]]
    if not surely and 2 * len(wrong) > len(stated):
        table.ignore(column, f"not the sum of its {of}")
        return
    is_another_figure = len(wrong) > max(len(stated) / 2, 1)
    for row in wrong:
        if not typed.is_no_score(row.text(column)):
            way_out = table.leaving_out(column) if is_another_figure else row.leaving_out()
            row.fault(f"{quoted(row.text(column))} is not the sum of its {of}, which is {sums[row]}", column, way_out)
