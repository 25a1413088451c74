"""Keeping all reading and writing inside one folder, whatever a link, a schedule or a request names."""

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.files.shipped import CARDS

_FOLDER: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextlib.contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Keep this thread inside a folder until the block ends. The shipped cards can still be read."""
    token = _FOLDER.set(folder)
    try:
        yield
    finally:
        _FOLDER.reset(token)


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def require_writable_here(path: Path) -> None:
    folder = _FOLDER.get()
    if folder and not is_inside(path, folder):
        raise InputError(Fault("is outside the folder, and so is out of reach: copy it in", str(path)))


def require_readable_here(path: Path) -> None:
    if _FOLDER.get() and not is_inside(path, CARDS):
        require_writable_here(path)
