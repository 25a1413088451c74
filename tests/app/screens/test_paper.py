"""Cards typed in from paper."""

import html
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

import quickplay_sim as qp
from quickplay_sim.domain.dice import ROLLS
from tests.app_helpers import Tab, contents
from tests.helpers import first_holes

READINGS = {f"{column}-{roll}": str(place) for place, roll in enumerate(ROLLS, 41) for column in "WIP"}


def card(*rows):
    columns = ("reading", "W", "I", "P")
    return {f"{column}-{row}": text for row, line in enumerate(rows, 1) for column, text in zip(columns, line.split())}


def save(tab, kind, boxes):
    """Press Save, and return the boxes that are marked."""
    return tab.do(f"/paper/{kind}/save", **boxes).get("shown", {}).get("faults", {})


def type_golfer(tab, name, boxes=(), **query):
    tab.open("/paper/golfer", **query)
    return save(tab, "golfer", {"name": name, "qp": "7", **READINGS, **dict(boxes)})


def type_course(tab, readings="41-76"):
    tab.open("/paper/course")
    return save(tab, "course", {"title": "Dunes", "par-1": "4", **card(f"{readings} 4 4A 5")})


def test_a_half_done_card_outlasts_the_app_and_touches_no_file(tab, folder):
    type_golfer(tab, "Ann")
    before = (folder / "my golfers.csv").read_bytes()
    tab.open("/paper/golfer", golfers="./my golfers.csv")
    typed = {"name": "<Bo>", "W-11": "4x", "I-11": "12p"}
    assert tab.do("/paper/golfer/keep", **typed)["shown"]["faults"] == {"W-11": '"4x" is not a whole number.'}
    assert len(save(tab, "golfer", {})) == 108
    again = Tab(folder).open(tab.address)
    assert 'value="&lt;Bo&gt;"' in again.page
    assert (folder / "my golfers.csv").read_bytes() == before
    rest = {box: text for box, text in READINGS.items() if box != "I-11"}
    assert save(again, "golfer", rest | {"qp": "3", "handicap": "+2"}) == {}
    bo = qp.load_golfers("my golfers.csv")["<Bo>"]
    assert (bo.lines()[0], bo.qp, bo.handicap) == ((11, 41, "12p", 41), 3, -2)
    assert "as you left it" not in again.open("/paper/golfer").text


def test_a_golfer_is_renamed_proofread_and_copied_to_another_set(tab):
    type_golfer(tab, "Ann")
    assert "already has a card for Ann" in type_golfer(tab, "ann", golfers="./my golfers.csv")["name"]
    assert "already has" in type_golfer(tab, "Bo", {"set": "my golfers"})["set"]
    type_golfer(tab, "Bo", {"set": "club"})
    tab.do("/golfer/join", set="./my golfers.csv")
    tab.open("/paper/golfer", golfers="./my golfers.csv", golfer="Bo")
    save(tab, "golfer", {"name": "Cy", "P-66": "766"})
    assert qp.load_golfers("my golfers.csv").names == ["Ann", "Cy"]
    assert qp.validate(file="my golfers.csv").notices[0].message in tab.part("first")
    tab.do("/golfers/undo")
    assert qp.load_golfers("my golfers.csv").names == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("boxes", "box", "cause"),
    [
        (card("1-9 4 4 4", "9-12 5 5 5"), "reading-2", "Reading 9 is also in a row above"),
        (card("1-9 4 4z 4"), "I-1", "unknown letter z"),
        (card("1-9 4 4"), "P-1", "still empty"),
        ({"rolls-3": "3-5"}, "rolls-3", "no condition for a roll of 6"),
        ({"kind-1": "Rain"}, "kind-1", "unknown type"),
        ({"title": "a\0b"}, "title", "control character"),
        ({"par-1": "12"}, "par-1", "from 1 to 9"),
    ],
)
def test_a_fault_is_marked_at_its_box(tab, folder, boxes, box, cause):
    tab.open("/paper/course")
    assert cause in save(tab, "course", {"title": "Dunes", "par-1": "4", **boxes})[box]
    assert not (folder / "Dunes").exists()


