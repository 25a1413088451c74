"""Tour cards: readings of 1 to 36 and a rating, which gain the same strokes in Quick Play as shot by shot."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quickplay_sim.building.club_rows import with_club_rows
from quickplay_sim.building.golfer_cards import (
    CardMaker,
    QuickPlayAim,
    Wanted,
    card_of,
    first_rating,
    for_quick_play_alone,
)
from quickplay_sim.building.rated_holes import tour_means
from quickplay_sim.building.venues import Venue
from quickplay_sim.checking.ratings import closest
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, WOODS, WORST_READING, GolferCard
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.means import MeanScores

TOUR_ROUND = 70.3  # the mean of 2024's rounds
# These are misses in Quick Play, in strokes a round.
RATING_FITS = 0.07  # about half a step of rating
WORTH_A_NOTICE = 0.2
QUICK_PLAY_ALONE = 0.4  # beyond this, the shot-by-shot game no longer counts at all
COMPROMISES = 4  # steps in which the shot-by-shot game is made to miss, so that Quick Play does not


class TourCards(NamedTuple):
    """Tour cards come with what they do. The arrays have the axes of those in `Wanted`."""

    cards: list[GolferCard]
    gains: np.ndarray  # shot by shot
    driving: np.ndarray
    quick_play: np.ndarray  # the whole gain, by golfer
    column_misses: np.ndarray  # what the nearest column gains, less what was wanted


class RatingCourses:
    """These are the courses on which strokes gained are measured, from the round of the tour's average golfer."""

    def __init__(self, courses: Sequence[Course], game: ShotByShot) -> None:
        venues = [Venue.of_cards(with_club_rows(course)) for course in courses]
        self.venue = Venue.mixed(venues, [1] * len(venues))
        self._scores = MeanScores([hole for course in courses for hole in course.holes], game.charts)
        self.average_round = float(np.mean([tour_means(course, game.charts).sum() for course in courses]))

    @property
    def usual_venue(self) -> Venue:
        """These courses, made as easy as the tour's usual one."""
        name = f"a usual course of the 2024 tour, where its golfers average {TOUR_ROUND}"
        return replace(self.venue, name=name, rounds=self.venue.rounds + TOUR_ROUND - self.average_round)

    @cached_property
    def _maker(self) -> CardMaker:
        return CardMaker(self._scores)

    def tour_cards(self, wanted: Wanted) -> TourCards:
        """Build cards for the shot-by-shot game, and rate them so that they gain as much in Quick Play.

        A rating carries about half of a strength, so beyond the ends of the ratings the readings must carry more of
        it. Where no card suits both games, the shot-by-shot game gives way, by as little as will do.
        """
        maker = self._maker
        # This is what one cell gains in Quick Play, by rating, column and reading less 1.
        worth = (self.average_round - self.venue.rounds[..., :WORST_READING]) / (len(COLUMNS) * WORST_READING)
        totals = wanted.gains.sum(axis=1)
        weights = maker.weights(wanted)
        first_weights = weights.copy()
        gains = maker.gains(weights)
        column_misses = gains - wanted.gains
        by_rating = WORST_READING * np.einsum("gcr,qcr->gq", weights, worth)
        ratings = closest(by_rating - totals[:, None], np.array(list(map(first_rating, totals))))

        def shortfalls() -> np.ndarray:
            return totals - WORST_READING * (weights * worth[ratings]).sum(axis=(1, 2))

        aims = wanted._replace(only_totals=True)
        for allowed in [RATING_FITS] + [WORTH_A_NOTICE] * COMPROMISES:
            unfit = np.abs(shortfalls()) > allowed
            if unfit.any():
                weights[unfit] = maker.weights(aims.of(unfit), QuickPlayAim(worth[ratings[unfit]], totals[unfit]))
                aims = aims._replace(gains=aims.gains + shortfalls()[:, None] / len(COLUMNS))
        for golfer in np.flatnonzero(np.abs(shortfalls()) > QUICK_PLAY_ALONE):
            weights[golfer] = for_quick_play_alone(worth[ratings[golfer]], totals[golfer])

        if (changed := (weights != first_weights).any(axis=(1, 2))).any():
            gains[changed] = maker.gains(weights[changed])
        cards = list(map(card_of, wanted.names, ratings.tolist(), weights))
        driving = maker.driving(weights[:, WOODS])
        return TourCards(cards, gains, driving, totals - shortfalls(), column_misses)
