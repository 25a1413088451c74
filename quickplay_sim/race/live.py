"""The live betting game, which takes one entry at a time and can undo any of them.

With real cards no hand is shown, so the game asks who holds a golfer's cards only when they cost or win something.
Saved games replay from their entries and seeds, so the key of the stream of dice is part of their format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from quickplay_sim.domain import given
from quickplay_sim.domain.betting import NUMBERS, Position
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted
from quickplay_sim.race.deal import Deal, Outcome, Turn
from quickplay_sim.race.game import BettingGame, Setup
from quickplay_sim.race.solver import win_chances
from quickplay_sim.sampling.dice import RandomDice


class EntryKind(Choice):
    DICE = "dice"
    TOTAL = "total"
    CARDS = "cards"  # how many of the golfer in question each player has
    DEAL = "deal"


class Entry(NamedTuple):
    kind: EntryKind
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class LiveBetting(BettingGame):
    asking: Turn | None = None  # a throw that waits to be told who holds its golfer
    entries: tuple[Entry, ...] = ()

    @classmethod
    def start(cls, setup: Setup, entries: Sequence[Entry] = ()) -> "LiveBetting":
        return cls(setup, setup.deal_after(())).after(*entries)

    def after(self, *entries: Entry) -> "LiveBetting":
        game = self
        for kind, numbers in entries:
            if kind is EntryKind.DEAL:
                game = game.next_deal()
            elif kind is EntryKind.CARDS:
                game = game._after_cards(numbers)
            else:
                game = game._after_throw(numbers)
        return replace(game, entries=(*self.entries, *entries))

    def rolled(self) -> "LiveBetting":
        """Throw the dice from the seed, so that a throw that is undone comes up the same again."""
        dice = RandomDice(self.setup.seed, "table", self.number, len(self.deal.turns))
        return self.after(Entry(EntryKind.DICE, dice.throw(2, "")))

    def undone(self) -> "LiveBetting":
        """Return the game without its last entry, by playing the latest deal again."""
        if not self.entries:
            raise InputError("there is nothing to undo")
        kept = self.entries[:-1]
        if self.entries[-1].kind is EntryKind.DEAL:
            return replace(self, deal=self.earlier[-1], earlier=self.earlier[:-1], entries=kept)
        begun = len(kept)
        while begun and kept[begun - 1].kind is not EntryKind.DEAL:
            begun -= 1
        dealt = replace(self, deal=self.setup.deal_after(self.earlier), asking=None, entries=kept[:begun])
        return dealt.after(*kept[begun:])

    @property
    def board(self) -> Deal:
        """Return the deal as the board shows it: a throw that waits for its cards has already moved its golfer."""
        return self.deal.after(self.asking.throw) if self.asking else self.deal

    @property
    def chances(self) -> dict[int, float]:
        """Return each golfer's exact chance to win."""
        deal = self.board
        if deal.winner:
            return {number: float(number == deal.winner) for number in NUMBERS}
        return dict(zip(NUMBERS, win_chances(tuple(deal.rules.track), Position(deal.missed_cut, deal.moves))))

    def _after_throw(self, throw: Throw) -> "LiveBetting":
        if self.asking:
            raise InputError(f"first say who has the cards of golfer {self.asking.golfer}")
        deal = self.deal.after(throw)
        if self.setup.real_cards and deal.turns[-1].outcome in (Outcome.CUT, Outcome.HOLED_OUT):
            return replace(self, asking=deal.turns[-1])
        return replace(self, deal=deal)

    def _after_cards(self, by_player: Sequence[int]) -> "LiveBetting":
        if self.asking is None:
            raise InputError("no one's cards are wanted now")
        if len(by_player) != len(self.setup.players):
            raise InputError(f"give a number of cards for each of the {len(self.setup.players)} players")
        by_player = [given.whole("a number of cards", cards, 0, self.setup.rules.copies) for cards in by_player]
        by_seat = [by_player[player] for player in self.setup.seated(self.number)]
        self._require_possible(self.asking.golfer, by_seat)
        deal = self.deal.with_cards(self.asking.golfer, by_seat).after(self.asking.throw)
        return replace(self, deal=deal, asking=None)

    def _require_possible(self, golfer: int, by_seat: Sequence[int]) -> None:
        """Refuse cards that no deal could have given, after those that have been shown."""
        rules = self.setup.rules
        sizes = rules.hand_sizes(len(by_seat))
        shown = [sum(hand) for hand in self.deal.hands]
        for seat, (cards, size, gone) in enumerate(zip(by_seat, sizes, shown), 1):
            if cards > size - gone:
                left = counted(size - gone, "card")
                raise InputError(f"{self.name_in(seat)} has only {left} left of the {size} dealt, and not {cards}")
        known_aside = len(self.deal.missed_cut) * rules.copies - sum(shown)
        still_aside = rules.deck - sum(sizes) - known_aside
        if not rules.copies - still_aside <= sum(by_seat) <= rules.copies:
            aside = f", of which {still_aside} at most can be set aside" if still_aside else ""
            raise InputError(f"that makes {sum(by_seat)}, and golfer {golfer} has {rules.copies} cards{aside}")
