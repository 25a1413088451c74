"""Hole cards as they are printed: a block a hole, under a title such as `Hole 5, par 4, 410 yards`."""

import re
from collections.abc import Sequence

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.tables.layouts.blocks import Block, find_blocks
from quickplay_sim.tables.layouts.plain import Entry, Layout, Line, Plain, SheetGrid, entry_at

_LENGTH = r"(?<![0-9.,])([0-9]{2,4}) ?(?:UNIT)\b|\b(?:UNIT)\W{1,3}([0-9]{2,4})\b"
_SAID = {
    "hole": re.compile(r"\b(?:hole|no)\W{0,4}([0-9]{1,4})\b|#([0-9]{1,4})\b|\b([0-9]{1,3})(?:st|nd|rd|th)\b", re.I),
    "par": re.compile(r"\bpar\W{0,3}([0-9]{1,2})\b", re.I),
    "yards": re.compile(_LENGTH.replace("UNIT", "yards?|yardage|yds?"), re.I),
    "metres": re.compile(_LENGTH.replace("UNIT", "met(?:re|er)s?|m"), re.I),
}
_PLAINLY_A_HOLE = re.compile(r"\bhole\W{0,4}([0-9]{1,4})\b", re.I)
_TITLE = re.compile(r"(?:hole|h)?[ _#-]*([0-9]{1,4})(?:\W+par\b.*)?", re.I)


def hole_in_title(title: str) -> str | None:
    """Of a sheet or a file: `Hole 5`, `hole-05` or `5`."""
    match = _TITLE.fullmatch(title)
    return match[1] if match else None


def names_a_hole(block: Block) -> bool:
    return bool(_PLAINLY_A_HOLE.search(" ".join(entry.text for entry in block.above)))


def _what_it_says(caption: Sequence[Entry]) -> tuple[dict[str, Entry], list[Entry]]:
    """And the text that says none of it. `Hole 5` wins over the `No. 2` of a course's name."""
    rows: dict[int, list[Entry]] = {}
    for entry in caption:
        rows.setdefault(entry.row, []).append(entry)
    lines = [entries[0]._replace(text=" ".join(each.text for each in entries)) for entries in rows.values()]
    said = {}
    for column, pattern in [*_SAID.items(), ("hole", _PLAINLY_A_HOLE)]:
        for line in lines:
            if match := pattern.search(line.text):
                said[column] = line._replace(text=next(filter(None, match.groups())))
    if "hole" not in said and (bare_numbers := [line for line in lines if line.text.isdigit()]):
        said["hole"] = bare_numbers[-1]
    return said, [line for line in lines if all(line.row != entry.row for entry in said.values())]


def reshape(grid: SheetGrid) -> Plain | None:
    blocks, beside = find_blocks(grid)
    if not blocks or (blocks[0].to_the_left and not names_a_hole(blocks[0])):
        return None
    plain, titles = Plain(blocks[0].number, [], unused=beside), {}
    in_title = hole_in_title(grid.sheet.title)
    for block in blocks:
        said, unused = _what_it_says(block.above)
        plain.unused += [*unused, *block.below]
        begun = [
            each for each in (block.left, block.over) if each and each in titles and each.keys.isdisjoint(block.keys)
        ]
        if "hole" in said:
            titles[block] = said
        elif begun:  # a long card runs on
            titles[block] = titles[begun[0]]
        elif in_title and not titles:
            titles[block] = said | {"hole": Entry(in_title)}
        else:
            plain.faults.append((block.number, 'this card has no hole number: put a title such as "Hole 5" above it'))
    if not titles:
        return None
    stated = [column for column in ("par", "yards", "metres") if any(column in said for said in titles.values())]
    plain.header = ["hole", "reading", *COLUMNS, *stated]
    for block, said in titles.items():
        for number, cells in block.lines:
            entries = said | block.entries(grid, number, cells) | {"reading": entry_at(number, cells, block.key)}
            plain.lines.append(Line.of(plain.header, entries, [number]))
    return plain


HOLE_BLOCKS = Layout("a block a hole", reshape)
