"""Gathering faults, so that all are reported at once and a repeated mistake is reported once."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from quickplay_sim.domain.errors import Advice, Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.text import listed, spans

T = TypeVar("T")
MOST_FAULTS = 10_000
MANY = 20  # faults that are alike are one mistake from here on
NEARLY_ALL = 0.75  # and also when they are on this share of a table's rows
SPANS_NAMED = 40
_PARTICULARS = re.compile(r'"[^"]*"|[0-9]+')


@dataclass
class _Alike:
    """Faults of one file whose causes differ only in their numbers and quoted text."""

    table_rows: int
    first_few: list[tuple[int, Fault]] = field(default_factory=list)  # with their places among all the faults
    rows: set[int] = field(default_factory=set)
    by_column: Counter[str | None] = field(default_factory=Counter)

    def told(self) -> Iterator[tuple[int, Fault]]:
        count, most = self.by_column.total(), min(max(self.by_column.values()), len(self.rows))
        if count < MANY and not (self.table_rows and most > max(NEARLY_ALL * self.table_rows, 1)):
            yield from self.first_few
            return
        place, first = self.first_few[0]
        others = self.rows - {first.row}
        where = f"row {listed(spans(others), SPANS_NAMED)}" if others else "this row"
        way_out = tuple(pick for pick in first.way_out if pick.argument == "column" or not pick.leaves_out)
        are_a_few = len(spans(self.rows)) <= SPANS_NAMED and 2 * len(self.rows) <= self.table_rows
        if first.way_out == (Pick("where", "row!", str(first.row)),) and are_a_few:
            way_out = tuple(leaving_out_rows(self.rows))
        yield (
            place,
            replace(first, cause=f"{first.cause} (and {count - 1:,} more like it, in {where})", way_out=way_out),
        )


class Faults:
    """Its length counts every fault that was added, before any are merged."""

    def __init__(self) -> None:
        self._groups: dict[object, _Alike] = {}
        self._count = 0
        self._advice: Advice | None = None

    def __len__(self) -> int:
        return self._count

    def add(self, fault: Fault, table_rows: int = 0) -> None:
        key = fault if fault.row is None else (fault.file, _PARTICULARS.sub("", fault.cause))
        if key not in self._groups:
            self._groups[key] = _Alike(table_rows)
        group = self._groups[key]
        if len(group.first_few) < MANY:
            if any(fault == known for _, known in group.first_few):
                return
            group.first_few.append((self._count, fault))
        group.rows.add(fault.row or 0)
        group.by_column[fault.column] += 1
        self._count += 1
        if len(self._groups) == MOST_FAULTS:
            self.add(Fault(f"reading stopped after {MOST_FAULTS:,} faults", fault.file))
            self.raise_any()

    def in_column(self, column: str) -> bool:
        return any(column in group.by_column for group in self._groups.values())

    def merged(self) -> list[Fault]:
        told = (each for group in self._groups.values() for each in group.told())
        return [fault for _, fault in sorted(told, key=lambda pair: pair[0])]

    def raise_any(self) -> None:
        if self._count:
            raise InputError(*self.merged(), advice=self._advice)

    def gather(self, read: Callable[[], T]) -> T | None:
        """Read on past a fault that ends one table, so that the others' faults are found too."""
        try:
            return read()
        except InputError as error:
            known = set(self.merged())
            for fault in (fault for fault in error.faults if fault not in known):
                self.add(fault)
            self._advice = error.advice or self._advice
            return None
