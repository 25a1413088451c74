"""Betting at the table, in a browser."""

import pytest

import quickplay_sim as qp
from tests.app_helpers import Tab
from tests.helpers import AWKWARD

pytestmark = pytest.mark.slow


def test_the_betting_game_with_real_cards(user, folder):
    user.open("new-betting")
    user.page.get_by_label("Players").fill("\n".join(AWKWARD))
    user.page.get_by_label("Your own").check()
    user.page.get_by_label("Tracks").fill("1 2 3 4 5 6")
    user.keys("Tab")
    user.sees("Own", "#chances")
    user.page.get_by_text("House rules").click()
    user.page.get_by_label("A name for the game").fill("Friday")
    user.looks()
    user.click("Deal")
    for total in ("5", "3-3", "7", "8"):
        user.keys(total, "Enter")
        user.sees("Who discards", "#prompt")
        user.keys("2", "Tab", "1", "Tab", "1", "Enter")
    user.click("6")
    user.sees(f"{AWKWARD[1]} pays $0.50", "#prompt")
    user.click("12")
    user.page.get_by_label(AWKWARD[0], exact=True).fill("3")
    user.keys("Enter")
    user.sees("not a throw", "#asking")
    user.click("Enter the cards")
    user.sees("That makes 3", "#asking")
    user.looks()
    user.click(f"One more for {AWKWARD[0]}")
    user.click("Enter the cards")
    user.sees(f"{AWKWARD[0]} collects $4.50", "#prompt")
    user.click("Next deal")
    user.sees(f"{AWKWARD[1]} pays {AWKWARD[0]} $1.50", "#money")
    assert qp.books(folder / "Friday.json").players["total"].tolist() == [2.5, -1.5, -1]


def test_a_betting_game_is_typed_ahead_of_the_deal(user, folder):
    user.open("new-betting")
    user.page.get_by_label("Players").fill("Ann\nBob\nCy")
    earlier = set(folder.glob("*.json"))
    with user.ahead_of("new-betting"):
        user.click("Deal")
        user.click("Deal")  # An impatient second press begins no second game.
        user.keys("5", "Enter", "2", "Tab", "1", "Tab", "1", "Enter", "9", "Backspace", "6", "Enter")
    user.sees("Who discards", "#prompt")
    (game,) = set(folder.glob("*.json")) - earlier
    assert qp.books(game).players["total"].tolist() == [-0.5, -0.25, -0.25]
    user.page.go_back()
    user.sees("The betting game", "h1")


def test_the_controls_stay_still_on_a_small_phone(user):
    user.page.set_viewport_size({"width": 320, "height": 900})
    user.open("new-betting")
    user.page.get_by_label("Players").fill("\n".join(AWKWARD))
    user.click("Deal")
    undo = user.page.locator("#undo").bounding_box()
    pad = user.page.locator(".totals-pad").bounding_box()
    user.click("5")
    assert user.page.locator("#undo").bounding_box() == undo
    assert user.page.get_by_role("button", name="Enter the cards").bounding_box()["y"] >= pad["y"] + pad["height"]
    user.keys("2", "Tab", "1", "Tab", "1", "Enter")
    assert user.page.locator(".totals-pad").bounding_box() == pad
    assert user.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_bet_on_real_golf(user):
    user.open("new-bet?golfers=none&course=none")
    user.page.get_by_label("Pars").fill("4 3")
    user.page.get_by_label("Golfer 1", exact=True).fill(AWKWARD[0])
    user.page.get_by_label("Golfer 2", exact=True).fill(AWKWARD[1])
    user.click("Price it")
    user.sees("With no strokes", "#quote")
    user.page.get_by_label("Stake").fill("5")
    assert user.page.locator("#quote").inner_text() == ""
    user.click("Tee off")
    user.keys("4", "Enter", "4", "Enter", "3")
    user.click(f"X: {AWKWARD[1]} picked up")
    user.looks()
    user.click("Enter the scores")
    user.sees(f"{AWKWARD[1]} pays {AWKWARD[0]} 5.00", "#asking")
    user.page.get_by_text("Correct a score").click()
    user.page.locator("[name=played]").select_option(label="Hole 2")
    user.page.locator("[name=golfer]").select_option(label=AWKWARD[1])
    user.page.get_by_label("The right score").fill("2")
    user.click("Correct it")
    user.sees(f"{AWKWARD[0]} pays {AWKWARD[1]} 5.00", "#asking")


def test_no_throw_is_lost_in_silence(user, folder):
    tab = Tab(folder).open("/new-betting")
    tab.do("/new-betting", players="Ann\nBob", cards="dealt", name="quick")
    for total in (5, 6, 7, 8, 2, 2):
        tab.do("/betting/throw", total=total)
    user.open("betting?game=./quick.json")
    user.keys("14", "Enter")
    user.keys("2", "Enter")
    user.sees("“14” was refused", "#status")
    user.keys("1-5", "Enter")
    user.sees("Press Next deal first", "#status")
    user.sees("Deal 1 is over", "#prompt")
