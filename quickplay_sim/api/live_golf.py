"""A saved event or season, open for play a throw at a time. This serves the app, and is not public."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from quickplay_sim.api.arguments import Running, game_of
from quickplay_sim.contests.event import Event
from quickplay_sim.contests.odds import OddsResult, odds
from quickplay_sim.contests.season import Season
from quickplay_sim.contests.season_odds import SeasonOddsResult, season_odds
from quickplay_sim.contests.season_result import SeasonResult, season_so_far
from quickplay_sim.contests.table import Table
from quickplay_sim.contests.tournament import TournamentResult, as_it_stands
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.events import event_cards, load_event, save_event
from quickplay_sim.files.saved.seasons import load_season, save_season, season_cards
from quickplay_sim.files.writing.output import Output
from quickplay_sim.sampling.runner import Progress

LIVE_EVENTS = 10_000
LIVE_SEASONS = 1_000


def _table(event: Event) -> Table:
    game = game_of(event.table_game)
    if event.field.long_game and (event.table_game is GameName.SHOTS or not event.field.course.has_cards):
        game = event.field.long_game
    return Table(event, game)


def _playing(event: Event, game: str) -> Event:
    """On the first tee, with its table golfers playing this game, if their cards can."""
    event = replace(event, rounds=(), playoff=(), table_game=given.choice("the game", game, GameName))
    if with_cards := [name for name in event.table_golfers if name in event.field.golfers]:
        _table(event).game.require_playable(event.field.course, event.field.golfers.select(with_cards))
    return event


@dataclass(frozen=True)
class LiveGolf:
    """`event` is the one in play. In a season it is at `place`."""

    event: Event
    season: Season | None = None
    place: int = 0
    cards: saved.Content | None = None  # as they are saved

    @classmethod
    def of_event(cls, event: Event, game: str) -> "LiveGolf":
        return cls(_playing(event, game))

    @classmethod
    def of_season(cls, season: Season, game: str) -> "LiveGolf":
        for place, fixture in enumerate(season.fixtures):
            season = season.with_event(place, _playing(fixture.event, game))
        return cls._in(season)

    @classmethod
    def _in(cls, season: Season, cards: saved.Content | None = None) -> "LiveGolf":
        place = min(season.done, len(season.fixtures) - 1)
        return cls(season.fixtures[place].event, season, place, cards)

    @classmethod
    def open(cls, path: Path) -> "LiveGolf":
        if saved.kind_of(path) == "season":
            season = load_season(path)
            return cls._in(season, season_cards(season))
        event = load_event(path)
        return cls(event, cards=event_cards(event))

    def save(self, out: Output) -> None:
        if self.season:
            save_season(self.season, out, cards=self.cards)
        else:
            save_event(self.event, out, cards=self.cards)

    @cached_property
    def table(self) -> Table:
        return _table(self.event)

    @cached_property
    def result(self) -> TournamentResult:
        return as_it_stands(self.event)

    @cached_property
    def previous(self) -> "LiveGolf | None":
        """The season's last event, until this one is begun."""
        if not (self.season and self.place) or self.event.has_begun or self.event.thrown:
            return None
        return self.at(self.place - 1)

    def at(self, place: int) -> "LiveGolf":
        """One of the season's events, to look at."""
        fixtures = self._require_season().fixtures
        place = given.whole("the event", place + 1, 1, len(fixtures)) - 1
        return replace(self, event=fixtures[place].event, place=place)

    def scorecards(self) -> pd.DataFrame:
        """Of every finished round, and so of a whole season."""
        if self.season is None:
            return self.result.scorecards
        played = (each for each in self.season.fixtures if each.event.rounds)
        cards = {each.name: as_it_stands(each.event).scorecards for each in played}
        if not cards:
            raise InputError("no round has been finished yet")
        return pd.concat(cards, names=["event"]).reset_index(0).convert_dtypes()

    def after(self, step: Callable[[Table], Table]) -> "LiveGolf":
        event = step(self.table).event
        if self.season:
            return self._in(self.season.with_event(self.place, event), self.cards)
        return replace(self, event=event)

    def played_to_the_table(self) -> "LiveGolf":
        """A season's events, as far as the next that waits for someone."""
        season = self._require_season()
        return self._in(season.played(*season.stop_at(None, None), lambda done, total: None), self.cards)

    @property
    def can_undo(self) -> bool:
        return (self.previous or self).table.can_undo

    def undone(self) -> "LiveGolf":
        return (self.previous or self).after(Table.undone)

    @cached_property
    def odds(self) -> OddsResult:
        """From the event's own seed, so that the same position always shows the same figures."""
        return odds(self.event, Running.of(self.event.seed, None, None, None).simulation("events", LIVE_EVENTS))

    def _require_season(self) -> Season:
        if self.season is None:
            raise InputError("this is one event, and not a season")
        return self.season

    def standings(self) -> SeasonResult:
        return season_so_far(self._require_season())

    def season_odds(self, progress: Progress) -> SeasonOddsResult:
        season = self._require_season()
        return season_odds(season, Running.of(season.seed, None, None, progress).simulation("seasons", LIVE_SEASONS))


# The steps that take nothing but a click.
STEPS: dict[str, Callable[[LiveGolf], LiveGolf]] = {
    "roll": lambda game: game.after(Table.rolled),
    "roll_out": lambda game: game.after(Table.rolled_out),
    "next_round": lambda game: game.after(Table.played_on),
    "play_on": LiveGolf.played_to_the_table,
}
