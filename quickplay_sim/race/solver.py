"""The betting game solved exactly: every order of the cut, its race (see `race.py`), and who pays.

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
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, BettingRules, Hand, Position
from quickplay_sim.race.exact_race import CHANCES, Race, solve_race


class Cuts(NamedTuple):
    """The orders in which four golfers can miss the cut.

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
        """o_k, by order and cut."""
        return CHANCES[self.orders].cumsum(axis=1)

    @property
    def fine(self) -> np.ndarray:
        """f_k, by order and cut."""
        return (CHANCES[self.orders] * np.arange(1, CUTS + 1)).cumsum(axis=1)


def cut_orders(missed_cut: Sequence[int] = ()) -> Cuts:
    """All that begin with the golfers who are known to be out."""
    known = [NUMBERS.index(number) for number in missed_cut]
    others = [place for place in range(len(NUMBERS)) if place not in known]
    orders = np.array([(*known, *rest) for rest in itertools.permutations(others, CUTS - len(known))])
    own = CHANCES[orders]
    still_in = 1 - own.cumsum(axis=1) + own  # a repeat is thrown again, so only these rolls count
    return Cuts(orders, (own / still_in)[:, len(known) :].prod(axis=1))


class HandValue(NamedTuple):
    """Each is by golfer, in chips."""

    shares: np.ndarray  # of the pot
    fees: np.ndarray


@dataclass(frozen=True)
class Solution:
    """One deal, in chips. "If won" is a mean counted only where that golfer wins, so its sum is the whole mean.

    Attributes
    ----------
    sizes : (seat,)
        Cards dealt.
    chances : (order,)
    fees : (order, golfer)
        What one card costs to discard.
    wins : (order, golfer)
    fines_if_won : (golfer,)
    fines : (seat,)
    """

    rules: BettingRules
    position: Position
    sizes: np.ndarray
    chances: np.ndarray
    fees: np.ndarray
    wins: np.ndarray
    fines_if_won: np.ndarray
    fines: np.ndarray
    rolls: float

    @property
    def win(self) -> np.ndarray:
        """By golfer."""
        return self.chances @ self.wins

    def _pots_if_won(self, dealt: np.ndarray | float) -> np.ndarray:
        """By golfer, given the mean number of each golfer's cards that were dealt."""
        before_fines = (self.fees * dealt).sum(axis=1) if self.position.pot is None else self.position.pot
        return (self.chances * before_fines) @ self.wins + self.fines_if_won

    @property
    def pot(self) -> float:
        return float(self._pots_if_won(self.rules.copies * self.sizes.sum() / self.rules.deck).sum())

    @property
    def carried(self) -> float:
        """The share of the pot that falls to cards set aside."""
        if self.sizes.sum() == self.rules.deck:
            return 0.0
        return float(self.pot - self.sizes.sum() * self.card_shares.mean())

    @property
    def card_fees(self) -> np.ndarray:
        """By golfer, what one card is still to cost."""
        return np.zeros(len(NUMBERS)) if self.position.in_race else self.chances @ self.fees

    @property
    def card_shares(self) -> np.ndarray:
        """By golfer, what one card takes from the pot, if it is dealt."""
        others_dealt = (self.sizes.sum() - 1) / (self.rules.deck - 1)
        return self._pots_if_won(self.rules.copies * others_dealt) / self.rules.copies

    @property
    def card_values(self) -> np.ndarray:
        return self.card_shares - self.card_fees

    @property
    def ev(self) -> np.ndarray:
        """By seat."""
        return self.sizes * self.card_values.mean() - self.fines

    def hand(self, hand: Hand) -> HandValue:
        held = np.array(hand)
        others_dealt = (self.sizes.sum() - held.sum()) / (self.rules.deck - held.sum())
        pots = self._pots_if_won(held + (self.rules.copies - held) * others_dealt)
        return HandValue(held * pots / self.rules.copies, held * self.card_fees)


def _races(cuts: Cuts, needed: Sequence[int], roots: np.ndarray) -> Race:
    """By order. A race depends on who is cut and not on the order, so each set is solved once."""
    sets, set_of = np.unique(np.sort(cuts.orders), axis=0, return_inverse=True)
    races = [solve_race(cut, needed, roots) for cut in sets]
    return Race(*(np.array(part)[set_of.ravel()] for part in zip(*races)))


def win_chances(rules: BettingRules, position: Position) -> np.ndarray:
    """By golfer. Unlike `solve`, it takes a position in the middle of qualifying."""
    cuts = cut_orders(position.missed_cut)
    return cuts.chances @ _races(cuts, position.left(rules), np.ones(1)).wins


def _qualifying(
    cuts: Cuts, rules: BettingRules, position: Position, roots: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """S(z), and qualifying's part of F(z), each by order and root."""
    every_order = np.ones((len(cuts.orders), 1))
    fines = every_order * np.zeros_like(roots)
    if position.in_race:
        return every_order * roots ** (position.next_seat - 1), fines
    if not rules.fine_repeats:
        return every_order * roots**CUTS, fines
    start = every_order * roots
    for cut in range(CUTS - 1):
        out, fine = cuts.out[:, [cut]], cuts.fine[:, [cut]]
        rolls = start / (1 - out * roots)
        fines += fine * rolls
        start = rolls * (1 - out) * roots
    return start, fines


def solve(players: int, rules: BettingRules, position: Position) -> Solution:
    cuts = cut_orders(position.missed_cut)
    roots = np.exp(2j * np.pi * np.arange(players) / players)  # the first is z = 1, which gives plain totals
    races = _races(cuts, position.left(rules), roots)
    start, early_fines = _qualifying(cuts, rules, position, roots)

    out, fine = cuts.out[:, [-1]], cuts.fine[:, [-1]]
    all_fines = cuts.chances @ (early_fines + fine * start * races.rolls)  # F(z)
    fines_a_move = fine / (1 - out)
    fees = np.zeros_like(races.wins)
    np.put_along_axis(fees, cuts.orders, np.array(rules.fees), axis=1)
    return Solution(
        rules,
        position,
        sizes=np.array(rules.hand_sizes(players)),
        chances=cuts.chances,
        fees=fees,
        wins=races.wins,
        fines_if_won=cuts.chances @ (early_fines[:, [0]].real * races.wins + fines_a_move * races.moves_if_won),
        fines=np.fft.fft(all_fines).real / players,
        rolls=float(cuts.chances @ races.rolls[:, 0].real),
    )
