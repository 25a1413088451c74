"""Hole cards, and perhaps QP ratings, fitted to a target."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from quickplay_sim.analysis.ratings import TOLERANCE, closest
from quickplay_sim.design.ladder import rating_tests
from quickplay_sim.design.locks import Locks
from quickplay_sim.design.loss import Target
from quickplay_sim.design.search import Scale, Search
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import TOP_RATING, WORST_READING, Golfers
from quickplay_sim.games.quickplay.solver import means_by_rating, solve_holes

RATING_PASSES = 4
CLOSE_ENOUGH = 0.04  # strokes a round, root mean square; ratings that do this well are not dealt out afresh


def scale_of(course: Course, golfers: Golfers, best: str | None) -> Scale:
    """Every reading on the golfers' cards or the course's. Unless told, the good end is as on the existing cards."""
    columns = []
    for column in range(golfers.readings.shape[1]):
        ends = [
            golfers.readings[:, column].min(),
            golfers.readings[:, column].max(),
            *(1, WORST_READING) * golfers.marked,
        ]
        for card in (hole.card for hole in course.holes if hole.card):
            ends += [card.columns[column][0].low, card.columns[column][-1].high]
        columns.append(range(min(ends), max(ends) + 1))
    return Scale(columns, best or best_end(course) or "low")


def best_end(course: Course) -> str | None:
    slope = sum(
        spans[-1].cell.listed(hole.par, 0) - spans[0].cell.listed(hole.par, 0)
        for hole in course.holes
        for spans in (hole.card.columns if hole.card else ())
    )
    return "low" if slope > 0 else "high" if slope < 0 else None


class _Fit(NamedTuple):
    course: Course
    golfers: Golfers
    loss: float
    miss: float  # in the rounds of the golfers rated, root mean square


@dataclass(frozen=True)
class Fitting:
    course: Course
    golfers: Golfers
    scale: Scale
    locks: Locks

    def cards(self, target: Target) -> Course:
        return Search(
            self.course, self.golfers, target, self.scale, self.locks, rating_tests(self.golfers.ratings)
        ).run()

    def cards_and_ratings(self, target: Target, known: np.ndarray) -> tuple[Course, Golfers]:
        """Fit each in turn, from the present ratings or, if those fail, fresh ones. Only `known` golfers change."""
        # Ratings serve other courses too, so thin evidence leaves a near fit alone.
        slack = TOLERANCE * (1 - target.golfer_trust)
        fit = self._alternate(target, known, self.golfers.ratings, slack)
        if fit.miss > max(slack, CLOSE_ENOUGH) and (fresh := self._fresh_ratings(target, known)) is not None:
            fit = min(fit, self._alternate(target, known, fresh, slack), key=lambda each: each.loss)
        return fit.course, fit.golfers

    def _fresh_ratings(self, target: Target, known: np.ndarray) -> np.ndarray | None:
        """Ratings that carry what is left when the readings have done all that they can, if anything is."""
        untested = Search(
            self.course, self.golfers, replace(target, golfer_trust=0.01), self.scale, self.locks, []
        ).run()
        left = dist.mean(solve_holes(untested, self.golfers, target.combinations)).sum(axis=2) @ target.chances
        left -= target.golfer_means
        if np.ptp(left[known]) <= 0.05:
            return None
        top = max(TOP_RATING, self.golfers.ratings.max())
        fresh = np.interp(left, (left[known].min(), left[known].max()), (1, top)).round().astype(int)
        return np.where(known, fresh, self.golfers.ratings)

    def _alternate(self, target: Target, known: np.ndarray, ratings: np.ndarray, slack: float) -> _Fit:
        course, rows = self.course, np.arange(len(ratings))
        for left in reversed(range(RATING_PASSES)):
            golfers = self.golfers.rated(ratings)
            search = Search(course, golfers, target, self.scale, self.locks, rating_tests(ratings))
            course = search.run()
            gaps = target.chances @ means_by_rating(course, golfers, target.combinations) - target.golfer_means[:, None]
            ratings = np.where(known & (np.abs(gaps[rows, ratings]) > slack), closest(gaps, ratings), ratings)
            if not left or (ratings == golfers.ratings).all():
                break
        miss = float(np.sqrt(np.mean(gaps[rows, ratings][known] ** 2)))
        return _Fit(course, self.golfers.rated(ratings), search.loss, miss)
