"""Sudden death is the same in matches and events, whether played, solved or simulated."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.contests import sudden_death
from quickplay_sim.sampling.dice import fractions, stream
from tests.contests.cards import cards, chances, scripted
from tests.helpers import assert_drawn_from

# They finish level. The playoff's first hole is halved, and Ann wins its second, where Bob would win the third.
LEVEL = scripted(Ann="4 3 4", Bob="4 4 3")
MATCH = {"golfer": ["Ann", "Bob"], "ties": "extra-holes"}


def test_an_event_plays_the_holes_in_order():
    played = qp.tournament(**LEVEL, event_rounds=1)
    assert (played.winner, played.playoff["hole"].tolist()) == ("Ann", [1, 1, 2, 2])
    assert chances(qp.tournament_odds(**LEVEL, event_rounds=1, events=10)) == {"Ann": 1, "Bob": 0}


def test_a_match_plays_the_holes_in_order():
    played = qp.match(**LEVEL, **MATCH, play=True)
    assert (played.result, played.holes["hole"].tolist()) == ("Ann wins after 5 holes.", [1, 2, 3, 1, 2])
    assert played.margins.to_numpy().tolist() == [["Ann", "on extra holes", pytest.approx(1)]]


def test_only_those_with_the_lowest_score_play_on():
    three = scripted(Ann="4 4 3 5", Bob="4 4 4 4", Cy="5 2 4 5")
    assert (
        qp.tournament(**three, event_rounds=1).playoff["golfer"].tolist() == ["Ann", "Bob", "Cy"] + ["Ann", "Bob"] * 2
    )
    assert chances(qp.tournament_odds(**three, event_rounds=1, events=10)) == {"Ann": 1, "Bob": 0, "Cy": 0}


def test_a_playoff_is_under_the_last_rounds_conditions():
    """They are always level, and only hard ground can part them."""
    level = scripted(Ann="4b 4", Bob="4 4b")
    seen = set()
    for seed in range(16):
        played = qp.tournament(**level, event_rounds=2, seed=seed)
        first, last = played.conditions["course_condition"] == "Hard"
        assert played.winner == ("Bob" if last else None)
        seen.add((first, last))
    assert seen >= {(True, False), (False, True)}


def test_the_week_holds_in_a_playoff():
    """Only the week's throw can part two golfers who always make par."""
    played = [qp.tournament(**scripted(Ann="4", Bob="4"), event_rounds=1, week=True, seed=seed) for seed in range(12)]
    parted = [each for each in played if each.week != "ordinary" and len(each.playoff)]
    assert parted
    assert all(each.winner for each in parted)


def test_odds_take_playoff_scores_that_were_entered_ahead():
    """Cy's card would halve every hole, but Cy has entered a 3."""
    level = scripted(Ann="4 4 4", Cy="4 4 4")
    odds = qp.tournament_odds(**level, event_rounds=1, scores=cards("Cy,1,4,4,4", "Cy,playoff,4,3,"), events=10)
    assert chances(odds) == {"Cy": 1, "Ann": 0}


def test_golfers_who_cannot_be_parted_share_the_win():
    same = scripted(Ann="4", Bob="4")
    assert "share the title" in qp.tournament(**same).summary
    assert chances(qp.tournament_odds(**same, events=10)) == {"Ann": 0.5, "Bob": 0.5}
    match = qp.match(**same, **MATCH, play=True)
    assert (match.result, match.golfers["tie"].tolist()) == ("The match is halved.", pytest.approx([1, 1]))


@pytest.mark.parametrize(("second", "share"), [("4", 1), ("5", 0)])
def test_a_season_counts_a_playoff_only_for_a_tie_for_first(tmp_path, second, share):
    given = scripted(Ann="4", Bob=second, Cy="5")
    qp.export(tmp_path / "one", course=given["course"])
    schedule = pd.DataFrame({"event": ["Open"], "course": str(tmp_path / "one"), "rounds": 1})
    assert qp.season_odds(schedule, given["golfers"], seasons=5).events["playoff"].tolist() == [share]


def test_the_solver_and_the_simulator_agree_for_three_golfers():
    birdies = np.array([[0.5, 0.1], [0.2, 0.6], [0.3, 0.3]])  # by golfer and hole
    holes = np.stack([birdies, 1 - birdies], axis=-1)[:, None]
    solved = sudden_death.solve(holes, (0, 1, 2))
    bits = stream(1)

    def play(played, entries):
        return (fractions(bits, len(entries)) >= birdies[entries % 3, played % 2]).astype(int)

    won = sudden_death.simulate(np.repeat(np.arange(20_000), 3), play).reshape(-1, 3)
    assert sum(solved.values()) == pytest.approx([1])
    assert_drawn_from(won.sum(axis=0), [solved[golfer,][0] for golfer in range(3)])
