"""One deal, played throw by throw, with its books kept in exact chips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import Any

from quickplay_sim.domain.betting import CUTS, NUMBERS, BettingRules, Hand
from quickplay_sim.domain.dice import Throw, Wanted, require_throw
from quickplay_sim.sampling.dice import Bits, shuffled

Chips = int | Fraction  # whole until a pot is shared


def deal_hands(players: int, rules: BettingRules, bits: Bits) -> tuple[Hand, ...]:
    """Shuffle the deck, and return a hand for each seat."""
    deck = shuffled(bits, sorted(NUMBERS * rules.copies))[: sum(rules.hand_sizes(players))]
    return tuple(tuple(map(deck[seat::players].count, NUMBERS)) for seat in range(players))


class Outcome(Enum):
    """Each outcome's value says what the golfer does."""

    CUT = "misses the cut at {count}X; each discard costs {fee}X"
    ROLL_AGAIN = "is already out: roll again"
    FINED = "missed the cut: fined {count}X"
    MOVED = "moves to {count} of {length}"
    HOLED_OUT = "holes out"


@dataclass(frozen=True)
class Turn:
    seat: int  # from 1
    throw: Throw  # two dice, or only their total
    outcome: Outcome
    count: int  # the golfer's place in the cut (1X to 4X), or the moves made
    pot: Chips  # after the turn, and before any payout

    @property
    def golfer(self) -> int:
        return sum(self.throw)

    def describe(self, rules: BettingRules) -> str:
        fee = rules.fees[self.count - 1] if self.outcome is Outcome.CUT else 0
        length = rules.track[NUMBERS.index(self.golfer)]
        return f"{self.golfer} {self.outcome.value.format(count=self.count, fee=fee, length=length)}"


@dataclass(frozen=True)
class Deal:
    hands: tuple[Hand, ...]  # by seat
    rules: BettingRules
    chips: tuple[Chips, ...]  # won less paid, by seat
    pot: Chips  # after the payout, what is carried over
    missed_cut: tuple[int, ...] = ()
    moves: tuple[int, ...] = (0,) * len(NUMBERS)
    seat: int = 1  # who throws next
    winner: int | None = None
    turns: tuple[Turn, ...] = ()

    @classmethod
    def dealt(cls, hands: Sequence[Hand], rules: BettingRules, carried: Chips = 0) -> "Deal":
        return cls(tuple(hands), rules, (0,) * len(hands), carried)

    @property
    def qualifying(self) -> bool:
        return len(self.missed_cut) < CUTS

    @property
    def wanted(self) -> Wanted | None:
        return None if self.winner else Wanted(2, f"seat {self.seat}")

    def with_cards(self, golfer: int, by_seat: Sequence[int]) -> "Deal":
        """Return the deal with each seat holding so many cards of a golfer."""
        place = NUMBERS.index(golfer)
        hands = [(*hand[:place], cards, *hand[place + 1 :]) for hand, cards in zip(self.hands, by_seat)]
        return replace(self, hands=tuple(hands))

    def after(self, throw: Throw) -> "Deal":
        """Return the deal after a throw, which is two dice or only their total."""
        golfer = sum(throw)
        is_total = len(throw) == 1 and golfer in NUMBERS
        if self.winner or not is_total:
            require_throw(self.wanted, throw)
        if golfer in self.missed_cut:
            return self._fined(throw)
        return self._cut(throw) if self.qualifying else self._moved(throw)

    def _cut(self, throw: Throw) -> "Deal":
        golfer = sum(throw)
        missed_cut = (*self.missed_cut, golfer)
        paid = self._paid_for_cards(golfer, self.rules.fees[len(self.missed_cut)])
        return paid._with_turn(throw, Outcome.CUT, len(missed_cut), missed_cut=missed_cut)

    def _fined(self, throw: Throw) -> "Deal":
        fine = self.missed_cut.index(sum(throw)) + 1
        if self.qualifying and not self.rules.fine_repeats:
            return self._with_turn(throw, Outcome.ROLL_AGAIN, fine)
        return self._paid({self.seat: fine})._with_turn(throw, Outcome.FINED, fine)

    def _moved(self, throw: Throw) -> "Deal":
        golfer = sum(throw)
        place = NUMBERS.index(golfer)
        made = self.moves[place] + 1
        moves = (*self.moves[:place], made, *self.moves[place + 1 :])
        if made < self.rules.track[place]:
            return self._with_turn(throw, Outcome.MOVED, made, moves=moves)
        won = self._with_turn(throw, Outcome.HOLED_OUT, made, moves=moves, winner=golfer)
        return won._paid_for_cards(golfer, -Fraction(self.pot, self.rules.copies))

    def _with_turn(self, throw: Throw, outcome: Outcome, count: int, **changes: Any) -> "Deal":
        """Record a turn, and pass the dice unless they are to be thrown again."""
        seat = self.seat if outcome is Outcome.ROLL_AGAIN else self.seat % len(self.hands) + 1
        turn = Turn(self.seat, throw, outcome, count, self.pot)
        return replace(self, seat=seat, turns=(*self.turns, turn), **changes)

    def _paid_for_cards(self, golfer: int, price: Chips) -> "Deal":
        """Charge a price for each card of a golfer. A negative price pays out of the pot."""
        place = NUMBERS.index(golfer)
        return self._paid({seat: price * hand[place] for seat, hand in enumerate(self.hands, 1) if hand[place]})

    def _paid(self, by_seat: dict[int, Chips]) -> "Deal":
        chips = list(self.chips)
        for seat, paid in by_seat.items():
            chips[seat - 1] -= paid
        return replace(self, chips=tuple(chips), pot=self.pot + sum(by_seat.values()))
