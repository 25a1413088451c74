"""A saved event or season, open for play a throw at a time. This serves the app, and is not public."""

import re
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
from quickplay_sim.contests.events.table import Step, Way
from quickplay_sim.contests.seasons.odds import SeasonOddsResult, season_odds
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.contests.week import TOTALS
from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.dice import parse_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.records import parse_score
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.events import event_cards, load_event, save_event
from quickplay_sim.files.saved.seasons import load_season, save_season, season_cards
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.runner import Progress

LIVE_EVENTS = 10_000
LIVE_SEASONS = 1_000


def _game_for(event: Event, way: str) -> Game:
    """Return the game of this name, with the event's own charts if it has them."""
    return next((each for each in event.field.games if each.name == way), None) or game_of(way)


def _live(event: Event) -> LiveEvent:
    field = event.field
    games = {}
    for name in event.table_golfers:
        way = event.ways.get(name, event.table_game)
        if name in field.golfers and way != Way.SCORE:
            game = _game_for(event, way)
            games[name] = field.game if game.uses_hole_cards and not field.course.has_cards else game
    return LiveEvent(event, games)


@dataclass(frozen=True)
class LiveGolf:
    """An event or a season. In a season, `event` is the one in play, and stands at `place`."""

    event: Event
    season: Season | None = None
    place: int = 0
    cards: saved.Content | None = None  # as they are saved

    @classmethod
    def of_event(cls, event: Event, *, throws_conditions: bool = False) -> "LiveGolf":
        """Return the event before any play."""
        return cls(replace(event, rounds=(), playoff=(), throws_conditions=throws_conditions))

    @classmethod
    def of_season(cls, season: Season, *, throws_conditions: bool = False) -> "LiveGolf":
        for place, fixture in enumerate(season.fixtures):
            season = season.with_event(place, cls.of_event(fixture.event, throws_conditions=throws_conditions).event)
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
        if not (self.season and self.place) or self.event.has_begun or self.event.thrown or self.event.asides:
            return None
        return self.at(self.place - 1)

    @property
    def events(self) -> list[Event]:
        return [fixture.event for fixture in self.season.fixtures] if self.season else [self.event]

    def _with_each(self, change: Callable[[Event], Event]) -> "LiveGolf":
        if self.season is None:
            return replace(self, event=change(self.event))
        fixtures = tuple(replace(each, event=change(each.event)) for each in self.season.fixtures)
        return self._in(replace(self.season, fixtures=fixtures), self.cards)

    def playing_by(self, name: str, way: str) -> "LiveGolf":
        """Choose how a table golfer plays, before any play. Their card must be able to."""
        chosen = given.choice("the way to play", way, Way)
        for event in self.events:
            field = event.field
            if chosen is not Way.SCORE and name in field.golfers:
                _game_for(event, chosen).require_playable(field.course, field.golfers.select([name]))
        return self._with_each(lambda event: replace(event, ways={**event.ways, name: chosen}))

    def playing_off(self, name: str, index: float | None) -> "LiveGolf":
        """Give a table golfer this handicap index, before any play. With none, any net event must have theirs."""
        if index is None:
            if any(name in event.without_handicaps for event in self.events):
                raise InputError(f"play is net, and {name} has no handicap: type their index")
            return self
        if not any(event.rules.net for event in self.events):
            raise InputError("a handicap counts only in net play, and this game has none: leave it empty")
        return self._with_each(lambda event: event.with_handicaps({name: Handicap(index)}))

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

    def _moved(self, step: Callable[[LiveEvent], LiveEvent]) -> "LiveGolf":
        event = step(self.live).event
        if self.season:
            return self._in(self.season.with_event(self.place, event), self.cards)
        return replace(self, event=event)

    def _with_no_redo(self) -> "LiveGolf":
        return self._with_each(lambda event: replace(event, undone=()) if event.undone else event)

    def after(self, step: Callable[[LiveEvent], LiveEvent]) -> "LiveGolf":
        return self._moved(step)._with_no_redo()

    def after_typing(self, dice: str) -> "LiveGolf":
        """Enter a throw as it was typed. Where only the total counts, a number alone is that total."""
        if not (self.live.wants_a_total and dice.isdecimal()):
            return self.after(lambda live: live.after(parse_throw(dice)))
        total = typed.parsed_or_none(typed.whole, dice, TOTALS[0], TOTALS[-1])
        if total is None:
            raise InputError(f"two dice cannot total {quoted(dice)}: give the total, or each die, as in 5-6")
        return self.after(lambda live: live.after((total,)))

    def after_score(self, text: str) -> "LiveGolf":
        """Enter a hole's score as it was typed. Where dice are thrown too, one such as 23 may be the next throw."""
        if self.live.games and re.fullmatch("[1-6]{2}", text) and int(text) <= limits.STROKES:
            raise InputError(f"a score is wanted here, and {text} looks like dice. If it is the score, type 0{text}")
        return self.after(lambda live: live.scored(parse_score(text)))

    def played_to_the_table(self) -> "LiveGolf":
        """Play the season's events, as far as the next that waits for someone."""
        season = self._require_season()
        season = season.played(*season.stop_at(None, None), lambda done, total: None)
        return self._in(season, self.cards)._with_no_redo()

    @property
    def last_step(self) -> Step | None:
        return (self.previous or self).live.last_step

    def undone(self) -> "LiveGolf":
        return (self.previous or self)._moved(LiveEvent.undone)

    @property
    def _to_redo(self) -> "LiveGolf":
        return self.previous if self.previous and self.previous.live.next_step else self

    @property
    def next_step(self) -> Step | None:
        return self._to_redo.live.next_step

    def redone(self) -> "LiveGolf":
        return self._to_redo._moved(LiveEvent.redone)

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
