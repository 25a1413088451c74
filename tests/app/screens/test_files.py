"""Bringing files in."""

import quickplay_sim as qp
from quickplay_sim.domain.dice import ROLLS
from tests.app_helpers import contents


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
