"""Golfer cards as they are printed: a name and a QP rating over a block of rolls, whole or in parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import fold
from quickplay_sim.tables.forms import GOLFER_HEADINGS, is_headed
from quickplay_sim.tables.layouts.blocks import Block, find_blocks
from quickplay_sim.tables.layouts.hole_blocks import names_a_hole
from quickplay_sim.tables.layouts.plain import BLANK, Entry, Layout, Line, Plain, SheetGrid, entry_at

HEADER = ["golfer", "qp", "roll", *COLUMNS]
QP_HEADINGS = "qprating quickplay(rating)? rating"
_LABEL = r"\b(?:(?:q\.?p\.?|quick ?play)(?: rating)?|rating)"
_RATING = re.compile(
    rf"[\s,;(\[–—-]*{_LABEL}(?:\s*[:=#]\s*|\s+-\s+|\s*)((?:-?[0-9]|(?<=\s)\S)[^\s)\],;]*)?[)\]]?$", re.I
)
_NAME_LABEL = re.compile(r"(?:(?:golfer|player)(?: name)?|name)\s*(?::\s*(.*))?", re.I)
_SAYS_NOTHING = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|foglio) ?[0-9]*|golfers?|cards?", re.I)


@dataclass
class _Card:
    blocks: list[Block]
    qp: Entry = BLANK
    names: list[Entry] = field(default_factory=list)  # the text that could be its name, a line at a time
    labelled: Entry | None = None


def _ratings_and_text(caption: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """A rating follows its label, in the same cell or the next."""
    ratings, text, entries = [], [], list(caption)
    while entries:
        entry = entries.pop(0)
        if not (match := _RATING.search(entry.text)):
            text.append(entry)
            continue
        if match.start():
            text.append(entry._replace(text=entry.text[: match.start()]))
        if match[1]:
            ratings.append(entry._replace(text=match[1]))
        elif values := [each for each in entries[:2] if each.text[:1] in "-#0123456789"]:
            ratings.append(values[0])
            entries.remove(values[0])
    return ratings, text


def _read_caption(card: _Card, caption: Sequence[Entry], plain: Plain) -> None:
    ratings, text = _ratings_and_text(caption)
    if ratings and not card.qp.text:
        card.qp = ratings.pop()
    plain.unused += [each._replace(text=f"QP {each.text}") for each in ratings if each.text != card.qp.text]
    while text:
        entry = text.pop(0)
        if label := _NAME_LABEL.fullmatch(entry.text):
            card.labelled = entry._replace(text=label[1]) if label[1] else text.pop(0) if text else None
        elif any(each.row == entry.row or each.text == entry.text for each in card.names):
            plain.unused.append(entry)
        else:
            card.names.append(entry)


def _cards(blocks: Sequence[Block]) -> list[_Card]:
    """A block whose rolls are all new to the card beside or above it is more of that card."""
    cards: list[_Card] = []
    card_of: dict[Block, _Card] = {}
    for block in blocks:
        keys = block.keys
        begun = [card_of[each] for each in (block.left, block.over) if each in card_of]
        starts_a_card = not keys or min(keys).replace("-", "")[:2] == "11"
        for card in () if starts_a_card else begun:
            if len(card.blocks) < len(ROLLS) and all(keys.isdisjoint(each.keys) for each in card.blocks):
                card.blocks.append(block)
                card_of[block] = card
                break
        else:
            cards.append(_Card([block]))
            card_of[block] = cards[-1]
    return cards


def _captions(cards: Sequence[_Card], plain: Plain) -> None:
    """If the first card's rating is not above it and the last one's is below it, they are all below."""

    def rated(caption: Sequence[Entry]) -> bool:
        return bool(_ratings_and_text(caption)[0])

    card_of = {block: card for card in cards for block in card.blocks}
    first = [entry for block in cards[0].blocks for entry in block.above]
    below = not rated(first) and any(rated(block.below) for block in cards[-1].blocks)
    for card in cards:
        for block in card.blocks:
            if below and block.over:
                ratings, text = _ratings_and_text(block.above)
                card_of[block.over].qp = ratings[0] if ratings else card_of[block.over].qp
                _read_caption(card, text, plain)
            else:
                _read_caption(card, block.above, plain)
            ratings, text = _ratings_and_text(block.below) if below else ([], block.below)
            card.qp = ratings[0] if ratings else card.qp
            plain.unused += text


def _name(card: _Card, title: str, lines: int) -> Entry | None:
    """Every card has so many `lines` of text, of which the name is the first. Any more are the page's title."""
    if card.labelled:
        return card.labelled
    worded = [each for each in card.names if not each.text[0].isdigit()] or card.names
    as_titled = [each for each in worded if fold(each.text) == fold(title)]
    return next(iter(as_titled or worded[-lines:]), None)


