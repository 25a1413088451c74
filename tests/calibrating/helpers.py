"""What the tests of calibrating share."""

from dataclasses import replace

import pandas as pd

import quickplay_sim as qp
from tests.helpers import OWNER

AVERAGES = pd.read_csv(OWNER / "averages.csv").drop(columns="handicap")


def assert_well_designed(course, best="low"):
    for hole in course.holes:
        for column in hole.card.columns:
            cells = [span.cell for span in column][:: 1 if best == "low" else -1]
            assert all(len(cell.test + cell.letters + cell.mark) <= 1 for cell in cells)
            for rating in range(21):
                scores = [cell.listed(hole.par, rating) for cell in cells]
                assert scores == sorted(scores)


def means(course, golfers, **options):
    return qp.score(course, golfers, **options).golfers["mean"]


def codes(result):
    return [notice.code for notice in result.notices]


def without_cards(course):
    return replace(course, holes=tuple(replace(hole, card=None) for hole in course.holes))
