"""Drawing from many distributions at once, by Walker's alias method."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from quickplay_sim.domain import distribution as dist
from quickplay_sim.sampling.byte_dice import BYTES
from quickplay_sim.sampling.dice import Bits, random_words

NEGLIGIBLE = 1e-12  # far below the 2**-32 that one draw resolves


def _level_slots(words: np.ndarray, full: int) -> tuple[np.ndarray, np.ndarray]:
    """Return how many words each slot keeps, and which slot tops it up.

    The short slots' needs are laid end to end, and so are the tall ones' spare words. A short slot is filled by the
    tall one beside the start of its need. That may leave the tall one short, and the next tall one fills it. Each row
    has just as much to spare as it needs, so all the rows are done at once.
    """
    short = np.flatnonzero(words < full)
    tall = np.flatnonzero(words > full)
    needed = np.append(0, (full - words[short]).cumsum())
    spared = (words[tall] - full).cumsum()
    filled = np.searchsorted(needed, spared)  # how many short slots are full, once each tall one has given
    donors = np.arange(len(words))
    donors[short] = np.repeat(tall, np.diff(filled, prepend=0))
    donors[tall[:-1]] = tall[1:]
    kept = words.copy()
    kept[tall] = full - (needed[filled] - spared)
    return kept, donors


class AliasTables:
    """These tables draw from `chances`, which has a distribution over 0, 1, 2 ... in each row."""

    def __init__(self, chances: np.ndarray) -> None:
        possible = chances > NEGLIGIBLE
        lowest = possible.argmax(axis=1)
        highest = chances.shape[1] - 1 - possible[:, ::-1].argmax(axis=1)
        self.slot_bits = max(int((highest - lowest).max()).bit_length(), 1)
        size = 2**self.slot_bits
        rows = np.arange(len(chances))
        padded = dist.widened(chances, int(lowest.max()) + size)
        heights = sliding_window_view(padded, size, axis=1)[rows, lowest]
        heights *= heights > NEGLIGIBLE
        words = np.rint(heights * (2**32 / heights.sum(axis=1, keepdims=True))).astype(np.int64)
        words[rows, words.argmax(axis=1)] += 2**32 - words.sum(axis=1)
        kept, donors = _level_slots(words.ravel(), 2 ** (32 - self.slot_bits))
        self.thresholds = kept.astype(np.uint32)
        own = lowest.astype(np.int16)[:, None] + np.arange(size, dtype=np.int16)
        self.values = np.stack([own.take(donors), own.ravel()], axis=-1).ravel()

    def draw(self, bits: Bits, rows: np.ndarray) -> np.ndarray:
        """Draw a value from each of these rows' distributions. `rows` is uint32."""
        words = random_words(bits, rows.size, 4).reshape(rows.shape)
        slots = (rows << self.slot_bits) | (words & (2**self.slot_bits - 1))
        kept = (words >> self.slot_bits) < self.thresholds.take(slots, mode="clip")
        return self.values.take((slots << 1) | kept, mode="clip")


class ByteTables:
    """These draw from every row of `chances` equally often, several times as fast as `AliasTables`.

    Each value owns its share of the 256 bytes, rounded down, as in `byte_dice.py`. The few bytes that are left open
    are settled by an alias draw, in which each value gets what it was short of.
    """

    def __init__(self, chances: np.ndarray) -> None:
        owned, short = np.divmod(chances * BYTES, 1)
        self._open = (BYTES - owned.sum(axis=1, keepdims=True)).astype(np.uint8)
        self._short = AliasTables(np.where(self._open > 0, short, chances))
        self._first = (owned > 0).argmax(axis=1).astype(np.uint8)[:, None]
        last_bytes = owned.cumsum(axis=1) + self._open - 1
        values = self._first + np.arange((last_bytes.argmax(axis=1) - self._first.T).max())
        # By step and row, the bytes above this have a higher value.
        edges = np.take_along_axis(last_bytes, values.clip(max=chances.shape[1] - 1), axis=1)
        self._steps = edges.T[..., None].astype(np.uint8)

    def draw(self, bits: Bits, count: int) -> np.ndarray:
        """Return `count` values from each row, by row and draw."""
        thrown = random_words(bits, len(self._first) * count, 1).reshape(len(self._first), count)
        values = self._first.repeat(count, axis=1)
        for step in self._steps:
            values += (thrown > step).view(np.uint8)
        places = np.flatnonzero(thrown < self._open)
        values.ravel()[places] = self._short.draw(bits, (places // max(count, 1)).astype(np.uint32))
        return values
