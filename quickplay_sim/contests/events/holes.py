"""Single holes on the table golfers' scorecards: entering one, going back to one, and correcting one."""

from dataclasses import replace

from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.events.table import HoleThrows
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import Scorecard


def score_on(event: Event, name: str, number: int | None, place: int) -> int | None:
    strokes = event.strokes_entered(name, number)
    return strokes[place] if 0 <= place < len(strokes) else None


def is_begun(event: Event, number: int | None) -> bool:
    return bool(event.scorecards_of(number)) or any(hole.round == number for hole in event.thrown)


def entries_made(event: Event) -> int:
    """Count the throws, and the scores that were given without any."""
    return sum(len(hole.throws) or 1 for hole in event.thrown)


def with_strokes(event: Event, name: str, number: int | None, strokes: tuple[int, ...]) -> Event:
    """Return the event with just these strokes on the golfer's scorecard. A scorecard with none is taken out."""
    cards = {(card.golfer, card.round): card for card in event.entered}
    cards[name, number] = replace(cards.get((name, number), Scorecard(name, number, ())), strokes=strokes)
    return replace(event, entered=tuple(card for card in cards.values() if card.strokes))


def is_last_entered(event: Event, hole: HoleThrows) -> bool:
    """Say whether nothing rests on this hole, as a later round would that came from a file of scorecards."""
    if len(event.strokes_entered(hole.golfer, hole.round)) > hole.place + 1:
        return False
    if hole.round is None:
        return all(len(card.strokes) <= hole.place + 1 for card in event.scorecards_of(None).values())
    later = {(card.golfer, card.round) for card in event.entered if card.round is None or card.round > hole.round}
    return later <= {(each.golfer, each.round) for each in event.thrown}


def back_to(event: Event, number: int | None, place: int) -> Event:
    """Take back the field's play from this round on. In the playoff, it is taken back from this hole on."""
    if number is None or number > event.rules.rounds:
        return replace(event, playoff=event.playoff[:place])
    return replace(event, rounds=event.rounds[: number - 1], playoff=())


def _plays(event: Event, name: str, number: int | None, place: int) -> bool:
    """Say whether the cut and the playoff leave a golfer this hole to play."""
    if number:
        return number <= CUT_AFTER or name not in event.missed_cut
    if event.next_round or place > len(event.playoff):
        return False
    tied = replace(event, playoff=event.playoff[:place], withdrawals=()).leaders
    return len(tied) > 1 and name in tied


def corrected(event: Event, name: str, number: int | None, place: int, score: int) -> Event:
    """Change one hole's score, and play what follows again. The cut may move, but no hole played may be lost."""
    strokes = event.strokes_entered(name, number)
    after = back_to(with_strokes(event, name, number, (*strokes[:place], score, *strokes[place + 1 :])), number, place)
    begun = [hole.where for hole in event.thrown]
    begun += [(card.golfer, card.round, len(card.strokes) - 1) for card in event.entered]
    # Each round keeps its conditions, though a command may have chosen others since it was played.
    try:
        for played in event.rounds[len(after.rounds) :]:
            if after.waiting_for:
                break
            after = after.with_next_round(played.conditions)
        after = after.played(event.rules.rounds)
        is_lost = any(_plays(event, *hole) and not _plays(after, *hole) for hole in begun)
    except InputError:
        is_lost = True
    if is_lost:
        cause = "that score would put one of your golfers out of holes that they have played since"
        raise InputError(f"{cause}, by the cut or the playoff: undo those holes first")
    return after
