"""The betting game in bulk: cards are dealt and every roll is thrown."""

from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, WAYS, BettingRules, Position
from quickplay_sim.sampling.dice import draw

_GOLFER = np.repeat(np.arange(len(NUMBERS)), WAYS)  # by throw of two dice


@dataclass(frozen=True)
class Deals:
    """A row for each deal, in chips."""

    winner: np.ndarray  # a place in NUMBERS
    rolls: np.ndarray  # after qualifying
    pot: np.ndarray
    paid: np.ndarray  # by seat
    shares: np.ndarray  # of the pot, by seat; the rest is carried over


def _roll(rng: np.random.Generator, count: int) -> np.ndarray:
    return _GOLFER.take(draw(rng, len(_GOLFER), count), mode="clip")


def _qualify(
    rng: np.random.Generator, paid: np.ndarray, rules: BettingRules, position: Position
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The golfers cut, each golfer's fine, and the seat that rolls next. Fines for repeats go into `paid`."""
    count, players = paid.shape
    deals, cuts = np.arange(count), np.empty((count, CUTS), np.intp)
    fines, roller = np.zeros((count, len(NUMBERS)), np.uint8), np.zeros(count, np.intp)
    for cut in range(CUTS):
        rolling = deals[:0] if position.in_race else deals
        while len(rolling):
            golfers = cuts[rolling, cut] = _roll(rng, len(rolling))
            fine = fines[rolling, golfers]
            rolling, fine = rolling[fine > 0], fine[fine > 0]
            if rules.fine_repeats:
                paid[rolling, roller[rolling] % players] += fine
                roller[rolling] += 1
        if position.missed_cut:  # the repeats before a cut do not depend on who it turns out to be
            cuts[:, cut] = position.missed_cut[cut] - 2
        fines[deals, cuts[:, cut]] = cut + 1
        roller += 1
    if position.in_race:
        roller = np.full(count, position.next_seat - 1)
    return cuts, fines, roller


def _race(
    rng: np.random.Generator, fines: np.ndarray, left: list[int], players: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each deal's winner, its rolls, and its fines by turn around the table."""
    count = len(fines)
    # One number for each golfer: the moves left, or the fine below zero.
    board = np.where(fines > 0, -fines.astype(np.int8), np.array(left, np.int8)).ravel()
    winner, rolls, by_turn = (np.empty(count, np.intp), np.empty(count, np.int64), np.zeros((players, count), np.int32))
    racing, turn = np.arange(count), 0
    while len(racing):
        golfers = _roll(rng, len(racing))
        places = racing * len(NUMBERS) + golfers
        before = board.take(places, mode="clip")
        board[places] = before - (before > 0)
        by_turn[turn % players][racing] -= np.minimum(before, 0)
        turn += 1
        if len(over := np.flatnonzero(before == 1)):
            winner[racing[over]], rolls[racing[over]] = golfers[over], turn
            racing = racing[before != 1]
    return winner, rolls, by_turn.T


def play_deals(rng: np.random.Generator, count: int, players: int, rules: BettingRules, position: Position) -> Deals:
    sizes, deals = rules.hand_sizes(players), np.arange(count)
    seats = np.repeat(np.arange(players + 1), [*sizes, rules.deck - sum(sizes)])  # the last is the cards set aside
    holders = rng.permuted(np.tile(seats, (count, 1)), axis=1).reshape(count, len(NUMBERS), rules.copies)

    def held(golfers: np.ndarray) -> np.ndarray:
        places = holders[deals, golfers] + (players + 1) * deals[:, None]
        return np.bincount(places.ravel(), minlength=count * (players + 1)).reshape(count, -1)[:, :players]

    paid = np.zeros((count, players), np.int64)
    cuts, fines, roller = _qualify(rng, paid, rules, position)
    discards = np.sum([fee * held(cuts[:, cut]) for cut, fee in enumerate(rules.fees)], axis=0)
    winner, rolls, by_turn = _race(rng, fines, position.left(rules), players)
    paid += np.take_along_axis(by_turn, (np.arange(players) - roller[:, None]) % players, axis=1)
    pot = paid.sum(axis=1) + (discards.sum(axis=1) if position.pot is None else position.pot)
    if not position.in_race:
        paid += discards
    return Deals(winner, rolls, pot, paid, held(winner) / rules.copies)
