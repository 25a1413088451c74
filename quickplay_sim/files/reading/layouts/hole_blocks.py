"""Hole cards as they are printed: a block a hole, under a title such as `Hole 5, par 4, 410 yards`."""

import re
from collections.abc import Sequence

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import grouped
from quickplay_sim.files.reading.layouts.blocks import CardBlock, find_blocks
from quickplay_sim.files.reading.layouts.grid import Record, Reshaped, SheetCell, SheetGrid, joined_text

_LENGTH = r"(?<![0-9.,])([0-9]{2,4}) ?(?:UNIT)\b|\b(?:UNIT)\W{1,3}([0-9]{2,4})\b"
_PLAINLY_A_HOLE = re.compile(r"\b([0-9]{1,3})(?:st|nd|rd|th) hole\b|\bhole\W{0,4}([0-9]{1,4})\b", re.I)
_FACTS = (  # the surest first, so that `Hole 5` wins over the `No. 2` of a course's name
    ("hole", _PLAINLY_A_HOLE),
    ("par", re.compile(r"\bpar\W{0,3}([0-9]{1,2})\b", re.I)),
    ("yards", re.compile(_LENGTH.replace("UNIT", "yards?|yardage|yds?|y"), re.I)),
    ("metres", re.compile(_LENGTH.replace("UNIT", "met(?:re|er)s?|m"), re.I)),
    ("hole", re.compile(r"(?:\bno\W{0,4}|#)([0-9]{1,4})\b|\b([0-9]{1,3})(?:st|nd|rd|th)\b", re.I)),
    ("hole", re.compile(r"^\s*([0-9]{1,2})\b")),
    ("yards", re.compile(r"^\W*([1-7][0-9]{2})\W*$")),
)


def hole_in_title(title: str) -> str | None:
    """Return the hole that a sheet or a file is named for, as `Hole 5`, `hole-05` or `5`."""
    match = re.fullmatch(r"(?:hole|h)?[ _#-]*([0-9]{1,4})(?:\W+par\b.*)?", title, re.I)
    return match[1] if match else None


def names_a_hole(block: CardBlock) -> bool:
    return bool(_PLAINLY_A_HOLE.search(joined_text(block.above)))


def _caption_lines(caption: Sequence[SheetCell]) -> list[SheetCell]:
    """Return each row as one text. A row of labels is joined with the values under it."""
    rows = list(grouped(caption, lambda cell: cell.row).values())
    lines = []
    while rows:
        row = rows.pop(0)
        if rows and len(rows[0]) == len(row) > 1 and not any(map(str.isdigit, joined_text(row))):
            row = [value.with_text(f"{label.text}: {value.text}") for label, value in zip(row, rows.pop(0))]
        lines.append(row[0].with_text(joined_text(row)))
    return lines


def _facts(caption: Sequence[SheetCell]) -> tuple[dict[str, SheetCell], list[SheetCell]]:
    """Return what a caption says of its hole, and its other text. The line nearest the card is searched first."""
    lines = _caption_lines(caption)[::-1]
    facts = {}
    for column, pattern in _FACTS:
        for index, line in enumerate(lines):
            if column not in facts and (match := pattern.search(line.text)):
                facts[column] = line.with_text(next(filter(None, match.groups())))
                lines[index] = line.with_text(pattern.sub(" ", line.text, count=1))
    rest = (line.with_text(" ".join(line.text.split()).strip(" ,;:-–—|()")) for line in lines)
    return facts, [line for line in rest if any(map(str.isalnum, line.text.replace("continued", "")))]


def reshape_hole_blocks(grid: SheetGrid) -> Reshaped | None:
    blocks, reshaped = find_blocks(grid, ["hole", "reading", *COLUMNS])
    if not blocks or (blocks[0].to_the_left and not names_a_hole(blocks[0])):
        return None
    holes: dict[CardBlock, dict[str, SheetCell]] = {}
    for block in blocks:
        facts, unused = _facts(block.above)
        reshaped.unused += unused + block.below
        begun = [each for each in (block.left, block.over) if each in holes and each.keys.isdisjoint(block.keys)]
        if "hole" in facts:
            holes[block] = facts
        elif begun:  # a long card runs on
            holes[block] = holes[begun[0]]
        elif not holes and (number := hole_in_title(grid.sheet.title)):
            holes[block] = facts | {"hole": SheetCell(number)}
        else:
            cause = 'this card has no hole number: put a title such as "Hole 5" above it'
            reshaped.faults.append((block.header_row, cause))
    stated = set().union(*holes.values())
    reshaped.first_columns += (column for column in ("par", "yards", "metres") if column in stated)
    for block, facts in holes.items():
        for line in block.lines:
            reshaped.records.append(Record(facts | block.cells(line, "reading", grid.sheet), [line.number]))
    return reshaped if holes else None
