"""A saved event or season, open for play a throw at a time. This serves the app, and is not public."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from quickplay_sim.api.arguments import Running, game_of
from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.live import LiveEvent
from quickplay_sim.contests.events.odds import OddsResult, odds
from quickplay_sim.contests.events.result import TournamentResult
from quickplay_sim.contests.seasons.odds import SeasonOddsResult, season_odds
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.contests.seasons.season import Season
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


def _live(event: Event) -> LiveEvent:
    """Give the table golfers their game, with the event's own charts if it has them."""
    field = event.field
    game = next((each for each in field.games if each.name == event.table_game), None) or game_of(event.table_game)
    if game.uses_hole_cards and not field.course.has_cards:
        game = field.game
    return LiveEvent(event, game)


def _on_the_first_tee(event: Event, game: str) -> Event:
    """Return the event before any play, with its table golfers playing this game. Their cards must be able to."""
    event = replace(event, rounds=(), playoff=(), table_game=given.choice("the game", game, GameName))
    if with_cards := [name for name in event.table_golfers if name in event.field.golfers]:
        _live(event).game.require_playable(event.field.course, event.field.golfers.select(with_cards))
    return event


@dataclass(frozen=True)
class LiveGolf:
    """An event or a season. In a season, `event` is the one in play, and stands at `place`."""

    event: Event
    season: Season | None = None
    place: int = 0
    cards: saved.Content | None = None  # as they are saved

    @classmethod
    def of_event(cls, event: Event, game: str) -> "LiveGolf":
        return cls(_on_the_first_tee(event, game))

    @classmethod
    def of_season(cls, season: Season, game: str) -> "LiveGolf":
        for place, fixture in enumerate(season.fixtures):
            season = season.with_event(place, _on_the_first_tee(fixture.event, game))
        return cls._in(season)

    @classmethod
    def _in(cls, season: Season, cards: saved.Content | None = None) -> "LiveGolf":
        return cls(season.fixtures[season.in_play].event, season, season.in_play, cards)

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
    def live(self) -> LiveEvent:
        return _live(self.event)

    @cached_property
    def result(self) -> TournamentResult:
        return TournamentResult(event=self.event)

    @cached_property
    def previous(self) -> "LiveGolf | None":
        """The season's previous event, until this one is begun."""
        if not (self.season and self.place) or self.event.has_begun or self.event.thrown:
            return None
        return self.at(self.place - 1)

    def at(self, place: int) -> "LiveGolf":
        """Return one of the season's events, to look at."""
        fixtures = self._require_season().fixtures
        place = given.whole("the event", place + 1, 1, len(fixtures)) - 1
        return replace(self, event=fixtures[place].event, place=place)

    def scorecards(self) -> pd.DataFrame:
        """Return the scorecards of every finished round, of the event or of the whole season."""
        if self.season is None:
            return self.result.scorecards
        played = (each for each in self.season.fixtures if each.event.rounds)
        cards = {each.name: TournamentResult(event=each.event).scorecards for each in played}
        if not cards:
            raise InputError("no round has been finished yet")
        return pd.concat(cards, names=["event"]).reset_index(0).convert_dtypes()

    def after(self, step: Callable[[LiveEvent], LiveEvent]) -> "LiveGolf":
        event = step(self.live).event
        if self.season:
            return self._in(self.season.with_event(self.place, event), self.cards)
        return replace(self, event=event)

    def played_to_the_table(self) -> "LiveGolf":
        """Play the season's events, as far as the next that waits for someone."""
        season = self._require_season()
        return self._in(season.played(*season.stop_at(None, None), lambda done, total: None), self.cards)

    @property
    def can_undo(self) -> bool:
        return (self.previous or self).live.can_undo

    def undone(self) -> "LiveGolf":
        return (self.previous or self).after(LiveEvent.undone)

    @cached_property
    def odds(self) -> OddsResult:
        """The odds from the event's own seed, so that the same position always shows the same figures."""
        return odds(self.event, Running.of(self.event.seed, None, None, None).simulation("events", LIVE_EVENTS))

    def _require_season(self) -> Season:
        if self.season is None:
            raise InputError("this is one event, and not a season")
        return self.season

    def standings(self) -> SeasonResult:
        return SeasonResult(season=self._require_season())

    def season_odds(self, progress: Progress) -> SeasonOddsResult:
        season = self._require_season()
        return season_odds(season, Running.of(season.seed, None, None, progress).simulation("seasons", LIVE_SEASONS))


# The steps that take nothing but a click.
STEPS: dict[str, Callable[[LiveGolf], LiveGolf]] = {
    "roll": lambda game: game.after(LiveEvent.rolled),
    "roll_out": lambda game: game.after(LiveEvent.rolled_out),
    "next_round": lambda game: game.after(LiveEvent.played_on),
    "play_on": LiveGolf.played_to_the_table,
}
