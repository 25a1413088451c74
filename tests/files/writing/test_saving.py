"""Nothing of the user's is lost, and whatever we save we can read."""

import errno
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from layout_writers import halved_card, save
from openpyxl.chart import BarChart, Reference

import quickplay_sim as qp
from quickplay_sim.api import event_arguments, report
from quickplay_sim.domain import limits
from quickplay_sim.files.writing.cards import golfers_grid
from quickplay_sim.files.writing.locks import locked
from tests.helpers import EXAMPLE, edit, first_holes, golfer_set, plain_golfer

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def write_report(example, monkeypatch):
    """With stand-ins for the page and its parts, which take seconds to draw. test_report.py remakes real ones."""

    def files(findings, markdown):
        pages = {"index.html": b"page"} | ({"README.md": b"readme"} if markdown else {})
        tables = {"report-rounds.csv": str(findings.asked.seed).encode()}
        if findings.asked.seed == 1:
            tables["report-odds.csv"] = b"odds"
        return pages, dict(zip(pages, (tables, {"holes.png": b"ours"})))

    monkeypatch.setattr(report, "report_files", files)
    monkeypatch.setattr(report, "_findings", lambda asked, *_: report.Findings(asked, *[qp.InputError("")] * 10))
    return lambda folder, seed=1, **more: qp.write_report(folder, *example, seed=seed, **more)


def test_a_report_neither_replaces_nor_removes_the_users_pictures(write_report, tmp_path):
    write_report(tmp_path)
    for name in ("holes.png", "scoring.png"):
        (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(qp.InputError, match=r"holes\.png: already exists"):
        write_report(tmp_path, markdown=True)
    assert contents(tmp_path) == before
    write_report(tmp_path, markdown=True, force=True)
    assert (contents(tmp_path)["holes.png"], contents(tmp_path)["scoring.png"]) == (b"ours", b"mine")


def test_a_report_replaces_and_removes_its_own_files_while_they_are_unchanged(write_report, tmp_path):
    write_report(tmp_path, markdown=True)
    write_report(tmp_path, seed=2, markdown=True)
    assert set(contents(tmp_path)) == {"index.html", "README.md", "report-rounds.csv", "holes.png"}
    assert contents(tmp_path)["report-rounds.csv"] == b"2"
    for name in ("report-rounds.csv", "README.md"):
        (tmp_path / name).write_bytes(contents(tmp_path)[name] + b"my note")
        with pytest.raises(qp.InputError, match=name):
            write_report(tmp_path, seed=2, markdown=True)


def test_a_readme_that_only_speaks_of_reports_is_the_users(write_report, tmp_path):
    (tmp_path / "README.md").write_text("I ran quickplay-sim report, which begins <!-- quickplay-sim report -->\n")
    with pytest.raises(qp.InputError, match=r"README\.md: already exists"):
        write_report(tmp_path, markdown=True)


def test_a_report_with_no_record_is_known_by_its_mark_and_its_links(write_report, tmp_path):
    (tmp_path / "README.md").write_text("<!-- quickplay-sim report -->\n# Old\n![Holes](holes.png)\n")
    head = '<!doctype html>\n<html lang="en">\n<head>\n<meta name="generator" content="quickplay-sim report">'
    (tmp_path / "index.html").write_text(f'{head}<a href="report-rounds.csv">')
    for name in ("holes.png", "scoring.png", "report-rounds.csv"):
        (tmp_path / name).write_text("old")
    write_report(tmp_path, markdown=True)
    assert [contents(tmp_path)[name] for name in ("holes.png", "scoring.png")] == [b"ours", b"old"]


def test_a_pdf_that_was_written_on_is_the_users(tmp_path, example):
    path = tmp_path / "cards.pdf"
    for _ in range(2):
        qp.print_cards(path, *example, only="conditions")
    path.write_bytes(path.read_bytes() + b"% an annotation\n%%EOF\n")
    with pytest.raises(qp.InputError, match="has been changed since we wrote it"):
        qp.print_cards(path, *example, only="conditions")


def test_two_saves_of_one_event_keep_both_rounds(tmp_path, example, monkeypatch):
    def round_of(name, number):
        return pd.DataFrame({"golfer": [name], "round": [number], "h1": [4]})

    def load_slowly(path):
        event = load_event(path)
        time.sleep(0.3)  # so that without a lock, both would load before either saves
        return event

    path, load_event = tmp_path / "e.json", event_arguments.load_event
    opening = pd.concat([round_of("Ann", 1), round_of("Bob", 1)])
    qp.tournament(first_holes(example[0], 1), example[1], scores=opening, cut=0, save=path)
    monkeypatch.setattr(event_arguments, "load_event", load_slowly)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: qp.tournament(resume=path, scores=round_of(name, 2), save=path), ["Ann", "Bob"]))
    assert qp.tournament(resume=path).about["through"] == 2
    assert list(contents(tmp_path)) == ["e.json"]


