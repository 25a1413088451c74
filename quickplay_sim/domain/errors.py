"""The one error that bad input raises."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from quickplay_sim.domain.text import printable

SHOWN_FAULTS = 10


@dataclass(frozen=True)
class Fault:
    """One thing wrong with the input, and where it is."""

    cause: str
    file: str | None = None
    row: int | None = None
    column: str | None = None
    cell: str | None = None  # as a spreadsheet names it: D12

    def __str__(self) -> str:
        column = self.column and f"column {self.column}" + (f" (cell {self.cell})" if self.cell else "")
        place = ", ".join(part for part in (self.file, self.row and f"row {self.row}", column) if part)
        return printable(f"{place}: {self.cause}" if place else self.cause)


class InputError(ValueError):
    """Bad input. `faults` holds everything found wrong."""

    def __init__(self, *faults: Fault | str) -> None:
        super().__init__(*faults)
        self.faults = tuple(Fault(fault) if isinstance(fault, str) else fault for fault in faults)

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults[:SHOWN_FAULTS]]
        if len(self.faults) > SHOWN_FAULTS:
            lines.append(f"... and {len(self.faults) - SHOWN_FAULTS:,} more faults")
        return "\n".join(lines)


def require_whole(what: str, value: object, low: int, high: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < low or (high is not None and int(value) > high):
        allowed = f"of {low} or more" if high is None else f"from {low} to {high:,}"
        raise InputError(f"{what} must be a whole number {allowed}, not {value!r}")


def require_between(what: str, value: object, low: float, high: float = math.inf) -> None:
    """Refuse all but a number strictly between the bounds."""
    if not isinstance(value, Real) or not low < float(value) < high:
        allowed = f"above {low:g}" + ("" if high == math.inf else f" and below {high:g}")
        raise InputError(f"{what} must be a number {allowed}, not {value!r}")


def require_one_of(what: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{what} must be {' or '.join(choices)}, not {value!r}")
