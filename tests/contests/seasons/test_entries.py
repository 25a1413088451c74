"""A scorecard that corrects a saved season is told from a new round."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.files.helpers import contents
from tests.helpers import DATA, EXAMPLE

SEASON = DATA / "cases" / "season-correction"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def april():
    qp.season(SEASON / "schedule.csv", "example", table=["Sam"], scores=SEASON / "april.csv", save="s.json", seed=1)
    return {"resume": "s.json", "save": "s.json"}


def sams(season):
    return season.results.query("golfer == 'Sam'").set_index("event")["total"].to_dict()


def test_a_corrected_scorecard_is_not_played_as_the_next_event(april):
    before, corrected = contents("."), SEASON / "april-corrected.csv"
    with pytest.raises(qp.InputError, match=r"looks like that of April with 1 hole changed.*correct=True.*event="):
        qp.season(**april, scores=corrected)
    assert contents(".") == before
    assert sams(qp.season(resume="s.json", scores=corrected, correct=True)) == {"April": 71}
    assert sams(qp.season(resume="s.json", scores=corrected, event="May")) == {"April": 72, "May": 71}


def test_a_correction_finds_its_own_event_and_a_new_round_the_next(april):
    may = pd.read_csv(SEASON / "april.csv").assign(h1=6, h2=6, h3=5, h4=6, h5=6)
    assert sams(qp.season(**april, scores=may)) == {"April": 72, "May": 82}
    assert sams(qp.season(**april, scores=SEASON / "april-corrected.csv", correct=True)) == {"April": 71, "May": 82}


def test_a_scorecard_among_a_finished_events_others_is_a_correction():
    cards = pd.concat([pd.read_csv(SEASON / "april.csv")] * 2, ignore_index=True).assign(golfer=["Sam", "Pat"])
    qp.season(SEASON / "schedule.csv", "example", table=["Sam", "Pat"], scores=cards, save="s.json", seed=1)
    cards.loc[1, "h1":"h9"] = 7
    with pytest.raises(qp.InputError, match="Pat's round 1 names no event, and looks like that of April"):
        qp.season(resume="s.json", scores=cards)


def test_entries_that_are_not_saved_are_said_to_be(quickplay, april):
    quickplay("tournament", *EXAMPLE, "--table", "Sam", "--event-rounds", 1, "--seed", 1, "--save", "e.json")
    assert quickplay("tournament", "--resume", "e.json").stderr == ""
    ended = quickplay.json("tournament", "--resume", "e.json", "--scores", SEASON / "april.csv")
    assert ended["status"] == "finished"
    assert ended["warnings"] == [
        "What was entered is not saved, and e.json is as it was. To keep it, add --save e.json"
    ]
    assert [each.code for each in qp.season(resume="s.json", withdraw="Sam").notices] == ["season_not_saved"]
