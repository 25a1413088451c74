"""The rounds that golfers are built from: their ratings, their nines, and one person's."""

import pandas as pd
import pytest

from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.scores.results import TableKind, load_results, table_kind
from tests.files.reading.helpers import NINE_HOLES, league, written

pytestmark = pytest.mark.usefixtures("scratch")

HOLES = ",".join(map(str, range(1, 19)))
NINE = "5,4,6,5,4,5,7,4,5"
PARS = "4,3,5,4,4,4,5,3,4"
BACK_PARS = "4,4,5,4,4,3,5,4,4"
EMPTY = "," * 8


def read(source, name="me.csv", column=()):
    source = written(source, name) if isinstance(source, str) else source
    log = Log()
    picks = Picks.of(column, ())
    assert table_kind(source, picks) is TableKind.ROUNDS
    scorecards, _ = load_results(source, log, picks)
    return scorecards, " ".join(notice.message for notice in log.notices())


def figures(source, *names, **options):
    cards = read(source, **options)[0].cards
    return [tuple(sum(card.strokes) if name == "total" else getattr(card, name) for name in names) for card in cards]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("golfer,handicap\nAnn,3\nTotal,\n", TableKind.YEARBOOK),
        ("golfer,sg_total,sg_putting\nAnn,1,0\n", TableKind.YEARBOOK),
        ("Player,Rounds,Total Strokes\nAnn,2,150\n", TableKind.YEARBOOK),
        ("Player,Handicap,Score\nAnn,3,80\n", TableKind.ROUNDS),
        ("Player,R1,R2,Avg\nAnn,70,72,71\n", TableKind.ROUNDS),
        ("Date,Score,sg_ott,sg_app,sg_arg,sg_putt\n2025-05-01,80,0,0,0,0\n", TableKind.ROUNDS),
        ("golfer,average,sg_ott,sg_app,sg_arg,sg_putt\nAnn,70,0,0,0,0\n", TableKind.STATISTICS),
        ("golfer,sg_total,sg_ott,sg_app,sg_arg,sg_pt\nAnn,0,0,0,0,0\n", TableKind.STATISTICS),
    ],
)
def test_kinds_of_table(text, kind):
    assert table_kind(written(text), NO_PICKS) is kind


def test_a_table_of_no_kind_is_told_them_all():
    with pytest.raises(InputError, match=r"rounds.*handicap, average.*sg_tee"):
        table_kind(written("Name,Town\nAnn,Ayr\n"), NO_PICKS)


@pytest.mark.parametrize("heading", ["Net", "Net Score", "Points", "Score Differential"])
@pytest.mark.parametrize("others", [("Date", "2025-05-01"), ("Name,Round", "Ann,1")])
def test_other_scores_are_not_gross_strokes(heading, others):
    with pytest.raises(InputError, match="not gross scores") as refusal:
        read(f"{others[0]},{heading}\n{others[1]},71\n")
    assert not refusal.value.faults[0].way_out


def test_adjusted_gross_is_taken_only_if_it_is_all_there_is():
    assert figures("Date,Adjusted Gross Score,Score\n2025-05-01,88,91\n", "total") == [(91,)]
    scorecards, said = read("Date,Adjusted Gross Score\n2025-05-01,88A\n")
    assert scorecards.cards[0].strokes == (88,)
    assert "is read as gross strokes" in said


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Course Rating,Slope Rating", "71.2,128"),
        ("CR,Slope", '"71,2",128'),
        ("C.R./Slope", "71.2/128"),
        ("Slope/Rating", "128 / 71.2"),
    ],
)
def test_rating_and_slope(columns, cells):
    text = f"Date,Score,{columns}\n2025-05-01,88,{cells}\n2025-05-02,90,\n"
    assert figures(text, "rating", "slope", "holes") == [(71.2, 128, 18), (None, None, 18)]


def test_a_course_keeps_its_name_and_tees():
    text = "Course,Tees,Par,Score\nDunes,White,71,88\n"
    assert figures(text, "course", "course_name", "tees", "par") == [("Dunes White", "Dunes", "White", 71)]
    assert figures("Course,Tee,Score\nDunes,10,88\n", "course") == [("Dunes",)]


