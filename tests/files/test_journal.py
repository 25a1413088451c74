"""A save of several files that is cut short loses nothing."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import quickplay_sim as qp
from quickplay_sim.files.journal import JOURNAL
from quickplay_sim.files.writing.files import save_files
from tests.files.helpers import contents
from tests.helpers import edit

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")


ENDED_BETWEEN_RENAMES = """
import os, pathlib, sys, quickplay_sim as qp
rename = pathlib.Path.replace
def replace(self, target):
    rename(self, target)
    os.kill(os.getpid(), int(sys.argv[2]))
pathlib.Path.replace = replace
qp.export(sys.argv[1], course="augusta", force=True)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def end_a_save(folder, number):
    """Save Augusta over the example course, and end the program with a signal after its first file."""
    qp.export(folder, course="example")
    command = [sys.executable, "-c", ENDED_BETWEEN_RENAMES, folder, str(int(number))]
    return subprocess.run(command, check=False).returncode


@pytest.fixture(scope="module")
def killed_save(tmp_path_factory):
    """Return a folder with the new course's holes, and the rest still the old course's."""
    folder = tmp_path_factory.mktemp("killed")
    number = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, SIGTERM kills
    assert abs(end_a_save(folder, number)) == number
    return folder


@pytest.fixture
def cut_short(killed_save):
    return shutil.copytree(killed_save, Path("c"))


def hidden_files(folder):
    return [name for name in contents(folder) if name.startswith(".")]


@posix_only
def test_a_request_to_end_waits_for_the_save():
    assert end_a_save("c", signal.SIGTERM) == -signal.SIGTERM
    assert qp.load_course("c") == qp.load_course("augusta")
    assert not hidden_files("c")


def test_a_killed_save_is_undone(cut_short, example):
    assert qp.load_course(cut_short) == example[0]
    assert not hidden_files(cut_short)


def test_a_failed_save_is_undone_whatever_its_files_are_called(monkeypatch):
    paths = [Path("Quick Play (old).csv"), Path("holes.csv")]
    save_files(dict.fromkeys(paths, b"old"), force=False)
    real = Path.replace

    def fail_on_holes(self, target):
        if target.name == "holes.csv":
            raise OSError(28, "No space left on device")
        return real(self, target)

    monkeypatch.setattr(Path, "replace", fail_on_holes)
    with pytest.raises(qp.InputError, match="No space left"):
        save_files(dict.fromkeys(paths, b"new"), force=True)
    assert contents(".") == {path.name: b"old" for path in paths}


def test_a_journal_reaches_no_file_outside_its_folder():
    qp.export("c", course="example")
    Path("mine.csv").write_text("mine")
    Path("c", JOURNAL).write_text('{"token": "00000000", "existed": {"../mine.csv": false}}')
    qp.load_course("c")
    assert Path("mine.csv").read_text() == "mine"


def test_an_edit_to_an_old_file_survives_recovery(cut_short, example):
    edit(cut_short / "conditions.csv", "Soft", "Damp")
    course = qp.load_course("c")
    assert course.holes == example[0].holes and "Damp" in [row.name for row in course.conditions.rows]


def test_an_edit_to_a_new_file_survives_recovery(cut_short):
    edit(cut_short / "holes.csv", "1,4,445", "1,4,444")
    course = qp.load_course("c")
    assert (course.hole(1).yards, course.cards) == (444, qp.load_course("augusta").cards)
    assert not hidden_files("c")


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
    steps = []
    real_sync = os.fsync
    real_replace = Path.replace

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
    assert steps[-3:] == ["rename", "folder", "folder"]  # the new names, and then the journal's removal
