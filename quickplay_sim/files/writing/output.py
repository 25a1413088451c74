"""The place where a call will save, as it stood when the call began, so that no later change is saved over."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.files.confinement import require_writable_here
from quickplay_sim.files.journal import undo_unfinished_save
from quickplay_sim.files.reading.sheets import is_folder, read_bytes

Stamp = tuple[int, int, int]


def _stamp(path: Path) -> Stamp | None:
    """Return a value that changes whenever the file does, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def changed_meanwhile(file: str) -> InputError:
    cause = (
        "was changed by another program while this ran, so nothing is written. Run it again, or save to another name"
    )
    return InputError(Fault(cause, file))


@dataclass(frozen=True)
class Output:
    """The file or folder that a call will save to. Make one with `at`."""

    path: Path
    force: bool
    stamps: dict[Path, Stamp | None] = field(repr=False)
    workbook: bytes = field(default=b"", repr=False)  # It is compared by sheet, as the others may change.

    @classmethod
    def at(cls, path: Path, *, force: bool) -> "Output":
        require_writable_here(path)
        files = [path]
        if is_folder(path):
            undo_unfinished_save(path)
            with contextlib.suppress(OSError):
                files = list(path.iterdir())
        stamps = {file: _stamp(file) for file in files}
        is_xlsx = path.suffix.lower() == ".xlsx" and stamps.get(path) and path.is_file()
        return cls(path, force, stamps, read_bytes(path) if is_xlsx else b"")

    def require_unchanged(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if _stamp(path) != self.stamps.get(path):
                raise changed_meanwhile(str(path))
