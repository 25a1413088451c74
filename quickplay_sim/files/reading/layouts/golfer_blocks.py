"""Golfer cards as they are printed: a name and a QP rating over a block of rolls, whole or in parts."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.names import is_like_a_name
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, matches
from quickplay_sim.files.reading.layouts.blocks import CardBlock, find_blocks
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, joined_text
from quickplay_sim.files.reading.layouts.hole_blocks import names_a_hole
from quickplay_sim.files.reading.sheets import Sheet

CAPTION_HEADINGS = {
    "golfer": GOLFER_HEADINGS,
    "qp": "qp qprating quickplay(rating)? rating",
    "handicap": "(handicap|hcp|hcap|hdcp)(index)?",
}
_DEFAULT_TITLE = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|foglio|golfers?|cards?|book)? ?[0-9]*", re.I)
_QP = r"(?:q\.?p\.?|quick ?play)(?: rating)?"
_LABEL = rf"(?:[\s,;(\[–—-]*\b{_QP}|(?:^|\s*[,;(\[–—-]\s*)rating)"  # but not Power Rating
_RATING = re.compile(rf"{_LABEL}(?:\s*[:=#]\s*|\s+-\s+|\s*)((?:-?[0-9]|(?<=\s)\S)[^\s)\],;]*)?[)\]]?$", re.I)
_RATING_FIRST = re.compile(rf"(?:^|[\s,;(\[]+)([0-9]{{1,2}}) ?{_QP}[)\]]?$", re.I)
_BARE_RATING = re.compile(r"^([0-9]{1,2})$| \(([0-9]{1,2})\)$")
_HANDICAP = re.compile(
    r"(?:^|[\s,;(\[·|–—-]+)(?:handicap|hcp|hcap|hdcp)\.?(?: index)?(?:\s*[:=]\s*|\s+-\s+|\s*)"
    r"(?:([-+−]?[0-9]+(?:[.,][0-9]+)?|scr(?:atch)?\b)[)\]]?[\s,;·|]*|$)",
    re.I,
)
_NAME_LABEL = re.compile(r"(?:(?:golfer|player)(?: name)?|name)\s*(?::\s*(.*))?", re.I)
_LIST_MARK = re.compile(r"^(?:#+|#?[0-9]{1,3}[.)]|[*•]) |^\*\*|\*\*$")


@dataclass
class _Caption:
    """A caption is the text around a card, which has the golfer's name and QP rating."""

    qp: SheetCell | None = None
    handicap: SheetCell | None = None
    labelled_name: SheetCell | None = None  # one that follows Golfer or Name
    texts: list[SheetCell] = field(default_factory=list)  # the rest
    guesses: list[str] = field(default_factory=list)

    def add(self, cells: Sequence[SheetCell]) -> None:
        ratings, texts = _ratings_and_text(cells)
        if ratings and self.qp is None:
            self.qp = ratings.pop()
        texts += (each.with_text(f"QP {each.text}") for each in ratings if self.qp and each.text != self.qp.text)
        remaining = iter(texts)
        for cell in remaining:
            if label := _NAME_LABEL.fullmatch(cell.text):
                self.labelled_name = cell.with_text(label[1]) if label[1] else next(remaining, None)
            elif all(each.text != cell.text for each in self.texts):
                self.texts.append(cell.with_text(_LIST_MARK.sub("", cell.text) or cell.text))

    def take_a_bare_rating(self) -> None:
        """Where nothing is labelled as the rating, take a lone small number for it."""
        found = {index: match for index, cell in enumerate(self.texts) if (match := _BARE_RATING.search(cell.text))}
        if self.qp is None and len(found) == 1:
            index, match = found.popitem()
            cell = self.texts.pop(index)
            self.qp = cell.with_text(match[1] or match[2])
            if match.start():
                self.texts.insert(index, cell.with_text(cell.text[: match.start()]))
            self.guesses.append("a number with no label is taken as the QP rating")

    def possible_names(self, on_every_card: Collection[str]) -> list[SheetCell]:
        worded = [each for each in self.texts if any(map(str.isalpha, each.text))] or self.texts
        return [each for each in worded if each.text not in on_every_card] or worded

    def beside_rating(self, cells: Sequence[SheetCell]) -> list[SheetCell]:
        return [each for each in cells if self.qp and each.row == self.qp.row]

    def take_name(self, possible: Sequence[SheetCell], title: str) -> SheetCell | None:
        """Choose the golfer's name. `title` is that of a sheet or a file that holds only this card."""
        if self.labelled_name:
            return self.labelled_name
        as_titled = [each for each in possible if _words(each.text) & _words(title)]
        people = [each for each in possible if is_like_a_name(each.text)]
        if not possible or (is_like_a_name(title) and not as_titled and not people):
            return SheetCell(title) if title else None
        if not people and len(possible) == 2 and all(_is_half_a_name(each.text) for each in possible):
            self.texts = [each for each in self.texts if each not in possible]
            self.guesses.append("two words that stand apart are taken as one name")
            return possible[0].with_text(joined_text(possible))
        likely = [each for each in as_titled if each in people] or people or as_titled or possible
        name = (self.beside_rating(likely) or likely)[0]
        self.texts.remove(name)
        if is_like_a_name(title) and not as_titled:
            self.guesses.append(f"the golfer is taken to be {name.text}, and not {title}")
        return name


