"""Bets that are settled from real scorecards, or priced from part of a round."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from tests.contests.by_hand import Round
from tests.contests.cards import scripted
from tests.contests.test_bets import EVERY, FOUR, assert_priced_as, name_of
from tests.helpers import DATA, assert_within_error, first_holes, golfer_set

CASE = DATA / "cases" / "net-and-skins" / "scores.csv"
COURSE_ROWS = ("Par,,4,3,5,4", "Stroke index,,1,8,4,11")  # those of FOUR


def sheet(*rows, header="golfer,handicap,h1,h2,h3,h4"):
    return pd.read_csv(io.StringIO("\n".join([header, *rows])), dtype=str)


def sheet_of(names, scores):
    return sheet(*(",".join([name, *map(str, own)]) for name, own in zip(names, scores)), header="golfer,h1,h2,h3,h4")


def test_the_case_of_net_and_skins(quickplay):
    net = qp.match(scores=CASE, net=True, allowance=100)
    assert (net.golfers["net"].tolist(), net.result) == ([68, 69, 64], "Eli Stroud wins with net 64.")
    skins = quickplay.json("match", "--scores", CASE, "--scoring", "skins")
    assert [(each["skins"], each["money"]) for each in skins["golfers"]] == [(3, -9), (15, 27), (0, -18)]
    assert [list(each.values()) for each in skins["payments"]] == [
        ["Eli Stroud", "Cora Vane", 18],
        ["Ada Finch", "Cora Vane", 9],
    ]
    assert "--net" in skins["warnings"][0]


@pytest.mark.parametrize("terms", EVERY, ids=name_of)
def test_cards_settle_as_they_do_by_hand(terms):
    terms = terms | {"four_ball": True, "strokes": {"Bob": 5, "Di": -1}}
    for gross in np.random.default_rng(1).integers(2, 8, (4, 4, 4)).tolist():
        rows = [",".join([name, "", *map(str, own)]) for name, own in zip(FOUR.names, gross)]
        result = qp.match(scores=sheet(*COURSE_ROWS, *rows), **terms)
        assert result.golfers["money"].tolist() == FOUR.money(gross, **terms)
        assert result.payments["amount"].sum() == result.golfers["money"].clip(lower=0).sum()


@pytest.mark.parametrize("terms", EVERY, ids=name_of)
def test_a_part_round_is_priced_from_there_on(terms):
    entered = [[4, 9], [5, 3, 4], [5], []]
    terms = terms | {"four_ball": True, "strokes": {"Cy": 2}}
    asked = FOUR.cards | terms | {"scores": sheet_of(FOUR.names, entered)}
    result = qp.match(**asked)
    assert_priced_as(result, FOUR.distributions(entered, **terms))
    assert (result.result, len(result.payments)) == (None, 0)
    simulated = qp.match(**asked, rounds=20_000, seed=1).golfers
    assert_within_error(simulated["money"], simulated["money_se"], result.golfers["money"])
    played = qp.match(**asked, play=True, seed=1).scorecards
    assert played["gross"][:2].tolist() == [4, 9]


def test_a_part_round_is_priced_under_the_conditions_on_its_scorecards():
    cards = Round("4 4b", "4 4").cards
    scores = sheet("Ann,Hard,4,", "Bob,,4,", header="golfer,course condition,h1,h2")
    assert qp.match(**cards, scores=scores).golfers["win"].tolist() == pytest.approx([0, 1])
    with pytest.raises(qp.InputError, match="conditions disagree"):
        qp.match(**cards, scores=scores, conditions=qp.Conditions("Soft"))


def test_a_part_round_with_no_cards_shows_how_it_stands():
    scores = sheet("Ann,,4,3,,", "Bob,,5,4,,")
    result = qp.match(scores=scores, scoring="nassau")
    assert (result.holes["state"].tolist()[-1], result.golfers["won"].tolist()) == ("front 2 up", [1, -1])
    assert "not_priced" in [notice.code for notice in result.notices]
    assert result.to_dict()["golfers"][0]["money_distribution"] == {}
    assert "hole 3 is next for Ann, Bob" in str(result)
    with pytest.raises(qp.InputError, match="no golfer card for Ann, Bob"):
        qp.match(scores=scores, fair=True)


def test_a_bet_that_is_decided_needs_no_more_holes():
    assert qp.match(scores=sheet("Ann,,3,3,3,", "Bob,,4,4,4,"), match_play=True).result == "Ann wins 3&1."
    six = sheet("Ann,3,3,3,3,3,", "Bob,4,4,4,4,4,", header="golfer,h1,h2,h3,h4,h5,h6")
    assert qp.match(scores=six, scoring="nassau").result == "Ann wins by 3 bets."
    assert qp.match(scores=six, scoring="nassau", presses=True).result is None


def test_a_ball_that_is_picked_up_loses_the_hole_whatever_its_strokes():
    scores = sheet(*COURSE_ROWS, "Ann,,X,X,5,4", "Bob,,X,9,5,4")
    asked = {"scores": scores, "strokes": {"Ann": 8}}
    assert qp.match(**asked, match_play=True).holes["lead"].tolist() == [0, -1, 0, 1]
    points = qp.match(**asked, scoring="stableford").golfers
    assert (points["points"].tolist(), points["gross"].isna().all()) == ([8, 4], True)
    assert qp.match(**asked, scoring="modified-stableford").golfers["points"].tolist() == [4, -6]
    with pytest.raises(qp.InputError, match="Ann picked up on hole 1"):
        qp.match(**asked)


def test_extra_holes_are_settled_or_priced_from_the_next_one():
    cards = scripted(Ann="4 3", Bob="3 4") | {"match_play": True, "ties": "extra-holes"}
    level = ("Ann,1,4,4", "Bob,1,4,4")

    def with_playoff(*rows, **more):
        return qp.match(**cards | more, scores=sheet(*level, *rows, header="golfer,round,h1,h2"))

    assert with_playoff().golfers["win"].tolist() == pytest.approx([0, 1])
    for rounds in (None, 5):
        halved = with_playoff("Ann,playoff,4,", "Bob,playoff,4,", rounds=rounds)
        assert halved.golfers["win"].tolist() == pytest.approx([1, 0])
    assert with_playoff("Ann,playoff,4,5", "Bob,playoff,4,4").result == "Bob wins after 4 holes."
    unused = with_playoff("Ann,playoff,3,", "Bob,playoff,4,", ties="push")
    assert (unused.result, unused.notices[-1].code) == ("The match is halved.", "extra_holes_not_used")


def card(numbers, **rows):
    """Return a card of these holes. Each golfer has 4s, but on the holes given."""
    scores = {name: [other.get(number, 4) for number in numbers] for name, other in rows.items()}
    return pd.DataFrame(scores, [f"h{number}" for number in numbers]).T.rename_axis("golfer").reset_index()


def test_a_round_from_the_tenth_is_settled_in_the_order_of_play():
    rows = {"Ann": {1: 3}, "Bob": {10: 3}}
    from_the_tenth = card([*range(10, 19), *range(1, 10)], **rows)
    assert qp.match(scores=from_the_tenth, scoring="skins").golfers["skins"].tolist() == [9, 1]
    in_order = {"scores": card(range(1, 19), **rows), "scoring": "skins"}
    assert qp.match(**in_order, holes="10-18,1-9").golfers["skins"].tolist() == [9, 1]
    assert qp.match(**in_order).golfers["skins"].tolist() == [1, 9]


def test_the_nineteenth_is_an_extra_hole():
    scores = card(range(1, 21), Ann={}, Bob={20: 3})
    assert qp.match(scores=scores, match_play=True, ties="extra-holes").result == "Bob wins after 20 holes."
    assert qp.match(scores=scores, scoring="nassau").result == "The Nassau ends level."


@pytest.mark.parametrize(("numbers", "course"), [(range(1, 13), None), (range(2, 19), None), (range(1, 10), "example")])
def test_holes_that_could_be_part_of_a_round_must_be_named(numbers, course):
    scores = card(numbers, Ann={5: 3}, Bob={})
    with pytest.raises(qp.InputError, match="name them with `holes="):
        qp.match(course, scores=scores)
    assert qp.match(course, scores=scores, holes=numbers).result == f"Ann wins with {4 * len(numbers) - 1}."


def test_a_nine_of_a_course_has_half_the_handicap_and_its_own_hardest_holes(example):
    course = replace(example[0].with_stroke_index(range(18, 0, -1)), rating=example[0].par + 2, slope=113)
    golfers = golfer_set(*(replace(each, handicap=4.0) for each in example[1].cards[:2]))
    result = qp.match(course, golfers, holes="1-9", net=True, allowance=100)
    assert result.scorecards.query("strokes > 0")["hole"].tolist() == [7, 8, 9] * 2
    alone = qp.match(first_holes(example[0], 9), golfers)
    assert result.golfers["win"].tolist() == pytest.approx(alone.golfers["win"].tolist())


def test_teams_tees_and_marks_on_a_card_are_used():
    scores = card(range(1, 10), Par={}, Ann={}, Bob={1: "5*", 2: "6/5", 3: "7 (5)"}, Cy={}, Di={})
    scores = scores.assign(team=["", *"ABaB"], rating=["", 38, 36, 36, 36], hcp=["", 18, 18, 0, 0])
    scores.loc[len(scores)] = ["SI", *range(9, 0, -1), "", "", ""]
    result = qp.match(scores=scores, four_ball=True, net=True, allowance=100)
    expected = [["Ann", 11, 36], ["Cy", 0, 36], ["Bob", 9, 42], ["Di", 0, 36]]
    assert result.golfers[["golfer", "strokes", "gross"]].to_numpy().tolist() == expected
    with pytest.raises(qp.InputError, match="first two must be partners"):
        qp.match(scores=scores, four_ball=True, golfer=["Ann", "Bob", "Cy", "Di"])


def test_the_default_course_is_not_taken_for_a_real_one():
    with pytest.raises(qp.InputError, match="need each hole's par"):
        qp.match(scores=CASE, scoring="stableford")
    with pytest.raises(qp.InputError, match="strokes fall by stroke index"):
        qp.match(scores=CASE, scoring="skins", net=True)


def test_strokes_fall_on_the_same_holes_whoever_plays(tour):
    priced = qp.match("augusta", golfer=tour.names[:2], strokes={tour.names[1]: 3}, conditions=qp.NO_CONDITIONS)
    settled = qp.match("augusta", "stand-ins", scores=CASE, scoring="skins", net=True)
    assert priced.contest.holes == settled.contest.holes
    means = qp.score("augusta").holes.groupby("hole")["mean"].mean() - qp.load_course("augusta").pars
    assert set(priced.scorecards.query("strokes > 0")["hole"]) == set(means.nlargest(3).index)


def test_a_scorecards_handicap_wins_over_the_cards():
    golfers = golfer_set(*(replace(card, handicap=18.0) for card in FOUR.cards["golfers"]))
    scores = sheet("ann,,4,3,5,4", "Bob,36,4,3,5,4")
    assert qp.match(FOUR.cards["course"], golfers, scores=scores, net=True).golfers["strokes"].tolist() == [4, 8]


def test_a_file_of_several_rounds_names_the_way_to_one():
    scores = sheet("Ann,1,4", "Bob,1,5", "Cy,1,3", "Ann,2,6", "Bob,2,5", header="golfer,round,h1")
    with pytest.raises(qp.InputError, match='"round": "1"'):
        qp.match(scores=scores)
    assert qp.match(scores=scores, where="round=1", golfer=["bob", "Ann"]).result == "Ann wins with 4."


@pytest.mark.slow
def test_every_hole_of_a_real_trip(real_data):
    trip = pd.read_csv(real_data / "others" / "trip-holes-played.csv")
    compared = 0
    for _, played in trip.groupby(["event", "round"]):
        names = list(played["golfer"].unique())
        for some in {tuple(names[:6]), tuple(names[-6:])}:
            cards = qp.match(scores=played, golfer=some, scoring="stableford", net=True, allowance=100).scorecards
            both = played.merge(cards, on=["golfer", "hole"], suffixes=("_real", ""))
            assert both["strokes"].tolist() == both["strokes_received"].tolist()
            assert both["points"].tolist() == both["stableford"].tolist()
            trip.loc[played.index[played["golfer"].isin(some)], "compared"] = True
            compared += len(both)
    assert compared >= trip["compared"].sum() == 5670
