"""Finding cards in a grid: blocks of lines under W, I and P, and the text around each."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import grouped, quoted
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.layouts.grid import Reshaped, SheetCell, SheetGrid, SheetRow
from quickplay_sim.files.reading.sheets import SPACES, Sheet
from quickplay_sim.files.reading.workbooks.cells import is_broken

CARD_HEADINGS = {"W": "wood woods", "I": "iron irons", "P": "putt putts putter putting"}
_COLUMN_OF = {word: column for column, words in CARD_HEADINGS.items() for word in (column.lower(), *words.split())}
_CARD_CELL = re.compile(r"[Xx]? ?[0-9]{1,4}\b|[Xx]?[0-9]{1,4}\S{1,6}$")
_TITLE_WORD = re.compile(r"\b(?:hole|par|yards|yds|qp)\b", re.I)
_NEARBY = (0, -1, 1, -2, 2)  # text may start a column or two off its block


@dataclass(eq=False)
class CardBlock:
    """A block is one header and its lines. Its `key` column holds the rolls or the readings."""

    header_row: int
    key: int
    key_title: str
    indexes: dict[str, int]  # of W, I and P
    span: range  # the columns that are its own
    to_the_left: list[SheetCell]  # other headings, between it and the block before
    mistyped: str = ""  # what is wrong with its header
    left: "CardBlock | None" = None
    over: "CardBlock | None" = None  # the block that stands above it
    lines: list[SheetRow] = field(default_factory=list)
    above: list[SheetCell] = field(default_factory=list)  # text since the block over it
    below: list[SheetCell] = field(default_factory=list)  # text after it, if it is the last in its columns

    @property
    def last_row(self) -> int:
        return self.lines[-1].number if self.lines else self.header_row

    @property
    def keys(self) -> set[str]:
        return {line.text(self.key) for line in self.lines}

    def cells(self, line: SheetRow, key_column: str, sheet: Sheet) -> dict[str, SheetCell]:
        """Return a line's key, W, I and P. A cell that is merged across the three counts for each."""
        cells = {key_column: line.cell(self.key)}
        for column, index in self.indexes.items():
            text = line.text(index) or sheet.merged_across.get((line.number - 1, index), "")
            cells[column] = SheetCell(text, line.number, index)
        return cells

    def starts_again(self, row: SheetRow) -> bool:
        """Return whether a row has this card's first roll or reading again, as where one header serves several."""
        first, this = (re.split("[^0-9]", line.text(self.key))[0] for line in (self.lines[0], row))
        return first == this

    def takes(self, row: SheetRow) -> bool:
        """Return whether a row is one of its lines, even a mistyped one, and not the title of the next card."""
        key, *others = map(row.text, (self.key, *self.indexes.values()))
        if any(map(_TITLE_WORD.search, (key, *others))):
            return False
        like_cells = sum(bool(_CARD_CELL.match(text)) or is_broken(text) for text in others)
        return like_cells == len(COLUMNS) or (like_cells > 0 and key[:1].isdigit()) or (like_cells == 2 and not key)


def _card_columns(row: SheetRow) -> tuple[list[str], dict[int, str]]:
    """Return W, I, P or nothing for each cell. Also return, by where they start, the faults of mistyped headers."""
    columns = [_COLUMN_OF.get(header_key(cell), "") for cell in (*row.cells, "")]
    faults = {}
    for start in range(1, len(row.cells) - 1):
        three = columns[start : start + 3]
        if "" in three and len(set(three)) == 3 and matches(row.cells[start - 1], "rolls? readings?"):
            wrong = start + three.index("")
            (columns[wrong],) = set(COLUMNS) - set(three)
            faults[start] = f"this card's column {columns[wrong]} is headed {quoted(row.text(wrong))}"
    return columns, faults


def _blocks_headed_by(row: SheetRow) -> Iterator[CardBlock]:
    """Yield the blocks that a row begins. Cards beside one another may share the first one's column of rolls."""
    columns, faults = _card_columns(row)
    left: CardBlock | None = None
    for start in range(1, len(row.cells) - 1):
        free = left.span.stop if left else 0
        if start < free or not columns[start] or set(columns[start : start + 3]) != set(COLUMNS):
            continue
        if left and (start == free or (left.key_title and not row.cells[start - 1])):
            key = left.key
            span = range(start, start + 3)
        else:
            key = start - 1
            span = range(key, start + 3)
        indexes = {columns[index]: index for index in range(start, start + 3)}
        others = [row.cell(index) for index in range(free, span.start) if row.cells[index]]
        left = CardBlock(row.number, key, row.cells[key], indexes, span, others, faults.get(start, ""), left)
        yield left


