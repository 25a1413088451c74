"""Carrying a golfer's handicap index from one event of a season to the next."""

from dataclasses import replace

from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.names import name_key


def carried_forward(season: Season) -> Season:
    """Give those who have yet to start an event their latest index, unless its field or their card has a newer one."""
    latest: dict[str, Handicap] = {}
    listed_then: dict[str, Handicap | None] = {}
    for place, fixture in enumerate(season.fixtures):
        event = fixture.event
        handicaps = dict(event.handicaps)
        if latest and event.rules.net and not event.rounds:
            for key in map(name_key, set(event.names) - event.with_scorecards - event.withdrawn):
                if key in latest and fixture.listed.get(key) in (None, listed_then[key]):
                    handicaps[key] = latest[key]
            season = season.with_event(place, replace(event, handicaps=handicaps))
        for key, handicap in handicaps.items():
            if handicap.basis is Basis.INDEX:
                latest[key] = handicap
                listed_then[key] = fixture.listed.get(key)
    return season
