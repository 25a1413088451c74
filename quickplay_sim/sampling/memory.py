"""Refusing work that would not fit in memory. A system may grant an array, and kill the program when it is filled."""

import contextlib
from collections.abc import Iterator

from humanize import naturalsize

from quickplay_sim.domain.errors import Advice, InputError

SURELY_FITS = 2**26  # bytes


def free_bytes() -> int:
    import psutil  # only large jobs need it

    return psutil.virtual_memory().available


@contextlib.contextmanager
def room_for(what: str, size: int, advice: Advice) -> Iterator[None]:
    """Refuse the work in the block if its `size` in bytes is more than is free, or if it runs out of memory."""
    need = f"{what} would take {naturalsize(size)} of memory"
    if size > SURELY_FITS and size > (free := free_bytes()):
        raise InputError(f"{need}, and {naturalsize(free)} is free", advice=advice)
    try:
        yield
    except MemoryError:
        raise InputError(f"{need}, which is more than this program is allowed", advice=advice) from None
