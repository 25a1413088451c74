"""Text with only spaces between its cells, as it is typed or pasted from a page."""

import re
from collections.abc import Iterable, Iterator

CARD_WIDTH = 4  # a roll or a reading, and W, I and P
# The header and the lines of a card hold no words, so single spaces can part their cells too.
_CARD_CELL = re.compile(r"[0-9]+ ?(?:to|[-–]) ?[0-9]+|\S+")
_CARD_LINE = re.compile(r"[0-9]\S*(?:(?:\s+(?:to|[-–]))?\s+[Xx]?[0-9]\S*){3,}")
_CARD_HEADER = re.compile(r"(?:\S+(?:\s+[WIPwip]){3}\s*)+")


def _under_their_headers(cells: list[re.Match[str]], headers: list[int]) -> list[str]:
    """Where a card has ended, the longer ones beside it keep their places. `headers` has where each card starts."""
    placed: list[str] = []
    for start in range(0, len(cells), CARD_WIDTH):
        _, card = min((abs(offset - cells[start].start()), place) for place, offset in enumerate(headers))
        placed += [""] * (CARD_WIDTH * card - len(placed)) + [cell[0] for cell in cells[start : start + CARD_WIDTH]]
    return placed


def spaced_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    headers: list[int] = []
    for line in (line.rstrip("\0 \n") for line in lines):
        text = line.strip()
        cells = re.split(r"\s{2,}|\t", text)
        if _CARD_HEADER.fullmatch(text):
            cells = text.split()
            headers = [cell.start() for cell in _CARD_CELL.finditer(line)][::CARD_WIDTH]
        elif _CARD_LINE.fullmatch(text):
            split = list(_CARD_CELL.finditer(line))
            is_whole = len(split) % CARD_WIDTH == 0 and not re.fullmatch("[1-6] [1-6]", cells[0])
            if is_whole and len(split) < CARD_WIDTH * len(headers):
                cells = _under_their_headers(split, headers)
            elif is_whole or len(cells) < CARD_WIDTH:
                cells = [cell[0] for cell in split]
        yield cells