def _ratings_and_text(caption: Sequence[SheetCell]) -> tuple[list[SheetCell], list[SheetCell]]:
    """Part the ratings from the other text. A rating stands beside its label, in the same cell or the next."""
    ratings = []
    texts = []
    cells = list(caption)
    while cells:
        cell = cells.pop(0)
        number_follows = cells and cells[0].text.isdecimal()
        match = (not number_follows and _RATING_FIRST.search(cell.text)) or _RATING.search(cell.text)
        if not match:
            texts.append(cell)
            continue
        if match.start():
            texts.append(cell.with_text(cell.text[: match.start()]))
        if match[1]:
            ratings.append(cell.with_text(match[1]))
        elif values := [each for each in cells[:2] if each.text[:1] in "-#0123456789"]:
            ratings.append(values[0])
            cells.remove(values[0])
    return ratings, texts


def _take_handicaps(cells: list[SheetCell]) -> list[SheetCell]:
    """Take the handicaps out of some text. Each stands after its label, in the same cell or the next."""
    handicaps = []
    remaining = cells.copy()
    cells.clear()
    while remaining:
        cell = remaining.pop(0)
        match = _HANDICAP.search(cell.text)
        value_follows = remaining and remaining[0].row == cell.row and _HANDICAP.fullmatch(f"hcp {remaining[0].text}")
        if not match or not (match[1] or value_follows):
            cells.append(cell)
            continue
        handicaps.append(cell.with_text(match[1]) if match[1] else remaining.pop(0))
        if rest := f"{cell.text[: match.start()]} {cell.text[match.end() :]}".strip():
            cells.append(cell.with_text(rest))
    return handicaps


def _words(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"[^\W\d_]{2,}", text)}


def _is_half_a_name(text: str) -> bool:
    return " " not in text and text[0].isupper() and not text.isupper()


@dataclass
class _Card:
    blocks: list[CardBlock] = field(default_factory=list)
    caption: _Caption = field(default_factory=_Caption)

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
    _, own_text = _ratings_and_text([cell for cell in block.above if cell.row > last])
    return [cell for cell in block.above if cell.row <= last] if own_text else []


def _add_handicaps(cards: Sequence[_Card], unused: list[SheetCell]) -> None:
    """Give each card the handicap in its caption, or else the one that hangs under it."""
    card_of = {block: card for card in cards for block in card.blocks}
    for block, card in card_of.items():
        hanging_rows = {cell.row for cell in _trailing(block)}
        above = _take_handicaps(block.above)
        if not _ratings_and_text(cards[0].blocks[0].above)[0]:  # the ratings are under the cards
            hanging_rows |= {cell.row for cell in _ratings_and_text(block.above)[0]}
        owners = [
            (card_of.get(block.over or block, card) if each.row in hanging_rows else card, each) for each in above
        ]
        for owner, cell in [*owners, *((card, each) for each in _take_handicaps(block.below))]:
            if owner.caption.handicap is None:
                owner.caption.handicap = cell
            elif cell.text != owner.caption.handicap.text:
                unused.append(cell.with_text(f"handicap {cell.text}"))


