"""Entering what happened at the table into the right events of a season."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace

from quickplay_sim.contests.events import entries
from quickplay_sim.contests.events.corrections import Correction
from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.seasons.handicaps import carried_forward
from quickplay_sim.contests.seasons.season import Fixture, Season
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.domain.text import counted, fold, nearest, quoted

# A scorecard looks like a correction if at most one hole in so many differs. Two different rounds of 18 holes are that
# alike less than once in a hundred times.
LIKE_A_CORRECTION = 6


def at_the_table(season: Season, names: Iterable[str]) -> Season:
    """Bring golfers to the table for the events not yet begun: their own, or all if they are entered in none."""
    for given_name in names:
        entries.require_one_meaning([given_name], dict.fromkeys([*season.names, *season.golfers.names]))
        known = entries.spellings(season.names).get(name_key(given_name))
        name = known or given_name
        events = {
            place: fixture.event
            for place, fixture in enumerate(season.fixtures)
            if not fixture.event.has_begun and (known is None or known in fixture.event.names)
        }
        if not events and known not in season.table_golfers:
            raise InputError(f"{name} cannot come to the table now: they have no event still to begin")
        for place, event in events.items():
            event = entries.with_cards_from(entries.at_the_table(event, [name]), season.golfers)
            season = season.with_event(place, event)
    return season


def for_event(scorecards: Scorecards, name: str) -> Scorecards:
    """Give this event to the scorecards that name none."""
    return replace(scorecards, cards=tuple(replace(card, event=card.event or name) for card in scorecards.cards))


def _round_key(card: Scorecard) -> Hashable:
    return name_key(card.golfer), card.round, len(card.strokes)


def _saved_rounds(season: Season) -> dict[Hashable, dict[str, Scorecard]]:
    """Return the scorecards of finished events, by golfer and round, and then by event."""
    saved: dict[Hashable, dict[str, Scorecard]] = defaultdict(dict)
    for fixture in season.fixtures[: season.done]:
        for card in fixture.event.entered:
            saved[_round_key(card)][fixture.name] = card
    return saved


def _holes_changed(card: Scorecard, old: Scorecard) -> int:
    return sum(ours != theirs for ours, theirs in zip(card.strokes, old.strokes))


def require_event_named(season: Season, scorecards: Scorecards, *, correct: bool) -> None:
    """Refuse scorecards that name no event if most would replace a saved round with quite another."""
    cards = [card for card in scorecards.rounds if not card.event]
    if not cards:
        return
    fixture = season.fixtures[_place_of(season, cards[0], scorecards.origin, correct=correct)]
    saved = defaultdict(list)
    for each in season.fixtures:
        for old in each.event.entered:
            saved[name_key(old.golfer), old.round].append(old)

    def is_new(card: Scorecard) -> bool:
        few = max(len(card.strokes) // LIKE_A_CORRECTION, 1)
        return all(_holes_changed(card, old) > few for old in saved[name_key(card.golfer), card.round])

    entered_there = {(name_key(old.golfer), old.round) for old in fixture.event.entered}
    replacing = [card for card in cards if card.strokes and (name_key(card.golfer), card.round) in entered_there]
    if 2 * sum(map(is_new, replacing)) > len(replacing):
        cause = f"the scorecards name no event, and most are unlike those that are saved for {fixture.name}"
        raise InputError(scorecards.origin.fault(cause), advice=Advice.NAME_THE_EVENT)


def without_repeats(season: Season, scorecards: Scorecards, *, correct: bool) -> tuple[Scorecards, list[Notice]]:
    """Keep a finished event's scorecards, where they name no event, from being played again as the next event's.

    One that repeats a saved one is left out. One that looks like a correction of a saved one is refused, unless it is
    to `correct` it. It looks so if it differs on few holes, or stands among repeats of that event's other scorecards.
    """
    saved = _saved_rounds(season)
    repeats = {}  # the event of each scorecard that is repeated
    for card in scorecards.cards:
        for event, old in saved[_round_key(card)].items():
            if not card.event and old.strokes == card.strokes:
                repeats[card] = event
    events_repeated = set(repeats.values())
    rounds_repeated = {(event, _round_key(card)) for card, event in repeats.items()}

    def look_alikes(card: Scorecard) -> dict[str, int]:
        """Return the events that the scorecard may correct, each with the number of holes that it would change."""
        alike = {}
        for event, old in saved[_round_key(card)].items():
            changed = _holes_changed(card, old)
            is_alike = event in events_repeated or changed <= len(card.strokes) // LIKE_A_CORRECTION
            if is_alike and (event, _round_key(card)) not in rounds_repeated:
                alike[event] = changed
        return alike

    def marked_or_late_in(card: Scorecard) -> str:
        """Return the repeated event that the scorecard withdraws from, or from which its golfer was withdrawn."""
        for fixture in reversed(season.fixtures):
            withdrew = name_key(card.golfer) in map(name_key, fixture.event.withdrawn)
            if fixture.name in events_repeated and (card.mark or withdrew):
                return fixture.name
        return ""

    cards = []
    for card in scorecards.cards:
        if card in repeats:
            if card.mark or (correct and card.plays_off):  # that may be what is corrected
                cards.append(replace(card, event=repeats[card]))
            continue
        if not card.event and (event := marked_or_late_in(card)):
            card = replace(card, event=event)
        elif not card.event and (alike := look_alikes(card)):
            card = replace(card, event=min(alike, key=lambda event: alike[event]))
            if not correct:
                cause = (
                    f"{card.golfer}'s {card.title} names no event, and looks like that of {card.event} with "
                    f"{counted(alike[card.event], 'hole')} changed"
                )
                raise InputError(scorecards.origin.card_fault(cause, card), advice=Advice.CORRECT_OR_NAME_EVENT)
        cards.append(card)
    notices = (
        [Notice(Code.ALREADY_ENTERED, rows=[card.row for card in repeats], events=sorted(events_repeated))]
        if repeats
        else []
    )
    return replace(scorecards, cards=tuple(cards)), notices


def _place_of(season: Season, card: Scorecard, origin: Origin, *, correct: bool) -> int:
    """Find a scorecard's event. One that names none is for the event in play, or corrects the last that was begun."""
    if not card.event:
        event = season.fixtures[season.in_play].event
        is_untouched = not (event.rounds or event.entered)
        return max(season.in_play - 1, 0) if correct and is_untouched else season.in_play
    names = [fixture.name for fixture in season.fixtures]
    for place, name in enumerate(names):
        if fold(name) == fold(card.event):
            return place
    cause = f"the season has no event {quoted(card.event)}. {nearest(card.event, names)}"
    raise InputError(origin.card_fault(cause, card))


