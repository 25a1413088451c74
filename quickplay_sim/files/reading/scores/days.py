"""Reading dates. Only their order matters, and which of them are the same day."""

import re
import warnings
from collections.abc import Sequence

import pandas as pd

from quickplay_sim.files.reading.forms import ROUND_LABEL

_TIME = re.compile(r"(?:T|,? )(?:[0-9]{1,2}:[0-9]{2}|(?<=[0-9]{4}-[0-9]{2}-[0-9]{2} )[0-9]{4}).*")
_THREE_NUMBERS = re.compile(r"([0-9]{1,2})\W([0-9]{1,2})\W([0-9]{2}|[0-9]{4})")

Order = dict[str, tuple[int, ...]]  # a key for each day, by which the days sort


def day_of(date: str) -> str:
    """Return a date without its time."""
    return _TIME.sub("", date)


def counted_day(day: str) -> int | None:
    """Return the number of a day that is only counted, such as `Day 2` or a league's week."""
    if match := ROUND_LABEL.fullmatch(day):
        return int(match[1])
    return int(day) if day.isdecimal() and len(day) < 4 else None


def _numeric_orders(days: Sequence[str]) -> list[Order]:
    """Return the ways to read days such as `5/1/25`. If both ways fit, prefer one that the file is sorted by.

    pandas would refuse a whole column for one slip such as `31/4/25`, whose place in the order is still plain.
    """
    month_first: Order = {}
    day_first: Order = {}
    for day in days:
        if not (match := _THREE_NUMBERS.fullmatch(day)):
            return []
        first, second, year = map(int, match.groups())
        if year < 100:
            year += 1900 if year >= 69 else 2000  # as POSIX reads it
        month_first[day] = (year, first, second)
        day_first[day] = (year, second, first)
    possible = [order for order in (month_first, day_first) if all(month <= 12 for _, month, _ in order.values())]
    return [order for order in possible if _is_sorted(list(order.values()))] or possible


def _is_sorted(keys: list[tuple[int, ...]]) -> bool:
    return keys in (sorted(keys), sorted(keys, reverse=True))


def readings(date: str) -> set[tuple[int, ...]]:
    """Return the year, month and day that a date may mean, which is both ways round for such as `5/1/25`."""
    day = day_of(date)
    orders = _numeric_orders([day]) or [in_order([day])]
    return {order[day] for order in orders if len(order[day]) == 3}


def ambiguous_days(days: Sequence[str]) -> tuple[str, ...]:
    """Return the days if their order depends on whether the day or the month comes first, and otherwise none."""
    orders = {tuple(sorted(days, key=order.__getitem__)) for order in _numeric_orders(days)}
    return tuple(days) if len(orders) > 1 else ()


def in_order(days: Sequence[str]) -> Order:
    """Return a key for each day, by which they sort. Words that are not dates keep the order of the file."""
    if orders := _numeric_orders(days):
        return orders[0]
    if all(day.isdecimal() and len(day) < 9 for day in days):  # as a spreadsheet stores dates
        return {day: (int(day),) for day in days}
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(pd.Series(days), format="mixed", errors="coerce", utc=True)
    if dates.isna().any():
        return {day: (place,) for place, day in enumerate(days)}
    return {day: (date.year, date.month, date.day) for day, date in zip(days, dates)}
