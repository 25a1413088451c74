"""Odds from many simulated events."""

import itertools
from collections import Counter

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.events.odds import MARKETS
from tests.contests.cards import board, cards, chances, scripted
from tests.helpers import (
    assert_drawn_from,
    assert_within_error,
    course_of,
    golfer_set,
    plain_golfer,
)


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

    def holes(birdies):
        for scores in itertools.product((3, 4), repeat=len(birdies)):
            yield np.array(scores), np.prod([p if score == 3 else 1 - p for score, p in zip(scores, birdies)])

    def playoff(tied, birdies):
        if len(tied) == 1:
            return np.eye(size)[tied[0]]
        parted = [(tied[scores == 3], chance) for scores, chance in holes(birdies[tied]) if np.ptp(scores)]
        return sum(chance * playoff(left, birdies) for left, chance in parted) / sum(chance for _, chance in parted)

    states = {((0,) * size, None): 1.0}
    for number in range(rounds):
        after = Counter()
        for (totals, _), before in states.items():
            if number == 2:
                totals = tuple(total + 100 * (total > sorted(totals)[cut - 1]) for total in totals)
            playing = np.flatnonzero(np.array(totals) < 100)
            for day, birdies in birdie.items():
                for scores, chance in holes(birdies[playing]):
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


def test_odds_go_on_from_a_part_round():
    coin = course_of(*[{(1, 18): "3", (19, 36): "4"}] * 3)
    asked = {"course": coin, "golfers": golfer_set(), "scores": cards("Cy,1,3,9,"), "event_rounds": 1, "seed": 1}
    so_far = board(qp.tournament(**asked), "today")["Ann"]
    odds = qp.tournament_odds(**asked, events=4000)
    assert odds.winning_score.index.tolist() == [so_far + 3, so_far + 4]
    assert_drawn_from(odds.winning_score["chance"] * 4000, [0.5, 0.5])


def test_odds_say_who_starts_afresh(example):
    played = qp.tournament(*example, cut=0, seed=1).scorecards.query("round < 4")
    some = played[played["golfer"].isin(example[1].names[:3])]
    (notice,) = qp.tournament_odds(*example, scores=some, events=10).notices
    assert notice.code == "starts_afresh"
    assert "Round 1, 2, 3 is entered for only 3 golfers. The other 7" in notice.message
    assert example[1].names[3] in notice.message
    assert qp.tournament_odds(*example, scores=played, events=10).notices == ()


def test_ties_in_full_still_share_a_title():
    odds = qp.tournament_odds(**scripted(Ann="4", Bob="4"), ties_in_full=True, events=10)
    assert chances(odds) == {"Ann": 0.5, "Bob": 0.5}


def test_a_guest_plays_as_the_average_of_the_field():
    """With Ann gone, the winning score is Bob's 5 unless the guest makes Ann's 3."""
    field = scripted(Ann="3", Bob="5")
    odds = qp.tournament_odds(**field, table="Guest", withdraw="Ann", event_rounds=1, events=4000, seed=1)
    assert odds.winning_score.index.tolist() == [3, 5]
    assert_drawn_from(odds.winning_score["chance"] * 4000, [0.5, 0.5])
