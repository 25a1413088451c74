"""The low rounds and other records of one event, or of a season's events.

Every finished round counts, even if the golfer then missed the cut or withdrew. Playoff holes do not. Scores are
compared by par, and only with those over as many holes. All who tie for a record hold it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple, TypeVar

import numpy as np

from quickplay_sim.contests.events.event import Event
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import grouped

NINE = 9
T = TypeVar("T")


class Kind(Enum):
    LOW_ROUND = auto()
    FEWEST_STROKES = auto()  # in a round, where an easier par makes that another round than the low one
    LOW_TOTAL = auto()
    FEWEST_IN_TOTAL = auto()  # likewise
    LOW_NINE = auto()
    MOST_BIRDIES = auto()
    LARGEST_MARGIN = auto()
    BEST_COMEBACK = auto()  # strokes behind the leader before the last round
    MOST_WINS = auto()
    BEST_AVERAGE = auto()
    HOLES_IN_ONE = auto()
    ALBATROSSES = auto()
    EAGLES = auto()
    BOGEY_FREE = auto()


class Feat(NamedTuple):
    """What one golfer did. `figure` is the score to par if there are `strokes`, and otherwise a count."""

    golfer: str
    figure: float
    strokes: float | None = None
    event: int | None = None  # its place among the events, from 0
    round: int | None = None
    holes: tuple[Hole, ...] = ()  # if it took only some of a round's
    rounds: int | None = None  # behind an average


class Record(NamedTuple):
    kind: Kind
    feats: list[Feat]
    holes: int | None = None  # in a round, if the events differ in that
    rounds: int | None = None  # in a low total, or the fewest that a best average needs


class HoleAverage(NamedTuple):
    course: Course
    hole: Hole
    to_par: float
    rounds: int


class _Card(NamedTuple):
    """One golfer's finished round."""

    golfer: str
    event: int
    round: int
    holes: tuple[Hole, ...]
    strokes: tuple[int, ...]
    to_par: list[int]  # by hole

    def whole(self) -> Feat:
        return Feat(self.golfer, sum(self.to_par), sum(self.strokes), self.event, self.round)

    def part(self, first: int, count: int) -> Feat:
        span = slice(first, first + count)
        return Feat(
            self.golfer, sum(self.to_par[span]), sum(self.strokes[span]), self.event, self.round, self.holes[span]
        )


def _cards(events: Sequence[Event]) -> Iterator[_Card]:
    for place, event in enumerate(events):
        holes = event.field.course.holes
        for number, played in enumerate(event.rounds, 1):
            for golfer, strokes in played.strokes.items():
                to_par = [score - hole.par for score, hole in zip(strokes, holes)]
                yield _Card(golfer, place, number, holes, strokes, to_par)


def _least(items: Iterable[T], key: Callable[[T], float]) -> list[T]:
    groups = grouped(items, key)
    return groups[min(groups)] if groups else []


def _lowest(feats: Iterable[Feat]) -> list[Feat]:
    return sorted(_least(feats, lambda feat: feat.figure), key=lambda feat: feat.strokes or 0)


def _most(feats: Iterable[Feat]) -> list[Feat]:
    return _least((feat for feat in feats if feat.figure > 0), lambda feat: -feat.figure)


def _low_scores(feats: list[Feat], by_par: Kind, by_strokes: Kind, rounds: int | None = None) -> Iterator[Record]:
    """Find the lowest score to par, and the fewest strokes too if someone else had those."""
    low = _lowest(feats)
    yield Record(by_par, low, rounds=rounds)
    fewest = _least(feats, lambda feat: feat.strokes or 0)
    if not set(fewest) <= set(low):
        yield Record(by_strokes, fewest, rounds=rounds)


def _low_totals(cards: list[_Card], events: Sequence[Event]) -> Iterator[Record]:
    """Find the low total for each length of event, among golfers who played all of its rounds."""
    totals: dict[int, list[Feat]] = {}
    for (place, golfer), played in grouped(cards, lambda card: (card.event, card.golfer)).items():
        if 1 < len(played) == events[place].rules.rounds:
            to_par = sum(sum(card.to_par) for card in played)
            totals.setdefault(len(played), []).append(Feat(golfer, to_par, events[place].total(golfer), place))
    for rounds in sorted(totals, reverse=True):
        yield from _low_scores(totals[rounds], Kind.LOW_TOTAL, Kind.FEWEST_IN_TOTAL, rounds)


