"""Adding events to a saved season, from a longer schedule or from one of only the new events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quickplay_sim.contests.events import entries
from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.seasons.season import Fixture, Scheduled, Season
from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import fold, listed, quoted, without_folders


def _first_place(season: Season, schedule: Sequence[Scheduled]) -> int:
    """Return the place in the season of the schedule's first event. New events may be given again, once added."""
    saved = [fold(each.name) for each in season.fixtures]
    names = [fold(each.name) for each in schedule]
    if set(names).isdisjoint(saved):
        return len(saved)
    return len(saved) - len(names) if saved[-len(names) :] == names else 0


def _terms(fixture: Fixture) -> dict[str, object]:
    """Return what a schedule's own cells say of an event."""
    rules = fixture.event.rules
    return {
        "course": without_folders(fixture.event.field.course.name),
        "date": fixture.date or "blank",
        "rounds": rules.rounds,
        "cut": rules.cut_in_force,
        "purse": f"{fixture.purse:,.15g}",
        "points": f"{fixture.points:,.15g}",
        "format": rules.format + (f" at {rules.allowance:g}%" if rules.net else ""),
        "conditions": fixture.event.field.course.conditions.describe(fixture.event.conditions),
    }


def _changes(season: Season, schedule: Sequence[Scheduled], first: int) -> Iterator[str]:
    """Say how the schedule would change or drop saved events."""
    for place, saved in enumerate(season.fixtures[first:], first):
        if place - first == len(schedule):
            yield f"the schedule drops {listed((each.name for each in season.fixtures[place:]), 6)}"
            return
        row = schedule[place - first]
        if fold(row.name) != fold(saved.name):
            yield f"event {place + 1} of the saved season is {saved.name}, and the schedule has {quoted(row.name)}"
            return
        again = season.fixture_for(row, place)
        for (what, was), now in zip(_terms(saved).items(), _terms(again).values()):
            if was != now:
                yield f"the {what} of {saved.name} cannot change from {was} to {now}"
        if row.is_field_typed and "field" in _differences(saved, again):
            yield f"the field of {saved.name} cannot change"
    days = {(each.date, each.event.field.course.name): each.name for each in season.fixtures if each.date}
    for row in schedule if first == len(season.fixtures) else ():
        if name := days.get((row.date, row.course.name)):
            yield f"{quoted(row.name)} has the date and course of {name}, whose name cannot change"


def _differences(fixture: Fixture, as_given: Fixture) -> list[str]:
    """Name what is now otherwise in the files that a schedule draws on. Scorecards may have overruled a handicap."""
    saved = fixture.event
    again = as_given.event
    at_the_table = set(saved.table_golfers)
    by_the_files = [name_key(name) for name in saved.names if name not in saved.with_scorecards]
    stated = {key: again.handicaps[key] for key in by_the_files if key in again.handicaps}
    differs = {
        "field": set(saved.names) != set(again.names) | at_the_table,
        "handicaps": any(handicap != fixture.listed.get(key) for key, handicap in stated.items()),
        "course's cards": saved.field.course != again.field.course,
        "rule of the week": saved.rules.week != again.rules.week,
        "sharing of first place": saved.rules.share_first != again.rules.share_first,
    }
    return [what for what, is_otherwise in differs.items() if is_otherwise]


def _seated(event: Event, table_golfers: Sequence[str], golfers: Golfers) -> Event:
    return entries.with_cards_from(entries.at_the_table(event, table_golfers), golfers)


def _with_field_of(again: Event, saved: Event, season: Season) -> Event:
    """Give an event that is not begun the field and the handicaps that it would now start with."""
    study = saved.field.study.with_golfers(again.field.golfers)
    event = replace(saved, field=replace(saved.field, study=study), handicaps={**saved.handicaps, **again.handicaps})
    joining = [
        name for name in again.names if name in (*season.table_golfers, *again.at_the_table) and name not in saved.names
    ]
    return _seated(event, joining, season.golfers)


def _new_fixtures(season: Season, schedule: Sequence[Scheduled], first: int) -> Iterator[Fixture]:
    """Make the new events. One who has no card plays those whose field names them or is everyone."""
    in_a_field = {name for row in schedule for name in row.field} if first == 0 else season.golfers

    def plays_unnamed(name: str, row: Scheduled) -> bool:
        return name not in in_a_field if name in season.golfers else row.is_open

    for place in range(len(season.fixtures), first + len(schedule)):
        row = schedule[place - first]
        fixture = season.fixture_for(row, place)
        playing = [name for name in season.table_golfers if name in fixture.event.names or plays_unnamed(name, row)]
        last = season.fixtures[-1].event
        event = replace(
            fixture.event, table_game=last.table_game, ways=last.ways, throws_conditions=last.throws_conditions
        )
        yield replace(fixture, event=_seated(event, playing, season.golfers))


def with_schedule(season: Season, schedule: Sequence[Scheduled], source: str) -> tuple[Season, list[Notice]]:
    """Return the season with the events that are new. It must have the cards of all their golfers already."""
    first = _first_place(season, schedule)
    if faults := [Fault(cause, source) for cause in _changes(season, schedule, first)]:
        raise InputError(*faults, advice=Advice.ONLY_NEW_EVENTS)
    if first + len(schedule) > limits.SEASON_EVENTS:
        raise InputError(Fault(f"a season is limited to {limits.SEASON_EVENTS} events", source))
    kept = {}  # what differs, by event
    updated = []
    has_changed = False
    for place, row in enumerate(schedule[: len(season.fixtures) - first], first):
        saved = season.fixtures[place].event.sharing_first(row.rules.share_first)
        has_changed |= saved.rules != season.fixtures[place].event.rules
        season = season.with_event(place, saved)
        again = season.fixture_for(row, place)
        differences = _differences(season.fixtures[place], again)
        of_entrants = {"field", "handicaps"}.intersection(differences)
        if of_entrants and not (saved.rounds or saved.entered or saved.thrown):
            event = _with_field_of(again.event, saved, season)
            season = season.with_fixture(place, replace(season.fixtures[place], event=event, listed=again.listed))
            differences = [what for what in differences if what not in of_entrants]
            updated.append(row.name)
        if differences:
            kept[row.name] = differences
    new = list(_new_fixtures(season, schedule, first))
    notices = []
    if updated:
        notices.append(Notice(Code.ENTRANTS_UPDATED, events=updated))
    elif not (new or has_changed):
        notices.append(Notice(Code.NO_NEW_EVENT, file=source))
    if kept:
        parts = list(dict.fromkeys(what for differences in kept.values() for what in differences))
        notices.append(Notice(Code.SAVED_EVENTS_KEPT, parts=parts, events=list(kept)))
    return replace(season, fixtures=(*season.fixtures, *new)), notices


def with_newer_cards(season: Season, given: Golfers) -> tuple[Golfers, list[Notice]]:
    """Return a set as the season would play it. A golfer keeps their saved name and card, with any newer handicap."""
    spellings = entries.spellings(season.names)
    cards = []
    kept = []
    for card in given:
        if card.name in season.golfers:
            saved = season.golfers[card.name]
            if (saved.qp, saved.columns) != (card.qp, card.columns):
                kept.append(saved.name)
            cards.append(replace(saved, handicap=saved.handicap if card.handicap is None else card.handicap))
        else:
            cards.append(replace(card, name=spellings.get(name_key(card.name), card.name)))
    return replace(given, cards=tuple(cards)), [Notice(Code.SAVED_GOLFERS_KEPT, golfers=kept)] if kept else []
