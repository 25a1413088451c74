"""Correcting a table golfer's score or handicap in a round that has been played."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.contests.events.event import CUT_AFTER, Event, Round
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.domain.text import listed


class Correction(NamedTuple):
    """It corrects the handicap if `before` has one, and otherwise the scorecard, which has no scores if it is late."""

    before: Scorecard
    after: Scorecard


def _corrected_round(event: Event, number: int, played: Round, card: Scorecard) -> Round:
    if not event.is_whole(card):
        raise event.refusal(f"{card.title} has been played, so {card.golfer}'s scorecard needs every hole", card)
    stated = event.under(AS_ROLLED).choice_for(number)
    actual = played.conditions.names.values()
    names_others = any(name not in (None, was) for name, was in zip(stated.names, actual))
    if names_others or (stated.off and any(actual)):
        cause = f"the field played {card.title} under {played.conditions}"
        raise event.refusal(f"{cause}, and other conditions would undo all its scores", card)
    return replace(played, strokes={**played.strokes, card.golfer: card.strokes})


def _require_same_cut(before: Event, after: Event, card: Scorecard) -> None:
    """Refuse to move the cut once a round has been played after it."""
    changes = []
    if now_out := [name for name in after.missed_cut if name not in before.missed_cut]:
        changes.append(f"{listed(now_out, 6)} would miss it")
    if now_in := [name for name in before.missed_cut if name not in after.missed_cut]:
        changes.append(f"{listed(now_in, 6)} would make it")
    if changes and len(before.rounds) > CUT_AFTER:
        rounds = listed(f"round {number}" for number in range(CUT_AFTER + 1, len(before.rounds) + 1))
        cause = (
            f"the correction would change the cut: {', and '.join(changes)}. That would undo {rounds}, which the "
            "field has played since. To have it so, start afresh with the same seed and all the scorecards"
        )
        raise before.refusal(cause, card)


def _without_playoff(event: Event) -> Event:
    """Take the playoff back. Its dice go by golfer and hole, so whatever still holds of it is played again alike."""
    event = replace(event, playoff=())
    if event.next_round:
        return event
    tied = event.leaders if len(event.leaders) > 1 else []
    return replace(event, entered=tuple(card for card in event.entered if card.round or card.golfer in tied))


def corrected(event: Event, corrections: Sequence[Correction]) -> Event:
    """Bring an event's rounds into line with the corrected scorecards, which it already has among those entered."""
    rounds = list(event.rounds)
    cards = [each.after for each in corrections]
    returning = {new.golfer: new for old, new in corrections if not (old.strokes or old.plays_off or new.mark)}
    for card in cards:
        number = card.round or 0
        is_played = bool(card.strokes) and 1 <= number <= len(rounds)
        if is_played and (card.golfer in rounds[number - 1].strokes or card.golfer in returning):
            rounds[number - 1] = _corrected_round(event, number, rounds[number - 1], card)
    withdrawals = tuple(each for each in event.withdrawals if each[0] not in returning)
    handicaps = {new.golfer: new.plays_off for old, new in corrections if old.plays_off and new.plays_off}
    after = replace(event, rounds=tuple(rounds), withdrawals=withdrawals).with_handicaps(handicaps)
    earliest = min(cards, key=lambda card: card.round or math.inf)
    _require_same_cut(event, after, earliest)
    for name, card in returning.items():
        missing = [number for number, each in enumerate(rounds, 1) if name not in each.strokes]
        if missing and name not in after.missed_cut:
            raise event.refusal(f"to come back, {name} needs a scorecard for round {listed(missing)} too", card)
    return _without_playoff(after)
