"""Seeds, and fair dice drawn from them.

Everything random is made here from raw bits. numpy keeps those the same from release to release, and promises no such
thing of a `Generator`'s methods. Saved games replay from their seeds, so what `stream`, `RandomDice.throw` and
`shuffled` give is part of the stored formats, and must never change.
"""

import hashlib
import itertools
import secrets
from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from quickplay_sim.domain import given
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.text import fold

T = TypeVar("T")
Bits: TypeAlias = "np.random.SFC64"  # quoted, since numpy loads `random` on first use and exact results have no need
WORDS_A_FACE = 2**32 // 6
WORDS_AHEAD = 8
FAR_OUT = 12  # standard deviations, beyond which a chance is lost in a float's rounding


def settle_seed(seed: int | None) -> int:
    """Return the seed given, or a fresh one for the result to report."""
    if seed is None:
        return secrets.randbits(32)
    return given.whole("the seed", seed, 0)


def stream(seed: int, *key: int | str) -> Bits:
    """Return the random bits for a key, such as one block's. They are the same wherever and whatever else is run."""
    text = "\0".join(fold(part) if isinstance(part, str) else str(int(part)) for part in key)
    words = np.frombuffer(hashlib.blake2b(text.encode(), digest_size=16).digest(), "<u4")
    return np.random.SFC64(np.random.SeedSequence(seed, spawn_key=words.tolist()))


