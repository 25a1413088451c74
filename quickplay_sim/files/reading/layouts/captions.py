"""The text around a golfer's card: which of it is the name, and which the QP rating."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.layouts.plain import Entry

_QP = r"(?:q\.?p\.?|quick ?play)(?: rating)?"
_LABEL = rf"(?:[\s,;(\[–—-]*\b{_QP}|(?:^|\s*[,;(\[–—-]\s*)rating)"  # but not Power Rating
_RATING = re.compile(rf"{_LABEL}(?:\s*[:=#]\s*|\s+-\s+|\s*)((?:-?[0-9]|(?<=\s)\S)[^\s)\],;]*)?[)\]]?$", re.I)
_RATING_FIRST = re.compile(rf"(?:^|[\s,;(\[]+)([0-9]{{1,2}}) ?{_QP}[)\]]?$", re.I)
_BARE_RATING = re.compile(r"^([0-9]{1,2})$| \(([0-9]{1,2})\)$")
_NAME_LABEL = re.compile(r"(?:(?:golfer|player)(?: name)?|name)\s*(?::\s*(.*))?", re.I)
_LIST_MARK = re.compile(r"^(?:#+|#?[0-9]{1,3}[.)]|[*•]) |^\*\*|\*\*$")
_NOT_IN_A_NAME = re.compile(r"[0-9]|\b(?:golf|golfers?|cards?|season|tour|games?|copyright|set|sheet|my|the)\b", re.I)
_SAYS_NOTHING = re.compile(r"(?:sheet|tabelle|feuil|hoja|blad|foglio|golfers?|cards?|book)? ?[0-9]*", re.I)
_PARTICLES = ("van", "von", "de", "der", "den", "del", "di", "da", "du", "la", "le")


@dataclass
class Caption:
    qp: Entry | None = None
    labelled: Entry | None = None  # a name that follows Golfer or Name
    texts: list[Entry] = field(default_factory=list)  # the rest
    guesses: list[str] = field(default_factory=list)

    def add(self, entries: Sequence[Entry]) -> None:
        ratings, texts = ratings_and_text(entries)
        if ratings and self.qp is None:
            self.qp = ratings.pop()
        texts += (each._replace(text=f"QP {each.text}") for each in ratings if self.qp and each.text != self.qp.text)
        while texts:
            entry = texts.pop(0)
            if label := _NAME_LABEL.fullmatch(entry.text):
                self.labelled = entry._replace(text=label[1]) if label[1] else texts.pop(0) if texts else None
            elif all(each.text != entry.text for each in self.texts):
                self.texts.append(entry._replace(text=_LIST_MARK.sub("", entry.text) or entry.text))

    def take_a_bare_rating(self) -> None:
        """A lone small number, where nothing is labelled as the rating."""
        found = [(each, match) for each in self.texts if (match := _BARE_RATING.search(each.text))]
        if self.qp is None and len(found) == 1:
            ((entry, match),) = found
            self.qp = entry._replace(text=match[1] or match[2])
            rest = [entry._replace(text=entry.text[: match.start()])] if match.start() else []
            place = self.texts.index(entry)
            self.texts[place : place + 1] = rest
            self.guesses.append("a number with no label is taken as the QP rating")

    def candidates(self, on_every_card: Collection[str]) -> list[Entry]:
        worded = [each for each in self.texts if any(map(str.isalpha, each.text))] or self.texts
        return [each for each in worded if each.text not in on_every_card] or worded

    def take_name(self, candidates: Sequence[Entry], title: str) -> Entry | None:
        """`title` is that of a sheet or a file that holds only this card."""
        if self.labelled:
            return self.labelled
        as_titled = [each for each in candidates if _words(each.text) & _words(title)]
        people = [each for each in candidates if is_like_a_name(each.text)]
        if not candidates or (is_like_a_name(title) and not as_titled and not people):
            return Entry(title) if title else None
        if not people and len(candidates) == 2 and all(map(_is_one_name, candidates)):
            self.texts = [each for each in self.texts if each not in candidates]
            self.guesses.append("two words that stand apart are taken as one name")
            return candidates[0]._replace(text=" ".join(each.text for each in candidates))
        likely = [each for each in as_titled if each in people] or people or as_titled or candidates
        name = next((each for each in likely if self.qp and each.row == self.qp.row), likely[0])
        self.texts.remove(name)
        if is_like_a_name(title) and not as_titled:
            self.guesses.append(f"the golfer is taken to be {name.text}, and not {title}")
        return name


def ratings_and_text(caption: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """A rating stands beside its label, in the same cell or the next."""
    ratings, text, entries = [], [], list(caption)
    while entries:
        entry = entries.pop(0)
        number_follows = bool(entries) and entries[0].text.isdecimal()
        match = None if number_follows else _RATING_FIRST.search(entry.text)
        if not (match := match or _RATING.search(entry.text)):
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


def meaningful(*titles: str) -> str:
    """The first that could be a golfer's name, unlike Sheet1."""
    return next((title.replace("_", " ") for title in titles if not _SAYS_NOTHING.fullmatch(title)), "")


def _words(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"[^\W\d_]{2,}", text)}


def _is_one_name(entry: Entry) -> bool:
    return " " not in entry.text and entry.text[0].isupper() and not entry.text.isupper()


def is_like_a_name(text: str) -> bool:
    """Two to five words with capitals, apart from any in brackets."""
    text = re.sub(r" ?\(.*\)", "", text)
    words = [word.strip("\"'“”") for word in text.split() if word not in _PARTICLES]
    return 2 <= len(words) <= 5 and all(word[:1].isupper() for word in words) and not _NOT_IN_A_NAME.search(text)