def _require_fit(fixture: Fixture, card: Scorecard, origin: Origin) -> None:
    """Refuse a scorecard with too many holes for its event, or of a golfer who is not in it."""
    course = fixture.event.field.course
    if card.round and len(card.strokes) > len(course.holes):
        cause = f"the scores are for {counted(len(card.strokes), 'hole')}, and {course.name} has {len(course.holes)}"
        raise InputError(origin.card_fault(cause, card))
    if card.day and (card.round or 0) > fixture.event.rules.rounds:
        cause = (
            f"{fixture.name} has no round {card.round}, and the date or week {quoted(card.day)} names no other event"
        )
        way_out = "add its event to the schedule, or give the scorecards a column event and a column round"
        raise InputError(origin.card_fault(f"{cause}: {way_out}", card))
    names = fixture.event.names
    if name_key(card.golfer) not in map(name_key, names):
        cause = f"{quoted(card.golfer)} is not in the field of {fixture.name}. {nearest(card.golfer, names)}"
        raise InputError(origin.card_fault(cause, card), advice=Advice.BRING_TO_THE_TABLE)


def notices_of_handicaps(season: Season, scorecards: Scorecards, *, correct: bool) -> list[Notice]:
    """Name the scorecards' handicaps if they are all for gross events, in a season that has net ones too."""
    places = {
        _place_of(season, card, scorecards.origin, correct=correct) for card in scorecards.cards if card.plays_off
    }
    if not places or any(season.fixtures[place].event.rules.net for place in places):
        return []
    return [Notice(Code.HANDICAPS_NOT_USED, file=scorecards.origin.file, column="of handicaps", in_season=True)]


