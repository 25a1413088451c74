"""Events, saved events and odds."""

import itertools
import json
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.odds import MARKETS
from tests.helpers import DATA, EXAMPLE, assert_within_error, course_of, edit, golfer_set, plain_golfer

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


def test_golfers_who_cannot_be_parted_share_the_title():
    cards = course_of("4"), golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
    assert "share the title" in qp.tournament(*cards).summary
    assert qp.tournament_odds(*cards, events=10).golfers["win"].tolist() == [0.5, 0.5]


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


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"cut": 3', '"cut": 4', "damaged"),
        ('"event": {', '"event": ', "damaged"),
        ('"format_version": 1', '"format_version": 3', "upgrade"),
    ],
)
def test_a_damaged_saved_event(quickplay, tmp_path, old, new, words):
    edit(Path(shutil.copy(DATA / "event-1.json", tmp_path)), old, new)
    assert words in quickplay.refuses("tournament", "--resume", tmp_path / "event-1.json")


def test_saving_never_replaces_another_file(quickplay, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "--force" in quickplay.refuses("tournament", *EXAMPLE, "--save", tmp_path / "notes")


@pytest.mark.parametrize("cut", [60, 8, 0])
def test_chances_sum_over_the_field(quickplay, cut):
    result = quickplay.json("tournament", "--events", 3000, "--cut", cut, "--seed", 1)
    assert [sum(golfer[market] for golfer in result["golfers"]) for market in MARKETS[:4]] == pytest.approx(
        [1, 5, 10, 20]
    )
    assert [sum(result[name].values()) for name in ("winning_score", "cut_line")] == pytest.approx([1, min(cut, 1)])
    assert result["golfers"][0]["win_decimal"] == pytest.approx(1 / result["golfers"][0]["win"])


def test_ties_in_full_pay_more():
    # Dead heats sum to exactly 10. Several golfers share most scores near tenth, so in full it is one or two more.
    assert qp.tournament_odds(events=500, ties_in_full=True, seed=1).golfers["top10"].sum() > 10.5


def enumerated(birdie, rounds, cut):
    """Every way that a one-hole event can go. `birdie` has each golfer's chance of a 3, for each condition's chance."""
    size = len(next(iter(birdie.values())))
    win, top5, made, winning = np.zeros(size), np.zeros(size), np.zeros(size), Counter()

    def holes(chances):
        for scores in itertools.product((3, 4), repeat=len(chances)):
            yield np.array(scores), np.prod([p if score == 3 else 1 - p for score, p in zip(scores, chances)])

    def playoff(tied, chances):
        if len(tied) == 1:
            return np.eye(size)[tied[0]]
        parted = [(tied[scores == 3], chance) for scores, chance in holes(chances[tied]) if np.ptp(scores)]
        return sum(chance * playoff(left, chances) for left, chance in parted) / sum(chance for _, chance in parted)

    states = {((0,) * size, None): 1.0}
    for number in range(rounds):
        after = Counter()
        for (totals, _), before in states.items():
            if number == 2:
                totals = tuple(total + 100 * (total > sorted(totals)[cut - 1]) for total in totals)
            playing = np.flatnonzero(np.array(totals) < 100)
            for day, chances in birdie.items():
                for scores, chance in holes(chances[playing]):
                    grown = np.array(totals)
                    grown[playing] += scores
                    after[tuple(grown), day if number == rounds - 1 else None] += before * day * chance
        states = after
    for (totals, day), chance in states.items():
        totals = np.array(totals)
        winners = playoff(np.flatnonzero(totals == totals.min()), birdie[day])
        win, made, winning[totals.min()] = (
            win + chance * winners,
            made + chance * (totals < 100),
            winning[totals.min()] + chance,
        )
        for golfer in np.flatnonzero(winners):
            order = totals - (np.arange(size) == golfer)
            top5 += (
                chance
                * winners[golfer]
                * np.clip((5 - (order < order[:, None]).sum(axis=1)) / (order == order[:, None]).sum(axis=1), 0, 1)
            )
    return win, top5, made, winning


@pytest.mark.parametrize(("size", "rounds"), [(3, 4), (6, 1)])
def test_small_fields_match_exact_enumeration(size, rounds):
    # Reading 1 is always a 3, and reading 2 is one unless the ground is hard.
    counts = np.array([(18, 3), (6, 24), (12, 12), (9, 0), (20, 10), (14, 2)])[:size]
    cards = (
        plain_golfer(f"G{n}", readings=[1] * ones + [2] * twos + [3] * (36 - ones - twos))
        for n, (ones, twos) in enumerate(counts)
    )
    course, golfers = course_of({(1, 1): "3", (2, 2): "3b", (3, 3): "4"}), golfer_set(*cards)
    win, top5, made, winning = enumerated({2 / 3: counts[:, 0] / 36, 1 / 3: counts.sum(axis=1) / 36}, rounds, 2)
    result = qp.tournament_odds(course, golfers, events=1_000_000, event_rounds=rounds, cut=2, seed=1)
    odds = result.golfers.sort_values("golfer")
    for market, truth in (("win", win), ("top5", top5), ("made_cut", made)):
        assert_within_error(odds[market], odds[f"{market}_se"], truth)
    assert_within_error(
        result.winning_score["chance"],
        result.winning_score["chance_se"],
        [winning[s] for s in result.winning_score.index],
    )
    played = Counter(
        qp.tournament(course, golfers, event_rounds=rounds, cut=2, seed=seed).winner for seed in range(300)
    )
    assert_within_error([played[name] / 300 for name in golfers.names], np.sqrt(win * (1 - win) / 300), win)


def test_odds_go_on_from_a_saved_event(tmp_path):
    standing = qp.tournament("example", "example", cut=4, through=3, seed=1, save=tmp_path / "event.json")
    result = qp.tournament_odds(resume=tmp_path / "event.json", events=20_000, seed=1)
    odds = result.golfers.set_index("golfer").loc[standing.leaderboard["golfer"]]
    assert odds["made_cut"].tolist() == (standing.leaderboard["position"] != "CUT").tolist()
    assert result.cut_line["chance"].to_dict() == {standing.cut_line: 1}
    assert odds["win"].iloc[0] > 1 / odds["made_cut"].sum()  # the leader has more than an equal share


def test_no_cut_is_announced_that_nobody_missed(example):
    played = qp.tournament(*example, seed=1)
    assert played.cut_line is None and "cut" not in played.summary
    odds = qp.tournament_odds(*example, events=10, seed=1)
    assert odds.cut_line.empty and "Cut line" not in str(odds)
    assert "The cut fell at" in qp.tournament(*example, cut=5, seed=1).summary
