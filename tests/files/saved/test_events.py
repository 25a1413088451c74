"""Saved events and seasons. Each stored file is as its release wrote it, and its ending is that release's own."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api.live_golf import LiveGolf
from quickplay_sim.files.writing.output import Output
from tests.contests.cards import board, cards
from tests.helpers import (
    DATA,
    EXAMPLE,
    edit,
    first_holes,
)


def test_a_resumed_event_ends_the_same_even_if_the_cards_are_gone(quickplay, example_folder, tmp_path):
    start = (
        "tournament",
        "--course",
        example_folder,
        "--golfers",
        example_folder,
        "--cut",
        5,
        "--seed",
        2,
        "--shots",
        "Tiger Woods",
    )
    straight, saved = quickplay.json(*start), tmp_path / "event.json"
    assert quickplay.json(*start, "--through", 1, "--save", saved)["status"] == "in progress"
    shutil.rmtree(example_folder)
    quickplay("tournament", "--resume", saved, "--through", 3, "--save", saved)
    assert quickplay.json("tournament", "--resume", saved) == straight | {"warnings": [], "notices": []}


def test_an_event_saved_in_format_1_still_opens_whole(quickplay, tmp_path):
    expected = json.loads((DATA / "event-1-standings.json").read_text(encoding="utf-8"))
    opened = quickplay.json("tournament", "--resume", DATA / "event-1.json")
    assert {key: opened[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"cut": 3', '"cut": 4', "damaged"),
        ('"event": {', '"event": ', "damaged"),
        ('"format_version": 1', '"format_version": 4', "upgrade"),
    ],
)
def test_a_damaged_saved_event(quickplay, tmp_path, old, new, words):
    edit(Path(shutil.copy(DATA / "event-1.json", tmp_path)), old, new)
    assert words in quickplay.refuses("tournament", "--resume", tmp_path / "event-1.json")


def test_saving_never_replaces_another_file(quickplay, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "--force" in quickplay.refuses("tournament", *EXAMPLE, "--save", tmp_path / "notes")


def test_a_paused_event_of_format_1_ends_as_it_would_have():
    path = DATA / "event-1-paused.json"
    assert qp.tournament(resume=path).waiting_for == ["Troy Merritt", "Guest"]
    ended = qp.tournament(resume=path, scores=DATA / "event-1-paused-rounds.csv")
    assert ended.winner == "Troy Merritt"
    assert ended.leaderboard["total"].tolist() == [268, 272, 275, 278, 279, 279, 286, 292, 144, 144, 144]


def test_the_table_golfers_game_is_kept(example, tmp_path):
    event = qp.tournament(first_holes(example[0], 1), example[1], table="Tiger Woods").event
    LiveGolf.of_event(event).playing_by(event.table_golfers[0], "shots").save(
        Output.at(tmp_path / "event.json", force=False)
    )
    assert LiveGolf.open(tmp_path / "event.json").live.games[event.table_golfers[0]].name == "shots"


def test_an_event_of_format_2_ends_as_it_did():
    path = DATA / "event-2.json"
    assert board(qp.tournament(resume=path), "thru").items() >= {"Ann": 2, "Cy": 2}.items()
    ended = qp.tournament(resume=path, scores=cards("Cy,1,4,3,5", "Cy,2,5,5,5"))
    assert (ended.week, board(ended, "total")) == ("hard", {"Ann": 23, "Bob": 25, "Cy": 27, "Di": 0})


def test_a_season_of_format_1_ends_as_it_did():
    ended = qp.season(resume=DATA / "season-1.json")
    wanted = json.loads((DATA / "season-1-standings.json").read_text(encoding="utf-8"))
    assert ended.standings.set_index("golfer")["points"].to_dict() == pytest.approx(wanted)


@pytest.mark.parametrize(("version", "paid"), [(1, 40.7), (2, 100)])
def test_a_saved_season_keeps_its_rule_for_a_small_field(tmp_path, version, paid):
    """Each file holds the first of two events for four golfers, as its release saved it."""
    season = qp.season(resume=DATA / f"small-season-{version}.json", save=tmp_path / "again.json")
    assert season.events["paid"].tolist() == pytest.approx([paid, paid])
    assert qp.season(resume=tmp_path / "again.json").events["paid"].tolist() == pytest.approx([paid, paid])


def test_an_event_keeps_its_courses_own_game_in_a_format_that_older_releases_refuse(tmp_path):
    saved = tmp_path / "again.json"
    event = qp.tournament(resume=DATA / "event-3.json", save=saved)
    assert event.leaderboard[["golfer", "total"]].to_numpy().tolist() == [["Tiger Woods", 26], ["Troy Merritt", 30]]
    content = json.loads(saved.read_text(encoding="utf-8"))
    assert content["format_version"] == 3
    assert "1,tee,W,35+,tee,1,1/6" in content["event"]["course"]["tables"]["shots"]


def test_a_net_stableford_event_of_format_3_ends_as_it_did():
    ended = qp.tournament(resume=DATA / "event-3-stableford.json", scores=cards("Cy,2,X,4,4"))
    assert board(ended, "total") == {"Bob": 13, "Ann": 12, "Cy": 12}
    assert board(ended, "strokes") == {"Bob": -1, "Ann": 1, "Cy": 2}


def test_a_net_season_of_format_3_ends_as_it_did():
    ended = qp.season(resume=DATA / "season-3.json")
    assert ended.results["total"].tolist() == [6, 7, 12, 19, 9, 9, 12, 16]
    assert ended.season.visitors == ("Pat",)


@pytest.mark.parametrize("name", ["event-1", "event-1-paused", "event-2", "season-1", "small-season-2"])
def test_an_older_file_is_saved_again_as_format_3_and_loses_nothing(tmp_path, name):
    play = qp.season if "season" in name else qp.tournament
    first = play(resume=DATA / f"{name}.json", save=tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))["format_version"] == 3
    assert play(resume=tmp_path / "again.json").to_frame().equals(first.to_frame())


def test_a_season_of_format_1_grows_with_its_own_rule_for_money_and_without_its_guest():
    week = pd.DataFrame({"event": ["Winter"], "course": "example", "rounds": 1, "purse": 100})
    grown = qp.season(week, resume=DATA / "season-1.json")
    assert set(grown.results.query("event == 'Winter'")["golfer"]) == {"Ann", "Bob", "Cy", "Di", "Ed"}
    assert grown.events["paid"].iloc[-1] == pytest.approx(18 + 10.9 + 6.9 + 4.9 + 4.1)
