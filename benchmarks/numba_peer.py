"""Quick Play as a plain numba loop, on the yardstick's own cards."""

import time

import numba
import numpy as np


@numba.njit
def play(readings, scores, marks, rounds):
    counts = np.zeros(400, np.int64)
    for _ in range(rounds):
        total = 0
        for hole in range(len(scores)):
            throw = np.random.randint(0, 216)  # noqa: NPY002 (numba's own generator)
            column = throw % 6 // 2
            reading = readings[throw // 6, column]
            total += scores[hole, column, reading]
            mark = marks[hole, column, reading]
            if mark:
                again = np.random.randint(0, 216)  # noqa: NPY002
                if mark == 3:
                    first, second = again % 6, again // 6 % 6
                    total += (first == 2 or second == 2) + 2 * (first == 3 and second == 3)
                else:
                    total -= again < (1 if mark == 1 else 6)
        counts[total] += 1
    return counts


def holes_per_second(rounds=2_000_000):
    rng = np.random.default_rng(0)
    cards = rng.integers(0, 36, (36, 3)), rng.integers(3, 7, (18, 3, 36))
    marks = rng.choice(4, (18, 3, 36), p=[0.94, 0.01, 0.02, 0.03])
    play(*cards, marks, 1)
    start = time.perf_counter()
    play(*cards, marks, rounds)
    return 18 * rounds / (time.perf_counter() - start)