class _BlockFinder:
    """The finder goes down a grid, giving each row's cells to the blocks that stand over them."""

    def __init__(self) -> None:
        self.blocks: list[CardBlock] = []
        self.loose: list[SheetCell] = []
        self.latest: dict[int, CardBlock] = {}  # by column
        self.last_text: dict[int, int] = {}  # rows, by column
        self.hole_labels: set[tuple[int, int]] = set()  # where Hole stands alone, with its number under it

    def _begin(self, block: CardBlock) -> None:
        block.over = self.latest.get(block.span.stop - 1)
        for replaced in {self.latest[column] for column in block.span if column in self.latest}:
            for column in replaced.span:
                del self.latest[column]
        if block.over and not block.over.lines and block.over.header_row >= block.header_row - 1:  # Woods over W
            self.blocks.remove(block.over)
            block.over = block.over.over
        self.latest.update(dict.fromkeys(block.span, block))
        self.blocks.append(block)

    def _add_line(self, block: CardBlock, row: SheetRow) -> None:
        """Add a line to a block, or begin another card if a title has come between the lines."""
        has_title = any(self.last_text.get(column, 0) > block.last_row for column in block.span)
        if has_title and not block.lines and not block.over:
            block.header_row = row.number  # its title stands under the header
        elif has_title and block.lines and block.starts_again(row):
            block = replace(block, header_row=row.number, mistyped="", left=None, lines=[], above=[], below=[])
            self._begin(block)
        block.lines.append(row)

    def add(self, row: SheetRow) -> None:
        taken: set[int] = set()
        for block in _blocks_headed_by(row):
            self._begin(block)
            taken.update(block.span)
        for block in dict.fromkeys(self.latest[column] for column in range(len(row.cells)) if column in self.latest):
            is_title = (row.number - 1, block.key) in self.hole_labels
            if block.header_row < row.number and block.takes(row) and not is_title:
                self._add_line(block, row)
                taken.update(block.span)
        for cell in row.filled():
            if cell.column not in taken and any(map(str.isalnum, cell.text)):  # a ruled line is no text
                self.loose.append(cell)
                self.last_text[cell.column] = row.number
                if header_key(cell.text) == "hole":
                    self.hole_labels.add((row.number, cell.column))


def _spread_over(blocks: Sequence[CardBlock], loose: list[SheetCell]) -> Iterator[SheetCell]:
    """Share each row of text among the blocks of the next header, since cells parted by spaces lose their columns."""
    by_header = grouped(blocks, lambda block: block.header_row)
    headers = sorted(by_header)
    for row, cells in grouped(loose, lambda cell: cell.row).items():
        band = by_header[headers[min(bisect.bisect_left(headers, row), len(headers) - 1)]]
        for index, cell in enumerate(cells):
            yield cell._replace(column=band[index * len(band) // len(cells)].span.start)


def find_blocks(grid: SheetGrid, header: list[str]) -> tuple[list[CardBlock], Reshaped]:
    """Return the blocks in reading order, and a start on the table: their faults and the text beside their lines."""
    finder = _BlockFinder()
    for row in grid.rows:
        finder.add(row)
    blocks = finder.blocks
    if not blocks or (blocks[0].mistyped and blocks[0].to_the_left):  # that is a plain table with a wrong heading
        return [], Reshaped(0, header)
    reshaped = Reshaped(blocks[0].header_row, header)
    reshaped.faults += ((block.header_row, block.mistyped) for block in blocks if block.mistyped)
    by_column: dict[int, list[CardBlock]] = defaultdict(list)
    for block in blocks:
        for column in block.span:
            by_column[column].append(block)
    for cell in _spread_over(blocks, finder.loose) if grid.separator == SPACES else finder.loose:
        stack = next(filter(None, (by_column.get(cell.column + step) for step in _NEARBY)), [])
        index = bisect.bisect_left(stack, cell.row, key=lambda block: block.header_row)
        if not stack or (index > 0 and cell.row <= stack[index - 1].last_row):
            reshaped.unused.append(cell)
        elif index < len(stack):
            stack[index].above.append(cell)
        else:
            stack[-1].below.append(cell)
    return blocks, reshaped
