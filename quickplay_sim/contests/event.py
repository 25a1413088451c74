"""One event and its rules: conditions, the cut, the playoff and the standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from quickplay_sim.contests.field import Field
from quickplay_sim.contests.week import Week, rolled_week
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import KINDS, NO_CONDITIONS, Combination, Conditions
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import Origin, Scorecard
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.text import listed
from quickplay_sim.sampling.dice import RandomDice

CUT_AFTER = 2
LONGEST_PLAYOFF = 200  # holes; cards that can never be parted share the title


@dataclass(frozen=True)
class EventRules:
    rounds: int = 4
    cut: int = 60  # so many and ties go on; 0 is no cut
    week: bool = False  # whether the rule of the week is in use

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", given.whole("the event's rounds", self.rounds, 1, limits.EVENT_ROUNDS))
        object.__setattr__(self, "cut", given.whole("the cut", self.cut, 0))
        object.__setattr__(self, "week", given.truth("week", self.week))

    @property
    def cut_in_force(self) -> int:
        """A short event has none."""
        return self.cut if self.rounds > CUT_AFTER else 0


@dataclass(frozen=True)
class EventState:
    """What a result says of its event."""

    inputs: Inputs
    rules: EventRules
    through: int


@dataclass(frozen=True)
class Round:
    conditions: Combination
    cards: Mapping[str, tuple[int, ...]]


class Thrown(NamedTuple):
    """The dice of one hole at the table, so far. There are none if only its score was given."""

    golfer: str
    round: int | None  # None for the playoff
    place: int  # on the scorecard, from 0
    throws: tuple[Throw, ...] = ()


@dataclass(frozen=True)
class Event:
    field: Field
    rules: EventRules
    seed: int
    entered: tuple[Scorecard, ...] = ()  # played at the table
    rounds: tuple[Round, ...] = ()
    playoff: tuple[Mapping[str, int], ...] = ()  # by hole, the strokes of those still in it
    origin: Origin | None = None  # of the scorecards entered last
    at_the_table: tuple[str, ...] = ()  # named as table golfers, with or without a scorecard yet
    withdrawals: tuple[tuple[str, int], ...] = ()  # each golfer, and the rounds that they play first
    table_game: GameName = GameName.QUICK_PLAY  # where table golfers are played throw by throw
    thrown: tuple[Thrown, ...] = ()  # in the order of play

    @cached_property
    def table_golfers(self) -> list[str]:
        return list(dict.fromkeys([*self.at_the_table, *(card.golfer for card in self.entered)]))

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.field.golfers.names + self.table_golfers))

    @property
    def conditions(self) -> Conditions:
        """The user's choice, for the rounds still to play."""
        return self.field.study.conditions

    def under(self, conditions: Conditions) -> "Event":
        return replace(self, field=replace(self.field, study=self.field.study.under(conditions)))

    @property
    def state(self) -> EventState:
        return EventState(self.field.study.inputs(), self.rules, len(self.rounds))

    @cached_property
    def week(self) -> Week:
        return rolled_week(RandomDice(self.seed, "week")) if self.rules.week else Week.ORDINARY

    def withdrawn_before(self, number: int) -> set[str]:
        """Those who do not play this round. The playoff comes after the last."""
        return {name for name, rounds in self.withdrawals if rounds < number}

    @cached_property
    def withdrawn(self) -> set[str]:
        return self.withdrawn_before(len(self.rounds) + 1)

    def total(self, name: str, through: int | None = None) -> int:
        return sum(sum(each.cards.get(name, ())) for each in self.rounds[:through])

    @cached_property
    def cut_line(self) -> int | None:
        """None unless someone has missed the cut."""
        if not self.rules.cut_in_force or len(self.rounds) < CUT_AFTER:
            return None
        totals = sorted(self.total(name, CUT_AFTER) for name in self.rounds[CUT_AFTER - 1].cards)
        line = totals[: self.rules.cut][-1]
        return line if line < totals[-1] else None

    @cached_property
    def missed_cut(self) -> list[str]:
        if self.cut_line is None:
            return []
        return [name for name in self.rounds[CUT_AFTER - 1].cards if self.total(name, CUT_AFTER) > self.cut_line]

    @cached_property
    def playing(self) -> list[str]:
        """Those who have neither missed the cut nor withdrawn."""
        out = self.withdrawn.union(self.missed_cut)
        if out.issuperset(self.names):
            raise InputError(f"with {listed(sorted(self.withdrawn))} withdrawn, no one would be left to play")
        return [name for name in self.names if name not in out]

    @cached_property
    def leaders(self) -> list[str]:
        for scores in (*reversed(self.playoff), {name: self.total(name) for name in self.playing}):
            if left := {name: strokes for name, strokes in scores.items() if name not in self.withdrawn}:
                break
        lowest = min(left.values())
        return [name for name, strokes in left.items() if strokes == lowest]

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.rules.rounds and (
            len(self.leaders) == 1 or len(self.playoff) == LONGEST_PLAYOFF
        )

    def table_cards(self, number: int | None) -> dict[str, Scorecard]:
        return {card.golfer: card for card in self.entered if card.round == number}

    def strokes_entered(self, name: str, number: int | None) -> tuple[int, ...]:
        card = self.table_cards(number).get(name)
        return card.strokes if card else ()

    def fault(self, cause: str, card: Scorecard) -> InputError:
        return InputError(self.origin.card_fault(cause, card) if self.origin and card.row else cause)

    def is_cut_from(self, card: Scorecard) -> bool:
        """Whether it is for a round after the cut, by a golfer who missed it."""
        return (card.round is None or card.round > CUT_AFTER) and card.golfer in self.missed_cut

    def is_whole(self, card: Scorecard) -> bool:
        return len(card.strokes) == len(self.field.course.holes)

    def choice_for(self, number: int) -> Conditions:
        """What the table's scorecards and the user's choice say of a round's conditions, refusing any disagreement."""
        table, said = self.field.course.conditions, [("the conditions chosen", self.conditions)]
        names = [name and table.find(kind, name).name for kind, name in zip(KINDS, self.conditions.names)]
        for card in self.table_cards(number).values():
            try:
                own = [name and table.find(kind, name).name for kind, name in zip(KINDS, card.conditions.names)]
            except InputError as error:
                raise self.fault(error.cause, card) from None
            said.append((f"{card.golfer}'s scorecard", card.conditions))
            clash = any(ours and theirs and ours != theirs for ours, theirs in zip(names, own))
            names = [ours or theirs for ours, theirs in zip(names, own)]
            if clash or (any(names) and any(choice.off for _, choice in said)):
                stated = [
                    f"{who} ({', '.join(filter(None, choice.names)) or 'none'})"
                    for who, choice in said
                    if choice != Conditions()
                ]
                raise self.fault(f"conditions disagree within round {number}: {listed(stated)}", card)
        return NO_CONDITIONS if any(choice.off for _, choice in said) else Conditions(names[0], names[1], names[2])

    def conditions_for(self, number: int) -> Combination:
        return self.field.course.conditions.roll(self.choice_for(number), RandomDice(self.seed, "conditions", number))

    def check_entries(self) -> None:
        """Refuse scores that the event, as far as it has gone, has no place for."""
        for card in self.entered:
            if self.is_cut_from(card):
                raise self.fault(
                    f"{card.golfer} missed the cut, which fell at {self.cut_line}, and has no {card.title}", card
                )
            if card.round and self.is_whole(card) and card.golfer in self.withdrawn_before(card.round):
                raise self.fault(f"{card.golfer} withdrew, and has no {card.title}", card)
            needed = sum(card.golfer in hole for hole in self.playoff)
            if (
                card.round is None
                and self.finished
                and card.golfer not in self.withdrawn
                and len(card.strokes) > needed
            ):
                raise self.fault(
                    f"{card.golfer} has {len(card.strokes)} playoff holes entered, and plays {needed}", card
                )
        for number in range(len(self.rounds) + 1, self.rules.rounds + 1):
            self.choice_for(number)

    @property
    def waiting_for(self) -> list[str]:
        """Table golfers whose next round or playoff hole is missing, or entered only in part."""
        if len(self.rounds) < self.rules.rounds:
            whole = {name for name, card in self.table_cards(len(self.rounds) + 1).items() if self.is_whole(card)}
            return [name for name in self.playing if name in self.table_golfers and name not in whole]
        if self.finished:
            return []
        entered = {name for name, card in self.table_cards(None).items() if len(card.strokes) > len(self.playoff)}
        return [name for name in self.leaders if name in self.table_golfers and name not in entered]

    def _by_dice(self, name: str, holes: Sequence[Hole], conditions: Combination, *key: int | str) -> tuple[int, ...]:
        """The week has dice of its own, so a seed gives the same throws with the rule and without."""
        strokes = self.field.play(name, holes, conditions, RandomDice(self.seed, name, *key))
        if self.week is Week.ORDINARY:
            return strokes
        dice = RandomDice(self.seed, name, *key, "week")
        return tuple(self.week.score(each, hole.par, dice) for each, hole in zip(strokes, holes))

    def _round_through(self, holes: Sequence[Hole]) -> Round:
        """The next round. Table golfers have as many holes as they have entered."""
        number = len(self.rounds) + 1
        conditions, table, cards = self.conditions_for(number), self.table_cards(number), {}
        for name in self.playing:
            if name in self.table_golfers:
                cards[name] = table[name].strokes if name in table else ()
            else:
                cards[name] = self._by_dice(name, holes, conditions, number)
        return Round(conditions, cards)

    @cached_property
    def round_in_play(self) -> Round | None:
        """While a round is entered in part, the field keeps pace with the furthest such scorecard."""
        cards = self.table_cards(len(self.rounds) + 1)
        parts = [len(cards[name].strokes) for name in self.waiting_for if name in cards]
        return self._round_through(self.field.course.holes[: max(parts)]) if parts else None

    @property
    def has_begun(self) -> bool:
        return bool(self.rounds or self.round_in_play)

    def _next_round(self) -> "Event":
        return replace(self, rounds=(*self.rounds, self._round_through(self.field.course.holes)))

    def playoff_hole(self, played: int) -> Hole:
        """The one that comes after so many."""
        holes = self.field.course.holes
        return holes[played % len(holes)]

    def _next_playoff_hole(self) -> "Event":
        played, table, strokes = len(self.playoff), self.table_cards(None), {}
        for name in self.leaders:
            if name in table:
                strokes[name] = table[name].strokes[played]
            else:
                hole, conditions = self.playoff_hole(played), self.rounds[-1].conditions
                (strokes[name],) = self._by_dice(name, [hole], conditions, "playoff", played)
        return replace(self, playoff=(*self.playoff, strokes))

    def step(self) -> "Event":
        """One more round or playoff hole. It must be neither finished nor waiting."""
        return self._next_round() if len(self.rounds) < self.rules.rounds else self._next_playoff_hole()

    def played(self, through: int) -> "Event":
        """Play to the end of a round (the last brings its playoff), or until a table golfer's score is missing."""
        event = self
        event.check_entries()
        while not (event.finished or event.waiting_for or through <= len(event.rounds) < event.rules.rounds):
            event = event.step()
        event.check_entries()
        return event
