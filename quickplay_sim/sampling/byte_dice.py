"""Exact dice in bulk, at about one random byte a throw.

A listing says how many of a row's equally likely throws give each value. The 256 bytes are shared out in proportion,
rounding down, with the values in order, so that a byte's value is the number of *steps* that it has passed. Comparing
bytes is many times faster in numpy than looking them up.

Rounding down leaves two or three *open* bytes. One that comes up is settled by a second, finer draw, among which the
values get just what they were short of. So nothing is rounded in the end: with 23,328 throws, a byte and a draw
below 729 name one of 8 x 23,328 tickets, and every throw has 8 of them.

A long tally keeps its bytes as eight bit planes, which are compared and added faster still, but in many more calls.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quickplay_sim.sampling import bit_planes
from quickplay_sim.sampling.dice import Bits, draw, random_words

BYTES = 256
LANE = 16  # flags are added up eight at a time, as the bytes of a word, and searched 16 at a time, as its bits
MOST_IN_A_BYTE = 255
PACKED_FROM = 2**18  # fewer flags than this are searched faster unpacked
PLANES_FROM = 2**17  # fewer throws of each row than this are tallied faster as bytes


class _Settled(NamedTuple):
    """These are the open bytes that came up, and the values that the finer draw gave them."""

    rows: np.ndarray
    throws: np.ndarray  # places along the row
    values: np.ndarray


class ByteDice:
    """A listing has rows of dice, such as a course's holes. `ways` is by row and value, and its rows have one sum.

    Rows are kept with the most steps first, so that each step is taken by a run of rows from the top.
    """

    def __init__(self, ways: np.ndarray) -> None:
        self._rows, self._width = ways.shape
        throws = int(ways[0].sum())
        copies = BYTES // math.gcd(throws, BYTES)  # tickets for each throw
        self._finer = throws * copies // BYTES
        owned, short = np.divmod(ways * copies, self._finer)

        opened = BYTES - owned.sum(axis=1)
        last_bytes = owned.cumsum(axis=1) + (opened[:, None] - 1)
        first = (owned > 0).argmax(axis=1)
        steps = last_bytes.argmax(axis=1) - first
        order = (-steps).argsort(kind="stable")
        self._as_given = order.argsort()
        self._first = first[order]  # by row, the value of the bytes before any step
        self._open = opened[order, None].astype(np.uint8)  # by row, the bytes below this are open
        # Each ticket's value is by open byte of any row, and finer draw. A row's tickets start at its `_first_ticket`.
        self._first_ticket = ((opened.cumsum() - opened) * self._finer)[order]
        self._tickets = (np.arange(ways.size) % self._width).astype(np.uint8).repeat(short.ravel())

        # By number of steps passed and row, the value reached. A row that has run out of steps stays where it is.
        reached = self._first + np.minimum(np.arange(steps.max() + 1)[:, None], steps[order])
        self._reached = np.arange(self._rows) * self._width + reached
        edges = last_bytes[order, reached[:-1]].astype(np.uint8)
        rows_stepping = (edges < BYTES - 1).sum(axis=1).tolist()
        # By step and row, the bytes above this have passed the step.
        self._steps = [edge[:count, None] for edge, count in zip(edges, rows_stepping)]
        self._steps_type = np.min_scalar_type(sum(rows_stepping))
        self._total_type = np.min_scalar_type(self._rows * (self._width - 1))

    def _throw(self, bits: Bits, count: int) -> tuple[np.ndarray, _Settled]:
        """Throw bytes, by row and throw. They are padded to whole lanes with zeros, which pass no step."""
        padded = math.ceil(count / LANE) * LANE
        thrown = random_words(bits, self._rows * padded, 1).reshape(self._rows, padded)
        is_open = thrown < self._open
        thrown[:, count:] = 0
        is_open[:, count:] = False
        places = _true_places(is_open.ravel())
        rows = places // padded
        tickets = draw(bits, self._finer, len(places)) + thrown.take(places) * np.uint32(self._finer)
        return thrown, self._settled(rows, places - rows * padded, tickets)

    def _settled(self, rows: np.ndarray, throws: np.ndarray, tickets: np.ndarray) -> _Settled:
        return _Settled(rows, throws, self._tickets.take(self._first_ticket.take(rows) + tickets))

    def _any_tickets(self, bits: Bits, rows: np.ndarray) -> np.ndarray:
        """Draw one of each of these rows' tickets, from any of its open bytes. Each row scales down a common range."""
        common = math.lcm(*self._open[self._open > 0].tolist())
        outcomes = common * self._finer
        drawn = draw(bits, outcomes, len(rows), 4 if outcomes < 2**24 else 8)
        return drawn.astype(np.int64) * self._open.take(rows) // common

    def _passed(self, thrown: np.ndarray) -> Iterator[np.ndarray]:
        """Yield for each step where it was passed, as ones by row and throw. Each overwrites the one before."""
        flags = np.empty(thrown.shape, bool)
        for step in self._steps:
            yield np.greater(thrown[: len(step)], step, out=flags[: len(step)]).view(np.uint8)

    def values(self, bits: Bits, count: int) -> np.ndarray:
        """Throw every row `count` times. The values are by row and throw."""
        thrown, settled = self._throw(bits, count)
        values = np.empty_like(thrown)
        values[:] = self._first[:, None]
        for passed in self._passed(thrown):
            values[: len(passed)] += passed
        values[settled.rows, settled.throws] = settled.values
        return values[self._as_given, :count]

    def counts(self, bits: Bits, count: int) -> np.ndarray:
        """Make the same throws as `values`, and count them by row and value."""
        thrown, settled = self._throw(bits, count)
        return self._counted([_ones_by_row(passed) for passed in self._passed(thrown)], settled, count)

    def tally(self, bits: Bits, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Throw every row `count` times. Return the counts by row and value, and the counts of the rows' total."""
        throw = self._steps_by_planes if count >= PLANES_FROM else self._steps_by_bytes
        ones, steps, settled = throw(bits, count)
        totals = steps + self._first.sum(dtype=self._total_type)
        # A value below its row's first wraps round, and the sum wraps back.
        np.add.at(totals, settled.throws, settled.values - self._first.astype(totals.dtype).take(settled.rows))
        return self._counted(ones, settled, count), _histogram(totals)

    def _steps_by_bytes(self, bits: Bits, count: int) -> tuple[list[np.ndarray], np.ndarray, _Settled]:
        """Throw, and count the steps that are passed: by step and row, and then by throw."""
        thrown, settled = self._throw(bits, count)
        ones = []
        steps = np.zeros(thrown.shape[1], self._steps_type)
        for passed in self._passed(thrown):
            steps += np.add.reduce(passed, axis=0, dtype=steps.dtype)
            ones.append(_ones_by_row(passed))
        return ones, steps[:count], settled

    def _steps_by_planes(self, bits: Bits, count: int) -> tuple[list[np.ndarray], np.ndarray, _Settled]:
        """Do as `_steps_by_bytes` does, with bit planes. It takes a row at a time, which stays in the cache."""
        words = math.ceil(count / bit_planes.WORD)
        padded = words * bit_planes.WORD
        in_last_word = np.uint64(2**bit_planes.WORD - 1 >> padded - count)
        is_open = np.empty((self._rows, words), np.uint64)
        ones = [np.empty((len(step), words), np.uint8) for step in self._steps]
        adder = bit_planes.Adder()
        for row in range(self._rows):
            thrown = bits.random_raw(8 * words).reshape(8, words)
            thrown[:, -1] &= in_last_word
            planes = list(thrown)
            np.invert(bit_planes.at_least(planes, self._open.item(row)), out=is_open[row])
            for step, by_word in zip(self._steps, ones):
                if row < len(step):
                    passed = bit_planes.at_least(planes, step.item(row) + 1)
                    np.bitwise_count(passed, out=by_word[row])
                    adder.add(passed)
        is_open[:, -1] &= in_last_word

        places = bit_planes.set_bits(is_open.ravel())
        rows = places // padded
        # Reading from the planes which open byte came up would be slower than drawing it afresh.
        settled = self._settled(rows, places - rows * padded, self._any_tickets(bits, rows))
        return [each.sum(axis=1, dtype=np.uint32) for each in ones], adder.sums(count, self._steps_type), settled

    def _counted(self, ones: list[np.ndarray], settled: _Settled, count: int) -> np.ndarray:
        """Return the counts by row and value, given how many throws of each row passed each step."""
        counts = np.bincount(settled.rows * self._width + settled.values, minlength=self._rows * self._width)
        by_row = counts.reshape(self._rows, self._width)
        at_least = np.zeros((len(ones) + 2, self._rows), np.int64)  # by number of steps passed, and row
        at_least[0] = count - by_row.sum(axis=1)
        for row, passed in zip(at_least[1:], ones):
            row[: len(passed)] = passed
        np.add.at(counts, self._reached, at_least[:-1] - at_least[1:])
        return by_row[self._as_given]


def _histogram(totals: np.ndarray) -> np.ndarray:
    """Return `bincount`. Many bytes are counted faster in pairs."""
    if totals.itemsize > 1 or len(totals) < PLANES_FROM:
        return np.bincount(totals)
    even = len(totals) // 2 * 2
    size = int(totals.max()) + 1
    pairs = np.bincount(totals[:even].view(np.uint16), minlength=size * BYTES).reshape(size, BYTES)[:, :size]
    return pairs.sum(axis=0) + pairs.sum(axis=1) + np.bincount(totals[even:], minlength=size)


def _ones_by_row(flags: np.ndarray) -> np.ndarray:
    words = flags.view(np.uint64)
    sums = np.add.reduceat(words, np.arange(0, words.shape[1], MOST_IN_A_BYTE), axis=1)
    return np.add.reduce(sums.view(np.uint8), axis=1, dtype=np.int64)


def _true_places(flags: np.ndarray) -> np.ndarray:
    """Return `flatnonzero` in another order. This is twice as fast when about one flag in a hundred is true."""
    if len(flags) < PACKED_FROM:
        return flags.nonzero()[0]
    return bit_planes.set_bits(np.packbits(flags, bitorder="little").view("<u2"))
