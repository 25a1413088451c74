"""Who plays a bet and where: from cards, or from real scorecards, whose golfers need no card."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from quickplay_sim.api import match_scores
from quickplay_sim.api.fields import field_of
from quickplay_sim.api.reading import CourseLike, GolfersLike, Reading, course_for
from quickplay_sim.api.strokes import handicaps_on_cards, place_among, with_stroke_index
from quickplay_sim.contests.bets import MOST_GOLFERS
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.field import Field
from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, shipped
from quickplay_sim.files.sources import TableLike
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

HolesLike: TypeAlias = str | Iterable[int] | int | None


def holes_of(holes: HolesLike) -> tuple[int, ...]:
    """Return the numbers in a text such as `10-18,1-9`, or in a collection."""
    if isinstance(holes, str):
        spans = [typed.plain_span(part.strip(), 1, limits.HOLE_NUMBER) for part in holes.split(",", limits.HOLES)]
        holes = [number for low, high in spans for number in range(low, high + 1)]
    numbers = tuple(given.whole("each of the holes", number, 1) for number in given.several(holes))
    if len(set(numbers)) < len(numbers):
        raise InputError("a hole is named twice, and a bet plays each once")
    return numbers


@dataclass(frozen=True)
class Setting:
    names: tuple[str, ...]
    course: Course
    holes: tuple[Hole, ...]  # those of the bet, in the order of play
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

    @property
    def as_rated(self) -> Course:
        """The bet's holes as a course for handicaps, with their share of the rating's difference from par."""
        course = self.course
        holes = tuple(Hole(number, hole.par) for number, hole in enumerate(self.holes, 1))
        par = sum(hole.par for hole in holes)
        rating = course.rating and par + (course.rating - course.par) * len(holes) / len(course.holes)
        return Course(course.name, holes, rating=rating, slope=course.slope)

    @property
    def field(self) -> Field:
        if self.cards is None:
            raise InputError(f"the dice cannot play this round, since {self.why_no_cards}")
        return self.cards

    @cached_property
    def chances(self) -> Chances:
        return Chances.on_holes(self.field, self.holes)

    def ranked(self, *, needed: bool) -> tuple[tuple[Hole, ...], list[Notice]]:
        """Return the holes with a stroke index, so that strokes have somewhere to fall."""
        if self.holes[0].stroke_index:
            return self.holes, []
        if self.whole_set and (self.cards or self.course.has_cards):
            course, notices = with_stroke_index(self.course, self.whole_set, self.game)
            return tuple(course.hole(hole.number) for hole in self.holes), notices
        if needed:
            raise InputError(
                f"strokes fall by stroke index, and there is none for {self.course.name}: add a row of it to the "
                "scorecards, or a column to the course's holes"
            )
        return self.holes, []


@dataclass(frozen=True)
class MatchArguments:
    reading: Reading
    course: CourseLike | None
    golfers: GolfersLike | None
    golfer: Names
    holes: tuple[int, ...]
    conditions: Conditions
    game: Game
    shots: Names

    def from_cards(self) -> Setting:
        course = DEFAULT_COURSE if self.course is None else self.course
        golfers = DEFAULT_GOLFERS if self.golfers is None else self.golfers
        study, whole_set = self.reading.load(course, golfers, self.golfer, self.conditions, self.game)
        if not given.several(self.golfer) and len(whole_set) > MOST_GOLFERS:
            raise InputError("a match takes two to six golfers", advice=Advice.NAME_GOLFERS)
        cards = field_of(study, whole_set, self.game, self.shots)
        holes = tuple(map(study.course.hole, self.holes)) or study.course.holes
        handicaps = handicaps_on_cards(cards.golfers)
        return Setting(tuple(cards.golfers.names), study.course, holes, handicaps, whole_set, self.game, cards)

    def _field(self, course: Course, whole_set: Golfers, cards: list[Scorecard]) -> Field:
        names = [card.golfer for card in cards]
        conditions = match_scores.agreed_conditions(self.conditions, cards, course)
        for name in given.names("each golfer in shots", self.shots):
            place_among(names, name, "is to play shot by shot")
        return field_of(Study(course, whole_set.select(names), conditions), whole_set, self.game, self.shots)

    def _read(self, scores: TableLike, course: Course | None, net: bool, four_ball: bool) -> Scorecards:
        use = ScoresFor(course, takes_parts=True, takes_pick_ups=True, settles_a_bet=True)
        scorecards = self.reading.scorecards(scores, use._replace(net=net, four_ball=four_ball, holes=self.holes))
        scorecards.require_holes("a bet needs the score on each hole")
        return scorecards

    def from_scores(self, scores: TableLike, net: bool, four_ball: bool) -> Setting:
        reading = self.reading
        course = None if self.course is None else reading.course(self.course, cards=self.game.uses_hole_cards)
        scorecards = self._read(scores, course, net, four_ball)
        cards = match_scores.one_round(scorecards, self.golfer)
        names = tuple(card.golfer for card in cards)
        whole_set = reading.golfers(DEFAULT_GOLFERS if self.golfers is None else self.golfers)
        without = [name for name in names if name not in whole_set]
        course = course or scorecards.own_course
        if course is None and self.golfers is None and not without:  # only the default golfers play the default course
            course = reading.course(DEFAULT_COURSE)
            if not self.holes:
                scorecards.origin.require_same_holes(scorecards.holes, course)
        course = course and match_scores.as_the_card_rates_it(course_for(course, whole_set), scorecards.own_course)

        why_no_cards = ""
        if without:
            why_no_cards = f"there is no golfer card for {listed(without, 6)}"
        elif course is None or (self.game.uses_hole_cards and not course.has_cards):
            why_no_cards = "no course with hole cards is named"
        may_rank = self.golfers is not None or not without or (course and course.name in shipped("courses"))
        played_on = course or match_scores.bare_course(scorecards)
        return Setting(
            names,
            played_on,
            match_scores.holes_played(played_on, scorecards),
            match_scores.handicaps(cards, whole_set, scorecards),
            whole_set if may_rank else None,
            self.game,
            self._field(course, whole_set, cards) if course and not why_no_cards else None,
            why_no_cards,
            match_scores.with_extra_holes(cards, scorecards),
            knows_pars=course is not None,
        )
