"""Courses and golfers, opened from the folder and saved back to it.

Shipped cards are never written to. Nor is a file that holds more than we would write back, such as a layout or notes
of the user's. The first edit of those goes to a copy.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from quickplay_sim.api.reading import Reading
from quickplay_sim.app.folder import Folder, is_own
from quickplay_sim.app.history import Change, Files, History
from quickplay_sim.app.recent import Recent
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import without_folders
from quickplay_sim.files.reading.sheets import is_folder
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.files import save_files
from quickplay_sim.files.writing.formats import csv_text

Cards = TypeVar("Cards", Course, Golfers)
_COURSE_FILES = {"holes.csv", "quickplay.csv", "conditions.csv", "fitted-to.csv"}


@dataclass(frozen=True)
class Opened(Generic[Cards]):
    name: str
    version: str
    cards: Cards
    in_place: bool  # whether an edit is saved there
    picks: object = None


def _topic(cards: Course | Golfers) -> str:
    """Of their notes. One name may stand for both."""
    return "course" if isinstance(cards, Course) else "golfers"


def _files(cards: Course | Golfers, file: str) -> Files:
    grids = course_grids(cards) if isinstance(cards, Course) else {Path(file).stem: golfers_grid_to_save(cards)}
    return {f"{name}.csv": csv_text(grid).encode() if grid else None for name, grid in grids.items()}


def _files_if_all_kept(reading: Reading) -> set[str] | None:
    accounts = reading.log.accounts
    if not all(each.is_all_kept and each.where.path and not each.where.sheet for each in accounts):
        return None
    return {each.where.path.name for each in accounts if each.where.path}


class CardStore:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._courses: Recent[Opened[Course]] = Recent(8)
        self._golfers: Recent[Opened[Golfers]] = Recent(4)

    def course(self, name: str) -> Opened[Course]:
        source, picks = self.folder.source(name, "courses"), self.folder.picks(name)
        version, known = self.folder.version(name), self._courses.get(name)
        if known and (known.version, known.picks) == (version, picks):
            return known
        reading = Reading(picks["column"], picks["where"])
        course = replace(reading.course(source), name=self.folder.label(name), notices=reading.notices)
        files = _files_if_all_kept(reading)
        in_place = is_own(name) and is_folder(Path(source)) and files is not None and files <= _COURSE_FILES
        return self._courses.keep(name, Opened(name, version, course, in_place and "holes.csv" in (files or ()), picks))

    def golfers(self, name: str) -> Opened[Golfers]:
        source = self.folder.source(name, "golfers")
        version, known = self.folder.version(name), self._golfers.get(name)
        if known and known.version == version:
            return known
        reading = Reading()
        golfers = replace(reading.golfers(source), name=self.folder.label(name), notices=reading.notices)
        in_place = is_own(name) and name.endswith(".csv") and _files_if_all_kept(reading) == {Path(source).name}
        return self._golfers.keep(name, Opened(name, version, golfers, in_place))

    def _kept(self, opened: Opened[Cards]) -> Opened[Cards]:
        if isinstance(opened.cards, Course):
            return self._courses.keep(opened.name, opened)
        return self._golfers.keep(opened.name, opened)

    def copy(self, opened: Opened[Cards], path: Path | None = None) -> Opened[Cards]:
        """With the same settings."""
        folder, is_course = self.folder, isinstance(opened.cards, Course)
        stem = without_folders(opened.cards.name)
        path = path or folder.free(
            f"{stem} edited" if is_own(opened.name) else f"my {stem}", "" if is_course else ".csv"
        )
        place, name = path if is_course else path.parent, folder.name_of(path)
        save_files({place / file: data for file, data in _files(opened.cards, name).items() if data}, force=False)
        topic = _topic(opened.cards)
        folder.note(topic, name, **folder.notes(topic, opened.name))
        cards = replace(opened.cards, name=folder.label(name), notices=())
        return self._kept(Opened(name, folder.version(name), cards, True, folder.picks(name)))

    def save(self, opened: Opened[Cards], seen: str, cards: Cards, change: Change) -> Opened[Cards]:
        """`seen` is the version that the user's page was drawn from. Only the tables that differ are written."""
        if seen != opened.version:
            raise self.folder.stale(opened.name)
        if not opened.in_place:
            original, opened = opened.name, self.copy(opened)
            self.folder.note("copy", original, **{_topic(cards): opened.name})
        before, after = _files(opened.cards, opened.name), _files(cards, opened.name)
        with self.folder.unchanged(opened.name, opened.version):
            changed = {file: data for file, data in after.items() if data != before[file]}
            version = History(self.folder, opened.name).record(change, changed)
        cards = replace(cards, name=opened.cards.name, notices=opened.cards.notices)
        return self._kept(replace(opened, version=version, cards=cards))

    def copy_of(self, name: str, topic: str) -> str | None:
        """Where its edits last went, if that is still there."""
        copy = self.folder.notes("copy", name).get(topic)
        return copy if copy and (self.folder.root / copy).exists() else None

    def move(self, name: str, seen: str, to: str) -> Change:
        with self.folder.unchanged(name, seen):
            return History(self.folder, name).move(seen, to)

    def can_move(self, opened: Opened[Cards]) -> tuple[bool, bool]:
        """Back, and forward."""
        back, on = History(self.folder, opened.name).neighbours(opened.version) if opened.in_place else (None, None)
        return back is not None, on is not None