def _best_average(cards: list[_Card]) -> Record:
    """Find the best average among golfers with at least half as many rounds as anyone."""
    by_golfer = grouped(cards, lambda card: card.golfer)
    needed = (max(map(len, by_golfer.values())) + 1) // 2
    averages = []
    for golfer, played in by_golfer.items():
        if len(played) >= needed:
            to_par = sum(sum(card.to_par) for card in played)
            strokes = sum(sum(card.strokes) for card in played)
            averages.append(Feat(golfer, to_par / len(played), strokes / len(played), rounds=len(played)))
    return Record(Kind.BEST_AVERAGE, _lowest(averages), rounds=needed)


def _round_records(cards: list[_Card], events: Sequence[Event]) -> Iterator[Record]:
    """Find the records among rounds of one length."""
    yield from _low_scores([card.whole() for card in cards], Kind.LOW_ROUND, Kind.FEWEST_STROKES)
    yield from _low_totals(cards, events)
    birdies = (Feat(card.golfer, card.to_par.count(-1), event=card.event, round=card.round) for card in cards)
    yield Record(Kind.MOST_BIRDIES, _most(birdies))
    if len(events) > 1:
        yield _best_average(cards)


def _low_nine(cards: list[_Card]) -> list[Feat]:
    """Find the low nine, unless no round is longer than that."""
    in_nines = [card for card in cards if len(card.holes) % NINE == 0]
    if all(len(card.holes) == NINE for card in in_nines):
        return []
    return _lowest(card.part(first, NINE) for card in in_nines for first in range(0, len(card.holes), NINE))


def _win_records(events: Sequence[Event]) -> Iterator[Record]:
    margins = []
    comebacks = []
    for place, event in enumerate(events):
        for winner in event.leaders if event.finished else ():
            if others := [event.total(name) for name in event.playing if name != winner]:
                margins.append(Feat(winner, min(others) - event.total(winner), event=place))
            before_last = {name: event.total(name, len(event.rounds) - 1) for name in event.rounds[-1].strokes}
            comebacks.append(Feat(winner, before_last[winner] - min(before_last.values()), event=place))
    yield Record(Kind.LARGEST_MARGIN, _most(margins))
    yield Record(Kind.BEST_COMEBACK, _most(comebacks))
    if len(events) > 1:
        in_standings = takewhile(lambda event: event.finished, events)
        wins = Counter(name for event in in_standings for name in event.leaders)
        yield Record(Kind.MOST_WINS, _most(Feat(name, count) for name, count in wins.items()))


def _rare_scores(cards: list[_Card]) -> Iterator[Record]:
    """List every one of each. A hole in one is also an eagle or an albatross, as its par makes it."""
    holes = [
        card.part(place, 1)
        for card in cards
        for place, to_par in enumerate(card.to_par)
        if to_par <= -2 or card.strokes[place] == 1
    ]
    yield Record(Kind.HOLES_IN_ONE, [feat for feat in holes if feat.strokes == 1])
    yield Record(Kind.ALBATROSSES, [feat for feat in holes if feat.figure <= -3])
    yield Record(Kind.EAGLES, [feat for feat in holes if feat.figure == -2])
    bogey_free = [card.whole() for card in cards if max(card.to_par) <= 0]
    yield Record(Kind.BOGEY_FREE, sorted(bogey_free, key=lambda feat: feat.figure))


def records(events: Sequence[Event]) -> list[Record]:
    """Return the records that anyone holds, in the order of their kinds."""
    cards = list(_cards(events))
    by_length = grouped(cards, lambda card: len(card.holes))
    found = [
        record._replace(holes=holes if len(by_length) > 1 else None)
        for holes in sorted(by_length, reverse=True)
        for record in _round_records(by_length[holes], events)
    ]
    found += [Record(Kind.LOW_NINE, _low_nine(cards)), *_win_records(events), *_rare_scores(cards)]
    return sorted((record for record in found if record.feats), key=lambda record: record.kind.value)


def hardest_and_easiest(events: Sequence[Event]) -> tuple[list[HoleAverage], list[HoleAverage]]:
    """Return the holes with the highest and the lowest average to par, or none if all holes have the same."""
    averages = []
    for on_course in grouped(events, lambda event: (event.field.course.name, *event.field.course.pars)).values():
        course = on_course[0].field.course
        rounds = [strokes for event in on_course for each in event.rounds for strokes in each.strokes.values()]
        if rounds:
            to_par = (np.array(rounds) - course.pars).mean(axis=0).tolist()
            averages += [HoleAverage(course, hole, mean, len(rounds)) for hole, mean in zip(course.holes, to_par)]
    hardest = _least(averages, lambda each: -each.to_par)
    if len(hardest) == len(averages):
        return [], []
    return hardest, _least(averages, lambda each: each.to_par)
