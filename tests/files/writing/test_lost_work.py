"""Nothing is saved over a change that was not read, and a save that is cut short loses nothing."""

import os
import stat
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api import calibrating, tournaments
from quickplay_sim.files.journal import JOURNAL
from tests.app_helpers import Tab
from tests.helpers import DATA, EXAMPLE, edit, first_holes

SEASON = DATA / "cases" / "season-correction"
KILLED_SAVE = """
import os, sys
from pathlib import Path
import quickplay_sim as qp
from tests.helpers import DATA

real, renames = Path.replace, []
def replace(self, target):
    if len(renames) == 1:
        os._exit(9)
    renames.append(real(self, target))
Path.replace = replace
qp.export(sys.argv[1], course="augusta", force=True)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def once(action):
    """As `progress`, it acts while a call is at work."""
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
    monkeypatch.setattr(module, name, lambda *arguments: (action(), real(*arguments))[1])


def test_a_spreadsheets_save_outlasts_a_rating(monkeypatch, tour):
    qp.export("g.csv", golfers=tour.select("Tom Kim"))
    interrupted(monkeypatch, calibrating.rating, "rate", lambda: edit(Path("g.csv"), "Tom Kim", "Tom Kim Jr"))
    with pytest.raises(qp.InputError, match="was changed by another program"):
        qp.rate(golfers="g.csv", out="g.csv", force=True)
    assert "Tom Kim Jr" in Path("g.csv").read_text(encoding="utf-8")


def test_a_saved_event_that_is_replaced_meanwhile_is_kept(monkeypatch, example):
    qp.tournament(*example, through=1, save="e.json")
    interrupted(monkeypatch, tournaments.tournaments, "tournament", lambda: Path("e.json").write_text("synced"))
    with pytest.raises(qp.InputError, match="was changed by another program"):
        qp.tournament(resume="e.json", save="e.json")
    assert contents(".") == {"e.json": b"synced"}


@pytest.fixture
def cut_short():
    """Its holes are the new course's, and the rest still the old one's."""
    qp.export("c", course="example")
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE, "c"], check=False).returncode == 9
    return Path("c")


def test_an_edit_to_an_old_file_survives_recovery(cut_short, example):
    edit(cut_short / "conditions.csv", "Soft", "Damp")
    course = qp.load_course("c")
    assert course.holes == example[0].holes and "Damp" in [row.name for row in course.conditions.rows]


def test_an_edit_to_a_new_file_survives_recovery(cut_short):
    edit(cut_short / "holes.csv", "1,4,445", "1,4,444")
    course = qp.load_course("c")
    assert (course.hole(1).yards, course.cards) == (444, qp.load_course("augusta").cards)
    assert not [name for name in contents("c") if name.startswith(".")]


def test_edits_to_both_are_left_for_the_user_to_settle(cut_short):
    edit(cut_short / "holes.csv", "1,4,445", "1,4,444")
    edit(cut_short / "conditions.csv", "Soft", "Damp")
    before = {name: data for name, data in contents("c").items() if not name.endswith(".lock")}
    with pytest.raises(qp.InputError, match=f"both old and new files have been edited.*delete {JOURNAL}"):
        qp.load_course("c")
    assert contents("c") == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_all_that_recovery_needs_is_on_the_disk_before_a_file_is_touched(monkeypatch):
    qp.export("c", course="example")
    steps, real_sync, real_replace = [], os.fsync, Path.replace

    def sync(descriptor):
        status = os.fstat(descriptor)
        steps.append("folder" if stat.S_ISDIR(status.st_mode) else status.st_ino)
        real_sync(descriptor)

    def replace(self, target):
        if "rename" not in steps:
            needed = [path for path in Path("c").iterdir() if path.suffix in (".old", ".new") or path.name == JOURNAL]
            assert len(needed) == 8 and {path.stat().st_ino for path in needed} <= set(steps)
            assert steps[-1] == "folder"
        steps.append("rename")
        return real_replace(self, target)

    monkeypatch.setattr(os, "fsync", sync)
    monkeypatch.setattr(Path, "replace", replace)
    qp.export("c", course="augusta", force=True)
    assert steps[-3:] == ["rename", "folder", "folder"]  # the new names, and then the journal's going


def test_what_a_killed_sample_leaves_is_in_sight_and_the_next_save_removes_it(example):
    command = [sys.executable, "-m", "quickplay_sim", "sample", *EXAMPLE, "--rounds", "1000000", "--out", "big.csv"]
    part = Path("big.csv.quickplay-part")
    with subprocess.Popen(command) as process:
        while not part.exists() and process.poll() is None:
            time.sleep(0.01)
        qp.export("first.csv", golfers=example[1])
        assert part.exists()  # it is still being written
        process.kill()
    qp.export("second.csv", golfers=example[1])
    assert sorted(contents(".")) == ["first.csv", "second.csv"]


@pytest.fixture
def april():
    qp.season(SEASON / "schedule.csv", "example", table=["Sam"], scores=SEASON / "april.csv", save="s.json", seed=1)
    return {"resume": "s.json", "save": "s.json"}


def sams(season):
    return season.results.query("golfer == 'Sam'").set_index("event")["total"].to_dict()


def test_a_corrected_scorecard_is_not_played_as_the_next_event(april):
    before, corrected = contents("."), SEASON / "april-corrected.csv"
    with pytest.raises(qp.InputError, match=r"looks like that of April with 1 hole changed.*correct=True.*event="):
        qp.season(**april, scores=corrected)
    assert contents(".") == before
    assert sams(qp.season(resume="s.json", scores=corrected, correct=True)) == {"April": 71}
    assert sams(qp.season(resume="s.json", scores=corrected, event="May")) == {"April": 72, "May": 71}


def test_a_correction_finds_its_own_event_and_a_new_round_the_next(april):
    may = pd.read_csv(SEASON / "april.csv").assign(h1=6, h2=6, h3=5, h4=6, h5=6)
    assert sams(qp.season(**april, scores=may)) == {"April": 72, "May": 82}
    assert sams(qp.season(**april, scores=SEASON / "april-corrected.csv", correct=True)) == {"April": 71, "May": 82}


def test_a_scorecard_among_a_finished_events_others_is_a_correction():
    cards = pd.concat([pd.read_csv(SEASON / "april.csv")] * 2, ignore_index=True).assign(golfer=["Sam", "Pat"])
    qp.season(SEASON / "schedule.csv", "example", table=["Sam", "Pat"], scores=cards, save="s.json", seed=1)
    cards.loc[1, "h1":"h9"] = 7
    with pytest.raises(qp.InputError, match="Pat's round 1 names no event, and looks like that of April"):
        qp.season(resume="s.json", scores=cards)


def test_entries_that_are_not_saved_are_said_to_be(quickplay, april):
    quickplay("tournament", *EXAMPLE, "--table", "Sam", "--event-rounds", 1, "--seed", 1, "--save", "e.json")
    assert quickplay("tournament", "--resume", "e.json").stderr == ""
    ended = quickplay.json("tournament", "--resume", "e.json", "--scores", SEASON / "april.csv")
    assert ended["status"] == "finished"
    assert ended["warnings"] == [
        "What was entered is not saved, and e.json is as it was. To keep it, add --save e.json"
    ]
    assert [each.code for each in qp.season(resume="s.json", withdraw="Sam").notices] == ["season_not_saved"]
