"""Entering what happened at the table into the right events of a season."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace

from quickplay_sim.contests import entries
from quickplay_sim.contests.corrections import Correction
from quickplay_sim.contests.season import Season
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import counted, fold, nearest, quoted

LIKE_A_CORRECTION = 6  # holes, of which one may differ. Two rounds of 18 are so alike under once in a hundred times.


def at_the_table(season: Season, names: Iterable[str]) -> Season:
    """For the events not yet begun. A golfer plays those that they are entered in, or all if they are in none."""
    for name in names:
        spelled = next((each for each in season.names if name_key(each) == name_key(name)), None)
        places = [
            place
            for place, each in enumerate(season.fixtures)
            if not each.event.has_begun and (spelled is None or spelled in each.event.names)
        ]
        if not places and spelled not in season.table_golfers:
            raise InputError(f"{spelled or name} cannot come to the table now: they have no event still to begin")
        for place in places:
            event = entries.at_the_table(season.fixtures[place].event, [spelled or name])
            season = season.with_event(place, entries.with_table_cards(event, season.golfers))
    return season


def _place_of(season: Season, card: Scorecard, scorecards: Scorecards, correct: bool) -> int:
    """A scorecard that names no event is for the one in play, or corrects the last that was begun."""
    if not card.event:
        place = min(season.done, len(season.fixtures) - 1)
        event = season.fixtures[place].event
        return place - 1 if correct and place and not (event.rounds or event.entered) else place
    names = [each.name for each in season.fixtures]
    if fold(card.event) not in map(fold, names):
        cause = f"the season has no event {quoted(card.event)}. {nearest(card.event, names)}"
        raise InputError(scorecards.origin.card_fault(cause, card))
    return list(map(fold, names)).index(fold(card.event))


def for_event(scorecards: Scorecards, name: str) -> Scorecards:
    """Those that name no event get this one."""
    return replace(scorecards, cards=tuple(replace(card, event=card.event or name) for card in scorecards.cards))


def _round_of(card: Scorecard) -> tuple[str, int | None, int]:
    return name_key(card.golfer), card.round, len(card.strokes)


def _saved_rounds(season: Season) -> dict[Hashable, dict[str, Scorecard]]:
    """The scorecards of finished events, by golfer and round, and then by event."""
    saved: dict[Hashable, dict[str, Scorecard]] = defaultdict(dict)
    for fixture in season.fixtures[: season.done]:
        for card in fixture.event.entered:
            saved[_round_of(card)][fixture.name] = card
    return saved


def _holes_apart(card: Scorecard, other: Scorecard) -> int:
    return sum(ours != theirs for ours, theirs in zip(card.strokes, other.strokes))


def placed(season: Season, scorecards: Scorecards, *, correct: bool) -> tuple[Scorecards, list[Notice]]:
    """Scorecards that name no event may be a finished event's, and must not be played again as the next.

    One that repeats a saved one is taken as that one. One that looks like a correction of it is refused, unless it is
    to `correct` it: it differs on few holes, or stands in for that one among its event's other scorecards.
    """
    saved = _saved_rounds(season)
    unnamed = {card: saved[_round_of(card)] for card in scorecards.cards if not card.event}
    repeats = {
        card: event for card, rounds in unnamed.items() for event, old in rounds.items() if old.strokes == card.strokes
    }
    events_repeated = set(repeats.values())
    rounds_repeated = {(event, _round_of(card)) for card, event in repeats.items()}
    cards = []
    for card in (card for card in scorecards.cards if card not in repeats):
        few = len(card.strokes) // LIKE_A_CORRECTION
        apart = {
            event: _holes_apart(card, old)
            for event, old in unnamed.get(card, {}).items()
            if (event, _round_of(card)) not in rounds_repeated
            and (event in events_repeated or _holes_apart(card, old) <= few)
        }
        event = min(apart, key=apart.__getitem__, default=card.event)
        if apart and not correct:
            cause = (
                f"{card.golfer}'s {card.title} names no event, and looks like that of {event} with "
                f"{counted(apart[event], 'hole')} changed"
            )
            raise InputError(scorecards.origin.card_fault(cause, card), advice=Advice.CORRECT_OR_NAME_EVENT)
        cards.append(replace(card, event=event))
    notices = [Notice(Code.ALREADY_ENTERED, rows=[card.row for card in repeats])] if repeats else []
    return replace(scorecards, cards=tuple(cards)), notices


def entered(season: Season, scorecards: Scorecards, *, correct: bool) -> tuple[Season, list[Correction]]:
    scorecards.require_holes("an event needs the score on each hole")
    by_place: dict[int, list[Scorecard]] = defaultdict(list)
    spelling, corrections = {name_key(name): name for name in season.names}, []
    for card in scorecards.cards:
        place = _place_of(season, card, scorecards, correct)
        course = season.fixtures[place].event.field.course
        if card.round and len(card.strokes) > len(course.holes):
            cause = (
                f"the scores are for {counted(len(card.strokes), 'hole')}, and {course.name} has {len(course.holes)}"
            )
            raise InputError(scorecards.origin.card_fault(cause, card))
        names = season.fixtures[place].event.names
        if name_key(card.golfer) not in map(name_key, names):
            hint = nearest(card.golfer, names)
            cause = f"{quoted(card.golfer)} is not in the field of {season.fixtures[place].name}. {hint}"
            raise InputError(scorecards.origin.card_fault(cause, card), advice=Advice.BRING_TO_THE_TABLE)
        by_place[place].append(replace(card, golfer=spelling.get(name_key(card.golfer), card.golfer)))
    for place, cards in by_place.items():
        event = season.fixtures[place].event
        own = replace(scorecards, cards=tuple(cards), holes=len(event.field.course.holes), unfinished=())
        event, made = entries.entered(event, own, correct=correct)
        event.check_entries()
        season = season.with_event(place, event)
        corrections += made
    return season, corrections


def withdrawn(season: Season, names: Iterable[str]) -> Season:
    """From the event in play, or the next."""
    place = min(season.done, len(season.fixtures) - 1)
    for name in names:
        try:
            season = season.with_event(place, entries.withdrawn(season.fixtures[place].event, name))
        except InputError as error:
            raise InputError(f"{season.fixtures[place].name}: {error.cause}") from None
    return season
