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
from functools import lru_cache

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, Hand, Position, Situation
from quickplay_sim.race.exact_race import CHANCES, Race, solve_race


class Cuts:
    """These are the orders in which four golfers can miss the cut, starting with any who are known to be out."""

    def __init__(self, missed_cut: Sequence[int] = ()) -> None:
        known = [NUMBERS.index(number) for number in missed_cut]
        others = [place for place in range(len(NUMBERS)) if place not in known]
        # These three are by order and cut, 1X first. An order holds places in NUMBERS.
        self.orders = np.array([(*known, *rest) for rest in itertools.permutations(others, CUTS - len(known))])
        own = CHANCES[self.orders]
        self.out = own.cumsum(axis=1)  # o_k
        self.fine = (own * np.arange(1, CUTS + 1)).cumsum(axis=1)  # f_k
        still_in = 1 - self.out + own  # a repeat is thrown again, so only these rolls count
        self.chances = (own / still_in)[:, len(known) :].prod(axis=1)  # by order

    def races(self, needed: Sequence[int], roots: np.ndarray) -> Race:
        """Return the race after each order. It depends only on who is cut, so each set is solved once."""
        sets, set_of = np.unique(np.sort(self.orders), axis=0, return_inverse=True)
        races = [solve_race(cut, needed, roots) for cut in sets]
        return Race(*(np.array(part)[set_of.ravel()] for part in zip(*races)))


@lru_cache(maxsize=64)
def win_chances(track: tuple[int, ...], position: Position) -> tuple[float, ...]:
    """Return each golfer's chance. Unlike a `Solution`, this takes a position in the middle of qualifying."""
    cuts = Cuts(position.missed_cut)
    wins = cuts.races(position.moves_needed(track), np.ones(1)).wins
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


class Solution:
    """This solves a deal. Sums are in chips, and a mean "if won" counts only where that golfer wins."""

    def __init__(self, situation: Situation) -> None:
        players, rules, position = situation
        cuts = Cuts(position.missed_cut)
        roots = np.exp(2j * np.pi * np.arange(players) / players)  # the first is z = 1, which gives plain totals
        races = cuts.races(position.moves_needed(rules.track), roots)
        self._situation = situation
        self._chances = cuts.chances
        self._wins = races.wins  # by order and golfer
        self.win = cuts.chances @ races.wins
        self.rolls = float(cuts.chances @ races.rolls[:, 0].real)

        start, early_fines = _qualifying(cuts, situation, roots)
        fine = cuts.fine[:, [-1]]
        all_fines = cuts.chances @ (early_fines + fine * start * races.rolls)  # F(z)
        self.fines = np.fft.fft(all_fines).real / players  # by seat
        fines_a_move = fine / (1 - cuts.out[:, [-1]])
        self._fines_if_won = cuts.chances @ (early_fines[:, [0]].real * races.wins + fines_a_move * races.moves_if_won)

        self._fees = np.zeros_like(races.wins)  # by order and golfer, what one card costs to discard
        np.put_along_axis(self._fees, cuts.orders, np.array(rules.fees), axis=1)
        # By golfer, what one card is still to cost, and what it takes from the pot. No winner's card is ever discarded.
        self.card_fees = np.zeros(len(NUMBERS)) if position.in_race else cuts.chances @ self._fees
        card_shares = self._pots_if_won(0, known=1) / rules.copies
        self.card_values = card_shares - self.card_fees

        # What falls to cards that were set aside is carried over. A seat's expected value leaves out its share of that.
        dealt = sum(situation.hand_sizes)
        self.pot = float(self._pots_if_won(0, known=0).sum())
        self.carried = 0.0 if dealt == rules.deck else float(self.pot - dealt * card_shares.mean())
        self.ev = np.array(situation.hand_sizes) * self.card_values.mean() - self.fines

    def _pots_if_won(self, held: np.ndarray | int, known: int) -> np.ndarray:
        """Return the pot by winner, given that `known` cards were dealt, among them `held` of each golfer."""
        _, rules, position = self._situation
        others_dealt = (sum(self._situation.hand_sizes) - known) / (rules.deck - known)
        dealt = held + (rules.copies - held) * others_dealt
        before_fines = (self._fees * dealt).sum(axis=1) if position.pot is None else position.pot
        return (self._chances * before_fines) @ self._wins + self._fines_if_won

    def hand_shares(self, hand: Hand) -> np.ndarray:
        """Return what a hand's cards of each golfer take from the pot."""
        held = np.array(hand)
        return held * self._pots_if_won(held, known=sum(hand)) / self._situation.rules.copies
