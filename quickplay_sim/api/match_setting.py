"""Who plays a bet and where: from cards, or from real scorecards, whose golfers need no card."""

from dataclasses import dataclass, replace
from functools import cached_property

from quickplay_sim.api.fields import field_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, Reading, conditions_of, course_for
from quickplay_sim.api.strokes import handicaps_on_cards, place_among, with_stroke_index
from quickplay_sim.contests.bets import Bet
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.events.conditions import as_spelled, joined, who_chose_what
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError, Pick
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.text import grouped, listed
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, shipped
from quickplay_sim.files.sources import TableLike
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class Setting:
    names: tuple[str, ...]
    course: Course
    handicaps: dict[str, Handicap]
    whole_set: Golfers | None  # if it may rank the holes
    game: Game
    cards: Field | None  # if the dice can play everyone here
    why_no_cards: str = ""
    entered: tuple[tuple[int, ...], ...] = ()  # by golfer
    knows_pars: bool = True

    @property
    def inputs(self) -> Inputs:
        return self.cards.study.inputs() if self.cards else Inputs(self.course.name if self.knows_pars else None)

    def require_fit(self, bet: Bet) -> None:
        bet.require_fit(self.course)
        if bet.scoring.is_by_points and not self.knows_pars:
            cause = "Stableford points need each hole's par, and the scorecards have no row of pars"
            raise InputError(cause, advice=Advice.NAME_THE_COURSE)

    @property
    def field(self) -> Field:
        if self.cards is None:
            raise InputError(f"the dice cannot play this round: {self.why_no_cards}")
        return self.cards

    @cached_property
    def chances(self) -> Chances:
        self.field.require_playable()
        return Chances.of(self.field)

    def ranked(self, *, needed: bool) -> tuple[Course, list[Notice]]:
        """Return the course with a stroke index, so that strokes have somewhere to fall."""
        if self.whole_set and (self.cards or self.course.has_cards):
            return with_stroke_index(self.course, self.whole_set, self.game)
        if needed and not self.course.holes[0].stroke_index:
            raise InputError(
                f"strokes fall by stroke index, and there is none for {self.course.name}: add a row of it to the "
                "scorecards, or a column to the course's holes"
            )
        return self.course, []


@dataclass(frozen=True)
class MatchArguments:
    reading: Reading
    course: CourseLike | None
    golfers: GolfersLike | None
    golfer: Names
    conditions: Conditions
    game: Game
    shots: Names

    def from_cards(self) -> Setting:
        if not given.several(self.golfer):
            raise InputError("a match takes two to six golfers", advice=Advice.NAME_GOLFERS)
        course = DEFAULT_COURSE if self.course is None else self.course
        golfers = DEFAULT_GOLFERS if self.golfers is None else self.golfers
        study, whole_set = self.reading.load(course, golfers, self.golfer, self.conditions, self.game)
        cards = field_of(study, whole_set, self.game, self.shots)
        handicaps = handicaps_on_cards(cards.golfers)
        return Setting(tuple(cards.golfers.names), study.course, handicaps, whole_set, self.game, cards)

    def _where_played(self, named: Course | None, scorecards: Scorecards, are_default_cards: bool) -> Course | None:
        """Return the course, if it is known. Only the default golfers are taken to have played the default one."""
        course = named or scorecards.own_course
        if course is None and are_default_cards:
            course = self.reading.course(DEFAULT_COURSE)
        if course:
            scorecards.origin.require_same_holes(scorecards.holes, course)
        return course

    def _field(self, course: Course, whole_set: Golfers, cards: list[Scorecard]) -> Field:
        names = [card.golfer for card in cards]
        study = Study(course_for(course, whole_set), whole_set.select(names), _agreed(self.conditions, cards, course))
        for name in given.names("each golfer in shots", self.shots):
            place_among(names, name, "is to play shot by shot")
        return field_of(study, whole_set, self.game, self.shots)

    def from_scores(self, scores: TableLike, net: bool) -> Setting:
        reading = self.reading
        named = None if self.course is None else reading.course(self.course, cards=self.game.uses_hole_cards)
        use = ScoresFor(named, takes_parts=True, net=net, takes_pick_ups=True, settles_a_bet=True)
        scorecards = reading.scorecards(scores, use)
        scorecards.require_holes("a bet needs the score on each hole")
        cards = _one_round(scorecards, self.golfer)
        names = tuple(card.golfer for card in cards)
        whole_set = reading.golfers(DEFAULT_GOLFERS if self.golfers is None else self.golfers)
        without = [name for name in names if name not in whole_set]
        course = self._where_played(named, scorecards, self.golfers is None and not without)

        why_no_cards = ""
        if without:
            why_no_cards = f"{whole_set.name} has no card for {listed(without, 6)}"
        elif course is None or (self.game.uses_hole_cards and not course.has_cards):
            why_no_cards = "no course with hole cards is named"
        may_rank = self.golfers is not None or not without or (course and course.name in shipped("courses"))
        return Setting(
            names,
            _with_their_stroke_index(course or _bare_course(scorecards), scorecards),
            _handicaps(cards, whole_set),
            whole_set if may_rank else None,
            self.game,
            self._field(course, whole_set, cards) if course and not why_no_cards else None,
            why_no_cards,
            _with_extra_holes(cards, scorecards),
            knows_pars=course is not None,
        )


