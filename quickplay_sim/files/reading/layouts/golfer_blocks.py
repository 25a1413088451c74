"""Golfer cards as they are printed: a name and a QP rating over a block of rolls, whole or in parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, is_headed
from quickplay_sim.files.reading.layouts.blocks import Block, find_blocks, mistyped_headers
from quickplay_sim.files.reading.layouts.captions import Caption, meaningful, ratings_and_text
from quickplay_sim.files.reading.layouts.hole_blocks import names_a_hole
from quickplay_sim.files.reading.layouts.plain import BLANK, Entry, Layout, Line, Plain, SheetGrid, entry_at
from quickplay_sim.files.reading.sheets import Sheet

HEADER = ["golfer", "qp", "roll", *COLUMNS]
QP_HEADINGS = "qprating quickplay(rating)? rating"


@dataclass
class _Card:
    blocks: list[Block]
    caption: Caption = field(default_factory=Caption)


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


def _trailing(block: Block) -> list[Entry]:
    """The text that hangs under the card before, where an empty row parts it from this card's own."""
    row = block.over.last_row if block.over else -1
    rows = {entry.row for entry in block.above}
    while row + 1 in rows:
        row += 1
    trailing = [entry for entry in block.above if entry.row <= row]
    others = ratings_and_text([entry for entry in block.above if entry.row > row])[1]
    return trailing if others else []


def _captions(cards: Sequence[_Card], plain: Plain) -> None:
    """If the first card's rating is not above it and the last one's is below it, they are all below."""
    card_of = {block: card for card in cards for block in card.blocks}
    first = [entry for block in cards[0].blocks for entry in block.above]
    below = not ratings_and_text(first)[0] and any(ratings_and_text(block.below)[0] for block in cards[-1].blocks)
    for block, card in card_of.items():
        above, after = block.above, block.below
        if below:
            ratings, above = ratings_and_text(above)
            if ratings and block.over in card_of:
                card_of[block.over].caption.qp = ratings[0]
            ratings, after = ratings_and_text(after)
            card.caption.qp = ratings[0] if ratings else card.caption.qp
        trailing = [] if below else _trailing(block)
        card.caption.add(above[len(trailing) :])
        plain.unused += [*trailing, *after]
    if len(cards) == 1 and cards[0].caption.qp is None:  # it may stand at the side
        cards[0].caption.add(plain.unused)
        plain.unused = []


def _names(cards: Sequence[_Card], sheet: Sheet) -> list[Entry | None]:
    """Text that is on every card is no name. Nor is what the first card has beyond the others: that titles the page."""
    later = [{entry.text for entry in card.caption.texts} for card in cards[1:]]
    on_every_card = set.intersection(*later) if len(later) > 1 else {each.text for each in cards[0].caption.texts}
    candidates = [card.caption.candidates(on_every_card & later[0] if later else ()) for card in cards]
    if later:
        rows = max(min(len({entry.row for entry in each}) for each in candidates[1:]), 1)
        own_rows = sorted({entry.row for entry in candidates[0]})[-rows:]
        candidates[0] = [entry for entry in candidates[0] if entry.row in own_rows]
    title = "" if later else meaningful(sheet.title, sheet.path.stem if sheet.path else "")
    return [card.caption.take_name(each, title) for card, each in zip(cards, candidates)]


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
        said = {"golfer": name, "qp": card.caption.qp or BLANK}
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
    plain.faults += mistyped_headers(blocks)
    cards = _cards([block for block in blocks if block.lines or block.above or block.below])
    _captions(cards, plain)
    for card in cards:
        if "qp" not in _own_columns(card.blocks[0]):
            card.caption.take_a_bare_rating()
    for place, (card, name) in enumerate(zip(cards, _names(cards, grid.sheet)), 1):
        first = card.blocks[0]
        plain.unused += card.caption.texts
        plain.guesses += ((first.number, guess) for guess in card.caption.guesses)
        if name is None and first.lines and "golfer" not in _own_columns(first):
            plain.faults.append((first.number, "this card has no name: put the golfer's name above it"))
            name = Entry(f"card {place} of {grid.sheet.file}")
        plain.lines += _lines(grid, card, name or BLANK)
    return plain


def _rows_of(block: Block) -> list[int]:
    return [block.number, *(number for number, _ in block.lines)]


GOLFER_BLOCKS = Layout("a block a golfer", reshape)