def _waiting_for(season: Season, names: Iterable[str]) -> Season:
    """Bring these golfers to the table in each of their events that is not begun."""
    keys = set(map(name_key, names))
    for place, fixture in enumerate(season.fixtures):
        if not fixture.event.has_begun:
            theirs = [name for name in fixture.event.names if name_key(name) in keys]
            season = season.with_event(place, entries.at_the_table(fixture.event, theirs))
    return season


def _in_event(fixture: Fixture, error: InputError) -> InputError:
    faults = (replace(fault, cause=f"{fixture.name}: {fault.cause}") for fault in error.faults)
    return InputError(*faults, advice=error.advice)


def _entered_in(fixture: Fixture, scorecards: Scorecards, *, correct: bool) -> tuple[Event, list[Correction]]:
    own = replace(scorecards, holes=len(fixture.event.field.course.holes), unfinished=())
    try:
        event, corrections = entries.entered(fixture.event, own, correct=correct)
        event.check_entries()
    except InputError as error:
        raise _in_event(fixture, error) from None
    if not event.rules.net:  # they are kept for the net events to come
        stated = {name_key(card.golfer): card.plays_off for card in own.cards if card.plays_off}
        event = replace(event, handicaps={**event.handicaps, **stated})
    return event, [Correction(before, replace(after, event=fixture.name)) for before, after in corrections]


def entered(season: Season, scorecards: Scorecards, *, correct: bool) -> tuple[Season, list[Correction]]:
    """Return the season with each scorecard in its event, and the corrections that they make."""
    scorecards.require_holes("an event needs the score on each hole")
    by_place = defaultdict(list)
    for card in scorecards.cards:
        if doubt := season.golfers.namesakes.doubt(card.golfer):
            raise InputError(scorecards.origin.card_fault(doubt, card))
        place = _place_of(season, card, scorecards.origin, correct=correct)
        _require_fit(season.fixtures[place], card, scorecards.origin)
        by_place[place].append(card)
    corrections = []
    with_rows = [card.golfer for card in scorecards.cards] + [golfer for golfer, _ in scorecards.unfinished]
    season = _waiting_for(season, with_rows)
    for place, cards in sorted(by_place.items()):
        season = carried_forward(season)
        event, made = _entered_in(season.fixtures[place], replace(scorecards, cards=tuple(cards)), correct=correct)
        season = season.with_event(place, event)
        corrections += made
    return season, corrections


def require_handicaps(season: Season) -> None:
    for fixture in season.fixtures[season.done :]:
        try:
            fixture.event.require_handicaps()
        except InputError as error:
            raise _in_event(fixture, error) from None


def _place_to_leave(season: Season, name: str) -> int:
    """Return the event in play, or a later one if the golfer has handed in every round and the others have gone on."""
    place = season.in_play
    for fixture, following in itertools.pairwise(season.fixtures[place:]):
        event = fixture.event
        own = [card for card in event.entered if name_key(card.golfer) == name_key(name) and card.round]
        if sum(map(event.is_whole, own)) < event.rules.rounds or not following.event.entered:
            break
        place += 1
    return place


def withdrawn(season: Season, names: Iterable[str]) -> Season:
    """Withdraw golfers from the event in play, or the next."""
    for name in names:
        place = _place_to_leave(season, name)
        try:
            season = season.with_event(place, entries.withdrawn(season.fixtures[place].event, name))
        except InputError as error:
            raise _in_event(season.fixtures[place], error) from None
    return season


def left_to_the_dice(season: Season, staying: Collection[str]) -> Season:
    """Let the dice play those who have not started the event in play, or a later one that has scorecards."""
    for place, fixture in enumerate(season.fixtures):
        if place == season.done or (place > season.done and fixture.event.entered):
            season = season.with_event(place, entries.left_to_the_dice(fixture.event, staying))
    return season
