"""What seats and hands are worth, in chips and in money, and what a price refuses."""

from dataclasses import replace

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.betting import NUMBERS, hand_of
from quickplay_sim.domain.dice import played_out
from quickplay_sim.race.deal import Deal, deal_hands
from quickplay_sim.sampling.dice import RandomDice, stream
from tests.helpers import assert_drawn_from, assert_within_error

CUT = (5, 2, 8, 11)


@pytest.mark.parametrize("even_deal", [False, True])
def test_hands_average_to_their_seat(even_deal):
    rules = qp.BettingRules((1, 2, 2, 3, 3, 3), "rising", even_deal=even_deal)
    asked = {"rules": rules, "missed_cut": "5,2,8,11"}
    bits = stream(1)
    hands = [deal_hands(12, rules, bits)[1] for _ in range(500)]
    worth = {hand: qp.hand_value(12, np.repeat(NUMBERS, hand), seat=2, **asked).ev for hand in set(hands)}
    values = [worth[hand] for hand in hands]
    assert_within_error(np.mean(values), np.std(values) / 500**0.5, qp.bet(12, **asked).seats["ev"][1])


def test_a_hands_value_and_live_odds_match_play_from_there():
    rules = qp.BettingRules()
    position = {"missed_cut": CUT, "moves": {7: 15, 12: 2, 6: 11}, "next_seat": 2, "pot": 40}
    hands = [hand_of("7 7 7 12 3 4 9 9 9 10 J", rules), *deal_hands(4, rules, stream(1))[1:]]
    moves = tuple(position["moves"].get(number, 0) for number in NUMBERS)
    start = replace(Deal.dealt(hands, rules), pot=40, missed_cut=CUT, seat=2, moves=moves)
    dice = RandomDice(1)
    deals = [played_out(start, dice) for _ in range(4000)]

    assert_drawn_from(np.bincount([deal.winner - 2 for deal in deals]), qp.bet(4, **position).golfers["win"])
    chips = np.array([deal.chips[0] for deal in deals], float)
    hand = qp.hand_value(4, "7,7,7,Q,3,4,9,9,9,10,11", **position)
    assert_within_error(chips.mean(), chips.std() / 4000**0.5, hand.ev)


def test_an_even_deals_values_add_to_zero():
    rules = qp.BettingRules(even_deal=True)
    exact = qp.bet(6, rules=rules)
    for result in (exact, qp.bet(6, rules=rules, deals=1000, seed=1)):
        assert result.seats["ev"].sum() == pytest.approx(0, abs=1e-9)
    hand = qp.hand_value(6, "2,3,4,5,6,7,8", seat=1, rules=rules)
    own_cards = (hand.golfers["share"] - hand.golfers["fees"]).sum()
    assert hand.ev == pytest.approx(own_cards - hand.fines + exact.totals["carried"] / 6)


def every_sum(stake, pot):
    asked = {"rules": qp.BettingRules(even_deal=True, stake=stake), "missed_cut": CUT, "pot": pot}
    exact = qp.bet(5, **asked)
    simulated = qp.bet(5, deals=100, seed=1, **asked)
    hand = qp.hand_value(5, "2 7 7 Q", **asked)
    sums = [hand.ev, hand.fines, *hand.golfers["share"], *hand.golfers["fees"], *exact.golfers["card_value"]]
    for result in (exact, simulated):
        sums += [result.totals["pot"], result.totals["carried"], *result.seats["ev"]]
    return np.array([*sums, *simulated.distribution.index])


@pytest.mark.parametrize(("chips", "money"), [(None, None), (40, 10)])
def test_a_stake_turns_every_sum_into_money(chips, money):
    assert every_sum(0.25, money) == pytest.approx(0.25 * every_sum(None, chips))


@pytest.mark.parametrize(("players", "seat"), [(3, 2), (4, 1), (6, 5)])
def test_by_default_the_race_starts_after_the_four_qualifying_throws(players, seat):
    asked = {"missed_cut": CUT, "moves": {7: 16}}
    assert qp.bet(players, **asked).seats.equals(qp.bet(players, next_seat=seat, **asked).seats)


@pytest.mark.parametrize(("moves", "cause"), [([], "a dict or a Series"), ({12: 1, "Q": 2}, "given twice")])
def test_moves_are_given_once_for_each_golfer(moves, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.bet(4, missed_cut=CUT, moves=moves)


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
