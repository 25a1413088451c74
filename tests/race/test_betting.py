"""The betting game: its three engines, its books, evenings and boards."""

import itertools
import shlex
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.betting import Position, hand_of
from quickplay_sim.domain.dice import played_out
from quickplay_sim.race.board import Boards, unfairness
from quickplay_sim.race.player import Deal, deal_hands
from quickplay_sim.race.simulator import play_deals
from quickplay_sim.sampling.dice import RandomDice, stream
from tests.helpers import assert_drawn_from, assert_within_error

HOUSES = list(itertools.product(("flat", "rising"), (False, True), (False, True), (1, 2)))


def test_exact_results_match_an_independent_solver(quickplay, answers):
    for answer in answers["betting"]:
        ours = quickplay.json("bet", "--exact", *shlex.split(answer["flags"]))
        ours["ev"] = [seat["ev"] for seat in ours["seats"]]
        for key in ("win", "rolls", "pot", "ev"):
            assert ours[key] == pytest.approx(answer[key], abs=1e-8)  # the answers are stored to eight places


def test_published_figures():
    # James McCaffrey's blog, 9 May 2025: wins in 100,000 games.
    assert_drawn_from([20235, 9495, 9501, 5946, 3701, 2483, 3569, 5624, 9565, 9625, 20256], qp.bet(6).golfers["win"])
    # Travis Hinkelman, hinkelman/horse-game: 10,000 games. Allow three standard errors, and half a point for reading.
    win = qp.bet(6, rules=qp.BettingRules((3, 6, 8, 11, 14, 16))).golfers["win"][:6]
    assert (np.abs(win - np.array([19, 9, 10.5, 6, 4, 4]) / 100) < 0.005 + 3 * np.sqrt(win * (1 - win) / 10_000)).all()


def finished(deal, dice):
    while not deal.winner:
        deal = deal.after(dice.throw(2, "a turn"))
        assert sum(deal.chips) + deal.pot == 0
    return deal


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_player_solver_and_simulator_agree_on_a_generated_board(house):
    bits = stream(1, str(house))
    rng = np.random.Generator(bits)
    players, rules = int(rng.choice([3, 5, 6, 7, 9, 10, 12])), qp.BettingRules(rng.integers(1, 7, 11).tolist(), *house)
    cut = rng.choice(range(2, 13), 4, replace=False).tolist()
    for position in ({}, {"missed_cut": cut}, {"missed_cut": cut, "next_seat": 2, "pot": 30}):
        exact, simulated = (qp.bet(players, rules=rules, deals=deals, seed=1, **position) for deals in (None, 100_000))
        assert_drawn_from(simulated.golfers["win"] * 100_000, exact.golfers["win"])
        assert_within_error(simulated.seats["ev"], simulated.seats["ev_se"], exact.seats["ev"])
        for key in ("rolls", "pot", "carried"):
            assert_within_error(simulated.totals[key], simulated.totals[f"{key}_se"], exact.totals[key])
        assert exact.seats["ev"].sum() == pytest.approx(position.get("pot", 0), abs=1e-9)

    exact, dice = qp.bet(players, rules=rules), RandomDice(2)
    deals = [finished(Deal.dealt(deal_hands(players, rules, bits), rules), dice) for _ in range(600)]
    assert_drawn_from(np.bincount([deal.winner - 2 for deal in deals]), exact.golfers["win"])
    played = np.array([[*(won + deal.pot / players for won in deal.chips), deal.race_rolls] for deal in deals], float)
    assert_within_error(played.mean(axis=0), played.std(axis=0) / 600**0.5, [*exact.seats["ev"], exact.totals["rolls"]])

    bulk = play_deals(bits, 5000, players, rules, Position())
    assert (bulk.paid.sum(axis=0) == bulk.pot).all()
    assert rules.even_deal or (bulk.held.sum(axis=0) == rules.copies).all()


@pytest.mark.parametrize("even_deal", [False, True])
def test_hands_average_to_their_seat(even_deal):
    rules, bits = qp.BettingRules((1, 2, 2, 3, 3, 3), "rising", even_deal=even_deal), stream(1)
    position = {"rules": rules, "missed_cut": "5,2,8,11"}
    hands = [np.repeat(range(2, 13), deal_hands(12, rules, bits)[1]) for _ in range(500)]
    values = [qp.hand_value(12, hand, seat=2, **position).ev for hand in hands]
    assert_within_error(np.mean(values), np.std(values) / 500**0.5, qp.bet(12, **position).seats["ev"][1])


def test_a_hands_value_and_live_odds_match_play_from_there():
    rules, bits, dice, won = qp.BettingRules(), stream(1), RandomDice(1), []
    position = {"missed_cut": [5, 2, 8, 11], "moves": {7: 15, 12: 2, 6: 11}, "next_seat": 2, "pot": 40}
    hands = [hand_of("7 7 7 12 3 4 9 9 9 10 J", rules), *deal_hands(4, rules, bits)[1:]]
    moves = tuple(position["moves"].get(number, 0) for number in range(2, 13))
    start = replace(
        Deal.dealt(hands, rules, Fraction(40)), missed_cut=tuple(position["missed_cut"]), seat=2, moves=moves
    )
    for _ in range(4000):
        deal = played_out(start, dice)
        won.append((deal.winner - 2, deal.chips[0]))
    winners, chips = np.array(won, float).T
    assert_drawn_from(np.bincount(winners.astype(int)), qp.bet(4, **position).golfers["win"])
    assert_within_error(
        chips.mean(), chips.std() / 4000**0.5, qp.hand_value(4, "7,7,7,Q,3,4,9,9,9,10,11", **position).ev
    )


