"""The betting game at a table: named players, deal after deal, an entry at a time.

With real cards no hand is shown. A deal then starts with empty hands, and a golfer's cards are put into them only when
they cost or win something.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.betting import NUMBERS, BettingRules, Position
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import FACES, Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, fold
from quickplay_sim.race.player import Deal, Outcome, Turn, deal_hands
from quickplay_sim.race.solver import win_chances
from quickplay_sim.sampling.dice import RandomDice, stream


class EntryKind(Choice):
    DICE = "dice"
    TOTAL = "total"
    CARDS = "cards"  # how many of the golfer in question each player has
    DEAL = "deal"


class Entry(NamedTuple):
    said: EntryKind
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Players:
    """Who plays, and for what. Players are in their order round the table, and the last deals first."""

    players: tuple[str, ...]
    rules: BettingRules
    real_cards: bool
    seed: int
    currency: str = ""

    def __post_init__(self) -> None:
        given.whole("the number of players", len(self.players), 2, limits.PLAYERS)
        names = Counter(fold(typed.name(name)) for name in self.players)
        if twice := [name for name in self.players if names[fold(name)] > 1]:
            raise InputError(f"two players are named {twice[-1]}")
        if len(self.currency) > limits.CURRENCY_LETTERS:
            raise InputError(f"a currency's sign has {limits.CURRENCY_LETTERS} letters at most")

    def player_in(self, seat: int, deal: int) -> int:
        """Seats count from 1, and players and deals from 0. The deal passes to the left."""
        return (seat - 1 + deal) % len(self.players)

    def seat_of(self, player: int, deal: int) -> int:
        return (player - deal) % len(self.players) + 1


def _dice_making(total: int) -> Throw:
    """Only a throw's total matters."""
    first = min(given.whole("a total of two dice", total, NUMBERS[0], NUMBERS[-1]) - 1, FACES[-1])
    return first, total - first


@lru_cache(maxsize=64)
def _chances(track: tuple[int, ...], position: Position) -> np.ndarray:
    return win_chances(BettingRules(track), position)


