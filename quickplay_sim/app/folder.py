"""The user's folder. Their own things are named `./NAME`, as on a command line there, and shipped ones `NAME`."""

import contextlib
import hashlib
import itertools
import json
import os
import re
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.confinement import is_inside
from quickplay_sim.files.journal import JOURNAL
from quickplay_sim.files.reading.course_parts import is_course_table, is_ours_beside
from quickplay_sim.files.reading.sheets import is_folder, read_bytes, table_files
from quickplay_sim.files.shipped import shipped
from quickplay_sim.files.writing.files import save_files
from quickplay_sim.files.writing.locks import locked

HIDDEN = ".quickplay"  # the app's own notes and undo history, which no command needs
LONGEST_NAME = 100  # bytes
_UNFIT = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)  # names that Windows keeps


class Stale(InputError):
    """The page was drawn from an earlier version of its file."""


def is_own(name: str) -> bool:
    return name == "." or name.startswith("./")


def version_of(contents: Mapping[str, bytes | None]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(contents.items()):
        if data is not None:
            digest.update(os.fsencode(name) + len(data).to_bytes(8) + data)
    return digest.hexdigest()[:16]


def fit_name(text: str) -> str:
    """From a title or a browser's name for a file, one that any system takes."""
    name = " ".join(_UNFIT.sub(" ", text).split()).strip(". ~$")
    name = name.encode(errors="ignore")[:LONGEST_NAME].decode(errors="ignore").rstrip(". ")
    return name if name and not _DEVICE.fullmatch(name) else f"my {name}".strip()


class Folder:
    def __init__(self, root: Path) -> None:
        self.root, self._noting = root.resolve(), threading.Lock()

    def path(self, name: str) -> Path:
        """Of something of the user's that is there."""
        parts = re.split(r"[/\\]", name)[1:]
        path = self.root.joinpath(*parts)
        is_plain = is_own(name) and "\0" not in name and all(part and not part.startswith(".") for part in parts)
        if not (is_plain and is_inside(path, self.root) and os.path.exists(path)):  # noqa: PTH110
            raise InputError(f"there is no {quoted(name.removeprefix('./'))} in your folder")
        return path

    def source(self, name: str, kind: str) -> str | Path:
        """As the calls take one of the `courses`, `golfers` or `seasons`."""
        return name if name in shipped(kind) else self.path(name)

    def name_of(self, path: Path) -> str:
        return "." if path == self.root else f"./{path.relative_to(self.root).as_posix()}"

    def label(self, name: str) -> str:
        return self.root.name if name == "." else name.removeprefix("./")

    def free(self, title: str, suffix: str = "") -> Path:
        """A path near this title that nothing has."""
        stem = fit_name(title)
        paths = (self.root / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def new(self, typed: str, suffix: str = "") -> Path:
        """The path of a name that the user chose."""
        name = " ".join(typed.split())
        if not name:
            raise InputError("give it a name")
        if fit_name(name) != name:
            raise InputError(
                f"{quoted(name)} cannot be its name, since not every system takes it. Try {quoted(fit_name(name))}"
            )
        if Path(name).suffix.lower() in (".csv", ".xlsx", ".pdf"):
            raise InputError(f"{quoted(name)} cannot be its name: leave out the {Path(name).suffix}")
        if os.path.lexists(self.root / f"{name}{suffix}"):
            raise InputError(f"your folder already has {quoted(name + suffix)}: choose another name")
        return self.root / f"{name}{suffix}"

    def contents(self, name: str) -> dict[str, bytes | None]:
        """By file. Golfers and reports that lie beside a course are no part of it."""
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
    def unchanged(self, name: str, version: str) -> Iterator[None]:
        """Alone with a file that is still as the page saw it. Commands take the same lock to save."""
        path = self.path(name)
        with locked(path / JOURNAL if is_folder(path) else path):
            if self.version(name) != version:
                raise self.stale(name)
            yield

    def hidden(self, kind: str, name: str) -> Path:
        return self.root / HIDDEN / kind / hashlib.sha256(os.fsencode(name)).hexdigest()[:20]

    def notes(self, topic: str, name: str) -> dict[str, Any]:
        """The choices last made for something. They are only a convenience, so damaged ones count as none."""
        with contextlib.suppress(InputError, ValueError):
            notes = json.loads(read_bytes(self.hidden(topic, name)))
            return notes if isinstance(notes, dict) else {}
        return {}

    def note(self, topic: str, name: str, /, **notes: Any) -> None:
        with self._noting:
            known = self.notes(topic, name)
            if known | notes != known:
                save_files({self.hidden(topic, name): json.dumps(known | notes).encode()}, force=True)

    def picks(self, name: str) -> dict[str, tuple[str, ...]]:
        """The `column` and `where` chosen for a file."""
        notes = self.notes("picks", name)
        return {argument: tuple(notes.get(argument, ())) for argument in ("column", "where")}

    def shortened(self, text: str) -> str:
        """With the folder left out of any path."""
        return text.replace(f"{self.root}{os.sep}", "")
