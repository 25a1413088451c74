"""Scorecards that take a golfer out of an event, by a mark such as WD or DQ, and those that bring one back."""

from dataclasses import replace

from quickplay_sim.contests.events.corrections import Correction
from quickplay_sim.contests.events.event import Event
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.records import PICKED_UP, Scorecard


def as_marked(event: Event, card: Scorecard) -> Scorecard:
    """Mark a pick-up in stroke play. A marked round loses its scores, unless it is whole and others were to follow."""
    if card.round and PICKED_UP in card.strokes and not event.rules.scoring.is_by_points:
        return replace(card, mark=card.mark or "NR", strokes=())
    if card.mark and (card.round == event.rules.rounds or not event.is_whole(card)):
        return replace(card, strokes=())
    return card


def change_by(event: Event, card: Scorecard, *, correct: bool) -> Correction | None:
    """Return the correction that a scorecard makes to who is in the event, if any. It is refused unless `correct`."""
    saved = event.scorecards_of(card.round).get(card.golfer, replace(card, strokes=(), mark="", plays_off=None))
    if not card.mark and card.round and event.is_whole(card) and card.golfer in event.withdrawn_before(card.round):
        cause = f"{card.golfer} withdrew, and has no {card.title}"
        saved = replace(saved, strokes=())
    elif card.mark and _is_in(event, card) and (event.finished or (event.is_whole(saved) and not card.strokes)):
        cause = f"{card.golfer}'s {card.title} says {card.mark}, and the saved event has it as played"
    else:
        return None
    if not correct:
        raise InputError(*event.refusal(cause, card).faults, advice=Advice.CORRECT)
    return Correction(saved, card)


def _is_in(event: Event, card: Scorecard) -> bool:
    return card.golfer not in dict(event.withdrawals) and not event.is_cut_from(card)


def taken_out(event: Event, card: Scorecard) -> Event:
    """Withdraw a marked scorecard's golfer. Its round is struck out, unless the field has played another since."""
    if not _is_in(event, card):
        return event
    name = card.golfer
    rounds = len(event.rounds)
    if card.round and card.round >= rounds and not card.strokes:
        entered = tuple(each for each in event.entered if (each.golfer, each.round) != (name, card.round))
        event = replace(event, entered=entered)
        if card.round == rounds:
            last = event.rounds[-1]
            strokes = {golfer: own for golfer, own in last.strokes.items() if golfer != name}
            event = replace(event, rounds=(*event.rounds[:-1], replace(last, strokes=strokes)))
            rounds -= 1
    at_the_table = tuple(dict.fromkeys([*event.at_the_table, name]))
    return replace(event, at_the_table=at_the_table).withdrawing(name, rounds)
