"""A course's scorecard: holes across the top, and a row each for Par, Yards and the rest."""

from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, SheetLayout
from quickplay_sim.files.reading.layouts.printed_scorecards import PrintedScorecard, find_scorecards


def _rows_by_label(card: PrintedScorecard) -> dict[str, Record]:
    rows = {}
    for cell, record in card.rows():
        label = cell.text or "no label"
        rows[f"{label} (row {cell.row})" if label in rows else label] = record
    return rows


def reshape(grid: SheetGrid) -> Reshaped | None:
    cards, after = find_scorecards(grid)
    if not cards:
        return None
    naming = ["hole", "card"] if len(cards) > 1 else ["hole"]  # a column tells several scorecards apart
    reshaped = Reshaped(cards[0].header_row, naming, unused=after, is_transposed=True)
    for number, card in enumerate(cards, 1):
        reshaped.unused += [*card.above, *card.unheaded()]
        if min(card.holes) == 2:
            reshaped.faults.append((card.header_row, "the holes start at 2: is the heading of hole 1 mistyped?"))
        rows = _rows_by_label(card)
        for nine in card.nines:
            for column, title in card.headings(nine).items():
                hole = SheetCell(title, nine.header.number, column)
                if column in nine.holes or matches(title, "out in total tot"):
                    cells = {label: row.cells.get(title, BLANK) for label, row in rows.items()}
                    cells.update(zip(naming, (hole, SheetCell(str(number)))))
                    reshaped.records.append(Record(cells, [hole.row]))
                else:
                    reshaped.unused.append(hole)
    return reshaped


HOLES_ACROSS = SheetLayout("holes across the top", reshape)
