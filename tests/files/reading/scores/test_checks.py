"""What scores say of their course is checked against the course that they are used for."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import (
    CASES,
    way_out,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(("course", "case"), [("torrey-pines", "torrey-north"), ("pinehurst", "pinehurst-no4")])
def test_a_sister_course_is_another(quickplay, course, case):
    command = ("check", "--course", course, "--against", CASES / f"sister-course/{case}.csv")
    refusal = quickplay.refuses(*command)
    scores = pd.read_csv(CASES / f"sister-course/{case}.csv")
    assert f"from {scores['course'][0]}, which is not" in refusal
    assert quickplay(*command, *way_out(refusal), status=1).stderr == ""


@pytest.mark.parametrize(
    ("course", "name"),
    [
        ("torrey-pines", "Torrey Pines (South)"),
        ("pinehurst", "Pinehurst Resort & Country Club (Course No. 2)"),
        ("pinehurst", "Pinehurst #2"),
        ("sawgrass", "TPC Sawgrass (THE PLAYERS Stadium Course)"),
    ],
)
def test_a_course_by_its_other_names(course, name):
    scores = pd.read_csv(CASES / "sister-course/torrey-north.csv").assign(course=name)
    assert qp.validate(course, file=scores).valid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("golfer,round,par,total\nAnn,1,72,75\n", 'the par is "72" here, and 70 on pinehurst'),
        ("hole,par,average\n" + "".join(f"{hole},3,4.1\n" for hole in range(1, 19)), "hole 1 is a par 3 here"),
    ],
)
def test_pars_of_another_course_are_one_fault(text, cause):
    (fault,) = qp.validate("pinehurst", file=written(text)).faults
    assert fault.cause.startswith(cause)
