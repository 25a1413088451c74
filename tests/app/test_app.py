"""What the app shows and saves is what the commands give and open."""

import io
import re
import shutil
import threading

import pandas as pd
import pypdf
import pytest

import quickplay_sim as qp
from quickplay_sim.app.history import History
from quickplay_sim.calibrating.search import Search
from quickplay_sim.domain.dice import ROLLS
from tests.app_helpers import Tab, words
from tests.helpers import OWNER, first_holes

AGAINST = {"golfers": "./golfers.csv", "against": "./averages.csv"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An owner's own cards, on a scale that is not ours."""
    shutil.copytree(OWNER, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def tab(folder):
    return Tab(folder)


@pytest.fixture
def mine(tab, example):
    qp.export("mine", course=first_holes(example[0], 3))
    tab.open("/course", course="./mine").do("/course/settings", golfers="example", against="shots")
    return tab


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("against", ["", "averages.csv", "counts.csv", "played.csv"])
def test_after_an_edit_the_figures_are_the_commands(tab, quickplay, against):
    course, golfers = ("./course", "./golfers.csv") if against else ("example", "example")
    qp.sample(course, golfers, rounds=100, seed=1, out="played.csv")
    tab.open("/course", course=course, hole=2)
    tab.do("/course/settings", golfers=golfers, against=f"./{against}" if against else "shots", wind="Strong")
    tab.edit("W", "1 to 30", "7")
    cards = ("--course", course if against else "my example", "--golfers", golfers, "--wind", "Strong")
    checked = quickplay.json("check", *cards, "--against", against or "shots", status=1)
    hole = checked["holes"][1]
    shown = (
        f"Quick Play {hole['quick_play']:.3f} Reference {hole['reference']:.3f} Difference {hole['difference']:+.3f}"
    )
    assert f"Flagged {shown}" in tab.part("this-hole")
    assert "says that its scores are from" not in tab.text
    assert checked["summary"].partition(". ")[2] in tab.part("the-round")
    for each in quickplay.json("worth", *cards)["modifiers"]:
        assert f"{each['strokes']:+z.3f}" in tab.part("worth")


def test_cards_with_no_reference_still_show_their_scoring(tab):
    tab.open("/course", course="./course")
    mean = qp.score("course", "golfers.csv").golfers["mean"].mean()
    assert f"No verdict Quick Play {mean:.2f}" in tab.part("the-round")
    assert "--" not in tab.part("the-round")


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
        patched.setattr(History, "_write", lambda *_: (_ for _ in ()).throw(OSError(28, "No space left on device")))
        assert "No space left" in mine.refusal("/course/edit", column="W", readings="9", cell="6")
    mine.do("/course/undo")
    assert contents(folder / "mine") == first


def test_a_bad_cell_changes_nothing(mine, folder):
    before = contents(folder / "mine")
    for readings, cell, cause in (("9", "4z", "unknown letter z"), ("9", "", "empty"), ("99", "4", "out of range")):
        assert cause in mine.refusal("/course/edit", column="W", readings=readings, cell=cell)
    assert contents(folder / "mine") == before


def test_a_file_with_more_than_we_write_is_edited_in_a_copy(tab, folder):
    pd.read_csv("course/quickplay.csv", dtype=str).assign(note="mine").to_csv("course/quickplay.csv", index=False)
    before = contents(folder / "course")
    assert "in a copy named course edited" in tab.open("/course", course="./course").edit("W", "1", "2")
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


def test_the_proposed_edits_are_mends(tab):
    tab.open("/course", course="./course", hole=2).do("/course/settings", **AGAINST)
    tab.edit("W", "9 to 30", "6")
    wanted = qp.mend("course", "golfers.csv", against="averages.csv", hole=2)
    assert wanted.holes["reason"][0] in words(tab.get("/course/why").text)
    tab.do("/course/mend")
    assert qp.load_course("course") == wanted.course


def test_calibrating_keeps_the_locks_and_can_be_undone(mine):
    before = qp.load_course("mine")
    mine.do("/course/lock", column="W", readings="9 to 25")
    mine.do("/course/lock", column="W", readings="12")
    mine.open("/course", course="./mine", hole=2).do("/course/lock")
    mine.do("/calibrate")
    wanted = qp.calibrate(before, "example", against="shots", lock=["1:W:9-11", "1:W:13-25", 2])
    assert wanted.after.summary in mine.wait().text
    assert qp.load_course("mine") == wanted.course != before
    mine.open("/course", course="./mine").do("/course/undo")
    assert qp.load_course("mine") == before


@pytest.fixture
def held(monkeypatch):
    """A search waits for this event."""
    go, run = threading.Event(), Search.run
    monkeypatch.setattr(Search, "run", lambda search: go.wait(60) and run(search))
    return go


def test_a_cancelled_job_changes_nothing(mine, folder, held):
    before = contents(folder / "mine")
    mine.do("/calibrate")
    mine.do("/job/cancel")
    held.set()
    assert "Cancelled" in mine.wait().text
    assert contents(folder / "mine") == before


def test_an_edit_during_a_calibration_is_kept(mine, held):
    other = Tab(beside=mine).open("/course", course="./mine")
    mine.do("/calibrate")
    other.edit("W", "9", "8")
    held.set()
    assert "saved in mine edited" in mine.wait().text
    assert str(qp.load_course("mine").hole(1).card.cell(0, 9)) == "8"


def test_progress_moves_within_one_fit_and_never_back(example):
    shares = []
    cards = first_holes(example[0], 2), example[1]
    qp.calibrate(*cards, against="shots", progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and len(set(shares)) > 5 and shares[-1] <= 1


def test_a_dropped_scorecard_is_read_by_choice_and_designed_from(tab):
    tab.upload(**{"Dunes.csv": b"Hole;Par;Blue;White;Avg\n1;4;410;380;4,2\n2;3;170;150;3,1\n"})
    tab.do("/file/picks", column="White=yards")
    assert "No faults" in tab.text and "--column White=yards" in tab.text
    tab.open("/design").do(
        "/design", scorecard="./Dunes.csv", name="Dunes", golfers="./golfers.csv", rows="8", wind="Strong"
    )
    assert "Done" in tab.wait().text
    wanted = qp.design(
        "Dunes.csv", "golfers.csv", rows=8, column="White=yards", conditions=qp.Conditions(wind="Strong")
    )
    assert qp.load_course("Dunes") == wanted.course
    assert "Equivalent" in tab.open("/course", course="./Dunes").part("the-round")


def test_uploads_replace_nothing_and_a_courses_tables_stay_together(tab, folder):
    before = (folder / "golfers.csv").read_bytes()
    tab.upload(**{"golfers.csv": b"golfer,qp\n"})
    assert (folder / "golfers.csv").read_bytes() == before and "golfers 2.csv" in tab.text
    tab.upload(**contents(folder / "course"))
    assert qp.load_course("my course") == qp.load_course("course")


def test_home_lists_what_commands_save(tab, quickplay):
    quickplay("export", "--course", "example", "--golfers", "example", "--out", "both.xlsx")
    quickplay("export", "--course", "example", "--golfers", "example", "--out", "deep/cards")
    quickplay("tournament", "--course", "example", "--golfers", "example", "--through", 1, "--save", "open.json")
    page = tab.open("/").page
    for link in (
        "course=./both.xlsx",
        "golfers=./both.xlsx",
        "course=./deep/cards",
        "golfers=./deep/cards/golfers.csv",
    ):
        assert link in page
    tab.open("/golf", game="./open.json").do("/golf/next_round")
    assert "After round 2" in tab.text and "game=./open.json" in page


def test_export_print_and_report(mine, folder):
    (folder / "out.xlsx").write_bytes(mine.get("/course/export").data)
    assert qp.load_course("out.xlsx") == qp.load_course("mine")
    assert "Hole 3" in pypdf.PdfReader(io.BytesIO(mine.get("/course/print", only="holes").data)).pages[0].extract_text()
    mine.do("/write-report")
    assert "Read the report" in mine.wait().text
    assert qp.check("mine", "example", against="shots").summary in mine.open("/report", report="./mine report").text


def test_golfers_are_compared_and_rerated_as_by_the_commands(tab, quickplay):
    qp.sample("course", "golfers.csv", rounds=400, seed=1, out="played.csv")
    golfers = qp.load_golfers("golfers.csv")
    first, second = sorted(golfers.names, key=lambda name: -golfers[name].qp)[:2]
    tab.open("/golfer", golfers="./golfers.csv", golfer=first).do("/golfers/rate", qp="0")
    tab.open("/golfers", golfers="./golfers.csv").do("/golfers/settings", course="./course", against="./played.csv")
    cards = ("--course", "course", "--golfers", "golfers.csv")
    rows = quickplay.json("compare", *cards, "--against", "played.csv")["golfers"]
    for each in rows:
        assert (
            "{golfer} {qp} {mean:.2f} {gap:+z.2f} {card_gap:+z.2f} {rating_gap:+z.2f} {step_up:+z.3f} {best_qp}".format(
                **each
            )
            in tab.part("ranking")
        )
    (pair,) = quickplay.json("compare", *cards, "--golfer", first, "--golfer", second)["pairs"]
    assert f"{first} wins {pair['win']:.1%}" in words(tab.do("/golfers/pair", pair=[first, second])["shown"])
    (misrated,) = (each for each in rows if each["misrated"])
    tab.do("/golfers/best")
    assert qp.load_golfers("golfers.csv")[first].qp == misrated["best_qp"] > 0
    for _ in range(2):
        tab.do("/golfers/undo")
    assert qp.load_golfers("golfers.csv") == golfers


@pytest.fixture
def event(tab):
    asked = {"course": "example", "golfers": "example", "table": "tiger woods", "cut": "4", "name": "open", "seed": "1"}
    tab.open("/new-golf").do("/new-golf", kind="tournament", **asked)
    return tab


def test_the_leaderboard_and_the_odds_are_the_commands(event, quickplay):
    event.do("/golf/roll_out")
    event.do("/golf/throw", dice="5-3-6")
    for each in quickplay.json("tournament", "--resume", "open.json")["leaderboard"]:
        assert f"{each['position']} {each['golfer']}" in event.part("leaderboard")
    odds = quickplay.json("tournament", "--resume", "open.json", "--events", 10_000, "--seed", 1)["golfers"]
    tiger = next(each for each in odds if each["golfer"] == "Tiger Woods")
    assert f"Tiger Woods {tiger['win']:.1%} ± {tiger['win_se']:.1%}" in words(event.get("/golf/odds").text)


def test_a_tab_and_a_command_share_a_game(event, quickplay):
    event.do("/golf/throw", dice="536")
    quickplay("tournament", "--resume", "open.json", "--withdraw", "Troy Merritt", "--save", "open.json")
    assert "another program" in event.refusal("/golf/throw", dice="536")
    event.do("/golf/throw", dice="536")
    saved = qp.tournament(resume="open.json").event
    assert (len(saved.thrown), dict(saved.withdrawals)) == (2, {"Troy Merritt": 0})


def test_a_mistyped_golfer_is_no_guest(tab):
    asked = {"course": "example", "golfers": "example", "table": ["Tiger Woods", "Troy Merit"]}
    reply = tab.open("/new-golf").send("/new-golf", **asked)
    assert "Nearest: Troy Merritt" in reply["refused"][0] and reply["field"] == ["table", 1]


def test_a_season_on_an_owners_schedule(tab, folder, quickplay):
    (folder / "league.csv").write_text("event,course,rounds,purse\nSpring,course,1,100\nAutumn,course,1,100\n")
    name = qp.load_golfers("golfers.csv").names[0]
    tab.open("/new-golf").do("/new-golf", kind="season", schedule="./league.csv", golfers="./golfers.csv", table=name)
    while "The final standings" not in tab.text:
        tab.do("/golf/roll_out")
    champion = quickplay.json("season", "--resume", "league season.json")["standings"][0]
    assert f"1 {champion['golfer']} 2 {champion['wins']}" in words(tab.get("/golf/standings").text)
    tab.do("/golf/season-odds")
    assert "Heads the points" in tab.wait().text
    assert "champion" in tab.get("/job/table").text


def test_a_season_waits_on_the_first_tee_and_keeps_each_event(tab, folder):
    (folder / "league.csv").write_text("event,course,rounds\nSpring,course,1\nAutumn,course,2\n")
    tab.open("/new-golf").do("/new-golf", kind="season", schedule="./league.csv", golfers="./golfers.csv", seed="1")
    assert "on the first tee" in tab.part("prompt")
    tab.do("/golf/play_on")
    wanted = qp.season("league.csv", "golfers.csv", seed=1)
    exported = {
        what: pd.read_csv(io.BytesIO(tab.get(f"/golf/export/{what}").data)) for what in ("standings", "scorecards")
    }
    assert exported["standings"]["golfer"].tolist() == wanted.standings["golfer"].tolist()
    assert exported["scorecards"]["event"].value_counts().to_dict() == {"Spring": 10, "Autumn": 20}
    assert f"{wanted.events['winner'][0]} wins" in words(tab.get("/golf/field", event=1).text)


def test_a_damaged_game_says_so_and_stays(event, folder):
    (folder / "open.json").write_bytes(damaged := (folder / "open.json").read_bytes()[:5000])
    assert "is damaged" in event.open("/golf", game="./open.json").text
    assert (folder / "open.json").read_bytes() == damaged


def test_a_block_of_cells_is_one_edit_or_none(mine):
    before, block = qp.load_course("mine"), {"column": list("WIW"), "readings": ["1", "1", "2 to 3"]}
    assert "On 1 under I, " in mine.refusal("/course/edit", **block, cell=["2", "4z", "6"])
    assert qp.load_course("mine") == before
    mine.do("/course/edit", **block, cell=["2", "5", "6"])
    assert qp.load_course("mine") == before.with_cells(["1:W:1=2", "1:I:1=5", "1:W:2-3=6"])
    mine.do("/course/undo")
    assert qp.load_course("mine") == before


def test_mending_every_hole_keeps_to_the_locks(tab):
    for hole in (3, 2):
        tab.open("/course", course="./course", hole=hole).do("/course/settings", **AGAINST)
        tab.edit("W", "9 to 30", "6")
    tab.do("/course/lock", column="W", readings="9 to 30")
    before = qp.load_course("course")
    assert "change cells that you have locked" in tab.get("/course/why").text
    assert "for their locks: hole 2." in tab.do("/course/mend", all="")["said"]
    assert [qp.load_course("course").hole(hole) == before.hole(hole) for hole in (2, 3)] == [True, False]


def test_the_cards_own_figures_outlast_their_reference(tab, folder):
    tab.open("/course", course="./course").do("/course/settings", **AGAINST)
    (folder / "averages.csv").unlink()
    assert re.search(r'No verdict Quick Play \d.*no "averages.csv"', tab.open(tab.address).part("the-round"))


def test_golfers_on_a_shorter_scale_are_noticed_and_not_paired(tab, example):
    long_scale = qp.load_course("course")
    assert "readings_unreached" in [each.code for each in qp.score(long_scale, "example").notices]
    assert "readings_unreached" in [each.code for each in qp.check(long_scale, "example", against="shots").notices]
    assert qp.score(long_scale, "golfers.csv").notices == qp.score(golfer="Scottie Scheffler").notices == ()
    qp.export("ours.csv", golfers=example[1])
    assert "Course Pinehurst" in tab.open("/golfers", golfers="./ours.csv").text
    tab.open("/course", course="./course").do("/course/settings", golfers="example")
    assert "made for other golfer cards" in tab.part("first")


def test_ratings_that_do_not_fit_are_not_given(tab, folder):
    played = qp.sample("course", "golfers.csv", rounds=50, seed=1).to_frame()
    played.assign(h1=played["h1"] + 9).drop(columns=["total", "to_par"], errors="ignore").to_csv(
        "played.csv", index=False
    )
    assert "no_rating_fits" in [each.code for each in qp.compare("course", "golfers.csv", against="played.csv").notices]
    tab.open("/golfers", golfers="./golfers.csv").do("/golfers/settings", course="./course", against="./played.csv")
    assert "is nearest, but does not fit" in tab.text and "Give them" not in tab.text
    assert tab.do("/golfers/best")["said"] == "That changes nothing."


def test_an_original_points_to_its_edited_copy(tab):
    tab.open("/golfer", golfers="example", golfer="Tiger Woods").do("/golfers/rate", qp="3")
    tab.open("/course", course="example").do("/course/settings", golfers="example")
    tab.edit("W", "9", "7")
    shown = tab.open("/course", course="example").part("first")
    assert "in a copy: my example" in shown and "these golfers, my example.csv" in shown


def test_cards_under_other_headings_get_a_copy_with_ours(tab, folder):
    rows = "".join(f"Zoë,7,{roll},{n},{n},{n},old set\n" for n, roll in enumerate(ROLLS, 1))
    tab.upload(**{"odd.csv": f"Player,Skill,Throw,Tee,Fairway,Green,Notes\n{rows}".encode()})
    assert 'value="Skill=qp"' in tab.page
    tab.do("/file/picks", column=["Skill=qp", "Throw=roll", "Tee=W", "Fairway=I", "Green=P"])
    assert "Open the golfers" in tab.text and qp.load_golfers("odd as cards.csv")["Zoë"].qp == 7


def test_a_spreadsheets_own_names_for_its_sheets_and_a_files_next_version(tab, folder):
    tab.upload(**{f"Dunes - {name}": data for name, data in contents(folder / "course").items()})
    assert qp.load_course("Dunes") == qp.load_course("course")
    scores = {"scores.csv": b"hole,usual\n1,4.1\n"}
    tab.upload(**scores)
    tab.do("/file/picks", column="usual=average")
    tab.upload(**scores)
    assert "scores 2.csv holds hole averages" in tab.text


def test_undo_says_what_the_dice_were_and_the_cut_is_news(event):
    event.do("/golf/throw", dice="536")
    assert event.do("/golf/undo")["said"] == "Undid Tiger Woods's 5-3-6."
    assert "The cut is likeliest to fall at" in event.get("/golf/odds").text
    for _ in range(36):
        event.do("/golf/score", strokes="6")
    assert re.search(r"The cut fell at \d+ \(.*\). Tiger Woods missed it.", event.part("prompt"))
    assert "with Tiger Woods: finished" in event.open("/").text
