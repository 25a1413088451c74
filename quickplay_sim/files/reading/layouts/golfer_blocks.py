"""Golfer cards as they are printed: a name and a QP rating over a block of rolls, whole or in parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, matches
from quickplay_sim.files.reading.layouts.blocks import CardBlock, find_blocks
from quickplay_sim.files.reading.layouts.captions import Caption, ratings_and_text
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, SheetLayout
from quickplay_sim.files.reading.layouts.hole_blocks import names_a_hole
from quickplay_sim.files.reading.sheets import Sheet

QP_HEADINGS = "qp qprating quickplay(rating)? rating"
_DEFAULT_TITLE = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|foglio|golfers?|cards?|book)? ?[0-9]*", re.I)


@dataclass
class _Card:
    blocks: list[CardBlock] = field(default_factory=list)
    caption: Caption = field(default_factory=Caption)

    def has_room_for(self, rolls: set[str]) -> bool:
        return len(self.blocks) < len(ROLLS) and all(rolls.isdisjoint(block.keys) for block in self.blocks)


def _cards(blocks: Sequence[CardBlock]) -> list[_Card]:
    """Group blocks into cards. A block whose rolls are all new to the card beside or above it is more of that card."""
    card_of: dict[CardBlock, _Card] = {}
    for block in blocks:
        rolls = block.keys
        starts_a_card = not rolls or min(rolls).replace("-", "").startswith("11")
        begun = (card_of[each] for each in (block.left, block.over) if each in card_of and not starts_a_card)
        card_of[block] = next((card for card in begun if card.has_room_for(rolls)), _Card())
        card_of[block].blocks.append(block)
    return [card for block, card in card_of.items() if block is card.blocks[0]]


def _trailing(block: CardBlock) -> list[SheetCell]:
    """Return the text that hangs under the card before, where an empty row parts it from this card's own."""
    last = block.over.last_row if block.over else -1
    rows = {cell.row for cell in block.above}
    while last + 1 in rows:
        last += 1
    _, own_text = ratings_and_text([cell for cell in block.above if cell.row > last])
    return [cell for cell in block.above if cell.row <= last] if own_text else []


def _add_captions(cards: Sequence[_Card], unused: list[SheetCell]) -> None:
    """Give each card its text. Ratings are below the cards if the first has none above and the last has one below."""
    card_of = {block: card for card in cards for block in card.blocks}
    over_first, _ = ratings_and_text([cell for block in cards[0].blocks for cell in block.above])
    are_below = not over_first and any(ratings_and_text(block.below)[0] for block in cards[-1].blocks)
    for block, card in card_of.items():
        if are_below:
            ratings, above = ratings_and_text(block.above)
            if ratings and block.over in card_of:
                card_of[block.over].caption.qp = ratings[0]
            ratings, below = ratings_and_text(block.below)
            if ratings:
                card.caption.qp = ratings[0]
            card.caption.add(above)
            unused += below
        else:
            trailing = _trailing(block)
            card.caption.add(block.above[len(trailing) :])
            unused += trailing + block.below
    if len(cards) == 1 and cards[0].caption.qp is None:  # a lone card's rating may stand at its side
        cards[0].caption.add(unused)
        unused.clear()


def _names(captions: Sequence[Caption], sheet: Sheet) -> list[SheetCell | None]:
    """Choose each card's name, passing over text that is on every card, and the page's title over the first."""
    if len(captions) == 1:
        titles = (sheet.title, sheet.path.stem if sheet.path else "")
        title = next((each.replace("_", " ") for each in titles if not _DEFAULT_TITLE.fullmatch(each)), "")
        return [captions[0].take_name(captions[0].possible_names(()), title)]
    compared = captions[1:] if len(captions) > 2 else captions
    on_every_card = set.intersection(*({cell.text for cell in caption.texts} for caption in compared))
    first, *others = (caption.possible_names(on_every_card) for caption in captions)
    usual_rows = max(min(len({cell.row for cell in each}) for each in others), 1)
    own_rows = sorted({cell.row for cell in first})[-usual_rows:]
    first = [cell for cell in first if cell.row in own_rows]
    return [caption.take_name(possible, "") for caption, possible in zip(captions, [first, *others])]


def _own_columns(block: CardBlock) -> dict[str, int]:
    """Return any columns for the golfer's name and rating, as the plain table has. A second half shares them."""
    headings = {"golfer": GOLFER_HEADINGS, "qp": QP_HEADINGS}
    return {ours: cell.column for cell in block.to_the_left for ours in headings if matches(cell.text, headings[ours])}


def _records(card: _Card, name: SheetCell, sheet: Sheet) -> Iterator[Record]:
    own = _own_columns(card.blocks[0])
    for block in card.blocks:
        golfer = {"golfer": name, "qp": card.caption.qp or BLANK}
        for line in block.lines:
            typed = {column: line.cell(index) for column, index in own.items() if line.text(index)}
            if "golfer" in typed and typed["golfer"].text != golfer["golfer"].text:
                golfer["qp"] = BLANK
            golfer |= typed
            yield Record(golfer | block.cells(line, "roll", sheet), [line.number])


def _is_another_table(first: CardBlock) -> bool:
    """Return whether the first block is a hole's card, or a plain table with a heading missing or mistyped."""
    if names_a_hole(first) or matches(first.key_title, "readings?") or not first.lines:
        return True
    own = _own_columns(first)
    filled = [cell for cell in first.to_the_left if first.lines[0].text(cell.column)]
    return len(filled) > len(own) or set(own) == {"golfer"}


def _remove_own_columns(blocks: Sequence[CardBlock], reshaped: Reshaped) -> None:
    """Remove names and ratings in columns of their own from the captions and the unused text."""
    own = set()
    for block in blocks:
        for column in _own_columns(block).values():
            own |= {(block.header_row, column), *((line.number, column) for line in block.lines)}
    for cells in (reshaped.unused, *(block.above for block in blocks)):
        cells[:] = [cell for cell in cells if (cell.row, cell.column) not in own]


def reshape(grid: SheetGrid) -> Reshaped | None:
    blocks, reshaped = find_blocks(grid, ["golfer", "qp", "roll", *COLUMNS])
    if not blocks or _is_another_table(blocks[0]):
        return None
    _remove_own_columns(blocks, reshaped)
    cards = _cards([block for block in blocks if block.lines or block.above or block.below])
    _add_captions(cards, reshaped.unused)
    for card in cards:
        if "qp" not in _own_columns(card.blocks[0]):
            card.caption.take_a_bare_rating()
    names = _names([card.caption for card in cards], grid.sheet)
    for number, (card, name) in enumerate(zip(cards, names), 1):
        first = card.blocks[0]
        reshaped.unused += card.caption.texts
        for guess in card.caption.guesses:
            reshaped.guesses.setdefault(guess, []).append(first.header_row)
        if name is None and first.lines and "golfer" not in _own_columns(first):
            reshaped.faults.append((first.header_row, "this card has no name: put the golfer's name above it"))
            name = SheetCell(f"card {number} of {grid.sheet.file}")
        reshaped.records += _records(card, name or BLANK, grid.sheet)
    return reshaped


GOLFER_BLOCKS = SheetLayout("a block a golfer", reshape)
