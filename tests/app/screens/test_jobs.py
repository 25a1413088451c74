"""Calibrating, designing and reporting from the app give what the calls give."""

import io
import threading

import pypdf
import pytest

import quickplay_sim as qp
from quickplay_sim.calibrating.search import Search
from tests.app_helpers import PATIENCE, Tab, contents
from tests.helpers import first_holes


@pytest.fixture
def search_may_run(monkeypatch):
    """A calibration waits until this event is set."""
    event = threading.Event()
    run = Search.run
    monkeypatch.setattr(Search, "run", lambda search: event.wait(PATIENCE) and run(search))
    return event


def test_calibrating_keeps_the_locks_and_can_be_undone(mine):
    before = qp.load_course("mine")
    mine.do("/course/lock", column="W", readings="9 to 25")
    mine.do("/course/lock", column="W", readings="12")
    mine.open("/course", course="./mine", hole=2).do("/course/lock")
    mine.do("/calibrate")
    wanted = qp.calibrate(before, "example", against="shots", lock=["1:W:9-11", "1:W:13-25", 2])
    assert wanted.after.summary in mine.wait().text
    assert qp.load_course("mine") == wanted.course != before
    mine.open("/course", course="./mine").do("/course/undo")
    assert qp.load_course("mine") == before


def test_a_cancelled_job_changes_nothing(mine, folder, search_may_run):
    before = contents(folder / "mine")
    mine.do("/calibrate")
    mine.do("/job/cancel")
    search_may_run.set()
    assert "Cancelled" in mine.wait().text
    assert contents(folder / "mine") == before


def test_an_edit_during_a_calibration_is_kept(mine, search_may_run):
    other = Tab(beside=mine).open("/course", course="./mine")
    mine.do("/calibrate")
    other.edit("W", "9", "8")
    search_may_run.set()
    assert "saved in mine edited" in mine.wait().text
    assert str(qp.load_course("mine").hole(1).card.cell(0, 9)) == "8"


def test_progress_moves_within_one_fit_and_never_back(example):
    shares = []
    cards = first_holes(example[0], 2), example[1]
    qp.calibrate(*cards, against="shots", progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and len(set(shares)) > 5 and shares[-1] <= 1


def test_a_dropped_scorecard_is_read_by_choice_and_designed_from(owner):
    owner.upload(**{"Dunes.csv": b"Hole;Par;Blue;White;Avg\n1;4;410;380;4,2\n2;3;170;150;3,1\n"})
    owner.do("/file/picks", column="White=yards")
    assert "No faults" in owner.text and "--column White=yards" in owner.text
    owner.open("/design")
    owner.do("/design", scorecard="./Dunes.csv", name="Dunes", golfers="./golfers.csv", rows="8", wind="Strong")
    assert "Done" in owner.wait().text
    windy = qp.Conditions(wind="Strong")
    wanted = qp.design("Dunes.csv", "golfers.csv", rows=8, column="White=yards", conditions=windy)
    assert qp.load_course("Dunes") == wanted.course
    assert "Equivalent" in owner.open("/course", course="./Dunes").part("the-round")


def test_export_print_and_report(mine, folder):
    (folder / "out.xlsx").write_bytes(mine.get("/course/export").data)
    assert qp.load_course("out.xlsx") == qp.load_course("mine")
    assert "Hole 3" in pypdf.PdfReader(io.BytesIO(mine.get("/course/print", only="holes").data)).pages[0].extract_text()
    mine.do("/write-report")
    assert "Read the report" in mine.wait().text
    assert qp.check("mine", "example", against="shots").summary in mine.open("/report", report="./mine report").text


def test_a_handicap_list_makes_golfers_who_play_a_shipped_course(tab, folder):
    (folder / "list.csv").write_text("Name,Handicap\nAnn,6\nBob,24\n")
    tab.open("/file", file="./list.csv").do("/build-golfers", name="friends", made_on="augusta")
    assert "saved in friends.csv" in tab.wait().text
    assert qp.load_golfers("friends.csv") == qp.build_golfers("list.csv", course="augusta").cards
    assert "Bob" in tab.open("/golfers", golfers="./friends.csv", course="augusta").text


def test_scorecards_make_golfers_and_become_a_courses_reference(tab):
    qp.sample("example", "example", golfer=["Tiger Woods", "Troy Merritt"], rounds=10, seed=1, out="played.csv")
    tab.open("/file", file="./played.csv").do("/build-golfers", name="club", least_rounds="5")
    assert "saved in club.csv" in tab.wait().text
    assert qp.load_golfers("club.csv") == qp.build_golfers("played.csv", least_rounds=5).cards
    tab.open("/file", file="./played.csv").do("/file/check", course="example", golfers="./club.csv")
    assert "Golfers club.csv Reference played.csv" in tab.part("in-use")
    tab.do("/course/copy", name="again")
    assert "Golfers club.csv Reference played.csv" in tab.part("in-use") and "./again" in tab.address