def _own_columns(block: Block) -> dict[str, int]:
    """A golfer's name and rating may have columns, as in the plain table. The second half then shares them."""
    own = {}
    for entry in block.to_the_left:
        for column, patterns in (("golfer", f"golfer {GOLFER_HEADINGS}"), ("qp", f"qp {QP_HEADINGS}")):
            if is_headed(entry.text, patterns):
                own[column] = entry.column or 0
    return own


def _lines(grid: SheetGrid, card: _Card, name: Entry) -> Iterator[Line]:
    own = _own_columns(card.blocks[0])
    for block in card.blocks:
        said = {"golfer": name, "qp": card.qp}
        for number, cells in block.lines:
            typed = {column: entry_at(number, cells, place) for column, place in own.items()}
            if "golfer" in typed and typed["golfer"].text not in ("", said["golfer"].text):
                said["qp"] = BLANK
            said |= {column: entry for column, entry in typed.items() if entry.text}
            entries = said | block.entries(grid, number, cells) | {"roll": entry_at(number, cells, block.key)}
            yield Line.of(HEADER, entries, [number])


def _is_other_table(first: Block) -> bool:
    """A hole's card, or a plain table with a heading missing or mistyped."""
    if names_a_hole(first) or is_headed(first.key_title, "readings?") or not first.lines:
        return True
    own = _own_columns(first)
    headed = [each for each in first.to_the_left if entry_at(*first.lines[0], each.column or 0).text]
    return len(headed) > len(own) or set(own) == {"golfer"}


def reshape(grid: SheetGrid) -> Plain | None:
    blocks, beside = find_blocks(grid)
    if not blocks or _is_other_table(blocks[0]):
        return None
    in_own = {(row, place) for each in blocks for place in _own_columns(each).values() for row in _rows_of(each)}
    for block in blocks:
        block.above = [entry for entry in block.above if (entry.row, entry.column) not in in_own]
    plain = Plain(blocks[0].number, HEADER, unused=[each for each in beside if (each.row, each.column) not in in_own])
    cards, title = _cards([block for block in blocks if block.lines or block.above or block.below]), grid.sheet.title
    _captions(cards, plain)
    lines = max(min(sum(not each.text[0].isdigit() for each in card.names) for card in cards[1:] or [_Card([])]), 1)
    for place, card in enumerate(cards, 1):
        name = _name(card, title, lines)
        plain.unused += [each for each in card.names if each is not name]
        if name is None and "golfer" not in _own_columns(card.blocks[0]):
            if len(cards) > 1 or _SAYS_NOTHING.fullmatch(title):
                plain.faults.append((card.blocks[0].number, "this card has no name: put the golfer's name above it"))
                name = Entry(f"card {place} of {grid.sheet.file}")
            else:
                name = Entry(title.replace("_", " "))
        plain.lines += _lines(grid, card, name or BLANK)
    return plain


def _rows_of(block: Block) -> list[int]:
    return [block.number, *(number for number, _ in block.lines)]


GOLFER_BLOCKS = Layout("a block a golfer", reshape)
