"""How an argument becomes several courses, each with its scores."""

import shutil
import weakref
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api.course_sets import each_course, read_set
from quickplay_sim.domain.conditions import AS_ROLLED
from quickplay_sim.files.reading.log import Log
from tests.helpers import edit, first_holes

CARDS = ("--golfers", "example", "--against", "shots")


@pytest.fixture
def two(example, tmp_path, monkeypatch):
    """A folder `set` of two short courses, `north` and `south`."""
    monkeypatch.chdir(tmp_path)
    for name, holes in (("north", 2), ("south", 3)):
        qp.export(f"set/{name}", course=first_holes(example[0], holes))
        frame = pd.read_csv(f"set/{name}/holes.csv")
        frame.drop(columns="course", errors="ignore").to_csv(f"set/{name}/holes.csv", index=False)
    return Path("set")


def names(course, **others):
    courses = read_set(course, "example", None, AS_ROLLED, **others)
    return [member.name.replace("\\", "/") for member in courses.members]


def rounds_on(*courses):
    frames = [qp.sample(f"set/{name}", "example", rounds=3, seed=1).to_frame().assign(course=name) for name in courses]
    return pd.concat(frames, ignore_index=True)


def test_all_is_the_tour_and_a_folder_of_that_name_needs_its_path(two):
    two.rename("all")
    log = Log()
    assert len(each_course("all", log)) == 47
    assert [notice.code for notice in log.notices()] == ["shipped_name_wins"]
    assert names("./all") == ["all/north", "all/south"]


def test_a_folder_holds_subfolders_workbooks_and_lone_files(two, example):
    qp.export("set/West.xlsx", course=first_holes(example[0], 2))
    qp.export("set/golfers.csv", golfers="example")
    qp.export("set/1975 pros.xlsx", golfers="example")
    pd.read_csv("set/north/quickplay.csv").astype({"hole": float}).to_csv("set/east.csv", index=False)
    Path("set/notes.txt").write_text("Typed in May")
    Path("set/photos").mkdir()
    log = Log()
    assert [path.name for path in each_course(two, log)] == ["east.csv", "north", "south", "West.xlsx"]
    assert {part.name for part in log.unused()["set"]} == {"golfers.csv", "1975 pros.xlsx", "notes.txt", "photos"}


def test_a_folder_that_is_one_course_stays_one(two):
    shutil.copytree("set/south", "set/north/backup")
    assert each_course("set/north", Log()) == ["set/north"]

    Path("loose").mkdir()
    Path("set/south/holes.csv").rename("loose/scorecard.csv")
    Path("set/south/conditions.csv").rename("loose/conditions.csv")
    for hole, rows in pd.read_csv("set/south/quickplay.csv").groupby("hole"):
        rows.to_csv(f"loose/part {'abc'[hole - 1]}.csv", index=False)
    shutil.copytree("set/north", "loose/backup")
    assert names("loose") == ["loose"]

    for part in Path("loose").glob("part*"):
        part.unlink()
    Path("set/south/quickplay.csv").rename("loose/typed.csv")
    assert names("loose") == ["loose"]


def test_the_same_course_twice_is_one_and_namesakes_are_numbered(two, example, quickplay):
    assert names([two, "./set/north/", two.resolve() / "south"]) == ["set/north", "set/south"]
    course = example[0]
    assert names([course, course.with_cells("3:W:1=7"), qp.load_course("example")]) == ["example", "example (2)"]
    once = quickplay("check", "--course", "set/north", *CARDS, status=1).stdout
    assert quickplay("check", "--course", "set/north", "--course", "set/north", *CARDS, status=1).stdout == once


def test_every_bad_course_is_named_before_any_is_solved(two, quickplay):
    edit(two / "north" / "holes.csv", "1,4,", "1,four and a bit,")
    (two / "south" / "quickplay.csv").unlink()
    (two / "west.xlsx").write_bytes(b"PK\3\4 cut short")
    message = quickplay.refuses("check", "--course", two, "--course", "nowhere", *CARDS)
    assert [name for name in ("north", "south", "west.xlsx", "nowhere") if name not in message] == []


def test_a_bad_table_of_scores_does_not_blame_the_next(two):
    rounds_on("south").to_csv("south.csv", index=False)
    with pytest.raises(qp.InputError) as caught:
        qp.check(two, "example", against=["lost.csv", "south.csv"])
    assert [fault.file for fault in caught.value.faults] == ["lost.csv"]


@pytest.mark.parametrize(
    ("against", "cause"),
    [(["a.csv"] * 3, "not 3 for 2 courses"), (["a.csv", "shots"], "for every course or for none"), ([], "a path")],
)
def test_scores_are_for_each_course(two, against, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.check(two, "example", against=against)


def test_one_table_may_name_the_courses(two):
    shutil.rmtree("set/south")
    for name in ("south", "west"):
        shutil.copytree("set/north", f"set/{name}")
    table = rounds_on("north", "south", "west")
    table.loc[table["course"] == "south", ["h1", "total"]] += 1
    table.to_csv("rounds.csv", index=False)
    courses = ["set/north", "set/south"]
    together = qp.check(courses, "example", against="rounds.csv", independent=True)
    apart = [table[table["course"] == name] for name in ("north", "south")]
    expected = qp.check(courses, "example", against=apart, independent=True).courses
    assert together.courses.drop(columns="against").equals(expected.drop(columns="against"))
    assert together.warnings == ("Left out of rounds.csv: row 62 to 91 (course is none of these).",)

    with pytest.raises(qp.InputError, match="same scores would count for several courses"):
        qp.check(courses, "example", against=apart[0].drop(columns="course"))


def test_solutions_are_dropped_course_by_course_and_progress_is_told(two):
    studies = []
    told = []

    def still_kept(member, study):
        studies.append(weakref.ref(study))
        return sum(each() is not None for each in studies)

    kept = read_set(two, "example", None, AS_ROLLED).each(still_kept, lambda *done: told.append(done))
    assert list(kept.values()) == [1, 1]
    assert told == [(0, 2), (1, 2), (2, 2)]


def test_rate_and_sweep_take_a_folder_as_its_courses(two):
    each = ["set/north", "set/south"]
    assert qp.sweep(two, "example").rows.equals(qp.sweep(each, "example").rows)
    assert qp.rate(two, "example", against="shots").golfers.equals(qp.rate(each, "example", against="shots").golfers)
