"""Matching scorecards to a study's golfers and conditions, to make a `RoundsReference`."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from quickplay_sim.checking.references.base import Label, every_combination, fingerprint
from quickplay_sim.checking.references.rounds import Choices, RoundsReference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.scoring.study import Study


def _filled_in(first: Conditions, second: Conditions) -> Conditions:
    """Return the first conditions, with the second for whatever they leave out."""
    if first.off:
        return first
    if not first.chosen:
        return second
    ground, wind, rough = (own or other for own, other in zip(first.names, second.names))
    return Conditions(ground, wind, rough)


def _choices(study: Study, cards: Sequence[Scorecard], origin: Origin) -> tuple[Choices, np.ndarray]:
    """Return the different choices of conditions, and each scorecard's place among them."""
    places: dict[Conditions, int] = {}
    by_name: dict[str, Conditions] = {}
    for card in cards:
        if card.conditions not in places:
            choice = _filled_in(card.conditions, study.conditions)
            try:
                name = study.course.conditions.describe(choice)
            except InputError as error:
                raise InputError(origin.card_fault(error.cause, card)) from None
            by_name.setdefault(name, choice)
            places[card.conditions] = list(by_name).index(name)
    combinations, chances = every_combination(study.course, list(by_name.values()))
    return Choices(list(by_name), combinations, chances), np.array([places[card.conditions] for card in cards])


def _overrules(recorded: Conditions, study: Study) -> bool:
    """Return whether a scorecard's own conditions go against those that the user chose."""
    chosen = study.conditions
    describe = study.course.conditions.describe
    return chosen != AS_ROLLED and describe(_filled_in(recorded, chosen)) != describe(_filled_in(chosen, recorded))


def _notices(study: Study, scorecards: Scorecards, used: Sequence[Scorecard]) -> Iterator[Notice]:
    if len(scorecards.rounds) < len(scorecards.cards):
        yield Notice(Code.PLAYOFF_LEFT_OUT)
    events = list(dict.fromkeys(card.event for card in used))
    if len(events) > 1 and not scorecards.names_course:
        yield Notice(Code.EVENTS_POOLED, events=events, course=study.course.name, way_out=scorecards.one_event)
    yield from scorecards.notices(study.course, study.conditions)
    if any(_overrules(own, study) for own in {card.conditions for card in used}):
        yield Notice(Code.OWN_CONDITIONS_COUNT)


def rounds_reference(
    study: Study, scorecards: Scorecards, whole_set: Golfers, *, independent: bool = False
) -> RoundsReference:
    """Match the scorecards to the study. Other golfers of `whole_set` were left out on purpose, and get no notice."""
    golfers = study.golfers
    origin = scorecards.origin
    if scorecards.by_hole:
        origin.require_same_holes(scorecards.holes, study.course)
    used = [card for card in scorecards.rounds if card.golfer in golfers]
    if not used:
        theirs = listed(scorecards.unmatched(golfers), 3)
        ours = listed(golfers.names, 3)
        cause = f"no golfer in common: the scorecards name {theirs}, and the cards in play are {ours}"
        raise InputError(origin.fault(cause))

    counts = dist.tallied(np.array([card.strokes for card in scorecards.rounds]))
    choices, choice = _choices(study, used, origin)
    label = Label(
        origin.name,
        conditions=choices.names[0] if len(choices.names) == 1 else None,
        fingerprint=fingerprint(dist.by_class(counts, study.course.pars) if scorecards.by_hole else counts),
        unmatched=scorecards.unmatched(whole_set),
        notices=(*scorecards.without_cards(whole_set), *_notices(study, scorecards, used)),
        independent=independent,
        taken_as_rolled=bool((choices.chances.max(axis=1) < 1).any()),
    )
    golfer = np.array([golfers.index(card.golfer) for card in used])
    day, _ = pd.Series([(fold(card.event), card.day, card.round) for card in used]).factorize()
    strokes = np.array([card.strokes for card in used])
    return RoundsReference(label, golfers.names, choices, golfer, day, choice, strokes, scorecards.by_hole)
