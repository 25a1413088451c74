"""Dates as days. Only their order matters, and which of them are the same."""

import re
import warnings
from collections.abc import Sequence

import pandas as pd

from quickplay_sim.files.reading.forms import ROUND_LABEL

_TIME = re.compile(r"(?:T|,? )(?:[0-9]{1,2}:[0-9]{2}|(?<=[0-9]{4}-[0-9]{2}-[0-9]{2} )[0-9]{4}).*")
_THREE_NUMBERS = re.compile(r"([0-9]{1,2})\W([0-9]{1,2})\W([0-9]{2}|[0-9]{4})")


def day_of(date: str) -> str:
    """Without its time."""
    return _TIME.sub("", date)


def counted_day(day: str) -> int | None:
    """A day that is only a number, as `Day 2` or a league's week."""
    if match := ROUND_LABEL.fullmatch(day):
        return int(match[1])
    return int(day) if day.isdecimal() and len(day) < 4 else None


def _numeric_orders(days: Sequence[str]) -> list[dict[str, tuple[int, ...]]]:
    """`5/1/25` may have its day first or its month. Where both would do, the order of the file may decide."""
    matches = list(map(_THREE_NUMBERS.fullmatch, days))
    numbers = {day: tuple(map(int, match.groups())) for day, match in zip(days, matches) if match}
    if len(numbers) < len(days):
        return []
    month_first = {day: (year % 100, first, second) for day, (first, second, year) in numbers.items()}
    day_first = {day: (year, second, first) for day, (year, first, second) in month_first.items()}
    possible = [order for order in (month_first, day_first) if all(month <= 12 for _, month, _ in order.values())]
    as_listed = [
        order for order in possible if list(order.values()) in (sorted(order.values()), sorted(order.values())[::-1])
    ]
    return [dict(order) for order in as_listed or possible]


def in_no_plain_order(days: Sequence[str]) -> tuple[str, ...]:
    """The days, if their order depends on which way round they are written."""
    orders = {tuple(sorted(days, key=order.__getitem__)) for order in _numeric_orders(days)}
    return tuple(days) if len(orders) > 1 else ()


def _written_order(days: Sequence[str]) -> dict[str, tuple[int, ...]] | None:
    if all(day.isdecimal() and len(day) < 9 for day in days):  # as a spreadsheet stores them
        return {day: (int(day),) for day in days}
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(pd.Series(days), format="mixed", errors="coerce", utc=True)
    if dates.isna().any():
        return None
    return {day: (date.year, date.month, date.day) for day, date in zip(days, dates)}


def in_order(days: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """A key for each day, by which they sort. Words that are not dates keep the order of the file."""
    if orders := _numeric_orders(days):
        return orders[0]
    return _written_order(days) or {day: (place,) for place, day in enumerate(days)}
