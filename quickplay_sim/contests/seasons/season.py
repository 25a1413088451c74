"""A season: events in order, each with its purse and points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.contests.events.standings import Standing, standings
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.seasons.prizes import Prizes
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.names import name_key
from quickplay_sim.sampling.dice import stream
from quickplay_sim.scoring.study import Study


class Scheduled(NamedTuple):
    """A row of a schedule."""

    name: str
    date: str
    course: Course
    conditions: Conditions
    rules: EventRules
    purse: float
    points: float | None  # the winner's, or None for those of the table of prizes
    field: list[str]
    handicaps: Mapping[str, Handicap]  # those that its field gives
    is_field_typed: bool  # whether the row itself names the golfers
    is_open: bool  # whether its field is everyone
    guests: list[str]  # table golfers with no card whom its field names


def indexes_on(golfers: Golfers) -> dict[str, Handicap]:
    return {name_key(card.name): Handicap(card.handicap) for card in golfers if card.handicap is not None}


@dataclass(frozen=True)
class Fixture:
    """An event in its season."""

    name: str
    date: str
    purse: float
    points: float
    event: Event
    listed: Mapping[str, Handicap]  # by `name_key`, the handicaps that its field and the golfer cards gave


class Earned(NamedTuple):
    standing: Standing
    money: float
    points: float


@dataclass(frozen=True)
class Season:
    name: str  # of its schedule
    seed: int
    golfers: Golfers  # everyone with a card
    prizes: Prizes
    fixtures: tuple[Fixture, ...]
    visitors: tuple[str, ...] = ()  # who have a card, but play only where a field names them

    @classmethod
    def start(cls, name: str, schedule: Sequence[Scheduled], golfers: Golfers, prizes: Prizes, seed: int) -> "Season":
        season = cls(name, seed, golfers, prizes, ())
        guests = list(dict.fromkeys(name for row in schedule for name in row.guests))
        rows = (row._replace(guests=guests) if row.is_open else row for row in schedule)
        return replace(season, fixtures=tuple(season.fixture_for(row, place) for place, row in enumerate(rows)))

    def fixture_for(self, row: Scheduled, place: int) -> Fixture:
        """Give each event a seed of its own, so that a course does not repeat the same luck."""
        field = Field(Study(row.course, self.golfers.select(row.field), row.conditions))
        seed = int(stream(self.seed, "event", place + 1).random_raw()) >> 16
        event = Event(field, row.rules, seed, at_the_table=tuple(row.guests))
        listed = indexes_on(self.golfers) | {name_key(name): own for name, own in row.handicaps.items()}
        points = self.prizes.points[0] if row.points is None else row.points
        return Fixture(row.name, row.date, row.purse, points, event.with_handicaps(row.handicaps), listed)

    @property
    def members(self) -> Golfers:
        """Those who play an event whose field is everyone."""
        return self.golfers.select([name for name in self.golfers.names if name not in self.visitors])

    def with_members(self, members: Golfers) -> "Season":
        return replace(self, visitors=tuple(name for name in self.golfers.names if name not in members))

    def about(self) -> dict[str, Any]:
        """Return what a result says of its season."""
        return {"schedule": self.name, "golfer_set": self.golfers.name, "through": self.done, "of": len(self.fixtures)}

    @cached_property
    def done(self) -> int:
        """The number of events that are finished, before the first that is not."""
        unfinished = (place for place, each in enumerate(self.fixtures) if not each.event.finished)
        return next(unfinished, len(self.fixtures))

    @property
    def held_back(self) -> int:
        """The number of finished events that do not count yet, since a correction has reopened an earlier one."""
        return sum(each.event.finished for each in self.fixtures[self.done :])

    @property
    def in_play(self) -> int:
        """The place of the first event that is not finished, or else of the last."""
        return min(self.done, len(self.fixtures) - 1)

    @property
    def finished(self) -> bool:
        return self.done == len(self.fixtures)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.fixtures for name in each.event.names))

    @property
    def table_golfers(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.fixtures for name in each.event.table_golfers))

    def with_fixture(self, place: int, fixture: Fixture) -> "Season":
        return replace(self, fixtures=(*self.fixtures[:place], fixture, *self.fixtures[place + 1 :]))

    def with_event(self, place: int, event: Event) -> "Season":
        return self.with_fixture(place, replace(self.fixtures[place], event=event))

    def earnings(self, fixture: Fixture) -> list[Earned]:
        """Return what each golfer won in a finished event. Missing the cut or withdrawing earns nothing."""
        board = standings(fixture.event)
        ahead = np.array([each.place - 1 for each in board])
        tied = np.array([each.sharing for each in board])
        is_paid = np.array([not (each.missed_cut or each.withdrew) for each in board])
        money = is_paid * self.prizes.money(fixture.purse, ahead, tied, is_paid.sum())
        points = is_paid * self.prizes.points_of(fixture.points, ahead, tied)
        return list(map(Earned, board, money.tolist(), points.tolist()))

    def stop_at(self, through: int | None, through_round: int | None) -> tuple[int, int]:
        """Return the number of the event to stop in, and of the round. A round alone is of the event in play."""
        if through is None:
            through = len(self.fixtures) if through_round is None else self.in_play + 1
        begun = sum(bool(each.event.rounds) for each in self.fixtures)
        through = given.whole("the event to play through", through, 1, len(self.fixtures))
        if through < begun:
            raise InputError(f"the season cannot stop at event {through}: it has reached event {begun}")
        event = self.fixtures[through - 1].event
        last = event.rules.rounds if through_round is None else through_round
        return through, given.whole("the round to play through", last, max(len(event.rounds), 1), event.rules.rounds)

    def played(self, through: int, through_round: int, report: Callable[[int, int], None]) -> "Season":
        """Play to that round of that event, or until a table golfer's score is missing."""
        season = self
        for place, fixture in enumerate(self.fixtures[:through]):
            last_round = through_round if place + 1 == through else fixture.event.rules.rounds
            event = fixture.event.played(last_round)
            season = season.with_event(place, event)
            report(place + 1, through)
            if not event.finished:
                break
        return season
