"""Net and Stableford events: played, entered from the table and simulated."""

import itertools
import math
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.events.result import play_event
from quickplay_sim.contests.records import Kind, hardest_and_easiest, records
from tests.contests.cards import STEADY, board, cards, chances, handicaps, net_cards, ranked, scripted
from tests.helpers import assert_drawn_from, assert_within_error, course_of, golfer_set, plain_golfer

HOLES = [{(1, 9): "2", (10, 27): "4", (28, 36): "7"}, {(1, 18): "3", (19, 30): "5", (31, 36): "6"}]
STROKES = {"Ann": (0, -1), "Bob": (1, 0), "Cy": (2, 1)}  # by hole, of which the first is the harder
TWO_HOLES = {
    "course": ranked(course_of(*HOLES), 1, 2),
    "golfers": golfer_set(*map(plain_golfer, STROKES)),
    "conditions": qp.NO_CONDITIONS,
    "event_rounds": 3,
    "cut": 2,
}
NET = {"net": True, "field": handicaps(Ann=-1, Bob=1, Cy=3)}
PARS = STEADY | {"course": ranked(STEADY["course"], 3, 1, 2), "net": True, "event_rounds": 1}
COSTS = {  # of a net score on a par 4, with the lowest best
    "stroke": lambda net: net,
    "stableford": lambda net: -max(6 - net, 0),
    "modified-stableford": lambda net: -{2: 5, 3: 2, 4: 0, 5: -1}.get(net, 8 if net < 2 else -3),
}


def enumerated(scoring, net):
    """Return the chances of each winner, of making the cut, of each winning score and of each cut line."""

    def hole(names, place):
        for cells in itertools.product(HOLES[place].items(), repeat=len(names)):
            costs = [COSTS[scoring](int(cell) - net * STROKES[name][place]) for name, (_, cell) in zip(names, cells)]
            yield costs, math.prod((high - low + 1) / 36 for (low, high), _ in cells)

    def played(totals, names, places):
        for place in places:
            after = Counter()
            outcomes = list(hole(names, place))
            for (so_far, before), (costs, chance) in itertools.product(totals.items(), outcomes):
                after[tuple(map(sum, zip(so_far, costs)))] += before * chance
            totals = after
        return totals

    def at_most(names, totals, line):
        return tuple(name for name, total in zip(names, totals) if total <= line)

    sign = 1 if scoring == "stroke" else -1
    level, made_cut, winning, lines = Counter(), Counter(), Counter(), Counter()
    after_cut = {}
    for totals, chance in played({(0, 0, 0): 1}, STROKES, [0, 1, 0, 1]).items():
        line = sorted(totals)[1]
        lines[sign * line] += chance
        names = at_most(STROKES, totals, line)
        made_cut.update(dict.fromkeys(names, chance))
        after_cut.setdefault(names, Counter())[tuple(total for total in totals if total <= line)] += chance
    for names, so_far in after_cut.items():
        for totals, chance in played(so_far, names, [0, 1]).items():
            winning[sign * min(totals)] += chance
            level[at_most(names, totals, min(totals))] += chance
    for place in [0, 1] * 15:  # after which under 1e-9 is still level
        for names in [names for names in sorted(level, key=len) if len(names) > 1]:
            before = level.pop(names)
            for costs, chance in hole(names, place):
                level[at_most(names, costs, min(costs))] += before * chance
    return {name: level[name,] for name in STROKES}, made_cut, winning, lines


def assert_same_chances(counts, truth):
    assert set(counts) <= set(truth)
    assert_drawn_from([counts.get(each, 0) for each in truth], list(truth.values()))


