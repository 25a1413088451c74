"""The live game, which takes an entry at a time and keeps the same books whether or not hands are shown."""

import pytest

import quickplay_sim as qp
from quickplay_sim.api import live_betting as betting
from quickplay_sim.domain.betting import NUMBERS, WAYS
from quickplay_sim.files.saved.betting_games import save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.game import Setup
from quickplay_sim.race.live import LiveBetting

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
HOUSE = qp.BettingRules((2, 2, 3, 3, 4, 4), card_fee="rising", fine_repeats=True, even_deal=True, stake="0.25")


def new_game(rules=HOUSE, real_cards=True):
    return LiveBetting.start(Setup(NAMES, rules, real_cards, seed=4))


def follow(played, game):
    """Return every state of a live game as the throws and cards of played deals are entered."""
    states = [game]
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
    game = follow(played, new_game(rules, real_cards))[-1]
    save_betting_game(game, Output.at(tmp_path / "night.json", force=False))
    books = qp.books(tmp_path / "night.json")
    assert books.players["total"].tolist() == played.books["total"].tolist()[-5:]
    assert (books.winners, books.in_pot) == (played.winners, played.in_pot)
    assert books.turns["outcome"].equals(played.turns["outcome"])


def test_only_discards_and_the_winner_are_asked_for_and_all_can_be_undone():
    states = follow(qp.play_deal(5, rules=HOUSE, deals=2, seed=4), new_game())
    assert sum(bool(each.asking) for each in states) == 2 * 5
    assert [each.undone() for each in states[1:]] == states[:-1]


def rolled_to_the_end(game):
    while not game.deal.winner:
        game = game.rolled()
    return game


def test_a_saved_seed_gives_the_same_cards_and_dice_in_every_release():
    first = rolled_to_the_end(new_game(qp.BettingRules([1] * 6), real_cards=False))
    second = betting.next_deal(first)
    assert betting.books_of(first).hand_of(0) == [3, 4, 9, 9, 9, 10, 10]  # two sixes were discarded
    assert betting.books_of(second).hand_of(0) == [3, 3, 4, 4, 5, 8, 10, 11]
    dice = betting.books_of(rolled_to_the_end(second)).turns.groupby("deal")["dice"].agg(" ".join)
    assert dice.tolist() == ["5-1 6-2 1-5 6-1 1-4 3-6", "6-6 1-6 2-6 6-4 6-6 4-4 6-1 2-3"]


def test_live_chances_are_the_solvers_and_average_out_in_qualifying():
    game = new_game(real_cards=False)
    assert list(game.chances.values()) == pytest.approx(qp.bet(5, rules=HOUSE).golfers["win"].tolist())

    for total in ("5", "2", "8"):
        game = betting.after_throw(game, total)
    ways = {number: each for number, each in zip(NUMBERS, WAYS) if number not in (5, 2, 8)}
    after = {number: qp.bet(5, rules=HOUSE, missed_cut=[5, 2, 8, number]).golfers["win"] for number in ways}
    expected = sum(after[number] * each for number, each in ways.items()) / sum(ways.values())
    assert list(game.chances.values()) == pytest.approx(expected.tolist())

    racing = betting.after_throw(betting.after_throw(game, "11"), "3-4")
    live = qp.bet(5, rules=HOUSE, missed_cut=[5, 2, 8, 11], moves={7: 1})
    assert list(racing.chances.values()) == pytest.approx(live.golfers["win"].tolist())


@pytest.mark.parametrize(("typed", "golfer"), [("12", 12), ("1-2", 3), ("34", 7), (" 5 6 ", 11), ("11", 11)])
def test_a_throw_is_two_dice_or_a_total(typed, golfer):
    assert betting.after_throw(new_game(), typed).asking.golfer == golfer


@pytest.mark.parametrize(("typed", "cause"), [("13", "type 1-3 or 31"), ("16", "over 12"), (" ", "give the throw")])
def test_a_throw_is_never_guessed(typed, cause):
    with pytest.raises(qp.InputError, match=cause):
        betting.after_throw(new_game(), typed)


@pytest.mark.parametrize("typed", ["1", "17", "3-7", "1-2-3", "seven"])
def test_a_bad_throw(typed):
    with pytest.raises(qp.InputError, match="not a throw"):
        betting.after_throw(new_game(), typed)


def test_cards_that_no_deal_could_give():
    game = betting.after_throw(new_game(qp.BettingRules()), "5")
    with pytest.raises(qp.InputError, match="that makes 3, and golfer 5 has 4 cards"):
        betting.after_cards(game, [1, 1, 1, 0, 0])
    with pytest.raises(qp.InputError, match="first say who"):
        betting.after_throw(game, "6")
    for total in ("6", "7"):
        game = betting.after_throw(betting.after_cards(game, [4, 0, 0, 0, 0]), total)
    with pytest.raises(qp.InputError, match="Ann has only 1 card left of the 9"):
        betting.after_cards(game, [2, 2, 0, 0, 0])


def test_an_even_deal_sets_only_the_odd_cards_aside():
    game = betting.after_cards(betting.after_throw(new_game(), "5"), [1, 0, 0, 0, 0])
    with pytest.raises(qp.InputError, match="1 at most can be set aside"):
        betting.after_cards(betting.after_throw(game, "6"), [1, 1, 0, 0, 0])
