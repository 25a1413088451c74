"""Where scores were made. A score says how good a golfer is only once its venue is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from quickplay_sim.building.club_rows import cell_moments, runs_to, with_club_rows
from quickplay_sim.building.rated_holes import USUAL_COURSE, as_on_tour, is_laid_out, places_of, standard_holes
from quickplay_sim.building.standard import LADDER, PLACES, StandardHoles, Throwers
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WORST_CLUB_READING, Golfers
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import listed
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.rules import layout_faults
from quickplay_sim.scoring.study import Study

RATINGS = np.arange(TOP_RATING + 1)
TOUR_AND_CLUB_AVERAGES = (73.5, 77.0)  # golfers who average the first play tour courses, and the second club ones
TOUR_RATING = 75.0  # this and the slope give the tour's own round to a golfer of its index
TOUR_SLOPE = 140
MOST_HARDER = 5.0  # strokes. Handicaps that suggest more are likely to be a league's own, and not indexes.
SHORT_COURSE_INDEX = 14.0


@dataclass(frozen=True)
class Venue:
    """A venue is a course, or a mix of courses, with its scores scaled to 18 holes."""

    name: str
    rounds: np.ndarray  # the mean round if every throw gave one reading, by rating, column and reading less 1
    variances: np.ndarray  # of a hole, for each golfer of the ladder
    on_tour: "Venue | None" = None  # the same scorecard, as `design` sets it up where all the golfers have tour cards
    long_game: tuple[Course, ShotByShot] | None = None  # what its hole cards will be made to match, if not the standard

    @classmethod
    def of_cards(cls, course: Course, conditions: Conditions = AS_ROLLED) -> "Venue":
        """Make the venue of a course whose hole cards have the club's rows."""
        chances = course.conditions.chances(conditions)
        means, squares = cell_moments(course, chances, RATINGS)
        variances = _for_ladder(squares) - _for_ladder(means) ** 2
        return cls(course.title, 18 * means.mean(axis=0), variances.mean(axis=0))

    @classmethod
    def of_holes(cls, name: str, holes: StandardHoles, conditions: ConditionsTable) -> "Venue":
        chances = conditions.chances(AS_ROLLED)
        shares = np.array(list(chances.values()))
        means = np.array([shares @ holes.by_reading(list(chances), rating).mean(axis=1) for rating in RATINGS.tolist()])
        variances = dist.variance(holes.solve(LADDER, list(chances))).mean(axis=2) @ shares
        return cls(name, 18 * means[:, None].repeat(len(COLUMNS), axis=1), variances)

    @classmethod
    def mixed(cls, venues: Sequence["Venue"], weights: Sequence[float]) -> "Venue":
        if len(venues) == 1:
            return venues[0]
        names = dict.fromkeys(venues[place].name for place in np.argsort(-np.array(weights), kind="stable"))
        name = listed(names, 4) if len(names) == 1 else f"a mix of {listed(names, 4)}"
        rounds = np.average([each.rounds for each in venues], axis=0, weights=weights)
        return cls(name, rounds, np.average([each.variances for each in venues], axis=0, weights=weights))

    @cached_property
    def ladder(self) -> np.ndarray:
        """The mean round of each golfer of the ladder."""
        return _for_ladder(self.rounds)

    def means(self, golfers: Golfers) -> np.ndarray:
        if self.long_game:
            course, game = self.long_game
            scores = Study(course, golfers).solve(game)
            return 18 * dist.mean(scores.mixed(scores.holes)).mean(axis=1)
        columns = np.arange(len(COLUMNS))[:, None]
        return self.rounds[golfers.ratings[:, None, None], columns, golfers.readings - 1].mean(axis=(1, 2))

    def moved(self, averages: np.ndarray, to: "Venue") -> np.ndarray:
        """Return what golfers who have these averages here would average at another venue."""
        return averages + np.interp(averages, self.ladder, to.ladder - self.ladder)


def _for_ladder(values: np.ndarray) -> np.ndarray:
    """Average values that end in axes of rating, column and reading, for each golfer of the ladder."""
    return (values.mean(axis=-2)[..., LADDER.ratings, :] * LADDER.weights).sum(axis=-1)


