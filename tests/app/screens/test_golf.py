"""Golf at the table agrees with the commands, and shares their files."""

import io
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.app_helpers import words
from tests.helpers import DATA, course_of


@pytest.fixture
def event(tab):
    asked = {"course": "example", "golfers": "example", "table": "tiger woods", "cut": "4", "name": "open", "seed": "1"}
    tab.do("/new-golf", kind="tournament", **asked)
    return tab


def test_the_leaderboard_and_the_odds_are_the_commands(event, quickplay):
    event.do("/golf/roll_out")
    event.do("/golf/throw", dice="5-3-6")
    for each in quickplay.json("tournament", "--resume", "open.json")["leaderboard"]:
        assert f"{each['position']} {each['golfer']}" in event.part("leaderboard")
    odds = quickplay.json("tournament", "--resume", "open.json", "--events", 10_000, "--seed", 1)["golfers"]
    tiger = next(each for each in odds if each["golfer"] == "Tiger Woods")
    assert f"Tiger Woods {tiger['win']:.1%} ± {tiger['win_se']:.1%}" in words(event.get("/golf/odds").text)


def test_a_golfer_who_withdraws_with_no_round_has_no_total(event):
    event.do("/golf/throw", dice="536")
    event.do("/golf/withdraw", golfer="Tiger Woods")
    assert "WD Tiger Woods The whole field" in event.part("leaderboard")


def test_a_tab_and_a_command_share_a_game(event, quickplay):
    event.do("/golf/throw", dice="536")
    quickplay("tournament", "--resume", "open.json", "--withdraw", "Troy Merritt", "--save", "open.json")
    assert "another program" in event.refusal("/golf/throw", dice="536")
    event.do("/golf/throw", dice="536")
    saved = qp.tournament(resume="open.json").event
    assert (len(saved.thrown), dict(saved.withdrawals)) == (2, {"Troy Merritt": 0})


def test_the_next_dice_are_not_taken_for_a_score(tab):
    table = {"table": ["Tiger Woods", "Troy Merritt"], "game": ["score", "shots"]}
    tab.open("/new-golf").do("/new-golf", course="example", golfers="example", name="mixed", **table)
    assert "looks like dice" in tab.refusal("/golf/score", strokes="23")
    tab.do("/golf/score", strokes="012")
    assert qp.tournament(resume="mixed.json").event.strokes_entered("Tiger Woods", 1) == (12,)


def test_a_mistyped_golfer_is_no_guest(tab):
    asked = {"course": "example", "golfers": "example", "table": ["Tiger Woods", "Troy Merit"]}
    reply = tab.open("/new-golf").send("/new-golf", **asked)
    assert "Nearest: Troy Merritt" in reply["refused"][0] and reply["field"] == ["table", 1]
    reply = tab.send("/new-golf", guests="on", game=["quickplay", "quickplay"], **asked)
    assert "Nearest: Troy Merritt" in reply["refused"][0] and "choose By score" in reply["refused"][1]


def test_a_season_on_an_owners_schedule(owner, folder, quickplay):
    (folder / "league.csv").write_text("event,course,rounds,purse\nSpring,course,1,100\nAutumn,course,1,100\n")
    name = qp.load_golfers("golfers.csv").names[0]
    assert 'value="./golfers.csv" selected' in owner.open("/new-golf", kind="season", schedule="./league.csv").page
    assert "readings_unreached" in [notice.code for notice in qp.season("league.csv", "example", seed=1).notices]
    owner.do("/new-golf", kind="season", schedule="./league.csv", golfers="./golfers.csv", table=name)
    while "The final standings" not in owner.text:
        owner.do("/golf/roll_out")
    champion = quickplay.json("season", "--resume", "league season.json")["standings"][0]
    assert f"1 {champion['golfer']} 2 {champion['wins']}" in words(owner.get("/golf/standings").text)
    owner.do("/golf/season-odds")
    assert "Heads the points" in owner.wait().text
    assert "champion" in owner.get("/job/table").text


def test_a_season_waits_on_the_first_tee_and_keeps_each_event(owner, folder):
    (folder / "league.csv").write_text("event,course,rounds\nSpring,course,1\nAutumn,course,2\n")
    owner.do("/new-golf", kind="season", schedule="./league.csv", golfers="./golfers.csv", seed="1")
    assert "on the first tee" in owner.part("prompt")
    owner.do("/golf/play_on")
    wanted = qp.season("league.csv", "golfers.csv", seed=1)
    standings = pd.read_csv(io.BytesIO(owner.get("/golf/export/standings").data))
    scorecards = pd.read_csv(io.BytesIO(owner.get("/golf/export/scorecards").data))
    assert standings["golfer"].tolist() == wanted.standings["golfer"].tolist()
    assert scorecards["event"].value_counts().to_dict() == {"Spring": 10, "Autumn": 20}
    assert f"{wanted.events['winner'][0]} wins" in words(owner.get("/golf/field", event=1).text)