def _bare_course(scorecards: Scorecards) -> Course:
    """Return holes for a bet in which their pars play no part."""
    first = scorecards.cards[0].first_hole
    return Course(scorecards.origin.name, tuple(Hole(first + place, 4) for place in range(scorecards.holes)))


def _with_their_stroke_index(course: Course, scorecards: Scorecards) -> Course:
    return course.with_stroke_index(scorecards.stroke_index) if scorecards.stroke_index else course


def _handicaps(cards: list[Scorecard], whole_set: Golfers) -> dict[str, Handicap]:
    """Return the handicaps on the scorecards, or else on the golfers' own cards."""
    handicaps = {}
    for card in cards:
        if card.plays_off:
            handicaps[card.golfer] = card.plays_off
        elif card.golfer in whole_set and (index := whole_set[card.golfer].handicap) is not None:
            handicaps[card.golfer] = Handicap(index)
    return handicaps


def _one_round(scorecards: Scorecards, golfer: Names) -> list[Scorecard]:
    """Return the scorecards of the golfers named, in that order, or else everyone's."""
    by_golfer = grouped(scorecards.rounds, lambda card: name_key(card.golfer))
    names = [cards[0].golfer for cards in by_golfer.values()]
    wanted = given.names("each golfer", golfer) or names
    places = dict.fromkeys(place_among(names, name, "is named for the bet") for name in wanted)
    cards = [card for place in places for card in by_golfer[name_key(names[place])]]
    if len({card.event for card in cards}) > 1:
        fault = scorecards.origin.fault("a bet is on one round, and the scorecards are from several events")
        raise InputError(replace(fault, way_out=scorecards.one_event))
    if len(cards) > len(places) or len({card.round for card in cards}) > 1:
        first = cards[0]
        pick = Pick("where", "date", first.day) if first.day else Pick("where", "round", str(first.round))
        fault = scorecards.origin.fault("a bet is on one round, and the scorecards are from several")
        raise InputError(replace(fault, way_out=(pick,)))
    return cards


def _with_extra_holes(cards: list[Scorecard], scorecards: Scorecards) -> tuple[tuple[int, ...], ...]:
    entered = []
    for card in cards:
        strokes = card.strokes
        for extra in scorecards.cards:
            if extra.round is None and name_key(extra.golfer) == name_key(card.golfer):
                if len(strokes) % scorecards.holes:
                    cause = f"{card.golfer} has extra holes, and the holes before them are not all entered"
                    raise InputError(scorecards.origin.card_fault(cause, extra))
                strokes += extra.strokes
        entered.append(strokes)
    return tuple(entered)


def _agreed(chosen: Conditions, cards: list[Scorecard], course: Course) -> Conditions:
    """Return what the user's choice and the scorecards say together of the conditions."""
    choices = {"the conditions chosen": conditions_of(chosen)}
    choices |= {f"{card.golfer}'s scorecard": card.conditions for card in cards}
    agreed = as_spelled(chosen, course.conditions)
    for choice in choices.values():
        both = joined(agreed, as_spelled(choice, course.conditions))
        if both is None:
            raise InputError(f"the conditions disagree: {who_chose_what(choices)}")
        agreed = both
    return agreed