@pytest.mark.parametrize(
    ("scoring", "net"), [("stroke", True), ("stableford", False), ("stableford", True), ("modified-stableford", True)]
)
def test_odds_and_played_events_agree_with_every_way_that_it_can_go(scoring, net):
    win, made_cut, winning, lines = enumerated(scoring, net)
    asked = TWO_HOLES | {"scoring": scoring} | (NET if net else {})
    odds = qp.tournament_odds(**asked, events=100_000, seed=1)
    for market, truth in (("win", win), ("made_cut", made_cut)):
        assert_within_error(odds.golfers[market], odds.golfers[f"{market}_se"], odds.golfers["golfer"].map(truth))
    assert_same_chances(dict(odds.winning_score["chance"] * odds.events), winning)
    assert_same_chances(dict(odds.cut_line["chance"] * odds.events), lines)

    played = [play_event(replace(odds.start, seed=seed)) for seed in range(300)]
    assert_same_chances(Counter(each.winner for each in played), win)
    assert_same_chances(Counter(each.standings[0].total for each in played), winning)


def test_a_scorecards_handicap_wins_over_the_fields_and_that_over_the_cards():
    golfers = golfer_set(*(replace(plain_golfer(name), handicap=18) for name in ("Ann", "Bob", "Cy")))
    field = pd.DataFrame({"golfer": ["Ann", "Bob", "Cy"], "handicap": [None, 12, 12]})
    scores = cards("Cy,1,5,5,5").assign(handicap=6)
    result = qp.tournament(**PARS | {"golfers": golfers}, field=field, scores=scores, allowance=100)
    columns = ["golfer", "total", "gross", "strokes", "to_par"]
    assert result.leaderboard[columns].to_numpy().tolist() == [
        ["Ann", 9, 12, 3, -3],
        ["Bob", 10, 12, 2, -2],
        ["Cy", 14, 15, 1, 2],
    ]


def test_a_lent_card_brings_no_handicap():
    golfers = golfer_set(replace(plain_golfer(), handicap=18))
    field = pd.DataFrame({"golfer": ["Ann", "Pat"], "plays as": ["", "Ann"]})
    with pytest.raises(qp.InputError, match=r"no handicap for Pat\."):
        qp.tournament(**PARS | {"golfers": golfers}, field=field)


@pytest.mark.parametrize("given", [{"field": handicaps(Ann=1, Bob=2)}, {"scores": net_cards("Ann,1,2,4,4,4")}])
def test_handicaps_in_a_gross_event_are_named(given):
    result = qp.tournament(**PARS | {"net": False}, **given)
    assert "playing handicap is not used" in result.warnings[0] and "--net" in result.warnings[0]


def test_a_guests_handicap_may_wait_for_their_scorecard_and_then_needs_correcting(saved):
    assert qp.tournament(**PARS, field=handicaps(Ann=0, Bob=1), table="Cy", save=saved["save"]).status == "paused"
    with pytest.raises(qp.InputError, match="no handicap for Cy"):
        qp.tournament(**saved, scores=cards("Cy,1,5"))
    part = qp.tournament(**saved, scores=net_cards("Cy,1,1,5"))
    assert board(part, "to_par") == {"Ann": 0, "Bob": 0, "Cy": 1}  # the strokes fall on the second hole
    assert qp.tournament(**saved, scores=cards("Cy,1,5,4,4")).winner == "Bob"
    with pytest.raises(qp.InputError, match=r"Cy receives 1 .* make it 3.*correct"):
        qp.tournament(**saved, scores=net_cards("Cy,1,3,5,4,4"))
    corrected = qp.tournament(**saved, scores=net_cards("Cy,1,3,5,4,4"), correct=True)
    assert corrected.winner == "Cy"
    assert "Cy's handicap, from 1.0 to 3.0" in corrected.warnings[0]


def test_a_corrected_handicap_may_not_move_a_cut_that_is_past(saved):
    rows = [f"Cy,{number},0,4,4,4" for number in (1, 2, 3)]
    asked = PARS | {"event_rounds": 3, "cut": 1, "field": handicaps(Ann=0, Bob=0)}
    qp.tournament(**asked, scores=net_cards(*rows), save=saved["save"])
    with pytest.raises(qp.InputError, match="would change the cut"):
        qp.tournament(**saved, scores=net_cards("Cy,1,1,4,4,4"), correct=True)