def test_holes_are_added_and_the_scorecard_and_conditions_edited(tab, folder):
    type_course(tab)
    tab.open("/paper/hole", course="./Dunes")
    save(tab, "hole", {"par-2": "3", **card("41-50 3 3 3", "51-76 4 4 4")})
    before = contents(folder / "Dunes")
    tab.open("/paper/course", course="./Dunes")
    assert "repeated" in save(tab, "course", {"index-1": "1", "index-2": "1"})["index-2"]
    assert "unknown letter A" in tab.refusal("/paper/course/save", **{"index-1": "2", "letter-1": "B"})
    assert contents(folder / "Dunes") == before
    save(tab, "course", {"title": "The Dunes", "yards-2": "150", "letter-1": "A", "condition-1": "Wet"})
    course = qp.load_course("Dunes")
    assert (course.title, course.conditions.rows[0].name) == ("The Dunes", "Wet")
    assert [(hole.par, hole.yards, hole.stroke_index) for hole in course.holes] == [(4, None, 2), (3, 150, 1)]
    tab.do("/course/undo")
    tab.do("/course/undo")
    assert qp.load_course("Dunes").numbers == [1]


def test_a_page_from_before_another_edit_saves_nothing(tab):
    type_course(tab)
    late = Tab(beside=tab).open("/paper/course", course="./Dunes")
    tab.edit("W", "41", "3")
    assert late.send("/paper/course/save", title="Links")["stale"]


def test_a_slip_on_a_hole_card_is_pointed_out(mine):
    mine.edit("W", "20", "9")
    (slip,) = qp.validate("mine", "example").notices
    assert slip.message in mine.get("/course/slips").text.replace("&#34;", '"')


def test_a_pairing_stays_until_it_is_changed(tab, example):
    qp.export("ours.csv", golfers=example[1])
    qp.export("first", course=first_holes(example[0], 1))
    tab.open("/course", course="./first")
    tab.open("/golfers", golfers="./ours.csv")
    qp.export("later.csv", golfers=example[1].select("Tiger Woods"))
    qp.export("second", course=first_holes(example[0], 2))
    assert "ours.csv" in tab.open("/course", course="./first").part("in-use")
    assert '"./first" selected' in tab.open("/golfers", golfers="./ours.csv").page
    golfers = tab.open("/course", course="example-shots").part("in-use")
    assert "Equivalent" in tab.part("the-round")
    tab.edit("W", "9", "5")
    assert tab.part("in-use") == golfers


def test_a_binned_course_leaves_nothing_to_its_namesake(mine, example):
    mine.do("/course/lock")
    mine.do("/file/remove", file="./mine")
    qp.export("mine", course=first_holes(example[0], 1))
    assert mine.site.extensions["state"].folder.notes("course", "./mine") == {}


def test_a_course_deleted_elsewhere_leaves_nothing_to_its_namesake(tab):
    type_course(tab)
    tab.do("/course/lock")
    shutil.rmtree("Dunes")
    type_course(tab)
    assert "Nothing is locked" in tab.part("locks")


def test_golfers_whom_no_course_covers_get_a_sentence_and_a_way_on(tab, folder):
    type_golfer(tab, "Ann")
    type_course(tab, "41-60")
    tab.do("/course/settings", golfers="./my golfers.csv")
    assert "These golfers cannot play Dunes: hole 1 has no cell for reading 61 to 76" in tab.part("the-round")
    tab.open("/golfers", golfers="./my golfers.csv")
    tab.do("/golfers/settings", course="./Dunes")
    assert tab.part("ranking").count("no cell") == 1
    assert "type in your own" in tab.part("ranking")


def test_nothing_ticked_prints_nothing(mine):
    assert "Tick at least one part" in mine.get("/course/print").text


def test_an_owners_game_with_no_hole_cards_is_shown_printed_and_calibrated(tab):
    qp.template("shots", "game.xlsx")
    tab.open("/course", course="./game.xlsx")
    assert "a shot-by-shot game of its own, but no hole cards yet" in tab.part("card")
    assert "holed" in tab.part("shots")
    assert 'value="holes"' not in tab.page
    assert tab.get("/course/print", only="charts").data.startswith(b"%PDF")
    tab.do("/course/settings", golfers="example")
    tab.do("/calibrate")
    assert "The new cards are saved in game edited" in tab.wait().text
    assert qp.load_course("game edited").shots == qp.load_course("game.xlsx").shots


def test_a_half_done_hole_keeps_its_rows_when_the_card_gains_others(tab):
    type_course(tab)
    tab.open("/paper/hole", course="./Dunes", hole=1)
    save(tab, "hole", card("41-60 4 4 4", "61-76 5 5 5"))
    paper = Tab(beside=tab).open("/paper/hole", course="./Dunes", hole=1)
    paper.do("/paper/hole/keep", **{"W-2": "6"})
    assert "edited since" not in paper.open(paper.address).text
    tab.edit("W", "41", "3")
    assert "edited since" in paper.open(paper.address).text
    assert save(paper, "hole", {}) == {}
    cells = qp.load_course("Dunes").hole(1).card.cells(0)
    assert [str(cells[reading]) for reading in (42, 60, 61, 76)] == ["4", "4", "6", "6"]


