"""From the arguments of a tournament to its event, new or resumed."""

import contextlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.fields import field_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, Reading, conditions_of
from quickplay_sim.contests.corrections import Correction
from quickplay_sim.contests.entries import at_the_table, entered, with_table_cards, withdrawn
from quickplay_sim.contests.event import Event, EventRules
from quickplay_sim.domain import given, typed
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.names import could_be
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.files.reading.scores.occasions import Use
from quickplay_sim.files.saved.events import load_event
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, TableLike, path_of
from quickplay_sim.files.writing.files import check_writable
from quickplay_sim.files.writing.locks import locked
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.quickplay.game import QUICK_PLAY


def names_of(what: str, names: Names) -> list[str]:
    """Cards stand for their names."""
    each = given.several(names)
    found = [typed.name(given.text(what, getattr(name, "name", name)).strip()) for name in each]
    if not all(found):
        raise InputError(f"{what} is empty")
    return found


def on_corrections(corrections: list[Correction], *, asked: bool) -> list[Notice]:
    if corrections:
        return [Notice(Code.CORRECTED, corrections=corrections)]
    return (
        [Notice(Code.ARGUMENT_NOT_USED, name="correct", why="no scorecard differs from a saved one")] if asked else []
    )


@dataclass(frozen=True, kw_only=True)
class EventArguments:
    """Those that `tournament` and `tournament_odds` share, as they were given."""

    course: CourseLike | None
    golfers: GolfersLike | None
    golfer: Names
    field: TableLike | None
    shots: Names
    table: Names
    withdraw: Names
    game: str
    conditions: Conditions
    event_rounds: int | None
    cut: int | None
    week: bool | None
    scores: TableLike | None
    correct: bool
    resume: PathLike | None
    reading: Reading

    def _rules(self, usual: EventRules) -> EventRules:
        return EventRules(
            usual.rounds if self.event_rounds is None else self.event_rounds,
            usual.cut if self.cut is None else self.cut,
            usual.week if self.week is None else self.week,
        )

    def _with_scores(self, event: Event, whole_set: Golfers | None = None) -> tuple[Event, list[Notice]]:
        event, correct = (
            at_the_table(event, names_of("a table golfer", self.table)),
            given.truth("correct", self.correct),
        )
        if self.scores is None:
            self.reading.require_picks_used()
            return with_table_cards(event, whole_set) if whole_set else event, on_corrections([], asked=correct)
        course = event.field.course
        scorecards = self.reading.scorecards(self.scores, Use(course, event.field.golfers, takes_parts=True))
        notices = list(scorecards.notices(course, event.conditions))
        scorecards.require_order()
        event, corrections = entered(event, scorecards, correct=correct)
        notices += on_corrections(corrections, asked=correct)
        return with_table_cards(event, whole_set) if whole_set else event, notices

    def _new(self, seed: int) -> tuple[Event, list[Notice]]:
        rules = self._rules(EventRules())
        field, whole_set = field_of(
            self.reading,
            DEFAULT_COURSE if self.course is None else self.course,
            DEFAULT_GOLFERS if self.golfers is None else self.golfers,
            golfer=self.golfer,
            shots=self.shots,
            game=self.game,
            conditions=self.conditions,
            entrants=self.field,
            guests=names_of("a table golfer", self.table),
        )
        notices = list(field.require_playable())
        event, of_scores = self._with_scores(Event(field, rules, seed), whole_set)
        guests = [name for name in event.table_golfers if name not in event.field.golfers]
        notices += on_guests(guests, event.at_the_table, whole_set)
        return event, notices + of_scores

    def _resumed(self) -> tuple[Event, list[Notice]]:
        event = load_event(path_of("resume", self.resume))
        saved, asked = event.rules, self._rules(event.rules)
        for what, was, wanted in (("rounds", saved.rounds, asked.rounds), ("cut", saved.cut, asked.cut)):
            if was != wanted:
                raise InputError(f"the saved event's {what} cannot change from {was} to {wanted}")
        if saved.week != asked.week:
            raise InputError("a saved event keeps its rule of the week, on or off, as it began")
        notices = []
        if conditions_of(self.conditions) != AS_ROLLED and len(event.rounds) < saved.rounds:
            event = event.under(self.conditions)
        elif self.conditions not in (AS_ROLLED, event.conditions):
            event.field.course.conditions.describe(self.conditions)  # refuses a name that the course lacks
            notices.append(Notice(Code.ARGUMENT_NOT_USED, name="conditions", why="every round has been played"))
        known, (event, of_scores) = event.names, self._with_scores(event)
        notices += on_guests(
            [name for name in event.names if name not in known], event.at_the_table, event.field.golfers
        )
        names = given.several(self.golfer) + given.several(self.shots)
        if (
            any(each is not None for each in (self.course, self.golfers, self.field))
            or names
            or game_of(self.game) is not QUICK_PLAY
        ):
            notices.append(Notice(Code.SAVED_CARDS_USED))
        return event, notices + of_scores

    def event(self, seed: int) -> tuple[Event, list[Notice]]:
        """A saved event keeps its own seed."""
        event, notices = self._new(seed) if self.resume is None else self._resumed()
        for name in names_of("a golfer who withdraws", self.withdraw):
            event = withdrawn(event, name)
        event.check_entries()
        return event, notices


@contextlib.contextmanager
def alone_with(save: PathLike | None, resume: PathLike | None, force: bool) -> Iterator[Output | None]:
    """From reading a saved file to saving it. A second program waits, and goes on from what the first saved."""
    force = given.truth("force", force)
    if save is None:
        yield None
        return
    path = path_of("save", save)
    is_resumed = resume is not None and path.resolve() == path_of("resume", resume).resolve()
    check_writable([path], force=True)
    with locked(path) if path.parent.exists() else contextlib.nullcontext():
        yield Output.at(path, force=force or is_resumed)


def on_not_saving(code: Code, resume: PathLike | None, *, has_entries: bool, finished: bool) -> list[Notice]:
    """Where there is something to go on with, or the saved file now lacks what was entered."""
    is_worth_saving = not finished if resume is None else has_entries
    return [Notice(code, file=None if resume is None else str(resume))] if is_worth_saving else []


def on_guests(guests: Iterable[str], named: Collection[str], golfers: Golfers) -> list[Notice]:
    """One who is `named` as a table golfer needs no notice, unless a card could be theirs."""
    doubtful = [name for name in guests if name not in named or could_be(name, golfers.names)]
    return [Notice(Code.GUESTS_ENTERED, golfer_set=golfers.name, golfers=doubtful)] if doubtful else []
