"""Events in bulk. Each round is drawn from its exact distribution, under conditions that the whole field shares."""

from typing import NamedTuple

import numpy as np

from quickplay_sim.contests.event import CUT_AFTER, LONGEST_PLAYOFF, Event
from quickplay_sim.contests.week import WEEK_CHANCES, Week
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.sampling.alias import NEGLIGIBLE, AliasTables
from quickplay_sim.sampling.dice import Bits, choose, fractions

FAR_BEHIND = 2**24  # strokes, for those who have withdrawn


class Finishes(NamedTuple):
    """Of some simulated events.

    Attributes
    ----------
    events, golfers, ahead, tied : (finish,)
        For each golfer who finished near enough to the front: how many beat them, and how many share their place.
    made_cut : (event, golfer)
    winning_score, had_playoff : (event,)
    cut_line : (event,), or empty
    """

    events: np.ndarray
    golfers: np.ndarray
    ahead: np.ndarray
    tied: np.ndarray
    made_cut: np.ndarray
    winning_score: np.ndarray
    had_playoff: np.ndarray
    cut_line: np.ndarray


def _days(event: Event) -> list[dict[Combination, float]]:
    """The chances of each round's conditions."""
    days = [{each.conditions: 1.0} for each in (*event.rounds, event.round_in_play) if each]
    table = event.field.course.conditions
    return days + [table.chances(event.choice_for(number + 1)) for number in range(len(days), event.rules.rounds)]


def _weeks(event: Event) -> dict[Week, float]:
    is_known = event.has_begun or not event.rules.week
    return {event.week: 1.0} if is_known else WEEK_CHANCES


def _round_tables(holes: np.ndarray) -> AliasTables:
    rounds = dist.summed(holes, NEGLIGIBLE)
    return AliasTables(rounds.reshape(-1, rounds.shape[-1]))


