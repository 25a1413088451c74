"""Hole cards gain rows for club golfers, and stay as they were for tour golfers."""

import itertools

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.building.club_rows import runs_to, with_club_rows
from quickplay_sim.calibrating.candidates import rank
from tests.helpers import first_holes


@pytest.fixture(scope="module")
def amateurs():
    return qp.build_golfers(pd.DataFrame({"golfer": ["Scratch", "Twenty", "Beginner"], "handicap": [0, 20, 54]})).cards


@pytest.mark.parametrize("name", ["pinehurst", "sawgrass", "example"])
def test_the_tours_readings_stay_and_the_new_ones_get_worse(name):
    course = qp.load_course(name)
    longer = with_club_rows(course)
    assert runs_to(longer, 48)
    assert with_club_rows(longer) is longer
    for hole, new in zip(course.holes, longer.cards):
        for column in range(3):
            cells = new.cells(column)
            assert {reading: cells[reading] for reading in range(1, 37)} == hole.card.cells(column)
            ranks = [rank(cells[reading], hole.par)[:2] for reading in range(36, 49)]
            assert all(better <= worse for better, worse in itertools.pairwise(ranks))


def test_cards_that_run_the_other_way_are_left_alone():
    course = first_holes(qp.load_course("example"), 1).with_cells("1:W:1=9", "1:I:1=9", "1:P:1=9")
    assert with_club_rows(course) is course


def test_conditions_cost_a_club_golfer_more_than_a_tour_golfer(amateurs):
    def means(**conditions):
        everyone = [amateurs, qp.load_golfers("stand-ins").select("Stand-in 0")]
        return qp.score("pinehurst", everyone, conditions=qp.Conditions(**conditions)).golfers.set_index("golfer")[
            "mean"
        ]

    cost = means(wind="Strong", rough="US Open") - means(wind="Calm")
    ratios = cost[amateurs.names] / cost["Stand-in 0"]
    assert ratios.between(1, 2.5).all()


def test_a_twenty_handicap_can_birdie_nearly_any_hole_of_a_tour_course(amateurs):
    holes = qp.score("augusta", amateurs, golfer="Twenty").holes
    assert np.count_nonzero(holes["birdies"] + holes["eagles"] > 0) >= 16
