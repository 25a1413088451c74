"""Drawing from many distributions at once, by Walker's alias method."""

import numpy as np

from quickplay_sim.sampling.dice import Bits, random_words

NEGLIGIBLE = 1e-12  # far below the 2**-32 that one draw resolves


class AliasTables:
    def __init__(self, chances: np.ndarray) -> None:
        """`chances` has a distribution over 0, 1, 2 ... in each row."""
        possible = chances > NEGLIGIBLE
        lowest = possible.argmax(axis=1)
        spread = int((chances.shape[1] - possible[:, ::-1].argmax(axis=1) - lowest).max())
        self.slot_bits = max((spread - 1).bit_length(), 1)
        size, rows = 2**self.slot_bits, np.arange(len(chances))
        own = lowest[:, None] + np.arange(size)
        heights = np.take_along_axis(np.pad(chances * possible, [(0, 0), (0, size)]), own, axis=1)
        heights *= size / heights.sum(axis=1, keepdims=True)

        keep, other, filled = np.ones(own.shape), own.copy(), np.zeros(own.shape, bool)
        for _ in range(size - 1):  # top up the shortest slot from the tallest
            short = np.where(filled, np.inf, heights).argmin(axis=1)
            filled[rows, short] = True
            tall = np.where(filled, -np.inf, heights).argmax(axis=1)
            keep[rows, short], other[rows, short] = heights[rows, short], own[rows, tall]
            heights[rows, tall] -= 1 - heights[rows, short]
        self.thresholds = np.rint(np.clip(keep, 0, 1) * 2 ** (32 - self.slot_bits)).astype(np.uint32).ravel()
        self.values = np.stack([other, own], axis=-1).astype(np.int32).ravel()

    def draw(self, bits: Bits, rows: np.ndarray) -> np.ndarray:
        """A value from each of these rows' distributions. `rows` is uint32."""
        words = random_words(bits, rows.size, 4).reshape(rows.shape)
        slots = rows << self.slot_bits | words & (2**self.slot_bits - 1)
        kept = words >> self.slot_bits < self.thresholds.take(slots, mode="clip")
        return self.values.take(slots << 1 | kept, mode="clip")
