"""Correcting a table golfer's score in a round that has been played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.contests.event import CUT_AFTER, Event, Round
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.domain.text import listed


class Correction(NamedTuple):
    before: Scorecard
    after: Scorecard


def _corrected_round(event: Event, played: Round, card: Scorecard) -> Round:
    if not event.is_whole(card):
        raise event.fault(f"{card.title} has been played, so {card.golfer}'s scorecard needs every hole", card)
    stated = event.under(AS_ROLLED).choice_for(card.round or 0)
    was = played.conditions.names.values()
    if any(name not in (None, old) for name, old in zip(stated.names, was)) or (stated.off and any(was)):
        cause = (
            f"the field played {card.title} under {played.conditions}, and other conditions would undo all its scores"
        )
        raise event.fault(cause, card)
    return replace(played, cards={**played.cards, card.golfer: card.strokes})


def _require_same_cut(before: Event, after: Event, card: Scorecard) -> None:
    """Until a round is played after it, a cut is only a line on the leaderboard."""
    out = [name for name in after.missed_cut if name not in before.missed_cut]
    back = [name for name in before.missed_cut if name not in after.missed_cut]
    if len(before.rounds) > CUT_AFTER and (out or back):
        changes = [f"{listed(names, 6)} would {do} it" for names, do in ((out, "miss"), (back, "make")) if names]
        rounds = listed(f"round {number}" for number in range(CUT_AFTER + 1, len(before.rounds) + 1))
        cause = (
            f"the correction would change the cut: {', and '.join(changes)}. That would undo {rounds}, which the "
            "field has played since. To have it so, start afresh with the same seed and all the scorecards"
        )
        raise before.fault(cause, card)


def _without_playoff(event: Event) -> Event:
    """Its dice are kept by golfer and hole, so whatever still holds of it is played again alike."""
    event = replace(event, playoff=())
    if len(event.rounds) < event.rules.rounds:
        return event
    in_it = event.leaders if len(event.leaders) > 1 else []
    return replace(event, entered=tuple(card for card in event.entered if card.round or card.golfer in in_it))


def corrected(event: Event, corrections: Sequence[Correction]) -> Event:
    """The event has the new scorecards entered, and its rounds are brought into line with them."""
    rounds = list(event.rounds)
    for _, card in corrections:
        if card.round and card.round <= len(rounds) and card.golfer in rounds[card.round - 1].cards:
            rounds[card.round - 1] = _corrected_round(event, rounds[card.round - 1], card)
    after = replace(event, rounds=tuple(rounds))
    _require_same_cut(event, after, min((each.after for each in corrections), key=lambda card: card.round or 99))
    return _without_playoff(after)
