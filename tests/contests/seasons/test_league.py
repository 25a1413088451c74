"""A league that is run on real scorecards."""

from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.contests.cards import STEADY, board, cards, chances
from tests.helpers import course_of, golfer_set, plain_golfer

NAMES = ["Ann", "Bob", "Cy"]
GOLFERS = golfer_set(*(replace(plain_golfer(name), handicap=0) for name in NAMES))
FIRST = cards("Ann,1,3,3,3", "Bob,1,4,4,4", "Cy,1,5,5,5")
SECOND = cards("Ann,1,7,7,7", "Bob,1,6,6,6", "Cy,1,2,2,2")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    qp.export("short", course=STEADY["course"])


def weeks(*numbers, **columns):
    rows = [{"event": f"Week {n}", "course": "short", "date": f"2026-04-{7 * n:02}", "rounds": 1} for n in numbers]
    return pd.DataFrame(rows).assign(**columns)


def start(schedule, scores, golfers=GOLFERS, **arguments):
    return qp.season(schedule, golfers, scores=scores, seed=1, save="s.json", force=True, **arguments)


def go_on(schedule=None, **arguments):
    return qp.season(schedule, resume="s.json", save="s.json", **arguments)


def of(result, golfer, column="position"):
    return result.results[result.results["golfer"] == golfer][column].tolist()


def test_whoever_has_a_scorecard_is_awaited_in_every_event():
    played = start(weeks(1, 2, 3), FIRST[:1])
    assert (played.season.done, played.current.waiting_for) == (1, ["Ann"])
    assert "\nWeek 1\n" in str(played)
    assert go_on(roll_rest=True).season.done == 2


@pytest.mark.parametrize("scoring", ["Medal", "Stableford"])
@pytest.mark.parametrize("row", ["1,DQ,1,", "1,1,WD,", "DNS,,,", "absent,,,", "NR,,,", ",,,DNS", "1,1,1,DQ"])
def test_a_mark_withdraws(scoring, row, tmp_path):
    (tmp_path / "w.csv").write_text(f"golfer,round,h1,h2,h3,total\nAnn,1,{row}\nBob,1,3,3,3,\nCy,1,5,5,5,")
    played = start(weeks(1, 2, scoring=scoring), "w.csv")
    assert of(played, "Ann") == ["WD"]
    assert "Withdrawn from Week 1" in played.warnings[-1]
    assert go_on(scores="w.csv").current.waiting_for == NAMES
    event = qp.tournament("short", GOLFERS, scores="w.csv", event_rounds=1)
    assert board(event) == {"Bob": "1", "Cy": "2", "Ann": "WD"}
    assert ["WD", "Ann", "table"] in map(str.split, str(event).splitlines())  # and not level par


@pytest.mark.parametrize("other", ["Medal", "Stableford"])
@pytest.mark.parametrize("row", ["Ann,1,1,1,NR", "Ann,1,X,1,1"])
def test_a_pick_up_withdraws_from_a_medal(other, row):
    assert of(start(weeks(1, 2, scoring=["Medal", other]), cards(row)), "Ann") == ["WD"]


def test_a_printed_card_keeps_those_with_no_scores(tmp_path):
    card = tmp_path / "w.csv"
    card.write_text("Player,1,2,3\nAnn,DNS\nBob,3,3,3\nWell played\n")
    assert board(qp.tournament("short", GOLFERS, scores=card, event_rounds=1, roll_rest=True))["Ann"] == "WD"
    card.write_text("Player,1,2,3\nAnn,,,\nBob,3,3,3\n")
    assert start(weeks(1), card).current.waiting_for == ["Ann"]


def test_a_blank_row_is_awaited():
    assert start(weeks(1), cards("Ann,1,,,", "Bob,1,3,3,3")).current.waiting_for == ["Ann"]


@pytest.mark.parametrize("rows", [1, 3])
def test_a_correction_disqualifies_and_brings_back(rows):
    before = start(weeks(1, 2, purse=10), FIRST).results
    marked = cards("Ann,1,3,DQ,3", "Bob,1,4,4,4", "Cy,1,5,5,5")[:rows]
    with pytest.raises(qp.InputError, match=r"Week 1: Ann's round 1 says DQ.*correct=True"):
        go_on(scores=marked, event="Week 1")
    assert go_on(scores=marked, correct=True).events["winner"].tolist() == ["Bob"]
    with pytest.raises(qp.InputError, match=r"Week 1: Ann withdrew.*correct=True"):
        go_on(scores=FIRST)
    pd.testing.assert_frame_equal(go_on(scores=FIRST[:rows], correct=True).results, before)


def test_a_mark_in_a_longer_event_keeps_the_earlier_rounds(saved):
    scores = cards("Cy,1,3,3,3", "Cy,2,3,WD,")
    ended = qp.tournament(**STEADY, event_rounds=3, scores=scores, seed=1, share_first=True, save=saved["save"])
    assert (board(ended)["Cy"], board(ended, "total")["Cy"]) == ("WD", 9)
    with pytest.raises(qp.InputError, match="Cy needs a scorecard for round 3 too"):
        qp.tournament(scores=cards("Cy,2,3,3,3"), correct=True, **saved)
    assert qp.tournament(scores=cards("Cy,2,3,3,3", "Cy,3,3,3,3"), correct=True, **saved).winner == "Cy"
    late = qp.tournament(scores=cards("Cy,1,DQ,,"), correct=True, **saved)
    assert board(late) == {"Ann": "T1", "Bob": "T1", "Cy": "WD"}