@pytest.mark.parametrize(
    ("columns", "cells", "index"),
    [
        ("Handicap", "12", 12),
        ("Handicap,Index", "3,+1.5", -1.5),
        ("Course Handicap", "14", None),
        ("Handicap,Net", "14,74", None),
        ("HI", "soon", None),
    ],
)
def test_an_index_on_the_day(columns, cells, index):
    scorecards, said = read(f"Name,Score,{columns}\nAnn,88,{cells}\n")
    assert scorecards.cards[0].handicap == index
    assert index is not None or columns.split(",")[0] in said


@pytest.mark.parametrize(("cell", "index"), [("{hole}", None), ("12.4", 12.4)])
def test_a_holes_stroke_index_is_no_handicap(cell, index):
    rows = "".join(f"2025-05-01,{hole},4,5,{cell.format(hole=hole)},35.1\n" for hole in range(1, 10))
    text = f"Date,Hole,Par,Score,Hcp,Rating\n{rows}"
    assert figures(text, "total", "handicap", "rating", "par") == [(45, index, 35.1, 36)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Score,Holes,Rating\n88,18,71\n44,9,71\n46,9,35.2\n", [(18, 71), (9, 35.5), (9, 35.2)]),
        ("Score,Rating\n88,71\n44,35.2\n90,35.2\n", [(18, 71), (9, 35.2), (18, 70.4)]),
        ("Score,Rating\n44,71\n58,71\n", [(9, 35.5), (9, 35.5)]),
        ("Score,Rating\n95,71\n62,54\n97,71\n", [(18, 71), (18, 54), (18, 71)]),
        ("Score,Holes\n88,\n44,Back\n", [(18, None), (9, None)]),
        ("Par,Score\n72,88\n27,33\n27,34\n36,45\n", [(18, None)] + [(9, None)] * 3),
        ("Score\n40\n85\n43\n88\n", [(9, None), (18, None)] * 2),
        ("Score\n60\n118\n57\n121\n", [(9, None), (18, None)] * 2),
        ("Score\n44\n45\n43\n88\n", [(9, None)] * 3 + [(18, None)]),
        ("Name,Score\nAnn,40\nBob,85\nCy,43\nDi,88\n", [(9, None), (18, None)] * 2),
        ("Name,Score\nAnn,40\nBob,74\nCy,43\nDi,48\n", [(None, None)] * 4),
        ("Name,R1,R2\nAnn,40,84\nBob,74,\nCy,43,88\nDi,48,47\n", [(holes, None) for holes in (9, 18, 18, 9, 18, 9, 9)]),
        ("Name,Score\nAnn,40\nBob,67\nCy,43\nDi,48\n", [(None, None)] * 4),
    ],
)
def test_nines_among_totals(text, expected):
    assert figures(text, "holes", "rating") == expected


@pytest.mark.parametrize("mark", ["WD", ""])
def test_a_lone_short_round_in_a_league_is_left_out(mark):
    frame = league(Status="")
    frame.loc[0, ["Total", "Status"]] = 39, mark
    scorecards, said = read(frame)
    assert len(scorecards.cards) == len(frame) - 1
    assert "its 39 is a part round" in said


def test_a_withdrawal_after_nine_is_no_nine():
    assert figures("Score,Holes,Status\n88,18,\n44,9,WD\n45,9,\n", "total") == [(88,), (45,)]


def test_nines_among_scorecards():
    rows = [f"Par,{PARS},{BACK_PARS},,,", f"Ann,{NINE},{EMPTY},45,,", f"Bob,{EMPTY},{NINE},,45,"]
    rows += [f"Cy,{NINE},{NINE},45,45,", f"Di,{NINE},{EMPTY},45,,WD after 9"]
    text = f"Date,Name,{HOLES},Out,In,Notes\n" + "".join(f"2025-05-01,{row}\n" for row in rows)
    assert figures(text, "total", "first_hole", "par") == [(45, 1, 36), (45, 10, 37), (90, 1, 73)]
    assert read(text)[0].pars == tuple(map(int, f"{PARS},{BACK_PARS}".split(",")))


