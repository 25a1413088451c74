"""Strokes on the printed score sheet."""

from dataclasses import replace

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

import quickplay_sim as qp
from quickplay_sim.domain.holes import Hole
from quickplay_sim.views.pdf.score_sheet import HOLE_WIDTH, NAME_WIDTH
from tests.helpers import course_of, golfer_set, plain_golfer

PLAIN = course_of(*["4"] * 18)
COURSE = replace(PLAIN, holes=tuple(replace(hole, stroke_index=19 - hole.number) for hole in PLAIN.holes))
GOLFERS = golfer_set(replace(plain_golfer("Ann Lee"), handicap=-2.0), replace(plain_golfer("Bob Ray"), handicap=18.0))


def sheets(tmp_path, course=COURSE, **arguments):
    qp.print_cards(tmp_path / "sheet.pdf", course, GOLFERS, **{"only": "scoresheet"} | arguments)
    return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "sheet.pdf").pages]


@pytest.mark.parametrize(
    ("arguments", "pieces"),
    [
        ({"net": True}, ["Ann Lee (+2)", "Bob Ray (17)", "+ is one given back", "95% of each handicap."]),
        ({"net": True, "scoring": "nassau", "four_ball": True}, ["Ann Lee (0)", "Bob Ray (18)", "90%", "lowest"]),
        ({"net": True, "allowance": 50, "strokes": "Cy=4"}, ["Bob Ray (9)", "Cy (4)", "50%", "or as agreed"]),
        ({"golfer": "Ann Lee", "strokes": {"bob ray": 3}}, ["Ann Lee (0) Bob Ray (3)", "play: as agreed"]),
    ],
)
def test_the_sheet_names_each_golfers_strokes(tmp_path, arguments, pieces):
    (text,) = sheets(tmp_path, **arguments)
    assert [piece for piece in pieces if piece not in text] == []


def test_dots_fall_on_the_hardest_holes(tmp_path, monkeypatch):
    dots = []
    monkeypatch.setattr(Canvas, "circle", lambda self, x, *_, **__: dots.append((x - 36 - NAME_WIDTH) // HOLE_WIDTH))
    (text,) = sheets(tmp_path, strokes="Cy=20")
    assert dots == [*range(9), *range(7), 7, 7, 8, 8]
    assert "Ann" not in text


def test_many_golfers_run_on_and_a_course_with_no_stroke_index_gets_one(tmp_path):
    first, second = sheets(tmp_path, PLAIN, strokes={f"Guest {number}": number for number in range(1, 10)})
    assert "Guest 8 (8)" in first
    assert "Stroke index 1 2 3 4 5 6 7 8 9 Guest 9 (9)" in second


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"net": True, "only": "holes"}, "not among the parts"),
        ({"scoring": "skins"}, "none are given"),
        ({"net": True, "strokes": "Bob=3"}, "Bob Ray"),
        ({"strokes": ["Cy=3", "cy=4"]}, "given twice"),
        ({"strokes": "Cy=1", "course": qp.Course("bare", (Hole(1, 4),))}, "bare has none"),
    ],
)
def test_strokes_that_cannot_be_marked_are_refused(tmp_path, arguments, cause):
    with pytest.raises(qp.InputError, match=cause):
        sheets(tmp_path, **arguments)
