"""One program at a time changes a saved file."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError

PATIENCE = 300  # seconds


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for any other holder. The system frees the lock of a program that dies."""
    from filelock import FileLock, Timeout  # only saving needs it

    real = path.resolve()
    lock_file = real.with_name(f".{real.name.lstrip('.')[:50]}.lock")
    lock = FileLock(lock_file, timeout=PATIENCE)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(Fault("is locked: another program is still saving it", str(path))) from None
    except OSError as error:
        raise InputError(Fault(f"cannot be written: {error.strerror}", str(path))) from None
    try:
        yield
    finally:
        # Removed while held, so a waiter finds its file gone and makes another. Windows removes it on release.
        with contextlib.suppress(OSError):
            lock_file.unlink()
        lock.release()