@dataclass(frozen=True)
class VenueMaker:
    game: ShotByShot
    conditions: ConditionsTable  # for a course that has none, as `design` would give it
    tour: Venue  # a usual course of the tour

    def _playable(self, course: Course) -> Course:
        return course if course.conditions.rows else replace(course, conditions=self.conditions)

    def of(self, course: Course, conditions: Conditions = AS_ROLLED) -> Venue | None:
        """Go by a course's hole cards, or else its rating, or else its yards. Par alone says too little."""
        if runs_to(with_rows := with_club_rows(course), WORST_CLUB_READING):
            return Venue.of_cards(with_rows, conditions)
        if course.rating is None and not all(hole.yards for hole in course.holes):
            return None
        name = f"a new design of {course.title}" if course.has_cards else course.title
        if course.has_shots:  # the standard is real golf's, and an owner's game has a scale of its own
            name = f"the scorecard of {course.title}, without its own game"
            course = replace(course, holes=tuple(replace(hole, shots=None) for hole in course.holes))
        course = self._playable(course)
        holes = standard_holes(course, self.game)
        venue = Venue.of_holes(name, holes, course.conditions)
        if course.rating is not None or layout_faults(course):
            return venue
        tour_holes = holes if is_laid_out(course) else as_on_tour(holes, course, self.game)
        on_tour = Venue.of_holes(name, tour_holes, course.conditions)
        return replace(venue, on_tour=replace(on_tour, long_game=(course, self.game)))

    def rated(self, rating: float, slope: float | None) -> Venue:
        """Make a venue from a rating over 18 holes. A course that is rated low has more par 3s."""
        pars = USUAL_COURSE.pars
        while pars.sum() > rating + 3 and pars.max() > 3:
            pars[pars.argmax()] -= 1
        holes = tuple(Hole(number, par) for number, par in enumerate(pars.tolist(), 1))
        course = Course("a rated course", holes, self.conditions, rating=rating, slope=round(slope) if slope else None)
        name = f"a course rated {rating:.1f}" + (f" with a slope of {course.slope}" if slope else "")
        return Venue.of_holes(name, standard_holes(course, self.game), self.conditions)

    def club(self) -> Venue:
        course = self._playable(USUAL_COURSE)
        name = f"{course.name} of par {course.par}, rated {course.rating} with a slope of {course.slope}"
        return Venue.of_holes(name, standard_holes(course, self.game), self.conditions)

    def _as_handicaps_suggest(self, scores: np.ndarray, handicaps: np.ndarray) -> float | None:
        """Return how much harder than the usual club course the scores' own is, if most come with a handicap."""
        known = ~np.isnan(handicaps)
        if known.mean() < 0.5:
            return None
        harder = float(np.median(scores[known] - np.interp(places_of(handicaps[known]), PLACES, self.club().ladder)))
        return harder if abs(harder) < MOST_HARDER else None

    def usual_for(self, scores: np.ndarray, handicaps: np.ndarray, par: float | None = None) -> Venue:
        """Return a course that golfers with these scores usually play. All figures are for 18 holes.

        The better they are, the harder it is, from a club's up to the tour's.
        """
        assert USUAL_COURSE.rating is not None and USUAL_COURSE.slope is not None
        if (harder := self._as_handicaps_suggest(scores, handicaps)) is not None:
            venue = self.rated(USUAL_COURSE.rating + harder, USUAL_COURSE.slope)
            return replace(venue, name=f"{venue.name}, as the handicaps suggest")
        shorter = USUAL_COURSE.par - par if par else 0
        towards_tour = np.interp(np.median(scores) + shorter, TOUR_AND_CLUB_AVERAGES, (1, 0))
        if towards_tour == 1:
            return self.tour
        if towards_tour == 0 and not shorter:
            return self.club()
        rating = USUAL_COURSE.rating + towards_tour * (TOUR_RATING - USUAL_COURSE.rating) - shorter
        return self.rated(rating, USUAL_COURSE.slope + towards_tour * (TOUR_SLOPE - USUAL_COURSE.slope))

    def short(self, average: float) -> Venue:
        name = f"a course of par 3s, where a handicap of {SHORT_COURSE_INDEX:g} averages {average:.1f} over 18 holes"
        course = Course(name, tuple(Hole(number, 3) for number in range(1, 19)), self.conditions)
        golfer = Throwers.at(places_of(np.array([SHORT_COURSE_INDEX])))
        holes = standard_holes(course, self.game).averaging(average, golfer, self.conditions.chances(AS_ROLLED))
        return Venue.of_holes(name, holes, self.conditions)
