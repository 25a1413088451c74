"""Locks, so that one program at a time changes a saved file."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError

_WAIT_SECONDS = 300
_held: set[tuple[int, Path]] = set()  # each thread's lock files


def short_name(path: Path) -> str:
    """Return the start of the names of the files that stand beside this one while it is saved."""
    return path.name.lstrip(".")[:50]


@contextlib.contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold a file's lock. A thread may take its own lock again, and the system frees that of a program that dies."""
    from filelock import FileLock, Timeout  # only saving needs it

    real = path.resolve()
    lock_file = real.with_name(f".{short_name(real)}.lock")
    holding = (threading.get_ident(), lock_file)
    if holding in _held:
        yield
        return
    lock = FileLock(lock_file, timeout=_WAIT_SECONDS if wait else 0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(Fault("is locked: another program is still saving it", str(path))) from None
    except OSError as error:
        raise InputError(Fault(f"cannot be written: {error.strerror}", str(path))) from None
    _held.add(holding)
    try:
        yield
    finally:
        _held.remove(holding)
        # It is removed while held, so a waiter finds it gone and makes another. Windows removes it on release.
        with contextlib.suppress(OSError):
            lock_file.unlink()
        lock.release()
