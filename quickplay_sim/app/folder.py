"""The user's folder. Their own files are named `./NAME`, as on a command line there, and shipped cards `NAME`."""

import contextlib
import hashlib
import itertools
import json
import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar

from cachetools import LRUCache
from pathvalidate import sanitize_filename

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.confinement import is_inside
from quickplay_sim.files.journal import JOURNAL
from quickplay_sim.files.reading.course_tables import is_course_table, is_ours_beside
from quickplay_sim.files.reading.sheets import is_folder, read_bytes, table_files
from quickplay_sim.files.shipped import shipped
from quickplay_sim.files.writing.files import save_files
from quickplay_sim.files.writing.locks import locked

HIDDEN = ".quickplay"  # It holds the app's notes, undo history and bin, which no command needs.
LONGEST_NAME = 100  # bytes
T = TypeVar("T")


class Stale(InputError):
    """The page was drawn from an earlier version of its file."""


class FilePicks(TypedDict):
    """The columns and rows that the user chose for a file, as the calls take them."""

    column: tuple[str, ...]
    where: tuple[str, ...]


class ReadCache(Generic[T]):
    """What was last read from each of a few files. It is good for as long as the file's stamp stays the same."""

    def __init__(self, most: int) -> None:
        self._kept: LRUCache[str, tuple[object, T]] = LRUCache(most)
        self._lock = threading.Lock()

    def last(self, name: str) -> tuple[object, T] | None:
        with self._lock:
            return self._kept.get(name)

    def keep(self, name: str, stamp: object, value: T) -> T:
        with self._lock:
            self._kept[name] = stamp, value
        return value

    def get(self, name: str, stamp: object, read: Callable[[], T]) -> T:
        last = self.last(name)
        return last[1] if last and last[0] == stamp else self.keep(name, stamp, read())


def is_own(name: str) -> bool:
    return name == "." or name.startswith("./")


def version_of(contents: Mapping[str, bytes | None]) -> str:
    """Return a checksum of some files. Undo steps are named by it, so it is part of the folder's format."""
    digest = hashlib.sha256()
    for name, data in sorted(contents.items()):
        if data is not None:
            digest.update(os.fsencode(name) + len(data).to_bytes(8) + data)
    return digest.hexdigest()[:16]


def safe_name(title: str) -> str:
    """Return a file name that every system takes, and that is not that of a hidden or temporary file."""
    text = title.encode(errors="ignore").decode()
    words = sanitize_filename(text, " ", max_len=LONGEST_NAME, fs_encoding="utf-8").split()
    return sanitize_filename(" ".join(words).strip(". ~$")) or "my"  # Trimming may have bared a name such as CON.


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._notes_lock = threading.Lock()

    def path(self, name: str) -> Path:
        """Return the path of a file or folder of the user's. It must exist, and lie inside the root."""
        parts = re.split(r"[/\\]", name)[1:]
        path = self.root.joinpath(*parts)
        is_plain = is_own(name) and "\0" not in name and all(part and not part.startswith(".") for part in parts)
        if not (is_plain and is_inside(path, self.root) and os.path.exists(path)):  # noqa: PTH110
            raise InputError(f"there is no {quoted(name.removeprefix('./'))} in your folder")
        return path

    def source(self, name: str, kind: str) -> str | Path:
        """Return a shipped name or a path, as the calls take it. `kind` is "courses", "golfers" or "seasons"."""
        return name if name in shipped(kind) else self.path(name)

    def name_of(self, path: Path) -> str:
        return "." if path == self.root else f"./{path.relative_to(self.root).as_posix()}"

    def label(self, name: str) -> str:
        return self.root.name if name == "." else name.removeprefix("./")

    def unused_path(self, title: str, suffix: str = "") -> Path:
        """Return a path that is named after the title, with a number added if that name is taken."""
        stem = safe_name(title)
        path = self.root / f"{stem}{suffix}"
        numbers = itertools.count(2)
        while os.path.lexists(path):
            path = self.root / f"{stem} {next(numbers)}{suffix}"
        self.forget(self.name_of(path))
        return path

    def chosen_path(self, typed: str, suffix: str = "") -> Path:
        """Return the path for a new name that the user typed, or refuse the name."""
        name = " ".join(typed.split())
        if not name:
            raise InputError("give it a name")
        safe = safe_name(name)
        if safe != name:
            raise InputError(f"{quoted(name)} cannot be its name, since not every system takes it. Try {quoted(safe)}")
        if Path(name).suffix.lower() in (".csv", ".xlsx", ".pdf"):
            raise InputError(f"{quoted(name)} cannot be its name: leave out the {Path(name).suffix}")
        if os.path.lexists(self.root / f"{name}{suffix}"):
            raise InputError(f"your folder already has {quoted(name + suffix)}: choose another name")
        self.forget(f"./{name}{suffix}")
        return self.root / f"{name}{suffix}"

    def contents(self, name: str) -> dict[str, bytes | None]:
        """Return the bytes of each file. Golfers and reports that lie beside a course are no part of it."""
        path = self.path(name)
        if not is_folder(path):
            return {path.name: read_bytes(path, limits.EVENT_BYTES)}
        files = table_files(path)
        if any(is_course_table(file.stem) for file in files):
            files = [file for file in files if not is_ours_beside(file.stem)]
        return {file.name: read_bytes(file) for file in files}

    def version(self, name: str) -> str:
        return version_of(self.contents(name)) if is_own(name) else "shipped"

    def stale(self, name: str) -> Stale:
        return Stale(
            f"Not saved: {self.label(name)} was changed in another tab or by another program. This is how it stands now"
        )

    @contextlib.contextmanager
    def locked_at(self, name: str, version: str) -> Iterator[None]:
        """Lock a file, as commands do to save it, and refuse if it is no longer at this version."""
        path = self.path(name)
        with locked(path / JOURNAL if is_folder(path) else path):
            if self.version(name) != version:
                raise self.stale(name)
            yield

    def hidden_path(self, topic: str, name: str) -> Path:
        return self.root / HIDDEN / topic / hashlib.sha256(os.fsencode(name)).hexdigest()[:20]

    def notes(self, topic: str, name: str) -> dict[str, Any]:
        """Return the choices last made for a file. They are only a convenience, so damaged ones count as none."""
        try:
            notes = json.loads(read_bytes(self.hidden_path(topic, name)))
        except (InputError, ValueError):
            return {}
        return notes if isinstance(notes, dict) else {}

    def note(self, topic: str, name: str, /, **notes: Any) -> None:
        """Add to a file's notes."""
        with self._notes_lock:
            known = self.notes(topic, name)
            if known | notes != known:
                save_files({self.hidden_path(topic, name): json.dumps(known | notes).encode()}, force=True)

    def forget(self, name: str) -> None:
        """Drop the notes of a file that has gone, so that they do not pass to another of its name."""
        for topic in ("course", "golfers", "copy", "paper", "picks"):
            if (path := self.hidden_path(topic, name)).exists():
                save_files({path: None}, force=True)

    def picks(self, name: str) -> FilePicks:
        notes = self.notes("picks", name)
        return FilePicks(column=tuple(notes.get("column", ())), where=tuple(notes.get("where", ())))

    def shortened(self, text: str) -> str:
        """Leave the root out of any path in the text."""
        return text.replace(f"{self.root}{os.sep}", "")
