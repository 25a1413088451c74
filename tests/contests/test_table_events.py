"""Events as they go at a table: fields, pauses, part rounds, corrections, withdrawals and the week."""

import io

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.week import Week
from quickplay_sim.domain import distribution as dist
from quickplay_sim.sampling.dice import RandomDice
from tests.helpers import DATA, EXAMPLE, assert_drawn_from, assert_within_error, course_of, golfer_set, plain_golfer

STEADY = {"course": course_of("4", "4", "4"), "golfers": golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))}
LIVELY = STEADY | {"course": course_of(*[{(1, 9): "3", (10, 30): "4", (31, 36): "5b"}] * 3)}


def cards(*rows):
    return pd.read_csv(io.StringIO("\n".join(["golfer,round,h1,h2,h3", *rows])))


def board(result, column="position"):
    return dict(zip(result.leaderboard["golfer"], result.leaderboard[column]))


@pytest.fixture
def saved(tmp_path):
    return {"save": tmp_path / "event.json", "resume": tmp_path / "event.json"}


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


def test_odds_go_on_from_a_part_round():
    coin = course_of(*[{(1, 18): "3", (19, 36): "4"}] * 3)
    asked = {"course": coin, "golfers": golfer_set(), "scores": cards("Cy,1,3,9,"), "event_rounds": 1, "seed": 1}
    so_far = board(qp.tournament(**asked), "today")["Ann"]
    odds = qp.tournament_odds(**asked, events=4000)
    assert odds.winning_score.index.tolist() == [so_far + 3, so_far + 4]
    assert_drawn_from(odds.winning_score["chance"] * 4000, [0.5, 0.5])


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


def test_an_event_of_format_2_ends_as_it_did():
    path = DATA / "event-2.json"
    assert board(qp.tournament(resume=path), "thru").items() >= {"Ann": 2, "Cy": 2}.items()
    ended = qp.tournament(resume=path, scores=cards("Cy,1,4,3,5", "Cy,2,5,5,5"))
    assert (ended.week, board(ended, "total")) == ("hard", {"Ann": 23, "Bob": 25, "Cy": 27, "Di": 0})


def test_the_leaders_and_your_golfers_come_first():
    golfers = golfer_set(*(plain_golfer(f"Golfer {n}") for n in range(30)))
    lines = str(qp.tournament(STEADY["course"], golfers, scores=cards("Cy,1,9,9,9"), through=1)).splitlines()
    first = lines.index("The leaders and your golfers")
    assert lines[first + 13].split()[:2] == ["31", "Cy"]


@pytest.mark.parametrize("week", list(Week))
def test_the_weeks_dice_match_its_solution(week):
    holes, pars, dice = np.array([[0, 0, 0, 0.25, 0.5, 0.25], [0, 1, 0, 0, 0, 0]]), np.array([4, 1]), RandomDice(1)
    for scores, par, chances in zip(([3, 4, 4, 5], [1] * 4), pars, week.holes(holes, pars)):
        assert_drawn_from(np.bincount([week.score(each, par, dice) for each in scores * 1500]), chances)
    assert dist.mean(week.holes(holes, pars))[0] == pytest.approx(4 + week.change / 24)


def test_played_weeks_match_simulated_ones():
    asked = {"course": course_of(*["4"] * 6), "golfers": golfer_set(), "event_rounds": 2, "week": True}
    played = [qp.tournament(**asked, seed=seed) for seed in range(600)]
    totals = {week: [each.standings[0].to_par for each in played if each.week == week] for week in Week}
    assert_drawn_from([len(each) for each in totals.values()], [1, 4, 1])
    assert (max(totals["easy"]), set(totals["ordinary"]), min(totals["hard"])) == (0, {0}, 0)
    chances = qp.tournament_odds(**asked, events=400_000, seed=1).winning_score["chance"]
    assert_drawn_from(
        np.bincount([sum(each.standings[0].rounds) for each in played]), chances.reindex(range(70), fill_value=0)
    )
    assert_within_error(chances[48], 0.0007, 4 / 6 + 2 / 6 * (11 / 12) ** 12)  # the error of 400,000 events


def test_the_week_is_told_kept_and_known_to_the_odds(saved):
    hard = next(seed for seed in range(99) if qp.tournament(**STEADY, week=True, seed=seed, through=1).week == "hard")
    paused = qp.tournament(**STEADY, week=True, seed=hard, scores=cards("Cy,1,9,9,9"), save=saved["save"])
    assert "It is a hard week: after each par throw two dice" in paused.summary
    assert qp.tournament_odds(resume=saved["resume"], events=3000).winning_score.index.min() >= 48
    with pytest.raises(qp.InputError, match="keeps its rule of the week"):
        qp.tournament(week=False, **saved)


def test_the_week_gives_a_cut_line_its_real_spread():
    line = qp.tournament_odds(week=True, events=4000, seed=1).cut_line["chance"]
    assert 1.3 < np.sqrt(np.cov(line.index, aweights=line, ddof=0)) < 1.8  # the target; its error here is 0.02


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


def test_odds_say_who_starts_afresh(example):
    played = qp.tournament(*example, cut=0, seed=1).scorecards.query("round < 4")
    some = played[played["golfer"].isin(example[1].names[:3])]
    (notice,) = qp.tournament_odds(*example, scores=some, events=10).notices
    assert notice.code == "starts_afresh"
    assert "Round 1, 2, 3 is entered for only 3 golfers. The other 7" in notice.message
    assert example[1].names[3] in notice.message
    assert qp.tournament_odds(*example, scores=played, events=10).notices == ()
