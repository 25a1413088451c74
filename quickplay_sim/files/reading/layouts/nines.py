"""Finding printed scorecards in a grid: rows under a header of hole numbers, in one piece or a nine at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, HOLE_HEADINGS, header_key, is_headed
from quickplay_sim.files.reading.layouts.plain import Entry, SheetGrid, entry_at, filled_entries

UNLABELLED_HOLES = 6  # so many numbers in order are a header, whatever stands to their left
_LABELS = f"holes? {HOLE_HEADINGS} golfer {GOLFER_HEADINGS}"
_CAPTION = re.compile(r"(?:round|date|course|course condition|wind|rough|event|golfer|player|name)\W*", re.I)
_NOT_LABELS = "(course|layout|event|tournament)(name|id)? date"
_NUMBER = re.compile(r"[-+−–.]?[0-9]|E$")  # E is even par
_ONLY_SUM = "total tot sum"


@dataclass
class Nine:
    """One header and its rows. It may hold any number of holes."""

    number: int
    header: tuple[str, ...]
    holes: dict[int, int]  # numbers, by place
    above: list[Entry]
    rows: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)

    @property
    def label_place(self) -> int | None:
        """Of the column that says what each row is."""
        left = list(range(min(self.holes)))
        for patterns in (f"golfer {GOLFER_HEADINGS}", _LABELS):
            for place in left:
                if is_headed(self.header[place], patterns):
                    return place
        left = [place for place in left if not is_headed(self.header[place], _NOT_LABELS)]
        worded = (place for place in left if any(entry_at(*row, place).text[:1].isalpha() for row in self.rows))
        return next(worded, None)

    def takes(self, cells: Sequence[str]) -> bool:
        numbers = sum(bool(_NUMBER.match(entry_at(0, cells, place).text)) for place in self.holes)
        is_caption = numbers < min(3, len(self.holes)) and _CAPTION.fullmatch(next(filter(None, cells)))
        return numbers > 0 and not is_caption


@dataclass
class LabelledRow:
    label: Entry
    entries: dict[str, Entry]  # by heading
    rows: list[int]


@dataclass
class Scorecard:
    """Nines that follow one another and share no hole."""

    nines: list[Nine]

    @property
    def holes(self) -> set[int]:
        return {hole for nine in self.nines for hole in nine.holes.values()}

    @property
    def above(self) -> list[Entry]:
        return [entry for nine in self.nines for entry in nine.above]

    def headings(self, nine: Nine) -> dict[int, str]:
        """By place, but for the labels'. A nine's own total is its Out or In."""
        label = nine.label_place
        titles = {place: title for place, title in enumerate(nine.header) if title and place != label}
        titles |= {place: str(hole) for place, hole in nine.holes.items()}
        if len(self.nines) > 1 and not any(is_headed(title, "out in") for title in titles.values()):
            sums = [place for place, title in titles.items() if is_headed(title, _ONLY_SUM)]
            alone = any(is_headed(title, _ONLY_SUM) for title in self.nines[0].header)
            if sums and alone:
                first, last = min(nine.holes.values()), max(nine.holes.values())
                titles[sums[0]] = {(1, 9): "Out", (10, 18): "In"}.get((first, last), f"Sum of {first} to {last}")
        return titles

    def rows(self) -> Iterator[LabelledRow]:
        """Each joined across the nines. A label that comes twice in one nine makes two rows."""
        joined: dict[tuple[str, int], LabelledRow] = {}
        for nine in self.nines:
            place, headings, seen = nine.label_place or 0, self.headings(nine), Counter[str]()
            for number, cells in nine.rows:
                label = entry_at(number, cells, place)
                seen[key := header_key(label.text)] += 1
                row = joined.setdefault((key, seen[key]), LabelledRow(label, {}, []))
                row.rows.append(number)
                for column, title in headings.items():
                    if title not in row.entries or not row.entries[title].text:
                        row.entries[title] = entry_at(number, cells, column)
        return iter(joined.values())

    def strays(self) -> Iterator[Entry]:
        """The first cell of each column that has no heading."""
        for nine in self.nines:
            known = {nine.label_place, *self.headings(nine)}
            for row in nine.rows:
                for entry in filled_entries(*row):
                    if entry.column not in known:
                        known.add(entry.column)
                        yield entry


def _holes_in(cells: Sequence[str]) -> dict[int, int]:
    """Empty unless the row is a header."""
    keys = enumerate(map(header_key, cells))
    holes = {place: int(key[1:]) for place, key in keys if key[:1] == "h" and key[1:].isdecimal()}
    numbers = list(holes.values())
    if not numbers or len(set(numbers)) < len(numbers) or min(holes) == 0:
        return {}
    gaps = max(numbers) - min(numbers) + 1 - len(numbers)
    if len(numbers) >= UNLABELLED_HOLES and numbers == sorted(numbers) and gaps <= 2:
        return holes
    labelled = any(is_headed(cell, _LABELS) for cell in cells[: min(holes)])
    return holes if labelled and not gaps and (len(numbers) > 1 or not cells[min(holes)].isdigit()) else {}


def find_scorecards(grid: SheetGrid) -> tuple[list[Scorecard], list[Entry]]:
    """And the text after the last of them."""
    cards: list[Scorecard] = []
    loose: list[Entry] = []
    for number, cells in grid.rows:
        if holes := _holes_in(cells):
            nine = Nine(number, cells, holes, above=loose)
            loose = []
            if cards and cards[-1].holes.isdisjoint(holes.values()):
                cards[-1].nines.append(nine)
            else:
                cards.append(Scorecard([nine]))
        elif cards and cards[-1].nines[-1].takes(cells):
            cards[-1].nines[-1].rows.append((number, cells))
        else:
            loose += filled_entries(number, cells)
    if not cards or cards[0].nines[0].label_place is None:
        return [], []
    return cards, loose