def test_a_damaged_game_says_so_and_stays(event, folder):
    (folder / "open.json").write_bytes(damaged := (folder / "open.json").read_bytes()[:5000])
    assert "is damaged" in event.open("/golf", game="./open.json").text
    assert (folder / "open.json").read_bytes() == damaged


def test_undo_says_what_the_dice_were_and_the_cut_is_news(event):
    event.do("/golf/throw", dice="536")
    assert event.do("/golf/undo")["said"] == "Undid Tiger Woods's 5-3-6."
    assert event.do("/golf/redo")["said"] == "Redid Tiger Woods's 5-3-6."
    event.do("/golf/undo")
    assert "The cut is likeliest to fall at" in event.get("/golf/odds").text
    for _ in range(36):
        event.do("/golf/score", strokes="6")
    assert re.search(r"The cut fell at \d+ \(.*\). Tiger Woods missed it.", event.part("prompt"))
    assert "with Tiger Woods: finished" in event.open("/").text


def test_a_saved_stableford_event_is_shown_in_points_and_goes_on(tab, folder):
    shutil.copy(DATA / "event-3-stableford.json", folder / "points.json")
    tab.open("/golf", game="./points.json")
    assert "net Stableford" in tab.part("head")
    assert "Cy X Receives 1 1 2 Cy 0 points" in tab.part("scorecard")
    assert "average net score" in words(tab.get("/golf/odds").text)
    tab.do("/golf/score", strokes="4")
    tab.do("/golf/score", strokes="4")
    assert "Bob wins with 13 points" in tab.text
    assert "Points Gross 1 Bob 13 21 T2 Ann 12 26 T2 Cy 12" in tab.part("leaderboard")


def test_a_saved_net_season_goes_on(tab, folder):
    shutil.copy(DATA / "season-3.json", folder / "league.json")
    assert "Bob wins with net 6 (-6)" in tab.open("/golf", game="./league.json").text
    tab.do("/golf/play_on")
    assert "net modified Stableford Pat 19 points" in words(tab.get("/golf/standings").text)


def test_a_roll_must_be_asked_for_and_is_marked(event):
    assert "press Roll for me" in event.refusal("/golf/throw", dice="")
    event.do("/golf/throw", dice="536")
    assert "rolled" not in event.part("look-up")
    event.do("/golf/roll")
    assert "rolled" in event.part("look-up")
    assert [hole.rolled for hole in qp.tournament(resume="open.json").event.thrown] == [(), (0,)]


def test_each_golfer_plays_their_own_way_on_an_owners_game(tab):
    names = ["Tiger Woods", "Troy Merritt", "Rory McIlroy"]
    asked = {"course": "example-shots", "golfers": "example", "throws_conditions": "on", "name": "mixed", "seed": "1"}
    tab.do("/new-golf", table=names, game=["quickplay", "shots", "score"], **asked)
    assert "Throw two dice for the conditions" in tab.part("prompt")
    assert "must be thrown first" in tab.refusal("/golf/score", strokes="4")
    tab.do("/golf/throw", dice="16")
    assert 'aria-label="1-6"' in tab.page and "rolled" not in tab.part("scorecard")
    assert "Throw three dice" in tab.part("prompt")
    tab.do("/golf/roll_out")
    assert "Type the strokes that Rory McIlroy took" in tab.part("prompt")
    assert "plays by score" in tab.refusal("/golf/roll")
    tab.do("/golf/withdraw", golfer=names[2])
    tab.do("/golf/roll_out")
    assert "Course condition Soft, wind Strong" in tab.part("scorecard")
    saved = qp.tournament(resume="mixed.json").event
    for hole, game in zip(saved.thrown, ("quickplay", "shots")):
        asked = {"hole": 1, "conditions": qp.Conditions("Soft", "Strong"), "game": game, "dice": hole.throws}
        played = qp.play("example-shots", "example", golfer=hole.golfer, **asked)
        assert played.total == saved.rounds[0].strokes[hole.golfer][0]


