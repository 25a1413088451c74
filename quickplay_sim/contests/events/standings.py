"""The order of an event's field."""

from collections import Counter
from typing import NamedTuple

from quickplay_sim.contests.events.event import Event
from quickplay_sim.domain.records import gross


class Standing(NamedTuple):
    golfer: str
    missed_cut: bool
    withdrew: bool
    rounds: list[int]  # scores, in the event's own units
    thru: int | None  # holes, while a round is entered in part
    today: int  # the score on those holes
    to_par: int  # with the round in play, as `gross` and `total` are
    gross: int | None  # None if a hole was not played out
    place: int = 0
    sharing: int = 1  # how many golfers have that place

    @property
    def total(self) -> int:
        return sum(self.rounds) + self.today

    @property
    def has_played(self) -> bool:
        return bool(self.rounds or self.thru)

    @property
    def position(self) -> str:
        if self.withdrew:
            return "WD"
        if self.missed_cut:
            return "CUT"
        return f"T{self.place}" if self.sharing > 1 else str(self.place)


def _unplaced(event: Event, name: str, missed_cut: bool) -> Standing:
    rounds = [scores[name] for scores in event.round_scores if name in scores]
    in_play = event.round_in_play.strokes.get(name) if event.round_in_play else None
    thru = None if in_play is None else len(in_play)
    today = sum(event.scorer.scores(name, in_play or ()))
    to_par = event.scorer.to_par(sum(rounds) + today, len(rounds), thru or 0)
    strokes = sum((each.strokes.get(name, ()) for each in event.rounds), in_play or ())
    return Standing(name, missed_cut, name in event.withdrawn, rounds, thru, today, to_par, gross(strokes))


def standings(event: Event) -> list[Standing]:
    """Return the field in order: the winner, the rest who made the cut, those who missed it, and withdrawals."""
    missed_cut = set(event.missed_cut)
    winners = set(event.leaders if event.finished else ())

    def rank(each: Standing) -> tuple[int, ...]:
        if each.withdrew:
            return 2, -len(each.rounds), each.to_par
        return each.missed_cut, each.to_par, each.golfer not in winners

    in_order = sorted((_unplaced(event, name, name in missed_cut) for name in event.names), key=rank)
    sharing = Counter(map(rank, in_order))
    places: dict[tuple[int, ...], int] = {}
    return [
        each._replace(place=places.setdefault(rank(each), place), sharing=sharing[rank(each)])
        for place, each in enumerate(in_order, 1)
    ]
