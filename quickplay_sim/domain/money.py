"""Exact sums of money, and the payments that settle them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted

Money = Fraction | float | str
CENT = Fraction(1, 100)


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Fraction


def currency_in(text: str) -> str:
    """Return the currency's sign that an amount begins or ends with, if any. A cent's sign is not one."""
    signs = (sign for sign in (text[:1], text[-1:]) if sign not in "¢￠" and unicodedata.category(sign) == "Sc")
    return next(signs, "")


def _with_a_point(what: str, written: str) -> str:
    """Return an amount with no currency or grouping, and with a point for its decimals."""
    text = written.strip()
    text = text.replace(currency_in(text), "", 1).strip()
    if doubtful := re.fullmatch(r"([1-9]\d{0,2})[,.](\d{3})", text):
        whole, rest = doubtful.groups()
        small = f"{whole}.{rest}".rstrip("0").rstrip(".") if rest.endswith("0") else f"{whole}.{rest}0"
        raise InputError(f"{what} {quoted(written)} can be read in two ways: write {whole}{rest} or {small}")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return text.replace(",", "")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(".", "")
    return text.replace(",", ".")


def exact_amount(what: str, value: Money) -> Fraction:
    """Return a sum of money exactly as it is written, such as `0.25`, `$2.50` or `2,50`."""
    amount = _with_a_point(what, value) if isinstance(value, str) else value
    try:
        if not abs(float(amount)) < 1e12 or 0 < abs(float(amount)) < 1e-9:
            raise ValueError
        return Fraction(str(amount))
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{what} must be an amount such as 0.25, not {quoted(str(value))}") from None


def stake_of(value: Money | None) -> Fraction:
    """Return what a stake or a chip is worth, which is 1 unless it is given."""
    stake = Fraction(1) if value is None else exact_amount("the stake", value)
    if stake <= 0:
        raise InputError(f"the stake must be above 0, not {value}")
    return stake


def to_the_cent(amounts: Sequence[Fraction]) -> list[Fraction]:
    """Round amounts so that they keep their sum. Those that lose most by rounding down get the odd cents."""
    cents = [math.floor(amount / CENT) for amount in amounts]
    by_loss = sorted(range(len(cents)), key=lambda place: cents[place] - amounts[place] / CENT)
    for place in by_loss[: math.floor(sum(amounts) / CENT + Fraction(1, 2)) - sum(cents)]:
        cents[place] += 1
    return [CENT * each for each in cents]


def payments(names: Sequence[str], won: Sequence[Fraction]) -> list[Payment]:
    """Pay the largest debt to the largest winner until all are square, which takes fewer payments than players."""
    owed = dict(zip(names, to_the_cent(won)))
    made = []
    while min(owed.values()) < 0 < max(owed.values()):
        payer = min(owed, key=owed.__getitem__)
        payee = max(owed, key=owed.__getitem__)
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        made.append(Payment(payer, payee, amount))
    return made
