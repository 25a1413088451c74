"""From the arguments of a tournament to its event, new or resumed."""

from dataclasses import dataclass
from typing import cast

from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.entering import TableArguments, notices_of_guests, notices_of_marks, notices_of_ratings
from quickplay_sim.api.fields import field_of, with_entrants
from quickplay_sim.api.reading import CourseLike, conditions_of
from quickplay_sim.api.strokes import allowance_of, with_stroke_index
from quickplay_sim.contests.events import entries
from quickplay_sim.contests.events.event import Event, EventRules
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.saved.events import load_event
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import TableLike, path_of


@dataclass(frozen=True, kw_only=True)
class EventArguments(TableArguments):
    """The arguments that `tournament` and `tournament_odds` share."""

    course: CourseLike | None
    golfer: Names
    field: TableLike | None
    shots: Names
    game: str
    conditions: Conditions
    event_rounds: int | None
    cut: int | None
    scoring: str | None
    net: bool | None
    allowance: float | str | None
    share_first: bool | None

    def _rules(self, usual: EventRules) -> EventRules:
        rules = EventRules(
            usual.rounds if self.event_rounds is None else self.event_rounds,
            usual.cut if self.cut is None else self.cut,
            usual.week if self.week is None else self.week,
            usual.scoring if self.scoring is None else cast(Scoring, self.scoring),
            share_first=usual.share_first if self.share_first is None else self.share_first,
        )
        net = usual.net if self.net is None else given.truth("net", self.net)
        allowance = allowance_of(self.allowance, net)
        return rules.made_net(allowance or usual.allowance) if net else rules

    def _with_entries(self, event: Event) -> tuple[Event, list[Notice]]:
        event = entries.at_the_table(event, self.table_golfers)
        if self.scores is None:
            self.reading.require_picks_used()
            return event, self.notices_of_corrections([])
        course = event.field.course
        rules = event.rules
        use = ScoresFor(
            course, event.field.golfers, takes_parts=True, net=rules.net, takes_pick_ups=rules.scoring.is_by_points
        )
        scorecards = self.reading.scorecards(self.scores, use)
        scorecards.require_order()
        after, corrections = entries.entered(event, scorecards, correct=self.corrects)
        notices = [*scorecards.notices(course, event.conditions), *notices_of_marks(event, after)]
        return after, notices + self.notices_of_corrections(corrections)

    def _new(self, seed: int) -> tuple[Event, list[Notice]]:
        rules = self._rules(EventRules())
        game = game_of(self.game)
        course = DEFAULT_COURSE if self.course is None else self.course
        golfers = DEFAULT_GOLFERS if self.golfers is None else self.golfers
        study, whole_set = self.reading.load(course, golfers, self.golfer, self.conditions, game)
        entries.require_one_meaning(self.table_golfers, whole_set.names)
        of_course: list[Notice] = []
        if rules.net:
            with_index, of_course = with_stroke_index(study.course, whole_set, game)
            study = study.with_course(with_index)
        handicaps: dict[str, Handicap] = {}
        if self.field is not None:
            entrants, whole_set, handicaps = with_entrants(
                self.reading, self.field, whole_set, self.table_golfers, net=rules.net
            )
            also_named = study.golfers.names if given.several(self.golfer) else []
            study = study.with_golfers(whole_set.select(entrants + also_named))
        field = field_of(study, whole_set, game, self.shots)
        of_cards = field.require_playable()
        event, of_entries = self._with_entries(Event(field, rules, seed).with_handicaps(handicaps))
        event = entries.with_cards_from(event, whole_set)
        guests = [name for name in event.table_golfers if name not in event.field.golfers]
        return event, [*of_cards, *of_course, *notices_of_guests(guests, event.at_the_table, whole_set), *of_entries]

    def _require_same_rules(self, saved: EventRules) -> None:
        asked = self._rules(saved)
        if asked.rounds != saved.rounds:
            raise InputError(f"the saved event's rounds cannot change from {saved.rounds} to {asked.rounds}")
        if asked.cut != saved.cut:
            raise InputError(f"the saved event's cut cannot change from {saved.cut} to {asked.cut}")
        if asked.week != saved.week:
            raise InputError("a saved event keeps its rule of the week, on or off, as it began")
        if asked.share_first != saved.share_first:
            raise InputError("it is too late to change how the saved event settles a tie for first")
        if asked.format != saved.format:
            raise InputError(f"the saved event cannot change from {saved.format} to {asked.format}")
        if asked.allowance != saved.allowance:
            raise InputError(
                f"the saved event's allowance cannot change from {saved.allowance:g} to {asked.allowance:g}"
            )

    @property
    def _names_cards(self) -> bool:
        if any(source is not None for source in (self.course, self.golfers, self.field)):
            return True
        return bool(given.several(self.golfer) or given.several(self.shots)) or game_of(self.game) != game_of(None)

    def _resumed(self) -> tuple[Event, list[Notice]]:
        event = load_event(path_of("resume", self.resume))
        event = event.sharing_first(self._rules(event.rules).share_first)
        self._require_same_rules(event.rules)
        notices = []
        if conditions_of(self.conditions) != AS_ROLLED and event.next_round:
            event = event.under(self.conditions)
        elif self.conditions not in (AS_ROLLED, event.conditions):
            event.field.course.conditions.describe(self.conditions)  # refuses a name that the course lacks
            notices.append(Notice(Code.ARGUMENT_NOT_USED, name="conditions", why="every round has been played"))
        known = set(event.names)
        event, of_entries = self._with_entries(event)
        guests = [name for name in event.names if name not in known]
        notices += notices_of_guests(guests, event.at_the_table, event.field.golfers)
        if self._names_cards:
            notices.append(Notice(Code.SAVED_CARDS_USED))
        return event, notices + of_entries

    def event(self, seed: int) -> tuple[Event, list[Notice]]:
        """Return the event with all that was entered. A saved event keeps its own seed."""
        event, notices = self._new(seed) if self.resume is None else self._resumed()
        for name in self.withdrawals:
            event = entries.withdrawn(event, name)
        if self.rolls_rest:
            event = entries.left_to_the_dice(event, self.table_golfers)
        event.require_handicaps()
        event.check_entries()
        return event, notices + notices_of_ratings([event])
