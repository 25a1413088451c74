"""An owner's game in bulk, stroke by stroke."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.distribution import aligned
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.shots import THROWS, HoleShots
from quickplay_sim.games.shots.own.arrays import HOLED_SPOT, TEE_SPOT, RowArrays, card_codes
from quickplay_sim.games.shots.simulator import BLOCK_ROUNDS, BRIEF_ROUNDS
from quickplay_sim.sampling.dice import Bits, draw
from quickplay_sim.sampling.rounds import Engines, Tally


class _Outcomes:
    """These are one golfer's outcomes on a hole, sorted by spot and roll. Those that share a throw are neighbours."""

    def __init__(self, rows: RowArrays, card: np.ndarray, in_effect: frozenset[str]) -> None:
        order = card.argsort(axis=None, kind="stable")
        matches = rows.matches(card.ravel()[order], in_effect)
        throws = rows.start[matches.rows] * len(ROLLS) + order[matches.codes] % len(ROLLS)
        outcomes = matches.rows[throws.argsort(kind="stable")]
        counts = np.bincount(throws, minlength=rows.spots * len(ROLLS))
        self.firsts = counts.cumsum() - counts  # by spot and roll
        self.finish = rows.finish[outcomes]
        self.strokes = (1 + np.minimum(rows.penalty[outcomes], limits.STROKES)).astype(np.uint8)
        self.is_shared = rows.tickets[outcomes] < THROWS
        self.tickets_to = rows.tickets[outcomes].cumsum()  # the outcomes' tickets are laid end to end

    def thrown(self, spots: np.ndarray, bits: Bits) -> np.ndarray:
        """Return the outcome of a stroke from each of these spots."""
        outcomes = self.firsts.take(spots * len(ROLLS) + draw(bits, len(ROLLS), len(spots)))
        shared = np.flatnonzero(self.is_shared.take(outcomes))
        tickets = self.tickets_to.take(outcomes[shared]) // THROWS * THROWS + draw(bits, THROWS, len(shared))
        outcomes[shared] = np.searchsorted(self.tickets_to, tickets, side="right")
        return outcomes


def _play_hole(outcomes: _Outcomes, bits: Bits, rounds: int) -> np.ndarray:
    scores = np.zeros(rounds, np.uint8)
    playing = np.arange(rounds)
    spots = np.full(rounds, TEE_SPOT)
    strokes = np.zeros(rounds, np.uint8)
    while len(playing):
        thrown = outcomes.thrown(spots, bits)
        spots = outcomes.finish.take(thrown)
        strokes += outcomes.strokes.take(thrown)
        goes_on = (spots != HOLED_SPOT) & (strokes < limits.STROKES)
        if not goes_on.all():
            scores[playing] = strokes
            left = np.flatnonzero(goes_on)
            playing = playing.take(left)
            spots = spots.take(left)
            strokes = strokes.take(left)
    return np.minimum(scores, limits.STROKES)


@dataclass(frozen=True)
class _Engine:
    holes: Sequence[RowArrays]
    card: np.ndarray  # codes by column and roll
    in_effect: frozenset[str]

    def tally(self, bits: Bits, rounds: int) -> Tally:
        totals = np.zeros(rounds, np.uint16)
        counts = []
        for rows in self.holes:
            scores = _play_hole(_Outcomes(rows, self.card, self.in_effect), bits, rounds)
            totals += scores
            counts.append(np.bincount(scores))
        return Tally(np.array(aligned(*counts)), np.bincount(totals))

    def strokes(self, bits: Bits, rounds: int) -> np.ndarray:
        return np.array([_play_hole(_Outcomes(rows, self.card, self.in_effect), bits, rounds) for rows in self.holes])


def engines(holes: Sequence[HoleShots], golfers: Golfers, combinations: Sequence[Combination]) -> Engines:
    arrays = list(map(RowArrays, holes))
    cards = card_codes(golfers)

    def of_golfer(golfer: int) -> list[_Engine]:
        return [_Engine(arrays, cards[golfer], each.letters) for each in combinations]

    return Engines(of_golfer, BLOCK_ROUNDS, BRIEF_ROUNDS)
