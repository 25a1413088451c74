"""Rounds from any courses, put as if they were all played at one venue."""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quickplay_sim.building.venues import Venue, VenueMaker
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import Scorecard

# These are for 18 holes.
SAME_RATING = 0.25
LEAST_AVERAGE = 66  # on a full course


class KnownCourses(NamedTuple):
    named: Course | None  # by the user, for these scores
    by_round: Sequence[Course | None] = ()  # that one, or a shipped one that the round names


class Placed(NamedTuple):
    """Every array is by round."""

    venue: Venue
    strokes: np.ndarray  # over 18 holes, at that venue
    is_known: np.ndarray  # or else the round's own course was assumed
    courses: list[str]  # what tells the rounds' own courses apart
    assumed: str  # the name of the course that was assumed, if one was
    uses_named: bool


class _Group(NamedTuple):
    venue: Venue
    rounds: list[int]
    strokes: np.ndarray  # over 18 holes


def _unless_rated_otherwise(course: Course | None, card: Scorecard, holes: int) -> Course | None:
    """Return a round's course, unless the round has a rating of its own that is not the course's."""
    if course is None or card.rating is None:
        return course
    gap = card.rating / holes - (course.rating or 0) / len(course.holes)
    return course if abs(18 * gap) < SAME_RATING else None


def _conditions_on(course: Course, card: Scorecard) -> Conditions:
    """Return a round's conditions, if the course has hole cards that know them."""
    with contextlib.suppress(InputError):
        if course.has_cards and course.conditions.chances(card.conditions):
            return card.conditions
    return AS_ROLLED


def _over_18(card: Scorecard, holes: int, course: Course) -> float:
    """Scale a round on part of a course, allowing for the par of that part where the holes are known."""
    harder = 0
    if 1 < len(card.strokes) == holes < len(course.holes):
        part = course.pars[card.first_hole - 1 :][:holes]
        harder = part.mean() - course.pars.mean() if len(part) == holes else 0
    return 18 * (sum(card.strokes) / holes - harder)


def _rated_group(cards: Sequence[Scorecard], rounds: list[int], holes: np.ndarray, maker: VenueMaker) -> _Group:
    """Put rounds on one course of their mean rating and slope, at equal differentials."""
    scale = 18 / holes[rounds]
    strokes = np.array([sum(cards[each].strokes) for each in rounds]) * scale
    ratings = np.array([cards[each].rating for each in rounds]) * scale
    slopes = np.array([cards[each].slope for each in rounds], float)
    slope = None if np.isnan(slopes).all() else float(np.nanmean(slopes))
    stretch = np.nan_to_num(slope / slopes, nan=1.0) if slope else 1.0
    return _Group(maker.rated(ratings.mean(), slope), rounds, ratings.mean() + (strokes - ratings) * stretch)


def _assumed_group(
    cards: Sequence[Scorecard], rounds: list[int], holes: np.ndarray, pars: Sequence[int], maker: VenueMaker
) -> _Group:
    strokes = np.array([sum(cards[each].strokes) for each in rounds]) * 18 / holes[rounds]
    par = 18 * float(np.mean(pars)) if pars else None
    if own_pars := [18 * (cards[each].par or 0) / holes[each] for each in rounds if cards[each].par]:
        par = float(np.mean(own_pars))
    if par is None and strokes.mean() < LEAST_AVERAGE:
        return _Group(maker.short(strokes.mean()), rounds, strokes)
    handicaps = np.array([cards[each].handicap for each in rounds], float)
    return _Group(maker.usual_for(strokes, handicaps, par), rounds, strokes)


def place(
    cards: Sequence[Scorecard], holes: np.ndarray, pars: Sequence[int], known: KnownCourses, maker: VenueMaker
) -> Placed:
    """Place each round by its rating, or else by its course, or else on a course that such golfers usually play."""
    courses = list(map(_unless_rated_otherwise, known.by_round, cards, holes))
    rounds_on = defaultdict(list)
    known_conditions = {}
    for number, (card, course) in enumerate(zip(cards, courses)):
        if course:
            given = course.name, card.conditions
            if given not in known_conditions:
                known_conditions[given] = _conditions_on(course, card)
            rounds_on[course.name, known_conditions[given]].append(number)
    groups = []
    for (_, conditions), rounds in rounds_on.items():
        course = courses[rounds[0]]
        assert course is not None
        if venue := maker.of(course, conditions):
            groups.append(
                _Group(venue, rounds, np.array([_over_18(cards[each], holes[each], course) for each in rounds]))
            )
        else:
            pars = course.pars.tolist()

    is_known = np.zeros(len(cards), bool)
    for group in groups:
        is_known[group.rounds] = True
    if rated := [number for number, card in enumerate(cards) if card.rating is not None and not is_known[number]]:
        groups.append(_rated_group(cards, rated, holes, maker))
        is_known[rated] = True
    if not is_known.all():
        groups.append(_assumed_group(cards, np.flatnonzero(~is_known).tolist(), holes, pars, maker))

    weights = [holes[group.rounds].sum() for group in groups]
    venue = Venue.mixed([group.venue for group in groups], weights)
    strokes = np.zeros(len(cards))
    for group in groups:
        strokes[group.rounds] = group.venue.moved(group.strokes, venue)
    return Placed(
        venue=venue,
        strokes=strokes,
        is_known=is_known,
        courses=[card.course or (course.name if course else card.event) for card, course in zip(cards, courses)],
        assumed="" if is_known.all() else groups[-1].venue.name,
        uses_named=any(course is known.named for course in courses),
    )