def random_words(bits: Bits, count: int, size: int) -> np.ndarray:
    """Return `count` unsigned numbers of `size` bytes."""
    raw = bits.random_raw((count * size + 7) // 8)
    return raw.astype("<u8", copy=False).view(f"<u{size}")[:count]


def draw(bits: Bits, outcomes: int, count: int, size: int = 4) -> np.ndarray:
    """Return `count` indices below `outcomes`, all exactly as likely, each of `size` bytes.

    Each outcome owns the same number of words. The few words left over are drawn again.
    """
    words = random_words(bits, count, size)
    if outcomes == 1:
        return np.zeros_like(words)
    np.floor_divide(words, 256**size // outcomes, out=words)
    if count and words.max() >= outcomes:
        spare = np.flatnonzero(words >= outcomes)
        words[spare] = draw(bits, outcomes, len(spare), size)
    return words


def fractions(bits: Bits, count: int) -> np.ndarray:
    """Return `count` numbers that are evenly spread from 0 up to 1."""
    return (bits.random_raw(count) >> 11) * 2.0**-53


def choose(bits: Bits, chances: np.ndarray, count: int) -> np.ndarray:
    """Return `count` indices into `chances`, each as likely as its share of their sum."""
    edges = chances.cumsum()
    return np.searchsorted(edges / edges[-1], fractions(bits, count), side="right")


def _word_by_word(bits: Bits) -> Iterator[int]:
    while True:
        yield from random_words(bits, 256, 4).tolist()


def shuffled(bits: Bits, things: Sequence[T]) -> list[T]:
    """Return the things in a random order, by Fisher and Yates's method."""
    order = list(things)
    words = _word_by_word(bits)
    for last in range(len(order) - 1, 0, -1):
        mask = 2 ** last.bit_length() - 1
        other = next(word & mask for word in words if word & mask <= last)
        order[last], order[other] = order[other], order[last]
    return order


def picked(bits: Bits, counts: Sequence[int], wanted: int) -> list[int]:
    """Pick `wanted` things at random from a heap with `counts` of each kind, and return how many are of each."""
    others = sum(counts)
    found = []
    for count in counts:
        others -= count
        found.append(_hypergeometric(bits, count, others, wanted))
        wanted -= found[-1]
    return found


def _hypergeometric(bits: Bits, ours: int, others: int, wanted: int) -> int:
    mean = wanted * ours / max(ours + others, 1)
    reach = FAR_OUT * (mean**0.5 + 1)  # the variance is under the mean
    least = max(wanted - others, int(mean - reach), 0)
    most = min(ours, wanted, int(mean + reach))
    below = np.arange(least, most, dtype=float)
    # P(k + 1) / P(k), for each k but the last
    steps = (ours - below) * (wanted - below) / ((below + 1) * (others - wanted + below + 1))
    logs = np.append(0.0, np.log(steps).cumsum())
    return least + int(choose(bits, np.exp(logs - logs.max()), 1)[0])


class RandomDice:
    """These dice are for playing throw by throw."""

    def __init__(self, seed: int, *key: int | str) -> None:
        self.bits = stream(seed, *key)

    def throw(self, count: int, purpose: str) -> Throw:
        """Return what `draw` would. This is plain Python, which is several times faster for so few dice."""
        raw = self.bits.random_raw((count + 1) // 2).tolist()
        halves = [half for word in raw for half in (word & 0xFFFFFFFF, word >> 32)]
        dice = [half // WORDS_A_FACE + 1 for half in halves[:count]]
        if spare := dice.count(7):
            again = iter(self.throw(spare, purpose))
            dice = [next(again) if die == 7 else die for die in dice]
        return tuple(dice)


def _hashed(words: np.ndarray, start: int, multiplier: int, done: int) -> np.ndarray:
    """Hash each row as `SeedSequence` does, with a constant that moves on after each. `done` rows came before."""
    powers = range(done, done + len(words) + 1)
    constants = np.array([[start * pow(multiplier, power, 2**32) % 2**32] for power in powers], np.uint32)
    words = (words ^ constants[:-1]) * constants[1:]
    return words ^ words >> 16


def streams(seed: int, names: Sequence[str], *key: int | str) -> Iterator[np.ndarray]:
    """Yield each raw word of `stream(seed, name, *key)`, by name.

    This is numpy's `SeedSequence` and `SFC64` on arrays, since making a pair of them takes longer than playing a round.
    """
    rest = [fold(part) if isinstance(part, str) else str(int(part)) for part in key]
    digests = [hashlib.blake2b("\0".join([fold(name), *rest]).encode(), digest_size=16).digest() for name in names]
    key_words = np.frombuffer(b"".join(digests), "<u4").reshape(-1, 4).T
    pool = np.array(np.random.SeedSequence(seed).pool, np.uint32)[:, None]
    seed_words = max((int(seed).bit_length() + 31) // 32, 4)
    for hashed in np.split(_hashed(key_words.repeat(4, axis=0), 0x43B0D7E5, 0x931E8875, 4 * seed_words), 4):
        pool = 0xCA01F9DD * pool - 0x4973F715 * hashed
        pool ^= pool >> 16
    halves = _hashed(pool[[0, 1, 2, 3, 0, 1]], 0x8B51F9DD, 0x58F38DED, 0).astype(np.uint64)
    a, b, c = halves[::2] | halves[1::2] << 32
    for counter in itertools.count(1):
        word = a + b + counter
        a = b ^ b >> 11
        b = c * 9
        c = (c << 24 | c >> 40) + word
        if counter > 12:  # the first words are thrown away
            yield word


class ManyDice:
    """These are many golfers' own dice, thrown together. Each gets what `alone` would give them."""

    def __init__(self, seed: int, names: Sequence[str], *key: int | str) -> None:
        self.names = names
        self._seed = seed
        self._key = key
        self._words = streams(seed, names, *key)
        self._drawn = np.empty((len(names), 0), np.uint8)  # faces less 1, or 6 where a die is drawn again
        self._used = np.zeros(len(names), int)

    def alone(self, name: str) -> RandomDice:
        return RandomDice(self._seed, name, *self._key)

    def throw(self, count: int, golfers: np.ndarray) -> np.ndarray:
        """Return the faces less 1, by die and golfer, for the golfers at these places."""
        starts = self._used[golfers]
        self._used[golfers] += count + count % 2  # a raw word holds two dice, and no two throws share one
        if self._used.max() > self._drawn.shape[1]:
            words = itertools.islice(self._words, max(self._drawn.shape[1] // 8, WORDS_AHEAD))
            raw = np.column_stack(list(words)).astype("<u8")
            self._drawn = np.hstack([self._drawn, (raw.view("<u4") // WORDS_A_FACE).astype(np.uint8)])
        faces = self._drawn[golfers, starts + np.arange(count)[:, None]].astype(int)
        if faces.max(initial=0) == 6:
            for place, spare in enumerate(faces.T == 6):
                faces[spare, place] = self.throw(spare.sum(), golfers[[place]])[:, 0]
        return faces
