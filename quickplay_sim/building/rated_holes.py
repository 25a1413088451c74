"""A course on the standard, from its scorecard: par, yards, stroke index, rating and slope."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from quickplay_sim.building.golfer_cards import AVERAGE_CARD
from quickplay_sim.building.standard import LADDER, PLACES, STROKES_A_PLACE, TOUR_AVERAGE, StandardHoles, Throwers
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, ConditionsTable, letters_in_effect
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.handicaps import STANDARD_SLOPE
from quickplay_sim.domain.holes import Hole, Layout
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.one_card import score_chances
from quickplay_sim.games.shots.rules import TYPICAL_YARDS, layout_faults

# These come from scripts/fit_standard.py, for a course as its members play it.
EVEN_YARDS = {3: 247, 4: 462, 5: 659}  # at which a hole adds nothing to a place
PER_YARD = 0.0063
PER_INDEX = 0.04  # for each step of stroke index, over 18 holes
YARDS_A_PAR = 200  # for the pars that are not in EVEN_YARDS

USUAL_YARDS = {3: 170, 4: 370, 5: 525}
USUAL_PARS = (4, 4, 3, 5, 4, 4, 3, 4, 5) * 2
# A card's index is the one that it earns here. This is the length, rating and slope of the club in the fit.
USUAL_COURSE = Course(
    "a usual club course",
    tuple(Hole(number, par, USUAL_YARDS[par]) for number, par in enumerate(USUAL_PARS, 1)),
    rating=70.5,
    slope=124,
)
BEST_EIGHT = 0.928  # the mean of the lowest 8 of 20 normal scores lies so many SDs under their mean
RATED_FOR = np.array([-4.0, 0.0, 10.0, 20.0, 36.0])  # a rated course gives these indexes back as nearly as it can
_NO_LETTER = {Combination(): 1.0}


def _yards_for(par: int, by_par: Mapping[int, int]) -> int:
    nearest = int(np.clip(par, min(by_par), max(by_par)))
    return by_par[nearest] + YARDS_A_PAR * (par - nearest)


def _within_par(values: np.ndarray, pars: np.ndarray) -> np.ndarray:
    return values - np.array([values[pars == par].mean() for par in pars])


def _hardness(course: Course) -> np.ndarray:
    """Return what each hole adds to a place. Among holes of one par, yards and stroke index have an equal say."""
    yards = [hole.yards or _yards_for(hole.par, USUAL_YARDS) for hole in course.holes]
    by_yards = PER_YARD * np.subtract(yards, [_yards_for(hole.par, EVEN_YARDS) for hole in course.holes])
    if course.holes[0].stroke_index is None:
        return by_yards
    ranks = np.array([hole.stroke_index for hole in course.holes]).argsort().argsort()
    by_index = -PER_INDEX * ranks * 18 / len(ranks)
    say = 0.5 if all(hole.yards for hole in course.holes) else 1.0
    return by_yards + say * _within_par(by_index - by_yards, course.pars)


def _average_means(holes: Sequence[Hole], combinations: Iterable[Combination], charts: Charts) -> np.ndarray:
    """Return what the tour's average golfer takes shot by shot, by combination and hole."""
    return np.array(
        [[dist.mean(score_chances(AVERAGE_CARD, hole, each, charts)) for hole in holes] for each in combinations]
    )


def _letters(conditions: ConditionsTable, game: ShotByShot) -> dict[str, float]:
    """Return what each letter adds to a place, so that it costs a tour golfer what it does shot by shot."""
    combinations = list(conditions.chances(AS_ROLLED, every=True))
    holes = [Hole(number, par, yards) for number, (par, yards) in enumerate(TYPICAL_YARDS.items(), 1)]
    means = _average_means(holes, combinations, game.charts)
    in_effect = np.column_stack([np.ones(len(means)), letters_in_effect(combinations, conditions.letters)])
    worth = np.linalg.lstsq(in_effect, means @ np.bincount(USUAL_PARS)[3:] / 18)[0][1:]
    return dict(zip(conditions.letters, worth / STROKES_A_PLACE))


