"""An event whose table golfers are played a throw at a time. They take each hole in turn, and the field keeps pace."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from quickplay_sim.contests.events.event import Event, HoleThrows
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.games.golf import Game, HoleInPlay
from quickplay_sim.sampling.dice import RandomDice


class Visit(NamedTuple):
    """One golfer on one hole."""

    thrown: HoleThrows
    hole: Hole
    conditions: Combination
    play: HoleInPlay | None  # None if the golfer has no card, or only the score was given
    score: int | None  # None while it is in play


def _with_strokes(event: Event, hole: HoleThrows, strokes: tuple[int, ...]) -> Event:
    """Return the event with just these strokes on the golfer's scorecard. A scorecard with none is taken out."""
    cards = {(card.golfer, card.round): card for card in event.entered}
    card = cards.get((hole.golfer, hole.round), Scorecard(hole.golfer, hole.round, ()))
    cards[hole.golfer, hole.round] = replace(card, strokes=strokes)
    return replace(event, entered=tuple(card for card in cards.values() if card.strokes))


def _is_last_entered(event: Event, hole: HoleThrows) -> bool:
    """Say whether nothing rests on this hole, as a later round would that came from a file of scorecards."""
    if len(event.strokes_entered(hole.golfer, hole.round)) > hole.place + 1:
        return False
    if hole.round is None:
        return all(len(card.strokes) <= hole.place + 1 for card in event.scorecards_of(None).values())
    return all(card.round is not None and card.round <= hole.round for card in event.entered)


@dataclass(frozen=True)
class LiveEvent:
    event: Event
    game: Game  # the table golfers'

    def visit(self, thrown: HoleThrows) -> Visit:
        """Play a hole again from its throws."""
        event = self.event
        hole = event.playoff_hole(thrown.place)  # within a round, this is simply the hole in that place
        conditions = event.conditions_of(thrown.round)
        strokes = event.strokes_entered(thrown.golfer, thrown.round)
        score = strokes[thrown.place] if thrown.place < len(strokes) else None
        play = None
        if thrown.golfer in event.field.golfers and (thrown.throws or score is None):
            (play,) = Field(event.field.study, self.game).tee_off(thrown.golfer, [hole], conditions, event.week)
            for throw in thrown.throws:
                play = play.after(throw)
        return Visit(thrown, hole, conditions, play, score)

    @cached_property
    def turn(self) -> Visit | None:
        """The next hole of the awaited golfer who has played fewest, or None if no one is awaited."""
        event = self.event
        number = event.next_round
        awaited = [name for name in event.table_golfers if name in event.waiting_for]
        if not awaited:
            return None
        name = min(awaited, key=lambda name: len(event.strokes_entered(name, number)))
        on_the_tee = HoleThrows(name, number, len(event.strokes_entered(name, number)))
        begun = (hole for hole in event.thrown if hole._replace(throws=()) == on_the_tee)
        return self.visit(next(begun, on_the_tee))

    def _require_turn(self) -> Visit:
        if self.turn is None:
            raise InputError("no golfer at the table has a hole to play")
        return self.turn

    def _require_play(self) -> tuple[HoleThrows, HoleInPlay]:
        turn = self._require_turn()
        if turn.play is None:
            raise InputError(f"{turn.thrown.golfer} has no card to throw for: give the hole's score")
        return turn.thrown, turn.play

    def _entered(self, hole: HoleThrows, throws: tuple[Throw, ...], score: int | None) -> "LiveEvent":
        others = (each for each in self.event.thrown if each != hole)
        event = replace(self.event, thrown=(*others, hole._replace(throws=throws)))
        if score is not None:
            event = _with_strokes(event, hole, (*event.strokes_entered(hole.golfer, hole.round), score))
            event = event.played(event.rules.rounds)
        return LiveEvent(event, self.game)

    def after(self, throw: Throw) -> "LiveEvent":
        thrown, play = self._require_play()
        play = play.after(throw)
        return self._entered(thrown, (*thrown.throws, throw), None if play.wanted else play.score)

    def scored(self, strokes: int) -> "LiveEvent":
        """Enter the score of a hole that was played some other way."""
        thrown = self._require_turn().thrown
        if thrown.throws:
            raise InputError("this hole has been begun with dice: finish it, or undo its throws")
        return self._entered(thrown, (), given.whole("a hole's score", strokes, 1, limits.STROKES))

    def rolled(self) -> "LiveEvent":
        """Roll the next throw from the seed, so that a throw that is undone comes up the same again."""
        thrown, play = self._require_play()
        assert play.wanted is not None
        key = (thrown.golfer, "table", thrown.round or "playoff", thrown.place, len(thrown.throws))
        return self.after(RandomDice(self.event.seed, *key).throw(*play.wanted))

    def rolled_out(self) -> "LiveEvent":
        """Roll to the end of the round, or as far as a golfer with no card."""
        number = self._require_turn().thrown.round
        live = self.rolled()
        while live.turn and live.turn.play and live.turn.thrown.round == number:
            live = live.rolled()
        return live

    def played_on(self) -> "LiveEvent":
        """Play one more round, in which no one is awaited."""
        if self.event.finished:
            raise InputError("the event is over")
        if self.turn:
            raise InputError("the event waits for the table")
        return LiveEvent(self.event.played(len(self.event.rounds) + 1), self.game)

    @property
    def can_undo(self) -> bool:
        event = self.event
        if event.thrown:
            return _is_last_entered(event, event.thrown[-1])
        return bool(event.rounds) and not event.entered

    def undone(self) -> "LiveEvent":
        """Take back the last throw or score, or else the last round. The field's dice will fall the same again."""
        event = self.event
        if not self.can_undo:
            raise InputError("there is nothing to undo: scores that came from a file are corrected with another")
        if not event.thrown:
            return LiveEvent(replace(event, rounds=event.rounds[:-1], playoff=()), self.game)
        *earlier, last = event.thrown
        if len(last.throws) > 1:
            earlier.append(last._replace(throws=last.throws[:-1]))
        event = _with_strokes(event, last, event.strokes_entered(last.golfer, last.round)[: last.place])
        if last.round is None:
            event = replace(event, playoff=event.playoff[: last.place])
        else:
            event = replace(event, rounds=event.rounds[: last.round - 1], playoff=())
        return LiveEvent(replace(event, thrown=tuple(earlier)), self.game)
