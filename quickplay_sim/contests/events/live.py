"""An event whose table golfers are played a throw at a time. They take each hole in turn, and the field keeps pace."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from quickplay_sim.contests.events import entries, holes
from quickplay_sim.contests.events.conditions import kinds_to_throw
from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.table import HoleThrows, Step, StepKind
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.week import AFTER_A_PAR
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.conditions import KINDS, Combination, Kind
from quickplay_sim.domain.dice import Throw, Wanted, require_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.games.golf import Game, HoleInPlay
from quickplay_sim.sampling.dice import RandomDice


class Visit(NamedTuple):
    """One golfer on one hole."""

    thrown: HoleThrows
    hole: Hole
    conditions: Combination
    play: HoleInPlay | None  # None if the golfer plays by score, or only the score was given
    score: int | None  # None while it is in play
    ends_with_a_total: bool  # whether the last throw was the week's, given as its total


@dataclass(frozen=True)
class LiveEvent:
    event: Event
    games: Mapping[str, Game]  # of the table golfers who play with dice

    def visit(self, thrown: HoleThrows) -> Visit:
        """Play a hole again from its throws."""
        event = self.event
        hole = event.playoff_hole(thrown.place)  # within a round, this is simply the hole in that place
        conditions = event.conditions_of(thrown.round)
        score = holes.score_on(event, *thrown.where)
        play = None
        is_total = False
        if thrown.golfer in self.games and (thrown.throws or score is None):
            field = Field(event.field.study, self.games[thrown.golfer])
            (play,) = field.tee_off(thrown.golfer, [hole], conditions, event.week)
            for throw in thrown.throws:
                is_total = play.wanted == AFTER_A_PAR and len(throw) == 1
                play = play.after(throw)
        return Visit(thrown, hole, conditions, play, score, is_total)

    def _visit_at(self, name: str, number: int | None, place: int) -> Visit:
        begun = (hole for hole in self.event.thrown if hole.where == (name, number, place))
        return self.visit(next(begun, HoleThrows(name, number, place)))

    def played_hole(self, name: str, number: int | None, place: int) -> Visit:
        if holes.score_on(self.event, name, number, place) is None:
            raise InputError("that hole has not been played at the table")
        return self._visit_at(name, number, place)

    @cached_property
    def rolled_holes(self) -> set[tuple[str, int | None, int]]:
        return {hole.where for hole in self.event.thrown if hole.rolled}

    # What is awaited

    @cached_property
    def turn(self) -> Visit | None:
        """The next hole of the awaited golfer who has played fewest, or None if no one is awaited."""
        event = self.event
        number = event.next_round
        awaited = [name for name in event.table_golfers if name in event.waiting_for]
        if not awaited:
            return None
        name = min(awaited, key=lambda name: len(event.strokes_entered(name, number)))
        return self._visit_at(name, number, len(event.strokes_entered(name, number)))

    @cached_property
    def conditions_awaited(self) -> list[Kind]:
        """The kinds of condition that must be thrown, a die each, before the round can begin."""
        event = self.event
        number = event.next_round
        if not (event.throws_conditions and number and self.turn):
            return []
        if event.conditions_thrown(number) or holes.is_begun(event, number):
            return []
        return kinds_to_throw(event.choice_for(number), event.field.course.conditions)

    @property
    def wanted(self) -> Wanted | None:
        if self.conditions_awaited:
            return Wanted(len(self.conditions_awaited), "the throw for the conditions")
        return self.turn.play.wanted if self.turn and self.turn.play else None

    @property
    def wants_a_total(self) -> bool:
        return self.wanted == AFTER_A_PAR

    def _require_turn(self) -> Visit:
        if self.turn is None:
            raise InputError("no golfer at the table has a hole to play")
        return self.turn

    def _require_play(self) -> tuple[HoleThrows, HoleInPlay]:
        turn = self._require_turn()
        name = turn.thrown.golfer
        if turn.play is None:
            why = "plays by score" if name in self.event.field.golfers else "has no card to throw for"
            raise InputError(f"{name} {why}: give the hole's score")
        return turn.thrown, turn.play

    def _checked(self, strokes: int) -> int:
        if strokes != PICKED_UP:
            return given.whole("a hole's score", strokes, 1, limits.STROKES)
        if not self.event.rules.scoring.is_by_points:
            raise InputError("stroke play needs every hole's score, and has no pick-up: give it, or withdraw them")
        return strokes

    # Steps. Each ends the chance to redo.

    def _with(self, event: Event) -> "LiveEvent":
        return replace(self, event=replace(event, undone=()))

    def _with_aside(self, event: Event, step: Step) -> "LiveEvent":
        return self._with(replace(event, asides=(*event.asides, step._replace(after=holes.entries_made(event)))))

    def _entered(self, hole: HoleThrows, score: int | None) -> "LiveEvent":
        others = (each for each in self.event.thrown if each.where != hole.where)
        event = replace(self.event, thrown=(*others, hole))
        if score is not None:
            strokes = (*event.strokes_entered(hole.golfer, hole.round), score)
            event = holes.with_strokes(event, hole.golfer, hole.round, strokes).played(event.rules.rounds)
        return self._with(event)

    def _under(self, faces: Throw, rolled: bool) -> "LiveEvent":
        step = Step(StepKind.CONDITIONS, round=self.event.next_round, dice=faces, rolled=rolled)
        return self._with_aside(self.event, step)

    def after(self, throw: Throw, *, rolled: bool = False) -> "LiveEvent":
        if self.conditions_awaited:
            require_throw(self.wanted, throw)
            faces = dict(zip(self.conditions_awaited, throw))
            return self._under(tuple(faces.get(kind, 0) for kind in KINDS), rolled)
        hole, play = self._require_play()
        play = play.after(throw)
        if rolled:
            hole = hole._replace(rolled=(*hole.rolled, len(hole.throws)))
        return self._entered(hole._replace(throws=(*hole.throws, throw)), None if play.wanted else play.score)

    def scored(self, strokes: int) -> "LiveEvent":
        """Enter the score of a hole that was played some other way."""
        hole = self._require_turn().thrown
        if self.conditions_awaited:
            raise InputError("the round's conditions must be thrown first")
        if hole.throws:
            raise InputError("this hole has been begun with dice: finish it, or undo its throws")
        return self._entered(hole, self._checked(strokes))

    def rolled(self) -> "LiveEvent":
        """Roll the next throw from the seed, so that a throw that is undone comes up the same again."""
        if self.conditions_awaited:
            return self._under(self.event.seeded_faces(len(self.event.rounds) + 1), rolled=True)
        hole, play = self._require_play()
        assert play.wanted is not None
        key = (hole.golfer, "table", hole.round or "playoff", hole.place, len(hole.throws))
        return self.after(RandomDice(self.event.seed, *key).throw(*play.wanted), rolled=True)

    def rolled_out(self) -> "LiveEvent":
        """Roll to the end of the round, or as far as a golfer who plays by score."""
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
        return self._with(self.event.played(len(self.event.rounds) + 1))

    def corrected(self, name: str, number: int | None, place: int, strokes: int) -> "LiveEvent":
        """Give a hole that has been played another score. Its dice stay on record."""
        was = self.played_hole(name, number, place).score or 0
        if self._checked(strokes) == was:
            raise InputError("that is the hole's score already")
        event = holes.corrected(self.event, name, number, place, strokes)
        return self._with_aside(event, Step(StepKind.CORRECTION, name, number, place, strokes=strokes, was=was))

    @property
    def may_withdraw(self) -> list[str]:
        event = self.event
        if event.finished or len(event.can_finish) < 2:
            return []
        return [name for name in event.table_golfers if name in event.can_finish]

    def without(self, name: str) -> "LiveEvent":
        """Withdraw a table golfer. The event plays on as far as it can."""
        event = self.event
        if name not in self.may_withdraw:
            raise InputError("only one of your golfers who is still playing can withdraw, and someone must be left")
        step = Step(StepKind.WITHDRAWAL, name, len(event.rounds) + 1, len(event.playoff))
        return self._with_aside(entries.withdrawn(event, name).played(event.rules.rounds), step)

    # Undo and redo

    @cached_property
    def last_step(self) -> Step | None:
        """The step to undo, unless scorecards from a file rest on it."""
        event = self.event
        if event.asides and event.asides[-1].after >= holes.entries_made(event):
            step = event.asides[-1]
            if step.kind is StepKind.CONDITIONS and holes.is_begun(event, step.round):
                return None
            if step.kind is StepKind.CORRECTION and holes.score_on(event, *step.where) != step.strokes:
                return None
            return step
        if not event.thrown:
            return Step(StepKind.ROUND, round=len(event.rounds)) if event.rounds and not event.entered else None
        hole = event.thrown[-1]
        if not holes.is_last_entered(event, hole):
            return None
        if not hole.throws:
            return Step(StepKind.SCORE, *hole.where, strokes=holes.score_on(event, *hole.where) or 0)
        return Step(StepKind.THROW, *hole.where, dice=hole.throws[-1], rolled=len(hole.throws) - 1 in hole.rolled)

    def _before(self, step: Step) -> Event:
        event = self.event
        if step.kind is StepKind.ROUND:
            return replace(event, rounds=event.rounds[:-1], playoff=())
        if step.kind in (StepKind.THROW, StepKind.SCORE):
            *earlier, hole = event.thrown
            if throws := hole.throws[:-1]:
                rolled = tuple(place for place in hole.rolled if place < len(throws))
                earlier.append(hole._replace(throws=throws, rolled=rolled))
            strokes = event.strokes_entered(step.golfer, step.round)[: step.place]
            event = holes.with_strokes(replace(event, thrown=tuple(earlier)), step.golfer, step.round, strokes)
            return holes.back_to(event, step.round, step.place)
        event = replace(event, asides=event.asides[:-1])
        if step.kind is StepKind.CORRECTION:
            return holes.corrected(event, *step.where, step.was)
        if step.kind is StepKind.WITHDRAWAL:
            event = replace(event, withdrawals=tuple(each for each in event.withdrawals if each[0] != step.golfer))
        return holes.back_to(event, step.round, step.place)

    def undone(self) -> "LiveEvent":
        """Take back the last step. The field's dice will fall the same again."""
        step = self.last_step
        if step is None:
            raise InputError("there is nothing to undo: a score that came from a file can only be corrected")
        return replace(self, event=replace(self._before(step), undone=(*self.event.undone, step)))

    @cached_property
    def next_step(self) -> Step | None:
        """The step to redo, unless a command has moved the event on since it was undone."""
        event = self.event
        if not event.undone:
            return None
        step = event.undone[-1]
        match step.kind:
            case StepKind.CONDITIONS:
                fits = bool(self.conditions_awaited) and step.round == event.next_round
            case StepKind.CORRECTION:
                fits = holes.score_on(event, *step.where) == step.was
            case StepKind.WITHDRAWAL:
                fits = step.golfer in self.may_withdraw and step.round == len(event.rounds) + 1
            case StepKind.ROUND:
                fits = not self.turn and step.round == event.next_round
            case _:
                fits = self.turn is not None and self.turn.thrown.where == step.where
        return step if fits else None

    def redone(self) -> "LiveEvent":
        step = self.next_step
        if step is None:
            raise InputError("there is nothing to redo")
        match step.kind:
            case StepKind.CONDITIONS:
                live = self._under(step.dice, step.rolled)
            case StepKind.THROW:
                live = self.after(step.dice, rolled=step.rolled)
            case StepKind.SCORE:
                live = self.scored(step.strokes)
            case StepKind.CORRECTION:
                live = self.corrected(*step.where, step.strokes)
            case StepKind.WITHDRAWAL:
                live = self.without(step.golfer)
            case StepKind.ROUND:
                live = self.played_on()
        return replace(live, event=replace(live.event, undone=self.event.undone[:-1]))
