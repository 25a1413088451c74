"""The betting game solved exactly: every order of the cut, its race (see `exact_race.py`), and who pays.

Number the passes of the dice from 0, so that pass t is thrown by seat t mod P (from 0) of P players. Let F(z) be the
sum of the mean fine on pass t times z^t. At the P roots of unity z^t depends only on t mod P, so an inverse Fourier
transform of those P values is each seat's fines.

After k cuts, let o_k be the chance of rolling a golfer who is out, and f_k the mean fine on a roll. With S(z) the
generating function of the pass on which the race starts, the race adds f_4 S(z) R(z) to F. By the sheet's rules
S(z) = z^4. If repeats are fined, S starts as z, and each of the next three cuts adds f_k S / (1 - o_k z) to F and
multiplies S by (1 - o_k) z / (1 - o_k z).
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, Hand, Position, Situation
from quickplay_sim.race.exact_race import CHANCES, Race, solve_race


class Cuts(NamedTuple):
    """These are the orders in which four golfers can miss the cut.

    Attributes
    ----------
    orders : (order, cut)
        Places in NUMBERS, 1X first.
    chances : (order,)
    """

    orders: np.ndarray
    chances: np.ndarray

    @property
    def out(self) -> np.ndarray:
        """Return the chance o_k of rolling a golfer who is out, by order and cut."""
        return CHANCES[self.orders].cumsum(axis=1)

    @property
    def fine(self) -> np.ndarray:
        """Return the mean fine f_k on a roll, by order and cut."""
        return (CHANCES[self.orders] * np.arange(1, CUTS + 1)).cumsum(axis=1)


def cut_orders(missed_cut: Sequence[int] = ()) -> Cuts:
    """Return every order that begins with the golfers who are known to be out."""
    known = [NUMBERS.index(number) for number in missed_cut]
    others = [place for place in range(len(NUMBERS)) if place not in known]
    orders = np.array([(*known, *rest) for rest in itertools.permutations(others, CUTS - len(known))])
    own = CHANCES[orders]
    still_in = 1 - own.cumsum(axis=1) + own  # a repeat is thrown again, so only these rolls count
    return Cuts(orders, (own / still_in)[:, len(known) :].prod(axis=1))


@dataclass(frozen=True)
class Solution:
    """A solution's sums are in chips. A mean "if won" counts only where that golfer wins, so its sum is the mean.

    Attributes
    ----------
    chances : (order,)
    fees : (order, golfer)
        What one card costs to discard.
    wins : (order, golfer)
    fines_if_won : (golfer,)
    fines : (seat,)
    """

    situation: Situation
    chances: np.ndarray
    fees: np.ndarray
    wins: np.ndarray
    fines_if_won: np.ndarray
    fines: np.ndarray
    rolls: float

    @property
    def win(self) -> np.ndarray:
        """Return each golfer's chance to win."""
        return self.chances @ self.wins

    def _pots_if_won(self, held: np.ndarray | int, known: int) -> np.ndarray:
        """Return the pot by winner, given that `known` cards were dealt, among them `held` of each golfer."""
        _, rules, position = self.situation
        others_dealt = (sum(self.situation.hand_sizes) - known) / (rules.deck - known)
        dealt = held + (rules.copies - held) * others_dealt
        before_fines = (self.fees * dealt).sum(axis=1) if position.pot is None else position.pot
        return (self.chances * before_fines) @ self.wins + self.fines_if_won

    @property
    def pot(self) -> float:
        return float(self._pots_if_won(0, known=0).sum())

    @property
    def carried(self) -> float:
        """Return the part of the pot that falls to cards that were set aside."""
        dealt = sum(self.situation.hand_sizes)
        return 0.0 if dealt == self.situation.rules.deck else float(self.pot - dealt * self.card_shares.mean())

    @property
    def card_fees(self) -> np.ndarray:
        """Return what one card of each golfer is still to cost."""
        return np.zeros(len(NUMBERS)) if self.situation.position.in_race else self.chances @ self.fees

    @property
    def card_shares(self) -> np.ndarray:
        """Return what one card of each golfer takes from the pot, if it is dealt."""
        return self._pots_if_won(0, known=1) / self.situation.rules.copies  # no winner's card is ever discarded

    @property
    def card_values(self) -> np.ndarray:
        return self.card_shares - self.card_fees

    @property
    def ev(self) -> np.ndarray:
        """Return each seat's expected value, without its share of what is carried over."""
        return np.array(self.situation.hand_sizes) * self.card_values.mean() - self.fines

    def hand_shares(self, hand: Hand) -> np.ndarray:
        """Return what a hand's cards of each golfer take from the pot."""
        held = np.array(hand)
        return held * self._pots_if_won(held, known=sum(hand)) / self.situation.rules.copies


def _races(cuts: Cuts, needed: Sequence[int], roots: np.ndarray) -> Race:
    """Return the race after each order. It depends only on who is cut, so each set is solved once."""
    sets, set_of = np.unique(np.sort(cuts.orders), axis=0, return_inverse=True)
    races = [solve_race(cut, needed, roots) for cut in sets]
    return Race(*(np.array(part)[set_of.ravel()] for part in zip(*races)))


@lru_cache(maxsize=64)
def win_chances(track: tuple[int, ...], position: Position) -> tuple[float, ...]:
    """Return each golfer's chance. Unlike `solve`, this takes a position in the middle of qualifying."""
    cuts = cut_orders(position.missed_cut)
    wins = _races(cuts, position.moves_needed(track), np.ones(1)).wins
    return tuple((cuts.chances @ wins).tolist())


def _qualifying(cuts: Cuts, situation: Situation, roots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return S(z), and qualifying's part of F(z), each by order and root."""
    _, rules, position = situation
    every_order = np.ones((len(cuts.orders), 1))
    fines = every_order * np.zeros_like(roots)
    if position.in_race:
        return every_order * roots ** (position.next_seat - 1), fines
    if not rules.fine_repeats:
        return every_order * roots**CUTS, fines
    start = every_order * roots
    for cut in range(CUTS - 1):
        out = cuts.out[:, [cut]]
        rolls = start / (1 - out * roots)
        fines += cuts.fine[:, [cut]] * rolls
        start = rolls * (1 - out) * roots
    return start, fines


def solve(situation: Situation) -> Solution:
    players, rules, position = situation
    cuts = cut_orders(position.missed_cut)
    roots = np.exp(2j * np.pi * np.arange(players) / players)  # the first is z = 1, which gives plain totals
    races = _races(cuts, position.moves_needed(rules.track), roots)
    start, early_fines = _qualifying(cuts, situation, roots)

    fine = cuts.fine[:, [-1]]
    all_fines = cuts.chances @ (early_fines + fine * start * races.rolls)  # F(z)
    fines_a_move = fine / (1 - cuts.out[:, [-1]])
    fees = np.zeros_like(races.wins)
    np.put_along_axis(fees, cuts.orders, np.array(rules.fees), axis=1)
    return Solution(
        situation,
        chances=cuts.chances,
        fees=fees,
        wins=races.wins,
        fines_if_won=cuts.chances @ (early_fines[:, [0]].real * races.wins + fines_a_move * races.moves_if_won),
        fines=np.fft.fft(all_fines).real / players,
        rolls=float(cuts.chances @ races.rolls[:, 0].real),
    )
