"""Matching and grouping users' text, and naming it in the cause of an error."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")
# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i", "’": "'"})
_IGNORED = re.compile(r"[\u0300-\u036f.\s]|(?<=\w)[-\u2010-\u2015](?=[^\W\d])")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """Return a name without its case, accents, spaces, full stops and hyphens.

    Saved games key their dice by it, so what it returns must never change.
    """
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN)


def printable(text: str) -> str:
    """Return text with its control characters spelled out, so that a terminal cannot act on them."""
    return text if text.isprintable() else _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def listed(items: Iterable[object], most: int = 12) -> str:
    words = [str(item) for item in items]
    shown = ", ".join(words[:most])
    return shown if len(words) <= most else f"{shown} and {len(words) - most:,} more"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def span_text(low: int, high: int) -> str:
    """Return a range in the form that a spreadsheet leaves alone."""
    return str(low) if low == high else f"{low} to {high}"


def spans(numbers: Iterable[int]) -> list[str]:
    """Return whole numbers gathered into ranges, such as `3 to 6`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return [span_text(low, high) for low, high in runs]


def skipped(numbers: Collection[int]) -> str:
    """Return the numbers that a run leaves out, as text such as `3, 7 to 9`."""
    return listed(spans(set(range(min(numbers, default=0), max(numbers, default=0))) - set(numbers)))


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def nearest(name: str, names: Iterable[str], otherwise: str = "No name is close to it.") -> str:
    """Return a sentence that offers the names that a mistyped one could be, or all of them if they are few."""
    known = {fold(each): each for each in names}
    wanted = fold(name)
    surname = fold(name.rpartition(" ")[2])
    close = [key for key in known if wanted and wanted in key]
    close += difflib.get_close_matches(wanted, known, cutoff=0.75)
    close += [key for key, each in known.items() if " " in each and fold(each.rpartition(" ")[2]) == surname]
    if close:
        offered = [known[key] for key in dict.fromkeys(close)]
        return f"Nearest: {listed(offered[:5])}."
    return f"The names are {listed(known.values())}." if 0 < len(known) <= 5 else otherwise


def without_folders(name: str) -> str:
    """Return the last part of a name that may be a path, without its suffix, for a page that others will read."""
    last = re.split(r"[/\\]", name.rstrip("/\\"))[-1]
    return re.sub(r"(?i)\.(?:csv|tsv|txt|xls[xm]?|ods)$", "", last) or name
