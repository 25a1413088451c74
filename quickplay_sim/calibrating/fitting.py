"""Hole cards, and perhaps QP ratings, fitted to a target by one search or several."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.problem import Problem
from quickplay_sim.calibrating.search import Search
from quickplay_sim.checking.ratings import TOLERANCE, closest
from quickplay_sim.checking.references.base import Label
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course, Fitted, Source
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import TOP_RATING, Golfers
from quickplay_sim.games.quickplay.solver import means_by_rating, solve_holes

RATING_PASSES = 4
CLOSE_ENOUGH = 0.04  # strokes a round, root mean square; ratings that do this well are not tried afresh
LEFT_FOR_RATINGS = 0.05  # strokes a round, best golfer to worst; less is not worth fresh ratings

Cards = tuple[Course, Golfers]


class _RatedFit(NamedTuple):
    course: Course
    golfers: Golfers
    loss: float
    miss: float  # in the rounds of the golfers whose ratings are free, root mean square


def with_source(course: Course, label: Label) -> Course:
    """Record that the course's cards are new, and which recorded scores they were fitted to, if any."""
    sources = list(course.sources)
    if label.fingerprint:
        sources.append(Source(Fitted.CARDS, label.name, label.fingerprint))
    return replace(course, sources=tuple(dict.fromkeys(sources)), cards_file=None)


def fit_cards(problem: Problem) -> Cards:
    """Fit cards of any length, and then shorten those that are too long."""
    course = Search(replace(problem, most_rows={})).run()
    return _shortened(replace(problem, course=course))


def fit_cards_and_ratings(problem: Problem, is_free: np.ndarray) -> Cards:
    """Fit each in turn, from the present ratings or else from fresh ones. `is_free` says whose rating may change."""
    any_length = replace(problem, most_rows={})
    # Ratings serve other courses too, so thin evidence leaves a near fit alone.
    slack = TOLERANCE * (1 - problem.target.golfer_trust)
    fit = _alternate(any_length, is_free, problem.golfers.ratings, slack)
    if fit.miss > max(slack, CLOSE_ENOUGH) and (fresh := _fresh_ratings(any_length, is_free)) is not None:
        fit = min(fit, _alternate(any_length, is_free, fresh, slack), key=lambda each: each.loss)
    return _shortened(replace(problem, course=fit.course, golfers=fit.golfers))


def _too_long(course: Course, problem: Problem) -> list[tuple[int, int]]:
    """Return the rows and the limit of each card that has too many."""
    lengths = {number: card.row_count for number, card in zip(course.numbers, course.cards)}
    return [(lengths[number], most) for number, most in problem.most_rows.items() if lengths[number] > most]


def _shortened(problem: Problem) -> Cards:
    course = problem.course
    if _too_long(course, problem):
        course = Search(replace(problem, scale=problem.scale.shared())).run()
    if too_long := _too_long(course, problem):
        rows, most = max(too_long)
        raise InputError(f"{most} rows are too few for the locks: the readings that they skip make {rows}")
    return course, problem.golfers


def _fresh_ratings(problem: Problem, is_free: np.ndarray) -> np.ndarray | None:
    """Fit cards with no rating tests, and spread the ratings over the misses that remain, if those are large enough."""
    target = problem.target
    ratings = problem.golfers.ratings
    course = Search(replace(problem, target=replace(target, golfer_trust=0.01)), with_tests=False).run()
    solved = solve_holes(course.holes, problem.golfers, target.combinations)
    misses = dist.mean(solved.strokes).sum(axis=2) @ target.chances - target.golfer_means
    if np.ptp(misses[is_free]) <= LEFT_FOR_RATINGS:
        return None
    fresh = np.interp(misses, (misses[is_free].min(), misses[is_free].max()), (1, max(TOP_RATING, ratings.max())))
    return np.where(is_free, fresh.round().astype(int), ratings)


def _alternate(problem: Problem, is_free: np.ndarray, ratings: np.ndarray, slack: float) -> _RatedFit:
    """Fit the cards to the ratings, and the ratings to the cards, until the ratings settle."""
    target = problem.target
    course = problem.course
    everyone = np.arange(len(ratings))
    for _ in range(RATING_PASSES):
        golfers = problem.golfers.rated(ratings)
        search = Search(replace(problem, course=course, golfers=golfers))
        course = search.run()
        means = target.chances @ means_by_rating(course.holes, golfers, target.combinations)
        misses = means - target.golfer_means[:, None]  # (golfer, rating)
        is_out = is_free & (np.abs(misses[everyone, ratings]) > slack)
        ratings = np.where(is_out, closest(misses, ratings), ratings)
        if (ratings == golfers.ratings).all():
            break
    miss = float(np.sqrt(np.mean(misses[everyone, ratings][is_free] ** 2)))
    return _RatedFit(course, problem.golfers.rated(ratings), search.loss, miss)
