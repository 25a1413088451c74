"""One check of several courses."""

import io
import shlex

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.checking.check_set import check_set
from tests.helpers import every_nth, first_holes


@pytest.fixture(scope="module")
def cards(tour):
    return first_holes(qp.load_course(), 3), every_nth(tour, 30)


@pytest.fixture
def folder(cards, tmp_path):
    course, golfers = cards
    qp.export(tmp_path / "golfers.csv", golfers=golfers)
    qp.export(tmp_path / "a sound", course=course)
    qp.export(tmp_path / "b slip", course=course.with_cells("2:I:1-12=5"))
    qp.export(tmp_path / "c wrecked", course=course.with_cells("1:W:1-36=7", "3:W:1-36=7"))
    return tmp_path


def test_the_worst_comes_first_with_the_figures_of_its_own_check(folder, quickplay):
    flags = ("--golfers", folder / "golfers.csv", "--hole-margin", "0.1")
    found = quickplay.json("check", "--course", folder, *flags, status=1)
    assert found["verdict"] == "different"
    assert found["warnings"] == []
    assert [(row["course"][-4:], row["flagged"]) for row in found["courses"]] == [
        ("cked", [1, 3]),
        ("slip", [2]),
        ("ound", []),
    ]
    for row in found["courses"]:
        alone = quickplay.json("check", "--course", row["course"], *flags, status=int(bool(row["flagged"])))
        assert (row["verdict"], row["difference"]) == (alone["verdict"], alone["difference"])
    table = pd.read_csv(io.StringIO(quickplay("check", "--course", folder, *flags, "--format=csv", status=1).stdout))
    assert table["flagged"].fillna("").tolist() == ["1 3", "2", ""]


def test_the_command_for_a_closer_look_repeats_the_other_flags(folder, quickplay):
    flags = ("--golfers", folder / "golfers.csv", "--no-conditions", "--margin", "0.7", "--against", "shots")
    text = quickplay("check", "--course", folder, *flags, status=1).stdout
    assert "2 of 3 courses need work" in text
    assert "plays too hard; holes 1, 3 flagged" in text
    command = shlex.split(text.partition("at the worst: quickplay ")[2])
    expected = quickplay("check", "--course", folder / "c wrecked", *flags, status=1).stdout
    assert quickplay(*command, status=1).stdout == expected


def test_a_sound_set_passes(quickplay):
    text = quickplay(
        "check",
        "--course",
        "augusta",
        "--course",
        "pinehurst",
        "--golfer",
        "Tom Kim",
        "--margin=1",
        "--hole-margin=0.3",
    )
    assert "Both courses are equivalent" in text.stdout


def test_a_flag_that_luck_explains_among_many_courses_is_no_alarm(cards):
    """A miss of 3.2 standard errors is between the 2.94 that flags one of 3 holes and the 3.59 for one of 30."""
    course, golfers = cards

    def checked(averages):
        table = pd.DataFrame({"hole": course.numbers, "average": averages, "rounds": 450})
        return qp.check(course, golfers, against=table, independent=True, conditions=qp.NO_CONDITIONS)

    holes = checked([4.0] * 3).holes
    sound = checked(holes["quick_play"])
    step = (sound.holes["high"] - sound.holes["difference"]) / 1.645 * [0, 1, 0]
    checks = {f"sound {number}": sound for number in range(8)}
    checks |= {"unlucky": checked(holes["quick_play"] - 3.2 * step), "wrong": checked(holes["quick_play"] - 6 * step)}
    result = check_set(checks)
    rows = result.courses.set_index("course")
    assert rows.loc["wrong", ["verdict", "flagged"]].tolist() == ["different", "2"]
    assert rows.loc["unlucky", ["verdict_alone", "flagged"]].tolist() == ["different", ""]
    assert rows["verdict"].tolist().count("different") == 1
    assert "may be luck: hole 2 flagged" in repr(result)
