"""Golfers' and courses' names, as leaderboards and statistics write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from quickplay_sim.domain.text import fold, quoted

NEARLY_ALIKE = 0.85  # as difflib measures it
_SUFFIX = re.compile(r"(?:jr|sr|i{2,3}|iv)\.?", re.I)
_AMATEUR = re.compile(r" ?(?:\((?:a|am)\)|\*)$", re.I)
_NOT_IN_A_NAME = re.compile(r"[0-9]|\b(?:golf|golfers?|cards?|season|tour|games?|copyright|set|sheet|my|the)\b", re.I)
_COMMON_WORD = re.compile("the|at|and|of|no|golf|club|courses?|links|country|resort|gc|cc|gl")
_PARTICLES = ("van", "von", "de", "der", "den", "del", "di", "da", "du", "la", "le")


def first_name_first(name: str) -> str:
    """Turn `KIM, Tom` into `Tom Kim`. A comma that is for something else, as in `Tiger Woods, 2000`, is kept."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    if len(names) != 2 or not all(part[:1].isalpha() for part in names):
        return name
    last, first = names
    if last.isupper() and not first.isupper():
        last = " ".join(word if _SUFFIX.fullmatch(word) else word.title() for word in last.split())
    return " ".join([first, last, *suffixes])


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Return a key that is the same however a name is written: in either order, and with an amateur's mark or none."""
    return fold(first_name_first(_AMATEUR.sub("", name)).replace(",", ""))


@lru_cache(maxsize=16384)
def _words(name: str) -> tuple[str, ...]:
    plain = first_name_first(_AMATEUR.sub("", name)).replace(",", " ").replace(".", ". ")
    return tuple(fold(word) for word in plain.split() if not _SUFFIX.fullmatch(word))


def _keys_before_brackets(name: str) -> set[str]:
    """Return the keys that a name has without what ends it in brackets, such as its set's name."""
    if not name.endswith(")"):
        return set()
    return {name_key(name[: bracket.start()]) for bracket in re.finditer(r" \(", name)}


class Namesakes:
    """These are the names that differ only in their brackets, as `Adam Scott (tour-2006)` and `(tour-2024)` do."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        self._plain: set[str] = set()
        for name in names:
            keys = _keys_before_brackets(name)
            for key in keys:
                self._by_key.setdefault(key, []).append(name)
            if not keys:
                self._plain.add(name_key(name))

    def of(self, name: str) -> list[str]:
        """Return the golfers whom a name could mean, if they are several."""
        key = name_key(name)
        found = self._by_key.get(key, [])
        return found if len(found) > 1 and key not in self._plain and fold(name) not in map(fold, found) else []

    def doubt(self, name: str) -> str:
        """Return why the name will not do, or nothing if it means one golfer at most."""
        found = self.of(name)
        return f"{quoted(name)} could be {' or '.join(found)}: write the one that you mean" if found else ""


def could_be(name: str, names: Sequence[str]) -> list[str]:
    """Return the names that may be the same golfer: nearly alike, by one name alone, or by surname and initial."""
    ours = _words(name)
    close = get_close_matches(name_key(name), map(name_key, names), cutoff=NEARLY_ALIKE)

    def is_like(other: str) -> bool:
        if name_key(name) in _keys_before_brackets(other):
            return True
        theirs = _words(other)
        if ours and len(theirs) > 1 and ours[-1] == theirs[-1]:
            return len(ours) == 1 or ours[0][:1] == theirs[0][:1]
        return name_key(other) in close or (len(ours) == 1 and ours == theirs[:1])

    return list(filter(is_like, names))


def is_like_a_name(text: str) -> bool:
    """Return whether text is two to five words with capitals, apart from any in brackets."""
    text = re.sub(r" ?\(.*\)", "", text)
    words = [word.strip("\"'“”") for word in text.split() if word not in _PARTICLES]
    return 2 <= len(words) <= 5 and all(word[:1].isupper() for word in words) and not _NOT_IN_A_NAME.search(text)


def name_words(name: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W\d_]+|[0-9]+", unicodedata.normalize("NFC", name))]


def telling_words(course: str) -> list[str]:
    """Return the words of a course's name that tell it from others."""
    return [word for word in name_words(course) if not _COMMON_WORD.fullmatch(word)]
