"""Entering what happened at the table: golfers, their rounds and withdrawals."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from quickplay_sim.contests.events import marks
from quickplay_sim.contests.events.corrections import Correction, corrected
from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.table import HoleThrows
from quickplay_sim.domain.errors import Advice, Fault, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import Namesakes, could_be, first_name_first, name_key
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import counted, listed, nearest, quoted

AT_ONE_TABLE = 5  # golfers. So many may well play a few whom the dice play, and more are a league with absentees.
_Key = tuple[str, int | None]  # a golfer and a round


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Return each name by the key that its other spellings share."""
    return {name_key(name): name for name in names}


def require_one_meaning(names: Iterable[str], among: Iterable[str]) -> None:
    """Refuse a name that two golfers share, which would otherwise pass for a guest's."""
    namesakes = Namesakes(among)
    raise_any([Fault(doubt) for name in names if (doubt := namesakes.doubt(name))])


def _played_two_ways(event: Event, name: str) -> str:
    return f"{name} is played both {event.field.game_of(name).manner} and at the table"


def _require_new_golfer(event: Event, card: Scorecard, scorecards: Scorecards) -> None:
    """Refuse an unknown name that may be someone's in the field. For a golfer who is awaited, the surname is enough."""
    unknown = f"unknown golfer {quoted(card.golfer)}"
    if event.rounds:
        raise event.refusal(f"{unknown}: the event has begun. {nearest(card.golfer, event.names)}", card)
    meant = could_be(card.golfer, event.names)
    surname = first_name_first(card.golfer).split()[-1]
    if not meant and (namesakes := could_be(surname, event.table_golfers)):
        with_scorecards = spellings(each.golfer for each in scorecards.cards)
        meant = [name for name in namesakes if name_key(name) not in with_scorecards]
    if meant:
        refusal = event.refusal(f"{unknown}: if it is {' or '.join(meant[:3])}, spell it so", card)
        raise InputError(*refusal.faults, advice=Advice.ENTER_A_GUEST)


def _by_golfer_and_round(event: Event, scorecards: Scorecards) -> dict[_Key, Scorecard]:
    """Return the scorecards, with names spelled as the event spells them."""
    known = spellings(event.names)
    cards: dict[_Key, Scorecard] = {}
    namesakes = Namesakes(event.names)
    for card in scorecards.cards:
        if doubt := namesakes.doubt(card.golfer):
            raise event.refusal(doubt, card)
        if name_key(card.golfer) not in known:
            _require_new_golfer(event, card, scorecards)
        card = replace(card, golfer=known.setdefault(name_key(card.golfer), card.golfer), event="")
        if card.round is not None and not 1 <= card.round <= event.rules.rounds:
            cause = f"there is no round {card.round} in an event of {counted(event.rules.rounds, 'round')}"
            raise event.refusal(cause, card)
        if card.golfer in event.field.own_games:
            raise event.refusal(_played_two_ways(event, card.golfer), card)
        if earlier := cards.get((card.golfer, card.round)):
            twice = f"{card.golfer}'s {card.title} is entered twice: it is also in row {earlier.row}"
            if card.round:
                raise event.refusal(twice, card)
            if len(earlier.strokes) % scorecards.holes:  # a playoff runs on to another row only from a full one
                raise event.refusal(f"{twice}. Put each further hole on that row", card)
            card = replace(card, strokes=earlier.strokes + card.strokes)
        cards[card.golfer, card.round] = marks.as_marked(event, card)
    return cards


def _require_one_event(scorecards: Scorecards) -> None:
    """Refuse a table in which a golfer has the same round in two events."""
    events: dict[_Key, str] = {}
    for card in scorecards.rounds:
        if events.setdefault((name_key(card.golfer), card.round), card.event) != card.event:
            names = listed(dict.fromkeys(each.event for each in scorecards.cards))
            fault = scorecards.origin.fault(f"the scorecards are from several events ({names})")
            raise InputError(replace(fault, way_out=scorecards.one_event))


def _require_a_round_each(event: Event, scorecards: Scorecards) -> None:
    """Refuse a golfer whose only round was left out as unfinished, since the dice would then play for them."""
    table_golfers = spellings([*event.table_golfers, *(card.golfer for card in scorecards.cards)])
    for golfer, row in scorecards.unfinished:
        if name_key(golfer) not in table_golfers:
            cause = f"{golfer} has no whole round: finish it, mark it WD or DNS, or take it out"
            raise InputError(scorecards.origin.fault(cause, row))


def _goes_on_from(card: Scorecard, saved: Scorecard) -> bool:
    return card.strokes[: len(saved.strokes)] == saved.strokes and card.conditions == saved.conditions


def _without_outdated_throws(before: Event, after: Event) -> Event:
    """Drop the throws of each hole to which a scorecard has given another score."""

    def score(event: Event, hole: HoleThrows) -> tuple[int, ...]:
        return event.strokes_entered(hole.golfer, hole.round)[hole.place : hole.place + 1]

    return replace(after, thrown=tuple(hole for hole in before.thrown if score(before, hole) == score(after, hole)))


def _with_handicaps(event: Event, cards: Iterable[Scorecard], *, correct: bool) -> tuple[Event, list[Correction]]:
    """Take the scorecards' handicaps. To change the strokes of one who has played with others is a correction."""
    stated = {card.golfer: card for card in cards if card.plays_off}
    handicaps = {name: card.plays_off for name, card in stated.items() if card.plays_off}
    received = event.with_handicaps(handicaps).scorer.received
    corrections = []
    for name in dict.fromkeys(card.golfer for card in event.entered if card.golfer in stated):
        del handicaps[name]
        if (before := event.scorer.received.get(name)) == received.get(name):
            continue
        if not correct:
            cause = f"{name} receives {before} in this event, and this handicap would make it {received[name]}"
            raise InputError(*event.refusal(cause, stated[name]).faults, advice=Advice.CORRECT)
        corrections.append(Correction(replace(stated[name], plays_off=event.handicap_of(name)), stated[name]))
    return event.with_handicaps(handicaps), corrections