class Simulator:
    """What is left of an event. A table golfer with no card plays on as the field's average golfer.

    A *setting* is a kind of week and a combination of conditions.

    Attributes
    ----------
    weeks : (week,)
    chances : (round, combination)
    tables : list of AliasTables
        By round, with a row for each golfer and setting. They are for the holes that are still to play.
    holes : (golfer, setting, hole, strokes)
        Chances, for playoffs.
    known, so_far : (round, golfer)
    known_playoff : (playoff hole, golfer)
        Scores already made, or 0: of whole rounds, of the round in play, and of playoff holes.
    not_in_cut, withdrawn : (golfer,)
        Who withdraws before the cut, and who at any time.
    """

    def __init__(self, event: Event) -> None:
        self.cut, names, days, weeks = event.rules.cut_in_force, event.names, _days(event), _weeks(event)
        combinations = list(dict.fromkeys(each for day in days for each in day))
        self.weeks = np.array(list(weeks.values()))
        self.chances = np.array([[day.get(each, 0.0) for each in combinations] for day in days])
        self.not_in_cut = np.isin(names, list(event.withdrawn_before(CUT_AFTER)))
        self.withdrawn = np.isin(names, list(dict(event.withdrawals)))

        holes = event.field.holes(combinations)
        if guests := len(names) - len(holes):
            holes = np.concatenate([holes, np.repeat(holes.mean(axis=0, keepdims=True), guests, axis=0)])
        if event.rules.week:
            holes = np.concatenate([week.holes(holes, event.field.course.pars) for week in weeks], axis=1)
        self.settings = holes.shape[1]
        self.tables = [_round_tables(holes)] * len(days)
        self.holes = holes.astype(np.float32)
        self.so_far = np.zeros((len(days), len(names)), np.int32)
        if in_play := event.round_in_play:
            for place, name in enumerate(names):
                strokes = in_play.cards.get(name, ())
                holes[place, :, : len(strokes)] = dist.strokes(holes) == 0
                self.so_far[len(event.rounds), place] = sum(strokes)
            self.tables[len(event.rounds)] = _round_tables(holes)
        self._note_scores(event)

    def _note_scores(self, event: Event) -> None:
        places = {name: place for place, name in enumerate(event.names)}
        self.known = np.zeros_like(self.so_far)
        self.known_playoff = np.zeros((LONGEST_PLAYOFF, len(places)), np.int32)
        for number, known in enumerate(self.known):
            entered = {
                name: card.strokes for name, card in event.table_cards(number + 1).items() if event.is_whole(card)
            }
            for name, strokes in (event.rounds[number].cards if number < len(event.rounds) else entered).items():
                known[places[name]] = sum(strokes)
        for name, card in event.table_cards(None).items():
            self.known_playoff[: len(card.strokes), places[name]] = card.strokes[:LONGEST_PLAYOFF]
        for known, hole in zip(self.known_playoff, event.playoff):
            known[[places[name] for name in hole]] = list(hole.values())

    def _round(self, bits: Bits, number: int, settings: np.ndarray, golfers: np.ndarray) -> np.ndarray:
        known, so_far = self.known[number], self.so_far[number]
        drawn = self.tables[number].draw(bits, golfers * np.uint32(self.settings) + settings)
        if so_far.any():
            drawn = drawn + so_far[golfers]
        return np.where(known[golfers] > 0, known[golfers], drawn) if known.any() else drawn

    def _playoff(self, bits: Bits, events: np.ndarray, golfers: np.ndarray, settings: np.ndarray) -> np.ndarray:
        """Which of the leaders, listed event by event, are left when sudden death is over."""
        left = np.ones(len(events), bool)
        for number, known in enumerate(self.known_playoff):
            tied = np.flatnonzero(left & (np.bincount(events[left], minlength=len(settings))[events] > 1))
            if not len(tied):
                break
            event, golfer = events[tied], golfers[tied]
            at_most = self.holes[golfer, settings[event], number % self.holes.shape[2], :-1].cumsum(axis=-1)
            drawn = (fractions(bits, len(tied))[:, None] >= at_most).sum(axis=1)
            strokes, lowest = np.where(known[golfer] > 0, known[golfer], drawn), np.full(len(settings), 999)
            np.minimum.at(lowest, event, strokes)
            left[tied] = strokes == lowest[event]
        return left

    def _settings(self, bits: Bits, count: int) -> np.ndarray:
        """By round and event."""
        settings = np.array([choose(bits, day, count) for day in self.chances])
        if len(self.weeks) > 1:
            settings += choose(bits, self.weeks, count) * self.chances.shape[1]
        return settings.astype(np.uint32)

    def _totals(self, bits: Bits, settings: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By event and golfer, a score that orders the field and whether the cut was made; and the cut lines."""
        everyone = np.arange(self.known.shape[1], dtype=np.uint32)
        totals = np.zeros((settings.shape[1], len(everyone)), np.int32)
        for number in range(CUT_AFTER if self.cut else len(settings)):
            totals += self._round(bits, number, settings[number, :, None], everyone)
        totals[:, self.not_in_cut] += FAR_BEHIND
        if not self.cut:
            return totals, np.broadcast_to(~self.withdrawn, totals.shape), np.empty(0)
        place = min(self.cut, int((~self.not_in_cut).sum())) - 1
        line = np.partition(totals, place, axis=1)[:, place]
        made = totals <= line[:, None]
        going_on = np.flatnonzero(made)
        events, golfers = np.divmod(going_on.astype(np.uint32), np.uint32(len(everyone)))
        final = totals.take(going_on)
        for number in range(CUT_AFTER, len(settings)):
            final += self._round(bits, number, settings[number].take(events), golfers)
        totals += final.max() + 1 - totals.min()  # all who miss the cut finish behind all who make it
        totals.ravel()[going_on] = final
        return totals, made, line if self.cut < (~self.not_in_cut).sum() else np.empty(0)

    def finishes(self, bits: Bits, count: int, places: int | None = None) -> Finishes:
        """Those in or tied for the first so many `places`, or else all who make the cut."""
        settings = self._settings(bits, count)
        totals, made, line = self._totals(bits, settings)
        totals[:, self.withdrawn] += FAR_BEHIND
        if places is None:
            front = np.flatnonzero(made & ~self.withdrawn)
        else:
            last = min(places, int((~self.withdrawn).sum())) - 1
            front = np.flatnonzero(totals <= np.partition(totals, last, axis=1)[:, [last]])
        events, golfers = np.divmod(front, totals.shape[1])
        winning = totals.min(axis=1)
        behind = totals.take(front) - winning[events]
        leading = np.flatnonzero(behind == 0)
        behind += 1
        behind[leading[self._playoff(bits, events[leading], golfers[leading], settings[-1])]] = 0

        slots = events * (behind.max() + 1) + behind
        level = np.bincount(slots, minlength=count * (behind.max() + 1)).reshape(count, -1)
        ahead, had_playoff = (level.cumsum(axis=1) - level).take(slots), level[:, :2].sum(axis=1) > 1
        return Finishes(events, golfers, ahead, level.take(slots), made, winning, had_playoff, line)
