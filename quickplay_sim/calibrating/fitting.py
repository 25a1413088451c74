"""Hole cards, and perhaps QP ratings, fitted to a target."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from quickplay_sim.calibrating.ladder import rating_tests
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.calibrating.search import Search
from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking.ratings import TOLERANCE, closest
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import TOP_RATING, Golfers
from quickplay_sim.games.quickplay.solver import means_by_rating, solve_holes

RATING_PASSES = 4
CLOSE_ENOUGH = 0.04  # strokes a round, root mean square; ratings that do this well are not dealt out afresh
LEFT_FOR_RATINGS = 0.05  # strokes a round, best golfer to worst; less is not worth fresh ratings


class Cards(NamedTuple):
    course: Course
    golfers: Golfers


class _Fit(NamedTuple):
    cards: Cards
    loss: float
    miss: float  # in the rounds of the golfers rated, root mean square


@dataclass(frozen=True)
class Fitting:
    course: Course
    golfers: Golfers
    scale: Scale
    locks: Locks
    rows: Mapping[int, int] = field(default_factory=dict)  # the most that a card may have, by hole
    report: Callable[[float], None] = lambda share: None  # told how much of a search is done

    def _search(self, cards: Cards, target: Target, tests: Sequence[int], *, short: bool = False) -> Search:
        rows = self.rows if short else {}
        return Search(cards.course, cards.golfers, target, self.scale, self.locks, tests, rows, self.report)

    def hole_cards(self, target: Target) -> Cards:
        search = self._search(Cards(self.course, self.golfers), target, rating_tests(self.golfers.ratings))
        return self._shortened(Cards(search.run(), self.golfers), target)

    def _too_long(self, course: Course) -> list[tuple[int, int]]:
        """The rows that each such card has, and the most that it may."""
        cards = ((hole.card, self.rows.get(hole.number)) for hole in course.holes)
        return [(card.row_count, most) for card, most in cards if card and most and card.row_count > most]

    def _shortened(self, cards: Cards, target: Target) -> Cards:
        if not self._too_long(cards.course):
            return cards
        golfers, shared = cards.golfers, replace(self, scale=self.scale.shared())
        course = shared._search(cards, target, rating_tests(golfers.ratings), short=True).run()
        if too_long := self._too_long(course):
            rows, most = max(too_long)
            raise InputError(f"{most} rows are too few for the locks: the readings that they skip make {rows}")
        return Cards(course, golfers)

    def cards_and_ratings(self, target: Target, known: np.ndarray) -> Cards:
        """Fit each in turn, from the present ratings or, if those fail, fresh ones. Only `known` golfers change."""
        # Ratings serve other courses too, so thin evidence leaves a near fit alone.
        slack = TOLERANCE * (1 - target.golfer_trust)
        fit = self._alternate(target, known, self.golfers.ratings, slack)
        if fit.miss > max(slack, CLOSE_ENOUGH) and (fresh := self._fresh_ratings(target, known)) is not None:
            fit = min(fit, self._alternate(target, known, fresh, slack), key=lambda each: each.loss)
        return self._shortened(fit.cards, target)

    def _fresh_ratings(self, target: Target, known: np.ndarray) -> np.ndarray | None:
        """Ratings that carry what is left when the readings have done all that they can, if anything is."""
        untested = self._search(Cards(self.course, self.golfers), replace(target, golfer_trust=0.01), tests=[]).run()
        solved = solve_holes(untested.holes, self.golfers, target.combinations)
        left = dist.mean(solved.strokes).sum(axis=2) @ target.chances - target.golfer_means
        if np.ptp(left[known]) <= LEFT_FOR_RATINGS:
            return None
        top = max(TOP_RATING, self.golfers.ratings.max())
        fresh = np.interp(left, (left[known].min(), left[known].max()), (1, top)).round().astype(int)
        return np.where(known, fresh, self.golfers.ratings)

    def _alternate(self, target: Target, known: np.ndarray, ratings: np.ndarray, slack: float) -> _Fit:
        course, everyone = self.course, np.arange(len(ratings))
        for _ in range(RATING_PASSES):
            golfers = self.golfers.rated(ratings)
            search = self._search(Cards(course, golfers), target, rating_tests(ratings))
            course = search.run()
            means = target.chances @ means_by_rating(course.holes, golfers, target.combinations)
            gaps = means - target.golfer_means[:, None]  # by golfer and rating
            ratings = np.where(known & (np.abs(gaps[everyone, ratings]) > slack), closest(gaps, ratings), ratings)
            if (ratings == golfers.ratings).all():
                break
        miss = float(np.sqrt(np.mean(gaps[everyone, ratings][known] ** 2)))
        return _Fit(Cards(course, self.golfers.rated(ratings)), search.loss, miss)
