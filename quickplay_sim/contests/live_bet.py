"""A bet on golf that is played an entry at a time, with dice or real scores, and can undo and redo any of them.

Rolled dice are those of `Contest.played_out`, so a bet that is all rolled is the one that its seed plays there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.field import Field
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.golf import HoleInPlay
from quickplay_sim.sampling.dice import RandomDice


class EntryKind(Choice):
    DICE = "dice"
    ROLLED = "rolled"  # dice that came from the seed
    SCORES = "scores"  # everyone's, on one hole
    CORRECTION = "correction"  # the holes played before it, the golfer's place, and the right score


class Entry(NamedTuple):
    kind: EntryKind
    numbers: tuple[int, ...]


class Thrown(NamedTuple):
    golfer: str
    hole: Hole
    dice: Throw
    was_rolled: bool
    play: HoleInPlay  # after it


@dataclass(frozen=True)
class LiveBet:
    bet: Bet
    contest: Contest  # with the scores so far
    course_title: str
    field: Field | None  # if everyone has a card
    by_dice: bool
    seed: int
    allowance: float | None = None  # percent, if the strokes came from handicaps
    fair: bool = False
    entries: tuple[Entry, ...] = ()
    thrown: tuple[Thrown, ...] = ()
    to_redo: tuple[Entry, ...] = ()  # the next first

    @property
    def hole(self) -> Hole:
        """The hole that is played next."""
        return self.hole_after(self.contest.position.played)

    def hole_after(self, played: int) -> Hole:
        return self.contest.holes[self.contest.place_after(played)]

    @property
    def received(self) -> list[int]:
        """Each golfer's strokes on the next hole."""
        return self.contest.received[:, self.contest.place_after(self.contest.position.played)].tolist()

    @property
    def cards(self) -> tuple[tuple[int, ...], ...]:
        return self.contest.entered or ((),) * len(self.bet.names)

    @property
    def golfer(self) -> str:
        """The golfer who throws next."""
        return min(zip(self.bet.names, self.cards), key=lambda each: len(each[1]))[0]

    @property
    def conditions(self) -> Combination:
        """The conditions of a round with dice."""
        assert self.field
        return self.field.course.conditions.roll(self.field.study.conditions, RandomDice(self.seed))

    @property
    def in_play(self) -> HoleInPlay:
        """The hole of the golfer who throws next, as far as it has gone."""
        self._require_open(by_dice=True)
        assert self.field
        if self.thrown and self.thrown[-1].play.wanted:
            return self.thrown[-1].play
        return self.field.tee_off(self.golfer, [self.hole], self.conditions)[0]

    def after(self, *entries: Entry) -> "LiveBet":
        live = self
        for kind, numbers in entries:
            if kind is EntryKind.SCORES:
                live = live._after_scores(numbers)
            elif kind is EntryKind.CORRECTION:
                live = live._corrected(*numbers)
            else:
                live = live._after_throw(numbers, was_rolled=kind is EntryKind.ROLLED)
        return replace(live, entries=(*self.entries, *entries), to_redo=())

    def rolled(self) -> "LiveBet":
        """Throw the dice from the seed, so that a throw that is undone comes up the same again."""
        wanted = self.in_play.wanted
        assert wanted
        golfer = self.golfer
        dice = RandomDice(self.seed, golfer, "match")
        for earlier in self.thrown:
            if earlier.golfer == golfer:
                dice.throw(len(earlier.dice), "")
        return self.after(Entry(EntryKind.ROLLED, dice.throw(*wanted)))

    def hole_rolled(self) -> "LiveBet":
        """Roll until everyone has played this hole."""
        live = self.rolled()
        while live.contest.position.played == self.contest.position.played:
            live = live.rolled()
        return live

    def undone(self) -> "LiveBet":
        if not self.entries:
            raise InputError("there is nothing to undo")
        start = replace(self, contest=replace(self.contest, entered=()), entries=(), thrown=())
        return replace(start.after(*self.entries[:-1]), to_redo=(self.entries[-1], *self.to_redo))

    def redone(self) -> "LiveBet":
        if not self.to_redo:
            raise InputError("there is nothing to redo")
        return replace(self.after(self.to_redo[0]), to_redo=self.to_redo[1:])

    def _require_open(self, *, by_dice: bool) -> None:
        if by_dice != self.by_dice:
            raise InputError(f"this bet is played with {'dice' if self.by_dice else 'real scores'}")
        if self.contest.is_over:
            raise InputError("the bet is over")

    def _with_scores(self, scores: dict[str, int]) -> "LiveBet":
        cards = [(*card, scores[name]) if name in scores else card for name, card in zip(self.bet.names, self.cards)]
        contest = replace(self.contest, entered=tuple(cards))
        self.bet.require_fit(contest)
        return replace(self, contest=contest)

    def _after_scores(self, scores: Sequence[int]) -> "LiveBet":
        self._require_open(by_dice=False)
        if len(scores) != len(self.bet.names):
            raise InputError(f"give a score for each of the {len(self.bet.names)} golfers")
        return self._with_scores(dict(zip(self.bet.names, scores)))

    def _corrected(self, played: int, golfer: int, score: int) -> "LiveBet":
        """Change one score, even once the bet is over. Extra holes that are no longer needed are left off the card."""
        if self.by_dice:
            raise InputError("this bet is played with dice")
        cards = [list(card) for card in self.cards]
        if golfer not in range(len(cards)) or played not in range(len(cards[golfer])):
            raise InputError("that score has not been entered")
        cards[golfer][played] = score
        contest = replace(self.contest, entered=tuple(map(tuple, cards)))
        self.bet.require_fit(contest)
        needed = max(len(contest.holes), contest.position.played)
        return replace(self, contest=replace(contest, entered=tuple(card[:needed] for card in contest.entered)))

    def _after_throw(self, dice: Throw, *, was_rolled: bool) -> "LiveBet":
        play = self.in_play.after(dice)
        live = replace(self, thrown=(*self.thrown, Thrown(self.golfer, self.hole, dice, was_rolled, play)))
        return live if play.wanted else live._with_scores({self.golfer: play.score})
