"""One deal throw by throw, with its books kept in exact chips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from quickplay_sim.domain.betting import CUTS, NUMBERS, BettingRules, Hand, Position
from quickplay_sim.domain.dice import Throw, Wanted, require_throw
from quickplay_sim.sampling.dice import Bits, shuffled


def deal_hands(players: int, rules: BettingRules, bits: Bits) -> list[Hand]:
    deck = shuffled(bits, sorted(NUMBERS * rules.copies))[: sum(rules.hand_sizes(players))]
    return [tuple(deck[seat::players].count(number) for number in NUMBERS) for seat in range(players)]


class Outcome(Enum):
    CUT = auto()
    ROLL_AGAIN = auto()
    FINED = auto()
    MOVED = auto()
    HOLED_OUT = auto()


@dataclass(frozen=True)
class Turn:
    seat: int  # from 1
    throw: Throw
    outcome: Outcome
    count: int  # the golfer's place in the cut (1X to 4X), or the moves made
    pot: Fraction  # after the turn, and before any payout

    @property
    def golfer(self) -> int:
        return sum(self.throw)


@dataclass(frozen=True)
class Deal:
    hands: tuple[Hand, ...]
    rules: BettingRules
    chips: tuple[Fraction, ...]  # won less paid, by seat
    pot: Fraction  # after the payout, what is carried over
    missed_cut: tuple[int, ...] = ()
    moves: tuple[int, ...] = (0,) * len(NUMBERS)
    seat: int = 1  # who throws next
    race_rolls: int = 0
    winner: int | None = None
    turns: tuple[Turn, ...] = ()

    @classmethod
    def dealt(cls, hands: Sequence[Hand], rules: BettingRules, carried: Fraction = Fraction(0)) -> "Deal":
        return cls(tuple(hands), rules, (Fraction(0),) * len(hands), carried)

    @property
    def qualifying(self) -> bool:
        return len(self.missed_cut) < CUTS

    @property
    def position(self) -> Position:
        """For live odds, once the race is on."""
        return Position(self.missed_cut, self.moves, self.seat, float(self.pot))

    @property
    def wanted(self) -> Wanted | None:
        return None if self.winner else Wanted(2, f"seat {self.seat}")

    def after(self, throw: Throw) -> "Deal":
        require_throw(self.wanted, throw)
        golfer = sum(throw)
        deal, outcome, count = self._rolled(golfer)
        passes = outcome is not Outcome.ROLL_AGAIN
        deal = replace(
            deal,
            seat=self.seat % len(self.hands) + 1 if passes else self.seat,
            race_rolls=self.race_rolls if self.qualifying else self.race_rolls + 1,
            turns=(*self.turns, Turn(self.seat, throw, outcome, count, deal.pot)),
        )
        return deal._won_by(golfer) if outcome is Outcome.HOLED_OUT else deal

    def _rolled(self, golfer: int) -> tuple["Deal", Outcome, int]:
        """What this golfer's number does to the board and the books, and the turn's outcome and count."""
        if golfer in self.missed_cut:
            fine = self.missed_cut.index(golfer) + 1
            if self.qualifying and not self.rules.fine_repeats:
                return self, Outcome.ROLL_AGAIN, fine
            return self._paid({self.seat: fine}), Outcome.FINED, fine
        if self.qualifying:
            fee = self.rules.fees[len(self.missed_cut)]
            deal = self._paid({seat: fee * cards for seat, cards in self._holders(golfer).items()})
            return replace(deal, missed_cut=(*self.missed_cut, golfer)), Outcome.CUT, len(self.missed_cut) + 1
        place, moves = NUMBERS.index(golfer), list(self.moves)
        moves[place] += 1
        outcome = Outcome.HOLED_OUT if moves[place] == self.rules.track[place] else Outcome.MOVED
        return replace(self, moves=tuple(moves)), outcome, moves[place]

    def _holders(self, golfer: int) -> dict[int, int]:
        """Cards of a golfer, by seat."""
        return {seat: hand[NUMBERS.index(golfer)] for seat, hand in enumerate(self.hands, 1)}

    def _paid(self, by_seat: dict[int, Fraction | int]) -> "Deal":
        chips = list(self.chips)
        for seat, paid in by_seat.items():
            chips[seat - 1] -= paid
        return replace(self, chips=tuple(chips), pot=self.pot + sum(by_seat.values()))

    def _won_by(self, golfer: int) -> "Deal":
        share = self.pot / self.rules.copies
        deal = self._paid({seat: -share * cards for seat, cards in self._holders(golfer).items()})
        return replace(deal, winner=golfer)