def test_a_golfer_is_removed_and_brought_back(tab):
    type_golfer(tab, "Ann")
    assert "at least one golfer" in tab.refusal("/paper/golfer/remove")
    type_golfer(tab, "Bo", golfers="./my golfers.csv")
    tab.do("/paper/golfer/remove")
    assert qp.load_golfers("my golfers.csv").names == ["Ann"]
    tab.do("/golfers/undo")
    assert qp.load_golfers("my golfers.csv").names == ["Ann", "Bo"]


def test_a_removed_hole_leaves_no_lock_or_draft_to_the_next(tab):
    type_course(tab)
    assert "at least one hole" in tab.refusal("/paper/hole/remove")
    tab.open("/paper/hole", course="./Dunes")
    save(tab, "hole", {"par-2": "3", **card("41-76 3 3 3")})
    second = Tab(beside=tab).open(tab.address)
    second.do("/course/lock")
    second.do("/paper/hole/keep", **{"W-1": "4"})
    tab.open("/course", course="./Dunes", hole=1)
    assert "2 has a lock" in tab.refusal("/paper/hole/remove")
    second.do("/course/unlock")
    assert "2 has a half-done edit" in tab.refusal("/paper/hole/remove")
    second.do("/paper/hole/discard")
    tab.do("/paper/hole/remove")
    assert [(hole.number, hole.par) for hole in qp.load_course("Dunes").holes] == [(1, 3)]
    tab.do("/course/lock")
    assert "1 has a lock" in tab.refusal("/course/undo")
    tab.do("/course/unlock")
    tab.do("/course/undo")
    assert qp.load_course("Dunes").pars.tolist() == [4, 3]
    tab.open("/course", course="./Dunes", hole=2).do("/course/lock")
    for way in ("undo", "redo"):  # One would take away the new hole, and the other would move it up.
        assert "2 has a lock" in tab.refusal(f"/course/{way}")


@pytest.mark.parametrize("file", ["links.csv", "links/holes.csv"])
def test_hole_cards_are_typed_into_a_scorecard(tab, folder, file):
    (folder / file).parent.mkdir(exist_ok=True)
    (folder / file).write_text("hole,par,yards\n10,4,400\n11,3,150\n")
    link = re.search(r'href="([^"]+)">Type its hole cards', tab.open("/file", file=f"./{file}").page)[1]
    tab.open(html.unescape(link))
    assert "Now type hole 11" in tab.do("/paper/hole/save", **card("1-36 4 4 5"))["said"]
    assert "still empty" in save(tab, "hole", card("1-36 3 3"))["P-1"]
    save(tab, "hole", {"P-1": "2"})
    course = qp.load_course(parse_qs(urlsplit(tab.address).query)["course"][0])
    assert [(hole.yards, str(hole.card.cell(2, 1))) for hole in course.holes] == [(400, "5"), (150, "2")]


def test_half_typed_cards_follow_a_scorecard_that_is_given_conditions(tab, folder):
    (folder / "links.csv").write_text("hole,par\n1,4\n")
    assert "type the conditions table" in tab.open("/paper/hole", course="./links.csv", hole=1).text
    assert "unknown letter" in save(tab, "hole", card("1-36 4 4c 5"))["I-1"]
    tab.open("/paper/course", course="./links.csv")
    save(tab, "course", {"kind-1": "Wind", "condition-1": "Gale", "letter-1": "c", "rolls-1": "1-6"})
    tab.open(tab.address.replace("/course?", "/paper/hole?"))
    assert save(tab, "hole", {}) == {}
    assert 'value="4c"' in tab.page
    assert "Hole 1" in tab.part("card-title")


def test_a_slip_keeps_a_course_with_its_own_golfers_and_leads_to_its_box(tab, folder):
    type_golfer(tab, "Ann")
    tab.open("/paper/golfer", golfers="./my golfers.csv", golfer="Ann")
    save(tab, "golfer", {"P-44": "366"})
    link = re.search(r'href="([^"]+)">Edit the card', tab.page)[1]
    assert re.findall(r'<input id="([^"]+)"[^>]*data-focus', tab.open(html.unescape(link)).page) == ["P-44"]
    type_course(tab)
    assert "my golfers.csv" in tab.part("in-use") and "366" in tab.part("the-round")
