"""The cells of a shots table, as people and spreadsheets type them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import parse_letter
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.shots import THROWS
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.blocks import CARD_HEADINGS

_EVERY = re.compile(r"(?:all|any|every)(?: holes?| readings?)?|shared|\*", re.I)
_AND_UP = re.compile(r"([0-9]+) ?(?:\+|(?:and|or|&) (?:up|over|more|above|higher))", re.I)
_UP_TO = re.compile(r"up to ([0-9]+)|([0-9]+) (?:and|or|&) (?:under|less|below|lower)", re.I)
_FRACTION = re.compile(r"([0-9]{1,9}) ?(?:[/⁄]|in|of|out of) ?([1-9][0-9]{0,8})", re.I)
_DECIMAL = re.compile(r"([0-9]{0,3}[.,][0-9]{1,30}|[0-9]{1,3}) ?(%?)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?:[ T]00:00:00)?")
_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")  # one between two numbers tells "1 12" from "11 2"


@lru_cache(maxsize=limits.SPOTS)
def spot_key(name: str) -> str:
    """Return a spot's name without its case and spacing."""
    return _SPACE.sub("", unicodedata.normalize("NFKC", name).casefold())


def holes(text: str) -> tuple[int | None, ...]:
    """Return the holes that a row is for, where None is every hole."""
    if typed.is_nothing(text) or _EVERY.fullmatch(text):
        return (None,)
    if number := typed.parsed_or_none(hole_number, text):
        return (number,)
    first, last = typed.span(text, 1, limits.HOLE_NUMBER)
    if last - first >= limits.HOLES:
        raise InputError(f"{quoted(text)} is over the limit of {limits.HOLES} holes")
    return tuple(range(first, last + 1))


def column(text: str) -> int:
    for place, title in enumerate(COLUMNS):
        if matches(text, f"{title.lower()} {CARD_HEADINGS[title]}"):
            return place
    raise InputError(f"{quoted(text)} is not a column of a golfer's card: use {listed(COLUMNS)}")


def readings(text: str) -> tuple[int, int]:
    if _EVERY.fullmatch(text):
        return 0, limits.READING
    if and_up := _AND_UP.fullmatch(typed.in_ascii(text)):
        return typed.whole(and_up[1], 0, limits.READING), limits.READING
    if up_to := _UP_TO.fullmatch(text):
        return 0, typed.whole(up_to[1] or up_to[2], 0, limits.READING)
    return typed.span(text, 0, limits.READING)


def penalty(text: str) -> int:
    return 0 if typed.is_nothing(text) else typed.whole(text, 0, limits.STROKES - 1)


def letter(text: str) -> str:
    return "" if typed.is_nothing(text) else parse_letter(text)


def mark(text: str) -> str:
    return "" if typed.is_nothing(text) else text.lower()


def _unrounded(number: Decimal) -> Fraction:
    """Return the chance that a decimal stands for. Two places show only thirds and sixths, so 0.35 is not 19/54."""
    exact = Fraction(number)
    places = -int(number.normalize().as_tuple().exponent)
    parts = THROWS if places > 2 else 6
    near = Fraction(round(exact * parts), parts)
    return near if places > 1 and near and abs(near - exact) < Fraction(1, 10 ** min(places, 6)) else exact


def _before_it_was_a_date(text: str) -> Fraction | None:
    """Return the chance that a spreadsheet took for a date. Whichever is the month, the smaller number is on top."""
    if iso := _ISO_DATE.fullmatch(text):
        year, month, day = map(int, iso.groups())
        numbers = [month, year % 100 if day == 1 and year % 100 in (36, 54, 72) else day]
    else:
        words = re.split("[-. /]+", text.lower())
        numbers = [_MONTHS.index(word) + 1 for word in words if word in _MONTHS]
        numbers += [int(word) for word in words if numbers and typed.is_number(word, 2)]
        if not len(words) == len(numbers) == 2:
            return None
    return Fraction(min(numbers), max(numbers)) if min(numbers) else None


@lru_cache(maxsize=1024)
def chance(text: str) -> Fraction:
    """Return a chance from `1/6`, `1 in 6`, `0.1667` or `16.7%`."""
    plain = unicodedata.normalize("NFKC", typed.in_ascii(text))
    if typed.is_nothing(text):
        return Fraction(1)
    if fraction := _FRACTION.fullmatch(plain):
        return Fraction(int(fraction[1]), int(fraction[2]))
    if decimal := _DECIMAL.fullmatch(plain):
        return _unrounded(Decimal(decimal[1].replace(",", ".")) / (100 if decimal[2] else 1))
    if recovered := _before_it_was_a_date(plain):
        return recovered
    if typed.is_date(plain):
        cause = 'looks like a chance that a spreadsheet turned into a date: type it again with "in", as in 1 in 6'
        raise InputError(f"{quoted(text)} {cause}")
    raise InputError(f"{quoted(text)} is not a chance such as 1/6, 0.5 or 50%")
