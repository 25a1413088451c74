"""The PDF, read back."""

from dataclasses import replace

import pytest
from helpers import AWKWARD, course_of, golfer_set, plain_golfer
from pypdf import PdfReader

import quickplay_sim as qp
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.tables.charts import load_charts


def words(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def assert_in_order(text, pieces):
    place = 0
    for piece in pieces:
        assert f" {piece} " in text[place:], piece
        place = text.index(f" {piece} ", place) + len(piece)


@pytest.mark.parametrize(
    ("paper", "width", "course", "golfers"),
    [("letter", 612, "pinehurst", "tour-2024"), ("a4", 595, "example", "example")],
)
def test_every_cell_of_every_card_is_printed(quickplay, tmp_path, paper, width, course, golfers):
    quickplay("print", "--course", course, "--golfers", golfers, "--paper", paper, "--out", tmp_path / "cards.pdf")
    assert round(PdfReader(tmp_path / "cards.pdf").pages[0].mediabox.width) == width
    pieces = []
    for card in qp.load_golfers(golfers):
        lines = [f"{roll} {w} {i}{letter} {p}" for roll, w, i, p, letter in zip(ROLLS, *card.columns, card.letters)]
        pieces.append(f"{card.name} QP {card.qp} Roll W I P {' '.join(lines[:18])} Roll W I P {' '.join(lines[18:])}")
    for hole in qp.load_course(course).holes:
        pieces.append(f"{hole.title} {course} Reading W I P {' '.join(map(' '.join, hole.card.lines()))}")
    text = words(tmp_path / "cards.pdf")
    assert_in_order(text, [*pieces, "Rough US Open d N/A", "The shot-by-shot game", "Score sheet:"])
    sand = [chart for spot, chart in load_charts().at_hole.items() if spot.lie == "sand"][:13]
    assert (
        f"Line 5 10 15 20 25 30 40 50 60 70 80 90 100 1 {' '.join(str(chart.lines[0].distance) for chart in sand)} 2 "
        in text
    )


def test_awkward_names_and_long_cards_are_whole(tmp_path):
    golfers = golfer_set(*(plain_golfer(name) for name in AWKWARD))
    course = course_of({(reading, reading): str(3 + reading % 2) for reading in range(1, 101)})
    qp.print_cards(tmp_path / "cards.pdf", replace(course, name=AWKWARD[0].replace("/", "")), golfers)
    text = words(tmp_path / "cards.pdf")
    assert all(name.replace(" ", "") in text.replace(" ", "") for name in AWKWARD)
    assert_in_order(text, [f"{reading}" + f" {3 + reading % 2}" * 3 for reading in range(1, 101)])
    sizes = []
    PdfReader(tmp_path / "cards.pdf").pages[0].extract_text(
        visitor_text=lambda text, cm, tm, font, size: sizes.append(size) if "Auch" in text else None
    )
    assert min(sizes) >= 7  # points
