"""Arithmetic on bit planes, in which one operation on a word does the work for 64 numbers.

Plane k holds bit k of every number. A row of flags is a single plane.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

WORD = 64


def at_least(planes: Sequence[np.ndarray], least: int) -> np.ndarray:
    """Flag the numbers that are at least `least`, which fits in the planes."""
    if least == 0:
        return ~np.zeros_like(planes[0])
    lowest = (least & -least).bit_length() - 1
    flags = planes[lowest]
    out = np.empty_like(flags)
    for bit in range(lowest + 1, len(planes)):
        # Where `least` has a 1, a number needs one too. Where it has a 0, a 1 puts a number ahead.
        combine = np.bitwise_and if least >> bit & 1 else np.bitwise_or
        flags = combine(flags, planes[bit], out)
    return out if flags is out else flags.copy()


class Adder:
    """A carry-save adder counts the flags that are set at each place."""

    def __init__(self) -> None:
        self._planes: dict[int, list[np.ndarray]] = defaultdict(list)  # one or two for each bit of the sums

    def add(self, flags: np.ndarray, bit: int = 0) -> None:
        """Add these flags, which may be overwritten."""
        waiting = self._planes[bit]
        if len(waiting) < 2:
            waiting.append(flags)
            return
        total = waiting[0]
        other = waiting.pop()
        carry = total & other
        total ^= other
        carry |= np.bitwise_and(total, flags, out=other)
        total ^= flags
        self.add(carry, bit + 1)

    def sums(self, count: int, dtype: np.dtype) -> np.ndarray:
        """Return the sums at the first `count` places."""
        sums = np.zeros(count, dtype)
        for waiting in reversed(self._planes.values()):
            sums += sums
            for plane in waiting:
                sums += np.unpackbits(plane.view(np.uint8), count=count, bitorder="little")
        return sums


def set_bits(words: np.ndarray) -> np.ndarray:
    """Return the places of the bits that are set, in no order. This is fast when few are."""
    starts = (words > 0).nonzero()[0]
    words = words.take(starts)
    starts *= 8 * words.itemsize
    found = []
    while len(words):
        others = words & (words - 1)  # without the lowest bit
        found.append(starts + np.bitwise_count((words ^ others) - 1))
        more = (others > 0).nonzero()[0]
        words = others.take(more)
        starts = starts.take(more)
    return np.concatenate(found) if found else starts
