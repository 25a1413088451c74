"""Printed scorecards: rows such as Par and Yards under a header of hole numbers, in one piece or a nine at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.text import grouped
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, HOLE_HEADINGS, header_key, matches
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, SheetRow
from quickplay_sim.files.reading.ratings import wording

UNLABELLED_HOLES = 6  # this many numbers in order are a header, whatever stands to their left
_LABELS = f"holes {HOLE_HEADINGS} {GOLFER_HEADINGS}"
_CAPTION = re.compile(r"(?:round|date|course|course condition|wind|rough|event|golfer|player|name)\W*", re.I)
_NOT_LABELS = "(course|layout|event|tournament)(name|id)? date"
_NUMBER = re.compile(r"[-+−–.]?[0-9]|E$")  # E is even par
_TOTAL = "total tot sum"
_SUMS = "out in total tot"
_AVERAGE = "(scoring|stroke|score|field)?(average|avg)(score|strokes)? mean(score)?"
_GENDER = re.compile(r"^(?:gender|sex)\b", re.I)


def _is_for_ratings(title: str) -> bool:
    """Return whether a column beside the holes could hold a tee's rating, or say whose it is. Hcp is a golfer's."""
    if matches(title, f"{_SUMS} y(ar)?ds yardage length met(re|er)s"):
        return False
    heading = wording.heading_of(f"{title} {wording.RATING}")
    return bool(_GENDER.match(title) or (heading and wording.STROKE_INDEX not in heading.kinds))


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
        is_rating = numbers <= max(2, len(self.holes) / 2) and bool(self._figures_among(row))
        return numbers > 0 and not (is_caption or is_rating)

    def is_stroke_index(self, row: SheetRow) -> bool:
        """Return whether a row is labelled as the stroke index, whose numbers may run in order like a header's."""
        label = self.label_column() or 0
        heading = wording.heading_of(row.text(label))
        return bool(heading and wording.STROKE_INDEX in heading.kinds) and row.text(label) != self.header.text(label)

    def _figures_among(self, row: SheetRow) -> list[wording.Figure]:
        """Return the ratings and slopes that stand under the holes, as in the row `Slope,128`."""
        label = ", ".join(filter(None, row.cells[: min(self.holes)]))
        text = ", ".join(filter(None, row.cells[: max(self.holes) + 1]))
        return wording.figures_in(text)[len(wording.figures_in(label)) :]

    def has_only_sums(self, row: SheetRow) -> bool:
        """Return whether a row has a figure of the whole course under Out, In or Total, and nothing under a hole."""
        label, *cells = row.filled()
        is_of_the_course = matches(label.text, _AVERAGE) or wording.heading_of(label.text)
        return bool(is_of_the_course and cells) and all(matches(self.header.text(each.column), _SUMS) for each in cells)

    def ratings_beside(self) -> Iterator[tuple[SheetCell, set[int]]]:
        """Yield the ratings that stand beside a tee's lengths as a line of text, with the columns that hold them."""
        label = self.label_column() or 0
        width = max((len(row.cells) for row in self.rows), default=0)
        columns = [column for column in range(width) if column != label and _is_for_ratings(self.header.text(column))]
        columns.sort(key=lambda column: not _GENDER.match(self.header.text(column)))
        for row in self.rows:
            if not (cells := [row.cell(column) for column in columns if row.text(column)]):
                continue
            texts = [f"{self.header.text(cell.column)} {cell.text}".strip() for cell in cells]
            line = ", ".join([row.text(label), *(_GENDER.sub("", text) for text in texts)])
            if len(wording.figures_in(line)) > len(wording.figures_in(row.text(label))):
                yield row.cell(label).with_text(line), {cell.column for cell in cells}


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


def find_scorecards(
    grid: SheetGrid, also: Callable[[Nine, SheetRow], bool] | None = None
) -> tuple[list[PrintedScorecard], list[SheetCell]]:
    """Return a grid's scorecards, and the text after the last. `also` keeps rows that have no number under a hole."""
    cards: list[PrintedScorecard] = []
    loose: list[SheetCell] = []
    for row in grid.rows:
        holes = _holes_in(row.cells)
        if holes and not (cards and cards[-1].nines[-1].is_stroke_index(row)):
            if not (cards and cards[-1].holes.isdisjoint(holes.values())):
                cards.append(PrintedScorecard(row.number))
            cards[-1].nines.append(Nine(row, holes, above=loose))
            cards[-1].holes.update(holes.values())
            loose = []
        elif cards and ((nine := cards[-1].nines[-1]).takes(row) or (also and also(nine, row))):
            nine.rows.append(row)
        else:
            loose += row.filled()
    return (cards, loose) if cards and cards[0].nines[0].label_column() is not None else ([], [])


def _rows_by_label(card: PrintedScorecard) -> dict[str, Record]:
    rows = {}
    for cell, record in card.rows():
        label = cell.text or "no label"
        rows[f"{label} (row {cell.row})" if label in rows else label] = record
    return rows


def _lines(cells: Sequence[SheetCell]) -> Iterator[SheetCell]:
    """Yield text outside a scorecard, with the cells of a row as one where they give figures of the course."""
    for row in grouped(cells, lambda cell: cell.row).values():
        line = ", ".join(cell.text for cell in row)
        is_one = wording.has_figures(line) or wording.heading_of(line) or matches(row[0].text, "tees?")
        yield from [row[0].with_text(line)] if is_one else row


def reshape_holes_across(grid: SheetGrid, *, with_sums: bool = True) -> Reshaped | None:
    """Reshape a course's own scorecard into a row a hole."""
    cards, after = find_scorecards(grid, Nine.has_only_sums if with_sums else None)
    if not cards:
        return None
    naming = ["hole", "card"] if len(cards) > 1 else ["hole"]  # a column tells several scorecards apart
    reshaped = Reshaped(cards[0].header_row, naming, unused=list(_lines(after)), is_transposed=True)
    for number, card in enumerate(cards, 1):
        beside = [each for nine in card.nines for each in nine.ratings_beside()]
        rating_columns = {column for _, columns in beside for column in columns}
        reshaped.unused += [*_lines(card.above), *(line for line, _ in beside)]
        reshaped.unused += (cell for cell in card.unheaded() if cell.column not in rating_columns)
        if min(card.holes) == 2:
            reshaped.faults.append((card.header_row, "the holes start at 2: is the heading of hole 1 mistyped?"))
        rows = _rows_by_label(card)
        for nine in card.nines:
            for column, title in card.headings(nine).items():
                hole = SheetCell(title, nine.header.number, column)
                if column in nine.holes or matches(title, _SUMS):
                    cells = {label: row.cells.get(title, BLANK) for label, row in rows.items()}
                    cells.update(zip(naming, (hole, SheetCell(str(number)))))
                    reshaped.records.append(Record(cells, [hole.row]))
                elif column not in rating_columns:
                    reshaped.unused.append(hole)
    return reshaped
