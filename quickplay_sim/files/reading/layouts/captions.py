"""The text around a golfer's card: which of it is the name, and which the QP rating."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.layouts.grid import SheetCell, joined_text

_QP = r"(?:q\.?p\.?|quick ?play)(?: rating)?"
_LABEL = rf"(?:[\s,;(\[–—-]*\b{_QP}|(?:^|\s*[,;(\[–—-]\s*)rating)"  # but not Power Rating
_RATING = re.compile(rf"{_LABEL}(?:\s*[:=#]\s*|\s+-\s+|\s*)((?:-?[0-9]|(?<=\s)\S)[^\s)\],;]*)?[)\]]?$", re.I)
_RATING_FIRST = re.compile(rf"(?:^|[\s,;(\[]+)([0-9]{{1,2}}) ?{_QP}[)\]]?$", re.I)
_BARE_RATING = re.compile(r"^([0-9]{1,2})$| \(([0-9]{1,2})\)$")
_NAME_LABEL = re.compile(r"(?:(?:golfer|player)(?: name)?|name)\s*(?::\s*(.*))?", re.I)
_LIST_MARK = re.compile(r"^(?:#+|#?[0-9]{1,3}[.)]|[*•]) |^\*\*|\*\*$")
_NOT_IN_A_NAME = re.compile(r"[0-9]|\b(?:golf|golfers?|cards?|season|tour|games?|copyright|set|sheet|my|the)\b", re.I)
_PARTICLES = ("van", "von", "de", "der", "den", "del", "di", "da", "du", "la", "le")


@dataclass
class Caption:
    qp: SheetCell | None = None
    labelled_name: SheetCell | None = None  # one that follows Golfer or Name
    texts: list[SheetCell] = field(default_factory=list)  # the rest
    guesses: list[str] = field(default_factory=list)

    def add(self, cells: Sequence[SheetCell]) -> None:
        ratings, texts = ratings_and_text(cells)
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
        name = next((each for each in likely if self.qp and each.row == self.qp.row), likely[0])
        self.texts.remove(name)
        if is_like_a_name(title) and not as_titled:
            self.guesses.append(f"the golfer is taken to be {name.text}, and not {title}")
        return name


def ratings_and_text(caption: Sequence[SheetCell]) -> tuple[list[SheetCell], list[SheetCell]]:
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


def _words(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"[^\W\d_]{2,}", text)}


def _is_half_a_name(text: str) -> bool:
    return " " not in text and text[0].isupper() and not text.isupper()


def is_like_a_name(text: str) -> bool:
    """Return whether text is two to five words with capitals, apart from any in brackets."""
    text = re.sub(r" ?\(.*\)", "", text)
    words = [word.strip("\"'“”") for word in text.split() if word not in _PARTICLES]
    return 2 <= len(words) <= 5 and all(word[:1].isupper() for word in words) and not _NOT_IN_A_NAME.search(text)
