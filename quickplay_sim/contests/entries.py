"""Entering what happened at the table: golfers, their rounds and withdrawals."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from quickplay_sim.contests.corrections import Correction, corrected
from quickplay_sim.contests.event import Event, Thrown
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import could_be, first_name_first, name_key
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import counted, listed, nearest, quoted

_Key = tuple[str, int | None]  # a golfer and a round


def _meant(event: Event, name: str, scorecards: Scorecards) -> list[str]:
    """Who an unknown name may be. For a golfer whose scorecard is awaited, the surname is enough."""
    namesakes = could_be(first_name_first(name).split()[-1], event.table_golfers)
    given = {name_key(card.golfer) for card in scorecards.cards} if namesakes else set()
    return could_be(name, event.names) or [each for each in namesakes if name_key(each) not in given]


def _by_golfer_and_round(event: Event, scorecards: Scorecards) -> dict[_Key, Scorecard]:
    """With names spelled as the event spells them."""
    spelling = {name_key(name): name for name in event.names}
    cards: dict[_Key, Scorecard] = {}
    for card in scorecards.cards:
        if event.rounds and name_key(card.golfer) not in spelling:
            hint = nearest(card.golfer, event.names)
            raise event.fault(f"unknown golfer {quoted(card.golfer)}: the event has begun. {hint}", card)
        if name_key(card.golfer) not in spelling and (meant := _meant(event, card.golfer, scorecards)):
            cause = f"unknown golfer {quoted(card.golfer)}: if it is {' or '.join(meant[:3])}, spell it so"
            raise InputError(*event.fault(cause, card).faults, advice=Advice.ENTER_A_GUEST)
        card = replace(card, golfer=spelling.setdefault(name_key(card.golfer), card.golfer), event="")
        if card.round not in (None, *range(1, event.rules.rounds + 1)):
            cause = f"there is no round {card.round} in an event of {counted(event.rules.rounds, 'round')}"
            raise event.fault(cause, card)
        if card.golfer in event.field.by_shots and len(event.field.by_shots) < len(event.field.golfers):
            raise event.fault(f"{card.golfer} is played both shot by shot and at the table", card)
        if earlier := cards.get((card.golfer, card.round)):
            if card.round or len(earlier.strokes) % scorecards.holes:  # a long playoff runs on to another row
                cause = f"{card.golfer}'s {card.title} is entered twice: it is also in row {earlier.row}"
                cause += "" if card.round else ". Put each further hole on that row"
                raise event.fault(cause, card)
            card = replace(card, strokes=earlier.strokes + card.strokes)
        cards[card.golfer, card.round] = card
    return cards


def _require_one_event(scorecards: Scorecards) -> None:
    """Several events may stand in one table only as far as no golfer has a round in two of them."""
    events: dict[_Key, str] = {}
    for card in scorecards.rounds:
        if events.setdefault((name_key(card.golfer), card.round), card.event) != card.event:
            names = listed(dict.fromkeys(each.event for each in scorecards.cards))
            fault = scorecards.origin.fault(f"the scorecards are from several events ({names})")
            raise InputError(replace(fault, way_out=scorecards.one_event))


def _require_a_round_each(event: Event, scorecards: Scorecards) -> None:
    """Or the dice would play for a golfer whose only round at the table was left out."""
    at_the_table = {*map(name_key, event.table_golfers), *(name_key(card.golfer) for card in scorecards.cards)}
    for golfer, row in scorecards.unfinished:
        if name_key(golfer) not in at_the_table:
            raise InputError(scorecards.origin.fault(f"{golfer} has no whole round: finish it, or take it out", row))


def _goes_on_from(card: Scorecard, saved: Scorecard) -> bool:
    return (card.strokes[: len(saved.strokes)], card.conditions) == (saved.strokes, saved.conditions)


def _with_throws_that_hold(before: Event, after: Event) -> Event:
    """A hole's dice no longer tell its story once a scorecard gives it another score."""

    def score(event: Event, hole: Thrown) -> tuple[int, ...]:
        return event.strokes_entered(hole.golfer, hole.round)[hole.place : hole.place + 1]

    return replace(after, thrown=tuple(hole for hole in before.thrown if score(before, hole) == score(after, hole)))


