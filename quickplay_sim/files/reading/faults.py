"""Gathering faults, so that all are reported at once and a repeated mistake is reported once."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ParamSpec, TypeVar

from quickplay_sim.domain.errors import Advice, Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.text import listed, spans

T = TypeVar("T")
P = ParamSpec("P")
MOST_FAULTS = 10_000
MANY = 20  # this many similar faults are one mistake
NEARLY_ALL = 0.75  # so are similar faults on this share of a table's rows
SPANS_NAMED = 40
_DETAILS = re.compile(r'"[^"]*"|[0-9]+')


@dataclass
class _SimilarFaults:
    """These faults are in one file, and their causes differ only in numbers and quoted text."""

    table_rows: int
    first_few: dict[Fault, int] = field(default_factory=dict)  # each with its position among all the faults
    rows: set[int] = field(default_factory=set)
    by_column: Counter[str | None] = field(default_factory=Counter)

    def merged(self) -> dict[Fault, int]:
        count = self.by_column.total()
        in_one_column = min(max(self.by_column.values()), len(self.rows))
        if count < MANY and not (self.table_rows and in_one_column > max(NEARLY_ALL * self.table_rows, 1)):
            return self.first_few
        first, position = next(iter(self.first_few.items()))
        others = self.rows - {first.row}
        where = f"row {listed(spans(others), SPANS_NAMED)}" if others else "this row"
        way_out = [pick for pick in first.way_out if pick.argument == "column" or not pick.leaves_out]
        are_a_few = len(spans(self.rows)) <= SPANS_NAMED and 2 * len(self.rows) <= self.table_rows
        if first.way_out == (Pick("where", "row!", str(first.row)),) and are_a_few:
            way_out = leaving_out_rows(self.rows)
        cause = f"{first.cause} (and {count - 1:,} more like it, in {where})"
        return {replace(first, cause=cause, way_out=tuple(way_out)): position}


class Faults:
    """A collection of faults merges those that are alike. Its length counts them before they are merged."""

    def __init__(self) -> None:
        self._groups: dict[object, _SimilarFaults] = {}
        self._count = 0
        self._advice: Advice | None = None

    def __len__(self) -> int:
        return self._count

    def add(self, fault: Fault, table_rows: int = 0) -> None:
        key = fault if fault.row is None else (fault.file, _DETAILS.sub("", fault.cause))
        group = self._groups.setdefault(key, _SimilarFaults(table_rows))
        if len(group.first_few) < MANY:
            if fault in group.first_few:
                return
            group.first_few[fault] = self._count
        group.rows.add(fault.row or 0)
        group.by_column[fault.column] += 1
        self._count += 1
        if len(self._groups) == MOST_FAULTS:
            self.add(Fault(f"reading stopped after {MOST_FAULTS:,} faults", fault.file))
            self.raise_any()

    def in_column(self, column: str) -> bool:
        return any(column in group.by_column for group in self._groups.values())

    def merged(self) -> list[Fault]:
        positions = {fault: position for group in self._groups.values() for fault, position in group.merged().items()}
        return sorted(positions, key=positions.__getitem__)

    def raise_any(self) -> None:
        if self._count:
            raise InputError(*self.merged(), advice=self._advice)

    def gather(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Call `read`, and keep the faults of any error that it raises, so that other tables' faults are found too."""
        try:
            return read(*args, **kwargs)
        except InputError as error:
            known = set(self.merged())
            for fault in error.faults:
                if fault not in known:
                    self.add(fault)
            self._advice = error.advice or self._advice
            return None
