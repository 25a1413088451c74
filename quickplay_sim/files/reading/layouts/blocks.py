"""Finding cards in a grid: blocks of lines under W, I and P, and the text around each."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import header_key, is_headed
from quickplay_sim.files.reading.layouts.plain import Entry, SheetGrid, entry_at, filled_entries
from quickplay_sim.files.reading.workbooks.cells import is_broken

CARD_HEADINGS = {"W": "wood woods", "I": "iron irons", "P": "putt putts putter putting"}
_HEADS = {word: column for column, words in CARD_HEADINGS.items() for word in (column.lower(), *words.split())}
_CARD_CELL = re.compile(r"[Xx]? ?[0-9]{1,4}\b|[Xx]?[0-9]{1,4}\S{1,6}$")
_TITLE_WORD = re.compile(r"\b(?:hole|par|yards|yds|qp)\b", re.I)
_NEARBY = (0, -1, 1, -2, 2)  # text may start a column or two off its block


@dataclass(eq=False)
class Block:
    """One header and its lines. The `key` column holds the rolls or the readings."""

    number: int  # of the header's row
    key: int
    key_title: str
    places: dict[str, int]  # of W, I and P
    span: range  # the columns that are its own
    to_the_left: list[Entry]  # other headings, between it and the block before
    mistyped: str = ""  # what is wrong with its header
    left: "Block | None" = None
    over: "Block | None" = None  # the block that stands above it
    lines: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)
    above: list[Entry] = field(default_factory=list)  # text since the block over it
    below: list[Entry] = field(default_factory=list)  # text after it, if it is the last in its columns

    @property
    def last_row(self) -> int:
        return self.lines[-1][0] if self.lines else self.number

    @property
    def keys(self) -> set[str]:
        return {entry_at(number, cells, self.key).text for number, cells in self.lines}

    def entries(self, grid: SheetGrid, number: int, cells: Sequence[str]) -> dict[str, Entry]:
        """W, I and P. A cell that is merged across them counts for each."""
        found = {title: entry_at(number, cells, place) for title, place in self.places.items()}
        merged = grid.sheet.merged_across
        return {
            title: entry if entry.text else entry._replace(text=merged.get((number - 1, self.places[title]), ""))
            for title, entry in found.items()
        }

    def starts_again(self, cells: Sequence[str]) -> bool:
        """Whether a line has the first roll or reading of a card, as where one header serves several."""
        firsts = (re.match("[0-9]*", entry_at(0, each, self.key).text) for each in (self.lines[0][1], cells))
        return len({first[0] for first in firsts if first}) == 1

    def takes(self, cells: Sequence[str]) -> bool:
        """Whether a row is one of its lines, even a mistyped one, and not the title of the next card."""
        key, *others = (entry_at(0, cells, place).text for place in (self.key, *self.places.values()))
        if any(map(_TITLE_WORD.search, (key, *others))):
            return False
        like_cells = sum(bool(_CARD_CELL.match(text)) or is_broken(text) for text in others)
        return like_cells == len(COLUMNS) or (like_cells > 0 and key[:1].isdigit()) or (like_cells == 2 and not key)


def _heads(cells: Sequence[str]) -> tuple[list[str | None], dict[int, str]]:
    """W, I or P for each cell that heads one. And by place, the faults of headers that have one of them wrong."""
    heads, faults = [_HEADS.get(header_key(cell)) for cell in cells] + [None], {}
    for start in range(1, len(cells) - 1):
        three = heads[start : start + 3]
        if three.count(None) == 1 and len(set(three)) == 3 and is_headed(cells[start - 1], "rolls? readings?"):
            wrong, (right,) = start + three.index(None), set(COLUMNS) - set(three)
            faults[start] = f"this card's column {right} is headed {quoted(entry_at(0, cells, wrong).text)}"
            heads[wrong] = right
    return heads, faults


def _headers(number: int, cells: Sequence[str]) -> Iterator[Block]:
    """Cards beside one another may share the first one's column of rolls."""
    heads, faults = _heads(cells)
    before: Block | None = None
    for start in range(1, len(cells) - 1):
        free = before.span.stop if before else 0
        if start < free or heads[start] is None or set(heads[start : start + 3]) != set(COLUMNS):
            continue
        shares = before is not None and (start == free or (not cells[start - 1] and bool(before.key_title)))
        key = before.key if before and shares else start - 1
        span = range(start if shares else key, start + 3)
        places = {str(heads[place]): place for place in range(start, start + 3)}
        others = [entry for entry in filled_entries(number, cells[: span.start]) if (entry.column or 0) >= free]
        before = Block(number, key, cells[key], places, span, others, faults.get(start, ""), left=before)
        yield before


