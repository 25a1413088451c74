"""One event played out, with and without rounds from the table."""

import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE, course_of, golfer_set

HEADER = "golfer,round," + ",".join(f"h{n}" for n in range(1, 19)) + ",course condition,wind\n"


def scorecards(path, *rows):
    """Each row is a golfer, a round, the strokes on every hole, and perhaps conditions."""
    path.write_text(
        HEADER
        + "".join(f"{name},{number},{f'{strokes},' * 18}{''.join(rest)}\n" for name, number, strokes, *rest in rows)
    )
    return path


def test_the_leaderboard_is_as_golf_prints_it(quickplay):
    result = quickplay.json("tournament", "--seed", 1)
    board = result["leaderboard"]
    made, line = [row for row in board if row["position"] != "CUT"], sorted(sum(row["rounds"][:2]) for row in board)[59]
    assert made == [row for row in board if sum(row["rounds"][:2]) <= line] == board[: len(made)]
    assert {len(row["rounds"]) for row in board[len(made) :]} == {2}
    assert (board[0]["position"], result["cut_line"]) == ("1", line)
    totals = [row["total"] for row in made]
    for row in (row for row in made if row["total"] > totals[0]):
        assert row["position"] == f"{'T' * (totals.count(row['total']) > 1)}{totals.index(row['total']) + 1}"
        assert (sum(row["rounds"]), row["to_par"]) == (row["total"], row["total"] - 280)


@pytest.mark.parametrize("flags", [("--event-rounds", 2, "--cut", 3), ("--cut", 0)])
def test_no_cut(quickplay, flags):
    assert "CUT" not in quickplay("tournament", *EXAMPLE, *flags).stdout


def test_table_rounds_set_the_conditions_and_the_event_waits_for_them(quickplay, tmp_path):
    rows, saved = [("Me", number, 3, "Soft,Strong") for number in range(1, 5)], tmp_path / "event.json"
    paused = quickplay.json(
        "tournament", *EXAMPLE, "--seed", 1, "--scores", scorecards(tmp_path / "me.csv", *rows[:2]), "--save", saved
    )
    assert (paused["status"], paused["through"], paused["waiting_for"]) == ("paused", 2, ["Me"])
    assert {each["conditions"] for each in paused["round_conditions"]} == {"course condition Soft, wind Strong"}
    straight = quickplay.json("tournament", *EXAMPLE, "--seed", 1, "--scores", scorecards(tmp_path / "all.csv", *rows))
    assert straight["winner"] == "Me"
    for later in (rows[2:], rows):
        assert (
            quickplay.json("tournament", "--resume", saved, "--scores", scorecards(tmp_path / "me.csv", *later))[
                "leaderboard"
            ]
            == straight["leaderboard"]
        )


def test_a_playoff_waits_for_each_hole_from_the_table(tmp_path):
    saved, path = tmp_path / "event.json", tmp_path / "me.csv"
    path.write_text("golfer,round,h1,h2\nMe,1,4,5\n")
    result = qp.tournament(course_of("4", "5"), golfer_set(), event_rounds=1, scores=path, save=saved)
    assert (result.status, result.leaderboard["position"].tolist()) == ("paused", ["T1", "T1"])
    for typed, status in (("4,", "paused"), ("4,5", "paused"), ("4,5\nMe,playoff,3,", "finished")):
        path.write_text(f"golfer,round,h1,h2\nMe,playoff,{typed}\n")
        result = qp.tournament(resume=saved, scores=path, save=saved)
        assert result.status == status
    assert result.leaderboard[["position", "golfer", "total"]].to_numpy().tolist() == [["1", "Me", 9], ["2", "Ann", 9]]
    assert qp.tournament_odds(resume=saved, events=10).golfers["win"].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([("Nobody", 3, 4)], 'unknown golfer "Nobody"'),
        ([("Me", 3, 4), ("me", 3, 4)], "round 3 is entered twice"),
        ([("Me", 2, 4)], "round 2 is entered twice"),
        ([("Pal", 3, 4)], "Pal missed the cut"),
        ([("Me", 3, 4, "Soft,"), ("You", 3, 4, "Hard,")], "conditions disagree within round 3"),
        ([("Me", 5, 4)], "no round 5"),
        ([("Me", 0, 4)], "no round 0"),
        ([("Me", 3, 4, "Muddy,")], '"Muddy"'),
    ],
)
def test_bad_scores_leave_the_saved_event_untouched(quickplay, tmp_path, rows, words):
    saved, first = (
        tmp_path / "event.json",
        [(name, n, strokes) for name, strokes in (("Me", 3), ("You", 3), ("Pal", 7)) for n in (1, 2)],
    )
    quickplay(
        "tournament", *EXAMPLE, "--cut", 5, "--scores", scorecards(tmp_path / "first.csv", *first), "--save", saved
    )
    before = saved.read_bytes()
    assert words in quickplay.refuses(
        "tournament", "--resume", saved, "--save", saved, "--scores", scorecards(tmp_path / "next.csv", *rows)
    )
    assert saved.read_bytes() == before


def test_no_cut_is_announced_that_nobody_missed(example):
    played = qp.tournament(*example, seed=1)
    assert played.cut_line is None and "cut" not in played.summary
    odds = qp.tournament_odds(*example, events=10, seed=1)
    assert odds.cut_line.empty and "Cut line" not in str(odds)
    assert "The cut fell at" in qp.tournament(*example, cut=5, seed=1).summary
