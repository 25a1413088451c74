"""The betting game in bulk: cards are dealt and every roll is thrown.

Deals lie along the last axis of every array, in bytes where they fit, so that each step is a plain pass over them.
"""

import itertools
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, Situation
from quickplay_sim.sampling.dice import Bits, draw


class Deals(NamedTuple):
    """These are simulated deals, with their sums in chips."""

    winner: np.ndarray  # the golfer's number
    rolls: np.ndarray  # after qualifying
    pot: np.ndarray
    paid: np.ndarray  # by seat
    held: np.ndarray  # by seat: cards of the winner. Each takes its share of the pot, and the rest is carried over.


def _below(bits: Bits, outcomes: int, count: int) -> np.ndarray:
    return draw(bits, outcomes, count, size=2).astype(np.uint8)


def _roll(bits: Bits, count: int) -> np.ndarray:
    """Return `count` totals of two dice."""
    throws = _below(bits, 36, count)
    first = throws // 6
    return first + (throws - 6 * first) + 2


def _deal(bits: Bits, count: int, situation: Situation) -> np.ndarray:
    """Return cards by golfer, seat and deal, for the four who will miss the cut and the winner. No others matter.

    Each card goes to one of the places that are still empty, in the hands or among the cards set aside.
    """
    rules = situation.rules
    ends = np.cumsum([0, *situation.hand_sizes], dtype=np.uint8)  # of each seat's empty places
    ends = np.repeat(ends[:, None], count, axis=1)
    empty = [np.diff(ends, axis=0)]
    for dealt in range((CUTS + 1) * rules.copies):
        ends -= (_below(bits, rules.deck - dealt, count) < ends).view(np.uint8)
        if (dealt + 1) % rules.copies == 0:
            empty.append(np.diff(ends, axis=0))
    return np.array([before - after for before, after in itertools.pairwise(empty)])


def _fines(cuts: np.ndarray, rolled: np.ndarray) -> np.ndarray:
    """Return the fine for each deal's roll. `cuts` has the golfers who are out, by place in the cut and deal."""
    sizes = np.arange(1, len(cuts) + 1, dtype=np.uint8)[:, None]
    return ((cuts == rolled).view(np.uint8) * sizes).sum(axis=0, dtype=np.uint8)


def _qualify(bits: Bits, paid: np.ndarray, situation: Situation) -> tuple[np.ndarray, np.ndarray]:
    """Return the golfers who are cut, and the seat that rolls next, from 0. Fines for repeats go into `paid`."""
    players, rules, position = situation
    count = paid.shape[1]
    cuts = np.empty((CUTS, count), np.uint8)
    roller = np.zeros(count, np.intp)
    if position.in_race:
        cuts[:] = np.array(position.missed_cut)[:, None]
        return cuts, roller + position.next_seat - 1
    for cut in range(CUTS):
        rolling = np.arange(count)
        while len(rolling):
            rolled = _roll(bits, len(rolling))
            cuts[cut][rolling] = rolled
            fines = _fines(cuts[:cut].take(rolling, axis=1), rolled)
            repeats = np.flatnonzero(fines > 0)
            rolling = rolling[repeats]
            if rules.fine_repeats:
                paid[roller[rolling] % players, rolling] += fines[repeats]
                roller[rolling] += 1
        if position.missed_cut:  # the repeats before a cut do not depend on who it turns out to be
            cuts[cut] = position.missed_cut[cut]
        roller += 1
    return cuts, roller % players


def _racers(cuts: np.ndarray) -> np.ndarray:
    """Return the seven golfers who made the cut. Each one who missed it moves the numbers from its own up by one."""
    racers = np.repeat(np.array(NUMBERS[:-CUTS], np.uint8)[:, None], cuts.shape[1], axis=1)
    for golfer in NUMBERS:
        racers += ((racers >= golfer) & (cuts == golfer).any(axis=0)).view(np.uint8)
    return racers


def _race(bits: Bits, cuts: np.ndarray, situation: Situation) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each deal's winner, its rolls, and its fines by seat, counted from whoever rolls first."""
    players, rules, position = situation
    count = cuts.shape[1]
    racers = _racers(cuts)
    left = np.array([0, 0, *position.moves_needed(rules.track)], np.uint8).take(racers)
    rolls = np.zeros(count, np.int16)
    by_turn = np.zeros((players, count), np.int16)
    racing = np.ones(count, np.uint8)
    turn = 0
    while racing.max():
        rolled = _roll(bits, count) * racing  # a race that is over rolls 0, which is nobody
        rolls += racing
        by_turn[turn % players] += _fines(cuts, rolled)
        left -= (racers == rolled).view(np.uint8)
        racing = (left.min(axis=0) > 0).view(np.uint8)
        turn += 1
    return (racers * (left == 0)).max(axis=0), rolls, by_turn


def simulate_deals(situation: Situation, bits: Bits, count: int) -> Deals:
    players, rules, position = situation
    *of_the_cut, of_the_winner = _deal(bits, count, situation)
    discards = np.sum([fee * cards for fee, cards in zip(rules.fees, of_the_cut)], axis=0, dtype=np.int32)
    paid = np.zeros((players, count), np.int32)
    cuts, roller = _qualify(bits, paid, situation)
    winner, rolls, by_turn = _race(bits, cuts, situation)
    for first in np.flatnonzero(np.bincount(roller)):
        paid += np.roll(by_turn, first, axis=0) * (roller == first)
    pot = paid.sum(axis=0) + (discards.sum(axis=0) if position.pot is None else position.pot)
    if not position.in_race:
        paid += discards
    return Deals(winner, rolls, pot, paid, of_the_winner)
