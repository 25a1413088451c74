"""What there is to open: the shipped cards, and whatever the folder holds."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import quickplay_sim as qp
from quickplay_sim.app.folder import Folder, ReadCache
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, fold
from quickplay_sim.files.confinement import is_inside
from quickplay_sim.files.reading.course_tables import is_course_table, is_shots_table
from quickplay_sim.files.reading.golfers import cards_in
from quickplay_sim.files.reading.sheets import SUFFIXES, is_folder, read_sheets
from quickplay_sim.files.saved import json_file

MOST_DEPTH = 3  # folders within folders
MOST_ITEMS = 500

# The kinds of item, as `validate` and the saved formats name them.
COURSE = "course"
GOLFERS = "golfer cards"
SCHEDULE = "a schedule"
BETTING_GAME = "sitting"
BET = "bet"
GOLF_GAMES = ("event", "season")
ROUNDS = ("scorecards", "round totals")
BY_HOLE = ("hole scores", "hole averages")
YEARBOOK = "handicaps or averages"
TO_DESIGN = ("holes", *BY_HOLE)


@dataclass(frozen=True)
class Item:
    name: str
    label: str
    kind: str | None
    about: str = ""
    valid: bool = True
    changed: float = 0.0
    golfer_count: int = 0


@cache
def shipped_items() -> list[Item]:
    shipped = qp.list_shipped()
    items = [
        Item(each.name, each.title, COURSE, f"Par {each.par}, {each.yards:,} yards · {each.name}")
        for each in shipped.courses.itertuples()
    ]
    for kind, frame in ((GOLFERS, shipped.golfers), (SCHEDULE, shipped.seasons)):
        items += [Item(each.name, each.name, kind, each.title) for each in frame.itertuples()]
    return items


def of_kind(items: list[Item], *kinds: str) -> list[Item]:
    return [item for item in items if item.valid and item.kind in kinds]


def latest_first(items: list[Item], *kinds: str) -> list[Item]:
    return sorted(of_kind(items, *kinds), key=lambda item: -item.changed)


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError:
        return []


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not is_folder(path) and not path.name.startswith("report-")


class Catalog:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._cache: ReadCache[list[Item]] = ReadCache(2 * MOST_ITEMS)

    def own(self) -> list[Item]:
        """Return the first MOST_ITEMS items in the user's folder."""
        return list(itertools.islice(self._walk(self.folder.root, depth=0), MOST_ITEMS))

    def edited(self, name: str) -> None:
        """Save reading a course again after an edit to its cells, which changes nothing that is listed."""
        path = self.folder.path(name)
        if last := self._cache.last(name):
            self._cache.keep(name, self._stamp(path), [replace(item, changed=path.stat().st_mtime) for item in last[1]])

    def _walk(self, folder: Path, depth: int) -> Iterator[Item]:
        paths = []
        for path in _children(folder):
            is_link_out = not is_inside(path, self.folder.root)
            if is_link_out or not path.name.isprintable():
                about = "A link out" if is_link_out else "Its name has control characters"
                yield Item("", ascii(path.name)[1:-1], "out of reach", about, valid=False)
            else:
                paths.append(path)
        whole, loose_tables = self._as_one_item(folder, list(filter(_is_table, paths)))
        yield from whole
        if folder / "index.html" in paths and any(path.name.startswith("report-") for path in paths):
            name = self.folder.name_of(folder)
            yield Item(name, self.folder.label(name), "report", changed=(folder / "index.html").stat().st_mtime)
        for path in paths:
            if is_folder(path):
                if depth < MOST_DEPTH:
                    yield from self._walk(path, depth + 1)
            elif path in loose_tables or path.suffix.lower() == ".json":
                yield from self._items(path)

    def _as_one_item(self, folder: Path, tables: list[Path]) -> tuple[list[Item], list[Path]]:
        """Return what a folder's tables make together, such as a course, and the tables that are also listed alone."""
        is_root = folder == self.folder.root
        stems = {path.stem.lower() for path in tables}
        games = list(filter(is_shots_table, tables))
        is_playable = "holes" in stems and ("quickplay" in stems or games)
        if is_playable or (not is_root and any(map(is_course_table, stems))):
            return self._items(folder), [path for path in tables if not (is_course_table(path.stem) or path in games)]
        if is_root or len(tables) < 2:
            return [], tables
        whole = self._items(folder)
        if not all(item.valid for item in whole):
            return [], tables
        parts = (item for path in tables for item in self._items(path))
        if whole[0].kind == COURSE or all(item.kind == GOLFERS and item.golfer_count <= 1 for item in parts):
            return whole, []
        return whole, tables

    def _stamp(self, path: Path) -> object:
        """Return a value that changes whenever the file or folder must be read again."""
        stats = [each.stat() for each in (path, *filter(_is_table, _children(path)))]
        return [(each.st_mtime_ns, each.st_size) for each in stats], self.folder.picks(self.folder.name_of(path))

    def _items(self, path: Path) -> list[Item]:
        name = self.folder.name_of(path)
        item = Item(name, self.folder.label(name), kind=None)
        read = self._read_game if path.suffix.lower() == ".json" and not is_folder(path) else self._read_tables
        try:
            return self._cache.get(
                name, self._stamp(path), lambda: read(path, replace(item, changed=path.stat().st_mtime))
            )
        except (InputError, OSError):
            return [replace(item, valid=False, about="It cannot be read")]

    def _read_game(self, path: Path, item: Item) -> list[Item]:
        kind = json_file.kind_of(path)
        notes = self.folder.notes("game", item.name)
        about = notes.get("about", "") if notes.get("saved") == item.changed else ""  # A command may have played on.
        return [replace(item, kind=kind, label=item.label[: -len(".json")], about=about)] if kind else []

    def _read_tables(self, path: Path, item: Item) -> list[Item]:
        read = qp.validate(file=path, **self.folder.picks(item.name))
        item = replace(item, kind=read.kind, golfer_count=read.golfer_count)
        if not read.valid:
            return [replace(item, valid=False, about=counted(len(read.faults), "fault"))]
        if fold(read.title) not in fold(item.label):
            item = replace(item, label=f"{read.title} ({item.label})")
        if read.kind != SCHEDULE:
            counts = {"golfer": read.golfer_count, "hole": read.hole_count}
            item = replace(item, about=", ".join(counted(count, noun) for noun, count in counts.items() if count))
        if read.kind == COURSE and not is_folder(path) and any(map(cards_in, read_sheets(path))):
            return [item, replace(item, kind=GOLFERS, about="In the course's workbook")]
        return [item]
