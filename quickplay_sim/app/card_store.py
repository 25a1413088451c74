"""Courses and golfers, opened from the folder and saved back to it.

Shipped cards are never written to. Nor is a file that holds more than we would write back, such as a layout or notes
of the user's. The first edit of those goes to a copy.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from quickplay_sim.api.reading import Reading
from quickplay_sim.app.folder import Folder, ReadCache, is_own
from quickplay_sim.app.history import Change, Files, History
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import without_folders
from quickplay_sim.files.reading.sheets import is_folder
from quickplay_sim.files.shipped import shipped
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.files import save_files
from quickplay_sim.files.writing.formats import csv_text

Cards = TypeVar("Cards", Course, Golfers)
_COURSE_FILES = {"holes.csv", "quickplay.csv", "conditions.csv", "shots.csv", "fitted-to.csv"}


@dataclass(frozen=True)
class Opened(Generic[Cards]):
    """Cards as one version of their files holds them. An edit is saved to those files only if `in_place`."""

    name: str
    version: str
    cards: Cards
    in_place: bool


def _files_read_whole(reading: Reading) -> set[str]:
    """Return the names of the files that were read, or none if writing the cards back would lose anything."""
    accounts = reading.log.accounts
    if not all(each.is_all_kept and each.where.path and not each.where.sheet for each in accounts):
        return set()
    return {each.where.path.name for each in accounts if each.where.path}


class CardStore(ABC, Generic[Cards]):
    topic: str  # This names the cards' notes, since one workbook may hold both a course and golfers.
    suffix: str  # Cards with no suffix are saved as a folder.

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._cache: ReadCache[Opened[Cards]] = ReadCache(8)

    @abstractmethod
    def _read(self, name: str) -> tuple[Cards, bool]:
        """Return the cards, and whether they can be written back with nothing lost."""

    @abstractmethod
    def _files(self, cards: Cards, name: str) -> Files:
        """Return the content of each file that holds the cards."""

    def _label(self, name: str) -> str:
        """Return the cards' own name. A course of the user's must not pass for a shipped one."""
        label = self.folder.label(name)
        return name if label in shipped("courses") else label

    def _keep(self, opened: Opened[Cards]) -> Opened[Cards]:
        return self._cache.keep(opened.name, (opened.version, self.folder.picks(opened.name)), opened)

    def open(self, name: str) -> Opened[Cards]:
        version = self.folder.version(name)

        def read() -> Opened[Cards]:
            cards, is_writable = self._read(name)
            return Opened(name, version, replace(cards, name=self._label(name)), is_own(name) and is_writable)

        return self._cache.get(name, (version, self.folder.picks(name)), read)

    def create(self, cards: Cards, path: Path) -> Opened[Cards]:
        """Save cards under a new name, and open them."""
        name = self.folder.name_of(path)
        parent = path.parent if self.suffix else path
        save_files({parent / file: data for file, data in self._files(cards, name).items() if data}, force=False)
        cards = replace(cards, name=self._label(name), notices=())
        return self._keep(Opened(name, self.folder.version(name), cards, in_place=True))

    def copy(self, opened: Opened[Cards], path: Path | None = None) -> Opened[Cards]:
        """Save a copy of the cards, with the same settings, and open it."""
        folder = self.folder
        stem = without_folders(opened.cards.name)
        path = path or folder.unused_path(f"{stem} edited" if is_own(opened.name) else f"my {stem}", self.suffix)
        copy = self.create(opened.cards, path)
        folder.note(self.topic, copy.name, **folder.notes(self.topic, opened.name))
        return copy

    def save(self, opened: Opened[Cards], version: str, cards: Cards, change: Change) -> Opened[Cards]:
        """Write the files that differ. `version` is the one that the user's page was drawn from."""
        if version != opened.version:
            raise self.folder.stale(opened.name)
        if not opened.in_place:
            copy = self.copy(opened)
            self.folder.note("copy", opened.name, **{self.topic: copy.name})
            opened = copy
        before = self._files(opened.cards, opened.name)
        changed = {file: data for file, data in self._files(cards, opened.name).items() if data != before[file]}
        with self.folder.locked_at(opened.name, opened.version):
            new_version = History(self.folder, opened.name).record(change, changed)
        cards = replace(cards, name=opened.cards.name, notices=opened.cards.notices)
        return self._keep(replace(opened, version=new_version, cards=cards))

    def copy_of(self, name: str) -> str | None:
        """Return the copy that these cards' edits last went to, if it is still there."""
        copy = self.folder.notes("copy", name).get(self.topic)
        return copy if copy and (self.folder.root / copy).exists() else None

    def move(
        self, opened: Opened[Cards], version: str, way: str, allow: Callable[[Change], None] = lambda change: None
    ) -> Change:
        """Undo or redo a step, as `way` says, unless `allow` refuses it."""
        if not opened.in_place:
            raise InputError(f"there is nothing to {way}")
        with self.folder.locked_at(opened.name, version):
            return History(self.folder, opened.name).move(version, way, allow)

    def moves(self, opened: Opened[Cards]) -> set[str]:
        """Return those of "undo" and "redo" that can be done."""
        return set(History(self.folder, opened.name).moves(opened.version)) if opened.in_place else set()


class CourseStore(CardStore[Course]):
    topic = "course"
    suffix = ""

    def _read(self, name: str) -> tuple[Course, bool]:
        source = self.folder.source(name, "courses")
        reading = Reading(**self.folder.picks(name))
        course = replace(reading.course(source), notices=reading.notices)
        return course, is_folder(Path(source)) and {"holes.csv"} <= _files_read_whole(reading) <= _COURSE_FILES

    def _files(self, cards: Course, name: str) -> Files:
        return {f"{stem}.csv": csv_text(grid).encode() if grid else None for stem, grid in course_grids(cards).items()}


class GolferStore(CardStore[Golfers]):
    topic = "golfers"
    suffix = ".csv"

    def _read(self, name: str) -> tuple[Golfers, bool]:
        reading = Reading()
        golfers = replace(reading.golfers(self.folder.source(name, "golfers")), notices=reading.notices)
        return golfers, name.endswith(self.suffix) and _files_read_whole(reading) == {Path(name).name}

    def _files(self, cards: Golfers, name: str) -> Files:
        return {Path(name).name: csv_text(golfers_grid_to_save(cards)).encode()}
