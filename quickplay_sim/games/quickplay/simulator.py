"""Quick Play in bulk. Every hole's dice and every re-roll are drawn; two holes share one look-up."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.quickplay.arrays import REROLLS, CardArrays
from quickplay_sim.sampling.dice import draw
from quickplay_sim.sampling.rounds import Engine, Tally, simulate_rounds
from quickplay_sim.sampling.runner import Simulation

# A hole's result is one byte: strokes over the hole's lowest in six bits, and the re-roll owed in the top two.
STROKE_BITS = 6
OWED = 0xC0C0  # the re-roll bits of a pair of holes
THROWS = 108  # the third die only picks a column, so its six faces are three results
LANES = 64  # ones added up in a byte before they are widened
BLOCK_HOLES = 2**21  # part of what a seed means: another size gives other dice

_BYTES = np.arange(256)
_AFTER_REROLL = (_BYTES[:, None] % 2**STROKE_BITS + REROLLS[_BYTES >> STROKE_BITS]).astype(np.uint8).ravel()


def _reroll(pairs: np.ndarray, rng: np.random.Generator) -> None:
    """Throw every re-roll that is owed, in place."""
    # numpy finds true values without branching only if over a tenth are true, so a tail of them is added.
    tail = len(pairs) // 8 + 1
    flags = np.ones(len(pairs) + tail, bool)
    np.not_equal(pairs & OWED, 0, out=flags[:-tail])
    owed = np.flatnonzero(flags)[:-tail]
    throws = draw(rng, REROLLS.shape[1], 2 * len(owed))
    throws += pairs.take(owed, mode="clip").view(np.uint8) * np.uint32(REROLLS.shape[1])
    pairs[owed] = _AFTER_REROLL.take(throws, mode="clip").view("<u2")


def _count(strokes: np.ndarray, rounds: int) -> np.ndarray:
    """Counts by hole and strokes. Adding up comparisons in bytes is twice as fast as `bincount`."""
    top, flags = int(strokes.max()), np.empty(strokes.shape, bool)
    lanes = np.empty((top, len(strokes), strokes.shape[1] // LANES), np.uint8)
    for score in range(top):
        np.greater(strokes, score, out=flags)
        flags.view(np.uint8).reshape(len(strokes), LANES, -1).sum(axis=1, dtype=np.uint8, out=lanes[score])
    over = np.zeros((top + 2, 2 * len(strokes)), np.int64)
    over[0], over[1:-1, ::2], over[1:-1, 1::2] = rounds, lanes[..., ::2].sum(-1), lanes[..., 1::2].sum(-1)
    return (over[:-1] - over[1:]).T


def play_rounds(listed: np.ndarray, marks: np.ndarray, rng: np.random.Generator, rounds: int) -> Tally:
    """Play rounds, given the strokes and the re-roll mark by hole and throw."""
    holes = len(listed)
    lowest = (listed + REROLLS.min(axis=1)[marks]).min(axis=1)
    results = np.zeros((holes + holes % 2, THROWS), "<u2")  # an odd hole pairs with one of no strokes
    results[:holes] = listed - lowest[:, None] | marks << STROKE_BITS
    tables = (results[::2, :, None] | results[1::2, None, :] << 8).reshape(-1, THROWS**2)

    width = -(-rounds // LANES) * LANES
    throws = draw(rng, THROWS**2, len(tables) * width).reshape(len(tables), width)
    throws += THROWS**2 * np.arange(len(tables), dtype=np.uint32)[:, None]
    pairs = tables.take(throws, mode="clip")
    pairs[:, rounds:] = 0  # padding counts for nothing
    _reroll(pairs.ravel(), rng)

    strokes = pairs.view(np.uint8)  # a row for each pair of holes, the two side by side in each round
    over_lowest = _count(strokes, rounds)[:holes]
    counts = np.zeros((holes, lowest.max() + over_lowest.shape[1]), np.int64)
    np.put_along_axis(counts, lowest[:, None] + np.arange(over_lowest.shape[1]), over_lowest, axis=1)
    halves = strokes.sum(axis=0, dtype=np.min_scalar_type(len(results) * over_lowest.shape[1]))
    totals = np.bincount((halves[::2] + halves[1::2])[:rounds])
    return Tally(counts, np.concatenate([np.zeros(lowest.sum(), np.int64), totals]))


def simulate(course: Course, golfers: Golfers, chances: Mapping[Combination, float], simulation: Simulation) -> Scores:
    cards, ratings = CardArrays(course.holes, golfers, list(chances)), golfers.ratings
    reached = lru_cache(1)(lambda golfer: cards.reached(slice(golfer, golfer + 1))[0])

    def engine_for(golfer: int, combination: int) -> Engine:
        strokes = cards.better + (ratings[golfer] < cards.asks) + cards.letters[combination]
        return partial(play_rounds, strokes[reached(golfer)], cards.marks[reached(golfer)])

    block_rounds = BLOCK_HOLES // len(course.holes)
    return simulate_rounds(engine_for, golfers.names, chances, simulation, block_rounds)
