"""Text with only spaces between its cells, as it is typed or pasted from a page."""

import re
from collections.abc import Iterable, Iterator

CARD_WIDTH = 4  # a roll or a reading, and W, I and P
# The header and the lines of a card hold no words, so single spaces can divide their cells too.
_CARD_CELL = re.compile(r"[0-9]+ ?(?:to|[-–]) ?[0-9]+|\S+")
_CARD_LINE = re.compile(r"[0-9]\S*(?:(?:\s+(?:to|[-–]))?\s+[Xx]?[0-9]\S*){3,}")
_CARD_HEADER = re.compile(r"(?:\S+(?:\s+[WIPwip]){3}\s*)+")


def _under_their_headers(cells: list[re.Match[str]], offsets: list[int]) -> list[str]:
    """Place each card's cells under the nearest header, as a card to their left may have ended."""
    placed: list[str] = []
    for start in range(0, len(cells), CARD_WIDTH):
        distances = [abs(offset - cells[start].start()) for offset in offsets]
        card = distances.index(min(distances))
        placed += [""] * (CARD_WIDTH * card - len(placed))
        placed += [cell[0] for cell in cells[start : start + CARD_WIDTH]]
    return placed


def spaced_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Yield each line's cells, which runs of spaces divide. In a card, single spaces divide them too."""
    offsets: list[int] = []  # where each card starts, in the last line of headers
    for line in lines:
        line = line.rstrip("\0 \n")
        text = line.strip()
        cells = re.split(r"\s{2,}|\t", text)
        if _CARD_HEADER.fullmatch(text):
            cells = text.split()
            offsets = [cell.start() for cell in _CARD_CELL.finditer(line)][::CARD_WIDTH]
        elif _CARD_LINE.fullmatch(text):
            split = list(_CARD_CELL.finditer(line))
            starts_with_two_dice = re.fullmatch("[1-6] [1-6]", cells[0])
            has_whole_cards = len(split) % CARD_WIDTH == 0 and not starts_with_two_dice
            if has_whole_cards and len(split) < CARD_WIDTH * len(offsets):
                cells = _under_their_headers(split, offsets)
            elif has_whole_cards or len(cells) < CARD_WIDTH:
                cells = [cell[0] for cell in split]
        yield cells
