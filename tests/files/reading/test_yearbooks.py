"""Handicap lists and yearbooks."""

import openpyxl
import pytest

from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import Entry
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.yearbooks import load_yearbook
from tests.files.reading.helpers import written

pytestmark = pytest.mark.usefixtures("scratch")


def read(text, column=()):
    log = Log()
    entries = load_yearbook(written(text), log, Picks.of(column, ())).entries
    return entries, " ".join(notice.message for notice in log.notices())


@pytest.mark.parametrize("heading", ["handicap", "Handicap Index®", "HI", "H.I.", "Hcp", "Index", "Exact", "H'cap"])
def test_headings_for_an_index(heading):
    entries, said = read(f"Name,{heading}\nAnn,12.4\nBob,+2\nCy,scr\nDi,20.1M\n")
    assert ([each.handicap for each in entries], said) == ([12.4, -2, 0, 20.1], "")


@pytest.mark.parametrize("other", ["Handicap", "Course Handicap", "Playing Hcp", "Low H.I."])
def test_an_index_wins_over_other_handicaps(other):
    entries, said = read(f"First Name,Last Name,{other},Index\nAnn,Lee,14,12.4\n")
    assert entries == (Entry("Ann Lee", handicap=12.4),)
    assert other in said


def test_a_chosen_column_of_handicaps_wins():
    assert read("Name,Mine,Index\nAnn,14,12.4\n", "Mine=handicap")[0][0].handicap == 14


def test_an_index_that_numbers_the_rows_is_no_handicap():
    assert [each.handicap for each in read("index,golfer,handicap\n0,Ann,14\n1,Bob,9\n")[0]] == [14, 9]


def test_a_course_handicap_is_taken_with_a_notice():
    entries, said = read("Name,Playing Handicap\nAnn,14\n")
    assert entries[0].handicap == 14
    assert "Playing Handicap is read as a handicap index" in said


@pytest.mark.parametrize(
    "text",
    [
        'golfer,average,rounds\n"Lee, Ann",70.5,80\n',
        "Player;Scoring Average;Rds\nAnn Lee;70,5;80\nTour Average;72;\n",
        'PLAYER,TOTAL STROKES,TOTAL ROUNDS\nAnn Lee,"5,640",80\n',
        "PLAYER,AVG,TOTAL STROKES,TOTAL ROUNDS\nAnn Lee,70.5,5600,80\n",
        "NAME,RNDS,SCORE,PUTTS\nAnn Lee,80,70.5,1.74\n",
        "Name,Rounds,Stroke Average\nAnn Lee,80,70.5\nBob,0,#DIV/0!\n",
    ],
)
def test_ways_to_give_an_average(text):
    assert read(text)[0] == (Entry("Ann Lee", 70.5, rounds=80),)


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Driving Distance,Fairways,GIR,Putts", "250,60%,50%,31.5"),
        ("Drive (m),Fairways %,Greens in Regulation,Putts per Hole", "228.6 m,0.6,0.5,1.75"),
        ("DDIS,DACC,GIR %,Putts/Round", "250,60,50,31.5"),
    ],
)
def test_other_figures(columns, cells):
    (entry,), _ = read(f"golfer,sg_total,{columns}\nAnn,-1.5,{cells}\n")
    figures = entry.sg_total, entry.drive_yards, entry.fairways_pct, entry.greens_pct, entry.putts
    assert figures == pytest.approx((-1.5, 250, 60, 50, 31.5), abs=0.01)


def test_figures_in_other_measures_are_named_and_not_used():
    entries, said = read("golfer,average,Fairways,Greens,Putting Average\nAnn,80,8.5,11.2,1.81\n")
    assert entries == (Entry("Ann", 80),)
    assert all(title in said for title in ("Fairways", "Greens", "Putting Average"))


def test_a_row_needs_only_one_figure():
    entries, said = read("golfer,handicap,average\nAnn,,80\nBob,9,\nCy,NH,\n")
    assert entries == (Entry("Ann", 80), Entry("Bob", handicap=9))
    assert "row 4 (no handicap or average)" in said


def test_a_list_of_plus_handicaps_gets_a_notice():
    entries, said = read("golfer,handicap\nAnn,+4.1\nBob,+2\n")
    assert [each.handicap for each in entries] == [-4.1, -2]
    assert "better than scratch" in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("golfer,handicap\nAnn,3\nBob,54.1\n", r"row 3.*from \+10 to 54"),
        ("golfer,handicap\nAnn,3\nBob,+10.5\n", r"row 3.*from \+10 to 54"),
        ("golfer,handicap\nAnn,3\nBob,ten\n", "row 3.*not a number"),
        ("golfer,handicap\nAnn,3\nann,4\n", "row 3.*also in row 2"),
        ("golfer,handicap\nAnn,3\n,4\n", "row 3.*empty"),
        ("golfer,handicap\nAnn,+3\nBob,+18\n", "every figure under handicap has a sign"),
        ("golfer,handicap\nAnn,-3\nBob,-18\n", "every figure under handicap has a sign"),
        ("golfer,handicap\nAnn,+8\nBob,-1\n", "both plus and minus"),
        ("golfer,handicap\nAnn,NH\n", "every row has no handicap"),
        ("golfer,average\nAnn,+24.2\n", "row 2.*to par"),
        ("golfer,average\nAnn,14.2\n", "row 2.*to par"),
        ("golfer,Index\nAnn,1\nBob,2\nCy,3\n", "only to number the rows"),
        ("golfer,average\nAnn,201\n", "row 2.*20 to 200"),
        ("golfer,rounds,strokes\nAnn,80,70\n", "row 2.*0.9 a round"),
        ("PLAYER,AVG,TOTAL SG:T\nAnn,2.1,140\n", "may be strokes gained"),
        ("golfer,year,average\nAnn,1974,71\nBob,1974,72\nAnn,1975,70\nBob,1975,73\n", "several seasons"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("shown", ["+0.0", '"+"0.0', "[Red]\\+0.0;0.0"])
def test_a_plus_that_only_a_cells_format_shows(shown):
    book = openpyxl.Workbook()
    for row in (["golfer", "handicap"], ["Ann", 2], ["Bob", 2], ["Cy", -1]):
        book.active.append(row)
    book.active["B2"].number_format = shown
    book.active["B3"].number_format = book.active["B4"].number_format = "0.0;+0.0"
    book.save("club.xlsx")
    assert [each.handicap for each in load_yearbook("club.xlsx").entries] == [-2, 2, -1]
