"""The shot-by-shot game in bulk, stroke by stroke.

A ball is one 32-bit number. Its upper half says where it lies, as the start of a row in the hole's table of moves, and
its lower half counts its strokes, its fairway and its putts. A roll of two dice picks a move from that row, and adding
the move to the ball updates all four. The first row is the cup, so a ball that is holed is just its counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.distribution import aligned
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.chain import Chain, chain_of
from quickplay_sim.sampling.dice import Bits, draw, random_words
from quickplay_sim.sampling.rounds import Engines, Tally

BLOCK_ROUNDS = 2**18
BRIEF_ROUNDS = 5_000
FEW_IN_PLAY = 0.4  # at this share of the balls, it pays to leave out those that are holed

# A ball's counts, and its place in the table, are in these units.
STROKE = 1
FAIRWAY = 2**8
PUTT = 2**9
PLACE = 2**16

BYTES_A_ROLL = 256 // len(ROLLS)
ROW_LENGTH = len(ROLLS) + 1  # the four bytes left over pick a last move of 0, so the ball is thrown for again
ROW = ROW_LENGTH * PLACE


def _next_rows(chain: Chain, card: np.ndarray) -> np.ndarray:
    """Return the row that a ball goes to, by row and roll. The chain's spots are the first rows.

    A shot that may hole out goes on to rows that throw its three dice. One roll is two of them, and if those leave it
    in doubt, another roll stands for the third.
    """
    spots = np.arange(len(chain.finishes))
    close = np.flatnonzero((chain.hole_outs > 0) & (chain.finishes[:, 0] > 0))
    two_dice, third_die = len(spots) + np.arange(2 * len(close)).reshape(2, -1)
    finishes = chain.finishes.copy()
    finishes[close, 0] = two_dice  # on a reading of 1
    after_stroke = finishes.take(spots[:, None] * finishes.shape[1] + (card - 1)[chain.columns])

    rolls = np.arange(len(ROLLS))
    sure_rolls, faces = np.divmod(chain.hole_outs[close, None], 6)
    missed = chain.finishes[close, :1]
    after_two_dice = np.where(rolls == sure_rolls, third_die[:, None], missed * (rolls > sure_rolls))
    after_third_die = missed * (rolls // 6 >= faces)
    return np.concatenate([after_stroke, after_two_dice, after_third_die])


def _moves(chain: Chain, card: np.ndarray) -> np.ndarray:
    """Return what is added to a golfer's ball, by row and roll. Moves to an earlier row wrap round."""
    rows = _next_rows(chain, card)
    leaving = np.arange(len(rows)) * -ROW
    leaving[1 : len(chain.finishes)] += STROKE
    leaving[1 : chain.off_green] += PUTT
    moves = np.zeros((len(rows), ROW_LENGTH), np.uint32)
    moves[:, :-1] = rows * ROW + leaving[:, None]
    if chain.par > 3:
        drives = chain.finishes[chain.tee, card[chain.columns[chain.tee]] - 1]
        moves[chain.tee, :-1] += chain.fairway[drives] * np.uint32(FAIRWAY)
    return moves


def _holed(balls: np.ndarray, moves: np.ndarray, bits: Bits) -> np.ndarray:
    """Play these balls, in place, until all are holed."""
    while np.count_nonzero(in_play := balls >= PLACE) > FEW_IN_PLAY * len(balls):
        places = balls // PLACE
        places += random_words(bits, len(balls), 1) // BYTES_A_ROLL
        balls += moves.take(places, mode="wrap")  # the fastest mode; no place is out of range
    left = in_play.nonzero()[0]
    if len(left):
        balls[left] = _holed(balls.take(left), moves, bits)
    return balls


def _play_hole(chain: Chain, card: np.ndarray, bits: Bits, rounds: int) -> np.ndarray:
    """Return a holed ball for each round."""
    moves = _moves(chain, card)
    # Every ball starts on the tee, so its first few rolls are one draw from a list of all the ways that they can fall.
    openings = np.array([chain.tee * ROW], np.uint32)
    while len(openings) * len(ROLLS) <= rounds:
        openings = (openings[:, None] + moves[openings // ROW, :-1]).ravel()
    return _holed(openings.take(draw(bits, len(openings), rounds)), moves, bits)


def _counted(balls: np.ndarray, par: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the counts of these holed balls by strokes, and the sums of their STATS."""
    counts = np.bincount(balls)
    kinds = np.flatnonzero(counts > 0)
    counts = counts[kinds]
    strokes = kinds % FAIRWAY
    fairways = kinds % PUTT // FAIRWAY
    putts = kinds // PUTT
    greens = strokes - putts <= max(par - 2, 0)
    saves = ~greens & (strokes <= par)
    stats = np.array([fairways, greens, saves, putts, putts * putts])
    return np.bincount(strokes, counts).astype(np.int64), stats @ counts


@dataclass(frozen=True)
class _Engine:
    chains: Sequence[Chain]  # by hole
    card: np.ndarray  # readings by column and roll

    def tally(self, bits: Bits, rounds: int) -> Tally:
        totals = np.zeros(rounds, np.uint16)
        counted = []
        for chain in self.chains:
            balls = _play_hole(chain, self.card, bits, rounds)
            totals += balls.astype(np.uint8)  # the strokes
            counted.append(_counted(balls, chain.par))
        scores, stats = zip(*counted)
        return Tally(np.array(aligned(*scores)), np.bincount(totals), np.array(stats))

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        return np.array([_play_hole(chain, self.card, bits, rounds).astype(np.uint8) for chain in self.chains])


def engines(holes: Sequence[Hole], golfers: Golfers, combinations: Sequence[Combination], charts: Charts) -> Engines:
    chains = [[chain_of(hole, conditions, charts) for hole in holes] for conditions in combinations]

    def of_golfer(golfer: int) -> list[_Engine]:
        return [_Engine(each, golfers.readings[golfer]) for each in chains]

    return Engines(of_golfer, BLOCK_ROUNDS, BRIEF_ROUNDS)
