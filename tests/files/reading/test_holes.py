"""A course's holes and their lengths."""

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain import limits
from tests.files.reading.helpers import CASES, causes, way_out, written

pytestmark = pytest.mark.usefixtures("scratch")


def holes(built):
    return [(hole.number, hole.par, hole.yards) for hole in built.course.holes]


def test_holes_with_labels_and_mens_tees(quickplay, tmp_path, tour):
    one = tour.select("Tom Kim")
    assert holes(qp.build_course(CASES / "hole-labels/input.csv", one)) == holes(
        qp.build_course(CASES / "hole-labels/clean.csv", one)
    )
    _, pick = way_out(
        quickplay.refuses("build", "course", CASES / "mens-tee-as-metres/input.csv", "--out", tmp_path / "a")
    )
    ours = qp.build_course(CASES / "mens-tee-as-metres/input.csv", one, column=pick)
    assert holes(ours) == holes(qp.build_course(CASES / "mens-tee-as-metres/clean.csv", one))


@pytest.mark.parametrize("heading", ["Length", "Blue", "Gold (M)"])
def test_lengths_with_no_unit_are_not_built_on(tour, heading):
    one = tour.select("Tom Kim")
    text = f"hole,par,{heading}\n1,4,400\n"
    with pytest.raises(qp.InputError, match="yards or metres"):
        qp.build_course(written(text), one)
    assert holes(qp.build_course(written(text), one, column={heading: "metres"})) == [(1, 4, 437)]
    assert holes(qp.build_course(written(f"All in yards\n{text}"), one)) == [(1, 4, 400)]
    assert holes(qp.build_course(written(f"All in metres\n{text}"), one)) == [(1, 4, 437)]
    assert [each.code for each in qp.load_course(written(text)).notices] == ["read_as"]  # a stored course still opens


def test_a_scorecard_that_does_not_add_up_is_not_built_on(quickplay, tmp_path):
    path = written("Hole,1,2,Total\nPar,4,3,7\nYards,140,165,575\n")
    command = ("build", "course", path, "--out", tmp_path / "out")
    flag = way_out(quickplay.refuses(*command))
    assert flag == ["--where", "hole!=Total"]
    assert [hole["yards"] for hole in quickplay.json(*command, *flag)["holes"]] == [140, 165]


def test_a_missing_hole_is_refused():
    assert causes(qp.validate(file=written("hole,par\n1,4\n2,4\n5,4\n"))) == ["hole 3 to 4 is missing"]


def test_a_course_may_have_as_many_holes_as_the_limit():
    assert len(qp.load_course(pd.DataFrame({"hole": range(1, limits.HOLES + 1), "par": 4})).holes) == limits.HOLES
