"""One event and its rules: conditions, the cut, the playoff and the standings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from quickplay_sim.domain.conditions import KINDS, NO_CONDITIONS, Combination, Conditions
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.domain.text import listed
from quickplay_sim.events.field import Field
from quickplay_sim.sampling.dice import RandomDice

CUT_AFTER = 2
LONGEST_PLAYOFF = 200  # holes; cards that can never be parted share the title


@dataclass(frozen=True)
class Round:
    conditions: Combination
    cards: Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class Event:
    field: Field
    conditions: Conditions
    event_rounds: int
    cut: int
    seed: int
    entered: tuple[Scorecard, ...] = ()  # played at the table
    rounds: tuple[Round, ...] = ()
    playoff: tuple[Mapping[str, int], ...] = ()  # by hole, the strokes of those still in it
    scores_file: str | None = None

    @cached_property
    def table_golfers(self) -> list[str]:
        return list(dict.fromkeys(card.golfer for card in self.entered))

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.field.golfers.names + self.table_golfers))

    @property
    def has_cut(self) -> bool:
        return self.cut > 0 and self.event_rounds > CUT_AFTER

    @property
    def about(self) -> dict[str, Any]:
        course = self.field.course
        return {
            "course": course.name,
            "golfer_set": self.field.golfers.name,
            "conditions": course.conditions.describe(self.conditions),
            "event_rounds": self.event_rounds,
            "cut": self.cut if self.has_cut else 0,
            "through": len(self.rounds),
        }

    def total(self, name: str, through: int | None = None) -> int:
        return sum(sum(each.cards.get(name, ())) for each in self.rounds[:through])

    @cached_property
    def cut_line(self) -> int | None:
        if not self.has_cut or len(self.rounds) < CUT_AFTER:
            return None
        return sorted(self.total(name, CUT_AFTER) for name in self.names)[: self.cut][-1]

    @cached_property
    def playing(self) -> list[str]:
        """Those who have not missed the cut."""
        return [name for name in self.names if self.cut_line is None or self.total(name, CUT_AFTER) <= self.cut_line]

    @property
    def leaders(self) -> list[str]:
        scores = self.playoff[-1] if self.playoff else {name: self.total(name) for name in self.playing}
        lowest = min(scores.values())
        return [name for name, strokes in scores.items() if strokes == lowest]

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.event_rounds and (
            len(self.leaders) == 1 or len(self.playoff) == LONGEST_PLAYOFF
        )

    def table_cards(self, number: int | None) -> dict[str, Scorecard]:
        return {card.golfer: card for card in self.entered if card.round == number}

    def fault(self, cause: str, card: Scorecard) -> InputError:
        return InputError(Fault(cause, self.scores_file if card.row else None, card.row))

    def choice_for(self, number: int) -> Conditions:
        """What the table's scorecards and the user's choice say of a round's conditions, refusing any disagreement."""
        table, said = self.field.course.conditions, [("the conditions chosen", self.conditions)]
        names = [name and table.find(kind, name).name for kind, name in zip(KINDS, self.conditions.names)]
        for card in self.table_cards(number).values():
            try:
                own = [name and table.find(kind, name).name for kind, name in zip(KINDS, card.conditions.names)]
            except InputError as error:
                raise self.fault(str(error), card) from None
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
            if (card.round is None or card.round > CUT_AFTER) and card.golfer not in self.playing:
                raise self.fault(
                    f"{card.golfer} missed the cut, which fell at {self.cut_line}, and has no {card.title}", card
                )
            needed = sum(card.golfer in hole for hole in self.playoff)
            if card.round is None and self.finished and len(card.strokes) > needed:
                raise self.fault(
                    f"{card.golfer} has {len(card.strokes)} playoff holes entered, and plays {needed}", card
                )
        for number in range(len(self.rounds) + 1, self.event_rounds + 1):
            self.choice_for(number)

    @property
    def waiting_for(self) -> list[str]:
        """Table golfers whose next round or playoff hole is missing."""
        if len(self.rounds) < self.event_rounds:
            cards = self.table_cards(len(self.rounds) + 1)
            return [name for name in self.playing if name in self.table_golfers and name not in cards]
        entered = {name for name, card in self.table_cards(None).items() if len(card.strokes) > len(self.playoff)}
        return (
            []
            if self.finished
            else [name for name in self.leaders if name in self.table_golfers and name not in entered]
        )

    def _next_round(self) -> "Event":
        number = len(self.rounds) + 1
        conditions, table, cards = self.conditions_for(number), self.table_cards(number), {}
        for name in self.playing:
            dice, holes = RandomDice(self.seed, name, number), self.field.course.holes
            cards[name] = (
                table[name].strokes
                if name in table
                else tuple(self.field.play(name, hole, conditions, dice) for hole in holes)
            )
        return replace(self, rounds=(*self.rounds, Round(conditions, cards)))

    def _next_playoff_hole(self) -> "Event":
        number, holes, table = len(self.playoff), self.field.course.holes, self.table_cards(None)
        strokes = {
            name: table[name].strokes[number]
            if name in table
            else self.field.play(
                name,
                holes[number % len(holes)],
                self.rounds[-1].conditions,
                RandomDice(self.seed, name, "playoff", number),
            )
            for name in self.leaders
        }
        return replace(self, playoff=(*self.playoff, strokes))

    def played(self, through: int) -> "Event":
        """Play to the end of a round (the last brings its playoff), or until a table golfer's score is missing."""
        event = self
        event.check_entries()
        while not (event.finished or event.waiting_for or through <= len(event.rounds) < event.event_rounds):
            event = event._next_round() if len(event.rounds) < event.event_rounds else event._next_playoff_hole()
        event.check_entries()
        return event
