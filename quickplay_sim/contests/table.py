"""An event's table golfers, played a throw at a time. They take each hole in turn, and the field keeps pace."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from quickplay_sim.contests.event import Event, Thrown
from quickplay_sim.contests.week import AFTER_A_PAR, Week
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw, Wanted, require_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.games.golf import Game, HoleInPlay
from quickplay_sim.sampling.dice import RandomDice


@dataclass(frozen=True)
class TableHole:
    """A hole in either game, and then any throw for the week."""

    played: HoleInPlay
    week: Week
    week_throw: Throw | None = None

    @property
    def wanted(self) -> Wanted | None:
        if self.played.wanted or self.week_throw:
            return self.played.wanted
        return AFTER_A_PAR if self.week.may_move(self.played.score, self.played.hole.par) else None

    def after(self, throw: Throw) -> "TableHole":
        require_throw(self.wanted, throw)
        return replace(self, played=self.played.after(throw)) if self.played.wanted else replace(self, week_throw=throw)

    @property
    def score(self) -> int:
        return self.played.score + (self.week.moved_by(self.week_throw) if self.week_throw else 0)


class Visit(NamedTuple):
    """One golfer on one hole."""

    thrown: Thrown
    hole: Hole
    conditions: Combination
    play: TableHole | None  # None if no dice tell it: the golfer has no card, or only the score was given
    score: int | None  # None while it is in play


def _with_strokes(event: Event, hole: Thrown, strokes: tuple[int, ...]) -> Event:
    """The golfer's scorecard for that round holds just these. One with none is taken out."""
    cards = {(card.golfer, card.round): card for card in event.entered}
    card = cards.get((hole.golfer, hole.round), Scorecard(hole.golfer, hole.round, ()))
    cards[hole.golfer, hole.round] = replace(card, strokes=strokes)
    return replace(event, entered=tuple(card for card in cards.values() if card.strokes))


def _is_last_entered(event: Event, hole: Thrown) -> bool:
    """Whether nothing rests on it, as a later round would that came from a file of scorecards."""
    if len(event.strokes_entered(hole.golfer, hole.round)) > hole.place + 1:
        return False
    if hole.round is None:
        return all(len(card.strokes) <= hole.place + 1 for card in event.table_cards(None).values())
    return all(card.round is not None and card.round <= hole.round for card in event.entered)


@dataclass(frozen=True)
class Table:
    event: Event
    game: Game  # the table golfers'

    def visit(self, thrown: Thrown) -> Visit:
        event, number = self.event, thrown.round or self.event.rules.rounds
        hole = event.playoff_hole(thrown.place)
        conditions = (
            event.rounds[number - 1].conditions if number <= len(event.rounds) else event.conditions_for(number)
        )
        strokes = event.strokes_entered(thrown.golfer, thrown.round)
        score, play = strokes[thrown.place] if thrown.place < len(strokes) else None, None
        if thrown.golfer in event.field.golfers and (thrown.throws or score is None):
            play = TableHole(self.game.tee_off(event.field.golfers[thrown.golfer], hole, conditions), event.week)
            for throw in thrown.throws:
                play = play.after(throw)
        return Visit(thrown, hole, conditions, play, score)

    @cached_property
    def turn(self) -> Visit | None:
        """Of the waiting golfer who has played fewest holes. None if no one is waited for."""
        event = self.event
        number = len(event.rounds) + 1 if len(event.rounds) < event.rules.rounds else None
        waiting = [name for name in event.table_golfers if name in event.waiting_for]
        if not waiting:
            return None
        name = min(waiting, key=lambda name: len(event.strokes_entered(name, number)))
        fresh = Thrown(name, number, len(event.strokes_entered(name, number)))
        return self.visit(next((each for each in event.thrown if each._replace(throws=()) == fresh), fresh))

    def _require_turn(self) -> Visit:
        if self.turn is None:
            raise InputError("no golfer at the table has a hole to play")
        return self.turn

    def _require_dice(self) -> tuple[Thrown, TableHole]:
        turn = self._require_turn()
        if turn.play is None:
            raise InputError(f"{turn.thrown.golfer} has no card to throw for: give the hole's score")
        return turn.thrown, turn.play

    def _entered(self, before: Thrown, throws: tuple[Throw, ...], score: int | None) -> "Table":
        others = (each for each in self.event.thrown if each != before)
        event = replace(self.event, thrown=(*others, before._replace(throws=throws)))
        if score is not None:
            event = _with_strokes(event, before, (*event.strokes_entered(before.golfer, before.round), score))
            event = event.played(event.rules.rounds)
        return Table(event, self.game)

    def after(self, throw: Throw) -> "Table":
        thrown, play = self._require_dice()
        play = play.after(throw)
        return self._entered(thrown, (*thrown.throws, throw), None if play.wanted else play.score)

    def scored(self, strokes: int) -> "Table":
        """For a hole that was played some other way."""
        thrown = self._require_turn().thrown
        if thrown.throws:
            raise InputError("this hole has been begun with dice: finish it, or undo its throws")
        return self._entered(thrown, (), given.whole("a hole's score", strokes, 1, limits.STROKES))

    def rolled(self) -> "Table":
        """The dice come from the seed, so a throw that is undone comes up the same again."""
        thrown, play = self._require_dice()
        assert play.wanted is not None
        key = (thrown.golfer, "table", thrown.round or "playoff", thrown.place, len(thrown.throws))
        return self.after(RandomDice(self.event.seed, *key).throw(*play.wanted))

    def rolled_out(self) -> "Table":
        """To the end of the round, or to a golfer with no card."""
        number, table = self._require_turn().thrown.round, self.rolled()
        while table.turn and table.turn.play and table.turn.thrown.round == number:
            table = table.rolled()
        return table

    def played_on(self) -> "Table":
        """One more round, where no one is waited for."""
        event = self.event
        if event.finished or self.turn:
            raise InputError("the event is over" if event.finished else "the event waits for the table")
        return Table(event.played(min(len(event.rounds) + 1, event.rules.rounds)), self.game)

    @property
    def can_undo(self) -> bool:
        event = self.event
        if event.thrown:
            return _is_last_entered(event, event.thrown[-1])
        return bool(event.rounds) and not event.entered

    def undone(self) -> "Table":
        """Without the last throw or score, or else the last round. The field's dice will fall the same again."""
        event = self.event
        if not self.can_undo:
            raise InputError("there is nothing to undo: scores that came from a file are corrected with another")
        if not event.thrown:
            return Table(replace(event, rounds=event.rounds[:-1], playoff=()), self.game)
        *earlier, last = event.thrown
        if len(last.throws) > 1:
            earlier.append(last._replace(throws=last.throws[:-1]))
        event = _with_strokes(event, last, event.strokes_entered(last.golfer, last.round)[: last.place])
        if last.round is None:
            event = replace(event, playoff=event.playoff[: last.place])
        else:
            event = replace(event, rounds=event.rounds[: last.round - 1], playoff=())
        return Table(replace(event, thrown=tuple(earlier)), self.game)
