"""Whole deals, played from a seed or from real cards and dice."""

import pytest

import quickplay_sim as qp

SHARED_CARDS = "2 2 5 5 6 6 7 7 8 8 9 9 10 10 J J Q Q"
HANDS = (f"{SHARED_CARDS} 3 3 3 4", f"{SHARED_CARDS} 3 4 4 4")


def test_the_books_for_real_cards_and_dice(quickplay):
    flags = ["bet", "--players", 2, "--play", "--track", "1,1,1,1,1,1", "--stake", "0.10"]
    flags += ["--hand", HANDS[0], "--hand", HANDS[1]]
    result = quickplay.json(*flags, "--dice", "2-3 1-4 1-1 4-4 5-6 2-6 1-2")
    assert [turn["seat"] for turn in result["turns"]] == [1, 2, 2, 1, 2, 1, 2]
    # Each discards 8 cards, seat 1 is fined 3X, and seat 1 takes three quarters of 19 chips.
    assert [book["won"] for book in result["books"]] == [0.325, -0.325]
    assert quickplay.json(*flags, "--dice", "2-3 1-1 4-4 5-6")["live"]["win"]["7"] == pytest.approx(6 / 24)


def test_the_deal_passes_left_and_odd_shares_are_carried():
    result = qp.play_deal(5, rules=qp.BettingRules(even_deal=True), deals=8, seed=1)
    assert result.books.query("player == 1")["seat"].tolist() == [1, 5, 4, 3, 2, 1, 5, 4]
    assert result.books.query("deal == 8")["total"].sum() == pytest.approx(-result.in_pot)


def test_a_seed_gives_the_same_cards_and_dice_in_every_release():
    result = qp.play_deal(5, rules=qp.BettingRules([1] * 6), deals=2, seed=4)
    dice = result.turns.groupby("deal")["dice"].agg(" ".join)
    assert dice.tolist() == ["6-5 4-5 2-1 1-6 1-6 2-2", "4-6 1-2 5-4 2-5 2-3"]
    assert result.books.query("player == 1")["hand"].tolist() == ["3 4 6 6 9 9 9 10 10", "3 3 4 4 5 8 10 11"]


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (HANDS[:1], "give 2 hands for each deal"),
        (HANDS * 2, "give 2 hands for each deal"),
        ((HANDS[0], SHARED_CARDS), "seat 2 of 2 is dealt 22 cards"),
        ((HANDS[0], HANDS[0]), "6 cards of golfer 3"),
    ],
)
def test_hands_that_no_deal_could_give(hands, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.play_deal(2, hands=hands)
