"""The page for a league: a saved event or season, with its scorecards and records."""

from html import escape

from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.result import TournamentResult
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.contests.seasons.season import Season


def league_page(contest: Event | Season, title: str) -> bytes:
    result = SeasonResult(season=contest) if isinstance(contest, Season) else TournamentResult(event=contest)
    table = result.to_frame().to_html(index=False)
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(title)}</title>\n{table}'.encode()
