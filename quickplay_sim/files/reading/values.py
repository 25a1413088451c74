"""Small operations on the values in a table's cells."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import listed, spans

T = TypeVar("T")
K = TypeVar("K")


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def parsed_or_none(parse: Callable[..., T], text: str, *bounds: Any) -> T | None:
    try:
        return parse(text, *bounds)
    except InputError:
        return None


def is_number(text: str, most_digits: int) -> bool:
    return text.isdecimal() and len(text) <= most_digits


def skipped(numbers: Collection[int]) -> str:
    """Return the numbers that a run leaves out, as text such as `3, 7 to 9`."""
    return listed(spans(set(range(min(numbers, default=0), max(numbers, default=0))) - set(numbers)))
