"""Seeds, and fair dice drawn from them."""

import hashlib
import secrets

import numpy as np

from quickplay_sim.domain import given
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.text import fold

Key = tuple[int | str, ...]


def settle_seed(seed: int | None) -> int:
    """The seed given, or a fresh one for the result to report."""
    if seed is None:
        return secrets.randbits(32)
    return given.whole("the seed", seed, 0)


def stream(seed: int, *key: int | str) -> np.random.Generator:
    """The random numbers of one block or one golfer: the same whoever runs it, and whatever else is run."""
    text = "\0".join(fold(part) if isinstance(part, str) else str(int(part)) for part in key)
    words = np.frombuffer(hashlib.blake2b(text.encode(), digest_size=16).digest(), "<u4")
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=words.tolist())))


def draw(rng: np.random.Generator, outcomes: int, count: int) -> np.ndarray:
    """`count` indices below `outcomes`, all exactly as likely, at twice the speed of `rng.integers`.

    Each outcome owns the same number of 32-bit words. The few words left over are drawn again.
    """
    share = np.uint32(2**32 // outcomes)
    words = rng.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
    np.floor_divide(words, share, out=words)
    if count and words.max() >= outcomes:
        spare = np.flatnonzero(words >= outcomes)
        words[spare] = draw(rng, outcomes, len(spare))
    return words


class RandomDice:
    """Dice for playing throw by throw."""

    def __init__(self, seed: int, *key: int | str) -> None:
        self.rng = stream(seed, *key)

    def throw(self, count: int, purpose: str) -> Throw:
        return tuple((draw(self.rng, 6, count) + 1).tolist())
