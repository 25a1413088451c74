"""Sets of golfers together, and their namesakes."""

from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain import limits
from tests.helpers import first_holes, plain_golfer

ANN = plain_golfer("Ann Archer", 3)
OTHER_ANN = plain_golfer("ARCHER, Ann", 9)
BOB = plain_golfer("Bob Baker")


def write(path, *cards):
    qp.export(path, golfers=qp.Golfers("any", cards))


@pytest.fixture(autouse=True)
def sets(tmp_path, monkeypatch):
    """One file is named `a`, since `(a)` after a name is also an amateur's mark."""
    monkeypatch.chdir(tmp_path)
    write("sets/a.csv", ANN, BOB)
    write("sets/b.xlsx", OTHER_ANN, BOB)
    return ["sets/a.csv", "sets/b.xlsx"]


@pytest.fixture
def course(example):
    return first_holes(example[0], 2)


def test_namesakes_get_their_sets_name_and_the_same_card_is_one_golfer(sets, quickplay):
    names = ["Ann Archer (a)", "Bob Baker", "Ann Archer (b)"]
    mixed = qp.load_golfers(sets)
    assert (mixed.name, mixed.names, mixed.ratings.tolist()) == ("a + b", names, [3, 10, 9])
    assert qp.load_golfers("sets") == mixed == qp.load_golfers((mixed, *sets))
    scored = quickplay.json("score", "--course", "example", "--golfers", sets[0], "--golfers", sets[1])
    assert ([each["golfer"] for each in scored["golfers"]], scored["warnings"]) == (names, [])
    assert qp.load_golfers([sets[0], sets[0]]).name == sets[0]
    assert qp.validate("example", sets).golfer_count == 3


def test_sets_of_one_name_are_told_apart():
    write("1975/golfers.csv", ANN)
    write("2005/golfers.csv", OTHER_ANN)
    mixed = qp.load_golfers(["1975/golfers.csv", "2005/golfers.csv"])
    assert mixed.names == ["Ann Archer (1975 golfers)", "Ann Archer (2005 golfers)"]
    unnamed = [qp.Golfers("mine", (card,)) for card in (ANN, OTHER_ANN)]
    assert qp.load_golfers(unnamed).names == ["Ann Archer (mine 1)", "Ann Archer (mine 2)"]


def test_a_card_may_run_on_into_another_file_of_its_folder(tmp_path):
    (tmp_path / "split").mkdir()
    frame = qp.Golfers("any", (ANN,)).to_frame()
    frame[:20].to_csv("split/1.csv", index=False)
    frame[20:].to_csv("split/2.csv", index=False)
    assert qp.load_golfers("split").cards == (ANN,)
    (tmp_path / "split" / "3.csv").write_text("golfer,qp,roll,W,I,P\nAnn Archer,7,,,,\n")
    assert qp.load_golfers("split").cards == (replace(ANN, qp=7),)


def test_the_limit_holds_for_the_whole_and_a_list_needs_a_set(sets, monkeypatch):
    monkeypatch.setattr(limits, "GOLFERS", 2)
    for golfers in (sets, "sets"):
        with pytest.raises(qp.InputError, match="over the limit of 2"):
            qp.load_golfers(golfers)
    with pytest.raises(qp.InputError, match="one set or more"):
        qp.load_golfers([])


def test_a_shared_name_names_both_choices_wherever_it_is_matched(sets, course):
    rounds = pd.DataFrame({"golfer": ["Ann Archer", "Bob Baker"], "round": 1, "h1": 4, "h2": 5})
    schedule = pd.DataFrame({"event": ["Spring"], "course": "example"})
    qp.tournament(course, sets, table="Bob Baker", save="open.json")
    for call in (
        lambda: qp.score(course, sets, golfer="Ann Archer"),
        lambda: qp.check(course, sets, against=rounds),
        lambda: qp.tournament(course, sets, field=rounds[["golfer"]]),
        lambda: qp.tournament(course, sets, field=pd.DataFrame({"golfer": ["Cy"], "plays as": "Ann Archer"})),
        lambda: qp.tournament(course, sets, golfer="Bob Baker", table="archer, ann"),
        lambda: qp.tournament(course, sets, scores=rounds),
        lambda: qp.tournament(resume="open.json", table="Ann Archer"),
        lambda: qp.tournament(resume="open.json", withdraw="Ann Archer"),
        lambda: qp.season(schedule, sets, table="Ann Archer"),
        lambda: qp.season(schedule, sets, scores=rounds),
        lambda: qp.season(schedule.assign(field="Ann Archer; Bob Baker"), sets),
    ):
        with pytest.raises(qp.InputError, match=r"could be Ann Archer \(a\) or Ann Archer \(b\)"):
            call()
    assert "could be Ann Archer (a) or" in qp.validate(golfers=sets, file=rounds).faults[0].cause
    with pytest.raises(qp.InputError, match=r"if it is Ann Archer \(b\), spell it so"):
        qp.tournament(course, sets, golfer=["Ann Archer (b)", "Bob Baker"], scores=rounds)


def test_a_mixed_event_and_season_resume(sets, course):
    qp.tournament(course, sets, seed=1, through=1, save="open.json")
    assert qp.tournament(resume="open.json").leaderboard.equals(qp.tournament(course, sets, seed=1).leaderboard)
    schedule = pd.DataFrame({"event": ["Spring", "Autumn"], "course": "example"})
    qp.season(schedule, sets, seed=1, through=1, save="league.json")
    assert qp.season(resume="league.json").standings.equals(qp.season(schedule, sets, seed=1).standings)
