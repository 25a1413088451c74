"""One event as far as it has gone: its rounds, the cut, the playoff, and whom it waits for.

A *table golfer* is one whom the user plays, and whose scores are entered. The dice play the rest of the field.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from quickplay_sim.contests import sudden_death
from quickplay_sim.contests.events.conditions import as_spelled, as_thrown, joined, kinds_to_throw, who_chose_what
from quickplay_sim.contests.events.scorer import Scorer
from quickplay_sim.contests.events.table import HoleThrows, Step, StepKind, Way
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.week import Week, rolled_week
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import GameName, Scoring
from quickplay_sim.domain.conditions import KINDS, Combination, Conditions
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import PICKED_UP, Origin, Scorecard
from quickplay_sim.domain.strokes import playing_handicap, usual_allowance
from quickplay_sim.domain.text import listed
from quickplay_sim.sampling.dice import RandomDice

CUT_AFTER = 2  # rounds
SCORINGS = (Scoring.STROKE, Scoring.STABLEFORD, Scoring.MODIFIED_STABLEFORD)


@dataclass(frozen=True)
class EventRules:
    rounds: int = 4
    cut: int = 60  # so many and ties go on; 0 is no cut
    week: bool = False  # whether the rule of the week is in use
    scoring: Scoring = Scoring.STROKE
    allowance: float | None = None  # the percentage of each handicap, or None if the event is gross
    share_first: bool = False  # whether a tie for first stands, with no playoff

    def __post_init__(self) -> None:
        object.__setattr__(self, "rounds", given.whole("the event's rounds", self.rounds, 1, limits.EVENT_ROUNDS))
        object.__setattr__(self, "cut", given.whole("the cut", self.cut, 0))
        object.__setattr__(self, "week", given.truth("week", self.week))
        object.__setattr__(self, "share_first", given.truth("share_first", self.share_first))
        if given.text("the scoring", self.scoring) not in SCORINGS:
            raise given.refusal("an event's scoring", " or ".join(SCORINGS), self.scoring)
        object.__setattr__(self, "scoring", Scoring(self.scoring))

    def made_net(self, allowance: float | None = None) -> "EventRules":
        return replace(self, allowance=allowance or self.allowance or usual_allowance(self.scoring))

    @property
    def net(self) -> bool:
        return self.allowance is not None

    @property
    def is_gross_stroke_play(self) -> bool:
        return self.scoring is Scoring.STROKE and not self.net

    @property
    def format(self) -> str:
        """How the event is decided, in words."""
        return f"{'net' if self.net else 'gross'} {self.scoring.in_words}"

    @property
    def cut_in_force(self) -> int:
        """The cut, or 0 if the event is too short to have one."""
        return self.cut if self.rounds > CUT_AFTER else 0


@dataclass(frozen=True)
class Round:
    conditions: Combination
    strokes: Mapping[str, tuple[int, ...]]  # by golfer and hole


@dataclass(frozen=True)
class Event:
    field: Field
    rules: EventRules
    seed: int
    entered: tuple[Scorecard, ...] = ()  # the table golfers' scorecards
    rounds: tuple[Round, ...] = ()  # those that are finished
    playoff: tuple[Mapping[str, int], ...] = ()  # by hole, the strokes of those still in it
    origin: Origin | None = None  # of the scorecards entered last
    at_the_table: tuple[str, ...] = ()  # named as table golfers, with or without a scorecard yet
    withdrawals: tuple[tuple[str, int], ...] = ()  # each golfer, and how many rounds they play first
    table_game: GameName = GameName.QUICK_PLAY  # of the table golfers who have no way of their own
    ways: Mapping[str, Way] = dataclasses.field(default_factory=dict)  # by table golfer
    throws_conditions: bool = False  # whether the table is asked to throw each round's conditions
    thrown: tuple[HoleThrows, ...] = ()  # in the order of play
    asides: tuple[Step, ...] = ()  # the table's conditions, corrections and withdrawals, in order
    undone: tuple[Step, ...] = ()  # The last is the next to redo.
    handicaps: Mapping[str, Handicap] = dataclasses.field(default_factory=dict)  # by `name_key`, in a net event

    def about(self) -> dict[str, Any]:
        """Return what a result says of its event."""
        return self.field.study.inputs().named() | {
            "event_rounds": self.rules.rounds,
            "cut": self.rules.cut_in_force,
            "week_rule": self.rules.week,
            "scoring": self.rules.scoring,
            "net": self.rules.net,
            "allowance": self.rules.allowance,
            "share_first": self.rules.share_first,
            "through": len(self.rounds),
        }

    # Who plays

    @cached_property
    def table_golfers(self) -> list[str]:
        return list(dict.fromkeys([*self.at_the_table, *(card.golfer for card in self.entered)]))

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.field.golfers.names + self.table_golfers))

    @cached_property
    def with_scorecards(self) -> set[str]:
        return {card.golfer for card in self.entered}

    @property
    def dice_golfers(self) -> list[str]:
        """Those who start the event, and not at the table."""
        others = self.withdrawn_before(1).union(self.table_golfers)
        return [name for name in self.names if name not in others]

    def withdrawing(self, name: str, rounds: int) -> "Event":
        """Withdraw a golfer after so many rounds, and any more whole ones that they have entered."""
        whole_rounds = {card.round for card in self.entered if card.golfer == name and self.is_whole(card)}
        while rounds + 1 in whole_rounds:
            rounds += 1
        return replace(self, withdrawals=(*self.withdrawals, (name, rounds)))

    def withdrawn_before(self, number: int) -> set[str]:
        """Return those who withdraw without playing this round. The playoff counts as the round after the last."""
        return {name for name, rounds in self.withdrawals if rounds < number}

    @cached_property
    def withdrawn(self) -> set[str]:
        return self.withdrawn_before(len(self.rounds) + 1)

    @cached_property
    def playing(self) -> list[str]:
        """Those who have neither missed the cut nor withdrawn."""
        out = self.withdrawn.union(self.missed_cut)
        if out.issuperset(self.names):
            raise InputError(f"with {listed(sorted(self.withdrawn))} withdrawn, no one would be left to play")
        return [name for name in self.names if name not in out]

    @property
    def can_finish(self) -> list[str]:
        """Those who are playing, and will not withdraw after the rounds that they have entered."""
        leaving = dict(self.withdrawals)
        return [name for name in self.playing if name not in leaving]

    # Handicaps

    def handicap_of(self, name: str) -> Handicap | None:
        return self.handicaps.get(name_key(name)) if self.handicaps else None

    def with_handicaps(self, handicaps: Mapping[str, Handicap]) -> "Event":
        """Give a net event these handicaps in place of any that it has. Its cards supply those still missing."""
        if not self.rules.net:
            return self
        cards = self.field.golfers
        on_cards = {name_key(card.name): Handicap(card.handicap) for card in cards if card.handicap is not None}
        stated = {name_key(name): own for name, own in handicaps.items()}
        return replace(self, handicaps={**on_cards, **self.handicaps, **stated})

    @cached_property
    def scorer(self) -> Scorer:
        course = self.field.course
        received = {
            name: playing_handicap(handicap, course, self.rules.allowance)
            for name in self.names
            if self.rules.allowance and (handicap := self.handicap_of(name))
        }
        return Scorer(self.rules.scoring, course, received)

    @property
    def without_handicaps(self) -> list[str]:
        return [name for name in self.names if name not in self.scorer.received] if self.rules.net else []

    def require_handicaps(self) -> None:
        """Refuse a net event that lacks a handicap. A table golfer's may wait for their first scorecard."""
        may_wait = set(self.at_the_table) - self.with_scorecards | self.withdrawn_before(1)
        if names := [name for name in self.without_handicaps if name not in may_wait]:
            cause = f"the event is net, and there is no handicap for {listed(names, 6)}"
            raise InputError(cause, advice=Advice.GIVE_ENTRANTS_HANDICAPS)

    # How they stand. Scores and totals are in the event's own units.

    @cached_property
    def round_scores(self) -> list[dict[str, int]]:
        """Each golfer's score in each finished round."""
        scores = self.scorer.scores
        return [{name: sum(scores(name, strokes)) for name, strokes in each.strokes.items()} for each in self.rounds]

    def total(self, name: str, through: int | None = None) -> int:
        return sum(scores.get(name, 0) for scores in self.round_scores[:through])

    def rank(self, name: str, through: int | None = None) -> int:
        """Return a golfer's total with the sign that makes the lowest best."""
        return self.scorer.sign * self.total(name, through)

    @cached_property
    def cut_line(self) -> int | None:
        """The worst score that made the cut, or None unless someone has missed it."""
        if not self.rules.cut_in_force or len(self.rounds) < CUT_AFTER:
            return None
        ranks = sorted(self.rank(name, CUT_AFTER) for name in self.rounds[CUT_AFTER - 1].strokes)
        line = ranks[: self.rules.cut][-1]
        return self.scorer.sign * line if line < ranks[-1] else None

    @cached_property
    def missed_cut(self) -> list[str]:
        if self.cut_line is None:
            return []
        line = self.scorer.sign * self.cut_line
        return [name for name in self.rounds[CUT_AFTER - 1].strokes if self.rank(name, CUT_AFTER) > line]

    def playoff_scores(self, played: int) -> dict[str, int]:
        """Return the scores on the playoff hole that follows so many."""
        return {name: self.scorer.scores(name, [strokes], played)[0] for name, strokes in self.playoff[played].items()}

    @cached_property
    def leaders(self) -> list[str]:
        ranks = {name: self.rank(name) for name in self.playing}
        for played in reversed(range(len(self.playoff))):
            scores = self.playoff_scores(played)
            if left := {name: self.scorer.sign * scores[name] for name in scores if name not in self.withdrawn}:
                return sudden_death.lowest(left)
        return sudden_death.lowest(ranks)

    @property
    def next_round(self) -> int | None:
        """The number of the first round that is not finished, or None if only a playoff can be left."""
        return len(self.rounds) + 1 if len(self.rounds) < self.rules.rounds else None

    @property
    def finished(self) -> bool:
        if self.next_round:
            return False
        return self.rules.share_first or sudden_death.is_over(len(self.leaders), len(self.playoff))

    def sharing_first(self, share_first: bool) -> "Event":
        """Change how a tie for first is settled. That is open until the event is over or a playoff hole is played."""
        if share_first == self.rules.share_first or self.finished or self.playoff:
            return self
        rounds = tuple(card for card in self.entered if card.round)
        return replace(self, rules=replace(self.rules, share_first=share_first), entered=rounds)

    @property
    def has_begun(self) -> bool:
        return bool(self.rounds or self.round_in_play)

    # What was entered at the table. A round of None is the playoff.

    def scorecards_of(self, number: int | None) -> dict[str, Scorecard]:
        return {card.golfer: card for card in self.entered if card.round == number}

    def strokes_entered(self, name: str, number: int | None) -> tuple[int, ...]:
        card = self.scorecards_of(number).get(name)
        return card.strokes if card else ()

    def refusal(self, cause: str, card: Scorecard) -> InputError:
        """Return an error that names the scorecard's row, if it came from a file."""
        return InputError(self.origin.card_fault(cause, card) if self.origin and card.row else cause)

    def is_cut_from(self, card: Scorecard) -> bool:
        """Say whether the scorecard is for a round after the cut, by a golfer who missed it."""
        return (card.round is None or card.round > CUT_AFTER) and card.golfer in self.missed_cut

    def is_whole(self, card: Scorecard) -> bool:
        return len(card.strokes) == len(self.field.course.holes)

    @property
    def waiting_for(self) -> list[str]:
        """The table golfers whose next round or playoff hole is missing, or entered only in part."""
        if self.finished:
            return []
        if self.next_round:
            golfers = self.playing
            needed = len(self.field.course.holes)
        else:
            golfers = self.leaders
            needed = len(self.playoff) + 1
        ready = {name for name, card in self.scorecards_of(self.next_round).items() if len(card.strokes) >= needed}
        return [name for name in golfers if name in self.table_golfers and name not in ready]

    # Conditions

    @property
    def conditions(self) -> Conditions:
        """The user's choice, for the rounds still to play."""
        return self.field.study.conditions

    def under(self, conditions: Conditions) -> "Event":
        return replace(self, field=replace(self.field, study=self.field.study.under(conditions)))

    @cached_property
    def week(self) -> Week:
        return rolled_week(RandomDice(self.seed, "week")) if self.rules.week else Week.ORDINARY

    def choice_for(self, number: int) -> Conditions:
        """Return what the user's choice and the round's scorecards say together, and refuse any disagreement."""
        table = self.field.course.conditions
        agreed = as_spelled(self.conditions, table)
        choices = {"the conditions chosen": self.conditions}
        for card in self.scorecards_of(number).values():
            choices[f"{card.golfer}'s scorecard"] = card.conditions
            try:
                both = joined(agreed, as_spelled(card.conditions, table))
            except InputError as error:
                raise self.refusal(error.cause, card) from None
            if both is None:
                raise self.refusal(f"conditions disagree within round {number}: {who_chose_what(choices)}", card)
            agreed = both
        return agreed

    def conditions_thrown(self, number: int) -> Step | None:
        return next((step for step in self.asides if step.kind is StepKind.CONDITIONS and step.round == number), None)

    def seeded_faces(self, number: int) -> Throw:
        """Return the face that the seed gives each kind of condition in a round, or 0 if that kind is not rolled."""
        kinds = kinds_to_throw(self.choice_for(number), self.field.course.conditions)
        dice = RandomDice(self.seed, "conditions", number)
        return tuple(dice.throw(1, kind)[0] if kind in kinds else 0 for kind in KINDS)

    def settled_for(self, number: int) -> Conditions:
        """Return what is chosen for a round, with what the table's throw made of the rest."""
        choice = self.choice_for(number)
        thrown = self.conditions_thrown(number)
        return as_thrown(choice, self.field.course.conditions, thrown.dice) if thrown else choice

    def conditions_of(self, number: int | None) -> Combination:
        """Return what a round was played under, or will be. The playoff is under the last round's conditions."""
        number = number or self.rules.rounds
        if number <= len(self.rounds):
            return self.rounds[number - 1].conditions
        return self.field.course.conditions.roll(self.settled_for(number), RandomDice(self.seed, "conditions", number))

    # Playing. The keys of the dice are part of the saved formats, since a saved event goes on with them.

    def playoff_hole(self, played: int) -> Hole:
        holes = self.field.course.holes
        return holes[sudden_death.next_hole(played, len(holes))]

    def _strokes(
        self, names: Sequence[str], holes: Sequence[Hole], conditions: Combination, *key: int | str
    ) -> dict[str, tuple[int, ...]]:
        return self.field.scores(names, holes, conditions, self.week, self.seed, *key)

    def _round_through(self, holes: Sequence[Hole], conditions: Combination | None = None) -> Round:
        """Return the next round, on these holes. Table golfers have as many holes as they have entered."""
        number = len(self.rounds) + 1
        conditions = conditions or self.conditions_of(number)
        entered = self.scorecards_of(number)
        strokes = {name: entered[name].strokes if name in entered else () for name in self.playing}
        by_dice = [name for name in self.playing if name not in self.table_golfers]
        return Round(conditions, strokes | self._strokes(by_dice, holes, conditions, number))

    @cached_property
    def round_in_play(self) -> Round | None:
        """The round that is entered in part, if any. The field keeps pace with the furthest such scorecard."""
        entered = self.scorecards_of(len(self.rounds) + 1)
        lengths = [len(entered[name].strokes) for name in self.waiting_for if name in entered]
        return self._round_through(self.field.course.holes[: max(lengths)]) if lengths else None

    def with_next_round(self, conditions: Combination | None = None) -> "Event":
        return replace(self, rounds=(*self.rounds, self._round_through(self.field.course.holes, conditions)))

    def _next_playoff_hole(self) -> dict[str, int]:
        played = len(self.playoff)
        hole = self.playoff_hole(played)
        entered = self.scorecards_of(None)
        by_dice = [name for name in self.leaders if name not in entered]
        thrown = self._strokes(by_dice, [hole], self.conditions_of(None), "playoff", played)
        return {name: entered[name].strokes[played] if name in entered else thrown[name][0] for name in self.leaders}

    def played(self, through: int) -> "Event":
        """Play to the end of a round, or until a table golfer's score is missing. The last round brings its playoff."""
        event = self
        event.require_handicaps()
        event.check_entries()
        while not event.finished and not event.waiting_for:
            if event.next_round is None:
                event = replace(event, playoff=(*event.playoff, event._next_playoff_hole()))
            elif event.next_round <= through:
                event = event.with_next_round()
            else:
                break
        event.check_entries()
        return event

    def check_entries(self) -> None:
        """Refuse scores that the event, as far as it has gone, has no place for."""
        for card in self.entered:
            if cause := self._why_not(card):
                raise self.refusal(f"{card.golfer} {cause}", card)
        for number in range(len(self.rounds) + 1, self.rules.rounds + 1):
            self.choice_for(number)

    def _why_not(self, card: Scorecard) -> str | None:
        if PICKED_UP in card.strokes and not self.rules.scoring.is_by_points:
            return f"picked up in {card.title}, and stroke play needs every hole's score: give it, or withdraw them"
        if self.is_cut_from(card):
            return f"missed the cut, which fell at {self.cut_line}, and has no {card.title}"
        if card.round and self.is_whole(card) and card.golfer in self.withdrawn_before(card.round):
            return f"withdrew, and has no {card.title}"
        if card.round is None and self.finished and card.golfer not in self.withdrawn:
            needed = sum(card.golfer in hole for hole in self.playoff)
            if len(card.strokes) > needed:
                return f"has {len(card.strokes)} playoff holes entered, and plays {needed}: take the rest out"
        return None
