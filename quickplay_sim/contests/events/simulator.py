"""Events in bulk. Each round is drawn from its exact distribution, under conditions that the whole field shares.

Every format is simulated as stroke play is. A hole's *cost* is its score, signed so that the lowest is best, and
shifted so that it is 1 or more. In gross stroke play, that is just the strokes.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.contests import sudden_death
from quickplay_sim.contests.events.event import CUT_AFTER, Event
from quickplay_sim.contests.week import WEEK_CHANCES, Week
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.sampling.alias import NEGLIGIBLE, AliasTables
from quickplay_sim.sampling.dice import Bits, choose, fractions

FAR_BEHIND = 2**24  # strokes, which are added for those who withdraw


class Finishes(NamedTuple):
    """How some simulated events ended. A finish is one golfer near enough to the front of one event.

    Attributes
    ----------
    events, golfers : (finish,)
    ahead, tied : (finish,)
        How many beat the golfer, and how many share their place.
    made_cut : (event, golfer)
    winning_score, had_playoff : (event,)
    cut_line : (event,), or empty if there is no cut
    """

    events: np.ndarray
    golfers: np.ndarray
    ahead: np.ndarray
    tied: np.ndarray
    made_cut: np.ndarray
    winning_score: np.ndarray
    had_playoff: np.ndarray
    cut_line: np.ndarray


def _condition_chances(event: Event) -> list[dict[Combination, float]]:
    """Return the chances of each round's conditions, which are certain once the round has begun."""
    begun = [{each.conditions: 1.0} for each in (*event.rounds, event.round_in_play) if each]
    to_come = range(len(begun) + 1, event.rules.rounds + 1)
    return begun + [event.field.course.conditions.chances(event.settled_for(number)) for number in to_come]


def _week_chances(event: Event) -> dict[Week, float]:
    return WEEK_CHANCES if event.rules.week and not event.has_begun else {event.week: 1.0}


def playing_as_average(event: Event) -> list[str]:
    """Return those whose scores cannot be worked out, since they have no card, or no handicap in a net event."""
    without_handicaps = set(event.without_handicaps)
    return [name for name in event.names if name not in event.field.golfers or name in without_handicaps]


class _Costs:
    """These are the costs of one event's holes."""

    def __init__(self, event: Event) -> None:
        self.scorer = event.scorer
        holes_in_one = self.scorer.table(event.names, 2)[..., 1]
        self.shift = 1 - int((self.scorer.sign * holes_in_one).min())

    def of(self, name: str, strokes: Sequence[int], first: int = 0) -> list[int]:
        return [self.scorer.sign * score + self.shift for score in self.scorer.scores(name, strokes, first)]

    def chances(self, names: Sequence[str], holes: np.ndarray) -> np.ndarray:
        """Turn chances by golfer, setting, hole and strokes into the same by cost."""
        costs = np.maximum(self.scorer.sign * self.scorer.table(names, holes.shape[-1]) + self.shift, 0)
        return (holes.swapaxes(1, 2) @ np.eye(costs.max() + 1)[costs]).swapaxes(1, 2)

    def as_scores(self, costs: np.ndarray, rounds: int) -> np.ndarray:
        return self.scorer.sign * (costs - self.shift * rounds * len(self.scorer.course.holes))


def _hole_chances(event: Event, combinations: list[Combination], costs: _Costs) -> np.ndarray:
    """Return chances by golfer, setting, hole and cost.

    The average golfer is found after the handicaps' strokes, so a guest gets nothing more for their own.
    """
    holes = event.field.hole_chances(combinations)
    if event.rules.week:
        pars = event.field.course.pars
        holes = np.concatenate([week.hole_chances(holes, pars) for week in _week_chances(event)], axis=1)
    if not event.rules.is_gross_stroke_play:
        holes = costs.chances(event.field.golfers.names, holes)
    is_average = np.isin(event.names, playing_as_average(event))
    if is_average.all():
        cause = "net odds need a golfer who has both a card and a handicap"
        raise InputError(cause, advice=Advice.GIVE_ENTRANTS_HANDICAPS)
    if not is_average.any():
        return holes
    known = holes[np.flatnonzero(~is_average)]
    everyone = np.repeat(known.mean(axis=0, keepdims=True), len(is_average), axis=0)
    everyone[~is_average] = known
    return everyone