@dataclass(frozen=True)
class LiveBetting:
    company: Players
    deals: tuple[Deal, ...] = ()
    asking: Turn | None = None  # a throw that waits to be told who holds its golfer
    entries: tuple[Entry, ...] = ()
    earlier: int = 0  # finished deals that are set aside while a saved game is replayed

    @classmethod
    def start(cls, company: Players, entries: Sequence[Entry] = ()) -> "LiveBetting":
        """Each deal is played alone, so that a long evening takes no longer a deal than a short one."""
        table, finished = cls(company)._dealt(), []
        for entry in entries:
            table = replace(table.after(entry), entries=())
            if len(table.deals) > 1:
                finished.append(table.deals[0])
                table = replace(table, deals=table.deals[1:], earlier=len(finished))
        return replace(table, deals=(*finished, *table.deals), entries=tuple(entries), earlier=0)

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    @property
    def number(self) -> int:
        """Of the deal, from 0."""
        return self.earlier + len(self.deals) - 1

    def name_in(self, seat: int) -> str:
        return self.company.players[self.company.player_in(seat, self.number)]

    def _dealt(self) -> "LiveBetting":
        company, count = self.company, len(self.company.players)
        given.whole("the deals in an evening", self.number + 2, 1, limits.EVENING_DEALS)
        hands = deal_hands(count, company.rules, stream(company.seed, "cards", self.number + 1))
        if company.real_cards:
            hands = [(0,) * len(NUMBERS)] * count
        carried = self.deal.pot if self.deals else Fraction(0)
        return replace(self, deals=(*self.deals, Deal.dealt(hands, company.rules, carried)))

    def _with_deal(self, deal: Deal) -> "LiveBetting":
        return replace(self, deals=(*self.deals[:-1], deal), asking=None)

    def _thrown(self, throw: Throw, shown: Throw) -> "LiveBetting":
        if self.asking:
            raise InputError(f"first say who has the cards of golfer {self.asking.golfer}")
        after = self.deal.after(throw)
        turn = replace(after.turns[-1], throw=shown)
        if self.company.real_cards and turn.outcome in (Outcome.CUT, Outcome.HOLED_OUT):
            return replace(self, asking=turn)
        return self._with_deal(replace(after, turns=(*self.deal.turns, turn)))

    def _require_possible(self, golfer: int, by_seat: Sequence[int]) -> None:
        rules, hands = self.company.rules, self.deal.hands
        sizes = rules.hand_sizes(len(hands))
        for seat, (cards, hand, size) in enumerate(zip(by_seat, hands, sizes), 1):
            if cards + sum(hand) > size:
                left = counted(size - sum(hand), "card")
                raise InputError(f"{self.name_in(seat)} has only {left} left of the {size} dealt, and not {cards}")
        shown = len(self.deal.missed_cut) * rules.copies
        still_aside = rules.deck - sum(sizes) - (shown - sum(map(sum, hands)))
        if not rules.copies - still_aside <= sum(by_seat) <= rules.copies:
            aside = f", of which {still_aside} at most can be set aside" if still_aside else ""
            raise InputError(f"that makes {sum(by_seat)}, and golfer {golfer} has {rules.copies} cards{aside}")

    def _told(self, by_player: Sequence[int]) -> "LiveBetting":
        if self.asking is None:
            raise InputError("no one's cards are wanted now")
        company, turn, place = self.company, self.asking, NUMBERS.index(self.asking.golfer)
        if len(by_player) != len(company.players):
            raise InputError(f"give a number of cards for each of the {len(company.players)} players")
        by_player = [given.whole("a number of cards", cards, 0, company.rules.copies) for cards in by_player]
        by_seat = [by_player[company.player_in(seat + 1, self.number)] for seat in range(len(by_player))]
        self._require_possible(turn.golfer, by_seat)
        hands = ((*hand[:place], cards, *hand[place + 1 :]) for hand, cards in zip(self.deal.hands, by_seat))
        after = replace(self.deal, hands=tuple(hands)).after(_dice_making(turn.golfer))
        return self._with_deal(replace(after, turns=(*self.deal.turns, replace(after.turns[-1], throw=turn.throw))))

    def after(self, entry: Entry) -> "LiveBetting":
        match entry.said:
            case EntryKind.DICE:
                table = self._thrown(entry.numbers, entry.numbers)
            case EntryKind.TOTAL:
                table = self._thrown(_dice_making(sum(entry.numbers)), entry.numbers)
            case EntryKind.CARDS:
                table = self._told(entry.numbers)
            case EntryKind.DEAL if self.deal.winner:
                table = self._dealt()
            case _:
                raise InputError("this deal is not over")
        return replace(table, entries=(*self.entries, entry))

    def rolled(self) -> "LiveBetting":
        """The dice come from the seed, so a throw that is undone comes up the same again."""
        dice = RandomDice(self.company.seed, "table", self.number, len(self.deal.turns))
        return self.after(Entry(EntryKind.DICE, dice.throw(2, "")))

    def undone(self) -> "LiveBetting":
        """The deal that it falls in is played again, but for its last entry."""
        if not self.entries:
            raise InputError("there is nothing to undo")
        if self.entries[-1].said is EntryKind.DEAL:
            return replace(self, deals=self.deals[:-1], entries=self.entries[:-1])
        begun = max((place + 1 for place, each in enumerate(self.entries) if each.said is EntryKind.DEAL), default=0)
        table = LiveBetting(self.company, self.deals[:-1], entries=self.entries[:begun])._dealt()
        for entry in self.entries[begun:-1]:
            table = table.after(entry)
        return table

    @cached_property
    def chances(self) -> dict[int, float]:
        """Each golfer's, exactly."""
        deal = self.deal.after(_dice_making(self.asking.golfer)) if self.asking else self.deal
        if deal.winner:
            return {number: float(number == deal.winner) for number in NUMBERS}
        return dict(zip(NUMBERS, _chances(tuple(deal.rules.track), Position(deal.missed_cut, deal.moves)).tolist()))
