"""Matching scorecards to a study's golfers and conditions, to make a `RoundsReference`."""

from collections.abc import Iterator, Sequence

import numpy as np

from quickplay_sim.checking.references.base import Label, every_combination, fingerprint
from quickplay_sim.checking.references.rounds import RoundsReference, Settings
from quickplay_sim.checking.references.totals import TotalsReference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.scoring.study import Study


def _filled(recorded: Conditions, chosen: Conditions) -> Conditions:
    """What a scorecard says of its conditions, with the user's choice for what it leaves out."""
    if recorded.off:
        return recorded
    if not recorded.chosen:
        return chosen
    ground, wind, rough = (own or other for own, other in zip(recorded.names, chosen.names))
    return Conditions(ground, wind, rough)


def _settings(study: Study, cards: Sequence[Scorecard], origin: Origin) -> tuple[Settings, np.ndarray]:
    """The different settings, and each scorecard's place among them."""
    places: dict[Conditions, int] = {}
    choices: dict[str, Conditions] = {}
    for card in cards:
        if card.conditions not in places:
            choice = _filled(card.conditions, study.conditions)
            try:
                name = study.course.conditions.describe(choice)
            except InputError as error:
                raise InputError(origin.card_fault(error.cause, card)) from None
            choices.setdefault(name, choice)
            places[card.conditions] = list(choices).index(name)
    combinations, chances = every_combination(study.course, list(choices.values()))
    return Settings(list(choices), combinations, chances), np.array([places[card.conditions] for card in cards])


def _overrules(recorded: Conditions, study: Study) -> bool:
    """Whether a scorecard's own conditions go against those that the user chose."""
    chosen, describe = study.conditions, study.course.conditions.describe
    return chosen != AS_ROLLED and describe(_filled(recorded, chosen)) != describe(_filled(chosen, recorded))


def _notices(study: Study, scorecards: Scorecards, used: Sequence[Scorecard]) -> Iterator[Notice]:
    if len(scorecards.rounds) < len(scorecards.cards):
        yield Notice(Code.PLAYOFF_LEFT_OUT)
    events = list(dict.fromkeys(card.event for card in used))
    if len(events) > 1 and not scorecards.names_course:
        yield Notice(Code.EVENTS_POOLED, events=events, course=study.course.name, way_out=scorecards.one_event)
    yield from scorecards.notices(study.course, study.conditions)
    if any(_overrules(own, study) for own in {card.conditions for card in used}):
        yield Notice(Code.OWN_CONDITIONS_COUNT)


def _fingerprint(scorecards: Scorecards, study: Study) -> str:
    everyone = dist.tallied(np.array([card.strokes for card in scorecards.rounds]))
    return fingerprint(dist.by_class(everyone, study.course.pars) if scorecards.by_hole else everyone)


def rounds_reference(
    study: Study, scorecards: Scorecards, whole_set: Golfers, *, independent: bool = False
) -> RoundsReference:
    """Rounds by golfers of `whole_set` who are not in the study were left out on purpose, and get no notice."""
    golfers, origin, recorded = study.golfers, scorecards.origin, scorecards.rounds
    if scorecards.by_hole:
        origin.require_same_holes(scorecards.holes, study.course)
    used = [card for card in recorded if card.golfer in golfers]
    if not used:
        theirs, ours = listed(dict.fromkeys(card.golfer for card in recorded), 3), listed(golfers.names, 3)
        cause = f"no golfer in common: the scorecards name {theirs}, and the cards in play are {ours}"
        raise InputError(origin.fault(cause))

    settings, setting = _settings(study, used, origin)
    label = Label(
        origin.name,
        conditions=settings.names[0] if len(settings.names) == 1 else None,
        fingerprint=_fingerprint(scorecards, study),
        unmatched=scorecards.strangers(whole_set),
        notices=(*scorecards.without_cards(whole_set), *_notices(study, scorecards, used)),
        independent=independent,
        taken_as_rolled=bool((settings.chances.max(axis=1) < 1).any()),
    )
    days: dict[tuple[str, str, int | None], int] = {}
    kind = RoundsReference if scorecards.by_hole else TotalsReference
    return kind(
        label,
        golfers.names,
        settings,
        golfer=np.array([golfers.index(card.golfer) for card in used]),
        day=np.array([days.setdefault((fold(card.event), card.day, card.round), len(days)) for card in used]),
        setting=setting,
        strokes=np.array([card.strokes for card in used]),
    )
