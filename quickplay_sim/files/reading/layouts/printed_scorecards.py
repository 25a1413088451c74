"""Printed scorecards: rows such as Par and Yards under a header of hole numbers, in one piece or a nine at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, HOLE_HEADINGS, header_key, matches
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, SheetRow

UNLABELLED_HOLES = 6  # this many numbers in order are a header, whatever stands to their left
_LABELS = f"holes {HOLE_HEADINGS} {GOLFER_HEADINGS}"
_CAPTION = re.compile(r"(?:round|date|course|course condition|wind|rough|event|golfer|player|name)\W*", re.I)
_NOT_LABELS = "(course|layout|event|tournament)(name|id)? date"
_NUMBER = re.compile(r"[-+−–.]?[0-9]|E$")  # E is even par
_TOTAL = "total tot sum"


@dataclass
class Nine:
    """A nine is one header and its rows, though it may hold any number of holes."""

    header: SheetRow
    holes: dict[int, int]  # their numbers, by column
    above: list[SheetCell]
    rows: list[SheetRow] = field(default_factory=list)

    def label_column(self) -> int | None:
        """Return the column that says what each row is."""
        left = self.header.cells[: min(self.holes)]
        for patterns in (GOLFER_HEADINGS, _LABELS):
            for column, title in enumerate(left):
                if matches(title, patterns):
                    return column
        for column, title in enumerate(left):
            if not matches(title, _NOT_LABELS) and any(row.text(column)[:1].isalpha() for row in self.rows):
                return column
        return None

    def takes(self, row: SheetRow) -> bool:
        numbers = sum(bool(_NUMBER.match(row.text(column))) for column in self.holes)
        is_caption = numbers < min(3, len(self.holes)) and _CAPTION.fullmatch(row.filled()[0].text)
        return numbers > 0 and not is_caption


@dataclass
class PrintedScorecard:
    """A printed scorecard is made of nines that follow one another and share no hole."""

    header_row: int
    nines: list[Nine] = field(default_factory=list)
    holes: set[int] = field(default_factory=set)

    @property
    def above(self) -> list[SheetCell]:
        return [cell for nine in self.nines for cell in nine.above]

    def headings(self, nine: Nine) -> dict[int, str]:
        """Return a nine's headings by column, without that of its labels. A nine's own total is its Out or In."""
        label = nine.label_column()
        titles = {cell.column: cell.text for cell in nine.header.filled() if cell.column != label}
        titles |= {column: str(hole) for column, hole in nine.holes.items()}
        if len(self.nines) > 1 and not any(matches(title, "out in") for title in titles.values()):
            totals = [column for column, title in titles.items() if matches(title, _TOTAL)]
            if totals and any(matches(title, _TOTAL) for title in self.nines[0].header.cells):
                ends = min(nine.holes.values()), max(nine.holes.values())
                titles[totals[0]] = {(1, 9): "Out", (10, 18): "In"}.get(ends, f"Sum of {ends[0]} to {ends[1]}")
        return titles

    def rows(self) -> list[tuple[SheetCell, Record]]:
        """Return each label with its row, joined across the nines. A label that a nine has twice makes two rows."""
        joined: dict[tuple[str, int], tuple[SheetCell, Record]] = {}
        for nine in self.nines:
            label_column = nine.label_column() or 0
            headings = self.headings(nine)
            seen = Counter[str]()
            for row in nine.rows:
                key = header_key(row.text(label_column))
                seen[key] += 1
                _, record = joined.setdefault((key, seen[key]), (row.cell(label_column), Record({}, [])))
                record.rows.append(row.number)
                for column, title in headings.items():
                    if not record.cells.get(title, BLANK).text:
                        record.cells[title] = row.cell(column)
        return list(joined.values())

    def unheaded(self) -> Iterator[SheetCell]:
        """Yield the first cell of each column that has no heading."""
        for nine in self.nines:
            known = {nine.label_column(), *self.headings(nine)}
            for cell in (cell for row in nine.rows for cell in row.filled()):
                if cell.column not in known:
                    known.add(cell.column)
                    yield cell


def _holes_in(cells: Sequence[str]) -> dict[int, int]:
    """Return the hole numbers by column, if the row is a header."""
    keys = enumerate(map(header_key, cells))
    holes = {column: int(key[1:]) for column, key in keys if key[:1] == "h" and key[1:].isdecimal()}
    numbers = list(holes.values())
    if not numbers or len(set(numbers)) < len(numbers) or min(holes) == 0:
        return {}
    gaps = max(numbers) - min(numbers) + 1 - len(numbers)
    if len(numbers) >= UNLABELLED_HOLES and numbers == sorted(numbers) and gaps <= 2:
        return holes
    labelled = any(matches(cell, _LABELS) for cell in cells[: min(holes)])
    return holes if labelled and not gaps and (len(numbers) > 1 or not cells[min(holes)].isdigit()) else {}


def find_scorecards(grid: SheetGrid) -> tuple[list[PrintedScorecard], list[SheetCell]]:
    """Return a grid's scorecards, and the text after the last of them."""
    cards: list[PrintedScorecard] = []
    loose: list[SheetCell] = []
    for row in grid.rows:
        if holes := _holes_in(row.cells):
            if not (cards and cards[-1].holes.isdisjoint(holes.values())):
                cards.append(PrintedScorecard(row.number))
            cards[-1].nines.append(Nine(row, holes, above=loose))
            cards[-1].holes.update(holes.values())
            loose = []
        elif cards and cards[-1].nines[-1].takes(row):
            cards[-1].nines[-1].rows.append(row)
        else:
            loose += row.filled()
    return (cards, loose) if cards and cards[0].nines[0].label_column() is not None else ([], [])


def _rows_by_label(card: PrintedScorecard) -> dict[str, Record]:
    rows = {}
    for cell, record in card.rows():
        label = cell.text or "no label"
        rows[f"{label} (row {cell.row})" if label in rows else label] = record
    return rows


def reshape_holes_across(grid: SheetGrid) -> Reshaped | None:
    """Reshape a course's own scorecard into a row a hole."""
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
