"""What is written around a hole's card is given to the right one, or named as unused."""

import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import (
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    "title",
    [
        "{n}th Hole,Par 4,395y",
        "Hole,Par,Yards\n{n},4,395",
        "{n},Par 4,395 yards",
        "Pinehurst No. 2\nHole {n},Par 4,395",
    ],
)
def test_a_holes_title(title):
    course = qp.load_course(written("".join(f"{title.format(n=n)}\nReading,W,I,P\n1-36,4,4,4\n" for n in (4, 5))))
    assert [(hole.number, hole.par, hole.yards) for hole in course.holes] == [(4, 4, 395), (5, 4, 395)]


def test_the_rest_of_a_holes_title_is_named():
    (notice,) = qp.load_course(written("Hole 1,Par 4,Handicap 18\nReading,W,I,P\n1-36,4,4,4\n")).notices
    assert '"Handicap 18"' in notice.message


def test_hole_cards_pasted_from_a_page_keep_their_places():
    page = (
        "  Hole 1, par 4              Hole 2, par 3\n"
        "  Reading  W  I  P           Reading  W  I P\n"
        "  1 to 36  4 4   4           1 to 9   2  2 2\n"
        "                             10 to 36 3  3 5\n"
    )
    first, second = qp.load_course(written(page, "page.txt")).cards
    assert [str(first.cell(2, 36)), str(second.cell(2, 36))] == ["4", "5"]
