"""The user's folder: what it lists, how its files are named, and its stored format."""

import shutil

import quickplay_sim as qp
from quickplay_sim.app.folder import safe_name
from tests.helpers import DATA


def test_a_folder_that_release_1_6_0_saved_opens_whole(tab, folder):
    shutil.copytree(DATA / "cases" / "app-folder-1.6.0", folder, dirs_exist_ok=True)
    assert "Hole averages: 2 holes" in tab.open("/").part("own")

    tab.open("/course")
    assert "Golfers pair.csv Reference scores.csv Conditions course condition rolled, wind Strong" in tab.text
    assert 'value="0.5"' in tab.page and "1:W:9 to 12" in tab.part("locks")
    for way, cell in (("redo", "7"), ("undo", "6"), ("undo", "5")):
        tab.do(f"/course/{way}")
        assert str(qp.load_course("mine").hole(1).card.cell(0, 9)) == cell
    assert tab.open("/golfers").do("/golfers/undo")["said"] == "Undid QP 3 for Tiger Woods."
    assert qp.load_golfers("pair.csv")["Tiger Woods"].qp == 10

    tab.open("/golf", game="./round.json").do("/golf/throw", dice="536")
    tab.do("/golf/undo")
    assert "Tiger Woods makes 4 on hole 1" in tab.part("prompt")
    assert "it goes to sudden death" in tab.open("/golf", game="./season.json").part("prompt")
    tab.open("/betting", game="./friday.json").do("/betting/cards", cards=["2", "1", "1"])
    assert qp.books("friday.json").players["total"].tolist() == [-0.5, -0.25, -0.25]

    tab.do("/file/remove", file="./league.csv")
    assert sorted(path.name for path in folder.glob(".quickplay/bin/*/*")) == ["league.csv", "old.csv"]


def test_a_name_is_made_safe_for_every_system():
    names = {"a/b: c?": "a b c", "/.hidden. ": "hidden", "~$con": "con_", "..": "my", "\udcffZoë\0": "Zoë"}
    assert {title: safe_name(title) for title in names} == names
    assert safe_name("é" * 80) == "é" * 50


def test_home_lists_what_commands_save(tab, quickplay):
    quickplay("export", "--course", "example", "--golfers", "example", "--out", "both.xlsx")
    quickplay("export", "--course", "example", "--golfers", "example", "--out", "deep/cards")
    quickplay("tournament", "--course", "example", "--golfers", "example", "--through", 1, "--save", "open.json")
    page = tab.open("/").page
    assert "course=./both.xlsx" in page and "golfers=./both.xlsx" in page
    assert "course=./deep/cards" in page and "golfers=./deep/cards/golfers.csv" in page
    tab.open("/golf", game="./open.json").do("/golf/next_round")
    assert "After round 2" in tab.text and "game=./open.json" in page
