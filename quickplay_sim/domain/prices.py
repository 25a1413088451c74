"""Odds as bookmakers write them."""

import re
from fractions import Fraction
from typing import Any

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted


def fair_odds(chance: float) -> dict[str, Any]:
    """Decimal, American and fractional odds, where they exist."""
    if not 1e-12 < chance < 1 - 1e-12:
        return {"decimal": 1.0 if chance > 0.5 else None, "american": None, "fractional": None}
    against = (1 - chance) / chance
    longer = max(against, 1 / against)
    ratio = Fraction(longer).limit_denominator(20 if longer < 2 else 4 if longer < 20 else 1)
    if against < 1:
        ratio = 1 / ratio
    return {
        "decimal": 1 / chance,
        "american": 100 * longer * (1 if against >= 1 else -1),
        "fractional": f"{ratio.numerator}/{ratio.denominator}",
    }


def decimal_odds(price: str | float) -> float:
    """What a winning stake of 1 returns, from `2.5`, `+150`, `-200`, `3/2` or `evens`."""
    text, number = str(price).strip().lower(), r"[0-9]{1,9}(?:\.[0-9]+)?"
    if text in ("even", "evens", "evs"):
        return 2.0
    if (match := re.fullmatch(f"({number})/({number})", text)) and float(match[1]) and float(match[2]):
        return 1 + float(match[1]) / float(match[2])
    if re.fullmatch(f"[+-]{number}", text) and abs(american := float(text)) >= 100:
        return 1 + (american / 100 if american > 0 else -100 / american)
    if isinstance(price, str) and re.fullmatch("[1-9][0-9]{2,}", text):
        raise InputError(f"the price {text} could be American or decimal: write +{text} or {text}.0")
    if re.fullmatch(number, text) and float(text) > 1:
        return float(text)
    raise InputError(
        f"{quoted(text)} is not a price: write decimal odds above 1 (2.5), American (+150, -200) or fractional (3/2)"
    )
