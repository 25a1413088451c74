"""Counts and averages for each hole."""

import pytest

from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import CASES, way_out, written

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    "text",
    [
        "HOLE,PAR,AVG SCORE,EAGLES,BIRDIES,PARS,BOGEYS,DOUBLES,OTHER,+/- AVG\n1,4,4.2,1,60,270,100,15,4,+0.2\n",
        "Hole,Par,Avg,Eagle,Birdie,Par,Bogey,Double Bogey,Triple Bogeys,Others\n1,4,4.2,1,60,270,100,15,3,1\n",
    ],
)
def test_published_hole_statistics(text):
    read = load_recorded(written(text))
    assert (read.counts, read.averages) == (((1, 60, 270, 100, 15, 4),), (4.2,))


def test_a_mistyped_count_is_refused(quickplay):
    assert way_out(quickplay.refuses("check", "--against", CASES / "count-typo/input.csv")) == ["--column", "average="]
    assert "1,261 scores, where 460 is usual" in quickplay.refuses(
        "check", "--against", CASES / "count-typo/input.csv", "--column", "average="
    )


def test_averages_may_be_written_to_par():
    assert load_recorded(written("hole,par,average\n1,4,+0.25\n2,5,-0.5\n3,3,E\n")).averages == (4.25, 4.5, 3)
