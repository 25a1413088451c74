"""Keeping a server that runs all day small."""

import ctypes
import platform

M_ARENA_MAX = -8  # see mallopt(3)


def share_one_pool() -> None:
    """Call it before any thread starts.

    glibc gives each thread its own pool of memory. Requests go to the threads in turn, so every pool would grow to
    hold a whole solved course.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
