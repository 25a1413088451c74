"""The betting game's screens."""

import shutil

import pytest

import quickplay_sim as qp
from quickplay_sim.domain.betting import FAIR_TRACK
from tests.app_helpers import Tab
from tests.helpers import DATA

PLAYERS = "Ann\nBob\nCy"


def begin(tab, **form):
    tab.open("/new-betting").do("/new-betting", players=PLAYERS, name="night", **form)


def test_rolling_is_asked_for_and_marked(tab):
    begin(tab)
    assert "Roll for me" in tab.refusal("/betting/throw", dice="")
    tab.do("/betting/throw", roll="yes")
    assert "The app rolled" in tab.part("prompt")
    assert "The app rolled" in str(qp.books("night.json"))
    tab.do("/betting/throw", dice="3-4")
    assert "Bob threw 7" in tab.part("prompt")
    assert tab.part("throws").count("rolled") == 1


def test_redo_goes_forward_through_a_deal_and_outlasts_the_app(tab, folder):
    begin(tab)
    for total in (5, 6, 7, 8, 2, 2, 2):
        tab.do("/betting/throw", total=total)
    tab.do("/betting/deal")
    tab.do("/betting/throw", roll="yes")
    saved = (folder / "night.json").read_bytes()
    for _ in range(3):
        tab.do("/betting/undo")
    again = Tab(folder).open(tab.address)
    for _ in range(3):
        again.do("/betting/redo")
    assert (folder / "night.json").read_bytes() == saved
    again.do("/betting/undo")
    again.do("/betting/throw", total=4)
    assert "nothing to redo" in again.refusal("/betting/redo")


def test_a_throw_typed_ahead_is_not_taken_for_cards(tab):
    begin(tab, cards="real")
    tab.do("/betting/throw", dice="5")
    assert "not a throw" in tab.refusal("/betting/cards", cards=["4", "", ""], by_key="yes")
    assert tab.send("/betting/cards", cards=["2", "x", ""])["field"] == ["cards", 1]
    tab.do("/betting/cards", cards=["4", "", ""])


def test_the_board_is_chosen_with_its_chances_in_view(tab):
    fair = qp.board(longest=17)
    assert fair.track == FAIR_TRACK
    own = qp.bet(2, rules=qp.BettingRules([1, 2, 3, 4, 5, 6])).golfers["win"][0]
    two = fair.golfers.iloc[0]
    chances = tab.open("/new-betting", track="1 2 3 4 5 6").part("chances")
    assert f"2 {two.default_win:.1%} 3 {two.win:.1%} 3 {own:.1%} 1" in chances
    assert "not 2" in tab.open("/new-betting", track="1 2").part("chances")
    begin(tab, board="fair")
    assert qp.books("night.json").golfers["track"].tolist() == list(FAIR_TRACK)


@pytest.mark.parametrize(("stake", "cause"), [("1,000", "write 1000 or 1"), ("€2", "is in €")])
def test_a_doubtful_stake_is_refused(tab, stake, cause):
    assert cause in tab.open("/new-betting").refusal("/new-betting", players=PLAYERS, stake=stake, currency="$")


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_game_is_played_on(tab, version):
    shutil.copy(DATA / f"sitting-{version}.json", "old.json")
    assert "Bob pays Ann $1.88" in tab.open("/betting", game="./old.json").part("money")
    tab.do("/betting/deal")
    tab.do("/betting/undo")
    assert qp.books("old.json").players["total"].tolist() == [1.875, -2, 0.125]