def test_a_lock_whose_file_is_removed_still_admits_one_at_a_time(tmp_path):
    inside, crowded = threading.Lock(), []

    def enter(_):
        with locked(tmp_path / "e.json"):
            crowded.append(inside.locked())
            with inside:
                time.sleep(0.0005)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(enter, range(300)))
    assert crowded == [False] * 300


def test_rating_into_a_workbook_keeps_its_course(quickplay, tmp_path, example):
    both = tmp_path / "both.xlsx"
    qp.export(both, course="example", golfers=example[1].rated([1] * 10))
    quickplay("rate", "--course", both, "--golfers", both, "--against", "shots", "--out", both, "--force")
    assert qp.load_course(both) == example[0]
    assert qp.load_golfers(both).ratings.max() > 1
    assert list(contents(tmp_path)) == ["both.xlsx"]


def test_the_other_sheets_of_a_workbook_are_kept_byte_for_byte(tmp_path, example):
    path, book = tmp_path / "mine.xlsx", openpyxl.Workbook()
    book.active.title = "fitted-to"
    notes = book.create_sheet("notes")
    notes.append([1, 2, "=A1+B1"])
    chart = BarChart()
    chart.add_data(Reference(notes, 1, 1, 2, 1))
    notes.add_chart(chart)
    notes.print_area = "A1:C1"
    book.active = notes
    book.save(path)

    def others():
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist() if "sheet2" in name or "chart" in name}

    before, golfers = others(), golfer_set(plain_golfer('=1+1 <&> "_x001B_"'))
    for _ in range(2):
        qp.export(path, course="example", golfers=golfers, force=True)
    assert others() == before != {}
    assert (qp.load_course(path), qp.load_golfers(path)) == (example[0], golfers)
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["notes", "holes", "quickplay", "conditions", "golfers"]
    assert (book.active.title, book["notes"].print_area) == ("notes", "'notes'!$A$1:$C$1")
    assert (book["golfers"]["A2"].data_type, book["quickplay"]["B2"].number_format) == ("s", "@")
    assert sum(cell.value for cell in book["holes"]["B"][1:]) == 70  # numbers, for the user's formulas


def test_an_input_that_holds_more_than_is_written_back_is_copied_first(tmp_path, example):
    path = tmp_path / "mine.csv"
    example[1].to_frame().assign(note="mine").to_csv(path, index=False)
    before = path.read_bytes()
    for _ in range(2):
        qp.export(path, golfers=path, force=True)
    assert contents(tmp_path) == {"mine.csv": path.read_bytes(), "mine.csv.bak": before}


def test_new_cards_take_the_place_of_the_sheets_that_held_them(tmp_path, example):
    golfers = example[1].select(example[1].names[:3])
    with pytest.raises(qp.InputError, match="in your own layout, which would be lost"):
        qp.export(save(halved_card(golfers.cards[0]), tmp_path / "printed", ""), golfers=golfers, force=True)
    sheets = {name: golfers_grid(golfers.select(name)) for name in golfers.names} | {"Golfers": [["phone numbers"]]}
    path = save(sheets, tmp_path / "mine")
    qp.export(path, golfers=golfers.rated([1, 2, 3]), force=True)
    assert qp.load_golfers(path).ratings.tolist() == [1, 2, 3]
    assert openpyxl.load_workbook(path).sheetnames == ["Golfers", "golfers 2"]
    with pytest.raises(qp.InputError, match="holds some of these golfers"):
        qp.export(path, golfers=golfers.select("Tiger Woods"), force=True)


