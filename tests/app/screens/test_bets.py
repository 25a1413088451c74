"""A bet on golf in the app shows what `match` gives."""

import shutil
from pathlib import Path

import pytest

import quickplay_sim as qp
from quickplay_sim.files.saved.bets import load_bet
from quickplay_sim.views import match
from tests.app_helpers import Tab, words
from tests.helpers import DATA, club_golfer, golfer_set

TWO = ["Tiger Woods", "Troy Merritt"]
CARDS = {"course": "example", "golfers": "example", "golfer": TWO, "holes": "1-4", "name": "bet"}
REAL = {
    "course": "none",
    "golfers": "none",
    "pars": "4 3 5 4",
    "stroke_index": "2, 4, 1, 3",
    "golfer": ["Ann", "", "Bob"],
    "giving": "handicap",
    "handicap": ["+1", "", "13.5"],
    "bet": "Nassau, with presses",
    "stake": "$2.50",
    "play": "scores",
    "name": "bet",
}


def cells(table):
    return " ".join(" ".join(cell for row in table.rows for cell in row).split())


def test_real_golfers_are_settled_with_no_cards(tab, folder):
    assert "With 3 strokes for Bob" in words(tab.open("/new-bet").do("/new-bet/price", **REAL)["shown"])
    tab.do("/new-bet", **REAL)
    assert tab.send("/bet/scores", score=["4", ""])["field"] == ["score", 1]
    for scores in ("4 4", "9 9"):
        tab.do("/bet/scores", score=scores.split())
    tab.do("/bet/undo")
    assert "After 1 hole, for Ann" in tab.part("prompt")
    for scores in ("x 3", "5 6", "4 4"):
        tab.do("/bet/scores", score=scores.split())
    assert "over" in tab.refusal("/bet/scores", score=["4", "4"])

    Path("card.csv").write_bytes(tab.get("/bet/scorecard").data)
    settled = qp.match(scores="card.csv", scoring="nassau", presses=True, strokes={"Bob": 3}, stake=2.5)
    assert tab.part("asking") == " ".join(match.ending(settled)) == "Bob wins by 3 bets. Ann pays Bob 7.50."
    assert all(cells(table) in tab.part("bet-card") for table in match.card_blocks(settled))
    again = Tab(folder)
    assert "settled" in again.open("/").text
    assert again.open("/file", file="./bet.json").part("bet-card") == tab.part("bet-card")


def test_the_price_and_fair_strokes_are_the_commands(tab):
    form = CARDS | {"bet": "Skins", "play": "scores"}
    shown = words(tab.open("/new-bet").do("/new-bet/price", **form)["shown"])
    terms = {"golfer": TWO, "holes": "1-4", "scoring": "skins"}
    fair = qp.match("example", "example", fair=True, **terms)
    assert cells(match.price(qp.match("example", "example", **terms))) in shown
    assert cells(match.price(fair)) in shown

    tab.do("/new-bet", giving="fair", **form)
    tab.do("/bet/scores", score=["4", "6"])
    Path("card.csv").write_text(f"Hole,1,2,3,4\n{TWO[0]},4\n{TWO[1]},6\n")
    part = qp.match(
        "example", "example", scores="card.csv", fair=False, strokes=dict(zip(TWO, fair.contest.strokes)), **terms
    )
    assert cells(match.price(part)) in words(tab.get("/bet/price").text)


@pytest.mark.parametrize("game", ["quickplay", "shots"])
def test_rolled_dice_play_the_commands_round(tab, folder, game):
    tab.open("/new-bet").do("/new-bet", bet="Stroke play", play=game, **CARDS)
    assert "Roll for me" in tab.refusal("/bet/throw", dice="")
    tab.do("/bet/throw", dice="34" if "2 dice" in tab.part("prompt") else "345")
    assert "Tiger Woods threw 3-4" in tab.part("prompt")
    tab.do("/bet/undo")
    assert "Expected money" in tab.get("/bet/price").text
    for _ in range(4):
        tab.do("/bet/throw", roll="hole")
    assert "The app rolled for Tiger Woods on holes 1 to 4" in tab.part("bet-card")
    live = load_bet(folder / "bet.json")
    terms = {"golfer": TWO, "holes": "1-4", "scoring": "stroke", "game": game}
    assert live.contest.entered == qp.match("example", "example", play=True, seed=live.seed, **terms).contest.entered


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"stake": "1,000"}, ["stake", 0], "two ways"),
        ({"stroke_index": "1 2"}, ["stroke_index", 0], "for 2 holes"),
        ({"golfer": ["Ann", "", "ann"]}, ["golfer", 2], "twice"),
        ({"golfer": ["Ann", "", ""]}, ["golfer", 2], "name"),
        ({"handicap": ["4", "", ""]}, ["handicap", 2], "for Bob"),
        ({"play": "quickplay"}, ["play", 0], "need golfer cards"),
        ({"stroke_index": ""}, ["stroke_index", 0], "where the strokes fall"),
        ({"giving": "fair"}, ["giving", 0], "golfer cards"),
        ({"stake": "1.000"}, ["stake", 0], "write 1000 or 1"),
        ({"holes": "1-3"}, ["holes", 0], "odd number"),
        ({"pars": "4 3 5", "stroke_index": "1 2 3"}, ["pars", 0], "odd number"),
        ({"giving": "strokes", "strokes": ["-1", "", "99"]}, ["strokes", 2], "out of range"),
        ({"giving": "strokes", "strokes": ["+1", "", ""]}, ["strokes", 0], "write 1 or -1"),
        ({"golfers": "example"}, ["golfer", 0], "None under Golfer cards"),
        ({"holes": "1-9"}, ["holes", 0], "hole"),
    ],
)
def test_bad_terms_are_refused_where_they_were_typed(tab, change, field, cause):
    reply = tab.send("/new-bet", **REAL | change)
    assert reply["field"] == field and cause in " ".join(reply["refused"])


