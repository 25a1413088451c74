"""The standard's golfers and holes score as real ones do, and earn their handicaps."""

from dataclasses import replace

import numpy as np
import pytest
import standard_targets as targets

from quickplay_sim.api.arguments import shots_game
from quickplay_sim.building.rated_holes import USUAL_COURSE, index_misses, indexes, places_of, standard_holes
from quickplay_sim.building.standard import LADDER, TOUR_AVERAGE, Throwers
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.holes import Hole

NO_LETTER = {Combination(): 1.0}


def course_of(pars, **more):
    return Course("made up", tuple(Hole(number, par) for number, par in enumerate(pars, 1)), **more)


def test_every_rung_of_the_ladder_is_weaker_than_the_last_and_they_span_the_handicaps():
    earned = indexes(LADDER)
    assert (np.diff(earned) > 0).all()
    assert earned[0] < -10 and earned[-1] > 54


@pytest.mark.parametrize(("birdies", "bogeys", "doubles"), [(2.2, 4.6, 0.7), (0.7, 7.7, 2.9)])
def test_published_amateurs_that_were_not_in_the_fit(birdies, bogeys, doubles):
    """These are Arccos's golfers off 0 and 10. A double or worse is taken to cost 2.2 strokes."""
    solved = standard_holes(USUAL_COURSE, shots_game()).solve(LADDER, [Combination()])[:, 0]
    classes = dist.by_class(solved, USUAL_COURSE.pars).mean(axis=1)
    to_par = dist.mean(solved).sum(axis=1) - USUAL_COURSE.par
    ours = np.add.reduceat(
        [np.interp(bogeys + 2.2 * doubles - birdies, to_par, each) for each in classes.T], [0, 2, 3, 4]
    )
    theirs = np.array([birdies, 18 - birdies - bogeys - doubles, bogeys, doubles]) / 18
    assert targets.gap(ours, theirs) < 0.06  # the target


@pytest.mark.parametrize(
    ("pars", "rating", "slope"),
    [(USUAL_COURSE.pars, 77.0, 155), (USUAL_COURSE.pars, 64.0, 98), ([3] * 9, 25.5, 65), ([3, 4, 5, 6], 18.0, None)],
)
def test_a_rated_course_gives_indexes_back(pars, rating, slope):
    course = course_of(pars, rating=rating, slope=slope)
    assert np.abs(index_misses(standard_holes(course, shots_game()), course)).max() < 1.0  # the target


def test_longer_holes_and_lower_indexes_are_harder():
    def means(*holes):
        return standard_holes(Course("made up", holes), shots_game()).means(TOUR_AVERAGE, NO_LETTER)[0]

    short, long = means(Hole(1, 4, 320), Hole(2, 4, 440))
    first, second = means(Hole(1, 4, stroke_index=1), Hole(2, 4, stroke_index=2))
    assert long > short + 0.3
    assert first > second + 0.1


def test_holes_are_fitted_to_a_fields_means_or_its_round():
    field = Throwers.at(places_of(np.array([-5.0, 12.0, 40.0])))
    holes = standard_holes(course_of([1, 3, 4, 7]), shots_game())
    wanted = np.array([1.4, 5.0, 4.1, 9.5])
    assert holes.averaging(wanted, field, NO_LETTER).means(field, NO_LETTER).mean(axis=0) == pytest.approx(wanted)
    solved = replace(holes, stretch=1.2).averaging(21.0, field, NO_LETTER).solve(field, [Combination()])
    assert dist.mean(solved).sum(axis=2).mean() == pytest.approx(21.0)
    assert solved.sum(axis=-1) == pytest.approx(1) and not solved[..., 0].any()
