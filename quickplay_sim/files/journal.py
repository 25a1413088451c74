"""The journal of a save of several files. While it is in a folder, the save is unfinished and can be undone."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError, cause_of
from quickplay_sim.domain.text import listed
from quickplay_sim.files.writing.locks import locked

JOURNAL = ".quickplay-saving"
_SPARE = re.compile(r"\.[0-9a-f]{8}-[0-9]+\.(new|old)")


def sync_folders(paths: Iterable[Path]) -> None:
    """Make these files' names outlast a power cut. Windows cannot open a folder, and has no need to."""
    for folder in {path.resolve().parent for path in paths}:
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def content_hash(data: bytes | None) -> str:
    """Return the hash of a file's content, which is empty if there is no file."""
    return "" if data is None else hashlib.sha256(data).hexdigest()


def _hash_of(path: Path) -> str:
    return content_hash(path.read_bytes() if path.exists() else None)


@dataclass(frozen=True)
class Journal:
    """The files that a save changes. The fields' names are the keys of the journal's own file."""

    token: str
    existed: dict[str, bool]  # by name: whether the file was there before
    marks: dict[str, str] = field(default_factory=dict)  # by name: the hash of its new content

    def spare(self, path: Path, suffix: str) -> Path:
        """Return where a file's `new` or `old` content waits. It is beside the real file, so that links are kept."""
        number = list(self.existed).index(path.name)
        return path.resolve().with_name(f".{self.token}-{number}.{suffix}")

    def _is_replaced(self, path: Path) -> bool:
        if self.marks.get(path.name) == "":  # it is to be removed
            return not path.exists()
        return not self.spare(path, "new").exists()

    def _is_edited(self, path: Path) -> bool:
        """Return whether someone has changed a file since the save was cut short."""
        old = self.spare(path, "old")
        if self.existed[path.name] and not old.exists():  # it has been put back already
            return False
        now = _hash_of(path)
        is_as_saved = self._is_replaced(path) and now == self.marks.get(path.name)
        return now != _hash_of(old) and not is_as_saved

    def _undo(self, paths: list[Path]) -> None:
        for path in filter(self._is_replaced, paths):
            if not self.existed[path.name]:
                path.resolve().unlink(missing_ok=True)
            elif self.spare(path, "old").exists():
                self.spare(path, "old").replace(path.resolve())

    def finish(self, path: Path) -> None:
        """Give one file its new content, or remove it."""
        if self.marks.get(path.name) == "":
            path.unlink(missing_ok=True)
        else:
            self.spare(path, "new").replace(path.resolve())

    def settle(self, folder: Path) -> None:
        """Put the old files back. If a new one has been edited since, finish the save instead, and keep that edit.

        It is safe to interrupt this, and to run it again.
        """
        paths = [folder / name for name in self.existed]
        edited = list(filter(self._is_edited, paths))
        if not any(map(self._is_replaced, edited)):
            self._undo(paths)
        elif all(map(self._is_replaced, edited)):
            for path in paths:
                if not self._is_replaced(path):
                    self.finish(path)
        else:
            cause = (
                f"a save into it was cut short, and both old and new files have been edited since "
                f"({listed(path.name for path in edited)}). To keep every file as it now is, delete {JOURNAL} there"
            )
            raise InputError(Fault(cause, str(folder)))
        sync_folders(paths)

    def remove_spares(self, folder: Path) -> None:
        for name in self.existed:
            for suffix in ("new", "old"):
                with contextlib.suppress(OSError):
                    self.spare(folder / name, suffix).unlink()


def _read(path: Path) -> Journal | None:
    """Return the journal, or None if it is not whole, in which case the save touched no file."""
    from pathvalidate import is_valid_filename  # only recovery needs it

    try:
        journal = Journal(**json.loads(path.read_bytes()))
        if not isinstance(journal.existed, dict) or not isinstance(journal.marks, dict):
            return None
        stays_in_folder = all(is_valid_filename(name, "auto") and name.strip(".") for name in journal.existed)
        return journal if stays_in_folder and re.fullmatch("[0-9a-f]+", journal.token) else None
    except (ValueError, TypeError):
        return None


def undo_while_locked(folder: Path) -> None:
    """Settle a folder's unfinished save, and remove its spare files. The caller holds the journal's lock."""
    path = folder / JOURNAL
    if path.exists():
        if journal := _read(path):
            journal.settle(folder)
        path.unlink()
        sync_folders([path])
        if journal:
            journal.remove_spares(folder)
    for spare in folder.iterdir():  # a save may have been killed before it had a journal
        if _SPARE.fullmatch(spare.name):
            spare.unlink(missing_ok=True)


def undo_unfinished_save(folder: Path) -> None:
    """Wait for a save that is under way, and undo one whose program was killed."""
    if not os.path.lexists(folder / JOURNAL):
        return
    with locked(folder / JOURNAL):
        try:
            undo_while_locked(folder)
        except OSError as error:
            cause = f"a save into it was cut short, and cannot be undone: {cause_of(error)}"
            raise InputError(Fault(cause, str(folder))) from None