def test_club_cards_are_refused_beside_shot_by_shot(tab):
    qp.export("club.csv", golfers=golfer_set(club_golfer(), qp.load_golfers("example")[TWO[0]]))
    cards = CARDS | {"golfers": "./club.csv", "golfer": [TWO[0], "Cal Club"]}
    reply = tab.send("/new-bet", bet="Skins", play="shots", **cards)
    assert reply["field"] == ["play", 0] and "club card" in reply["refused"][0]
    reply = tab.send("/new-golf", table=cards["golfer"], game=["shots", "shots"], **cards)
    assert reply["field"] == ["game", 1] and "club card" in reply["refused"][0]


def test_a_slip_is_corrected_after_the_bet_is_over(tab, folder):
    tab.open("/new-bet").do("/new-bet", **REAL)
    for scores in ("4 4", "2 3", "5 6", "4 4"):
        tab.do("/bet/scores", score=scores.split())
    before = tab.part("asking")
    assert tab.send("/bet/correct", played="1", golfer="", right="4")["field"] == ["golfer", 0]
    assert tab.send("/bet/correct", played="1", golfer="0", right="0")["field"] == ["right", 0]
    assert "not been entered" in tab.refusal("/bet/correct", played="4", golfer="0", right="4")
    tab.do("/bet/correct", played="1", golfer="0", right="x")
    assert "Hole 2 is corrected: Ann X." in tab.part("prompt")
    assert Tab(folder).open("/bet", game="./bet.json").part("asking") == "Bob wins by 3 bets. Ann pays Bob 7.50."
    tab.do("/bet/undo")
    assert tab.part("asking") == before != "Bob wins by 3 bets. Ann pays Bob 7.50."
    again = Tab(folder).open("/bet", game="./bet.json")
    again.do("/bet/redo")
    assert again.part("asking") == "Bob wins by 3 bets. Ann pays Bob 7.50."
    again.do("/bet/undo")
    again.do("/bet/correct", played="0", golfer="0", right="5")
    assert "nothing to redo" in again.refusal("/bet/redo")


def test_a_correction_can_end_a_match_sooner_or_open_it_again(tab):
    tab.open("/new-bet").do("/new-bet", **REAL | {"bet": "Match play, with extra holes", "giving": ""})
    for scores in ("3 4", "3 4", "5 4", "5 4", "4 4"):
        tab.do("/bet/scores", score=scores.split())
    assert "Hole 2 (extra hole 2)" in tab.part("prompt") and "extra 1 4 4" in tab.part("bet-card")
    tab.do("/bet/correct", played="2", golfer="0", right="4")
    assert "ends after 3 holes" in tab.part("prompt") and "Bob pays Ann" in tab.part("asking")
    Path("card.csv").write_bytes(tab.get("/bet/scorecard").data)
    assert tab.part("asking") == " ".join(match.ending(qp.match(scores="card.csv", scoring="match", stake=2.5)))
    tab.do("/bet/correct", played="0", golfer="1", right="3")
    tab.do("/bet/scores", score=["5", "4"])
    assert "Ann pays Bob" in tab.part("asking")


@pytest.mark.parametrize("halved", [4, 9])
def test_the_scorecard_of_a_short_match_has_its_extra_holes(tab, halved):
    terms = {"bet": "Match play, with extra holes", "giving": "strokes", "strokes": ["1", "", ""]}
    tab.open("/new-bet").do("/new-bet", **REAL | terms)
    halves = ["4 4", "4 4", "5 4", "X x"] * 3  # Ann's stroke falls on the third hole.
    for scores in (*halves[:halved], "4 5"):
        tab.do("/bet/scores", score=scores.split())
    Path("card.csv").write_bytes(tab.get("/bet/scorecard").data)
    settled = qp.match(scores="card.csv", scoring="match", ties="extra-holes", stake=2.5, strokes={"Ann": 1})
    assert list(match.ending(settled)) == [f"Ann wins after {halved + 1} holes.", "Bob pays Ann 2.50."]


@pytest.mark.parametrize("giving", ["handicap", "strokes"])
def test_handicaps_are_enough_for_a_price(tab, folder, giving):
    form = REAL | {"golfers": "from-handicaps", "course": "augusta", "holes": "1-4", "giving": giving}
    shown = words(tab.open("/new-bet").do("/new-bet/price", strokes=["", "", "2"], **form)["shown"])
    Path("two.csv").write_text("golfer,handicap\nAnn,+1\nBob,13.5\n")
    terms = {"net": True} if giving == "handicap" else {"strokes": {"Bob": 2}}
    cards = qp.build_golfers("two.csv").cards
    priced = qp.match("augusta", cards, holes="1-4", scoring="nassau", presses=True, stake=2.5, **terms)
    assert cells(match.price(priced)) in shown
    tab.do("/new-bet", strokes=["", "", "2"], **form)
    assert cells(match.price(priced)) in words(Tab(folder).open(tab.address).get("/bet/price").text)


def test_a_stored_bet_opens(tab):
    shutil.copy(DATA / "bet-1.json", "old.json")
    assert "Ann pays Bob 7.50." in tab.open("/bet", game="./old.json").part("asking")
