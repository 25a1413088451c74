"""The books of a live game: what each player has won, and who pays whom."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quickplay_sim as qp
from quickplay_sim.api import live_betting as betting
from quickplay_sim.domain.betting import BettingRules
from quickplay_sim.domain.money import payments, stake_of, to_the_cent
from quickplay_sim.files.saved.betting_games import load_betting_game, save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.game import Setup
from quickplay_sim.race.live import LiveBetting
from quickplay_sim.views import books as view
from tests.helpers import DATA

# Each turn is a total, then any cards of Ann, Bob and Cy. Two cards are set aside in each deal.
# Ann pays 12 chips, Bob 15 and Cy 17. A winning card takes 11 of the 44, and 11 are carried over.
FIRST_DEAL = [(2, 4, 0, 0), (3, 0, 4, 0), (4, 0, 0, 4), (5, 2, 1, 1), (4,), (2,), (6, 2, 1, 0)]
# Ann pays 8 chips, Bob 12 and Cy 17. A winning card takes 12 of the 48, and 12 are carried over.
SECOND_DEAL = [(2, 4, 0, 0), (3, 0, 4, 0), (4, 0, 0, 4), (5, 1, 1, 1), (2,), (6, 0, 0, 3)]


def after_turns(game, turns):
    for total, *cards in turns:
        game = betting.after_throw(game, str(total))
        if cards:
            game = betting.after_cards(game, cards)
    return game


@pytest.fixture(scope="module")
def second_deal():
    rules = qp.BettingRules([1] * 6, card_fee="rising", even_deal=True, stake="0.30")
    game = betting.start_game(["Ann", "Bob", "Cy"], rules, real_cards=True, currency="$")
    return betting.next_deal(after_turns(game, FIRST_DEAL))


def test_the_next_deal_starts_with_the_carried_pot_and_the_next_dealer(second_deal):
    books = betting.books_of(second_deal)
    assert books.in_pot == 3.3
    assert books.players["seat"].tolist() == [3, 1, 2]
    assert (view.last_throw(books), view.question(books)) == ("Ann deals.", "Bob to throw")


def test_only_finished_deals_are_settled_and_the_carried_pot_is_shared(second_deal):
    books = betting.books_of(after_turns(second_deal, SECOND_DEAL[:2]))
    assert books.payments.to_numpy().tolist() == [["Cy", "Ann", 4.0], ["Bob", "Ann", 0.1]]
    assert "sharing the $3.30 carried over" in str(books)


def test_two_deals_that_are_worked_by_hand(second_deal):
    books = betting.books_of(after_turns(second_deal, SECOND_DEAL))
    assert books.players["won"].tolist() == [-2.4, -3.6, 5.7]
    assert books.players["total"].tolist() == [0.6, -4.8, 0.6]
    assert books.payments.to_numpy().tolist() == [["Bob", "Ann", 1.8], ["Bob", "Cy", 1.8]]
    turns = books.turns.query("deal == 2")
    assert turns["player"].tolist() == ["Bob", "Cy", "Ann"] * 2
    assert turns["pot"].tolist() == [4.5, 6.9, 10.5, 14.1, 14.4, 14.4]


@pytest.mark.parametrize(
    ("turns", "told"), [(0, []), (1, ["Ann pays $1.20"]), (5, ["Cy pays $0.30"]), (6, ["Cy collects $10.80"])]
)
def test_the_last_throws_money_is_told(second_deal, turns, told):
    assert view.last_paid(betting.books_of(after_turns(second_deal, SECOND_DEAL[:turns]))) == told


@given(st.lists(st.integers(-10_000, 10_000), min_size=4, max_size=4))
def test_payments_settle_everyone_to_the_cent(parts):
    names = ["Ann", "Bob", "Cy", "Di", "Ed"]
    won = [Fraction(part, 16) for part in (*parts, -sum(parts))]
    left = dict(zip(names, won))
    made = payments(names, won)
    for payer, payee, amount in made:
        assert amount > 0 and (100 * amount).denominator == 1
        left[payer] += amount
        left[payee] -= amount
    assert len(made) < len(names)
    assert all(abs(each) < Fraction(1, 100) for each in left.values())


def test_shares_shown_to_the_cent_keep_their_sum():
    shares = [Fraction(3175, 100) / parts for parts in (2, 4, 4)]
    assert [100 * each for each in to_the_cent(shares)] == [1587, 794, 794]


def test_a_saved_game_of_format_1_opens(quickplay):
    saved = DATA / "sitting-1.json"
    books = quickplay.json("books", saved)
    # Ann discards four cards, Bob eight and Cy four. Ann is then fined 2X, and holds three of the four winners.
    assert [(each["player"], each["total"]) for each in books["books"]] == [("Ann", 1.875), ("Bob", -2), ("Cy", 0.125)]
    assert "Bob pays Ann $1.88" in quickplay("books", saved).stdout
    assert "resume it as a betting game" in quickplay.refuses("tournament", "--resume", saved)


@pytest.mark.parametrize("latest", [None, 3])
def test_the_deals_add_up_to_the_totals_as_they_are_shown(latest):
    game = LiveBetting.start(Setup(("Ann", "Bob", "Cy"), qp.BettingRules([1] * 6, stake="0.25"), False, seed=1))
    while game.number < 12:
        game = betting.next_deal(game) if game.deal.winner else game.rolled()
    books = betting.books_of(game)
    by_player = list(zip(*view.deals(books, latest).rows))[2:]
    assert [sum(map(Fraction, won)) for won in by_player] == [Fraction(row[2]) for row in view.players(books).rows]


@pytest.mark.parametrize(
    ("text", "cents"),
    [("$2.50", 250), ("2,50 €", 250), ("0,250", 25), ("0.250", 25), ("1,000.50", 100_050), ("1.000,50", 100_050)],
)
def test_a_stake_is_read_as_people_write_it(text, cents):
    assert 100 * stake_of(text) == cents


@pytest.mark.parametrize("text", ["1,000", "1.000", "12.500 €", "$12,500", "50¢", "1,2,3", "$", "", "$2$"])
def test_a_doubtful_stake_is_refused(text):
    with pytest.raises(qp.InputError, match="the stake"):
        stake_of(text)


def test_a_saved_stake_of_three_decimals_opens(tmp_path):
    game = LiveBetting.start(Setup(("Ann", "Bob"), BettingRules(stake=1.125), True, 1, "$"), [])
    save_betting_game(game, Output.at(tmp_path / "night.json", force=False))
    assert load_betting_game(tmp_path / "night.json").setup.rules.chip == Fraction(9, 8)


def test_both_ways_out_of_a_doubtful_stake_are_taken():
    with pytest.raises(qp.InputError, match=r"write 1125 or 1\.1250"):
        stake_of("1.125")
    assert stake_of("1.1250") == stake_of(1.125) == stake_of("1125") / 1000
