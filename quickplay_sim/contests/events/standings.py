"""The order of an event's field."""

from collections import Counter
from typing import NamedTuple

from quickplay_sim.contests.events.event import Event


class Standing(NamedTuple):
    golfer: str
    missed_cut: bool
    withdrew: bool
    rounds: list[int]
    in_play: tuple[int, ...] | None  # strokes by hole, while a round is entered in part
    to_par: int  # with the round in play
    place: int = 0
    sharing: int = 1  # how many golfers have that place

    @property
    def position(self) -> str:
        if self.withdrew:
            return "WD"
        if self.missed_cut:
            return "CUT"
        return f"T{self.place}" if self.sharing > 1 else str(self.place)


def _unplaced(event: Event, name: str, missed_cut: bool) -> Standing:
    course = event.field.course
    rounds = [sum(each.strokes[name]) for each in event.rounds if name in each.strokes]
    to_par = sum(rounds) - course.par * len(rounds)
    in_play = event.round_in_play.strokes.get(name) if event.round_in_play else None
    if in_play:
        to_par += sum(strokes - hole.par for strokes, hole in zip(in_play, course.holes))
    return Standing(name, missed_cut, name in event.withdrawn, rounds, in_play, to_par)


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
