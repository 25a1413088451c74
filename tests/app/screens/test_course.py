"""What the course screen shows and saves is what the commands give and open."""

import re

import pytest

import quickplay_sim as qp
from tests.app_helpers import contents, words

AGAINST = {"golfers": "./golfers.csv", "against": "./averages.csv"}


@pytest.mark.parametrize("against", ["", "averages.csv", "counts.csv", "played.csv"])
def test_after_an_edit_the_figures_are_the_commands(owner, quickplay, against):
    course = "./course" if against else "example"
    golfers = "./golfers.csv" if against else "example"
    if against == "played.csv":
        qp.sample(course, golfers, rounds=100, seed=1, out=against)
    owner.address = f"/course?course={course}&hole=2"
    owner.do("/course/settings", golfers=golfers, against=f"./{against}" if against else "shots", wind="Strong")
    owner.edit("W", "1 to 30", "7")
    cards = ("--course", course if against else "my example", "--golfers", golfers, "--wind", "Strong")
    checked = quickplay.json("check", *cards, "--against", against or "shots", status=1)
    hole = checked["holes"][1]
    shown = "Quick Play {quick_play:.3f} Reference {reference:.3f} Difference {difference:+.3f}".format(**hole)
    assert f"Flagged {shown}" in owner.part("this-hole")
    assert "says that its scores are from" not in owner.text
    assert checked["summary"].partition(". ")[2] in owner.part("the-round")
    for each in quickplay.json("worth", *cards)["modifiers"]:
        assert f"{each['strokes']:+z.3f}" in owner.part("worth")


def test_cards_with_no_reference_still_show_their_scoring(owner):
    owner.open("/course", course="./course")
    mean = qp.score("course", "golfers.csv").golfers["mean"].mean()
    assert f"No verdict Quick Play {mean:.2f}" in owner.part("the-round")
    assert "--" not in owner.part("the-round")


def test_a_bad_cell_changes_nothing(mine, folder):
    before = contents(folder / "mine")
    for readings, cell, cause in (("9", "4z", "unknown letter z"), ("9", "", "empty"), ("99", "4", "out of range")):
        assert cause in mine.refusal("/course/edit", column="W", readings=readings, cell=cell)
    assert contents(folder / "mine") == before


def test_the_proposed_edits_are_mends(owner):
    owner.open("/course", course="./course", hole=2).do("/course/settings", **AGAINST)
    owner.edit("W", "9 to 30", "6")
    wanted = qp.mend("course", "golfers.csv", against="averages.csv", hole=2)
    assert wanted.holes["reason"][0] in words(owner.get("/course/why").text)
    owner.do("/course/mend")
    assert qp.load_course("course") == wanted.course


def test_a_block_of_cells_is_one_edit_or_none(mine):
    before = qp.load_course("mine")
    block = {"column": list("WIW"), "readings": ["1", "1", "2 to 3"]}
    assert "On 1 under I, " in mine.refusal("/course/edit", **block, cell=["2", "4z", "6"])
    assert qp.load_course("mine") == before
    mine.do("/course/edit", **block, cell=["2", "5", "6"])
    assert qp.load_course("mine") == before.with_cells(["1:W:1=2", "1:I:1=5", "1:W:2-3=6"])
    mine.do("/course/undo")
    assert qp.load_course("mine") == before


def test_mending_every_hole_keeps_to_the_locks(owner):
    for hole in (3, 2):
        owner.open("/course", course="./course", hole=hole).do("/course/settings", **AGAINST)
        owner.edit("W", "9 to 30", "6")
    owner.do("/course/lock", column="W", readings="9 to 30")
    before = qp.load_course("course")
    assert "change cells that you have locked" in owner.get("/course/why").text
    assert "for their locks: hole 2." in owner.do("/course/mend-all")["said"]
    assert [qp.load_course("course").hole(hole) == before.hole(hole) for hole in (2, 3)] == [True, False]


def test_the_cards_own_figures_outlast_their_reference(owner, folder):
    owner.open("/course", course="./course").do("/course/settings", **AGAINST)
    (folder / "averages.csv").unlink()
    assert re.search(r'No verdict Quick Play \d.*no "averages.csv"', owner.open(owner.address).part("the-round"))


def test_golfers_on_a_shorter_scale_are_noticed_and_not_paired(owner, example):
    long_scale = qp.load_course("course")
    assert "readings_unreached" in [each.code for each in qp.score(long_scale, "example").notices]
    assert "readings_unreached" in [each.code for each in qp.check(long_scale, "example", against="shots").notices]
    assert qp.score(long_scale, "golfers.csv").notices == qp.score(golfer="Scottie Scheffler").notices == ()
    qp.export("ours.csv", golfers=example[1])
    assert "Course Pinehurst" in owner.open("/golfers", golfers="./ours.csv").text
    owner.open("/course", course="./course").do("/course/settings", golfers="example")
    assert "made for other golfer cards" in owner.part("first")
