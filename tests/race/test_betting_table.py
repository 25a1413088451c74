"""The betting game at a table keeps the same books whether or not hands are shown."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quickplay_sim as qp
from quickplay_sim.api import live_betting as betting
from quickplay_sim.domain.betting import NUMBERS, WAYS
from quickplay_sim.files.saved.betting_games import save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.books import payments, to_the_cent
from quickplay_sim.race.table import LiveBetting, Players
from tests.helpers import DATA

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
HOUSE = qp.BettingRules((2, 2, 3, 3, 4, 4), card_fee="rising", fine_repeats=True, even_deal=True, stake="0.25")


def seated(rules=HOUSE, real_cards=True):
    return LiveBetting.start(Players(NAMES, rules, real_cards, seed=4))


def follow(played, real_cards):
    """Every state, as the same throws and cards are entered."""
    states = [seated(played.rules, real_cards)]
    for number, deal in enumerate(played.deals):
        if number:
            states.append(betting.next_deal(states[-1]))
        for turn in deal.turns:
            states.append(betting.after_throw(states[-1], str(turn.golfer)))
            if states[-1].asking:
                cards = [deal.hands[(player - number) % 5][turn.golfer - 2] for player in range(5)]
                states.append(betting.after_cards(states[-1], cards))
    return states


@pytest.mark.parametrize("real_cards", [True, False])
@pytest.mark.parametrize("rules", [HOUSE, qp.BettingRules(), qp.BettingRules(decks=2)], ids=str)
def test_the_books_are_those_of_play_with_open_hands(rules, real_cards, tmp_path):
    played = qp.play_deal(5, rules=rules, deals=3, seed=4)
    save_betting_game(follow(played, real_cards)[-1], Output.at(tmp_path / "night.json", force=False))
    books = qp.books(tmp_path / "night.json")
    assert books.players["total"].tolist() == played.books["total"].tolist()[-5:]
    assert (books.winners, books.in_pot) == (played.winners, played.in_pot)
    assert books.turns["outcome"].equals(played.turns["outcome"])


def test_only_discards_and_the_winner_are_asked_for_and_all_can_be_undone():
    states = follow(qp.play_deal(5, rules=HOUSE, deals=2, seed=4), real_cards=True)
    assert sum(bool(each.asking) for each in states) == 2 * 5
    assert [each.undone() for each in states[1:]] == states[:-1]


def test_live_chances_are_the_solvers_and_average_out_in_qualifying():
    table = seated(real_cards=False)
    assert list(table.chances.values()) == pytest.approx(qp.bet(5, rules=HOUSE).golfers["win"].tolist())
    for total in ("5", "2", "8"):
        table = betting.after_throw(table, total)
    ways = {number: each for number, each in zip(NUMBERS, WAYS) if number not in (5, 2, 8)}
    after = {number: qp.bet(5, rules=HOUSE, missed_cut=[5, 2, 8, number]).golfers["win"] for number in ways}
    expected = sum(after[number] * each for number, each in ways.items()) / sum(ways.values())
    assert list(table.chances.values()) == pytest.approx(expected.tolist())
    racing = betting.after_throw(betting.after_throw(table, "11"), "3-4")
    live = qp.bet(5, rules=HOUSE, missed_cut=[5, 2, 8, 11], moves={7: 1})
    assert list(racing.chances.values()) == pytest.approx(live.golfers["win"].tolist())


@pytest.mark.parametrize(("typed", "golfer"), [("12", 12), ("1-2", 3), ("34", 7), (" 5 6 ", 11), ("11", 11)])
def test_a_throw_is_two_dice_or_a_total(typed, golfer):
    assert betting.after_throw(seated(), typed).asking.golfer == golfer


@pytest.mark.parametrize("typed", ["1", "17", "3-7", "1-2-3", "seven"])
def test_a_bad_throw(typed):
    with pytest.raises(qp.InputError, match="not a throw"):
        betting.after_throw(seated(), typed)


def test_cards_that_no_deal_could_give():
    table = betting.after_throw(seated(qp.BettingRules()), "5")
    with pytest.raises(qp.InputError, match="that makes 3, and golfer 5 has 4 cards"):
        betting.after_cards(table, [1, 1, 1, 0, 0])
    with pytest.raises(qp.InputError, match="first say who"):
        betting.after_throw(table, "6")
    for total in ("6", "7"):
        table = betting.after_throw(betting.after_cards(table, [4, 0, 0, 0, 0]), total)
    with pytest.raises(qp.InputError, match="Ann has only 1 card left of the 9"):
        betting.after_cards(table, [2, 2, 0, 0, 0])
    even = betting.after_throw(betting.after_cards(betting.after_throw(seated(), "5"), [1, 0, 0, 0, 0]), "6")
    with pytest.raises(qp.InputError, match="1 at most can be set aside"):
        betting.after_cards(even, [1, 1, 0, 0, 0])


@given(st.lists(st.integers(-10_000, 10_000), min_size=4, max_size=4))
def test_payments_settle_everyone_to_the_cent(parts):
    won = [Fraction(part, 16) for part in (*parts, -sum(parts))]
    left, made = dict(zip(NAMES, won)), payments(NAMES, won)
    for payer, payee, amount in made:
        assert amount > 0 and (100 * amount).denominator == 1
        left[payer] += amount
        left[payee] -= amount
    assert len(made) < len(NAMES) and all(abs(each) < Fraction(1, 100) for each in left.values())


def test_a_saved_game_of_format_1_opens(quickplay):
    saved = DATA / "sitting-1.json"
    books = quickplay.json("books", saved)
    # Ann discards four cards, Bob eight and Cy four. Ann is then fined 2X, and holds three of the four winners.
    assert [(each["player"], each["total"]) for each in books["books"]] == [("Ann", 1.875), ("Bob", -2), ("Cy", 0.125)]
    assert "Bob pays Ann $1.88" in quickplay("books", saved).stdout
    assert "resume it as a betting game" in quickplay.refuses("tournament", "--resume", saved)


def test_shares_shown_to_the_cent_keep_their_sum():
    shares = [Fraction(3175, 100) * part for part in (Fraction(1, 2), Fraction(1, 4), Fraction(1, 4))]
    assert [100 * each for each in to_the_cent(shares)] == [1587, 794, 794]
