"""Refusing what would not fit in memory. A system may grant an array, and kill the program when it is filled."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.text import size_text

SURELY_FITS = 2**26  # bytes
# A container's limit, in the two forms that Linux has. The machine's own figures take no account of it.
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def free_bytes() -> int:
    import psutil  # only large jobs need it

    free = psutil.virtual_memory().available
    for path in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            free = min(free, int(Path(path).read_text(encoding="ascii")) - psutil.Process().memory_info().rss)
    return max(free, 0)


@contextlib.contextmanager
def room_for(what: str, size: int, advice: Advice) -> Iterator[None]:
    """Around work that takes about `size` bytes."""
    need = f"{what} would take {size_text(size)} of memory"
    if size > SURELY_FITS and size > (free := free_bytes()):
        raise InputError(f"{need}, and {size_text(free)} is free", advice=advice)
    try:
        yield
    except MemoryError:
        raise InputError(f"{need}, which is more than this program is allowed", advice=advice) from None