class _Finder:
    """Goes down a grid, giving each row's cells to the blocks that stand over them."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.loose: list[Entry] = []
        self.latest: dict[int, Block] = {}  # by column
        self.last_text: dict[int | None, int] = {}  # rows, by column
        self.hole_labels: set[tuple[int, int | None]] = set()  # where Hole stands alone, with its number under it

    def _begin(self, block: Block) -> None:
        block.over = self.latest.get(block.span.stop - 1)
        for replaced in {self.latest[column] for column in block.span if column in self.latest}:
            for column in replaced.span:
                del self.latest[column]
        if block.over and not block.over.lines and block.over.number >= block.number - 1:  # Woods over W
            self.blocks.remove(block.over)
            block.over = block.over.over
        self.latest.update(dict.fromkeys(block.span, block))
        self.blocks.append(block)

    def _card_for(self, block: Block, number: int, cells: Sequence[str]) -> Block:
        """A title between the lines may begin another card."""
        has_title = any(self.last_text.get(column, 0) > block.last_row for column in block.span)
        if has_title and not block.lines and not block.over:
            block.number = number  # its title stands under the header
        elif has_title and block.lines and block.starts_again(cells):
            self._begin(block := replace(block, number=number, mistyped="", left=None, lines=[], above=[], below=[]))
        return block

    def add(self, number: int, cells: tuple[str, ...]) -> None:
        new = list(_headers(number, cells))
        for block in new:
            self._begin(block)
        taken = {column for block in new for column in block.span}
        for block in dict.fromkeys(self.latest[column] for column in range(len(cells)) if column in self.latest):
            is_title = (number - 1, block.key) in self.hole_labels
            if block.number < number and block.takes(cells) and not is_title:
                self._card_for(block, number, cells).lines.append((number, cells))
                taken.update(block.span)
        for entry in filled_entries(number, cells):
            if entry.column not in taken and any(map(str.isalnum, entry.text)):  # and not a ruled line
                self.loose.append(entry)
                self.last_text[entry.column] = number
                if header_key(entry.text) == "hole":
                    self.hole_labels.add((number, entry.column))


def _spread_over(blocks: Sequence[Block], loose: list[Entry]) -> list[Entry]:
    """In a ragged grid, share each row of text evenly among the blocks of the next header."""
    by_header, by_row = defaultdict(list), defaultdict(list)
    for block in blocks:
        by_header[block.number].append(block)
    for entry in loose:
        by_row[entry.row].append(entry)
    numbers, spread = sorted(by_header), []
    for row, entries in by_row.items():
        band = by_header[numbers[min(bisect.bisect_left(numbers, row), len(numbers) - 1)]]
        for place, entry in enumerate(entries):
            spread.append(entry._replace(column=band[place * len(band) // len(entries)].span.start))
    return spread


def mistyped_headers(blocks: Sequence[Block]) -> list[tuple[int, str]]:
    return [(block.number, block.mistyped) for block in blocks if block.mistyped]


def find_blocks(grid: SheetGrid) -> tuple[list[Block], list[Entry]]:
    """The blocks in reading order, and the text that stands beside their lines."""
    finder = _Finder()
    for row in grid.rows:
        finder.add(*row)
    blocks, loose = finder.blocks, finder.loose
    if blocks and blocks[0].mistyped and blocks[0].to_the_left:  # a plain table, whose reader says what it lacks
        return [], []
    by_column: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        for column in block.span:
            by_column[column].append(block)
    beside = []
    for entry in _spread_over(blocks, loose) if blocks and grid.is_ragged else loose:
        stack = next(filter(None, (by_column.get((entry.column or 0) + step) for step in _NEARBY)), [])
        place = bisect.bisect_left(stack, entry.row, key=lambda block: block.number)
        if not stack or (place > 0 and entry.row <= stack[place - 1].last_row):
            beside.append(entry)
        elif place < len(stack):
            stack[place].above.append(entry)
        else:
            stack[-1].below.append(entry)
    return blocks, beside
