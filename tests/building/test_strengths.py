"""Strengths are estimated from round scores, with errors that cover."""

import numpy as np
import pytest
import season_against_reality
import verdict_targets as trials

from quickplay_sim.building.strengths import strengths
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from tests.helpers import SIGMAS

STRONG = np.arange(120) < 60


def two_tours(rng, events=24, crossing=0.1):
    """Strong golfers mostly play hard courses, among themselves. Some play seldom."""
    truth = rng.normal(0, 0.7, 120) + np.where(STRONG, 1, -1)
    keenness = rng.choice([0.3, 0.9], 120)
    cards = []
    for event in range(events):
        is_big = event % 2 == 0
        plays = np.flatnonzero(rng.random(120) < keenness * np.where(is_big == STRONG, 1, crossing))
        for number in range(1, 5):
            strokes = np.rint(rng.normal(70 + 3 * is_big + rng.normal(0, 1.5) - truth[plays], 2.8)).astype(int)
            cards += (Scorecard(str(golfer), number, (each,), event=str(event)) for golfer, each in zip(plays, strokes))
    return truth, Scorecards(Origin("results", "results"), 0, tuple(cards))


def test_strengths_are_recovered_across_unequal_fields():
    rng = np.random.default_rng(1)
    biases = []
    misses = []
    seldom = []
    for _ in range(60):
        truth, results = two_tours(rng)
        found = strengths(results)
        golfers = np.array(found.names, int)
        miss = found.strength - (truth[golfers] - np.average(truth[golfers], weights=found.rounds))
        biases.append(miss[STRONG[golfers]].mean() - miss[~STRONG[golfers]].mean())
        misses += list(miss / found.error)
        seldom += list(found.rounds < 20)
    assert abs(np.mean(biases)) < 0.1  # the target; the error of this mean is 0.025
    for some in (np.array(seldom), ~np.array(seldom)):
        assert np.mean(np.abs(misses)[some] < 1.96) == pytest.approx(0.95, abs=SIGMAS * (0.05 / some.sum()) ** 0.5)


def test_few_rounds_count_for_less_and_a_forecast_for_less_again():
    results = two_tours(np.random.default_rng(2))[1]
    found = strengths(results)
    forecast = strengths(results, forecast=True)
    moved = np.abs(found.strength - found.fitted)
    seldom = found.rounds < 20
    assert moved[seldom].mean() > 1.5 * moved[~seldom].mean()
    assert found.error[seldom].min() > found.error[found.rounds > 40].max()
    assert forecast.strength.std() < 0.9 * found.strength.std()
    assert (forecast.error[~seldom] > found.error[~seldom]).all()


def test_an_amateur_among_professionals_is_not_drawn_to_them():
    rng = np.random.default_rng(3)
    totals = np.rint(rng.normal(np.append(95, np.full(100, 70))[:, None], 2.8, (101, 8))).astype(int)
    cards = (Scorecard(str(golfer), day + 1, (int(total),)) for (golfer, day), total in np.ndenumerate(totals))
    found = strengths(Scorecards(Origin("results", "results"), 0, tuple(cards)))
    assert found.strength[0] == pytest.approx(found.fitted[0], abs=0.1)  # the others' mean moves a little


@pytest.mark.parametrize("golfers", [4, 8])
@pytest.mark.parametrize("spread", [0.5, 2])
def test_a_small_leagues_strengths_are_covered(golfers, spread):
    assert trials.strengths_covered(golfers, spread, 40) >= 0.9  # the target


def test_the_forecast_from_2023_to_2024(real_data):
    assert 0.85 < season_against_reality.forecast_slope(real_data)[0] < 1.15  # the target
