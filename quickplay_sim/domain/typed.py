"""Numbers, ranges and names, as people and spreadsheets type them.

A file does not name its locale, so numbers are read in every one, and those that could be read two ways are refused.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import fold, quoted

T = TypeVar("T")
# Every kind of dash, and the full-width forms of ASCII.
_PLAIN = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys((*range(0x2010, 0x2016), 0x2043, 0x2212, 0xFE58, 0xFE63), "-")
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d+[-/. ]+{_MONTH}\b.*|{_MONTH}[-/. ]+\d.*|\d+[-/.]\d+[-/.]\d+(?:[ t].*)?|\d+/\d+|\d+\.\d+\.", re.I
)
_DAY_NUMBER = re.compile(r"[1-7]\d{4}")  # how a spreadsheet stores a date
_WHOLE = re.compile(r"([-+]?[0-9]{1,15})(?:[.,]0*)?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3}){0,3}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_RANGE = re.compile(r"([0-9]{1,9}) ?(?:-{1,2}|to|\.\.\.?|…) ?([0-9]{1,9})", re.I)
_NOTHING = {"", "-", "--", "none", "n/a", "na", "#n/a", "null", "nan"}
_GAVE_UP = {"wd", "w/d", "withdrew", "withdrawn", "dnf", "rtd", "ret", "retired", "injured"}
_STRUCK_OUT = {"dq", "dsq", "disqualified", "nr", "n/r", "noreturn"}
_NOT_PLAYED = {"cut", "mc", "mdf", "dns", "dnp", "abs", "absent", "x", "pu", "ns"}
_PICKED_UP = re.compile(r"[x×✗]|n[./]?r\.?|p[./]?u\.?|pick(?:ed)?[ -]?up|no return", re.I)


def in_ascii(text: str) -> str:
    return text.translate(_PLAIN)


@lru_cache(maxsize=1024)
def is_nothing(text: str) -> bool:
    """Return whether a cell says that it has no value."""
    return fold(in_ascii(text)) in _NOTHING


def is_number(text: str, most_digits: int) -> bool:
    return text.isdecimal() and len(text) <= most_digits


def is_withdrawal(text: str) -> bool:
    return fold(text) in _GAVE_UP or fold(text) in _STRUCK_OUT


def is_absence(text: str) -> bool:
    return fold(text) in ("dns", "abs", "absent")


def is_pick_up(text: str) -> bool:
    return bool(_PICKED_UP.fullmatch(text))


@lru_cache(maxsize=1024)
def is_no_score(text: str) -> bool:
    """Return whether a cell says that a hole or a round was not played out. A spreadsheet's error does not say so."""
    is_blank = is_nothing(text) and text != "#N/A"
    is_zero = not text.strip("0.,")
    return is_blank or is_zero or fold(text) in _NOT_PLAYED or is_withdrawal(text)


@lru_cache(maxsize=8192)
def whole(text: str, low: int, high: int) -> int:
    """Return a whole number. `6,000` may be 6 or 6000, and is refused if both are within bounds."""
    plain = in_ascii(text)
    meanings = set()
    if match := _WHOLE.fullmatch(plain):
        meanings.add(int(match[1]))
    if "e" in plain.lower() and _DECIMAL.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        meanings.add(int(number))
    if _THOUSANDS.fullmatch(plain):
        meanings.add(int(re.sub(r"\D", "", plain)))
    if not meanings:
        what = "a date, not a whole number" if _DATE.fullmatch(plain) else "not a whole number"
        raise InputError(f"{quoted(text)} is {what}")
    fitting = sorted(number for number in meanings if low <= number <= high)
    if len(fitting) > 1:
        raise InputError(f"{quoted(text)} could be {fitting[0]} or {fitting[1]}: write it without a separator")
    if not fitting:
        sign = "negative" if max(meanings) < 0 <= low else "out of range"
        raise InputError(f"{quoted(text)} is {sign}: it must be from {low} to {high:,}")
    return fitting[0]


def decimal(text: str, low: float, high: float) -> float:
    """Return a number with a decimal point or comma. Every such column stays under 1,000, so neither groups digits."""
    plain = in_ascii(text)
    if re.fullmatch(r"\(.+\)", plain):  # an accountant's negative
        plain = "-" + plain[1:-1]
    if not _DECIMAL.fullmatch(plain):
        raise InputError(f"{quoted(text)} is not a number")
    number = float(plain.replace(",", "."))
    if not low <= number <= high:
        raise InputError(f"{quoted(text)} is out of range: it must be from {low:g} to {high:g}")
    return number


def percent(text: str) -> float:
    """Return a percentage, from `61.4`, `61.4%`, or the 0.614 that a workbook stores for it."""
    number = decimal(text.removesuffix("%").strip(), 0, 100)
    return 100 * number if number <= 1 and not text.endswith("%") else number


def is_date(text: str) -> bool:
    """Return whether a cell looks like a date, or like the number that a spreadsheet stores for one."""
    return bool(_DATE.fullmatch(text) or _DAY_NUMBER.fullmatch(text))


@lru_cache(maxsize=8192)
def span(text: str, low: int, high: int) -> tuple[int, int]:
    """Return the ends of a range in a cell, such as `7`, `9-25` or `9 to 25`. Refuse one that became a date."""
    if is_date(in_ascii(text)):
        raise InputError(
            f"{quoted(text)} looks like a range that a spreadsheet turned into a date: "
            'type it again with "to", as in 3 to 6'
        )
    return plain_span(text, low, high)


def plain_span(text: str, low: int, high: int) -> tuple[int, int]:
    """Return the ends of a range that has been through no spreadsheet, and so cannot be a date."""
    plain = in_ascii(text)
    if match := _RANGE.fullmatch(plain):
        first, last = map(int, match.groups())
    elif _DECIMAL.fullmatch(plain):
        first = last = whole(text, low, high)
    else:
        raise InputError(f"{quoted(text)} is not a number or a range such as 3 to 6")
    if first > last:
        raise InputError(f"{quoted(text)} runs backwards: write {last} to {first}")
    if first < low or last > high:
        raise InputError(f"{quoted(text)} is out of range: it must be within {low} to {high}")
    return first, last


def name(text: str) -> str:
    if len(text) > limits.NAME_LETTERS:
        raise InputError(f"{quoted(text)} is over the limit of {limits.NAME_LETTERS} letters for a name")
    return text


def parsed_or_none(parse: Callable[..., T], text: str, *bounds: Any) -> T | None:
    try:
        return parse(text, *bounds)
    except InputError:
        return None