def entered(event: Event, scorecards: Scorecards, *, correct: bool = False) -> tuple[Event, list[Correction]]:
    """One table may grow from day to day, so a scorecard that repeats a saved one exactly is taken as that one.

    One that differs is refused, unless it is to `correct` the saved one.
    """
    scorecards.require_holes("an event needs the score on each hole")
    _require_one_event(scorecards)
    _require_a_round_each(event, scorecards)
    scorecards.origin.require_same_holes(scorecards.holes, event.field.course)
    event = replace(event, origin=scorecards.origin)
    cards = {(card.golfer, card.round): card for card in event.entered}
    corrections = []
    for key, card in _by_golfer_and_round(event, scorecards).items():
        # One who missed the cut is refused too, by `check_entries`, with a better cause.
        if event.has_begun and card.golfer not in event.table_golfers and not event.is_cut_from(card):
            cause = f"{card.golfer} did not start this event at the table, and is played by the dice here"
            raise event.fault(cause, card)
        saved = cards.get(key)
        if saved and not _goes_on_from(card, saved):
            if not correct:
                twice = f"{card.golfer}'s {card.title} is entered twice"
                cause = f"{twice}: the saved event has it, with other scores or conditions"
                raise InputError(*event.fault(cause, card).faults, advice=Advice.CORRECT)
            corrections.append(Correction(saved, card))
        cards[key] = card
    after = replace(event, entered=tuple(cards.values()))
    return _with_throws_that_hold(event, corrected(after, corrections) if corrections else after), corrections


def at_the_table(event: Event, names: Iterable[str]) -> Event:
    """The event will wait for these golfers' scorecards. A name that it lacks joins the field."""
    spelling = {name_key(name): name for name in event.names}
    new = [spelling.setdefault(name_key(name), name) for name in names]
    for name in (name for name in new if name not in event.table_golfers):
        if event.has_begun:
            raise InputError(f"{name} cannot come to the table now: the event has begun")
        if name in event.field.by_shots and len(event.field.by_shots) < len(event.field.golfers):
            raise InputError(f"{name} is played both shot by shot and at the table")
    return replace(event, at_the_table=tuple(dict.fromkeys([*event.at_the_table, *new])))


def withdrawn(event: Event, name: str) -> Event:
    """After the rounds that are played, and any more whole ones that the golfer has entered."""
    spelling = {name_key(each): each for each in event.names}
    if name_key(name) not in spelling:
        raise InputError(f"{quoted(name)} is not in the field, and cannot withdraw. {nearest(name, event.names)}")
    name = spelling[name_key(name)]
    if name in dict(event.withdrawals):
        return event
    if event.finished or name in event.missed_cut:
        raise InputError(f"{name} cannot withdraw: {'the event is over' if event.finished else 'they missed the cut'}")
    whole = {card.round for card in event.entered if card.golfer == name and event.is_whole(card)}
    rounds = next(number for number in itertools.count(len(event.rounds)) if number + 1 not in whole)
    return replace(event, withdrawals=(*event.withdrawals, (name, rounds)))


def with_table_cards(event: Event, whole_set: Golfers) -> Event:
    """A table golfer keeps their card, if the set has one, for the odds on rounds still to come."""
    field = event.field
    joining = (whole_set[name] for name in event.table_golfers if name in whole_set and name not in field.golfers)
    golfers = replace(field.golfers, cards=(*field.golfers.cards, *joining))
    cards = (
        replace(card, golfer=golfers[card.golfer].name) if card.golfer in golfers else card for card in event.entered
    )
    all_by_shots = len(field.by_shots) == len(field.golfers)
    by_shots = frozenset(golfers.names) if all_by_shots else field.by_shots
    field = replace(field, study=field.study.with_golfers(golfers), by_shots=by_shots)
    named = (golfers[name].name if name in golfers else name for name in event.at_the_table)
    return replace(event, field=field, entered=tuple(cards), at_the_table=tuple(named))
