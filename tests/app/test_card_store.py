"""Saving edits, and undoing them, beside other tabs and commands."""

from unittest.mock import Mock

import pandas as pd

import quickplay_sim as qp
from quickplay_sim.app.history import History
from tests.app_helpers import Tab, contents


def test_undo_and_redo_outlast_the_app_and_give_back_every_byte(mine, folder):
    states = [contents(folder / "mine")]
    for cell in ("5", "6A", "X3"):
        mine.edit("WIP", "9-12", cell)
        states.append(contents(folder / "mine"))
    again = Tab(folder).open("/course", course="./mine")
    for way, wanted in [("undo", each) for each in states[-2::-1]] + [("redo", each) for each in states[1:3]]:
        again.do(f"/course/{way}")
        assert contents(folder / "mine") == wanted
    again.edit("W", "1", "2")
    assert "nothing to redo" in again.refusal("/course/redo")


def test_a_save_that_was_cut_off_leaves_undo_whole(mine, folder, monkeypatch):
    first = contents(folder / "mine")
    mine.edit("W", "9", "5")
    with monkeypatch.context() as patched:
        patched.setattr(History, "_write", Mock(side_effect=OSError(28, "No space left on device")))
        assert "No space left" in mine.refusal("/course/edit", column="W", readings="9", cell="6")
    mine.do("/course/undo")
    assert contents(folder / "mine") == first


def test_a_file_with_more_than_we_write_is_edited_in_a_copy(owner, folder):
    pd.read_csv("course/quickplay.csv", dtype=str).assign(note="mine").to_csv("course/quickplay.csv", index=False)
    before = contents(folder / "course")
    assert "in a copy named course edited" in owner.open("/course", course="./course").edit("W", "1", "2")
    assert contents(folder / "course") == before
    assert qp.load_course("course edited") == qp.load_course("course").with_cells("1:W:1=2")


def test_two_tabs_cannot_overwrite_each_other(mine):
    other = Tab(beside=mine).open("/course", course="./mine")
    mine.edit("W", "9", "5")
    assert "changed in another tab" in other.refusal("/course/edit", column="W", readings="9", cell="6")
    other.edit("W", "10", "7")
    assert "changed in another tab" in mine.refusal("/course/undo")
    assert [str(qp.load_course("mine").hole(1).card.cell(0, reading)) for reading in (9, 10)] == ["5", "7"]


def test_a_commands_change_is_shown_and_never_undone(mine, quickplay):
    mine.edit("W", "9", "5")
    quickplay("diff", "--course", "mine", "--golfers", "example", "--set", "1:W:10=7", "--out", "mine", "--force")
    assert "another program" in mine.refusal("/course/edit", column="W", readings="10", cell="6")
    assert 'value="7"' in mine.page
    assert "nothing to undo" in mine.refusal("/course/undo")


def test_an_original_points_to_its_edited_copy(tab):
    tab.open("/golfer", golfers="example", golfer="Tiger Woods").do("/golfers/rate", qp="3")
    tab.address = "/course?course=example"
    tab.do("/course/settings", golfers="example")
    tab.edit("W", "9", "7")
    shown = tab.open("/course", course="example").part("first")
    assert "in a copy: my example" in shown and "these golfers, my example.csv" in shown
