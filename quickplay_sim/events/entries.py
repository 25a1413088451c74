"""Starting or resuming an event, and entering the rounds played at the table."""

from dataclasses import replace
from pathlib import Path

from quickplay_sim.analysis.references import require_same_holes
from quickplay_sim.analysis.setup import QUICK_PLAY, Names
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError, require_whole
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import counted, fold, listed, nearest, quoted
from quickplay_sim.events.event import CUT_AFTER, Event
from quickplay_sim.events.field import field_of
from quickplay_sim.events.saved import load_event
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike, load_golfers
from quickplay_sim.tables.records import load_scorecards
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike

EVENT_ROUNDS, CUT = 4, 60


def _from_file(event: Event, scorecards: Scorecards) -> dict[tuple[str, int | None], Scorecard]:
    """The file's scorecards by golfer and round, with names spelled as the event spells them."""
    spelling = {fold(name): name for name in event.names}
    cards: dict[tuple[str, int | None], Scorecard] = {}
    for card in scorecards.cards:
        if event.rounds and fold(card.golfer) not in spelling:
            raise event.fault(
                f"unknown golfer {quoted(card.golfer)}: the event has begun. {nearest(card.golfer, event.names)}", card
            )
        card = replace(card, golfer=spelling.setdefault(fold(card.golfer), card.golfer), event="")
        if card.round not in (None, *range(1, event.event_rounds + 1)):
            raise event.fault(
                f"there is no round {card.round} in an event of {counted(event.event_rounds, 'round')}", card
            )
        if card.golfer in event.field.by_shots and len(event.field.by_shots) < len(event.field.golfers):
            raise event.fault(f"{card.golfer} is played both shot by shot and at the table", card)
        if earlier := cards.get((card.golfer, card.round)):
            if card.round or len(earlier.strokes) % scorecards.holes:  # a long playoff runs on to another row
                raise event.fault(
                    f"{card.golfer}'s {card.title} is entered twice: it is also in row {earlier.row}", card
                )
            card = replace(card, strokes=earlier.strokes + card.strokes)
        cards[card.golfer, card.round] = card
    return cards


def _entered(event: Event, scorecards: Scorecards) -> Event:
    """One file may grow from day to day, so a scorecard that repeats a saved one exactly is taken as that one."""
    require_same_holes(event.field.course, scorecards.file, scorecards.holes)
    event = replace(event, scores_file=scorecards.file)
    cards = {(card.golfer, card.round): card for card in event.entered}
    for key, card in _from_file(event, scorecards).items():
        missed_cut = (card.round or CUT_AFTER + 1) > CUT_AFTER and card.golfer not in event.playing
        if event.rounds and card.golfer not in event.table_golfers and not missed_cut:
            raise event.fault(
                f"{card.golfer} did not start this event at the table, and is played by the dice here", card
            )
        saved = cards.get(key)
        if saved and (card.strokes[: len(saved.strokes)], card.conditions) != (saved.strokes, saved.conditions):
            raise event.fault(
                f"{card.golfer}'s {card.title} is entered twice: the saved event has it, with other scores or "
                "conditions",
                card,
            )
        cards[key] = card
    return replace(event, entered=tuple(cards.values()))


def _with_table_cards(event: Event, whole_set: Golfers) -> Event:
    """A table golfer keeps their card, if the set has one, for the odds on rounds still to come."""
    names = event.field.golfers.names + [name for name in event.table_golfers if name in whole_set]
    golfers = whole_set.select(names)
    entered = (
        replace(card, golfer=golfers[card.golfer].name) if card.golfer in golfers else card for card in event.entered
    )
    by_shots = event.field.by_shots if event.field.course.has_cards else frozenset(golfers.names)
    return replace(event, field=replace(event.field, golfers=golfers, by_shots=by_shots), entered=tuple(entered))


def event_for(
    course: CourseLike | None,
    golfers: GolfersLike | None,
    golfer: Names,
    shots: Names,
    game: str,
    conditions: Conditions,
    event_rounds: int | None,
    cut: int | None,
    scores: PathLike | None,
    resume: PathLike | None,
    seed: int,
) -> tuple[Event, list[str]]:
    if resume is None:
        event_rounds, cut = (EVENT_ROUNDS if event_rounds is None else event_rounds, CUT if cut is None else cut)
        require_whole("the event's rounds", event_rounds, 1, limits.EVENT_ROUNDS)
        require_whole("the cut", cut, 0)
        whole_set = load_golfers(DEFAULT_GOLFERS if golfers is None else golfers)
        field, notes = field_of(
            DEFAULT_COURSE if course is None else course, whole_set, golfer, shots, game, conditions
        )
        event, warnings = Event(field, conditions, event_rounds, cut, seed), list(notes)
        if scores is not None:
            event = _with_table_cards(_entered(event, load_scorecards(scores)), whole_set)
            if guests := [name for name in event.table_golfers if name not in whole_set]:
                warnings.append(f"Entered from the table with no card in {whole_set.name}: {listed(guests)}.")
    else:
        event = load_event(Path(resume))
        for what, given, saved in (("rounds", event_rounds, event.event_rounds), ("cut", cut, event.cut)):
            if given not in (None, saved):
                raise InputError(f"the saved event's {what} cannot change from {saved} to {given}")
        named = course is not None or golfers is not None or golfer or shots or game != QUICK_PLAY
        warnings = ["A saved event holds its own course and field, so those given now are not used."] * bool(named)
        if conditions != AS_ROLLED:  # for the rounds still to play
            event.field.course.conditions.describe(conditions)
            event = replace(event, conditions=conditions)
        if scores is not None:
            event = _entered(event, load_scorecards(scores))
    event.check_entries()
    return event, warnings
