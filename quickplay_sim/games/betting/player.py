"""One deal throw by throw, with its books kept in exact chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from quickplay_sim.domain.betting import CUTS, NUMBERS, BettingRules, Hand
from quickplay_sim.domain.dice import Dice, Throw


def deal_hands(players: int, rules: BettingRules, rng: np.random.Generator) -> list[Hand]:
    deck = rng.permutation(np.repeat(NUMBERS, rules.copies)).tolist()[: sum(rules.hand_sizes(players))]
    return [tuple(deck[seat::players].count(number) for number in NUMBERS) for seat in range(players)]


@dataclass(frozen=True)
class Turn:
    seat: int  # from 1
    throw: Throw
    outcome: str
    pot: Fraction


class Deal:
    def __init__(self, hands: Sequence[Hand], rules: BettingRules, carried: Fraction = Fraction(0)) -> None:
        self.hands, self.rules = hands, rules
        self.pot = carried  # after the payout, what is carried over
        self.chips = [Fraction(0)] * len(hands)  # won less paid, by seat
        self.missed_cut: list[int] = []
        self.moves = dict.fromkeys(NUMBERS, 0)
        self.roller = 0
        self.race_rolls = 0
        self.winner: int | None = None
        self.turns: list[Turn] = []

    def _pay(self, seat: int, chips: Fraction | int) -> None:
        self.chips[seat] -= chips
        self.pot += chips

    def _fine(self, golfer: int) -> str:
        fine = self.missed_cut.index(golfer) + 1
        self._pay(self.roller, fine)
        return f"{golfer} missed the cut: fined {fine}X"

    def _cut(self, golfer: int) -> str:
        fee = self.rules.fees[len(self.missed_cut)]
        self.missed_cut.append(golfer)
        for seat, hand in enumerate(self.hands):
            self._pay(seat, fee * hand[golfer - 2])
        return f"{golfer} misses the cut at {len(self.missed_cut)}X; each discard costs {fee}X"

    def _move(self, golfer: int) -> str:
        self.moves[golfer] += 1
        if self.moves[golfer] < (length := self.rules.track[golfer - 2]):
            return f"{golfer} moves to {self.moves[golfer]} of {length}"
        self.winner = golfer
        return f"{golfer} holes out"

    def take_turn(self, dice: Dice) -> None:
        throw = dice.throw(2, f"seat {self.roller + 1}")
        golfer, qualifying, passes = sum(throw), len(self.missed_cut) < CUTS, True
        self.race_rolls += not qualifying
        if golfer not in self.missed_cut:
            outcome = self._cut(golfer) if qualifying else self._move(golfer)
        elif qualifying and not self.rules.fine_repeats:
            outcome, passes = f"{golfer} is already out: roll again", False
        else:
            outcome = self._fine(golfer)
        self.turns.append(Turn(self.roller + 1, throw, outcome, self.pot))
        self.roller = (self.roller + passes) % len(self.hands)
        if self.winner:
            share = self.pot / self.rules.copies
            for seat, hand in enumerate(self.hands):
                self._pay(seat, -share * hand[self.winner - 2])
