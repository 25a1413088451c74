"""The shot-by-shot game in bulk, stroke by stroke."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS, THREE_DICE
from quickplay_sim.domain.distribution import aligned
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.scores import STATS
from quickplay_sim.games.shots.chain import Chain, chain_of
from quickplay_sim.sampling.dice import Bits, draw
from quickplay_sim.sampling.rounds import Engines, Tally

BLOCK_ROUNDS = 2**17
BRIEF_ROUNDS = 5_000


def _play_hole(chain: Chain, card: np.ndarray, bits: Bits, rounds: int) -> tuple[np.ndarray, list[int]]:
    """Return each round's score, and the STATS summed over the rounds."""
    readings = card[chain.columns]  # by spot and roll
    finishes = np.take_along_axis(chain.finishes, readings - 1, axis=1).astype(np.uint32).ravel()
    hole_outs = (chain.hole_outs[:, None] * (readings == 1)).astype(np.uint8).ravel()

    scores, off_green = np.zeros((2, rounds), np.uint8)  # all strokes, and those before the green
    playing: np.ndarray | None = None  # every round, until enough are holed to be worth leaving out
    spots = np.full(rounds, chain.tee, np.uint32)
    fairways = 0
    while len(spots):
        balls = slice(None) if playing is None else playing
        first = playing is None and not scores[0]
        scores[balls] += spots > 0
        off_green[balls] += spots >= chain.off_green
        throws = spots * len(ROLLS) + draw(bits, len(ROLLS), len(spots))
        spots = finishes.take(throws, mode="clip")
        close = np.flatnonzero(hole_outs.take(throws, mode="clip") > 0)
        spots[close[draw(bits, len(THREE_DICE), len(close)) < hole_outs[throws[close]]]] = 0
        if first and chain.par > 3:
            fairways = int(np.count_nonzero(chain.fairway.take(spots, mode="clip")))
        if np.count_nonzero(spots) < len(spots) / 2:
            left = np.flatnonzero(spots > 0)
            spots = spots[left]
            playing = left if playing is None else playing[left]

    greens = off_green <= max(chain.par - 2, 0)
    putts = (scores - off_green).astype(np.uint16)
    saves = ~greens & (scores <= chain.par)
    counts = [int(np.count_nonzero(each)) for each in (greens, saves)]
    return scores, [fairways, *counts, int(putts.sum()), int((putts * putts).sum())]


@dataclass(frozen=True)
class _Engine:
    chains: Sequence[Chain]  # by hole
    card: np.ndarray  # readings by column and roll

    def tally(self, bits: Bits, rounds: int) -> Tally:
        totals = np.zeros(rounds, np.uint16)
        stats = np.zeros((len(self.chains), len(STATS)), np.int64)
        counts = []
        for place, chain in enumerate(self.chains):
            scores, stats[place] = _play_hole(chain, self.card, bits, rounds)
            totals += scores
            counts.append(np.bincount(scores))
        return Tally(np.array(aligned(*counts)), np.bincount(totals), stats)

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        return np.array([_play_hole(chain, self.card, bits, rounds)[0] for chain in self.chains])


def engines(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination], charts: Charts) -> Engines:
    chains = [[chain_of(hole, conditions, charts) for hole in holes] for conditions in combinations]

    def of_golfer(golfer: int) -> list[_Engine]:
        return [_Engine(each, golfers.readings[golfer]) for each in chains]

    return Engines(of_golfer, BLOCK_ROUNDS, BRIEF_ROUNDS)
