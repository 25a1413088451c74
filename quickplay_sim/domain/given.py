"""Values as Python users give them: numpy numbers, a Series, a generator.

Each function returns the plain value, or raises `InputError` with `what` as the name of the thing.
"""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeVar

from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.errors import InputError

T = TypeVar("T")
C = TypeVar("C", bound=Choice)
LONGEST_SHOWN = 60


def plain(value: Any) -> Any:
    """Return a numpy scalar as Python's own, and anything else as it is."""
    if hasattr(type(value), "item") and getattr(value, "ndim", None) == 0:
        return value.item()
    return value


def refusal(what: str, allowed: str, value: object) -> InputError:
    shown = repr(plain(value))
    if len(shown) > LONGEST_SHOWN or "\n" in shown or shown.startswith("<"):
        shown = f"this {type(value).__name__}"
    return InputError(f"{what} must be {allowed}, not {shown}")


def as_whole(value: object) -> int | None:
    """Return a whole number, or None. A float may be one, since pandas makes such floats and people write 1e6."""
    value = plain(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None


def whole(what: str, value: object, low: int, high: int | None = None) -> int:
    found = as_whole(value)
    if found is None or found < low or (high is not None and found > high):
        bounds = f"of {low} or more" if high is None else f"from {low} to {high:,}"
        raise refusal(what, f"a whole number {bounds}", value)
    return found


def number(what: str, value: object, above: float = -math.inf, below: float = math.inf) -> float:
    """Return a finite number strictly between the bounds."""
    value = plain(value)
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            if above < float(value) < below:
                return float(value)
        except (OverflowError, ValueError):
            pass  # too large for a float, or a signalling NaN
    bounds = [f"{side} {bound:g}" for side, bound in (("above", above), ("below", below)) if math.isfinite(bound)]
    raise refusal(what, f"a number {' and '.join(bounds)}".strip(), value)


def truth(what: str, value: object) -> bool:
    """Return True or False. Text is refused, since "no" would count as true."""
    if value is not None and as_whole(value) not in (0, 1):
        raise refusal(what, "True or False", value)
    return bool(value)


def text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(what, "text", value)
    return str(value)


def choice(what: str, value: object, choices: type[C]) -> C:
    if not isinstance(value, str) or value not in choices.names():
        raise refusal(what, " or ".join(choices.names()), value)
    return choices(value)


def instance(what: str, value: object, kind: type[T], allowed: str) -> T:
    if not isinstance(value, kind):
        raise refusal(what, allowed, value)
    return value


def instances(what: str, value: object, kind: type[T], allowed: str) -> tuple[T, ...]:
    return tuple(instance(what, each, kind, allowed) for each in several(value))


def is_frame(value: object) -> bool:
    """Recognise a DataFrame without importing pandas, which is slow to load."""
    return hasattr(type(value), "columns") and hasattr(type(value), "iloc")


def is_many(value: object) -> bool:
    """Say whether it is a collection of things, and not one thing. Text and a frame are each one thing."""
    return isinstance(plain(value), Iterable) and not isinstance(value, str | bytes) and not is_frame(value)


def several(value: Any) -> list[Any]:
    """Return a list from one thing, from any collection of them, or from None."""
    if value is None:
        return []
    if is_many(value):
        return [plain(each) for each in value]
    return [plain(value)]


def names(what: str, value: object) -> list[str]:
    return [text(what, each) for each in several(value)]


def pairs(what: str, value: Any) -> list[tuple[Any, Any]]:
    """Return the items of a mapping or a Series."""
    if not (isinstance(value, Mapping) or (is_many(value) and hasattr(value, "items"))):
        raise refusal(what, "a dict or a Series", value)
    return [(plain(key), plain(each)) for key, each in value.items()]