def test_a_column_says_which_nine():
    rows = [f"Par,Front,{PARS}", f"Ann,Front,{NINE}", f"Par,Back,{BACK_PARS}", f"Ann,Back,{NINE}"]
    text = f"Date,Name,Side,{NINE_HOLES}\n" + "".join(f"2025-05-01,{row}\n" for row in rows)
    assert figures(text, "first_hole", "holes", "par") == [(1, 9, 36), (10, 9, 37)]
    assert (read(text)[0].holes, len(read(text)[0].pars)) == (18, 18)


def test_one_courses_pars_are_not_anothers():
    text = f"Course,Name,Round,{NINE_HOLES}\nAyr,Par,,{PARS}\nAyr,Ann,1,{NINE}\nElie,Ann,2,{NINE}\n"
    assert (figures(text, "par"), read(text)[0].pars) == ([(36,), (None,)], ())


@pytest.mark.parametrize(
    "text",
    [
        "90\n90\n",
        "Scores\n90\n90\n",
        "Date,Score\n2025-05-01,90\n2025-05-01,90\n",
        "Date,Score\n2025-05-01,90\n2025-05-02,90\nAverage,90\nBest,90\n",
        "Date,Score\n,90\n2025-05-01,90\n",
        "Date,Location,Score,Weather,Notes\n2025-05-01,Ayr,90,Fine,Good day\n2025-05-08,Elie,90,Dull,Bad day\n",
        f"{HOLES}\n{NINE},{NINE}\n{NINE},{NINE}\n",
        f"Course,Tees,{HOLES}\nAyr,White,{NINE},{NINE}\nElie,Blue,{NINE},{NINE}\n",
    ],
)
def test_one_persons_rounds_are_named_after_their_file(text):
    assert figures(text, "golfer", "total", name="ann-lee.csv") == [("Ann Lee", 90)] * 2
    assert "played by Ann Lee" in read(text, "ann-lee.csv")[1]


def test_one_person_with_a_name_or_in_a_frame():
    assert figures("Name,Score\nAnn,90\n,90\n", "golfer", "round") == [("Ann", 1), ("Ann", 2)]
    assert figures(pd.DataFrame({"score": [88]}), "golfer") == [("Golfer",)]


def test_a_column_that_may_be_names_is_settled_either_way():
    text = "Date,Spieler,Score\n2025-05-01,Ann,90\n2025-05-02,Bob,80\n"
    with pytest.raises(InputError, match="could name several") as refusal:
        read(text)
    assert refusal.value.faults[0].way_out == (("column", "Spieler", "golfer"),)
    assert figures(text, "golfer", column="Spieler=golfer") == [("Ann",), ("Bob",)]
    assert figures(text, "golfer", column="Spieler=") == [("Me",), ("Me",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Score,Slope\n88,156\n", "row 2.*55 to 155"),
        ("Score,Rating/Slope\n88,71.2/54\n", "row 2.*55 to 155"),
        ("Score,Course Rating\n88,712\n", "row 2.*20 to 90"),
        ("Score,Holes\n88,9\n", "not a likely total for 9 holes"),
        ("Score,Rating\n34,71\n31,71\n36,71\n", "could be nine holes, points"),
        ("Score\n95\n34\n97\n31\n99\n36\n", "could be nine holes, points"),
        ("Name,Score\nAnn,40\nBob,85\nCy,43\nDi,88\nEd,59\nFlo,90\n", "59 could be for 9 holes or 18"),
        ("Date,No,Score\n2025-05-01,1,80\n2025-05-01,2,90\n2025-05-01,3,85\n", "as if of several golfers"),
        ("Date,Ann,Bob,Total\n2025-05-01,44,45,89\n", "adds up Ann, Bob"),
        ("Date,ID,Score\n2025-05-01,7,80\n2025-05-02,8,90\n2025-05-03,7,85\n", "ID could name several"),
        ("Name,Handicap,Total\nAnn,12,36\nBob,20,31\nCy,4,33\n", "net scores or points"),
        ("Name,Handicap,Score\nAnn,12,72\nBob,20,75\nCy,16,70\n", "net scores or points"),
        ("Date,Score\n", "a header and no rows"),
        ("Name,Score\nAnn,80\nBob,90\nAnn,81\n", "no column round"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