def test_an_earlier_hole_is_seen_and_corrected(event):
    event.do("/golf/roll_out")
    assert "Round 1" in words(event.get("/golf/scorecards").text)
    event.open("/golf/hole", game="./open.json", golfer="Tiger Woods", round=1, hole=2)
    assert event.send("/golf/correct", strokes="X")["field"] == ["strokes", 0]
    event.do("/golf/correct", strokes="11")
    assert "that was corrected. Tiger Woods makes 11 on hole 2" in event.text
    assert qp.tournament(resume="open.json").event.rounds[0].strokes["Tiger Woods"][1] == 11
    assert event.open("/golf/hole", game="./open.json", golfer="Tiger Woods", round=2, hole=1).status == 400


def test_a_net_stableford_round_with_a_guest_who_picks_up(tab):
    asked = {"course": "example", "golfers": "example", "table": ["Pat", "Tiger Woods"], "guests": "on"}
    assert tab.send("/new-golf", handicap=["18", ""], **asked)["field"] == ["handicap", 0]
    asked |= {"net": "on", "scoring": "stableford", "allowance": "100"}
    assert tab.send("/new-golf", handicap=["18", ""], **asked)["field"] == ["handicap", 1]
    tab.do("/new-golf", handicap=["18", "+2"], name="net", **asked)
    tab.do("/golf/pick-up")
    tab.do("/golf/score", strokes="x")
    assert "Tiger Woods picks up on hole 1" in tab.part("prompt")
    assert qp.tournament(resume="net.json").event.scorer.received == {"Pat": 18, "Tiger Woods": -2}


def test_a_field_with_no_handicaps_is_refused_beside_net(tab):
    reply = tab.send("/new-golf", kind="tournament", course="example", golfers="example", net="on")
    assert reply["field"] == ["net", 0] and "or play gross" in reply["refused"][1]


def test_a_set_that_lacks_a_seasons_golfers_is_refused_in_a_sentence(tab):
    reply = tab.send("/new-golf", kind="season", schedule="2024", golfers="tour-2024")
    assert reply["field"] == ["golfers", 0]
    assert reply["refused"] == [
        "The 2024 season has golfers who are not in tour-2024: choose field-2024, which has them all."
    ]


def test_standings_have_titles_purses_and_plain_money_and_a_league_page(tab, folder, quickplay):
    (folder / "league.csv").write_text("event,course,rounds,purse\nSpring,pinehurst,1,20m\n")
    tab.do("/new-golf", kind="season", schedule="./league.csv", golfers="tour-2024", seed="1", name="tour")
    tab.do("/golf/play_on")
    assert re.search(r"Purse Paid Spring Pinehurst No. 2 .* 20,000,000", words(tab.get("/golf/standings").text))
    assert not re.search(r"\.\d{7}", tab.get("/golf/export/standings").text)
    quickplay("report", "--resume", "tour.json", "--out", "page.html")
    page = (folder / "page.html").read_bytes()
    assert tab.get("/golf/league/file").data == page and page.startswith(tab.get("/golf/league").data)


def test_a_correction_that_reopens_an_event_says_so_and_keeps_the_later_ones(tab, folder):
    qp.export("links", course=replace(course_of({(1, 36): "4"}), own_title="The Links"))
    (folder / "league.csv").write_text("event,course,rounds\nSpring,the links,1\nAutumn,links,1\n")
    assert "Read: 2 rows" in tab.open("/file", file="./league.csv").text
    table = {"table": ["Tiger Woods", "Troy Merritt"], "game": ["score", "score"]}
    tab.do("/new-golf", kind="season", schedule="./league.csv", golfers="example", name="league", **table)
    for strokes in "2323":
        tab.do("/golf/score", strokes=strokes)
    tab.open("/golf/hole", game="./league.json", event=1, golfer="Troy Merritt", round=1, hole=1)
    assert "opens the event again" in tab.do("/golf/correct", strokes="2")["said"]
    kept = "The results of 1 later event are kept, and count once Spring is finished."
    standings = words(tab.get("/golf/standings").text)
    assert f"Spring, at The Links, is not finished. {kept}" in standings and "1. Spring 2. Autumn" in standings
    assert kept in words(tab.get("/golf/league").text)
    tab.open("/golf", game="./league.json").do("/golf/score", strokes="4")
    assert "Spring is over. Troy Merritt wins" in tab.do("/golf/score", strokes="3")["said"]


def test_a_schedules_title_for_two_courses_is_refused(folder):
    for name in ("links", "copy"):
        qp.export(name, course=replace(course_of({(1, 36): "4"}), own_title="The Links"))
    (folder / "league.csv").write_text("event,course\nSpring,The Links\n")
    with pytest.raises(qp.InputError, match='is the title of "copy", "links"'):
        qp.season("league.csv", "example")
