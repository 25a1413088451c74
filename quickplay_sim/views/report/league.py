"""The page for a league: a saved event or season, with its scorecards and records.

It names no file, and no seed, from which a member could work out the rounds to come.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import jinja2

from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.result import TournamentResult
from quickplay_sim.contests.events.standings import Standing
from quickplay_sim.contests.records import NINE, Kind, Record, hardest_and_easiest, records
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.contests.seasons.season import Earned, Fixture, Season
from quickplay_sim.contests.week import Week
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.records import as_written, gross
from quickplay_sim.domain.text import counted, listed, printable, without_folders
from quickplay_sim.views.blocks import to_par
from quickplay_sim.views.cards import SHADES, course_figures
from quickplay_sim.views.report.league_records import MOST_LISTED, Worded, worded, worded_holes
from quickplay_sim.views.season import LEADERS, held_back_text, money_format
from quickplay_sim.views.tournament import cut_text, format_text, lead_text, score_text, total_heading, week_text

MOST_SCORES = 27_000  # on the page's scorecards, which is 1,500 rounds of 18 holes


class Entrant(NamedTuple):
    """A golfer in one event."""

    standing: Standing
    label: str  # how they played, unless by Quick Play
    rounds: dict[int, tuple[int, ...]]  # strokes by round and hole, with any round that is not finished
    earned: Earned | None

    @property
    def has_open_round(self) -> bool:
        return len(self.rounds) > len(self.standing.rounds)


class Shown(NamedTuple):
    """An event on the page. One that play has not reached has no entrants."""

    event: Event
    sentences: list[str]
    entrants: list[Entrant]
    fixture: Fixture | None = None


def _label(event: Event, name: str) -> str:
    if name in event.table_golfers:
        return "table" if name in event.field.golfers else "guest"
    game = event.field.game_of(name)
    return "shot by shot" if game != event.field.game and game.name is GameName.SHOTS else ""


def _rounds(event: Event, name: str) -> dict[int, tuple[int, ...]]:
    played = [*event.rounds, event.round_in_play]
    rounds = {}
    for number, each in enumerate(played, 1):
        if strokes := (each and each.strokes.get(name)) or event.strokes_entered(name, number):
            rounds[number] = strokes
    return rounds


def _has_dice(events: Sequence[Event]) -> bool:
    """Say whether this is plainly a dice game. Scorecards for a whole field may be of real golf."""
    with_scores = [event for event in events if event.entered or event.rounds]
    return not with_scores or any(event.thrown or event.dice_golfers for event in with_scores)


def _names_conditions(event: Event) -> bool:
    return event.conditions != AS_ROLLED or any(card.conditions != AS_ROLLED for card in event.entered)


def _awaited(event: Event, has_dice: bool) -> str:
    golfers = listed(event.waiting_for)
    conditions = f" ({event.conditions_of(event.next_round)})" if has_dice else ""
    if event.next_round:
        verb = "finish" if event.round_in_play else "play"
        return f"Still to {verb} round {event.next_round}{conditions}: {golfers}."
    hole = event.playoff_hole(len(event.playoff))
    return f"The playoff goes on at hole {hole.number}{conditions}. Still to play it: {golfers}."


def _sentences(result: TournamentResult, has_dice: bool) -> list[str]:
    """Say who has won, or else how the event stands."""
    event = result.event
    sentences = [] if event.finished else ["The event is not finished."]
    if event.round_in_play:
        leaders = [each for each in result.standings if each.place == 1]
        lead = (
            f"{'net ' if event.rules.net else ''}{to_par(leaders[0].to_par)}: {listed(each.golfer for each in leaders)}"
        )
        if event.rules.scoring.is_by_points:
            lead = "with " + listed(f"{each.golfer} ({counted(each.total, 'point')})" for each in leaders)
        sentences.append(f"During round {event.next_round} of {event.rules.rounds}, the lead is {lead}.")
    elif event.rounds:
        sentences.append(lead_text(event))
    if event.waiting_for:
        sentences.append(_awaited(event, has_dice))
    if event.week is not Week.ORDINARY or (event.rules.week and event.waiting_for):
        sentences.append(week_text(event))
    return sentences


def _shown(event: Event, has_dice: bool, earnings: Sequence[Earned] = (), fixture: Fixture | None = None) -> Shown:
    result = TournamentResult(event=event)
    earned = {each.standing.golfer: each for each in earnings}
    entrants = []
    for standing in result.standings:
        name = standing.golfer
        label = _label(event, name) if has_dice else ""
        entrants.append(Entrant(standing, label, _rounds(event, name), earned.get(name)))
    return Shown(event, _sentences(result, has_dice), entrants, fixture)


def _schedule(season: Season, has_dice: bool) -> list[Shown]:
    """Show each event that play has reached. A correction can leave one unfinished before others that were played."""
    shown = []
    for place, fixture in enumerate(season.fixtures):
        if place < season.done:
            shown.append(_shown(fixture.event, has_dice, season.earnings(fixture), fixture))
        elif fixture.event.rounds or (place == season.done and (fixture.event.entered or fixture.event.waiting_for)):
            shown.append(_shown(fixture.event, has_dice, fixture=fixture))
        else:
            shown.append(Shown(fixture.event, [], [], fixture))
    return shown


def _with_scorecards(events: Sequence[Shown], held: Sequence[Record]) -> tuple[set[tuple[int, str]], int | None]:
    """Choose the scorecards to show, by event and golfer. If some are left out, also return the last place shown."""
    holders = {
        (feat.event, feat.golfer)
        for record in held
        if len(record.feats) <= MOST_LISTED and record.kind not in (Kind.EAGLES, Kind.BOGEY_FREE)
        for feat in record.feats
    }
    places = {}
    scores: Counter[int] = Counter()
    for number, shown in enumerate(events):
        for entrant in shown.entrants:
            key = (number, entrant.standing.golfer)
            if entrant.rounds:
                places[key] = 1 if entrant.label or key in holders else entrant.standing.place
                scores[places[key]] += sum(map(len, entrant.rounds.values()))
    while scores.total() > MOST_SCORES and max(scores) > 1:
        del scores[max(scores)]
    last_place = max(scores, default=1)
    kept = {key for key, place in places.items() if place <= last_place}
    return kept, last_place if len(kept) < len(places) else None


def _worded_records(events: Sequence[Event], held: Sequence[Record], *, name_format: bool) -> list[Worded]:
    name_course = len({event.field.course.name for event in events}) > 1
    holes = zip(("Hardest hole", "Easiest hole"), hardest_and_easiest(events))
    of_holes = [worded_holes(title, some, name_course=name_course) for title, some in holes if some]
    return [worded(record, name_format=name_format) for record in held] + of_holes


def _season_title(season: Season) -> str:
    name = without_folders(season.name)
    if name.isdigit():
        return f"The {name} season"
    return "The season" if name.lower() in ("schedule", "season", "schedule from a frame") else name


def _season_summary(result: SeasonResult) -> str:
    season = result.season
    played = f"The season is not finished: {season.done} of {counted(len(season.fixtures), 'event')} played."
    opening = "The season is over." if season.finished else played
    if season.held_back:
        opening += f" {held_back_text(season)}"
    if not season.done:
        return opening
    head = "heads" if len(result.leaders) == 1 else "head"
    return f"{opening} {listed(result.leaders, 6)} {head} the points with {result.standings['points'][0]:,.1f}."


def _season_context(season: Season, has_dice: bool) -> dict[str, object]:
    result = SeasonResult(season=season)
    labels = {name: _label(each.event, name) for each in season.fixtures for name in each.event.table_golfers}
    is_tied = result.standings.duplicated("place", keep=False)
    return {
        "summary": _season_summary(result),
        "standings": result.standings.assign(is_tied=is_tied).to_dict("records"),
        "labels": labels if has_dice else {},
        "money_format": money_format(season),
        "leaders": LEADERS,
    }


def _text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _render(context: Mapping[str, object]) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("quickplay_sim.views.report"),
        autoescape=True,
        finalize=_text,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(
        to_par=to_par, counted=counted, listed=listed, figure=format, gross=gross, as_written=as_written
    )
    environment.globals.update(cut_text=cut_text, course_figures=course_figures, nine=NINE, shades=SHADES)
    environment.globals.update(format_text=format_text, score_text=score_text, total_heading=total_heading)
    return environment.get_template("league.html").render(context).encode()


def league_page(contest: Event | Season, title: str = "") -> bytes:
    """Return the page, under this title or else the course's or the season's own."""
    events = [each.event for each in contest.fixtures] if isinstance(contest, Season) else [contest]
    has_dice = _has_dice(events)
    if isinstance(contest, Season):
        shown = _schedule(contest, has_dice)
        context = _season_context(contest, has_dice) | {"season": contest, "title": title or _season_title(contest)}
    else:
        shown = [_shown(contest, has_dice)]
        context = {"season": None, "title": title or contest.field.course.title}
    held = records(events)
    kept, last_place = _with_scorecards(shown, held)
    has_other_formats = not all(event.rules.is_gross_stroke_play for event in events)
    context |= {
        "has_other_formats": has_other_formats,
        "has_dice": has_dice,
        "names_conditions": _names_conditions,
        "events": shown,
        "records": _worded_records(events, held, name_format=has_other_formats),
        "with_scorecards": kept,
        "last_place": last_place,
    }
    return _render(context)
