"""What happened as a call's files were read: faults, and an account of what was and was not used."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from quickplay_sim.domain.errors import Advice, Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.files.reading.sheets import Sheet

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


class Unused(NamedTuple):
    noun: str  # "column", "row", "sheet", "file" or "text in row"
    name: str
    why: str = ""
    sheet: str = ""


class Location(NamedTuple):
    file: str  # as a notice names it: the whole workbook, or the folder of an unused file
    path: Path | None
    sheet: str = ""  # empty unless it is in a workbook

    @classmethod
    def of(cls, sheet: Sheet) -> "Location":
        return cls(str(sheet.path), sheet.path, sheet.title) if sheet.in_workbook else cls(sheet.file, sheet.path)


@dataclass
class Account:
    """An account says how one table was read. Columns go by their index in the header."""

    where: Location
    kind: str
    layout: str  # empty for a plain table
    titles: dict[int, str]  # of every column that has a heading or a value
    used: dict[int, str]  # our names for the columns that were used
    rows: set[int] = field(default_factory=set)  # those of the file that were used
    is_transposed: bool = False  # the table's columns are the file's rows
    why_ignored: dict[int, str] = field(default_factory=dict)
    expected: set[int] = field(default_factory=set)  # unused columns that we wrote ourselves, and need no notice
    unwanted: set[int] = field(default_factory=set)  # columns that the user left out
    left_out: dict[int, str] = field(default_factory=dict)  # rows of data, with their causes
    of_other_courses: set[int] = field(default_factory=set)  # the rows that were left out for that cause
    loose: list[tuple[int, str]] = field(default_factory=list)  # text outside the table, by row
    keeps_own_columns: bool = False
    picks: set[Pick] = field(default_factory=set)  # those that applied to it

    @property
    def ignored(self) -> dict[int, str]:
        return {index: title for index, title in self.titles.items() if index not in self.used}

    @property
    def used_titles(self) -> set[str]:
        return {title for index, title in self.titles.items() if index in self.used}

    @property
    def is_all_kept(self) -> bool:
        """A table is all kept if writing what was read would give back all that it had."""
        is_cut_down = self.layout or self.left_out or self.loose or self.unwanted
        return not is_cut_down and (self.keeps_own_columns or not self.ignored)

    def unused(self) -> Iterator[Unused]:
        noun = "row" if self.is_transposed else "column"
        for index, title in self.ignored.items():
            if index not in self.expected | self.unwanted:
                yield Unused(noun, title, self.why_ignored.get(index, ""), self.where.sheet)
        for row, text in self.loose:
            yield Unused("text in row", str(row), text, self.where.sheet)


@dataclass
class Log:
    faults: Faults = field(default_factory=Faults)
    accounts: list[Account] = field(default_factory=list)
    remarks: list[Notice] = field(default_factory=list)
    _skipped: list[tuple[Location, Unused]] = field(default_factory=list)

    def skip(self, unused: Sheet | Path, why: str = "") -> None:
        """Note that a sheet of a workbook, or a file of a folder, was not read."""
        if isinstance(unused, Path):
            self._skipped.append((Location(str(unused.parent), unused), Unused("file", unused.name, why)))
        elif any(map(any, unused.content)):
            part = Unused("sheet", unused.title, "hidden" if unused.hidden else why)
            self._skipped.append((Location.of(unused), part))

    def add_notice(self, code: Code, **data: object) -> None:
        self.remarks.append(Notice(code, **data))

    def picks_used(self) -> frozenset[Pick]:
        return frozenset(pick for account in self.accounts for pick in account.picks)

    def unused(self) -> dict[str, list[Unused]]:
        """Return, by file, what was not used. What one input skips may be read as another input of the same call."""
        by_file: dict[str, list[Unused]] = defaultdict(list)
        used: dict[Location, set[str]] = defaultdict(set)
        for account in self.accounts:
            used[account.where] |= account.used_titles
        for account in self.accounts:
            elsewhere = used[account.where] - account.used_titles
            by_file[account.where.file] += (part for part in account.unused() if part.name not in elsewhere)
        seen: set[object] = set()
        for _, path, sheet in used:
            if path and self._skipped:
                seen |= {(path.resolve(), sheet), (path.resolve(), "")}
        for (file, path, sheet), part in self._skipped:
            key = (path.resolve(), sheet) if path else (file, part.name)
            if key not in seen:
                seen.add(key)
                by_file[file].append(part)
        return {file: list(dict.fromkeys(parts)) for file, parts in by_file.items() if parts}

    def notices(self) -> list[Notice]:
        notices = [Notice(Code.NOT_USED, file=file, parts=parts) for file, parts in self.unused().items()]
        for account in self.accounts:
            if account.left_out:
                file, _, sheet = account.where
                notices.append(Notice(Code.ROWS_LEFT_OUT, file=file, sheet=sheet, rows=account.left_out))
        return notices + self.remarks