def _round_tables(holes: np.ndarray) -> AliasTables:
    rounds = dist.summed(holes, NEGLIGIBLE)
    return AliasTables(rounds.reshape(-1, rounds.shape[-1]))


def _known_rounds(event: Event, costs: _Costs) -> np.ndarray:
    """Return the costs of whole rounds, played or entered, by round and golfer. The rest are 0."""
    rounds = [each.strokes for each in event.rounds]
    for number in range(len(rounds) + 1, event.rules.rounds + 1):
        entered = event.scorecards_of(number).items()
        rounds.append({name: card.strokes for name, card in entered if event.is_whole(card)})
    totals = [{name: sum(costs.of(name, strokes)) for name, strokes in each.items()} for each in rounds]
    return np.array([[known.get(name, 0) for name in event.names] for known in totals], np.int32)


def _part_rounds(event: Event) -> dict[int, Mapping[str, Sequence[int]]]:
    """Return the strokes so far in each round that is entered in part, by its place among the rounds."""
    parts: dict[int, dict[str, Sequence[int]]] = {}
    for card in event.entered:
        if card.round and card.round > len(event.rounds) and not event.is_whole(card):
            parts.setdefault(card.round - 1, {})[card.golfer] = card.strokes
    return {**parts, len(event.rounds): event.round_in_play.strokes} if event.round_in_play else dict(parts)


def _known_playoff(event: Event, costs: _Costs) -> np.ndarray:
    """Return the costs of playoff holes, played or entered, by hole and golfer. The rest are 0."""
    known = np.zeros((sudden_death.MOST_HOLES, len(event.names)), np.int32)
    for name, card in event.scorecards_of(None).items():
        known[: len(card.strokes), event.names.index(name)] = costs.of(name, card.strokes[: len(known)])
    for played, hole in enumerate(event.playoff):
        for name, strokes in hole.items():
            (known[played, event.names.index(name)],) = costs.of(name, [strokes], played)
    return known