@pytest.mark.parametrize(
    "command",
    [
        ("tournament", "--scores", "in.csv", "--save", "in.csv"),
        ("tournament", "--scores", "in.csv", "--save", "link.csv"),
        ("tournament", "--golfers", "cards/golfers.csv", "--save", "cards/golfers.csv"),
        ("rate", "--against", "in.csv", "--out", "./in.csv"),
        ("rate", "--course", "cards", "--out", "cards/quickplay.csv"),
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
        Path(name).write_text(f"golfer,round,{','.join(map(str, range(1, 19)))}\nTom Kim,1{',4' * 18}\n")
    os.link("in.csv", "link.csv")
    Path("statistics.csv").write_text("golfer,sg_tee,sg_approach,sg_around,sg_putting\nAnn,0,0,0,0\n")
    before = {path: path.read_bytes() for path in Path().rglob("*.csv")}
    assert "that are read here, and cannot be written over" in quickplay.refuses(*command, "--force")
    assert {path: path.read_bytes() for path in Path().rglob("*.csv")} == before


ENDED_BETWEEN_RENAMES = """
import os, pathlib, sys, quickplay_sim as qp
rename = pathlib.Path.replace
def replace(self, target):
    rename(self, target)
    os.kill(os.getpid(), int(sys.argv[2]))
pathlib.Path.replace = replace
qp.export(sys.argv[1], course="augusta", force=True)
"""


@posix_only
@pytest.mark.parametrize(("name", "course"), [("SIGTERM", "augusta"), ("SIGKILL", "example")])
def test_a_course_is_replaced_whole_or_not_at_all(example_folder, name, course):
    number = getattr(signal, name)
    ended = subprocess.run([sys.executable, "-c", ENDED_BETWEEN_RENAMES, example_folder, str(int(number))], check=False)
    assert ended.returncode == -number
    assert qp.load_course(example_folder) == qp.load_course(course)
    assert [name for name in contents(example_folder) if name.startswith(".")] == []


def test_a_layout_is_not_built_under_another_courses_cards(example_folder, example):
    holes = example[0].to_frames()["holes"]
    with pytest.raises(qp.InputError, match="hole cards of a course with other pars"):
        qp.build_course(holes[:9], example[1], out=example_folder, force=True)
    built = qp.build_course(holes, example[1], out=example_folder, force=True)
    assert "hole_cards_kept" in [notice.code for notice in built.notices]


def test_the_largest_field_with_the_longest_names_is_saved_and_read(tmp_path, example):
    card = plain_golfer()
    names = (f"{number:04}".rjust(limits.NAME_LETTERS, "Å") for number in range(limits.GOLFERS))
    field = golfer_set(*(replace(card, name=name) for name in names))
    saved = qp.tournament(first_holes(example[0], 1), field, through=1, save=tmp_path / "e.json")
    assert qp.tournament(resume=tmp_path / "e.json", through=1).leaderboard.equals(saved.leaderboard)


def test_a_table_too_large_to_read_is_not_written(tmp_path, example, monkeypatch):
    golfers = golfer_set(plain_golfer("Å" * 200))
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    qp.export(tmp_path / "golfers.csv", golfers=golfers)
    assert qp.load_golfers(tmp_path / "golfers.csv") == golfers
    with pytest.raises(qp.InputError, match="it would be over the limit"):
        qp.export(tmp_path / "many.csv", golfers=example[1])


def test_csv_is_written_with_no_warning_and_no_byte_order_mark(tmp_path):
    assert qp.export(tmp_path / "cards", course="example").notices == ()
    assert contents(tmp_path / "cards")["quickplay.csv"].startswith(b"hole,")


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
