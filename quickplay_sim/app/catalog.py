"""What there is to open: the shipped cards, and whatever the folder holds."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import quickplay_sim as qp
from quickplay_sim.app.folder import Folder
from quickplay_sim.app.recent import Recent
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted
from quickplay_sim.files.confinement import is_inside
from quickplay_sim.files.reading.course_parts import is_course_table
from quickplay_sim.files.reading.golfers import cards_in
from quickplay_sim.files.reading.sheets import SUFFIXES, is_folder, read_sheets
from quickplay_sim.files.saved import json_file as saved

DEEPEST = 3  # folders within folders
MOST_ITEMS = 500

COURSES, GOLFERS, SCHEDULES = ("course",), ("golfer cards",), ("a schedule",)
ROUNDS = ("scorecards", "round totals")
BY_HOLE = ("hole scores", "hole averages")
TO_DESIGN = ("holes", *BY_HOLE)
GOLF_GAMES, BETTING_GAMES, REPORTS = ("event", "season"), ("sitting",), ("report",)
OUT_OF_REACH = "out of reach"


@dataclass(frozen=True)
class Item:
    name: str
    label: str
    kind: str | None
    about: str = ""
    valid: bool = True
    changed: float = 0.0


@cache
def shipped_items() -> list[Item]:
    found = qp.list_shipped()
    return [
        *(
            Item(c.name, c.title, "course", f"Par {c.par}, {c.yards:,} yards · {c.name}")
            for c in found.courses.itertuples()
        ),
        *(Item(each.name, each.name, GOLFERS[0], each.title) for each in found.golfers.itertuples()),
        *(Item(each.name, each.name, SCHEDULES[0], each.title) for each in found.seasons.itertuples()),
    ]


def _inside(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError:
        return []


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not is_folder(path) and not path.name.startswith("report-")


def _stamp(path: Path) -> tuple[object, ...]:
    """It changes when the thing does."""
    states = (os.stat(each) for each in [path, *filter(_is_table, _inside(path))])  # noqa: PTH116
    return tuple((each.st_mtime_ns, each.st_size) for each in states)


def _has_golfers_too(path: Path) -> bool:
    return not is_folder(path) and any(cards_in(sheet) for sheet in read_sheets(path))


class Catalog:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._known: Recent[tuple[object, list[Item]]] = Recent(2 * MOST_ITEMS)

    def _read(self, path: Path, item: Item) -> list[Item]:
        if not is_folder(path) and path.suffix.lower() == ".json":
            notes, kind = self.folder.notes("game", item.name), saved.kind_of(path)
            about = notes.get("about", "") if notes.get("saved") == item.changed else ""  # a command may have played on
            return [replace(item, kind=kind, label=item.label[:-5], about=about)] if kind else []
        read = qp.validate(file=path, column=(picks := self.folder.picks(item.name))["column"], where=picks["where"])
        counts = () if read.kind in SCHEDULES else ((read.golfer_count, "golfer"), (read.hole_count, "hole"))
        item = replace(item, kind=read.kind, about=", ".join(counted(*each) for each in counts if each[0]))
        if not read.valid:
            return [replace(item, valid=False, about=counted(len(read.faults), "fault"))]
        is_both = read.kind in COURSES and _has_golfers_too(path)
        return [item, replace(item, kind=GOLFERS[0], about="In the course's workbook")] if is_both else [item]

    def _items(self, path: Path) -> list[Item]:
        name = self.folder.name_of(path)
        item = Item(name, self.folder.label(name), None)
        try:
            stamp, known = (_stamp(path), self.folder.picks(name)), self._known.get(name)
            if known is None or known[0] != stamp:
                known = self._known.keep(name, (stamp, self._read(path, replace(item, changed=path.stat().st_mtime))))
        except (InputError, OSError):
            return [replace(item, valid=False, about="It cannot be read")]
        return known[1]

    def edited(self, name: str) -> None:
        """After an edit to a course's cells, which changes nothing that is listed, it need not be read again."""
        if known := self._known.get(name):
            path = self.folder.path(name)
            items = [replace(item, changed=path.stat().st_mtime) for item in known[1]]
            self._known.keep(name, ((_stamp(path), self.folder.picks(name)), items))

    def _in(self, folder: Path, depth: int) -> Iterator[Item]:
        paths, is_root = [], folder == self.folder.root
        for path in _inside(folder):
            if is_inside(path, self.folder.root) and path.name.isprintable():
                paths.append(path)
            else:
                about = "Its name has control characters" if is_inside(path, self.folder.root) else "A link out"
                yield Item("", ascii(path.name)[1:-1], OUT_OF_REACH, about, valid=False)
        tables = list(filter(_is_table, paths))
        stems = {path.stem.lower() for path in tables}
        if {"holes", "quickplay"} <= stems or (not is_root and any(map(is_course_table, stems))):
            yield from self._items(folder)
            tables = [path for path in tables if not is_course_table(path.stem)]
        elif len(tables) > 1 and not is_root and all(each.valid for each in self._items(folder)):
            whole = self._items(folder)
            yield from whole
            if whole[0].kind in COURSES or all(each.kind in GOLFERS for path in tables for each in self._items(path)):
                tables = []
        if folder / "index.html" in paths and any(path.name.startswith("report-") for path in paths):
            name = self.folder.name_of(folder)
            yield Item(name, self.folder.label(name), REPORTS[0], changed=(folder / "index.html").stat().st_mtime)
        for path in paths:
            if is_folder(path):
                yield from self._in(path, depth + 1) if depth < DEEPEST else ()
            elif path in tables or path.suffix.lower() == ".json":
                yield from self._items(path)

    def own(self) -> list[Item]:
        """The first MOST_ITEMS."""
        return [item for item, _ in zip(self._in(self.folder.root, 0), range(MOST_ITEMS))]


def of_kind(items: list[Item], *kinds: tuple[str, ...]) -> list[Item]:
    return [item for item in items if item.valid and any(item.kind in some for some in kinds)]
