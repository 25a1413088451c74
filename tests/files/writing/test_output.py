"""Nothing is saved over a change that was made while the call ran."""

from pathlib import Path

import pytest

import quickplay_sim as qp
from quickplay_sim.api import calibrating, tournaments
from tests.app_helpers import Tab
from tests.files.helpers import contents
from tests.helpers import edit, first_holes


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def once(action):
    """Return a `progress` callback that acts once, while a call is at work."""
    waiting = [action]
    return lambda *_: waiting and waiting.pop()()


def test_an_edit_in_the_app_outlasts_a_calibration(tmp_path, tour):
    qp.export("c", course=first_holes(qp.load_course(), 1))
    tab = Tab(tmp_path).open("/course", course="./c")
    with pytest.raises(qp.InputError, match=r"quickplay\.csv: was changed by another program"):
        qp.calibrate("c", tour, out="c", force=True, progress=once(lambda: tab.edit("W", "9", "8")))
    assert str(qp.load_course("c").hole(1).card.cell(0, 9)) == "8"
    assert sorted(contents("c")) == ["conditions.csv", "fitted-to.csv", "holes.csv", "quickplay.csv"]


@pytest.mark.parametrize("out", ["c", "c.xlsx"])
def test_another_commands_save_outlasts_a_calibration(tour, out):
    course = first_holes(qp.load_course(), 1)
    qp.export(out, course=course)
    edited = course.with_cells("1:W:9=8")
    with pytest.raises(qp.InputError, match="was changed by another program"):
        qp.calibrate(out, tour, out=out, force=True, progress=once(lambda: qp.export(out, course=edited, force=True)))
    assert qp.load_course(out) == edited


def test_a_workbooks_other_sheets_may_change_meanwhile(tour, example):
    qp.export("c.xlsx", course=first_holes(qp.load_course(), 1))
    meanwhile = once(lambda: qp.export("c.xlsx", golfers=example[1], force=True))
    made = qp.calibrate("c.xlsx", tour, out="c.xlsx", rows=5, force=True, progress=meanwhile)
    assert (qp.load_course("c.xlsx"), qp.load_golfers("c.xlsx")) == (made.course, example[1])


def interrupted(monkeypatch, module, name, action):
    real = getattr(module, name)

    def act_first(*arguments):
        action()
        return real(*arguments)

    monkeypatch.setattr(module, name, act_first)


def test_a_spreadsheets_save_outlasts_a_rating(monkeypatch, tour):
    qp.export("g.csv", golfers=tour.select("Tom Kim"))
    interrupted(monkeypatch, calibrating.rating, "rate", lambda: edit(Path("g.csv"), "Tom Kim", "Tom Kim Jr"))
    with pytest.raises(qp.InputError, match="was changed by another program"):
        qp.rate(golfers="g.csv", out="g.csv", force=True)
    assert "Tom Kim Jr" in Path("g.csv").read_text(encoding="utf-8")


def test_a_saved_event_that_is_replaced_meanwhile_is_kept(monkeypatch, example):
    qp.tournament(*example, through=1, save="e.json")
    interrupted(monkeypatch, tournaments, "play_event", lambda: Path("e.json").write_text("synced"))
    with pytest.raises(qp.InputError, match="was changed by another program"):
        qp.tournament(resume="e.json", save="e.json")
    assert contents(".") == {"e.json": b"synced"}
