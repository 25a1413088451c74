"""The live betting game, which takes one entry at a time and can undo any of them.

With real cards no hand is shown, so the game asks who holds a golfer's cards only when they cost or win something.
Saved games replay from their entries and seeds, so the key of the stream of dice is part of their format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from quickplay_sim.domain import given
from quickplay_sim.domain.betting import NUMBERS, Position
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted
from quickplay_sim.race.deal import Chips, Deal, Outcome, Turn
from quickplay_sim.race.game import BettingGame, Setup
from quickplay_sim.race.solver import win_chances
from quickplay_sim.sampling.dice import RandomDice


class EntryKind(Choice):
    DICE = "dice"
    ROLLED = "rolled"  # dice that came from the seed
    TOTAL = "total"
    CARDS = "cards"  # how many of the golfer in question each player has
    DEAL = "deal"


class Entry(NamedTuple):
    kind: EntryKind
    numbers: tuple[int, ...] = ()


_MARKS = {EntryKind.DICE: "d", EntryKind.ROLLED: "r", EntryKind.TOTAL: "t", EntryKind.CARDS: "c"}
_KINDS = {mark: kind for kind, mark in _MARKS.items()}


def deal_text(entries: Sequence[Entry]) -> str:
    """Return one deal's entries as they are saved, such as `t5 c2,1,1 d3,4`."""
    return " ".join(_MARKS[kind] + ",".join(map(str, numbers)) for kind, numbers in entries)


def deal_entries(text: str) -> tuple[Entry, ...]:
    return tuple(Entry(_KINDS[word[0]], tuple(map(int, word[1:].split(",")))) for word in text.split())


class Closed(NamedTuple):
    """What is kept of an earlier deal, so that a throw need not go through the whole evening again."""

    text: str
    totals: tuple[Chips, ...]  # by player, with all the deals before it


@dataclass(frozen=True)
class LiveBetting(BettingGame):
    asking: Turn | None = None  # a throw that waits to be told who holds its golfer
    entries: tuple[Entry, ...] = ()  # of the latest deal
    closed: tuple[Closed, ...] = ()
    to_redo: tuple[Entry, ...] = field(default=(), compare=False)  # the next first

    @classmethod
    def start(cls, setup: Setup, entries: Sequence[Entry] = ()) -> "LiveBetting":
        return cls(setup, setup.deal_after(())).after(*entries)

    def after(self, *entries: Entry) -> "LiveBetting":
        game = self
        made = list(self.entries)
        for entry in entries:
            if entry.kind is EntryKind.DEAL:
                closed = Closed(deal_text(made), game.totals(game.number))
                game = replace(game.next_deal(), closed=(*game.closed, closed))
                made.clear()
            else:
                step = game._after_cards if entry.kind is EntryKind.CARDS else game._after_throw
                game = step(entry.numbers)
                made.append(entry)
        return replace(game, entries=tuple(made), to_redo=())

    def rolled(self) -> "LiveBetting":
        """Throw the dice from the seed, so that a throw that is undone comes up the same again."""
        dice = RandomDice(self.setup.seed, "table", self.number, len(self.deal.turns))
        return self.after(Entry(EntryKind.ROLLED, dice.throw(2, "")))

    def undone(self) -> "LiveBetting":
        """Return the game without its last entry, by playing the latest deal again."""
        if self.entries:
            dealt = replace(self, deal=self.setup.deal_after(self.earlier), asking=None, entries=())
            return replace(dealt.after(*self.entries[:-1]), to_redo=(self.entries[-1], *self.to_redo))
        if not self.earlier:
            raise InputError("there is nothing to undo")
        entries = deal_entries(self.closed[-1].text)
        game = replace(self, deal=self.earlier[-1], earlier=self.earlier[:-1], entries=entries, closed=self.closed[:-1])
        return replace(game, to_redo=(Entry(EntryKind.DEAL), *self.to_redo))

    def redone(self) -> "LiveBetting":
        if not self.to_redo:
            raise InputError("there is nothing to redo")
        return replace(self.after(self.to_redo[0]), to_redo=self.to_redo[1:])

    def totals(self, number: int) -> tuple[Chips, ...]:
        """Return each player's chips over the deals up to this one. Before deal 0 they have none."""
        if number < 0:
            return (0,) * len(self.setup.players)
        if number < self.number:
            return self.closed[number].totals
        before = self.totals(number - 1)
        return tuple(own + self.deal.chips[seat - 1] for own, seat in zip(before, self.setup.seats(number)))

    @property
    def were_rolled(self) -> list[bool]:
        """Return whether each throw of the latest deal came from the seed."""
        return [kind is EntryKind.ROLLED for kind, _ in self.entries if kind is not EntryKind.CARDS]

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
