"""The PDF, read back."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

import quickplay_sim as qp
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.files.reading.charts import load_charts
from quickplay_sim.views.pdf import fonts
from tests.helpers import AWKWARD, OWNER, club_golfer, course_of, golfer_set, plain_golfer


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
    cards = qp.load_golfers(golfers).cards[:19]  # enough for a third page
    flags = [f"--golfer={card.name}" for card in cards]
    quickplay(
        "print", "--course", course, "--golfers", golfers, *flags, "--paper", paper, "--out", tmp_path / "cards.pdf"
    )
    assert round(PdfReader(tmp_path / "cards.pdf").pages[0].mediabox.width) == width
    pieces = []
    for card in cards:
        lines = [f"{roll} {w} {i}{letter} {p}" for roll, w, i, p, letter in zip(ROLLS, *card.columns, card.letters)]
        pieces.append(f"{card.name} QP {card.qp} Roll W I P {' '.join(lines[:18])} Roll W I P {' '.join(lines[18:])}")
    course = qp.load_course(course)
    for hole in course.holes:
        pieces.append(f"{hole.title} {course.title} Reading W I P {' '.join(map(' '.join, hole.card.lines()))}")
    text = words(tmp_path / "cards.pdf")
    assert_in_order(text, [*pieces, "Rough US Open d N/A", "The shot-by-shot game", "Score sheet:"])
    sand = [chart for spot, chart in load_charts().at_hole.items() if spot.lie == "sand"][:13]
    first_line = " ".join(str(chart.lines[0].distance) for chart in sand)
    assert f"Line 5 10 15 20 25 30 40 50 60 70 80 90 100 1 {first_line} 2 " in text
    assert "Missed the cut" not in text  # the board is printed only when it is named


def test_an_owners_cards_are_shaded_and_come_without_the_charts(tmp_path):
    qp.print_cards(tmp_path / "cards.pdf", OWNER / "course", OWNER / "golfers.csv")
    assert "The shot-by-shot game" not in words(tmp_path / "cards.pdf")
    page = next(page for page in PdfReader(tmp_path / "cards.pdf").pages if "Hole 1," in page.extract_text())
    fills = Counter(tuple(map(float, rgb)) for rgb, name in page.get_contents().operations if name == b"rg")
    greys = {count: np.dot(rgb, (0.299, 0.587, 0.114)) for rgb, count in fills.items()}
    birdies = greys[9 * 9]  # on each of nine cards
    bogeys = greys[9 * 6]
    assert 0.95 > birdies > bogeys + 0.1 > 0.7  # apart from each other and from white, and pale enough for black text


def test_awkward_names_and_long_cards_are_whole(tmp_path):
    golfers = golfer_set(*(plain_golfer(name) for name in AWKWARD))
    course = course_of({(reading, reading): str(3 + reading % 2) for reading in range(1, 101)})
    qp.print_cards(tmp_path / "cards.pdf", replace(course, name=AWKWARD[0].replace("/", "")), golfers)
    text = words(tmp_path / "cards.pdf")
    assert all(name.replace(" ", "") in text.replace(" ", "") for name in AWKWARD)
    assert_in_order(text, [str(reading) + 3 * f" {3 + reading % 2}" for reading in range(1, 101)])
    sizes = []
    PdfReader(tmp_path / "cards.pdf").pages[0].extract_text(
        visitor_text=lambda text, cm, tm, font, size: sizes.append(size) if "Auch" in text else None
    )
    assert min(sizes) >= 7  # points


@pytest.mark.parametrize("track", ["3,6,8,11,14,17", "1,2,3,4,5,100,60,26,25,9,2"])
def test_the_board_has_every_spot_of_every_track(quickplay, tmp_path, track):
    quickplay("print", "--only", "board", "--track", track, "--out", tmp_path / "board.pdf")
    lengths = qp.BettingRules(list(map(int, track.split(",")))).track
    lanes = ["".join(map(str, [*range(1, length), golfer])) for golfer, length in enumerate(lengths, 2)]
    assert len(PdfReader(tmp_path / "board.pdf").pages) == 1
    assert f"{''.join(lanes)}1X" in re.sub("Jack|Queen| ", "", words(tmp_path / "board.pdf"))


def test_a_track_is_refused_without_the_board(quickplay, tmp_path):
    assert "betting board" in quickplay.refuses("print", "--track", "3,5,6,8,9,10", "--out", tmp_path / "cards.pdf")


def test_arabic_ligatures_and_hebrew_brackets_print():
    fonts.register_fonts()
    assert fonts.font_for(fonts.shaped("عبد الله"), fonts.BOLD) == fonts.BOLD
    assert fonts.wrapped("דן (בן)", fonts.BOLD, 10, 100) == ["(ןב) ןד"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Li Hao-tong - 2", ["Li Hao-tong - 2"]),
        ("Neergaard-Petersen Jr", ["Neergaard-", "Petersen Jr"]),
        ("W" * 12, ["W" * 8, "W" * 4]),
    ],
)
def test_lines_break_at_spaces_and_hyphens_before_they_break_a_word(text, lines):
    fonts.register_fonts()
    assert fonts.wrapped(text, fonts.BOLD, 10, 95) == lines


def test_a_club_set_prints_its_figures_and_no_charts(tmp_path, example):
    course = course_of(*[{(reading, reading): str(3 + reading % 2) for reading in range(1, 49)}] * 2)
    holes = tuple(replace(hole, yards=400, stroke_index=3 - hole.number) for hole in course.holes)
    course = replace(course, holes=holes, tees="Blue", rating=7.9, slope=128)
    club = golfer_set(club_golfer(handicap=-1.5))
    qp.print_cards(tmp_path / "cards.pdf", course, club)
    text = words(tmp_path / "cards.pdf")
    figures = "Blue tees, rating 7.9, slope 128"
    pieces = ["Cal Club Handicap +1.5", "Stroke index 2", figures, "24 3 3 3 Reading W I P 25 4 4 4", "48 3 3 3"]
    assert_in_order(text, [*pieces, "Score sheet:", figures])
    assert "Stroke index 2 1" in text and "continued" not in text and "shot-by-shot" not in text
    assert figures in course._repr_html_() and "stroke index 2" in holes[0]._repr_html_()
    assert "handicap +1.5" in club.cards[0]._repr_html_() and "+1.5" in club._repr_html_()
    with pytest.raises(qp.InputError, match="Cal Club has a club card"):
        qp.print_cards(tmp_path / "charts.pdf", course, club, only="charts")
    qp.print_cards(tmp_path / "mixed.pdf", course, [club, example[1].select("Tiger Woods")])
    assert "The shot-by-shot game" in words(tmp_path / "mixed.pdf")
