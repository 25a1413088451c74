"""The journal of a save of several files. While it is in a folder, the save is unfinished and can be undone."""

import contextlib
import json
import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.tables.locks import locked

JOURNAL = ".quickplay-saving"


@dataclass(frozen=True)
class Journal:
    token: str
    existed: dict[str, bool]  # by name: whether the file was there before

    def spare(self, path: Path, suffix: str) -> Path:
        """Where a file's `new` or `old` content waits. It is beside the real file, so that links are kept."""
        return path.resolve().with_name(f".{self.token}-{list(self.existed).index(path.name)}.{suffix}")

    def text(self) -> str:
        return json.dumps(asdict(self))

    def undo(self, folder: Path) -> None:
        """It may be cut short and done again."""
        for name, existed in self.existed.items():
            path = folder / name
            untouched = self.spare(path, "new").exists()
            if not untouched and not existed:
                path.resolve().unlink(missing_ok=True)
            elif not untouched and self.spare(path, "old").exists():
                self.spare(path, "old").replace(path.resolve())

    def remove_spares(self, folder: Path) -> None:
        for name in self.existed:
            for suffix in ("new", "old"):
                with contextlib.suppress(OSError):
                    self.spare(folder / name, suffix).unlink()


def _read(path: Path) -> Journal | None:
    """None if it is not whole, and so no file was touched."""
    try:
        journal = Journal(**json.loads(path.read_bytes()))
        names_are_plain = all(re.fullmatch(r"\w[\w.-]*", name) for name in journal.existed.keys())  # noqa: SIM118
        return journal if names_are_plain and re.fullmatch("[0-9a-f]+", journal.token) else None
    except (ValueError, TypeError, AttributeError):
        return None


def undo_while_locked(folder: Path) -> None:
    path = folder / JOURNAL
    if not path.exists():
        return
    if journal := _read(path):
        journal.undo(folder)
    path.unlink()
    if journal:
        journal.remove_spares(folder)


def undo_unfinished_save(folder: Path) -> None:
    """Wait for a save that is under way, and undo one whose program was killed."""
    if not os.path.lexists(folder / JOURNAL):
        return
    with locked(folder / JOURNAL):
        try:
            undo_while_locked(folder)
        except OSError as error:
            cause = f"a save into it was cut short, and cannot be undone: {error.strerror}"
            raise InputError(Fault(cause, str(folder))) from None
