"""From `net`, `allowance` and `strokes` to what each golfer receives, for bets, events and score sheets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from quickplay_sim.api.reading import Reading
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given, typed
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.names import Namesakes, name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.strokes import MOST_A_HOLE, off_the_lowest, playing_handicap, usual_allowance
from quickplay_sim.domain.text import listed, nearest, quoted
from quickplay_sim.files.shipped import DEFAULT_GOLFERS, tour_courses
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

StrokesLike: TypeAlias = Mapping[str, int] | Iterable[str] | str | None
MOST_ALLOWANCE = 200  # percent


def allowance_of(allowance: float | str | None, net: bool) -> float | None:
    if allowance is None:
        return None
    if not net:
        raise InputError("an allowance is a share of each handicap, and the scores count gross", advice=Advice.ADD_NET)
    if isinstance(allowance, str):
        allowance = typed.decimal(allowance.removesuffix("%").strip(), -999, 999)
    percent = given.number("the allowance", allowance, 0, MOST_ALLOWANCE)
    if percent <= 1:
        raise InputError(f"the allowance is a percentage: for {percent:.0%}, give {100 * percent:g}")
    return percent


def _name_and_strokes(text: str) -> tuple[str, int]:
    name, _, number = text.rpartition("=")
    number = typed.in_ascii(number).strip()
    if not (name.strip() and re.fullmatch("[-+]?[0-9]{1,9}", number)):
        raise InputError(f"strokes are a golfer and a whole number, such as Ann=3, and not {quoted(text)}")
    if number.startswith("+"):
        raise InputError(f"{quoted(text)} could be strokes received or given back: write {number[1:]} or -{number[1:]}")
    return name.strip(), int(number)


def _pairs(strokes: StrokesLike) -> list[tuple[str, Any]]:
    if hasattr(strokes, "items"):
        return [(given.text("each name in strokes", name), own) for name, own in given.pairs("strokes", strokes)]
    return [_name_and_strokes(text) for text in given.names("each of the strokes", strokes)]


def place_among(names: Sequence[str], name: str, what: str) -> int:
    """Return the place of the golfer whom a name means. `what` says what was asked of them, for a refusal."""
    if doubt := Namesakes(names).doubt(name):
        raise InputError(doubt)
    keys = list(map(name_key, names))
    if name_key(name) not in keys:
        hint = nearest(name, names, f"The golfers are {listed(names)}.")
        raise InputError(f"{quoted(name)} {what}, and is not one of the golfers. {hint}")
    return keys.index(name_key(name))


def handicaps_on_cards(golfers: Golfers) -> dict[str, Handicap]:
    return {card.name: Handicap(card.handicap) for card in golfers if card.handicap is not None}


@dataclass(frozen=True)
class StrokeArguments:
    net: bool
    allowance: float | None
    by_hand: list[tuple[str, Any]]

    @classmethod
    def of(cls, net: bool, allowance: float | str | None, strokes: StrokesLike) -> "StrokeArguments":
        net = given.truth("net", net)
        return cls(net, allowance_of(allowance, net), _pairs(strokes))

    def percent(self, scoring: Scoring, four_ball: bool) -> float | None:
        """Return the allowance in force, if strokes come from handicaps."""
        return (self.allowance or usual_allowance(scoring, four_ball)) if self.net else None

    def _given_by_hand(self, names: Sequence[str], course: Course) -> dict[str, int]:
        most = MOST_A_HOLE * len(course.holes)
        strokes = {}
        for typed_name, own in self.by_hand:
            name = names[place_among(names, typed_name, "is given strokes")]
            if name in strokes:
                raise InputError(f"{name}'s strokes are given twice")
            strokes[name] = given.whole(f"{name}'s strokes", own, -most, most)
        return strokes

    def received(
        self, names: Sequence[str], handicaps: Mapping[str, Handicap], course: Course, scoring: Scoring, four_ball: bool
    ) -> tuple[dict[str, int], list[Notice]]:
        """Return each golfer's strokes for the round. Those given by hand stand in place of a handicap's."""
        by_hand = self._given_by_hand(names, course)
        percent = self.percent(scoring, four_ball)
        if percent is None:
            return dict.fromkeys(names, 0) | by_hand, []
        if without := [name for name in names if name not in handicaps and name not in by_hand]:
            raise InputError(f"there is no handicap for {listed(without, 6)}", advice=Advice.GIVE_HANDICAPS)
        playing = {name: playing_handicap(handicaps[name], course, percent) for name in names if name in handicaps}
        strokes = (off_the_lowest(playing) if scoring.is_by_holes else playing) | by_hand
        used = [handicaps[name] for name in names if name not in by_hand]
        notices = notices_of_rating(used, course)
        if self.allowance and any(each.basis is Basis.PLAYING for each in used):
            notices.append(Notice(Code.ARGUMENT_NOT_USED, name="allowance", why="a playing handicap has had its own"))
        return {name: strokes[name] for name in names}, notices


def notices_of_rating(handicaps: Iterable[Handicap], course: Course) -> list[Notice]:
    if course.rating is None and any(each.basis is Basis.INDEX for each in handicaps):
        return [Notice(Code.NO_COURSE_RATING, course=course.name, holes=len(course.holes))]
    return []


def with_stroke_index(course: Course, whole_set: Golfers, game: Game) -> tuple[Course, list[Notice]]:
    """Return the course with a stroke index. One that has none ranks its holes by their mean over par.

    The ranks must be the same when a bet is priced, printed and settled, so they do not depend on who plays or on
    the conditions chosen. They are the whole set's, or on a shipped tour course the default golfers'.
    """
    if course.holes[0].stroke_index:
        return course, []
    golfers = whole_set
    if course.name in tour_courses() and whole_set.name != DEFAULT_GOLFERS:
        golfers = Reading().golfers(DEFAULT_GOLFERS)
    study = Study(course, golfers)
    study.require_playable(game)
    conditions = study.chances()
    means = dist.mean(study.solve_holes(game, list(conditions)).strokes).mean(axis=0)  # by combination and hole
    over_par = np.array(list(conditions.values())) @ means - course.pars
    ranks = np.argsort(-over_par.round(9), kind="stable").argsort() + 1
    return course.with_stroke_index(ranks), [Notice(Code.NO_STROKE_INDEX, course=course.name, golfer_set=golfers.name)]
