"""The betting game in bulk: cards are dealt and every roll is thrown.

Deals lie along the last axis of every array, in bytes where they fit, so that each step is a plain pass over them.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, BettingRules, Position
from quickplay_sim.sampling.dice import Bits, draw


@dataclass(frozen=True)
class Deals:
    """Sums are in chips.

    Attributes
    ----------
    winner, rolls, pot : (deal,)
        The winner's number, and the rolls after qualifying.
    paid : (seat, deal)
    held : (seat, deal)
        Cards of the winner. Each takes its share of the pot, and the rest is carried over.
    """

    winner: np.ndarray
    rolls: np.ndarray
    pot: np.ndarray
    paid: np.ndarray
    held: np.ndarray


def _below(bits: Bits, outcomes: int, count: int) -> np.ndarray:
    return draw(bits, outcomes, count, size=2).astype(np.uint8)


def _roll(bits: Bits, count: int) -> np.ndarray:
    """Sums of two dice."""
    throws = _below(bits, 36, count)
    first = throws // 6
    return first + (throws - 6 * first) + 2


def _deal(bits: Bits, count: int, sizes: list[int], rules: BettingRules) -> np.ndarray:
    """Cards by golfer, seat and deal, for the four who will miss the cut and then the winner. No others matter.

    Each card goes to one of the places that are still empty, in the hands or among the cards set aside.
    """
    ends = np.repeat(np.cumsum([0, *sizes], dtype=np.uint8)[:, None], count, axis=1)  # of each seat's empty places
    empty = [np.diff(ends, axis=0)]
    for dealt in range((CUTS + 1) * rules.copies):
        ends -= (_below(bits, rules.deck - dealt, count) < ends).view(np.uint8)
        if (dealt + 1) % rules.copies == 0:
            empty.append(np.diff(ends, axis=0))
    return np.array([before - after for before, after in itertools.pairwise(empty)])


def _fines(cuts: np.ndarray, rolled: np.ndarray) -> np.ndarray:
    """From the golfers cut so far, by place in the cut and deal."""
    sizes = np.arange(1, len(cuts) + 1, dtype=np.uint8)[:, None]
    return ((cuts == rolled).view(np.uint8) * sizes).sum(axis=0, dtype=np.uint8)


def _qualify(bits: Bits, paid: np.ndarray, rules: BettingRules, position: Position) -> tuple[np.ndarray, np.ndarray]:
    """The golfers cut, and the seat that rolls next, from 0. Fines for repeats go into `paid`."""
    players, count = paid.shape
    cuts, roller = np.empty((CUTS, count), np.uint8), np.zeros(count, np.intp)
    if position.in_race:
        cuts[:] = np.array(position.missed_cut)[:, None]
        return cuts, roller + position.next_seat - 1
    for cut in range(CUTS):
        rolling = np.arange(count)
        while len(rolling):
            rolled = cuts[cut][rolling] = _roll(bits, len(rolling))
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
    """The seven golfers who made the cut. Each one who missed it moves those from that number on up by one."""
    racers = np.repeat(np.array(NUMBERS[:-CUTS], np.uint8)[:, None], cuts.shape[1], axis=1)
    for golfer in NUMBERS:
        racers += ((racers >= golfer) & (cuts == golfer).any(axis=0)).view(np.uint8)
    return racers


def _race(bits: Bits, cuts: np.ndarray, needed: list[int], players: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each deal's winner, its rolls, and its fines by turn around the table."""
    count, racers = cuts.shape[1], _racers(cuts)
    left = np.array([0, 0, *needed], np.uint8).take(racers)
    rolls, by_turn = np.zeros(count, np.int16), np.zeros((players, count), np.int16)
    racing, turn = np.ones(count, np.uint8), 0
    while racing.max():
        rolled = _roll(bits, count) * racing  # a race that is over rolls 0, which is nobody
        rolls += racing
        by_turn[turn % players] += _fines(cuts, rolled)
        left -= (racers == rolled).view(np.uint8)
        racing = (left.min(axis=0) > 0).view(np.uint8)
        turn += 1
    return (racers * (left == 0)).max(axis=0), rolls, by_turn


def play_deals(bits: Bits, count: int, players: int, rules: BettingRules, position: Position) -> Deals:
    *of_the_cut, of_the_winner = _deal(bits, count, rules.hand_sizes(players), rules)
    discards = np.sum([fee * cards for fee, cards in zip(rules.fees, of_the_cut)], axis=0, dtype=np.int32)
    paid = np.zeros((players, count), np.int32)
    cuts, roller = _qualify(bits, paid, rules, position)
    winner, rolls, by_turn = _race(bits, cuts, position.left(rules), players)
    for first in np.flatnonzero(np.bincount(roller)):
        paid += np.roll(by_turn, first, axis=0) * (roller == first)
    pot = paid.sum(axis=0) + (discards.sum(axis=0) if position.pot is None else position.pot)
    if not position.in_race:
        paid += discards
    return Deals(winner, rolls, pot, paid, of_the_winner)