def test_the_books_for_real_cards_and_dice(quickplay):
    hands = [
        " ".join(f"{n} {n}" for n in range(2, 13) if n not in (3, 4)) + extra for extra in (" 3 3 3 4", " 3 4 4 4")
    ]
    table = (
        "bet",
        "--players",
        2,
        "--play",
        "--track",
        "1,1,1,1,1,1",
        "--stake",
        "0.10",
        "--hand",
        hands[0],
        "--hand",
        hands[1],
    )
    result = quickplay.json(*table, "--dice", "2-3 1-4 1-1 4-4 5-6 2-6 1-2")
    assert [turn["seat"] for turn in result["turns"]] == [1, 2, 2, 1, 2, 1, 2]
    # Each discards 8 cards, seat 1 is fined 3X, and seat 1 takes three quarters of 19 chips.
    assert [book["won"] for book in result["books"]] == [0.325, -0.325]
    assert quickplay.json(*table, "--dice", "2-3 1-1 4-4 5-6")["live"]["win"]["7"] == pytest.approx(6 / 24)


def test_the_deal_passes_left_and_odd_shares_are_carried():
    result = qp.play_deal(5, rules=qp.BettingRules(even_deal=True), deals=8, seed=1)
    assert result.books.query("player == 1")["seat"].tolist() == [1, 5, 4, 3, 2, 1, 5, 4]
    assert result.books.query("deal == 8")["total"].sum() == pytest.approx(-result.in_pot)


def test_an_evening_against_exact_values_and_played_evenings():
    rules = qp.BettingRules((1, 2, 2, 3, 3, 4))
    result, seats = qp.evening(6, 2, rules=rules, seed=1), qp.bet(6, rules=rules).seats["ev"].to_numpy()
    assert_within_error(result.players["ev"], result.players["ev_se"], seats + np.roll(seats, 1))
    assert result.evening_out["ev_gap"][[0, 5]].tolist() == pytest.approx([np.ptp(seats), 0], abs=1e-9)
    assert (result.players["bankroll"] >= result.players["worst_loss"]).all()

    dice, bits, first, lasted = RandomDice(1), stream(1), result.players.iloc[0], []
    for _ in range(2000):
        chips = lowest = 0
        for seat in (0, 5):
            deal = Deal.dealt(deal_hands(6, rules, bits), rules)
            while not deal.winner:
                lowest = min(lowest, chips + deal.chips[seat])
                deal = deal.after(dice.throw(2, "a turn"))
            chips += deal.chips[seat]
        lasted.append((chips > 0, -lowest <= first["bankroll"], -lowest < first["bankroll"]))
    ahead, enough, spare = np.mean(lasted, axis=0)
    assert_within_error(ahead, 0.5 / 2000**0.5, first["ahead"])
    assert spare - 0.02 < 0.95 < enough + 0.02  # four standard errors of a share of 0.95


def test_an_evening_with_carried_shares_loses_no_chip():
    # Each of the five players' sums is rounded to a 64th of a chip, so by a 128th at most.
    assert qp.evening(5, 3, rules=qp.BettingRules(even_deal=True), evenings=5000, seed=1).players[
        "ev"
    ].sum() == pytest.approx(0, abs=5 / 128)


@pytest.mark.parametrize("longest", [1, 2, 4, 9])
def test_no_mirrored_board_is_fairer(quickplay, longest):
    found, boards = quickplay.json("board", "--longest", longest), Boards(longest)
    win = np.array(list(found["win"].values()))
    assert boards.win(tuple(found["track"])) == pytest.approx(win, abs=1e-6)  # the search's is a numerical integral
    assert max(found["track"]) <= longest
    lengths = range(1, longest + 1)
    halves = (
        itertools.product(lengths, repeat=6) if longest < 5 else itertools.combinations_with_replacement(lengths, 6)
    )
    # A chance that is out by 1e-6 moves the sum of squares by about a tenth of that.
    assert unfairness(win) <= min(boards.loss(half + half[-2::-1]) for half in halves) + 1e-7


def test_the_longest_tracks_stay_exact():
    assert qp.bet(12, rules=qp.BettingRules([100] * 6)).golfers["win"].sum() == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--players 1", "from 2 to 12"),
        ("--players 13", "from 2 to 12"),
        ("--track 3,6,8", "11 lengths, or 6"),
        ("--track 3,6,0,11,14,17", "from 1 to 100, not 0"),
        ("--track 3,6,8,11,14,101", "from 1 to 100"),
        ("--track 3,6,x,11,14,17", "not 'x'"),
        ("--missed-cut 5,5,8,11", "5 is repeated"),
        ("--missed-cut 1,2,3,4", 'no golfer or card "1"'),
        ("--missed-cut 2,3", "4 golfers miss the cut"),
        ("--hand 7,7,7,7,7", "only 4 cards"),
        ("--hand 2,3,K", '"K"'),
        ("--stake -1", "above 0"),
        ("--stake nan", "amount"),
        ("--moves 7=3", "missed the cut"),
        ("--missed-cut 2,3,4,5 --moves 7=17", "race is over"),
        ("--exact --deals 5", "do not go together"),
        ("--dice 2-3", "no use"),
    ],
)
def test_bad_input(quickplay, flags, words):
    assert words in quickplay.refuses("bet", "--players", 4, *flags.split())


def test_an_even_deals_values_add_to_zero():
    rules = qp.BettingRules(even_deal=True)
    for deals in (None, 1000):
        assert qp.bet(6, rules=rules, deals=deals, seed=1).seats["ev"].sum() == pytest.approx(0, abs=1e-9)
    hand = qp.hand_value(6, "2,3,4,5,6,7,8", seat=1, rules=rules)
    carried = qp.bet(6, rules=rules).totals["carried"]
    assert hand.ev == pytest.approx((hand.golfers["share"] - hand.golfers["fees"]).sum() - hand.fines + carried / 6)
