"""Hole cards as they are printed: a block a hole, under a title such as `Hole 5, par 4, 410 yards`."""

import itertools
import re
from collections.abc import Sequence

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.files.reading.layouts.blocks import Block, find_blocks, mistyped_headers
from quickplay_sim.files.reading.layouts.plain import Entry, Layout, Line, Plain, SheetGrid, entry_at

_LENGTH = r"(?<![0-9.,])([0-9]{2,4}) ?(?:UNIT)\b|\b(?:UNIT)\W{1,3}([0-9]{2,4})\b"
_PLAINLY_A_HOLE = re.compile(r"\b([0-9]{1,3})(?:st|nd|rd|th) hole\b|\bhole\W{0,4}([0-9]{1,4})\b", re.I)
_SAID = (  # the surest first, so that `Hole 5` wins over the `No. 2` of a course's name
    ("hole", _PLAINLY_A_HOLE),
    ("par", re.compile(r"\bpar\W{0,3}([0-9]{1,2})\b", re.I)),
    ("yards", re.compile(_LENGTH.replace("UNIT", "yards?|yardage|yds?|y"), re.I)),
    ("metres", re.compile(_LENGTH.replace("UNIT", "met(?:re|er)s?|m"), re.I)),
    ("hole", re.compile(r"(?:\bno\W{0,4}|#)([0-9]{1,4})\b|\b([0-9]{1,3})(?:st|nd|rd|th)\b", re.I)),
    ("hole", re.compile(r"^\s*([0-9]{1,2})\b")),
    ("yards", re.compile(r"^\W*([1-7][0-9]{2})\W*$")),
)
_TITLE = re.compile(r"(?:hole|h)?[ _#-]*([0-9]{1,4})(?:\W+par\b.*)?", re.I)


def hole_in_title(title: str) -> str | None:
    """Of a sheet or a file: `Hole 5`, `hole-05` or `5`."""
    match = _TITLE.fullmatch(title)
    return match[1] if match else None


def names_a_hole(block: Block) -> bool:
    return bool(_PLAINLY_A_HOLE.search(" ".join(entry.text for entry in block.above)))


def _caption_lines(caption: Sequence[Entry]) -> list[Entry]:
    """Each row as one text. A row of labels is joined with the values under it."""
    rows = [list(entries) for _, entries in itertools.groupby(caption, lambda entry: entry.row)]
    lines = []
    while rows:
        texts = [entry.text for entry in rows[0]]
        if len(rows) > 1 and len(rows[1]) == len(texts) > 1 and not any(map(str.isdigit, "".join(texts))):
            rows.pop(0)
            texts = [f"{label}: {value.text}" for label, value in zip(texts, rows[0])]
        lines.append(rows.pop(0)[0]._replace(text=" ".join(texts)))
    return lines


def _what_it_says(caption: Sequence[Entry]) -> tuple[dict[str, Entry], list[Entry]]:
    """And the text that says none of it. Each line is searched from the one nearest the card."""
    lines, said = _caption_lines(caption)[::-1], {}
    for column, pattern in _SAID:
        for place, line in enumerate(lines):
            if column not in said and (match := pattern.search(line.text)):
                said[column] = line._replace(text=next(filter(None, match.groups())))
                lines[place] = line._replace(text=f"{line.text[: match.start()]} {line.text[match.end() :]}")
    rest = (line._replace(text=" ".join(line.text.split()).strip(" ,;:-–—|()")) for line in lines)
    return said, [line for line in rest if any(map(str.isalnum, line.text.replace("continued", "")))]


def reshape(grid: SheetGrid) -> Plain | None:
    blocks, beside = find_blocks(grid)
    if not blocks or (blocks[0].to_the_left and not names_a_hole(blocks[0])):
        return None
    plain, titles = Plain(blocks[0].number, [], unused=beside, faults=mistyped_headers(blocks)), {}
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
