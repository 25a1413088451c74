"""Bringing files in."""

import itertools
from dataclasses import replace

import pytest

import quickplay_sim as qp
from quickplay_sim.app import catalog
from quickplay_sim.domain.dice import ROLLS
from tests.app_helpers import contents
from tests.helpers import OWNER, course_of, first_holes
from tests.test_docs import PAGES, ROOT, blocks


def test_uploads_replace_nothing_and_a_courses_tables_stay_together(owner, folder):
    before = (folder / "golfers.csv").read_bytes()
    owner.upload(**{"golfers.csv": b"golfer,qp\n"})
    assert (folder / "golfers.csv").read_bytes() == before and "golfers 2.csv" in owner.text
    owner.upload(**contents(folder / "course"))
    assert qp.load_course("my course") == qp.load_course("course")


def test_cards_under_other_headings_get_a_copy_with_ours(tab, folder):
    rows = "".join(f"Zoë,7,{roll},{n},{n},{n},old set\n" for n, roll in enumerate(ROLLS, 1))
    tab.upload(**{"odd.csv": f"Player,Skill,Throw,Tee,Fairway,Green,Notes\n{rows}".encode()})
    assert 'value="Skill=qp"' in tab.page
    tab.do("/file/picks", column=["Skill=qp", "Throw=roll", "Tee=W", "Fairway=I", "Green=P"])
    assert "Open the golfers" in tab.text and qp.load_golfers("odd as cards.csv")["Zoë"].qp == 7


def test_a_spreadsheets_own_names_for_its_sheets_and_a_files_next_version(owner, folder):
    owner.upload(**{f"Dunes - {name}": data for name, data in contents(folder / "course").items()})
    assert qp.load_course("Dunes") == qp.load_course("course")
    scores = {"scores.csv": b"hole,usual\n1,4.1\n"}
    owner.upload(**scores)
    owner.do("/file/picks", column="usual=average")
    owner.upload(**scores)
    assert "scores 2.csv holds hole averages" in owner.text


def files_in(page):
    return [(name.rpartition("/")[2], text.encode()) for kind, name, text in blocks(page) if kind == "csv"]


@pytest.mark.parametrize("order", list(itertools.permutations(("holes", "quickplay", "conditions"))), ids=" ".join)
def test_a_courses_tables_come_one_at_a_time_and_twice(tab, folder, order):
    tables = contents(OWNER / "course")
    for mark in ("", " (1)"):
        for table in order:
            tab.upload(**{f"{table}{mark}.csv": tables[f"{table}.csv"]})
        assert "Open the course" in tab.text
    courses = catalog.of_kind(tab.site.extensions["state"].catalog.own(), catalog.COURSE)
    assert [each.name for each in courses] == ["./my course", "./my course 2"]
    assert contents(folder / "my course") == contents(folder / "my course 2") == tables


def test_tables_with_the_marks_of_copies_come_together(tab, folder):
    tables = contents(OWNER / "course")
    marks = (" (1)", " - Copy", " copy 2")
    tab.upload(**{name.replace(".", f"{mark}."): data for mark, (name, data) in zip(marks, tables.items())})
    assert contents(folder / "my course") == tables


def test_a_shots_table_joins_a_course_that_it_fits(tab, folder):
    brook = dict(files_in(ROOT / "docs" / "own-game.md"))
    tab.upload(**{name: brook[name] for name in ("holes.csv", "conditions.csv", "shots.csv", "golfers.csv")})
    with_cards = qp.calibrate("my course", "golfers.csv").course
    qp.export("brook", course=with_cards)
    (folder / "brook" / "shots.csv").unlink()
    qp.export("other", course=course_of({(1, 36): "4"}))
    tab.upload(**{"my game.csv": brook["shots.csv"]})
    assert "my game.csv" in tab.refusal("/file/join", course="./other")
    tab.do("/file/join", course="./brook")
    assert qp.load_course("brook").has_shots and not qp.load_course("other").has_shots
    assert "may have one already" in tab.refusal("/file/join", file="./my game.csv", course="./brook")


@pytest.mark.parametrize("page", [page for page in PAGES if files_in(page)], ids=lambda page: page.name)
def test_every_file_in_the_manual_is_read_and_has_a_use(tab, page):
    for name, data in files_in(page):
        assert "go" in tab.upload(**{name: data}) and tab.status == 200
    for item in tab.site.extensions["state"].catalog.own():
        text = tab.open("/file", file=item.name).part("file")
        assert "No faults" in text and "Use it" in text and "Use it Remove" not in text, text


@pytest.mark.parametrize(
    ("cells", "picks", "kind"),
    [
        ("Member,Plays off\nAnn,4.2\nBob,18\n", ["Plays off=handicap"], "handicaps or averages"),
        ("hole,par,yards,Order\n1,4,400,1\n2,3,150,17\n", ["Order=stroke index"], "holes"),
        ("golfer,round,score,A,B\nAnn,1,88,70.2,124\n", ["A=rating", "B=slope"], "round totals"),
        ("golfer,round,h1,h2,Off\nAnn,1,4,5,12\n", ["Off=handicap"], "scorecards"),
    ],
)
def test_the_newer_columns_can_be_chosen(tab, cells, picks, kind):
    tab.upload(**{"mine.csv": cells.encode()})
    assert all(f'value="{pick}"' in tab.page for pick in picks)
    tab.do("/file/picks", column=picks)
    assert f"No faults mine.csv holds {kind}" in tab.text
    assert all(pick.replace("=", " as ") in tab.text for pick in picks)


def test_a_course_is_listed_by_its_title_too(tab, folder, example):
    qp.export("upload", course=replace(first_holes(example[0], 1), own_title="The Dunes"))
    assert "The Dunes (upload)" in tab.open("/").part("own")


def test_a_json_file_that_is_no_game_is_not_read_as_a_table(tab):
    tab.upload(**{"notes.json": b'{"holes": [1, 2, 2]}'})
    assert "not a game that we saved" in tab.text


def test_tables_that_come_together_are_one_course_though_only_one_names_it(tab, folder):
    tables = contents(OWNER / "course")
    tab.upload(**{name.replace("quickplay", "Quarry - quickplay"): data for name, data in tables.items()})
    assert contents(folder / "Quarry") == tables
