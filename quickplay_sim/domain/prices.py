"""Odds as bookmakers write them."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from quickplay_sim.domain import given, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

_UNSIGNED = re.compile("[1-9][0-9]{2,8}")
_DENOMINATORS = ((2, 20), (20, 4), (math.inf, 1))  # odds shorter than the first have at most the second


def fair_odds(chance: float) -> dict[str, Any]:
    """Return decimal, American and fractional odds, where they exist."""
    if not 1e-12 < chance < 1 - 1e-12:
        return {"decimal": 1.0 if chance > 0.5 else None, "american": None, "fractional": None}
    against = (1 - chance) / chance
    longer = max(against, 1 / against)
    denominator = next(most for below, most in _DENOMINATORS if longer < below)
    ratio = Fraction(longer).limit_denominator(denominator)
    if against < 1:
        ratio = 1 / ratio
    return {
        "decimal": 1 / chance,
        "american": 100 * longer * (1 if against >= 1 else -1),
        "fractional": f"{ratio.numerator}/{ratio.denominator}",
    }


def _plain(price: object) -> str:
    """Turn any dash into a minus sign, and a decimal comma into a point. `1,500` is ambiguous, and is left."""
    return re.sub(r"^([0-9]+),([0-9]{1,2})$", r"\1.\2", typed.in_ascii(str(price)).strip().lower())


def prices_of(prices: Sequence[Any]) -> tuple[float, ...]:
    """Return decimal odds. One list has one style, so 150 beside -150 is American. Alone, it could be either."""
    is_american = any(re.fullmatch(r"[+-][0-9]{3,}(?:\.0*)?", _plain(price)) for price in prices)
    odds = []
    for price in prices:
        number = int(price) if isinstance(price, str) and _UNSIGNED.fullmatch(price) else given.as_whole(price)
        odds.append(decimal_odds(f"+{number}" if number is not None and number >= 100 and is_american else price))
    return tuple(odds)


def decimal_odds(price: str | float) -> float:
    """Read what a winning stake of 1 returns, from `2.5`, `+150`, `-200`, `3/2`, `3-2`, `3 to 2` or `evens`."""
    text = _plain(price)
    number = r"[0-9]{1,9}(?:\.[0-9]+)?"
    if text in ("even", "evens", "evs"):
        return 2.0
    if (match := re.fullmatch(f"({number}) ?(?:/|-|:|to) ?({number})", text)) and float(match[1]) and float(match[2]):
        return 1 + float(match[1]) / float(match[2])
    if re.fullmatch(f"[+-]{number}", text) and abs(american := float(text)) >= 100:
        return 1 + (american / 100 if american > 0 else -100 / american)
    if _UNSIGNED.fullmatch(text):
        raise InputError(f"the price {text} could be American or decimal: write +{text} or {text}.0")
    if re.fullmatch(number, text) and float(text) > 1:
        return float(text)
    raise InputError(
        f"{quoted(text)} is not a price: write decimal odds above 1 (2.5), American (+150, -200) or fractional (3/2)"
    )