def _earned(
    holes: StandardHoles, throwers: Throwers, chances: Mapping[Combination, float], course: Course, held: np.ndarray
) -> np.ndarray:
    """Return the index that each golfer's rounds earn on a rated course, while they play off the index `held`."""
    assert course.rating is not None
    slope = (course.slope or STANDARD_SLOPE) / STANDARD_SLOPE
    count = len(course.holes)
    solved = holes.solve(throwers, list(chances))
    received = held * slope / 18 + (course.rating - course.par) / count  # on a hole
    net_double_bogey = course.pars + 2 + received[:, None]
    counted = np.minimum(dist.strokes(solved), net_double_bogey[:, None, :, None])
    means = (solved * counted).sum(axis=-1)
    variances = (solved * counted**2).sum(axis=-1) - means**2
    shares = np.array(list(chances.values()))
    rounds = 18 * means.mean(axis=2)  # by golfer and combination
    mean = rounds @ shares
    variance = (18 * variances.mean(axis=2) + (rounds - mean[:, None]) ** 2) @ shares
    return (mean - BEST_EIGHT * np.sqrt(variance) - course.rating * 18 / count) / slope


def _usual_holes() -> StandardHoles:
    return StandardHoles(USUAL_COURSE.pars, _hardness(USUAL_COURSE), {})


def indexes(throwers: Throwers) -> np.ndarray:
    """Return each golfer's handicap index."""
    held = np.full(len(throwers.ratings), 54.0)
    for _ in range(6):  # an index limits the scores that count towards it
        held = _earned(_usual_holes(), throwers, _NO_LETTER, USUAL_COURSE, held)
    return held


@cache
def _ladder_indexes() -> np.ndarray:
    return indexes(LADDER)


def places_of(handicaps: np.ndarray) -> np.ndarray:
    return np.interp(handicaps, _ladder_indexes(), PLACES)


def index_misses(holes: StandardHoles, course: Course) -> np.ndarray:
    """Return what golfers earn on a rated course, less their indexes. With no slope, only scratch golfers count."""
    held = RATED_FOR if course.slope else np.zeros(1)
    return _earned(holes, Throwers.at(places_of(held)), course.conditions.chances(AS_ROLLED), course, held) - held


def _rated(holes: StandardHoles, course: Course) -> StandardHoles:
    from scipy.optimize import least_squares  # slow to import

    def changed(change: np.ndarray) -> StandardHoles:
        return replace(holes.harder(change[0]), stretch=np.exp(change[1]) if course.slope else 1.0)

    return changed(least_squares(lambda change: index_misses(changed(change), course), [0.0, 0.0]).x)


def tour_means(course: Course, charts: Charts) -> np.ndarray:
    """Return what the tour's average golfer takes on each hole in the shot-by-shot game."""
    chances = course.conditions.chances(AS_ROLLED)
    return list(chances.values()) @ _average_means(course.holes, chances, charts)


def as_on_tour(holes: StandardHoles, course: Course, game: ShotByShot) -> StandardHoles:
    """Return the holes on which the tour's average golfer scores as in the shot-by-shot game."""
    means = tour_means(course, game.charts)
    return holes.averaging(means, TOUR_AVERAGE, course.conditions.chances(AS_ROLLED))


def is_laid_out(course: Course) -> bool:
    return any(hole.layout != Layout() for hole in course.holes) and not layout_faults(course)


def standard_holes(course: Course, game: ShotByShot) -> StandardHoles:
    """Return how a course plays, by its layouts or else its scorecard, and then by its rating and slope."""
    chances = course.conditions.chances(AS_ROLLED)
    letters = _letters(course.conditions, game)
    usually_added = sum(chance * letters[letter] for each, chance in chances.items() for letter in each.letters)
    holes = StandardHoles(course.pars, _hardness(course) - usually_added, letters)
    if is_laid_out(course):
        holes = as_on_tour(holes, course, game)
    return holes if course.rating is None else _rated(holes, course)
