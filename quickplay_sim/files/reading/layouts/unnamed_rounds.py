"""Totals that are headed only by numbers or dates, or by nothing, or that stand in one cell as `69-70=139`."""

import re
import statistics
from collections.abc import Iterable

from quickplay_sim.domain import limits, typed
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, matches
from quickplay_sim.files.reading.layouts.grid import Record, Reshaped, SheetCell, SheetGrid

_NUMBER_OR_DATE = re.compile(r"[0-9]{1,2}|[0-9]{1,4}[-/.][0-9]{1,2}(?:[-/.][0-9]{1,4})?(?:T.*)?")
_ADDED_UP = re.compile(r"([0-9]{2,3}(?: ?[-–+] ?[0-9]{2,3})+) ?[=—] ?([0-9]{2,4})")
HIGHEST_ROUND = 130  # more is a hole's yards


def _are_rounds(texts: Iterable[str]) -> bool:
    """Return whether numbers are the size of rounds, and not of pars, scores on holes or yards."""
    numbers = [int(text) for text in texts if typed.is_number(text, 4) and text != "0"]
    if not numbers or sum(number <= limits.PAR for number in numbers) > len(numbers) / 20:
        return False
    return limits.STROKES < statistics.median(numbers) <= HIGHEST_ROUND


def _taken_apart(cell: SheetCell) -> dict[str, SheetCell]:
    if not (match := _ADDED_UP.fullmatch(cell.text)):
        return {"R1": cell}
    rounds = {f"R{number}": cell.with_text(text) for number, text in enumerate(re.findall("[0-9]+", match[1]), 1)}
    return rounds | {"Total": cell.with_text(match[2])}


def reshape_unnamed_rounds(grid: SheetGrid) -> Reshaped | None:
    above, rows = grid.split(lambda row: any(matches(title, GOLFER_HEADINGS) for title in row.cells))
    if len(rows) < 2:
        return None
    header, *body = rows
    titles = {cell.column: cell.text for cell in header.filled()}
    rounds = [column for column, title in titles.items() if _NUMBER_OR_DATE.fullmatch(title)]
    added_up = next((cell.column for cell in body[0].filled() if _ADDED_UP.fullmatch(cell.text)), None)
    if added_up is None and not _are_rounds(row.text(column) for row in body for column in rounds):
        return None
    titles |= {column: f"R{number}" for number, column in enumerate(rounds, 1)}
    reshaped = Reshaped(header.number, [], unused=above)
    for row in body:
        cells = {title: row.cell(column) for column, title in titles.items() if column != added_up}
        if added_up is not None:
            cells |= _taken_apart(row.cell(added_up))
        reshaped.records.append(Record(cells, [row.number]))
        reshaped.unused += (cell for cell in row.filled() if cell.column not in titles)
    return reshaped


def reshape_bare_totals(grid: SheetGrid) -> Reshaped | None:
    """Reshape a column of totals that has no heading."""
    rows = [row.filled() for row in grid.rows]
    if not all(len(cells) == 1 and cells[0].text[0].isdecimal() for cells in rows):
        return None
    if not _are_rounds(cells[0].text for cells in rows):
        return None
    return Reshaped(grid.rows[0].number - 1, ["total"], [Record({"total": cell}, [cell.row]) for (cell,) in rows])
