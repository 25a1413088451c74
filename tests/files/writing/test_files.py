"""A save replaces nothing unasked, and a save that fails says why and changes nothing."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import quickplay_sim as qp
from tests.files.helpers import contents
from tests.helpers import EXAMPLE, edit


def test_no_file_is_replaced_unless_asked(quickplay, example_folder):
    before = contents(example_folder)
    assert "--force" in quickplay.refuses("export", "--course", "augusta", "--out", example_folder)
    assert contents(example_folder) == before


def test_an_input_that_holds_more_than_is_written_back_is_copied_first(tmp_path, example):
    path = tmp_path / "mine.csv"
    example[1].to_frame().assign(note="mine").to_csv(path, index=False)
    before = path.read_bytes()
    for _ in range(2):
        qp.export(path, golfers=path, force=True)
    assert contents(tmp_path) == {"mine.csv": path.read_bytes(), "mine.csv.bak": before}


@pytest.mark.parametrize(
    "command",
    [
        ("tournament", "--scores", "in.csv", "--save", "in.csv"),
        ("tournament", "--scores", "in.csv", "--save", "link.csv"),
        ("tournament", "--golfers", "cards/golfers.csv", "--save", "cards/golfers.csv"),
        ("rate", "--against", "in.csv", "--out", "./in.csv"),
        ("rate", "--course", "cards", "--against", "shots", "--out", "cards/quickplay.csv"),
        ("build", "golfers", "statistics.csv", "--out", "statistics.csv"),
        ("calibrate", "--against", "played/holes.csv", "--out", "played"),
        ("report", "--against", "played/report-odds.csv", "--out", "played"),
    ],
    ids=" ".join,
)
def test_an_input_of_another_kind_is_never_written_over(quickplay, command, example_folder, monkeypatch):
    monkeypatch.chdir(example_folder.parent)
    Path("played").mkdir()
    for name in ("in.csv", "played/holes.csv", "played/report-odds.csv"):
        Path(name).write_text(f"golfer,round,{','.join(map(str, range(1, 19)))}\nTiger Woods,1{',4' * 18}\n")
    os.link("in.csv", "link.csv")
    Path("statistics.csv").write_text("golfer,sg_tee,sg_approach,sg_around,sg_putting\nAnn,0,0,0,0\n")
    before = {path: path.read_bytes() for path in Path().rglob("*.csv")}
    golfers = () if command[0] == "build" or "--golfers" in command else ("--golfers", "example")
    assert "that are read here, and cannot be written over" in quickplay.refuses(*command, *golfers, "--force")
    assert {path: path.read_bytes() for path in Path().rglob("*.csv")} == before


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_save_that_stops_half_way_leaves_every_file_as_it_was(example_folder, monkeypatch, trouble):
    before = contents(example_folder)
    replaced = []
    real = Path.replace

    def fail_once(self, target):
        replaced.append(target)
        if len(replaced) == 2:
            raise trouble
        return real(self, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    with pytest.raises((KeyboardInterrupt, qp.InputError)):
        qp.export(example_folder, course="augusta", force=True)
    assert contents(example_folder) == before


def test_what_a_killed_sample_leaves_is_in_sight_and_the_next_save_removes_it(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


@pytest.mark.parametrize("method", ["replace", "touch"])
def test_an_open_file_or_an_unwritable_folder_on_windows_is_one_line(quickplay, example_folder, monkeypatch, method):
    real = getattr(Path, method)

    def deny(self, target=None, **more):
        if target is None or target.name == "quickplay.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(self, target)

    edit(example_folder / "holes.csv", "395", "396")
    before = contents(example_folder)
    monkeypatch.setattr(Path, method, deny)
    refusal = quickplay.refuses("export", "--course", "augusta", "--out", example_folder, "--force")
    assert ".csv: cannot be written: Access is denied" in refusal and refusal.count("\n") == 1
    assert ("open in Excel or another program, close it" in refusal) == (method == "replace")
    assert contents(example_folder) == before


def test_an_unreadable_folder_is_one_line(quickplay, example_folder, monkeypatch):
    def deny(self, **_):
        if example_folder in (self, self.parent):
            raise PermissionError(errno.EACCES, "Permission denied", str(self))
        return real(self)

    real = Path.stat
    monkeypatch.setattr(Path, "stat", deny)
    refusal = quickplay.refuses("check", "--course", example_folder)
    assert refusal.endswith("Permission denied\n") and refusal.count("\n") == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_and_never_a_verdict():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "quickplay_sim", "check", *EXAMPLE, "--against", "shots", "--no-conditions"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 2
    assert done.stderr.splitlines() == ["Error: the output could not be written: No space left on device"]
