"""Events as they go at a table: fields, pauses, part rounds, corrections and withdrawals."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.contests.cards import LIVELY, STEADY, board, cards, scripted
from tests.helpers import EXAMPLE, golfer_set, plain_golfer


@pytest.mark.parametrize(
    "text",
    [
        "Tiger Woods\n\nMerritt, Troy\nludvig aberg\n",
        'Player,Club\nTiger Woods,A\n"Merritt, Troy",B\nLudvig Aberg,C\nTiger Woods,A\n',
        "First name;Last name\nTiger;Woods\nTroy;Merritt\nLudvig;Åberg\n",
    ],
)
def test_a_field_from_a_file(quickplay, tmp_path, text):
    (tmp_path / "field.txt").write_text(text, encoding="utf-8")
    played = quickplay.json("tournament", *EXAMPLE, "--field", tmp_path / "field.txt", "--seed", 1)
    named = qp.tournament("example", "example", golfer=["Tiger Woods", "Troy Merritt", "Ludvig Aberg"], seed=1)
    assert played["leaderboard"] == named.to_dict()["leaderboard"]


def test_an_unknown_entrant_is_refused_by_row(quickplay, tmp_path):
    (tmp_path / "field.txt").write_text("Tiger Woods\n\nTroy Merrit\n")
    refusal = quickplay.refuses("tournament", *EXAMPLE, "--field", tmp_path / "field.txt")
    assert "row 3" in refusal
    assert "Nearest: Troy Merritt" in refusal


def test_an_entrant_may_play_as_another_card(example):
    field = pd.DataFrame({"golfer": ["Tiger Woods", "Zed", "Yan"], "plays as": [None, "Troy Merritt", "Stand-in 8"]})
    odds = qp.tournament_odds(*example, field=field, events=2000, seed=1).golfers
    assert odds["golfer"].tolist() == ["Tiger Woods", "Zed", "Yan"]


def test_a_table_golfer_is_told_the_conditions_before_the_first_round(saved):
    paused = qp.tournament(**LIVELY, table="Cy", seed=3, save=saved["save"])
    assert (paused.status, paused.waiting_for) == ("paused", ["Cy"])
    told = paused.to_dict()["next_conditions"]
    assert told["course_condition"] in paused.summary
    played = qp.tournament(scores=cards("Cy,1,4,4,4"), **saved)
    assert played.conditions.iloc[0][list(told)].dropna().to_dict() == {key: name for key, name in told.items() if name}
    with pytest.raises(qp.InputError, match="Ann cannot come to the table now"):
        qp.tournament(table="Ann", **saved)


def test_a_slip_in_a_table_golfers_name_enters_no_one_new(saved):
    qp.tournament(**STEADY, table="Gus Hall", save=saved["save"])
    with pytest.raises(qp.InputError, match="if it is Gus Hall, spell it so"):
        qp.tournament(scores=cards("Gus Hal,1,4,4,4"), **saved)
    assert qp.tournament(scores=cards("Cy,1,4,,"), **saved).notices[0].code == "guests_entered"
    with pytest.raises(qp.InputError, match="Ann did not start this event at the table"):
        qp.tournament(scores=cards("Ann,1,4,4,4"), **saved)


def test_a_round_entered_in_part_ends_as_one_entered_whole(saved):
    part = qp.tournament(**LIVELY, scores=cards("Cy,1,3,,"), seed=3, save=saved["save"])
    assert (part.status, board(part, "thru")) == ("paused", {"Ann": 1, "Bob": 1, "Cy": 1})
    assert board(part, "to_par")["Cy"] == -1
    further = qp.tournament(scores=cards("Cy,1,3,5,"), **saved)
    whole = qp.tournament(scores=cards("Cy,1,3,5,4"), **saved)
    assert whole.scorecards.equals(qp.tournament(**LIVELY, scores=cards("Cy,1,3,5,4"), seed=3).scorecards)
    assert board(further, "today") == dict(zip(whole.scorecards["golfer"], whole.scorecards.eval("h1 + h2")))


def test_a_correction_gives_the_event_that_the_right_score_would_have(saved):
    right, wrong = (
        [f"Cy,{n},{first},4,4" for n, first in enumerate(firsts, 1)] for firsts in ([3, 4, 4, 5], [3, 4, 4, 4])
    )
    assert qp.tournament(**STEADY, scores=cards(*wrong), seed=1, save=saved["save"]).winner == "Cy"
    with pytest.raises(qp.InputError, match=r"entered twice.*correct=True"):
        qp.tournament(scores=cards(*right), **saved)
    mended = qp.tournament(scores=cards(*right), correct=True, **saved)
    assert (mended.status, mended.waiting_for) == ("paused", ["Cy"])  # now for a playoff
    assert "Cy's round 4, from 12 to 13" in mended.warnings[-1]
    assert qp.tournament(scores=cards("Cy,playoff,3,,"), **saved).winner == "Cy"
    back = qp.tournament(scores=cards(*wrong), correct=True, **saved)
    assert back.to_dict()["leaderboard"] == qp.tournament(**STEADY, scores=cards(*wrong)).to_dict()["leaderboard"]
    assert back.playoff.empty


def test_a_correction_may_move_the_cut_only_until_a_round_is_played_after_it(saved):
    qp.tournament(**STEADY, cut=1, scores=cards("Cy,1,4,4,4", "Cy,2,4,4,4"), save=saved["save"])
    better = qp.tournament(scores=cards("Cy,2,3,4,4"), correct=True, **saved)
    assert board(better) == {"Cy": "1", "Ann": "CUT", "Bob": "CUT"}
    qp.tournament(scores=cards("Cy,3,4,4,4"), **saved)
    before = saved["save"].read_bytes()
    with pytest.raises(qp.InputError, match=r"Cy would miss it, and Ann, Bob would make it\. That would undo round 3"):
        qp.tournament(scores=cards("Cy,2,5,4,4"), correct=True, **saved)
    assert saved["save"].read_bytes() == before
    assert board(qp.tournament(scores=cards("Cy,2,3,3,4"), correct=True, **saved), "r2")["Cy"] == 10


@pytest.mark.parametrize(
    ("scores", "cause"),
    [(cards("Cy,1,4,4,4").assign(wind="Strong"), "would undo all its scores"), (cards("Cy,1,5,,"), "needs every hole")],
)
def test_a_correction_cannot_undo_a_played_round(saved, scores, cause):
    qp.tournament(**STEADY, scores=cards("Cy,1,4,4,4").assign(wind="Calm"), save=saved["save"])
    with pytest.raises(qp.InputError, match=cause):
        qp.tournament(scores=scores, correct=True, **saved)


def test_a_withdrawal_is_last_and_keeps_whole_rounds(saved):
    qp.tournament(**LIVELY, cut=1, scores=cards("Cy,1,1,1,1", "Cy,2,1,,"), seed=2, save=saved["save"])
    odds = qp.tournament_odds(resume=saved["resume"], withdraw="Cy", events=50).golfers.set_index("golfer")
    assert odds.loc["Cy"].filter(regex=r"^(win|top\d+|made_cut)(_se)?$").eq(0).all()
    ended = qp.tournament(withdraw="cy", **saved)
    assert ended.leaderboard.iloc[-1][["golfer", "position", "total"]].tolist() == ["Cy", "WD", 3]
    assert ended.scorecards.query("golfer == 'Cy'")["round"].tolist() == [1]
    assert ended.leaderboard[:2].equals(qp.tournament(**LIVELY, cut=1, seed=2).leaderboard)
    with pytest.raises(qp.InputError, match="Cy withdrew, and has no round 2"):
        qp.tournament(scores=cards("Cy,2,1,1,1"), **saved)


def test_withdrawing_after_the_cut_leaves_it_and_in_a_playoff_concedes(saved):
    qp.tournament(**STEADY, cut=2, scores=cards("Cy,1,3,4,4", "Cy,2,4,4,4"), save=saved["save"])
    assert board(qp.tournament(withdraw=["Cy", "Bob"], **saved)) == {"Ann": "1", "Cy": "WD", "Bob": "WD"}
    tied = {"course": STEADY["course"], "golfers": golfer_set(), "event_rounds": 1, "scores": cards("Cy,1,4,4,4")}
    qp.tournament(**tied, save=saved["save"], force=True)
    assert qp.tournament(withdraw="Cy", **saved).winner == "Ann"


@pytest.mark.parametrize(("names", "cause"), [("Anne", "Nearest: Ann"), (["Ann", "Bob"], "no one would be left")])
def test_withdrawals_that_are_refused(names, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.tournament(**STEADY, withdraw=names)


def test_the_leaders_and_your_golfers_come_first():
    golfers = golfer_set(*(plain_golfer(f"Golfer {n}") for n in range(30)))
    lines = str(qp.tournament(STEADY["course"], golfers, scores=cards("Cy,1,9,9,9"), through=1)).splitlines()
    first = lines.index("The leaders and your golfers")
    assert lines[first + 13].split()[:2] == ["31", "Cy"]


def test_another_spelling_of_a_golfer_in_the_field_is_not_a_guest(quickplay, tmp_path):
    card = pd.DataFrame([{"golfer": "Cameron Davis", "round": 1} | {f"h{number}": 4 for number in range(1, 19)}])
    card.to_csv(tmp_path / "mine.csv", index=False)
    command = ("tournament", "--golfers", "field-2024", "--scores", tmp_path / "mine.csv", "--through", 1)
    refusal = quickplay.refuses(*command)
    assert "if it is Cam Davis" in refusal and "guest with --table" in refusal
    board = quickplay.json(*command, "--table", "Cameron Davis")["leaderboard"]
    assert {"Cam Davis", "Cameron Davis"} <= {row["golfer"] for row in board}


@pytest.mark.parametrize(("name", "table"), [("Scottie", None), ("Robert Baker", "Bob Baker")])
def test_part_of_a_name_does_not_enter_a_second_golfer(name, table):
    card = pd.DataFrame([{"golfer": name, "round": 1} | {f"h{number}": 4 for number in range(1, 19)}])
    with pytest.raises(qp.InputError, match=f"if it is {table or 'Scottie Scheffler'}"):
        qp.tournament(scores=card, table=table)


def test_withdrawals_who_played_more_rounds_are_listed_first():
    scores = cards("Cy,1,3,3,3", "Di,1,9,9,9", "Di,2,9,9,9")
    ended = qp.tournament(**scripted(Ann="4 4 4"), scores=scores, withdraw=["Cy", "Di"])
    assert ended.leaderboard["golfer"].tolist() == ["Ann", "Di", "Cy"]
