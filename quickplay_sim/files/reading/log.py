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


class Part(NamedTuple):
    """Something in a file that was not used."""

    noun: str  # column, row, cell, sheet or file
    name: str
    why: str = ""
    sheet: str = ""


class Where(NamedTuple):
    """A sheet, without its content."""

    file: str  # as a notice names it: the whole workbook
    path: Path | None
    sheet: str  # empty unless it is in a workbook

    @classmethod
    def of(cls, sheet: Sheet) -> "Where":
        if sheet.in_workbook:
            return cls(str(sheet.path), sheet.path, sheet.title)
        return cls(sheet.file, sheet.path, "")


@dataclass
class Account:
    """How one table was read."""

    where: Where
    kind: str
    layout: str  # empty for a plain table
    titles: dict[int, str]  # by place: every column that has a heading or a value
    used: dict[int, str]  # our columns, by place
    rows: set[int]  # those of the file that were used
    column_noun: str = "column"  # a turned table's columns are the file's rows
    why_ignored: dict[int, str] = field(default_factory=dict)
    expected: set[int] = field(default_factory=set)  # unused columns that we wrote ourselves, and need no notice
    unwanted: set[int] = field(default_factory=set)  # columns that the user left out
    left_out: dict[int, str] = field(default_factory=dict)  # rows of data, with their causes
    loose: list[tuple[int, str]] = field(default_factory=list)  # text outside the table, by row
    keeps_own_columns: bool = False
    picks: set[Pick] = field(default_factory=set)  # those that applied to it

    @property
    def ignored(self) -> dict[int, str]:
        return {place: title for place, title in self.titles.items() if place not in self.used}

    @property
    def is_all_kept(self) -> bool:
        """Whether writing what was read would give back all that the table had."""
        is_cut_down = self.layout or self.left_out or self.loose or self.unwanted
        return not is_cut_down and (self.keeps_own_columns or not self.ignored)

    def parts(self) -> Iterator[Part]:
        for place, title in self.ignored.items():
            if place not in self.expected | self.unwanted:
                yield Part(self.column_noun, title, self.why_ignored.get(place, ""), self.where.sheet)
        for row, text in self.loose:
            yield Part("text in row", str(row), text, self.where.sheet)


class _PassedOver(NamedTuple):
    holder: str  # the workbook or folder
    part: Part
    path: Path | None
    sheet: str


@dataclass
class Log:
    faults: Faults = field(default_factory=Faults)
    accounts: list[Account] = field(default_factory=list)
    remarks: list[Notice] = field(default_factory=list)
    _passed_over: list[_PassedOver] = field(default_factory=list)

    def pass_over(self, unused: Sheet | Path, why: str = "") -> None:
        """A sheet of a workbook, or a file of a folder."""
        if isinstance(unused, Path):
            self._passed_over.append(_PassedOver(str(unused.parent), Part("file", unused.name, why), unused, ""))
        elif any(map(any, unused.content)):
            where, why = Where.of(unused), "hidden" if unused.hidden else why
            self._passed_over.append(_PassedOver(where.file, Part("sheet", unused.title, why), where.path, where.sheet))

    def remark(self, code: Code, **data: object) -> None:
        self.remarks.append(Notice(code, **data))

    def unused(self) -> dict[str, list[Part]]:
        """By file. A column, sheet or file that one input passes over may be another input of the same call."""
        by_file: dict[str, list[Part]] = defaultdict(list)
        used: dict[Where, set[str]] = defaultdict(set)
        for account in self.accounts:
            used[account.where].update(account.titles.get(place, "") for place in account.used)
        for account in self.accounts:
            elsewhere = used[account.where] - {account.titles.get(place) for place in account.used}
            by_file[account.where.file] += (part for part in account.parts() if part.name not in elsewhere)
        wheres = [account.where for account in self.accounts] if self._passed_over else []
        read: set[object] = {
            (where.path.resolve(), sheet) for where in wheres if where.path for sheet in (where.sheet, "")
        }
        for holder, part, path, sheet in self._passed_over:
            place = (path.resolve(), sheet) if path else (holder, part.name)
            if place not in read:
                read.add(place)  # so that it is named once
                by_file[holder].append(part)
        return {file: list(dict.fromkeys(parts)) for file, parts in by_file.items() if parts}

    def notices(self) -> list[Notice]:
        notices = [Notice(Code.NOT_USED, file=file, parts=parts) for file, parts in self.unused().items()]
        for account in self.accounts:
            if account.left_out:
                where = account.where
                notices.append(Notice(Code.ROWS_LEFT_OUT, file=where.file, sheet=where.sheet, rows=account.left_out))
        return notices + self.remarks
