"""Simulated evenings, against exact values and evenings that are played."""

from types import SimpleNamespace

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.race.deal import Deal, deal_hands
from quickplay_sim.sampling.dice import RandomDice, stream
from tests.helpers import assert_within_error


def first_players_evening(rules, bits, dice):
    """Return what the first of six players wins in two deals, and the most that they are ever down."""
    chips = lowest = 0
    for seat in (0, 5):
        deal = Deal.dealt(deal_hands(6, rules, bits), rules)
        while not deal.winner:
            lowest = min(lowest, chips + deal.chips[seat])
            deal = deal.after(dice.throw(2, "a turn"))
        chips += deal.chips[seat]
    return chips, -lowest


def test_an_evening_against_exact_values_and_played_evenings():
    rules = qp.BettingRules((1, 2, 2, 3, 3, 4))
    result = qp.evening(6, 2, rules=rules, seed=1)
    seats = qp.bet(6, rules=rules).seats["ev"].to_numpy()
    assert_within_error(result.players["ev"], result.players["ev_se"], seats + np.roll(seats, 1))
    assert result.evening_out["ev_gap"][[0, 5]].tolist() == pytest.approx([np.ptp(seats), 0], abs=1e-9)
    assert (result.players["bankroll"] >= result.players["worst_loss"]).all()

    bits, dice = stream(1), RandomDice(1)
    won, down = np.array([first_players_evening(rules, bits, dice) for _ in range(2000)], float).T
    first = result.players.iloc[0]
    assert_within_error(np.mean(won > 0), 0.5 / 2000**0.5, first["ahead"])
    # The margin is four standard errors of a share of 0.95.
    assert np.mean(down < first["bankroll"]) - 0.02 < 0.95 < np.mean(down <= first["bankroll"]) + 0.02


def test_an_evening_with_carried_shares_loses_no_chip():
    result = qp.evening(5, 3, rules=qp.BettingRules(even_deal=True), evenings=5000, seed=1)
    # Each of the five players' sums is rounded to a 64th of a chip, so by a 128th at most.
    assert result.players["ev"].sum() == pytest.approx(0, abs=5 / 128)


def test_the_next_deals_winner_takes_what_is_carried_over(monkeypatch):
    """Half of the first pot is carried over. The second player, who is then in seat 1, holds every winning card."""
    paid = np.array([[4, 2, 2], [0, 4, 0]]).T
    held = np.array([[1, 1, 0], [4, 0, 0]]).T
    deals = SimpleNamespace(pot=paid.sum(axis=0), paid=paid, held=held)
    monkeypatch.setattr("quickplay_sim.race.evening.simulate_deals", lambda *arguments: deals)
    players = qp.evening(3, 2, rules=qp.BettingRules([1] * 6, even_deal=True, stake=0.5), evenings=1).players
    assert players["ev"].tolist() == [-1, 4, -3]
    assert players["bankroll"].tolist() == [2, 1, 3]