@pytest.mark.parametrize("asked", [{"net": False}, {"scoring": "stableford"}, {"allowance": 80}])
def test_a_saved_event_keeps_its_format(saved, asked):
    qp.tournament(**PARS, field=handicaps(Ann=0, Bob=1), save=saved["save"])
    with pytest.raises(qp.InputError, match="cannot change from"):
        qp.tournament(**saved, **asked)


@pytest.mark.parametrize(("scoring", "scores"), [("stroke", [7, 8]), ("stableford", [0, 0, 2, 3])])
def test_sudden_death_counts_each_hole_as_a_round_does(scoring, scores):
    """Ann's 7 and Bob's 8 are both worth no points, and Bob's stroke falls on the second hole."""
    asked = scripted(Ann="7 4 4", Bob="8 4 5" if scoring == "stableford" else "8 4 4")
    asked["course"] = ranked(asked["course"], 3, 1, 2)
    asked |= {"field": handicaps(Ann=0, Bob=1), "net": True, "scoring": scoring, "event_rounds": 1}
    result = qp.tournament(**asked, conditions=qp.NO_CONDITIONS)
    assert result.playoff["score"].tolist() == scores
    assert chances(qp.tournament_odds(**asked, events=10, seed=1))[result.winner] == 1


def test_a_guest_plays_to_the_fields_net_score_whatever_their_handicap():
    asked = PARS | {"field": handicaps(Ann=0, Bob=0, Cy=9), "table": "Cy", "events": 10}
    odds = qp.tournament_odds(**asked)
    assert odds.winning_score["chance"].to_dict() == {12: 1}
    assert "average net score" in odds.warnings[0]
    assert qp.tournament_odds(**asked, scores=cards("Cy,1,5")).winning_score["chance"].to_dict() == {2 + 8: 1}


def test_odds_go_on_from_holes_that_scored_no_points(saved):
    asked = PARS | {"net": False, "scoring": "stableford", "event_rounds": 2, "golfer": "Ann"}
    qp.tournament(**asked, scores=cards("Ann,1,X,9,NR", "Ann,2,X,3"), save=saved["save"])
    odds = qp.tournament_odds(resume=saved["resume"], events=10)
    assert odds.winning_score["chance"].to_dict() == {3 + 2: 1}


def test_a_pick_up_scores_no_points_and_sets_no_gross_record():
    asked = PARS | {"net": False, "scoring": "stableford", "golfer": "Ann"}
    result = qp.tournament(**asked, scores=cards("Cy,1,2,X,3"))
    assert board(result, "total") == {"Cy": 7, "Ann": 6}
    assert result.leaderboard["gross"].isna().tolist() == [True, False]
    assert board(qp.tournament(**asked, scores=result.scorecards), "total") == {"Cy": 7, "Ann": 6}
    held = {record.kind: [feat[:3] for feat in record.feats] for record in records([result.event])}
    assert held[Kind.LOW_ROUND] == held[Kind.BOGEY_FREE] == [("Ann", 0, 12)]
    assert held[Kind.BEST_ROUND] == [("Cy", -1, 7)]
    assert held[Kind.LARGEST_MARGIN] == [("Cy", 1, None)]
    (hardest,), _ = hardest_and_easiest([result.event])
    assert (hardest.hole.number, hardest.to_par, hardest.rounds) == (2, 0, 1)


def test_odds_take_a_part_round_that_is_entered_with_the_round_before():
    level = scripted(Ann="4 4 4", Cy="4 4 4")
    odds = qp.tournament_odds(**level, event_rounds=2, scores=cards("Cy,1,4,4,4", "Cy,2,3,,"), events=10)
    assert (chances(odds), odds.winning_score.index.tolist()) == ({"Cy": 1, "Ann": 0}, [23])
