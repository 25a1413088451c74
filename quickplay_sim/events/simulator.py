"""Events in bulk. Each round is drawn from its exact distribution, under conditions that the whole field shares."""

from dataclasses import dataclass

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.events.event import CUT_AFTER, LONGEST_PLAYOFF, Event
from quickplay_sim.sampling.alias import AliasTables
from quickplay_sim.sampling.dice import Bits, choose, fractions
from quickplay_sim.sampling.histogram import Histogram

TOPS = (5, 10, 20)
MARKETS = ("win", *(f"top{places}" for places in TOPS), "made_cut")


@dataclass(frozen=True)
class Tally:
    sums: np.ndarray  # by market and golfer
    squares: np.ndarray
    winning_score: Histogram
    cut_line: Histogram

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.sums + other.sums,
            self.squares + other.squares,
            self.winning_score + other.winning_score,
            self.cut_line + other.cut_line,
        )


class Simulator:
    """What is left of an event. A table golfer with no card plays on as the field's average golfer.

    Attributes
    ----------
    chances : (round, combination)
    rounds : AliasTables
        A row for each golfer and combination.
    holes : (golfer, combination, hole, strokes)
        Cumulative chances, for playoffs.
    known : (round, golfer)
    known_playoff : (playoff hole, golfer)
        Scores already made, or 0.
    """

    def __init__(self, event: Event, ties_in_full: bool) -> None:
        self.cut, self.ties_in_full = event.rules.cut_in_force, ties_in_full
        table, names = event.field.course.conditions, event.names
        days = [{each.conditions: 1.0} for each in event.rounds]
        days += [table.chances(event.choice_for(number + 1)) for number in range(len(days), event.rules.rounds)]
        combinations = list(dict.fromkeys(each for day in days for each in day))
        self.chances = np.array([[day.get(each, 0.0) for each in combinations] for day in days])

        holes = event.field.holes(combinations)
        holes = np.concatenate([holes, np.repeat(holes.mean(axis=0, keepdims=True), len(names) - len(holes), axis=0)])
        rounds = dist.summed(holes, dist.NEGLIGIBLE)
        self.rounds = AliasTables(rounds.reshape(-1, rounds.shape[-1]))
        self.holes = holes.cumsum(axis=-1)[..., :-1].astype(np.float32)

        self.known = np.zeros((len(days), len(names)), np.int32)
        self.known_playoff = np.zeros((LONGEST_PLAYOFF, len(names)), int)
        places = {name: place for place, name in enumerate(names)}
        for number, known in enumerate(self.known):
            entered = {name: card.strokes for name, card in event.table_cards(number + 1).items()}
            for name, strokes in (event.rounds[number].cards if number < len(event.rounds) else entered).items():
                known[places[name]] = sum(strokes)
        for name, card in event.table_cards(None).items():
            self.known_playoff[: len(card.strokes), places[name]] = card.strokes[:LONGEST_PLAYOFF]
        for known, hole in zip(self.known_playoff, event.playoff):
            known[[places[name] for name in hole]] = list(hole.values())

    def _round(self, bits: Bits, number: int, conditions: np.ndarray, golfers: np.ndarray) -> np.ndarray:
        known = self.known[number]
        drawn = self.rounds.draw(bits, golfers * np.uint32(self.chances.shape[1]) + conditions)
        return np.where(known[golfers] > 0, known[golfers], drawn) if known.any() else drawn

    def _playoff(self, bits: Bits, events: np.ndarray, golfers: np.ndarray, conditions: np.ndarray) -> np.ndarray:
        """Which of the leaders, listed event by event, are left when sudden death is over."""
        left = np.ones(len(events), bool)
        for number, known in enumerate(self.known_playoff):
            tied = np.flatnonzero(left & (np.bincount(events[left], minlength=len(conditions))[events] > 1))
            if not len(tied):
                break
            event, golfer = events[tied], golfers[tied]
            at_most = self.holes[golfer, conditions[event], number % self.holes.shape[2]]
            drawn = (fractions(bits, len(tied))[:, None] >= at_most).sum(axis=1)
            strokes, lowest = np.where(known[golfer] > 0, known[golfer], drawn), np.full(len(conditions), 999)
            np.minimum.at(lowest, event, strokes)
            left[tied] = strokes == lowest[event]
        return left

    def _totals(self, bits: Bits, conditions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By event and golfer, a score that orders the field and whether the cut was made; and the cut lines."""
        everyone = np.arange(self.known.shape[1], dtype=np.uint32)
        totals = np.zeros((conditions.shape[1], len(everyone)), np.int32)
        for number in range(CUT_AFTER if self.cut else len(conditions)):
            totals += self._round(bits, number, conditions[number, :, None], everyone)
        if not self.cut:
            return totals, np.ones(totals.shape, bool), np.empty(0)
        place = min(self.cut, len(everyone)) - 1
        line = np.partition(totals, place, axis=1)[:, place]
        made = totals <= line[:, None]
        going_on = np.flatnonzero(made)
        events, golfers = np.divmod(going_on.astype(np.uint32), np.uint32(len(everyone)))
        final = totals.take(going_on)
        for number in range(CUT_AFTER, len(conditions)):
            final += self._round(bits, number, conditions[number].take(events), golfers)
        totals += final.max() + 1 - totals.min()  # all who miss the cut finish behind all who make it
        totals.ravel()[going_on] = final
        return totals, made, line

    def __call__(self, bits: Bits, count: int) -> Tally:
        conditions = np.array([choose(bits, day, count) for day in self.chances], np.uint32)
        totals, made, line = self._totals(bits, conditions)
        size = totals.shape[1]

        # Only those in or tied for the last paying place need a position.
        last = min(max(TOPS), size) - 1
        front = np.flatnonzero(totals <= np.partition(totals, last, axis=1)[:, [last]])
        events, golfers = np.divmod(front, size)
        winning = totals.min(axis=1)
        behind = totals.take(front) - winning[events]
        leading = np.flatnonzero(behind == 0)
        behind += 1
        behind[leading[self._playoff(bits, events[leading], golfers[leading], conditions[-1])]] = 0

        slots = events * (behind.max() + 1) + behind
        level = np.bincount(slots, minlength=count * (behind.max() + 1)).reshape(count, -1)
        tied, ahead = level.take(slots), (level.cumsum(axis=1) - level).take(slots)
        shares = [np.clip((places - ahead) / tied, 0, 1) for places in (1, *TOPS)]
        if self.ties_in_full:
            shares[1:] = [np.ceil(share) for share in shares[1:]]
        sums, squares = (
            [*(np.bincount(golfers, share**power, size) for share in shares), made.sum(axis=0)] for power in (1, 2)
        )
        return Tally(np.array(sums), np.array(squares), Histogram.of(winning), Histogram.of(line))