def _told_apart(names: Sequence[SheetCell | None], grid: SheetGrid) -> Iterator[SheetCell | None]:
    """Put back a handicap that is all that tells two names apart, as in `Ann (handicap 12)` and `Ann (handicap 9)`."""
    counts = Counter(name.text for name in names if name)
    for name in names:
        if name and counts[name.text] > 1:
            typed = [row.cell(name.column) for row in grid.rows if row.number == name.row]
            yield next((each for each in _ratings_and_text(typed)[1] if _HANDICAP.search(each.text)), name)
        else:
            yield name


def _add_captions(cards: Sequence[_Card], unused: list[SheetCell]) -> None:
    """Give each card its text. Ratings are below the cards if the first has none above and the last has one below."""
    card_of = {block: card for card in cards for block in card.blocks}
    over_first, _ = _ratings_and_text([cell for block in cards[0].blocks for cell in block.above])
    are_below = not over_first and any(_ratings_and_text(block.below)[0] for block in cards[-1].blocks)
    for block, card in card_of.items():
        if are_below:
            ratings, above = _ratings_and_text(block.above)
            if ratings and block.over in card_of:
                card_of[block.over].caption.qp = ratings[0]
            ratings, below = _ratings_and_text(block.below)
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


def _names(captions: Sequence[_Caption], sheet: Sheet) -> list[SheetCell | None]:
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
    if all(caption.beside_rating(possible) for caption, possible in zip(captions[1:], others)):
        own_rows += [cell.row for cell in captions[0].beside_rating(first)]
    first = [cell for cell in first if cell.row in own_rows]
    return [caption.take_name(possible, "") for caption, possible in zip(captions, [first, *others])]


def _own_columns(block: CardBlock) -> dict[str, int]:
    """Return any columns for the name, rating and handicap, as the plain table has. A second half shares them."""
    headings = CAPTION_HEADINGS
    return {ours: cell.column for cell in block.to_the_left for ours in headings if matches(cell.text, headings[ours])}


def _records(card: _Card, name: SheetCell, sheet: Sheet) -> Iterator[Record]:
    own = _own_columns(card.blocks[0])
    for block in card.blocks:
        golfer = {"golfer": name, "qp": card.caption.qp or BLANK}
        if card.caption.handicap:
            golfer["handicap"] = card.caption.handicap
        for line in block.lines:
            typed = {column: line.cell(index) for column, index in own.items() if line.text(index)}
            if "golfer" in typed and typed["golfer"].text != golfer["golfer"].text:
                golfer = {"qp": BLANK}
            golfer |= typed
            yield Record(golfer | block.cells(line, "roll", sheet), [line.number])


def _is_another_table(first: CardBlock) -> bool:
    """Return whether the first block is a hole's card, or a plain table with a heading missing or mistyped."""
    if names_a_hole(first) or matches(first.key_title, "readings?") or not first.lines:
        return True
    own = _own_columns(first)
    filled = [cell for cell in first.to_the_left if first.lines[0].text(cell.column)]
    return len(filled) > len(own) or ("golfer" in own and "qp" not in own)


def _remove_own_columns(blocks: Sequence[CardBlock], reshaped: Reshaped) -> None:
    """Remove names and ratings in columns of their own from the captions and the unused text."""
    own = set()
    for block in blocks:
        for column in _own_columns(block).values():
            own |= {(block.header_row, column), *((line.number, column) for line in block.lines)}
    for cells in (reshaped.unused, *(block.above for block in blocks)):
        cells[:] = [cell for cell in cells if (cell.row, cell.column) not in own]


def reshape_golfer_blocks(grid: SheetGrid) -> Reshaped | None:
    blocks, reshaped = find_blocks(grid, ["golfer", "qp", "roll", *COLUMNS])
    if not blocks or _is_another_table(blocks[0]):
        return None
    _remove_own_columns(blocks, reshaped)
    cards = _cards([block for block in blocks if block.lines or block.above or block.below])
    _add_handicaps(cards, reshaped.unused)
    _add_captions(cards, reshaped.unused)
    for card in cards:
        if "qp" not in _own_columns(card.blocks[0]):
            card.caption.take_a_bare_rating()
    names = _told_apart(_names([card.caption for card in cards], grid.sheet), grid)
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