class Simulator:
    """Plays what is left of an event. A *setting* is a kind of week with a combination of conditions.

    Attributes
    ----------
    week_chances : (week,)
    condition_chances : (round, combination)
    holes : (golfer, setting, hole, cost)
        The chances of costs, for playoffs.
    tables : list of AliasTables
        One for each round, with a row for each golfer and setting. They cover the holes that are still to play.
    so_far : (round, golfer)
        The cost of the holes already played in rounds that are entered in part.
    known_rounds : (round, golfer)
    known_playoff : (playoff hole, golfer)
    leaves_before_cut, leaves : (golfer,)
        Who withdraws before the cut, and who at any time.
    """

    def __init__(self, event: Event) -> None:
        by_round = _condition_chances(event)
        combinations = list(dict.fromkeys(each for chances in by_round for each in chances))
        self.cut = event.rules.cut_in_force
        self.share_first = event.rules.share_first
        self.week_chances = np.array(list(_week_chances(event).values()))
        self.condition_chances = np.array([[chances.get(each, 0.0) for each in combinations] for chances in by_round])
        self.costs = _Costs(event)
        self.known_rounds = _known_rounds(event, self.costs)
        self.known_playoff = _known_playoff(event, self.costs)
        self.leaves_before_cut = np.isin(event.names, list(event.withdrawn_before(CUT_AFTER)))
        self.leaves = np.isin(event.names, [name for name, _ in event.withdrawals])

        holes = _hole_chances(event, combinations, self.costs)
        self.holes = holes.astype(np.float32)
        self.tables = [_round_tables(holes)] * event.rules.rounds
        self.so_far = np.zeros_like(self.known_rounds)
        for index, begun in _part_rounds(event).items():
            to_play = holes.copy()
            for place, name in enumerate(event.names):
                strokes = begun.get(name, ())
                self.so_far[index, place] = sum(self.costs.of(name, strokes))
                to_play[place, :, : len(strokes)] = dist.strokes(holes) == 0  # a hole that is done adds no more
            self.tables[index] = _round_tables(to_play)

    def _settings(self, bits: Bits, count: int) -> np.ndarray:
        """Draw a setting for each round of so many events."""
        settings = np.array([choose(bits, chances, count) for chances in self.condition_chances])
        if len(self.week_chances) > 1:
            settings += choose(bits, self.week_chances, count) * self.condition_chances.shape[1]
        return settings.astype(np.uint32)

    def _round(self, bits: Bits, index: int, settings: np.ndarray, golfers: np.ndarray) -> np.ndarray:
        """Return these golfers' costs in one round, each under their own setting."""
        scores = self.tables[index].draw(bits, golfers * np.uint32(self.holes.shape[1]) + settings)
        if self.so_far[index].any():
            scores = scores + self.so_far[index][golfers]
        known = self.known_rounds[index]
        return np.where(known[golfers] > 0, known[golfers], scores) if known.any() else scores

    def _totals(self, bits: Bits, settings: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return costs that order the field and who made the cut, both by event and golfer, and the cut lines."""
        rounds, events = settings.shape
        everyone = np.arange(len(self.leaves), dtype=np.uint32)
        totals = np.zeros((events, len(everyone)), np.int32)
        for index in range(CUT_AFTER if self.cut else rounds):
            totals += self._round(bits, index, settings[index, :, None], everyone)
        totals[:, self.leaves_before_cut] += FAR_BEHIND
        if not self.cut:
            return totals, np.broadcast_to(~self.leaves, totals.shape), np.empty(0)

        in_the_cut = int((~self.leaves_before_cut).sum())
        last_place = min(self.cut, in_the_cut) - 1
        lines = np.partition(totals, last_place, axis=1)[:, last_place]
        made_cut = totals <= lines[:, None]
        going_on = np.flatnonzero(made_cut)
        their_events, golfers = np.divmod(going_on.astype(np.uint32), np.uint32(len(everyone)))
        final = totals.take(going_on)
        for index in range(CUT_AFTER, rounds):
            final += self._round(bits, index, settings[index].take(their_events), golfers)
        totals += final.max() + 1 - totals.min()  # all who miss the cut finish behind all who make it
        totals.ravel()[going_on] = final
        return totals, made_cut, lines if self.cut < in_the_cut else np.empty(0)

    def _playoffs(self, bits: Bits, events: np.ndarray, golfers: np.ndarray, settings: np.ndarray) -> np.ndarray:
        """Return which of these leaders win their events. `settings` has one for each event."""

        def play(played: int, entries: np.ndarray) -> np.ndarray:
            hole = sudden_death.next_hole(played, self.holes.shape[2])
            at_most = self.holes[golfers[entries], settings[events[entries]], hole, :-1].cumsum(axis=-1)
            drawn = (fractions(bits, len(entries))[:, None] >= at_most).sum(axis=1)
            known = self.known_playoff[played, golfers[entries]]
            return np.where(known > 0, known, drawn)

        return sudden_death.simulate(events, play)

    def finishes(self, bits: Bits, count: int, places: int | None = None) -> Finishes:
        """Play so many events. Keep those in or tied for the first so many `places`, or else all who make the cut."""
        settings = self._settings(bits, count)
        totals, made_cut, cut_lines = self._totals(bits, settings)
        totals[:, self.leaves] += FAR_BEHIND
        if places is None:
            front = np.flatnonzero(made_cut & ~self.leaves)
        else:
            last_place = min(places, int((~self.leaves).sum())) - 1
            front = np.flatnonzero(totals <= np.partition(totals, last_place, axis=1)[:, [last_place]])
        events, golfers = np.divmod(front, totals.shape[1])
        lowest = totals.min(axis=1)

        # Grade 0 is for the winner, 1 for a playoff's losers, 2 for those a stroke behind, and so on.
        grades = totals.take(front) - lowest[events] + 1
        leaders = np.flatnonzero(grades == 1)
        if not self.share_first:
            leaders = leaders[self._playoffs(bits, events[leaders], golfers[leaders], settings[-1])]
        grades[leaders] = 0

        width = grades.max() + 1
        cells = events * width + grades
        in_grade = np.bincount(cells, minlength=count * width).reshape(count, width)
        ahead = in_grade.cumsum(axis=1) - in_grade
        had_playoff = (in_grade[:, :2].sum(axis=1) > 1) & (not self.share_first)
        winning_scores = self.costs.as_scores(lowest, len(settings))
        cut_lines = self.costs.as_scores(cut_lines, CUT_AFTER)
        return Finishes(
            events, golfers, ahead.take(cells), in_grade.take(cells), made_cut, winning_scores, had_playoff, cut_lines
        )
