"""What happened as a call's files were read: faults, and an account of what was and was not used."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.files.reading.faults import Faults
from quickplay_sim.files.reading.sheets import Sheet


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
