"""The low rounds and other records of one event, or of a season's events.

Every finished round counts, even if the golfer then missed the cut or withdrew. Playoff holes do not. Scores are
compared by par, and only with those over as many holes. All who tie for a record hold it.

Records are gross, unless they name a format. A score that covers a hole which was not played out sets no gross record.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple, TypeVar

import numpy as np

from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.domain.text import grouped

NINE = 9
T = TypeVar("T")


class Kind(Enum):
    BEST_ROUND = auto()  # in net strokes or in points
    LOW_ROUND = auto()
    FEWEST_STROKES = auto()  # in a round, where an easier par makes that another round than the low one
    LOW_TOTAL = auto()
    FEWEST_IN_TOTAL = auto()  # likewise
    LOW_NINE = auto()
    MOST_BIRDIES = auto()
    LARGEST_MARGIN = auto()
    BEST_COMEBACK = auto()  # how far behind the leader before the last round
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
    rules: EventRules | None = None  # of an event in its format, if it is in that format's units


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

    def is_played_out(self, first: int = 0, count: int | None = None) -> bool:
        return PICKED_UP not in self.strokes[first:][:count]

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
            strokes = sum(sum(card.strokes) for card in played)
            totals.setdefault(len(played), []).append(Feat(golfer, to_par, strokes, place))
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


def _best_rounds(cards: list[_Card], events: Sequence[Event]) -> Iterator[Record]:
    """Find the most points, or the lowest net score to par, in each format that has them."""
    for played in grouped(cards, lambda card: events[card.event].rules.format).values():
        rules = events[played[0].event].rules
        if rules.is_gross_stroke_play:
            continue
        feats = []
        for card in played:
            event = events[card.event]
            score = event.round_scores[card.round - 1][card.golfer]
            feats.append(Feat(card.golfer, event.scorer.to_par(score, 1), score, card.event, card.round))
        yield Record(Kind.BEST_ROUND, _lowest(feats), rules=rules)


def _round_records(cards: list[_Card], events: Sequence[Event]) -> Iterator[Record]:
    """Find the records among rounds of one length."""
    played_out = [card for card in cards if card.is_played_out()]
    yield from _best_rounds(cards, events)
    yield from _low_scores([card.whole() for card in played_out], Kind.LOW_ROUND, Kind.FEWEST_STROKES)
    yield from _low_totals(played_out, events)
    birdies = (Feat(card.golfer, card.to_par.count(-1), event=card.event, round=card.round) for card in cards)
    yield Record(Kind.MOST_BIRDIES, _most(birdies))
    if len(events) > 1 and played_out:
        yield _best_average(played_out)


def _low_nine(cards: list[_Card]) -> list[Feat]:
    """Find the low nine, unless no round is longer than that."""
    in_nines = [card for card in cards if len(card.holes) % NINE == 0]
    if all(len(card.holes) == NINE for card in in_nines):
        return []
    nines = ((card, first) for card in in_nines for first in range(0, len(card.holes), NINE))
    return _lowest(card.part(first, NINE) for card, first in nines if card.is_played_out(first, NINE))


def _margin_records(events: Sequence[tuple[int, Event]]) -> Iterator[Record]:
    """Find the records of winners in one format. Each event comes with its place among them all."""
    margins = []
    comebacks = []
    for place, event in events:
        for winner in event.leaders if event.finished else ():
            if others := [event.rank(name) for name in event.playing if name != winner]:
                margins.append(Feat(winner, min(others) - event.rank(winner), event=place))
            before_last = {name: event.rank(name, len(event.rounds) - 1) for name in event.rounds[-1].strokes}
            comebacks.append(Feat(winner, before_last[winner] - min(before_last.values()), event=place))
    yield Record(Kind.LARGEST_MARGIN, _most(margins), rules=event.rules)
    yield Record(Kind.BEST_COMEBACK, _most(comebacks), rules=event.rules)


def _win_records(events: Sequence[Event]) -> Iterator[Record]:
    for in_format in grouped(enumerate(events), lambda each: each[1].rules.format).values():
        yield from _margin_records(in_format)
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
        for hole, strokes in zip(course.holes, np.array(rounds).T):
            if len(holed := strokes[strokes != PICKED_UP]):
                averages.append(HoleAverage(course, hole, float((holed - hole.par).mean()), len(holed)))
    hardest = _least(averages, lambda each: -each.to_par)
    if len(hardest) == len(averages):
        return [], []
    return hardest, _least(averages, lambda each: each.to_par)
