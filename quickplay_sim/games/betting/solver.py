"""The betting game solved exactly.

Give each golfer a Poisson clock, and their moves become independent, so a race is a few convolutions. Who pays a
fine depends on the count of rolls around the table, which generating functions give at the roots of unity.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy import special

from quickplay_sim.domain.betting import CUTS, NUMBERS, WAYS, BettingRules, Hand, Position

CHANCES = np.array(WAYS) / 36


def cut_orders(missed_cut: Sequence[int] = ()) -> tuple[np.ndarray, np.ndarray]:
    """Each order in which four golfers can miss the cut, as places in NUMBERS, and its chance."""
    if missed_cut:
        return np.array([missed_cut]) - 2, np.ones(1)
    orders = np.array(list(itertools.permutations(range(len(NUMBERS)), CUTS)))
    each = CHANCES[orders]
    return orders, (each / (1 - each.cumsum(axis=1) + each)).prod(axis=1)


def _poisson(rate: float, count: int) -> np.ndarray:
    counts = np.arange(count)
    return np.exp(counts * np.log(rate) - rate - special.gammaln(counts + 1))


def _race(cut: np.ndarray, left: Sequence[int], turns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Win chances; the same times the race's moves; and the generating function of the rolls made, at `turns`."""
    racers = [golfer for golfer in range(len(NUMBERS)) if golfer not in cut]
    moving = CHANCES[racers].sum()
    most = sum(left[golfer] - 1 for golfer in racers) + 1
    rate = most / 2  # any would do; this one keeps every term clear of underflow
    clocks = [_poisson(rate * CHANCES[golfer] / moving, left[golfer]) for golfer in racers]
    all_moves, wins, lengths = _poisson(rate, most), np.zeros(len(NUMBERS)), np.zeros(len(NUMBERS))
    for place, golfer in enumerate(racers):
        others, before = (reduce(np.convolve, clocks[:place] + clocks[place + 1 :]), np.arange(left[golfer] - 1, most))
        wins_next = others / all_moves[before] * clocks[place][-1] * CHANCES[golfer] / moving
        wins[golfer], lengths[golfer] = wins_next.sum(), wins_next @ (before + 1)
    undecided = reduce(np.convolve, clocks) / all_moves  # by moves made
    waiting = 1 / (1 - (1 - moving) * turns)
    return wins, lengths, waiting * (undecided @ (moving * turns * waiting) ** np.arange(most)[:, None])


@dataclass(frozen=True)
class Solution:
    """One deal, in chips."""

    rules: BettingRules
    position: Position
    sizes: np.ndarray  # cards by seat
    chances: np.ndarray  # by order of the cut
    fees: np.ndarray  # by order and golfer: what a card of that golfer costs
    wins: np.ndarray  # by order and golfer
    fines_if_won: np.ndarray  # by golfer: all fines, counted only where that golfer wins
    fines: np.ndarray  # by seat
    rolls: float

    @property
    def win(self) -> np.ndarray:
        return self.chances @ self.wins

    def _pots(self, dealt: np.ndarray | float) -> np.ndarray:
        """By golfer, the pot counted only where that golfer wins, given how many cards of each are in play."""
        before = (self.fees * dealt).sum(axis=1) if self.position.pot is None else self.position.pot
        return (self.chances * before) @ self.wins + self.fines_if_won

    @property
    def pot(self) -> float:
        return float(self._pots(self.rules.copies * self.sizes.sum() / self.rules.deck).sum())

    @property
    def _costs(self) -> np.ndarray:
        return self.chances @ self.fees * (self.position.moves is None)

    @property
    def card_shares(self) -> np.ndarray:
        """What one card of each golfer takes from the pot, if it is dealt."""
        others_dealt = (self.sizes.sum() - 1) / (self.rules.deck - 1)
        return self._pots(self.rules.copies * others_dealt) / self.rules.copies

    @property
    def card_values(self) -> np.ndarray:
        return self.card_shares - self._costs

    @property
    def ev(self) -> np.ndarray:
        return self.sizes * self.card_values.mean() - self.fines

    def hand(self, hand: Hand) -> tuple[np.ndarray, np.ndarray]:
        """By golfer, a hand's expected share of the pot and its expected fees."""
        held = np.array(hand)
        others_dealt = (self.sizes.sum() - held.sum()) / (self.rules.deck - held.sum())
        pots = self._pots(held + (self.rules.copies - held) * others_dealt)
        return held * pots / self.rules.copies, held * self._costs


def solve(players: int, rules: BettingRules, position: Position) -> Solution:
    orders, chances = cut_orders(position.missed_cut)
    turns = np.exp(2j * np.pi * np.arange(players) / players)
    cuts, cut_of = np.unique(np.sort(orders), axis=0, return_inverse=True)
    races = zip(*(_race(cut, position.left(rules), turns) for cut in cuts))
    wins, lengths, race_rolls = (np.array(each)[cut_of.ravel()] for each in races)

    out = CHANCES[orders].cumsum(axis=1)  # after each cut: the chance of rolling a golfer who is out
    fine = (CHANCES[orders] * np.arange(1, CUTS + 1)).cumsum(axis=1)  # and the mean fine on a roll
    start = np.tile(turns ** (CUTS if position.moves is None else position.next_seat - 1), (len(orders), 1))
    early = np.zeros_like(start)  # fines in qualifying
    if rules.fine_repeats and position.moves is None:
        start = np.tile(turns, (len(orders), 1))
        for cut in range(CUTS - 1):
            repeats = start / (1 - out[:, [cut]] * turns)
            early += fine[:, [cut]] * repeats
            start = repeats * (1 - out[:, [cut]]) * turns
    fines = np.fft.fft(chances @ (early + fine[:, [-1]] * start * race_rolls)).real / players

    fees = np.zeros_like(wins)
    np.put_along_axis(fees, orders, np.array(rules.fees), axis=1)
    fines_if_won = chances @ (early[:, [0]].real * wins + fine[:, [-1]] / (1 - out[:, [-1]]) * lengths)
    sizes, rolls = np.array(rules.hand_sizes(players)), float(chances @ race_rolls[:, 0].real)
    return Solution(rules, position, sizes, chances, fees, wins, fines_if_won, fines, rolls)