@pytest.mark.parametrize("correct", [False, True])
def test_another_weeks_scorecards_replace_none_unless_the_event_is_named(correct):
    start(weeks(1), FIRST)
    with pytest.raises(qp.InputError, match=r"unlike those that are saved for Week 1.*schedule"):
        go_on(scores=SECOND, correct=correct)
    assert "Ann's round 1 in Week 1" in go_on(scores=SECOND, correct=True, event="Week 1").warnings[0]


@pytest.mark.parametrize(("column", "strokes"), [("handicap", [3, 3, 3]), ("playing handicap", [18, 0, 0])])
def test_only_an_index_carries_over_from_one_file_or_from_several(column, strokes):
    net = {"net": "yes", "allowance": 100, "share first": "yes"}
    first = FIRST.assign(event="Week 1", **{column: 18})
    later = [SECOND.assign(event=f"Week {n}") for n in (2, 3)]
    assert of(start(weeks(1, 2, 3, **net), pd.concat([first, *later])), "Ann", "strokes") == strokes
    start(weeks(1, **net), first)
    go_on(weeks(2, **net), golfers=GOLFERS, scores=later[0])
    assert of(go_on(weeks(1, 2, 3, **net), scores=later[1]), "Ann", "strokes") == strokes
    newer = golfer_set(*(replace(card, handicap=6) for card in GOLFERS))
    assert of(go_on(weeks(4, **net), golfers=newer, scores=FIRST.assign(event="Week 4")), "Ann", "strokes")[-1] == 1


def test_a_fields_playing_handicaps_serve_one_course(tmp_path):
    qp.export("shorter", course=course_of("4", "4"))
    (tmp_path / "club.csv").write_text("golfer,playing handicap\nAnn,3\n")
    with pytest.raises(qp.InputError, match="cannot serve both short and shorter"):
        qp.season(weeks(1, 2, course=["short", "shorter"], net="yes", field="club.csv"), GOLFERS)


@pytest.mark.parametrize(("column", "days"), [("Date", ["2026-04-07", "14/4/2026"]), ("Week", [1, 2])])
def test_a_date_or_a_week_names_the_event(column, days):
    first, second = (each.drop(columns="round").assign(**{column: day}) for each, day in zip((FIRST, SECOND), days))
    assert start(weeks(1, 2), pd.concat([first, second])).events["winner"].tolist() == ["Ann", "Cy"]
    assert start(weeks(1, 2), second).current.waiting_for == NAMES
    assert go_on(scores=first).events["winner"].tolist() == ["Ann", "Cy"]
    with pytest.raises(qp.InputError, match="a column event"):
        start(weeks(1, 2, event=["A", "B"], date=""), pd.concat([first, second]))


def test_the_rest_of_a_league_is_awaited_once_most_have_scorecards(monkeypatch):
    assert qp.tournament("short", GOLFERS, scores=FIRST[:2], event_rounds=1).winner == "Ann"  # two play the dice
    monkeypatch.setattr("quickplay_sim.contests.events.entries.AT_ONE_TABLE", 1)
    paused = start(weeks(1), FIRST[:2])
    assert paused.current.waiting_for == ["Cy"]
    assert "roll_rest=True" in str(paused)
    assert of(qp.season(resume="s.json", roll_rest=True), "Cy", "total") == [12]
    assert of(go_on(withdraw="Cy"), "Cy") == ["WD"]
    event = {"course": "short", "golfers": GOLFERS, "scores": FIRST[:2], "event_rounds": 1}
    assert qp.tournament(**event).waiting_for == ["Cy"]
    assert qp.tournament(**event, roll_rest=True).winner == "Ann"


def test_a_withdrawal_is_from_the_week_that_lacks_the_golfer():
    scores = pd.concat([FIRST.assign(event="Week 1"), SECOND[:2].assign(event="Week 2")])
    assert of(start(weeks(1, 2), scores, withdraw="Cy"), "Cy") == ["3", "WD"]


def test_first_place_may_be_shared_even_once_the_playoff_is_awaited():
    prizes = pd.DataFrame({"place": [1, 2, 3], "share": [50, 30, 20], "points": [10, 6, 3]})
    assert "share first" in str(
        start(weeks(1, purse=100), cards(*(f"{name},1,4,4,4" for name in NAMES)), prizes=prizes)
    )
    shared = go_on(weeks(1, purse=100, **{"share first": "yes"}))
    assert shared.results["position"].tolist() == ["T1"] * 3
    assert shared.results["money"].tolist() == pytest.approx([100 / 3] * 3)
    odds = qp.tournament_odds(**STEADY, share_first=True, events=10, seed=1)
    assert chances(odds) == {"Ann": 0.5, "Bob": 0.5}


def test_a_guest_plays_added_events_only_where_the_field_allows():
    start(weeks(1), None, table="Gus")
    grown = go_on(weeks(2, 3, 4, field=["Ann;Bob", "Ann;Gus", ""])).season
    assert ["Gus" in each.event.names for each in grown.fixtures] == [True, False, True, True]
    whole = start(weeks(2, 3, 4, field=["Ann;Bob", "Ann;Gus", ""]), None, table="Gus").season
    assert ["Gus" in each.event.names for each in whole.fixtures] == [False, True, True]


@pytest.mark.parametrize(("rows", "has_dice"), [(1, True), (3, False)])
def test_the_page_speaks_of_dice_only_if_they_played(rows, has_dice, quickplay, tmp_path):
    start(weeks(1, 2), FIRST[:rows])
    quickplay("report", "--resume", "s.json", "--out", "page.html")
    page = (tmp_path / "page.html").read_text()
    assert [each in page for each in ("dice game", "<h3>Conditions", 'class="tag"')] == [has_dice] * 3


def test_a_dash_on_the_last_hole_is_explained():
    assert "write X" in str(start(weeks(1, scoring="Stableford"), cards("Ann,1,4,4,-", "Bob,1,4,4,4")))
