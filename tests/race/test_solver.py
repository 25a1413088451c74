"""Exact results, against published figures, an independent solver, the simulator and play."""

import itertools
import shlex

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.betting import Situation
from quickplay_sim.race.deal import Deal, Outcome, deal_hands
from quickplay_sim.race.simulator import simulate_deals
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


def test_the_longest_tracks_stay_exact():
    assert qp.bet(12, rules=qp.BettingRules([100] * 6)).golfers["win"].sum() == pytest.approx(1, abs=1e-9)


def assert_simulated_as_solved(players, rules, **position):
    exact = qp.bet(players, rules=rules, **position)
    simulated = qp.bet(players, rules=rules, deals=100_000, seed=1, **position)
    assert_drawn_from(simulated.golfers["win"] * 100_000, exact.golfers["win"])
    assert_within_error(simulated.seats["ev"], simulated.seats["ev_se"], exact.seats["ev"])
    for key in ("rolls", "pot", "carried"):
        assert_within_error(simulated.totals[key], simulated.totals[f"{key}_se"], exact.totals[key])
    assert exact.seats["ev"].sum() == pytest.approx(position.get("pot", 0), abs=1e-9)
    return exact


def finished(deal, dice):
    while not deal.winner:
        deal = deal.after(dice.throw(2, "a turn"))
        assert sum(deal.chips) + deal.pot == 0
    return deal


def race_rolls(deal):
    return [turn.outcome for turn in reversed(deal.turns)].index(Outcome.CUT)


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_play_solver_and_simulator_agree_on_a_generated_board(house):
    bits = stream(1, str(house))
    rng = np.random.Generator(bits)
    players = int(rng.choice([3, 5, 6, 7, 9, 10, 12]))
    rules = qp.BettingRules(rng.integers(1, 7, 11).tolist(), *house)
    cut = rng.choice(range(2, 13), 4, replace=False).tolist()
    exact = assert_simulated_as_solved(players, rules)
    assert_simulated_as_solved(players, rules, missed_cut=cut)
    assert_simulated_as_solved(players, rules, missed_cut=cut, next_seat=2, pot=30)

    dice = RandomDice(2)
    deals = [finished(Deal.dealt(deal_hands(players, rules, bits), rules), dice) for _ in range(600)]
    assert_drawn_from(np.bincount([deal.winner - 2 for deal in deals]), exact.golfers["win"])
    won = np.array([deal.chips for deal in deals], float) + [[float(deal.pot) / players] for deal in deals]
    played = np.column_stack([won, [race_rolls(deal) for deal in deals]])
    assert_within_error(played.mean(axis=0), played.std(axis=0) / 600**0.5, [*exact.seats["ev"], exact.totals["rolls"]])

    bulk = simulate_deals(Situation(players, rules), bits, 5000)
    assert (bulk.paid.sum(axis=0) == bulk.pot).all()
    assert rules.even_deal or (bulk.held.sum(axis=0) == rules.copies).all()