def entered(event: Event, scorecards: Scorecards, *, correct: bool = False) -> tuple[Event, list[Correction]]:
    """Return the event with these scorecards, and the corrections that they make.

    One file may grow from day to day, so a scorecard that repeats a saved one, or goes on from it, is taken as that
    one. One that differs is refused, unless it is to `correct` the saved one.
    """
    scorecards.require_holes("an event needs the score on each hole")
    _require_one_event(scorecards)
    _require_a_round_each(event, scorecards)
    scorecards.origin.require_same_holes(scorecards.holes, event.field.course)
    event = replace(event, origin=scorecards.origin)
    cards = {(card.golfer, card.round): card for card in event.entered}
    new_cards = _by_golfer_and_round(event, scorecards)
    event, corrections = _with_handicaps(event, new_cards.values(), correct=correct)
    may_enter = event.withdrawn_before(1).union(event.table_golfers)
    for key, card in new_cards.items():
        # One who missed the cut is refused later, with a better cause.
        if event.has_begun and card.golfer not in may_enter and not event.is_cut_from(card):
            cause = f"{card.golfer} did not start this event at the table, and is played by the dice here"
            raise event.refusal(cause, card)
        if change := marks.change_by(event, card, correct=correct):
            corrections.append(change)
        if card.mark and not card.strokes:
            continue
        if not change and key in cards and not _goes_on_from(card, cards[key]):
            if not correct:
                twice = f"{card.golfer}'s {card.title} is entered twice"
                refusal = event.refusal(f"{twice}: the saved event has it, with other scores or conditions", card)
                raise InputError(*refusal.faults, advice=Advice.CORRECT)
            corrections.append(Correction(cards[key], card))
        cards[key] = replace(card, plays_off=None, mark="")
    after = replace(event, entered=tuple(cards.values()))
    marked = [card for card in new_cards.values() if card.mark]
    for card in sorted(marked, key=lambda card: bool(card.strokes)):
        after = marks.taken_out(after, card)
    if corrections:
        after = corrected(after, corrections)
    return _waiting_for_the_rest(event, _without_outdated_throws(event, after)), corrections


def at_the_table(event: Event, names: Collection[str]) -> Event:
    """Return the event with these table golfers. A name that it lacks joins the field."""
    require_one_meaning(names, event.names)
    known = spellings(event.names)
    names = [known.setdefault(name_key(name), name) for name in names]
    for name in names:
        if event.has_begun and name not in event.table_golfers:
            raise InputError(f"{name} cannot come to the table now: the event has begun")
        if name in event.field.own_games:
            raise InputError(_played_two_ways(event, name))
    return replace(event, at_the_table=tuple(dict.fromkeys([*event.at_the_table, *names])))


def withdrawn(event: Event, given_name: str) -> Event:
    """Withdraw a golfer, after the rounds that are played and any more whole ones that they have entered."""
    require_one_meaning([given_name], event.names)
    name = spellings(event.names).get(name_key(given_name))
    if name is None:
        hint = nearest(given_name, event.names)
        raise InputError(f"{quoted(given_name)} is not in the field, and cannot withdraw. {hint}")
    if name in dict(event.withdrawals):
        return event
    if event.finished:
        raise InputError(f"{name} cannot withdraw: the event is over")
    if name in event.missed_cut:
        raise InputError(f"{name} cannot withdraw: they missed the cut")
    return event.withdrawing(name, len(event.rounds))


def _waiting_for_the_rest(before: Event, after: Event) -> Event:
    """Bring the rest of the field to the table, when scorecards have just come in for most of a league."""

    def has_most(event: Event) -> bool:
        entered = event.with_scorecards | event.withdrawn.intersection(event.table_golfers)
        return len(entered) > max(len(event.names) / 2, AT_ONE_TABLE)

    if before.has_begun or not after.entered or (before.entered and has_most(before)) or not has_most(after):
        return after
    rest = [name for name in after.dice_golfers if name not in after.field.own_games]
    return replace(after, at_the_table=(*after.at_the_table, *rest))


def left_to_the_dice(event: Event, staying: Collection[str]) -> Event:
    """Let the dice play the table golfers who have a card and have not started, apart from those `staying`."""
    others = spellings([*staying, *event.with_scorecards, *event.withdrawn, *(hole.golfer for hole in event.thrown)])
    left = [name for name in event.at_the_table if name_key(name) in others or name not in event.field.golfers]
    return replace(event, at_the_table=tuple(left))


def with_cards_from(event: Event, whole_set: Golfers) -> Event:
    """Give each table golfer their card, if the set has one, for its handicap and the odds on rounds to come."""
    field = event.field
    joining = [whole_set[name] for name in event.table_golfers if name in whole_set and name not in field.golfers]
    golfers = replace(field.golfers, cards=(*field.golfers.cards, *joining))

    def as_on_card(name: str) -> str:
        return golfers[name].name if name in golfers else name

    return replace(
        event,
        field=replace(field, study=field.study.with_golfers(golfers)),
        entered=tuple(replace(card, golfer=as_on_card(card.golfer)) for card in event.entered),
        at_the_table=tuple(map(as_on_card, event.at_the_table)),
    ).with_handicaps({})
